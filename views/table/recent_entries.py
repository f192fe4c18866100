"""What a phone is offered to take back, and which correction it is told of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from models.table.play import played
from rules import corrections, log
from rules.colours import Colour
from rules.log import Entry
from rules.refusal import Refusal
from views.table.narrator import Narrator
from views.table.presenter import AnyPresenter
from views.table.questions import Question, parts_in_doubt, question
from views.table.viewer import ViewerAtTable
from views.words.refusals import explain

#: A correction is news for this many entries.
NEWS = 20
NOT_IN_THE_STRIP = log.Undone | log.Joined | log.Renamed | log.LinedUp | log.Started


def _this_part(me: ViewerAtTable) -> Iterator[Entry]:
    """Newest first, back to the entry that began the latest stage or race."""
    game_log = me.table.game_log
    for entry in reversed(game_log.entries):
        if not (entry.cause or entry.number in game_log.undone or entry.amends in game_log.undone):
            yield entry
            if entry.fact.opens and not entry.amends:
                return


def can_undo(me: ViewerAtTable, entry: Entry) -> bool:
    try:
        corrections.undoing(me.table.game, me.table.game_log, entry)
    except Refusal:
        return False
    return me.may_fix(entry)


def latest_own(me: ViewerAtTable, car: Colour | None = None) -> Entry | None:
    """This phone's latest act that stands, for any car unless one is named."""
    mine = (
        entry for entry in _this_part(me) if entry.author.seat == me.tag and car in (None, entry.fact.car)
    )
    return next((entry for entry in mine if not isinstance(entry.fact, NOT_IN_THE_STRIP)), None)


def last_act(me: ViewerAtTable, car: Colour | None = None) -> Entry | None:
    """What Undo takes back. It never reaches past an act that cannot be undone."""
    act = latest_own(me, car)
    return me.table.game_log.current(act.number) if act and can_undo(me, act) else None


def news(me: ViewerAtTable) -> Entry | None:
    """The latest correction that this phone made or is touched by, until it has logged something else."""
    game = me.table.game
    for entry in islice(_this_part(me), NEWS) if me.seat.seated else ():
        if entry.author.seat == me.tag:
            quiet = game.phase == "lobby" and isinstance(entry.fact, log.Configured)
            return entry if entry.effect and not quiet else None
        if entry.effect:
            changes = entry.effect.changes
            touched = {entry.fact.car, *(change.car for change in changes)}
            # A finished stage or race is everybody's, and so is what no car owns, such as the pace notes.
            for_everyone = any(c.part and (c.part < game.parts or not c.car) for c in changes)
            if for_everyone or touched.intersection(me.cars):
                return entry
    return None


@dataclass(frozen=True)
class Foreseen:
    """What an action would do if it were logged, anyway if need be."""

    what: str = ""
    effect: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)
    refusal: Refusal | None = None


def foresee(me: ViewerAtTable, presenter: AnyPresenter, action: Mapping[str, Any]) -> Foreseen:
    try:
        after = played(me.table, me.viewer.phone, {**action, "id": None, "seen": None, "override": True})
    except Refusal as refusal:
        return Foreseen(refusal=refusal)
    entry, narrator = after.game_log.entries[me.table.game_log.latest], Narrator(after.game_log, presenter)
    return Foreseen(narrator.what(entry), narrator.effect(entry), [explain(mark) for mark in entry.marks])


def ask_about(
    me: ViewerAtTable, presenter: AnyPresenter, refusal: Refusal, tap: Mapping[str, Any]
) -> Question:
    """The question about a refused tap, with what another phone has logged, or else what the tap would do."""
    asked = presenter.question(me, refusal, tap)
    parts = parts_in_doubt(me, tap, presenter.part_title, presenter.of_one_part)
    asked = asked or question(me, refusal, tap, parts)
    if asked.may_be_logged:
        narrator, seen = Narrator(me.table.game_log, presenter), str(tap.get("seen", ""))
        unseen = me.table.game_log.standing(after=int(seen)) if seen.isdecimal() else ()
        theirs = [e for e in unseen if e.fact.car == tap.get("car") and e.author.seat != me.tag][-3:]
        return replace(
            asked, working=" · ".join(f"{narrator.what(e)} ({narrator.author(e)})" for e in theirs)
        )
    if (refusal.error == "against_rules" or asked.shows_effect) and not asked.working:
        return replace(asked, working=" ".join(foresee(me, presenter, tap).effect[:3]))
    return asked
