"""A board as it is stored: its corner lines and the numbers printed beside its spaces."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, pairwise
from pathlib import Path
from typing import Annotated, Self

from pydantic import ValidationInfo, model_validator

from rules.refusal import Invalid
from rules.stored import Stored, Title, within

Laps = Annotated[int, within(1, 20)]
Heat = Annotated[int, within(0, 20)]
Distance = Annotated[int, within(0, 300)]
CornerNumber = Annotated[int, within(1, 20)]
Stretches = Annotated[tuple[tuple[Distance, Distance], ...], within(0, 20)]


class Corner(Stored):
    #: The line lies between this space and the next. Space 1 is the first past the start line.
    after: Annotated[int, within(1, 300)]
    limit: Annotated[int, within(1, 20)]
    legend_line_after: Annotated[int, within(-300, 300)] | None = None
    #: How many spaces before the line carry a chevron; the double ones are the nearest.
    chevrons: Distance = 0
    double_chevrons: Distance = 0
    #: This line is the second half of a chicane.
    chicane: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """A corner's line on one lap. `after` counts on through the laps."""

    corner: int
    after: int


@dataclass(frozen=True, slots=True)
class Printed:
    """A space as players find it: by the number beside it, before a corner."""

    number: int
    corner: int
    lap: int


class Track(Stored):
    id: Title = ""
    name: Title = ""
    box: Title = ""
    spaces: Annotated[int, within(10, 300)]
    laps: Laps
    heat: Heat
    stress: Heat
    corners: Annotated[tuple[Corner, ...], within(1, 20)]
    flooded: Stretches = ()
    tunnels: Stretches = ()
    #: Only the corners' limits are known. The spaces are estimates, which are good only for drawing a map.
    corners_only: bool = False

    @model_validator(mode="after")
    def _corners_lie_along_one_lap(self, info: ValidationInfo) -> Self:
        if not info.context:
            return self
        lines = [corner.after for corner in self.corners]
        if any(a >= b for a, b in pairwise(lines)) or lines[-1] > self.spaces:
            raise Invalid("corners_out_of_order", "track")
        if self.corners[0].chicane:
            raise Invalid("chicane_first", "track")
        return self

    @property
    def has_legend_lines(self) -> bool:
        return not self.corners_only and all(corner.legend_line_after is not None for corner in self.corners)

    def on_lap(self, space: int) -> int:
        """The same space of the board, counted from 1 within its lap."""
        return (space - 1) % self.spaces + 1

    def lap(self, space: int) -> int:
        """The grid is on lap 0."""
        return (space - 1) // self.spaces + 1

    def lap_driven(self, space: int) -> int:
        """A car on the grid is about to drive lap 1."""
        return max(1, self.lap(space))

    @cached_property
    def _lines(self) -> list[int]:
        return [corner.after for corner in self.corners]

    def lines_from(self, space: int) -> Iterator[Line]:
        """Every line ahead of a space, nearest first, without end."""
        lines = self._lines
        for passed in count((self.lap(space) - 1) * len(lines) + bisect_left(lines, self.on_lap(space))):
            laps, at = divmod(passed, len(lines))
            yield Line(at + 1, lines[at] + laps * self.spaces)

    def printed(self, space: int) -> Printed:
        line = next(self.lines_from(space))
        return Printed(line.after - space, line.corner, self.lap(space))

    def highest_number(self, corner: int) -> int:
        """The number beside the first space of the stretch that leads to a corner."""
        return (self.corners[corner - 1].after - self.corners[corner - 2].after - 1) % self.spaces

    def space(self, printed: Printed) -> int:
        after = self.corners[printed.corner - 1].after
        return (printed.lap - 1) * self.spaces + self.on_lap(after - printed.number)

    def in_driving_order(self, corners: tuple[int, ...]) -> tuple[int, ...]:
        """Neighbouring corners as one move crosses them, whatever order they were tapped in."""
        total = len(self.corners)
        firsts = [corner for corner in corners if (corner - 1 or total) not in corners]
        return tuple(sorted(corners, key=lambda c: (c - firsts[0]) % total)) if len(firsts) == 1 else corners

    def is_flooded(self, space: int) -> bool:
        return any(first <= self.on_lap(space) <= last for first, last in self.flooded)

    def in_tunnel(self, space: int) -> bool:
        return any(first <= self.on_lap(space) <= last for first, last in self.tunnels)


@cache
def boxed_tracks() -> dict[str, Track]:
    listed = json.loads(Path(__file__).with_name("tracks.json").read_text(encoding="utf-8"))
    return {track["id"]: Track.model_validate(track) for track in listed}
