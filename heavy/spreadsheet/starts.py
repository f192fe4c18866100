"""Turning a block's rows into starts. A start is one driver in one race, still as text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from heavy.spreadsheet import cells, headings
from heavy.spreadsheet.blocks import FIGURES, NAMES, OF_A_RACE, Block, RoleOf
from heavy.spreadsheet.columns import Column, having
from heavy.spreadsheet.files import Row
from heavy.spreadsheet.findings import Findings
from rules.club.stored import Role

#: A column with one of these roles belongs to the race in the column to its left.
EXTRAS: tuple[Role, ...] = ("bonus", "penalty", "status")


class ResultCell(NamedTuple):
    """One cell of a driver's result, such as a place, points, a time or a status."""

    column: Column
    text: str

    @property
    def is_out(self) -> bool:
        """Whether a status cell says that the driver did not finish. Under the heading DNF, any tick does."""
        if cells.has_not_finished(self.column.heading):
            return not (
                cells.is_absent(self.text) or cells.plain(self.text) in ("no", "n", "false", "nej", "non")
            )
        return cells.status(self.text) == "out"


@dataclass(frozen=True, slots=True)
class Start:
    """One driver in one race, as the sheet's text has it."""

    line: int
    name: str
    #: The date and its line, which can be among the headings.
    date: tuple[str, int] | None
    race: str
    game: str
    #: Tells apart two races that have the same date and name.
    round: str
    stage: str
    figures: tuple[ResultCell, ...]


@dataclass(frozen=True, slots=True)
class StatedValue:
    """A total or a rank that the sheet itself gives a driver. The reading is checked against it."""

    line: int
    column: Column
    name: str
    text: str


@dataclass
class Starts:
    starts: list[Start] = field(default_factory=list)
    stated_values: list[StatedValue] = field(default_factory=list)
    #: The label of each skipped line, by its number. Such a line adds up the rest, or is named like a
    #: heading.
    passed_over: dict[int, str] = field(default_factory=dict)


class BlockReader:
    def __init__(self, block: Block, columns: list[Column], role_of: RoleOf, findings: Findings) -> None:
        self._block, self._role_of, self._findings = block, role_of, findings
        self._names = having(columns, "first_name") + having(columns, "driver") + having(columns, "surname")
        self._of = {role: having(columns, role) for role in (*OF_A_RACE, "game")}
        self._figures = having(columns, *FIGURES, "own_points", "factor", *EXTRAS)
        self._stated_columns = having(columns, "total", "rank")
        self._used = [column for column in columns if column.role not in (None, "ignore", "total", "rank")]
        self._races = self._grouped()
        #: The date, race, round, stage and game that hold for the rows below.
        self._carried: dict[Role | None, str] = {}
        self._date_line, self._dates_every_row = 0, False

    @property
    def is_one_race(self) -> bool:
        """Whether the block is a single race, as nothing in its rows or headings tells races apart."""
        return len(self._races) == 1 and not (self._figures[0].date or any(map(self._of.get, OF_A_RACE)))

    def read_into(self, found: Starts, date: tuple[str, int] | None, title: str) -> None:
        """Add the block's starts and stated values to `found`. `date` and `title` are for a single race."""
        self._doubt_a_second_table()
        for row in self._block.rows:
            name = " ".join(filter(None, (row.at(column.at) for column in self._names)))
            if self._is_a_note(row, name) or self._is_no_result(row, name, found) or self._has_an_error(row):
                continue
            self._carry_down(row)
            if self._is_among_totals():
                found.passed_over[row.line] = self._carried["race"]
                continue
            for start in self._starts(row, name, date, title):
                if start.name:
                    found.starts.append(start)
                else:
                    self._findings.fault("row_no_name", line=self._findings.line(row.line))
            found.stated_values += (
                StatedValue(row.line, one, name, row.at(one.at)) for one in self._stated_columns if name
            )

    def _grouped(self) -> list[list[Column]]:
        """The columns of each race, or with no driver's column, those of each driver."""
        is_labelled = any(one.date or one.is_ambiguous for one in self._figures) or not self._names
        has_stages = any(headings.is_a_stage(one.heading) for one in self._figures)
        places = len(having(self._figures, "place"))
        has_a_row_each = any(map(self._of.get, OF_A_RACE))
        if self._names and places < 2 and not any(one.date for one in self._figures):
            roles = [one.role for one in self._figures]
            if has_a_row_each or (len(set(roles)) == len(roles) and not is_labelled):
                return [self._figures] if self._figures else []
        groups: list[list[Column]] = []
        before_any = list(takewhile(lambda one: one.role in EXTRAS, self._figures))
        for column in self._figures[len(before_any) :]:
            last = groups[-1] if groups else []
            is_beside = last and last[0].race == column.race
            is_a_stage = (
                has_stages and last and all(headings.is_a_stage(one.heading) for one in (last[0], column))
            )
            if (
                (last and column.role in EXTRAS)
                or (is_beside and not having(last, column.role))
                or (is_a_stage and last[0].date == column.date)
            ):
                last.append(column)
            else:
                groups.append([column])
        return [[*group, *before_any] if group is groups[0] else group for group in groups]

    def _is_among_totals(self) -> bool:
        return self._role_of(self._carried.get("race", "")) == "total"

    def _doubt_a_second_table(self) -> None:
        """Note a doubt where a second list seems to begin: an empty line, a lone word, and more figures."""
        rows = self._block.rows
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
            is_a_title = [text for text in row.cells if text] in ([row.at(one.at)] for one in self._names)
            if is_a_title and row.line > above.line + 1 and any(below.at(one.at) for one in self._figures):
                line = self._findings.line(row.line)
                self._findings.doubt("second_table", line=line, value=next(filter(None, row.cells)))

    def _is_a_note(self, row: Row, name: str) -> bool:
        """Whether a row is only some words that happen to stand in a column of figures."""
        words, *more = filter(None, row.cells)
        is_under_figures = any(row.at(column.at) for column in self._figures)
        return is_under_figures and not (more or name or cells.is_a_figure(words))

    def _is_no_result(self, row: Row, name: str, found: Starts) -> bool:
        """Whether to skip a row, such as one that adds up the drivers or gives the points for each place."""
        label = name or next(filter(None, row.cells), "")
        is_dated = any(cells.is_meant_as_a_date(row.at(one.at)) for one in self._of["date"])
        if is_dated or not any(row.at(column.at) for column in self._figures):
            return False
        is_a_place = cells.is_a_figure(name) and not (name.isdecimal() or cells.is_an_error(name))
        if headings.is_a_sum(label) or is_a_place:
            if not self._names and self._role_of(label) in ("total", "points"):
                found.stated_values += (
                    StatedValue(row.line, one, one.heading, row.at(one.at)) for one in self._figures
                )
        elif name and self._role_of(name) not in (None, *NAMES):
            self._findings.doubt("row_like_a_heading", line=self._findings.line(row.line), value=name)
        else:
            return False
        found.passed_over[row.line] = label
        return True

    def _has_an_error(self, row: Row) -> bool:
        failed = [column.at for column in self._used if cells.is_an_error(row.at(column.at))]
        for at in failed:
            cell = self._findings.cell(row.line, at)
            if row.at(at) == cells.NO_VALUE:
                self._findings.fault("cell_no_value", cell=cell)
            else:
                self._findings.fault("cell_error", cell=cell, value=row.at(at))
        return bool(failed)

    def _carry_down(self, row: Row) -> None:
        """Remember a row's date, race, round, stage and game for the rows below that have none."""
        written = {
            role: " ".join(filter(None, (row.at(one.at) for one in own))) for role, own in self._of.items()
        }
        if (
            written["race"]
            and not written["date"]
            and self._dates_every_row
            and self._role_of(written["race"]) != "total"
        ):
            self._findings.doubt("row_date_held", line=self._findings.line(row.line), value=written["race"])
        if written["date"]:
            self._dates_every_row |= written["date"] == self._carried.get("date") and written[
                "race"
            ] == self._carried.get("race")
            self._date_line = row.line
            if written["date"] != self._carried.get("date"):
                # A new date ends the race, the round and the stage, but the game still holds.
                self._carried = {"game": self._carried.get("game", "")}
        if not (self._names or written["stage"]):
            # Each row is a race of its own.
            self._carried.pop("race", None)
        self._carried |= {role: text for role, text in written.items() if text}

    def _starts(self, row: Row, name: str, date: tuple[str, int] | None, title: str) -> Iterator[Start]:
        carried = self._carried
        date = (carried["date"], self._date_line) if carried.get("date") else date
        for group in self._races:
            figures = tuple(ResultCell(one, row.at(one.at)) for one in group)
            is_absent = any(one.role == "status" and cells.status(text) == "absent" for one, text in figures)
            if is_absent or not any(map(_shows_a_start, figures)):
                continue
            first, race, round_ = group[0], carried.get("race", title), carried.get("round", "")
            if not self._names:
                round_ = round_ if carried.get("stage") else f"{round_}\n{row.line}"
            elif first.date or len(self._races) > 1:
                label = "" if group[1:] and headings.is_a_stage(first.heading) else first.label
                race = " ".join(filter(None, (race, label)))
                round_ = f"{round_}\n{self._block.main.line} {first.at}"
            elif self.is_one_race:
                round_ = f"\n{self._block.main.line}"
            driver = name if self._names else first.label or first.heading
            yield Start(
                row.line,
                driver,
                first.date or date,
                race,
                carried.get("game", ""),
                round_,
                carried.get("stage", ""),
                figures,
            )


def _shows_a_start(figure: ResultCell) -> bool:
    if figure.column.role == "status":
        return figure.is_out
    return figure.column.role != "factor" and not cells.is_absent(figure.text)
