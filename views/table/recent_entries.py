"""What a phone's Undo button undoes, which correction the phone is told of, and previews in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from models.table.play import played
from rules import corrections, log
from rules.colours import Colour
from rules.log import Entry
from rules.refusal import Refusal
from views.table.narrator import Narrator
from views.table.presenter import AnyPresenter
from views.table.viewer import ViewerAtTable
from views.words.refusals import explain

#: A correction is announced until this many more entries have been logged.
ENTRIES_ANNOUNCED = 20


def _entries_of_latest_part(me: ViewerAtTable) -> Iterator[Entry]:
    """The entries that people logged and that are not undone, newest first, back to the latest start."""
    game_log = me.table.game_log
    for entry in reversed(game_log.entries):
        if not (entry.cause or entry.number in game_log.undone or entry.amends in game_log.undone):
            yield entry
            if entry.fact.opens and not entry.amends:
                return


def can_undo(me: ViewerAtTable, entry: Entry) -> bool:
    """Whether the rules allow an entry to be undone, and this phone may undo it."""
    try:
        corrections.decide_undo(me.table.game, me.table.game_log, entry)
    except Refusal:
        return False
    return me.may_fix(entry)


def latest_own(me: ViewerAtTable, car: Colour | None = None) -> Entry | None:
    """This phone's latest entry in the latest stage or race, for `car` if one is given."""
    mine = (
        entry
        for entry in _entries_of_latest_part(me)
        if entry.author.seat == me.tag and car in (None, entry.fact.car)
    )
    return next((entry for entry in mine if entry.fact.has_undo_button), None)


def entry_to_undo(me: ViewerAtTable, car: Colour | None = None) -> Entry | None:
    """The entry that the Undo button undoes: this phone's latest, or None if that one cannot be undone."""
    entry = latest_own(me, car)
    return me.table.game_log.current(entry.number) if entry and can_undo(me, entry) else None


def correction_to_announce(me: ViewerAtTable, presenter: AnyPresenter) -> Entry | None:
    """The latest correction that this phone made or is affected by, until the phone logs something else."""
    game = me.table.game
    for entry in islice(_entries_of_latest_part(me), ENTRIES_ANNOUNCED) if me.seat.seated else ():
        effect = entry.effect if entry.effect and not presenter.is_ordinary_play(entry) else None
        if entry.author.seat == me.tag:
            quiet = game.phase == "lobby" and isinstance(entry.fact, log.Configured)
            return entry if effect and not quiet else None
        if effect:
            changes = effect.changes
            touched = {entry.fact.car, *(change.car for change in changes)}
            # Everyone is told of a change to an earlier part, or to what no car owns, such as the pace notes.
            for_everyone = any(c.part and (c.part < game.parts or not c.car) for c in changes)
            if for_everyone or touched.intersection(me.cars):
                return entry
    return None


@dataclass(frozen=True)
class Foreseen:
    """A preview in words: what an action would log and change, and the rules it breaks, or its refusal."""

    what: str = ""
    effect: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)
    refusal: Refusal | None = None


def foresee(me: ViewerAtTable, presenter: AnyPresenter, action: Mapping[str, Any]) -> Foreseen:
    """Preview an action as this phone would log it, with any broken rules accepted. Nothing is saved."""
    try:
        after = played(me.table, me.viewer.phone, {**action, "id": None, "seen": None, "override": True})
    except Refusal as refusal:
        return Foreseen(refusal=refusal)
    entry, narrator = after.game_log.entries[me.table.game_log.latest], Narrator(after.game_log, presenter)
    return Foreseen(narrator.what(entry), narrator.effect(entry), [explain(mark) for mark in entry.marks])
