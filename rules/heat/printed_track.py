"""A track by the numbers that are printed on its board, for the editor."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.fields import Input, Name, parse
from rules.heat.board.track import Printed, Track
from rules.heat.settings_input import MAX_CORNERS, MAX_SPACES, CornerNumber, Distance, Heat, Laps, Limit
from rules.refusal import Invalid
from rules.stored import BOUNDED

#: A board that is known by its limits alone is drawn with this many spaces to each corner.
MADE_UP_GAP = 10
STRETCHES: tuple[Literal["flooded", "tunnels"], ...] = ("flooded", "tunnels")


class PrintedCorner(Input):
    limit: Limit
    #: The number beside the first space past this corner's line.
    then: Distance | None = None
    #: The number beside the first space past the Legends line that leads to this corner.
    legend: Distance | None = None
    chicane: bool = False
    #: How many spaces before the line carry a chevron of either kind, and how many a double one.
    chevrons: Distance = 0
    double_chevrons: Distance = 0


class PrintedStretch(Input):
    """A run of spaces. Each end is given as the number beside its space and the corner that it leads to."""

    kind: Literal["flooded", "tunnels"]
    start: Distance
    start_corner: CornerNumber
    end: Distance
    #: If this is left out, the stretch ends before the same corner that it starts before.
    end_corner: CornerNumber | None = None

    def spaces(self, track: Track, field: str) -> Iterator[tuple[int, int]]:
        """The stretch's first and last space. A stretch that runs over the start line is given as two."""
        ends = []
        for name, number, corner in (
            ("start", self.start, self.start_corner),
            ("end", self.end, self.end_corner or self.start_corner),
        ):
            if corner > len(track.corners):
                raise Invalid("field_too_high", f"{field}.{name}_corner", most=len(track.corners))
            if number > (most := track.highest_number(corner)):
                raise Invalid("number_not_printed", f"{field}.{name}", corner=corner, most=most)
            ends.append(track.space(Printed(number, corner, 1)))
        if self.end_corner in (None, self.start_corner) and self.end > self.start:
            raise Invalid("stretch_backwards", f"{field}.end")
        first, last = ends
        yield from [(first, last)] if first <= last else [(first, track.spaces), (1, last)]


class PrintedBoard(Input):
    """A track as the editor asks for it: only what can be read off the board."""

    name: Name
    laps: Laps = 2
    heat: Heat = 6
    stress: Heat = 3
    #: The number beside the first space past the start line.
    first: Distance | None = None
    corners: Annotated[tuple[PrintedCorner, ...], Field(min_length=1, max_length=MAX_CORNERS)]
    #: An empty row of the form is None.
    stretches: Annotated[tuple[PrintedStretch | None, ...], Field(max_length=2 * MAX_CORNERS)] = ()

    @classmethod
    def of(cls, track: Track) -> Self:
        def number_after(space: int | None) -> int | None:
            return None if space is None or track.corners_only else track.printed(space + 1).number

        corners = [
            corner.model_dump(exclude={"after", "legend_line_after"})
            | {"then": number_after(corner.after), "legend": number_after(corner.legend_line_after)}
            for corner in track.corners
        ]
        stretches = [
            {
                "kind": kind,
                "start": a.number,
                "start_corner": a.corner,
                "end": b.number,
                "end_corner": b.corner,
            }
            for kind in STRETCHES
            for a, b in (map(track.printed, ends) for ends in getattr(track, kind))
        ]
        figures = track.model_dump(include={"name", "laps", "heat", "stress"})
        return parse(cls, {**figures, "first": number_after(0), "corners": corners, "stretches": stretches})

    def track(self) -> Track:
        """A board that was given none of its countdown numbers becomes a track for corners only."""
        figures = self.model_dump(include={"name", "laps", "heat", "stress"})
        if self.first is None and all(corner.then is None for corner in self.corners):
            return parse(Track, figures | self._from_its_limits(), BOUNDED)
        figures |= self._from_its_numbers()
        bare = parse(Track, figures, BOUNDED)
        for at, stretch in enumerate(self.stretches):
            if stretch:
                figures.setdefault(stretch.kind, []).extend(stretch.spaces(bare, f"stretches.{at}"))
        return parse(Track, figures, BOUNDED)

    def _from_its_limits(self) -> dict[str, Any]:
        gaps = [2 if corner.chicane else MADE_UP_GAP for corner in self.corners]
        corners = [
            {"after": after, "limit": corner.limit, "chicane": corner.chicane}
            for corner, after in zip(self.corners, accumulate(gaps), strict=True)
        ]
        return {"spaces": sum(gaps) + MADE_UP_GAP, "corners": corners, "corners_only": True}

    def _from_its_numbers(self) -> dict[str, Any]:
        if self.first is None:
            raise Invalid("field_missing", "first")
        gaps = []
        for at, corner in enumerate(self.corners):
            if corner.then is None:
                raise Invalid("field_missing", f"corners.{at}.then")
            gaps.append(corner.then + 1)
        if self.first >= gaps[-1]:
            raise Invalid("first_number_too_high", "first", most=gaps[-1] - 1)
        if not 10 <= sum(gaps) <= MAX_SPACES:
            raise Invalid("lap_length", None, spaces=sum(gaps), most=MAX_SPACES)
        corners = []
        for at, after in enumerate(accumulate(gaps[:-1], initial=self.first + 1)):
            corner, room = self.corners[at], gaps[at - 1]
            for name, most in (
                ("legend", room - 1),
                ("chevrons", room),
                ("double_chevrons", corner.chevrons),
            ):
                if (getattr(corner, name) or 0) > most:
                    raise Invalid("field_too_high", f"corners.{at}.{name}", most=most)
            legend_line = None if corner.legend is None else after - corner.legend - 1
            as_given = corner.model_dump(exclude={"then", "legend"})
            corners.append({**as_given, "after": after, "legend_line_after": legend_line})
        return {"spaces": sum(gaps), "corners": corners}
