"""A track by the numbers that are printed on its board, for the editor."""

from itertools import accumulate
from typing import Annotated, Self

from pydantic import Field

from rules.fields import Input, Name, parse
from rules.heat.set_up import MAX_CORNERS, MAX_SPACES, Distance, Heat, Laps, Limit
from rules.heat.track import Track
from rules.refusal import Invalid
from rules.stored import BOUNDED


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
        return parse(Track, {**figures, "spaces": sum(gaps), "corners": corners}, BOUNDED)
