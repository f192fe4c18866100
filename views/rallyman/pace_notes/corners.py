"""The corners in a car's turn: those ahead of it, and the buttons that add one or take one out."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from rules.colours import Colour
from rules.rallyman.driving.corners import Corner
from rules.rallyman.facts import Passed, Turned
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import corners_behind, corners_in, notes_of

#: How many corners ahead of a car the page holds, which is enough for several turns with no connection.
CORNERS_AHEAD = 8
#: How many corners past the last logged one the amend dialog offers.
CORNERS_A_TURN = 3


@dataclass(frozen=True)
class Ahead:
    number: int
    corner_id: int
    corner: Corner
    #: The gears in which each line is open, such as "inner:12 outer:123". A script lights buttons from it.
    open_gears: str


def _numbered(rally: Rally, stage: int) -> list[tuple[int, int, Corner]]:
    """Each corner of a stage, as (number, corner id, corner)."""
    return list(zip(count(1), notes_of(rally, stage), corners_in(rally, stage), strict=False))


def ahead(rally: Rally, car: Colour) -> list[Ahead]:
    behind, gears = corners_behind(rally, car), range(1, rally.settings.gears + 1)

    def open_gears(corner: Corner) -> Iterable[str]:
        for line in corner.limits:
            yield f"{line}:" + "".join(str(gear) for gear in gears if line in corner.lines(gear))

    coming = _numbered(rally, rally.stage)[behind : behind + CORNERS_AHEAD]
    return [
        Ahead(number, corner_id, corner, " ".join(open_gears(corner))) for number, corner_id, corner in coming
    ]


def packed(corner: int, gear: int, line: str | None, outcome: str | None) -> str:
    """How a corner was taken, as the one word that a button sends."""
    return f"{corner}-{gear}-{line or ''}-{outcome or ''}"


def without(rally: Rally, stage: int, passes: Iterable[Passed], dropped: Passed) -> list[str] | str:
    """The `corners` of an amendment that takes one corner out of a turn."""
    numbers = {corner_id: number for number, corner_id in enumerate(notes_of(rally, stage), 1)}
    kept = (passed for passed in passes if passed.key != dropped.key and passed.key in numbers)
    return [packed(numbers[p.key], p.gear, p.line, p.outcome) for p in kept] or "none"


def not_passed(rally: Rally, turn: Turned) -> list[tuple[int, Corner]]:
    """The corners that the car has yet to log, as far as a turn can have reached."""
    splits, corners = rally.run(turn.car, turn.stage).splits, _numbered(rally, turn.stage)
    last_logged = max((number for number, corner_id, _corner in corners if corner_id in splits), default=0)
    reach = last_logged + CORNERS_A_TURN
    return [(number, corner) for number, corner_id, corner in corners[:reach] if corner_id not in splits]
