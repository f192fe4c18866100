"""A board: its corner lines and the numbers printed beside its spaces."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, count, pairwise
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Input, Name, Title, Whole, parse
from rules.refusal import Invalid

MAX_SPACES = 300
MAX_CORNERS = 20

Laps = Annotated[Whole, Field(ge=1, le=20)]
Heat = Annotated[Whole, Field(ge=0, le=20)]
Limit = Annotated[Whole, Field(ge=1, le=20)]
Distance = Annotated[Whole, Field(ge=0, le=MAX_SPACES)]
Stretches = Annotated[tuple[tuple[Distance, Distance], ...], Field(max_length=MAX_CORNERS)]


class Corner(Input):
    #: The line lies between this space and the next. Space 1 is the first past the start line.
    after: Annotated[Whole, Field(ge=1, le=MAX_SPACES)]
    limit: Limit
    legend_line_after: Annotated[Whole, Field(ge=-MAX_SPACES, le=MAX_SPACES)] | None = None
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


class Track(Input):
    id: Title = ""
    name: Title = ""
    box: Title = ""
    spaces: Annotated[Whole, Field(ge=10, le=MAX_SPACES)]
    laps: Laps = 2
    heat: Heat = 6
    stress: Heat = 3
    corners: Annotated[tuple[Corner, ...], Field(min_length=1, max_length=MAX_CORNERS)]
    flooded: Stretches = ()
    tunnels: Stretches = ()

    @model_validator(mode="after")
    def _corners_lie_along_one_lap(self) -> Self:
        lines = [corner.after for corner in self.corners]
        if any(a >= b for a, b in pairwise(lines)) or lines[-1] > self.spaces:
            raise Invalid("corners_out_of_order", "track")
        if self.corners[0].chicane:
            raise Invalid("chicane_first", "track")
        return self

    @property
    def has_legend_lines(self) -> bool:
        return all(corner.legend_line_after is not None for corner in self.corners)

    def on_lap(self, space: int) -> int:
        """The same space of the board, counted from 1 within its lap."""
        return (space - 1) % self.spaces + 1

    def lap(self, space: int) -> int:
        """The grid is on lap 0."""
        return (space - 1) // self.spaces + 1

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


class PrintedCorner(Input):
    limit: Limit
    #: The number beside the first space past this corner's line.
    then: Distance
    #: The number beside the first space past the Legends line that leads to this corner.
    legend: Distance | None = None
    chicane: bool = False


class PrintedBoard(Input):
    """A track as the editor asks for it: only what can be read off the board."""

    name: Name
    laps: Laps = 2
    heat: Heat = 6
    stress: Heat = 3
    #: The number beside the first space past the start line.
    first: Distance
    corners: Annotated[tuple[PrintedCorner, ...], Field(min_length=1, max_length=MAX_CORNERS)]

    @classmethod
    def of(cls, track: Track) -> Self:
        def number_after(space: int | None) -> int | None:
            return None if space is None else track.printed(space + 1).number

        corners = [
            {
                "limit": c.limit,
                "chicane": c.chicane,
                "then": number_after(c.after),
                "legend": number_after(c.legend_line_after),
            }
            for c in track.corners
        ]
        figures = track.model_dump(include={"name", "laps", "heat", "stress"})
        return parse(cls, {**figures, "first": number_after(0), "corners": corners})

    def track(self) -> Track:
        gaps = [corner.then + 1 for corner in self.corners]
        if self.first >= gaps[-1]:
            raise Invalid("first_number_too_high", "first", most=gaps[-1] - 1)
        if not 10 <= sum(gaps) <= MAX_SPACES:
            raise Invalid("lap_length", None, spaces=sum(gaps), most=MAX_SPACES)
        corners = []
        for at, after in enumerate(accumulate(gaps[:-1], initial=self.first + 1)):
            corner = self.corners[at]
            if corner.legend is not None and corner.legend >= gaps[at - 1]:
                raise Invalid("field_too_high", f"corners.{at}.legend", most=gaps[at - 1] - 1)
            legend_line = None if corner.legend is None else after - corner.legend - 1
            corners.append(
                {
                    "after": after,
                    "limit": corner.limit,
                    "chicane": corner.chicane,
                    "legend_line_after": legend_line,
                }
            )
        figures = self.model_dump(include={"name", "laps", "heat", "stress"})
        return parse(Track, {**figures, "spaces": sum(gaps), "corners": corners})
