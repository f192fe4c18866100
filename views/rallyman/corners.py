"""The corners in a car's turn: those ahead of it, and the keys that add one or take one out."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from rules.colours import Colour
from rules.rallyman.driving.corners import Corner
from rules.rallyman.facts import Passed, Turned
from rules.rallyman.game import Rally

#: Enough for several turns with no connection.
CORNERS_AHEAD = 8
CORNERS_A_TURN = 3


@dataclass(frozen=True)
class Ahead:
    number: int
    key: int
    corner: Corner
    #: Such as "inner:12 outer:123", for the script that lights the keys.
    open_gears: str


def _numbered(rally: Rally, stage: int) -> list[tuple[int, int, Corner]]:
    """Each corner after its number and its key."""
    return list(zip(count(1), rally.notes(stage), rally.corners(stage), strict=False))


def ahead(rally: Rally, car: Colour) -> list[Ahead]:
    behind, gears = rally.corners_behind(car), range(1, rally.settings.gears + 1)

    def open_gears(corner: Corner) -> Iterable[str]:
        for line in corner.limits:
            yield f"{line}:" + "".join(str(gear) for gear in gears if line in corner.lines(gear))

    coming = _numbered(rally, rally.stage)[behind : behind + CORNERS_AHEAD]
    return [Ahead(number, key, corner, " ".join(open_gears(corner))) for number, key, corner in coming]


def packed(corner: int, gear: int, line: str | None, outcome: str | None) -> str:
    """How a corner was taken, as a key sends it."""
    return f"{corner}-{gear}-{line or ''}-{outcome or ''}"


def without(rally: Rally, stage: int, passes: Iterable[Passed], dropped: Passed) -> list[str] | str:
    """The `corners` of an amendment that takes one out of a turn."""
    numbers = {key: number for number, key in enumerate(rally.notes(stage), 1)}
    kept = (passed for passed in passes if passed.key != dropped.key and passed.key in numbers)
    return [packed(numbers[p.key], p.gear, p.line, p.outcome) for p in kept] or "none"


def not_passed(rally: Rally, turn: Turned) -> list[tuple[int, Corner]]:
    """The corners that the car has yet to log, as far as a turn can have reached."""
    splits, corners = rally.run(turn.car, turn.stage).splits, _numbered(rally, turn.stage)
    reach = max((number for number, key, _corner in corners if key in splits), default=0) + CORNERS_A_TURN
    return [(number, corner) for number, key, corner in corners[:reach] if key not in splits]
