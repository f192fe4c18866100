"""The geometry of the track: a strip for a phone, and the whole lap for the big screen."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from rules.colours import Colour
from rules.heat.championship import Championship
from rules.heat.facts import Spot
from rules.heat.modules import Token
from rules.heat.settings import HeatSettings
from views import language
from views.heat import words
from views.words.names import initials

#: A phone shows this many at once, and slides along the rest to keep a landing in sight.
STRIP_SPACES = 13
STRIP_REACH = 28
STRIP_BEHIND = 2
RADIUS, STRAIGHT, CENTRE = 150, 470, (440, 205)
LAP_LENGTH = 2 * STRAIGHT + 2 * math.pi * RADIUS
LANE = 15


class Cell(NamedTuple):
    """What a space looks like all race long."""

    number: int
    #: Style names: "line" or "flag" after the space, and "flood", "tunnel" or "token" on it.
    marks: str
    #: The next corner, with its limit and the token that changes its price.
    corner: int
    limit: int
    token: Token | None


@lru_cache(256)
def _cells(settings: HeatSettings) -> list[Cell]:
    """One lap, from space 1."""
    track, cells = settings.track, []
    for space in range(1, track.spaces + 1):
        printed = track.printed(space)
        marks = {
            "line": printed.number == 0,
            "flag": space == track.spaces,
            "flood": track.is_flooded(space),
            "tunnel": track.in_tunnel(space),
            "token": settings.sector_token(space) is not None,
        }
        limit, token = settings.limit(printed.corner), settings.corner_token(printed.corner)
        cells.append(Cell(printed.number, " ".join(filter(marks.get, marks)), printed.corner, limit, token))
    return cells


#: A car on a space: its colour, its initials and its lane.
Marker = tuple[Colour, str, int]
Stretch = list[tuple[int, Cell, tuple[Marker, ...]]]


def _markers(game: Championship) -> dict[int, tuple[Marker, ...]]:
    """By the space of the board."""
    race, marks = game.race, initials(game)
    return {at: tuple((c, marks[c], race.cars[c].spot.lane) for c in on) for at, on in race.occupants.items()}


class Strip(NamedTuple):
    """The track around one car: where that is and what applies there, in words, and each space as drawn."""

    place: str
    underfoot: str
    spaces: Markup


def strip(game: Championship, around: Colour, draw: Callable[..., Markup]) -> Strip:
    """Only the spaces with cars on them differ from one turn to the next."""
    spot = game.race.cars[around].spot
    place, underfoot, cells, hints_at, empty = _surroundings(
        game.race.settings, spot, draw, language.current()
    )
    first, drawn = spot.space - STRIP_BEHIND, [*empty]
    for on_lap, cars in _markers(game).items():
        for step in range((on_lap - first) % len(cells), STRIP_REACH, len(cells)):
            drawn[step] = draw(first + step, cells[on_lap - 1], cars, step == hints_at)
    return Strip(place, underfoot, Markup("".join(drawn)))


@lru_cache(1024)
def _surroundings(
    settings: HeatSettings, spot: Spot, draw: Callable[..., Markup], _language: str
) -> tuple[str, str, list[Cell], int | None, list[Markup]]:
    cells, first = _cells(settings), spot.space - STRIP_BEHIND
    corner_in_sight = settings.track.printed(spot.space).number < STRIP_SPACES - STRIP_BEHIND
    hints_at = None if corner_in_sight else STRIP_SPACES - 1
    spaces = enumerate(range(first, first + STRIP_REACH))
    empty = [draw(space, cells[(space - 1) % len(cells)], (), step == hints_at) for step, space in spaces]
    return words.place(settings, spot), words.underfoot(settings, spot), cells, hints_at, empty


@dataclass(frozen=True)
class Loop:
    """A plain oval of our own, driven clockwise from the middle of its top straight."""

    spaces: int
    cells: Stretch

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


def loop(game: Championship) -> Loop:
    cells, markers = _cells(game.race.settings), _markers(game)
    return Loop(len(cells), [(space, cell, markers.get(space, ())) for space, cell in enumerate(cells, 1)])
