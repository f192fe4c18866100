"""The strip of track that a phone shows around one car, and the close-up of where a Legend lands."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from rules.colours import Colour
from rules.heat.board.conditions import Token
from rules.heat.fact_parts import Spot
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from views.heat import words
from views.words import language
from views.words.names import initials

#: A phone shows this many spaces at once, and slides along the rest to keep a landing in sight.
STRIP_SPACES = 13
STRIP_REACH = 28
STRIP_BEHIND = 2
CLOSE_UP_SPACES, CLOSE_UP_BEHIND = 7, 3


class Cell(NamedTuple):
    """What a space looks like all race long."""

    number: int
    #: Style names: "line" or "flag" after the space, and "flood", "tunnel" or "token" on it.
    marks: str
    #: The next corner, with its limit and the token that changes its price.
    corner: int
    limit: int
    token: Token | None
    is_press: bool


@lru_cache(256)
def _cells(settings: HeatSettings) -> list[Cell]:
    """The cells of one lap, from space 1."""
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
        cells.append(
            Cell(
                printed.number,
                " ".join(filter(marks.get, marks)),
                printed.corner,
                limit,
                token,
                printed.corner in settings.press,
            )
        )
    return cells


#: A car on a space: its colour, its initials and its lane.
Marker = tuple[Colour, str, int]


def _markers(game: Championship) -> dict[int, tuple[Marker, ...]]:
    """The cars on each space of the board."""
    race, marks = game.race, initials(game)
    return {
        at: tuple((c, marks[c], race.cars[c].spot.lane) for c in on)
        for at, on in race.spaces.occupants.items()
    }


class Strip(NamedTuple):
    """The track around one car: where that is and what applies there, in words, and each space as drawn."""

    where: str
    conditions: str
    spaces: Markup


def strip(game: Championship, around: Colour, draw: Callable[..., Markup]) -> Strip:
    """The empty road is cached, so only the spaces with cars on them are drawn for each turn."""
    spot = game.race.cars[around].spot
    road = _empty_road(game.race.settings, spot, draw, language.current())
    first, drawn, cells = spot.space - STRIP_BEHIND, [*road.spaces], road.cells
    for on_lap, cars in _markers(game).items():
        for step in range((on_lap - first) % len(cells), STRIP_REACH, len(cells)):
            drawn[step] = draw(first + step, cells[on_lap - 1], cars, step == road.hints_at)
    return Strip(road.where, road.conditions, Markup("".join(drawn)))


def close_up(game: Championship, legend: Colour) -> list[tuple[int, Cell, tuple[Marker, ...]]]:
    """(space, cell, cars) for a few spaces around a Legend. With corners only, no driver's space is known."""
    race, cells, markers = game.race, _cells(game.race.settings), _markers(game)
    # A Legend leaves the board when the round in which it finished is over.
    on_the_board = {legend, *race.legends.racing, *(move.car for move in race.legend_round_moves)}
    first, shown = race.cars[legend].spot.space - CLOSE_UP_BEHIND, []
    for space in range(first, first + CLOSE_UP_SPACES):
        on_lap = race.settings.track.on_lap(space)
        legends = tuple(marker for marker in markers.get(on_lap, ()) if marker[0] in on_the_board)
        shown.append((space, cells[on_lap - 1], legends))
    return shown


class _EmptyRoad(NamedTuple):
    where: str
    conditions: str
    cells: list[Cell]
    #: The index of the space that shows the next corner's limit, if that corner is out of sight.
    hints_at: int | None
    spaces: list[Markup]


@lru_cache(1024)
def _empty_road(
    settings: HeatSettings, spot: Spot, draw: Callable[..., Markup], _language: str
) -> _EmptyRoad:
    cells, first = _cells(settings), spot.space - STRIP_BEHIND
    corner_in_sight = settings.track.printed(spot.space).number < STRIP_SPACES - STRIP_BEHIND
    has_none_left = spot.space > settings.finish or settings.is_on_last_straight(spot.space)
    hints_at = None if corner_in_sight or has_none_left else STRIP_SPACES - 1
    spaces = enumerate(range(first, first + STRIP_REACH))
    empty = [draw(space, cells[(space - 1) % len(cells)], (), step == hints_at) for step, space in spaces]
    return _EmptyRoad(
        words.place(settings, spot), words.conditions_at(settings, spot), cells, hints_at, empty
    )
