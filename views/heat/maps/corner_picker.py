"""The small map on which a phone picks a corner. Each button lies as near to its corner as there is room."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from rules.heat.board.conditions import Token
from rules.heat.board.track import Track
from rules.heat.previews import prices
from rules.heat.settings import HeatSettings
from views.heat.maps.course import Point, around, bounding_box, course_of, through

#: The grid of `.picker` in corner-picker.css. A button covers `SPAN` cells each way.
COLUMNS, ROWS, SPAN = 26, 16, 4
#: The size of a cell, in the drawing's units.
UNIT = 40
ROAD_POINTS = 72
#: How near the road may come to the map's edge, in cells.
EDGE = 1.2
#: The speeds that have a button in the turn form.
ALL_SPEEDS = range(36)


class CornerButton(NamedTuple):
    corner: int
    limit: int
    token: Token | None
    is_press: bool
    column: int
    row: int
    #: The next corner, if one move can cross both.
    then: int | None
    #: The heat for each of `ALL_SPEEDS`, so that a phone can show the prices without asking the server.
    prices: str


class Picker(NamedTuple):
    box: str
    road: str
    start: str
    arrow: str
    #: Path data for the lines from each button to its corner.
    leaders: str
    buttons: tuple[CornerButton, ...]


@lru_cache(64)
def picker(settings: HeatSettings) -> Picker:
    track = settings.track
    at, count = _on_the_grid(track), len(track.corners)
    lines = [at(corner.after + 0.5) for corner in track.corners]
    cells = _cells(tuple(lines))
    buttons = tuple(
        CornerButton(
            corner,
            settings.limit(corner),
            settings.corner_token(corner),
            corner in settings.press,
            round(cell.real - SPAN / 2),
            round(cell.imag - SPAN / 2),
            corner % count + 1 if count > 1 and settings.may_cross_with_the_next(corner) else None,
            " ".join(map(str, prices.by_speed(settings, corner, ALL_SPEEDS))),
        )
        for corner, cell in enumerate(cells, 1)
    )

    def heading(position: float) -> Point:
        step = at(position + 0.5) - at(position - 0.5)
        return step / abs(step) * UNIT / 2

    # The arrow goes on the first space past the start where no button would cover it.
    clear = (p for p in range(3, track.spaces) if all(abs(at(p) - cell) > SPAN * 0.7 for cell in cells))
    start, across, arrow = at(0.5) * UNIT, heading(0.5) * 1.4j, next(clear, 3)
    tip, ahead = at(arrow) * UNIT, heading(arrow)
    return Picker(
        box=f"0 0 {COLUMNS * UNIT} {ROWS * UNIT}",
        road=around([at(step / ROAD_POINTS * track.spaces) * UNIT for step in range(ROAD_POINTS)]),
        start=through(start + across, start - across),
        arrow=through(tip - ahead * (1 + 1j), tip, tip - ahead * (1 - 1j)),
        leaders="".join(through(cell * UNIT, line * UNIT) for cell, line in zip(cells, lines, strict=True)),
        buttons=buttons,
    )


@lru_cache(32)
def _on_the_grid(track: Track) -> Callable[[float], Point]:
    """A function from a position on the track to a point on the grid.

    The track is stretched to fill the grid.
    """
    course = course_of(track)
    low, high = bounding_box(course.samples)
    across, down = (COLUMNS - 2 * EDGE) / (high - low).real, (ROWS - 2 * EDGE) / (high - low).imag

    def at(position: float) -> Point:
        point = course.at(position) - low
        return complex(EDGE + point.real * across, EDGE + point.imag * down)

    return at


def _overlap(one: Point, other: Point) -> bool:
    return abs((one - other).real) < SPAN and abs((one - other).imag) < SPAN


def _inside(point: Point) -> Point:
    half = SPAN / 2
    return complex(min(max(point.real, half), COLUMNS - half), min(max(point.imag, half), ROWS - half))


@lru_cache(32)
def _cells(lines: Sequence[Point]) -> list[Point]:
    """The middle of each button. Buttons push each other apart, and then each takes the nearest free cell."""
    wanted = [_inside(line) for line in lines]
    for _ in range(60):
        for one, other in combinations(range(len(wanted)), 2):
            if _overlap(wanted[one], wanted[other]):
                gap = wanted[other] - wanted[one] or 1
                push = gap / abs(gap) * 0.1
                wanted[one], wanted[other] = _inside(wanted[one] - push), _inside(wanted[other] + push)
    # Buttons set on any cell can leave no gap big enough for the last.
    # On the second try they go edge to edge, and all fit.
    for step in (1, SPAN):
        half = SPAN // 2
        rows, columns = range(half, ROWS - half + 1, step), range(half, COLUMNS - half + 1, step)
        free, cells = [complex(*cell) for cell in product(columns, rows)], list[Point]()
        while free and len(cells) < len(wanted):
            distances = {cell: abs(cell - wanted[len(cells)]) for cell in free}
            cells.append(min(distances, key=distances.__getitem__))
            free = [cell for cell in free if not _overlap(cell, cells[-1])]
        if len(cells) == len(wanted):
            break
    return cells
