"""The strip above the controls, which shows the latest entry with its Edit and Undo buttons."""

from dataclasses import dataclass
from typing import Any, cast

from rules.colours import Colour
from rules.log import Entry
from rules.rallyman.game import Rally
from views.rallyman import correction_words, drafts
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.shared import colon, listed


@dataclass(frozen=True)
class Strip:
    entry: Entry
    #: The driver's name, if the entry is about another car than the page's.
    who: str
    words: str
    #: The entry of the car's last turn, and whether that is what the strip shows.
    last_turn: int | None
    shows_last_turn: bool
    #: This phone made the entry, and can undo it.
    is_own: bool
    #: What Undo brings back as chips.
    chips: dict[str, Any]


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The entry that the strip offers to undo, or None on a screen with no strip."""
    game = me.table.game
    return recent_entries.entry_to_undo(me) if game.parts and (me.car or game.phase != "racing") else None


def strip(me: ViewerAtTable, narrator: Narrator) -> Strip | None:
    """This phone's last entry, or else the latest that another phone has made for its car."""
    game_log, rally, own = me.table.game_log, cast(Rally, me.table.game), entry_beside_undo(me)
    run = rally.run(me.car) if me.car else None
    if own and own.fact.car:
        run = rally.run(own.fact.car, game_log.subject(own).fact.part)
    entry = own or (game_log.current(run.last_entry) if run and run.last_entry else None)
    if entry is None:
        return None
    car: Colour | None = entry.fact.car
    turn, last_turn = turn_of(narrator, entry), run.last_turn if run else None
    return Strip(
        entry,
        who=narrator.who_before_what(entry) if car != me.car else "",
        words=(turn and turn + (" " if entry.amends else colon())) + narrator.what(entry),
        last_turn=last_turn,
        shows_last_turn=game_log.subject(entry).number == last_turn,
        is_own=own is not None,
        chips=drafts.undone_with(rally, own) if own else {},
    )


def turn_of(narrator: Narrator, entry: Entry) -> str:
    """Which turn an entry is or amends, in words. A turn in an earlier stage also names the stage."""
    rally, turn = cast(Rally, narrator.game_log.game), narrator.game_log.subject(entry)
    if turn.fact.kind != "turn" or not turn.fact.car:
        return ""
    run = rally.run(turn.fact.car)
    if turn.number == run.last_turn:
        return _("Turn %(turn)d", turn=run.turns)
    return listed(
        turn.fact.part != rally.stage and correction_words.stage_title(turn.fact.part or 0),
        correction_words.moments(narrator.game_log).get(turn.number),
    )
