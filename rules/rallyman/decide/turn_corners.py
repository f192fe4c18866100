"""The corners that a turn went through, checked against the pace notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.rallyman import pace_notes
from rules.rallyman.corner_input import Taken
from rules.rallyman.driving.dice import Hand, Line
from rules.rallyman.facts import Passed, TurnCard
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid, Referee


def as_met(taken: Sequence[Taken], noted: pace_notes.Notes, dirt: Mapping[int, int]) -> list[Passed]:
    passes: dict[int, Passed] = {}
    for one in taken:
        key = pace_notes.key_of(noted, one.corner, "corners")
        if key in passes:
            raise Invalid("corner_taken_twice", "corners", corner=one.corner)
        met = noted[key].with_dirt(dirt.get(key, 0))
        passes[key] = Passed(key=key, met=met, **one.model_dump())
    return list(passes.values())


def renumbered(passes: Iterable[Passed], noted: pace_notes.Notes) -> tuple[Passed, ...]:
    """In driving order, as their corners are now numbered. Of two for one corner, the later stands."""
    numbers = {key: number for number, key in enumerate(noted, 1)}
    latest = {passed.key: replace(passed, corner=numbers.get(passed.key, passed.corner)) for passed in passes}
    return tuple(sorted(latest.values(), key=lambda passed: passed.corner))


def require_possible(passes: Iterable[Passed], settings: RallySettings) -> None:
    for passed in passes:
        settings.card(passed.gear, "corners")
        if passed.outcome == "flat":
            settings.require("flats", "corners")


def check(passes: Iterable[Passed], dice: Line, hand: Hand, card: TurnCard, referee: Referee) -> None:
    """A crash is what comes of a closed line, and a SISU card can come of too high a gear."""
    spaces = iter(hand.gears_by_space(dice))
    for passed in passes:
        corner, gear, lines = passed.corner, passed.gear, passed.met.lines(passed.gear)
        # Each corner is looked for after the space that the one before it took.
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
