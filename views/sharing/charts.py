"""The geometry of the charts. templates/components/chart.html draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.colours import Colour

# Each line has its own dashes, so that a chart reads without colour.
DASHES = ("", "7 4", "1 5", "11 4 1 4", "4 4", "14 5", "1 4 1 9", "7 4 1 4 1 4", "3 9")
LABEL_HEIGHT = 16
TOP, BOTTOM, LEFT, RIGHT = 12, 26, 50, 86


@dataclass(frozen=True)
class Series:
    car: Colour
    label: str
    dashes: str
    points: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class Lines:
    width: int
    height: int
    left: int
    right: int
    series: list[Series]
    rows: list[tuple[float, str]]
    columns: list[tuple[float, str]]


def lines(
    values: Mapping[tuple[Colour, str], Sequence[int]],
    columns: Sequence[str],
    rows: Sequence[int],
    row_label: Callable[[int], str],
    width: int,
    height: int,
) -> Lines:
    """A line for each (car, label), with the lowest value on top. A line stops where its values do."""
    height = max(height, TOP + BOTTOM + LABEL_HEIGHT * len(values))

    def x(column: int) -> float:
        return round(LEFT + (width - LEFT - RIGHT) * column / max(1, len(columns) - 1), 1)

    def y(value: int) -> float:
        return round(TOP + (height - TOP - BOTTOM) * (value - rows[0]) / max(1, rows[-1] - rows[0]), 1)

    drawn = sorted(((driver, row) for driver, row in values.items() if row), key=lambda item: item[1][-1])
    heights = _spread_labels([y(row[-1]) for _driver, row in drawn], height - BOTTOM)
    dashes = dict(zip(sorted(values), DASHES, strict=False))
    series = [
        Series(*driver, dashes[driver], [(x(at), y(value)) for at, value in enumerate(row)], label_y)
        for (driver, row), label_y in zip(drawn, heights, strict=True)
    ]
    every = -(-len(columns) * 34 // (width - LEFT - RIGHT))
    labelled = [(x(at), label) for at, label in enumerate(columns) if at % every == 0]
    return Lines(
        width, height, LEFT, width - RIGHT, series, [(y(row), row_label(row)) for row in rows], labelled
    )


def _spread_labels(heights: list[float], lowest: float) -> list[float]:
    """Move labels, given top first, just far enough that none overlaps or falls off the chart."""
    for at in range(1, len(heights)):
        heights[at] = max(heights[at], heights[at - 1] + LABEL_HEIGHT)
    return [min(height, lowest - LABEL_HEIGHT * (len(heights) - 1 - at)) for at, height in enumerate(heights)]
