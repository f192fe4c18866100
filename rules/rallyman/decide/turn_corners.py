"""The corners that a turn went through, checked against the pace notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.rallyman.corner_input import Taken
from rules.rallyman.decide.notes import corner_id_of
from rules.rallyman.driving.corners import PaceNotes
from rules.rallyman.driving.dice import Hand, Line
from rules.rallyman.facts import Passed, TurnCard
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid, Referee


def as_met(taken: Sequence[Taken], notes: PaceNotes, dirt: Mapping[int, int]) -> list[Passed]:
    """The corners that a tap names, each with its id and the limits and dirt that the car met there."""
    passes: dict[int, Passed] = {}
    for one in taken:
        corner_id = corner_id_of(notes, one.corner, "corners")
        if corner_id in passes:
            raise Invalid("corner_taken_twice", "corners", corner=one.corner)
        met = notes[corner_id].with_dirt(dirt.get(corner_id, 0))
        passes[corner_id] = Passed(key=corner_id, met=met, **one.model_dump())
    return list(passes.values())


def renumbered(passes: Iterable[Passed], notes: PaceNotes) -> tuple[Passed, ...]:
    """The passes in driving order, numbered as in `notes`. If two name one corner, the later is kept."""
    numbers = {corner_id: number for number, corner_id in enumerate(notes, 1)}
    latest = {passed.key: replace(passed, corner=numbers.get(passed.key, passed.corner)) for passed in passes}
    return tuple(sorted(latest.values(), key=lambda passed: passed.corner))


def require_possible(passes: Iterable[Passed], settings: RallySettings) -> None:
    for passed in passes:
        settings.seconds_for_gear(passed.gear, "corners")
        if passed.outcome == "flat":
            settings.require("flats", "corners")


def check(passes: Iterable[Passed], dice: Line, hand: Hand, card: TurnCard, referee: Referee) -> None:
    """Object to a corner that does not fit the dice, or that was taken too fast.

    Being too fast is no objection in a crash, or with a SISU card that names no line.
    """
    spaces = iter(hand.gears_by_space(dice))
    for passed in passes:
        corner, gear, lines = passed.corner, passed.gear, passed.met.lines(passed.gear)
        # `spaces` is an iterator, so each corner is looked for only after the previous corner's space.
        if dice and gear not in spaces:
            referee.object("corner_not_in_dice", "corners", corner=corner, gear=gear)
        if card == "crash" or (card == "sisu" and not passed.line):
            continue
        if not lines:
            referee.object("corner_too_fast", "corners", corner=corner, gear=gear)
        elif passed.line == "shortcut" and not passed.met.shortcut:
            referee.object("corner_has_no_shortcut", "corners", corner=corner)
        elif passed.line and passed.line not in lines:
            most = passed.met.limits[passed.line]
            referee.object("corner_line_closed", "corners", corner=corner, gear=gear, most=most)
