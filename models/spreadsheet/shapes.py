"""The two shapes of a sheet: a row for each place, or a column for each date."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from models.spreadsheet import cells
from models.spreadsheet.cells import Column
from models.spreadsheet.files import Row
from rules.club.names import letters


@dataclass(frozen=True, slots=True)
class Start:
    """One driver in one race, still as text."""

    line: str
    #: Where the date stands, which can be among the headings.
    date_line: str
    date: str
    race: str
    game: str
    #: Tells apart two races that have the same date and name.
    group: str
    name: str
    place: str
    time: str


@dataclass
class Shape:
    line: int
    headings: list[str]
    columns: dict[Column, int] = field(default_factory=dict)
    races: list[int] = field(default_factory=list)
    #: The columns that have a date for a heading.
    dates: list[int] = field(default_factory=list)

    @property
    def ignored(self) -> list[str]:
        used = {*self.columns.values(), *self.races, *self.dates}
        return [text for at, text in enumerate(self.headings) if text and at not in used]

    def starts(self, row: Row, sheet: str) -> Iterator[Start]:
        def cell(at: int | None) -> str:
            return row.cells[at] if at is not None and at < len(row.cells) else ""

        line, above = (f"{number} ({sheet})" if sheet else str(number) for number in (row.line, self.line))
        name, game = cell(self.columns["name"]), cell(self.columns.get("game"))
        # The headings can stand again above each month, and a row with no date can add up the rest.
        is_a_sum = letters(name) in cells.TOTALS and not cell(self.columns.get("date"))
        if is_a_sum or all(cell(at) == self.headings[at] for at in (*self.columns.values(), *self.dates)):
            return
        for at in (at for at in self.dates if cell(at).strip(cells.DASHES)):
            _day, race = cells.day_in(self.headings[at]) or (None, "")
            yield Start(line, above, self.headings[at], race, game, str(at), name, cell(at), "")
        if not self.dates:
            race = " ".join(filter(None, map(cell, self.races)))
            date, group, place, time = (
                cell(self.columns.get(one)) for one in ("date", "id", "place", "time")
            )
            yield Start(line, line, date, race, game, group, name, place, time)


def shape_of(row: Row) -> Shape | None:
    """What a sheet holds, if this row is its headings."""
    shape = Shape(row.line, row.cells)
    known = sorted(
        (found[1], at, found[0]) for at, text in enumerate(row.cells) if (found := cells.heading(text))
    )
    for _preference, at, column in known:
        shape.columns.setdefault(column, at)
    if {"date", "name"} <= shape.columns.keys() and shape.columns.keys() & {"place", "time"}:
        shape.races = sorted(at for _preference, at, column in known if column == "race")
        return shape
    shape.dates = [at for at, text in enumerate(row.cells) if _is_meant_as_a_date(text)]
    others = [text for at, text in enumerate(row.cells) if text and at not in shape.dates]
    # The corner above the names is often left empty.
    if (
        "name" not in shape.columns
        and shape.dates[:1] == [1]
        and not row.cells[0]
        and len(others) < len(shape.dates)
    ):
        shape.columns["name"] = 0
    shape.columns = {column: at for column, at in shape.columns.items() if column in ("name", "game")}
    return shape if shape.dates and "name" in shape.columns else None


def _is_meant_as_a_date(text: str) -> bool:
    """One that cannot be read is refused later, as ignoring its column would lose a night in silence."""
    with suppress(ValueError):
        return bool(text and (cells.day_in(text) or cells.lacks_only_a_year(text) or cells.day(text)))
    return sum(map(str.isdecimal, text)) >= 5 and not any(map(str.isalpha, text))
