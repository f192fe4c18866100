"""The geometry of the track: a strip for a phone, and the whole lap for the big screen."""

import math
from dataclasses import dataclass

from rules.fields import Colour
from rules.heat.race import Race

STRIP_SPACES = 13
STRIP_BEHIND = 2
RADIUS, STRAIGHT, CENTRE = 150, 470, (440, 205)
LAP_LENGTH = 2 * STRAIGHT + 2 * math.pi * RADIUS
LANE = 15


@dataclass(frozen=True, slots=True)
class Cell:
    space: int
    number: int
    cars: list[Colour]
    #: Style names: "line" or "flag" after the space, and "flood", "tunnel" or "token" on it.
    marks: str
    #: The corner whose line follows this space.
    corner: int | None


def _cell(race: Race, space: int) -> Cell:
    settings, track = race.settings, race.settings.track
    printed = track.printed(space)
    marks = {
        "line": printed.number == 0,
        "flag": track.on_lap(space) == track.spaces,
        "flood": track.is_flooded(space),
        "tunnel": track.in_tunnel(space),
        "token": settings.sector_token(space) is not None,
    }
    corner = printed.corner if marks["line"] else None
    return Cell(space, printed.number, race.standing_on(space), " ".join(filter(marks.get, marks)), corner)


def strip(race: Race, around: Colour) -> list[Cell]:
    first = race.cars[around].spot.space - STRIP_BEHIND
    return [_cell(race, space) for space in range(first, first + STRIP_SPACES)]


@dataclass(frozen=True)
class Loop:
    """A plain oval of our own, driven clockwise from the middle of its top straight."""

    spaces: int
    cells: list[Cell]

    @property
    def car_radius(self) -> int:
        return int(min(LANE, max(11, LAP_LENGTH / self.spaces / 2)))

    def at(self, position: float, outwards: float = 0) -> tuple[float, float]:
        """The point `position` spaces past the start line."""
        along = (position / self.spaces * LAP_LENGTH + STRAIGHT / 2) % LAP_LENGTH
        half, along = divmod(along, LAP_LENGTH / 2)
        turned, reach = max(0, along - STRAIGHT) / RADIUS, RADIUS + outwards
        x, y = min(along, STRAIGHT) - STRAIGHT / 2 + reach * math.sin(turned), -reach * math.cos(turned)
        side = -1 if half else 1
        return round(CENTRE[0] + side * x, 1), round(CENTRE[1] + side * y, 1)

    def across(self, position: float, inner: float, outer: float) -> str:
        """Path data for a line across the road."""
        return "M{},{}L{},{}".format(*self.at(position, inner), *self.at(position, outer))

    @property
    def road(self) -> str:
        arc = f"a{RADIUS},{RADIUS} 0 0 1 0"
        start = f"M{CENTRE[0] - STRAIGHT / 2},{CENTRE[1] - RADIUS}"
        return f"{start}h{STRAIGHT}{arc},{2 * RADIUS}h-{STRAIGHT}{arc},-{2 * RADIUS}z"


def loop(race: Race) -> Loop:
    spaces = race.settings.track.spaces
    return Loop(spaces, [_cell(race, space) for space in range(1, spaces + 1)])
