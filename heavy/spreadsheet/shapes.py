"""The two shapes of a sheet: a row for each place, or a column for each date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from heavy.spreadsheet import cells
from heavy.spreadsheet.cells import Column
from heavy.spreadsheet.files import ROWS_ABOVE, Row, Sheet
from rules.refusal import Invalid

QUOTED, MOST_LISTED = 40, 50
#: A title can look like headings. Better ones within this many rows show it up.
TITLE_ROWS = 3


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
class Ignored:
    """What was passed over, by its name."""

    columns: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)


@dataclass
class Shape:
    headings: Row
    columns: dict[Column, int] = field(default_factory=dict)
    races: list[int] = field(default_factory=list)
    #: The heading that has each column's date, and its race's name.
    dates: dict[int, tuple[str, str]] = field(default_factory=dict)
    #: Columns with no heading, between two that have dates.
    gaps: list[int] = field(default_factory=list)
    #: Another column that has as good a claim as one of those that are used.
    rival: tuple[int, int] | None = None

    @property
    def sureness(self) -> int:
        return ("date" in self.columns) + bool(self.headings.at(self.columns["name"]))

    @property
    def ignored(self) -> Iterator[str]:
        used = {*self.columns.values(), *self.races, *self.dates}
        return (text for at, text in enumerate(self.headings.cells) if text and at not in used)

    def take_subheadings(self, row: Row) -> bool:
        """A second row can name each date's races, or part a date into its places and its points."""
        name, first = row.at(self.columns["name"]), min(self.dates, default=len(row.cells))
        if (
            (name and not cells.heading(name))
            or not self.dates
            or any(map(cells.is_a_place, row.cells[first:]))
        ):
            return False
        for at in sorted({*self.dates, *self.gaps, max(self.dates) + 1}):
            if (text := row.at(at)) and (at in self.dates or not self.headings.at(at)):
                date, race = self.dates[max(left for left in self.dates if left <= at)]
                self.dates[at] = (date, _race_in(text) or race)
                self.gaps = [gap for gap in self.gaps if gap != at]
        self.dates = {at: race for at, race in sorted(self.dates.items()) if not cells.is_a_sum(row.at(at))}
        return True

    def starts(self, row: Row, sheet: str) -> Iterator[Start]:
        line, above = (_where(one, sheet) for one in (row, self.headings))
        name, game = row.at(self.columns["name"]), row.at(self.columns.get("game"))
        for at in (at for at in self.gaps if cells.is_a_place(row.at(at))):
            raise Invalid("row_no_heading", "file", line=line, value=row.at(at)[:QUOTED])
        for at, (date, race) in self.dates.items():
            if not cells.is_absent(row.at(at)):
                yield Start(line, above, date, race, game, f"{above} {at}", name, row.at(at), "")
        if "date" in self.columns:
            race = " ".join(filter(None, map(row.at, self.races)))
            date, group, place, time = (
                row.at(self.columns.get(one)) for one in ("date", "id", "place", "time")
            )
            if not (cells.is_absent(place) and cells.is_absent(time)):
                yield Start(line, line, date, race, game, group, name, place, time)


def starts_in(sheet: Sheet, ignored: Ignored) -> Iterator[Start] | None:
    """None if the sheet has no headings."""
    top = list(islice(sheet.rows, ROWS_ABOVE))
    found = [(at, shape) for at, row in enumerate(top) if (shape := shape_of(row))]
    if not found:
        ignored.sheets.append(sheet.name)
        return None
    at, shape = max(
        (one for one in found if one[0] <= found[0][0] + TITLE_ROWS), key=lambda one: one[1].sureness
    )
    return _starts(shape, chain(top[at + 1 :], sheet.rows), sheet.name, ignored)


def _starts(shape: Shape, rows: Iterator[Row], sheet: str, ignored: Ignored) -> Iterator[Start]:
    is_first = True
    for row in rows:
        name = row.at(shape.columns["name"])
        # The headings can stand again above each month, and with other dates.
        if (
            (not name or cells.heading(name))
            and (again := shape_of(row))
            and again.sureness >= shape.sureness
        ):
            shape, is_first = again, True
            continue
        if is_first:
            is_first, has_subheadings = False, shape.take_subheadings(row)
            if shape.rival:
                one, other = (shape.headings.at(at) for at in shape.rival)
                raise Invalid("row_rivals", "file", line=_where(shape.headings, sheet), one=one, other=other)
            _list(ignored.columns, *shape.ignored)
            if has_subheadings:
                continue
        # Rows below the drivers can add them up, or give the points for each place.
        is_a_footer = cells.is_a_sum(name) or (cells.is_a_place(name) and not name.isdecimal())
        if is_a_footer and not row.at(shape.columns.get("date")):
            _list(ignored.rows, name)
        else:
            yield from shape.starts(row, sheet)


def shape_of(row: Row) -> Shape | None:
    """What a sheet holds, if this row is its headings."""
    shape, best = Shape(row), dict[Column, int]()
    known = sorted(
        (found[1], at, found[0]) for at, text in enumerate(row.cells) if (found := cells.heading(text))
    )
    has_places = any(column == "place" for _preference, _at, column in known)
    for preference, at, column in known:
        chosen = shape.columns.setdefault(column, at)
        if (
            chosen != at
            and best[column] == preference
            and column in ("date", "name", "place" if has_places else "time")
        ):
            shape.rival = (chosen, at)
        best.setdefault(column, preference)
    if {"date", "name"} <= shape.columns.keys() and shape.columns.keys() & {"place", "time"}:
        shape.races = sorted(at for _preference, at, column in known if column == "race")
        return shape
    dated = {
        at: (cells.day_in(text) or (None, ""))[1]
        for at, text in enumerate(row.cells)
        if _is_meant_as_a_date(text)
    }
    dates = {at: (row.at(at), _race_in(beside)) for at, beside in dated.items() if not cells.is_a_sum(beside)}
    columns: dict[Column, int] = {kind: at for kind, at in shape.columns.items() if kind in ("name", "game")}
    # The corner above the names is often left empty.
    if min(dates, default=0) == 1 and not row.at(0) and sum(map(bool, row.cells)) < 2 * len(dates) + 2:
        columns.setdefault("name", 0)
    if not (dates and "name" in columns):
        return None
    return Shape(
        row, columns, dates=dates, gaps=[at for at in range(min(dates), max(dates)) if not row.at(at)]
    )


def _race_in(text: str) -> str:
    return "" if (cells.heading(text) or ("",))[0] == "place" else text


def _is_meant_as_a_date(text: str) -> bool:
    """One that cannot be read is refused later, as ignoring its column would lose a night in silence."""
    with suppress(ValueError):
        return bool(text and (cells.day_in(text) or cells.lacks_only_a_year(text) or cells.day(text)))
    return bool(re.fullmatch(r"\d[\d ./-]{6,12}|\d\d?\W{1,2}\w{3,10}\W{1,2}\d{4}", text))


def _where(row: Row, sheet: str) -> str:
    return f"{row.line} ({sheet})" if sheet else str(row.line)


def _list(listed: list[str], *names: str) -> None:
    listed[:] = list(dict.fromkeys([*listed, *(name[:QUOTED] for name in names)]))[:MOST_LISTED]
