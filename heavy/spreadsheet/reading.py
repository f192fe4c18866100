"""From a spreadsheet to results. The app proposes a reading, checks it, and asks when in doubt."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from heavy.spreadsheet import cells, checks, headings
from heavy.spreadsheet.blocks import FIGURES, NAMES, Block, blocks_of
from heavy.spreadsheet.checks import Comparison
from heavy.spreadsheet.choices import Choices, Known, SheetChoices
from heavy.spreadsheet.columns import Column, columns_of, having
from heavy.spreadsheet.dates import Calendar
from heavy.spreadsheet.files import Row, Sheet, sheets
from heavy.spreadsheet.findings import Findings, letter_of
from heavy.spreadsheet.races import ROLES, Race, RaceReader
from heavy.spreadsheet.starts import BlockReader, Starts
from rules.club.imports import Written
from rules.club.stored import MAX_PLACES, MAX_PLACES_IN_ALL, MAX_RESULTS, Figures, Role
from rules.fields import TITLE_LENGTH
from rules.names import key, letters
from rules.refusal import Invalid, TooLarge

FIRST_ROWS_SHOWN, LAST_ROWS_SHOWN = 40, 10
#: `accept` settles the doubts that have these fields.
ACCEPTED = ("accept", "columns")


@dataclass
class SheetReading:
    name: str
    chosen: SheetChoices
    findings: Findings
    #: Its first and last rows, and how many it has.
    rows: list[Row]
    length: int
    heading_lines: list[int] = field(default_factory=list)
    main_line: int = 0
    #: Those of its first block.
    columns: list[Column] = field(default_factory=list)
    found: Starts = field(default_factory=Starts)
    #: What stands above its headings.
    title: str = ""
    is_read: bool = True
    #: What its open columns are taken for, if it has any.
    figures: Figures | None = None
    comparison: Comparison = field(default_factory=Comparison)
    results: list[Written] = field(default_factory=list)


@dataclass
class Reading:
    sheets: list[SheetReading]
    faults: list[Invalid]
    #: Those that are still open, and those that `accept` has settled.
    doubts: list[Invalid]
    accepted: list[Invalid]
    #: The name and the day of each race that the file gives no date.
    undated: list[tuple[str, date]]
    #: The roles that the keeper has chosen, by the letters of their headings.
    learnt: dict[str, Role]

    @property
    def results(self) -> list[list[Written]]:
        return [sheet.results for sheet in self.sheets if sheet.results]

    @property
    def refusal(self) -> Invalid | None:
        """All that keeps it from being saved. Its `field` settles the first."""
        if not (findings := [*self.faults, *self.doubts]):
            return None
        return Invalid.for_all([one.objection for one in findings], findings[0].field or "file")


def read_results(content: bytes, choices: Choices, known: Known) -> Reading:
    learnt: dict[str, Role] = {}
    found = [
        _laid_out(sheet, choices.of_sheet(at), known, learnt) for at, sheet in enumerate(sheets(content))
    ]
    _leave_out_standings(found)
    read = [sheet for sheet in found if sheet.is_read]
    if sum(len(sheet.found.starts) for sheet in read) > MAX_PLACES_IN_ALL:
        raise _too_many()
    findings = Findings()
    calendar = Calendar(
        ((sheet.name, start) for sheet in read for start in sheet.found.starts),
        choices,
        known.today,
        findings,
    )
    has_open_columns = any(sheet.figures for sheet in read)
    for sheet in read:
        if choices.cells and not has_open_columns:
            _open_its_only_figures(sheet)
        _rank(sheet, choices, known, calendar)
        findings.take(sheet.findings)
    calendar.doubt_odd_days()
    if sum(len(sheet.results) for sheet in read) > MAX_RESULTS:
        raise _too_many()
    if not any(sheet.results for sheet in read) and not findings.faults:
        is_laid_out = any(having(sheet.columns, *FIGURES) for sheet in found)
        findings.fault(
            "sheet_no_results" if is_laid_out else "sheet_no_headings", "file" if is_laid_out else "columns"
        )
    for sheet in found:
        # The starts are large, and would be sent back from the worker for nothing.
        sheet.found = Starts(passed_over=sheet.found.passed_over)
    doubts = sorted(findings.doubts, key=lambda doubt: (doubt.field != "columns", doubt.field == "accept"))
    accepted = [doubt for doubt in doubts if choices.accept and doubt.field in ACCEPTED]
    still_open = [doubt for doubt in doubts if doubt not in accepted]
    return Reading(found, findings.faults, still_open, accepted, list(calendar.undated.values()), learnt)


def _too_many() -> TooLarge:
    return TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)


def _laid_out(sheet: Sheet, chosen: SheetChoices, known: Known, learnt: dict[str, Role]) -> SheetReading:
    """What the keeper chooses goes into `learnt`, and so holds for later sheets with the same headings."""

    def role_of(text: str) -> Role | None:
        word = letters(text) if learnt or known.headings else ""
        return learnt.get(word) or known.headings.get(word) or headings.role_of(text)

    reading = SheetReading(sheet.name, chosen, Findings(sheet.name), _rows_shown(sheet.rows), len(sheet.rows))
    for number, block in enumerate(list(blocks_of(sheet, chosen, role_of))):
        columns = columns_of(block, chosen.roles, role_of)
        reading.heading_lines += (row.line for row in block.headings)
        if not number:
            reading.columns, reading.main_line, reading.title = columns, block.main.line, block.title
        _doubt_columns(block, columns, reading.findings)
        reader = BlockReader(block, columns, role_of, reading.findings)
        reader.read_into(reading.found, *(_named_above(block, reading) if reader.is_one_race else (None, "")))
        reading.figures = "places" if any(column.is_open for column in columns) else reading.figures
    if chosen.is_read is not False:
        learnt |= _lessons(reading)
    has_figures = any(column.holds == "figures" for column in reading.columns) or reading.findings.faults
    reading.is_read = bool(reading.found.starts or has_figures) if chosen.is_read is None else chosen.is_read
    return reading


def _rows_shown(rows: list[Row]) -> list[Row]:
    """The last ones too, as that is where sums and notes stand."""
    return [*rows[:FIRST_ROWS_SHOWN], *rows[FIRST_ROWS_SHOWN:][-LAST_ROWS_SHOWN:]]


def _doubt_columns(block: Block, columns: list[Column], findings: Findings) -> None:
    for column in columns:
        named = findings.line(f"{letter_of(column.at)} “{column.heading[:40]}”".removesuffix(" “”"))
        if column.is_unread:
            findings.doubt("column_unread", "columns", column=named)
        elif column.is_guessed:
            findings.doubt("column_guessed", "columns", column=named)
    dated = [row for row in block.rows if any(row.at(column.at) for column in having(columns, "date"))]
    for row in block.rows if dated and having(columns, *NAMES) else ():
        if row is dated[0]:
            break
        if any(row.at(column.at) for column in having(columns, *FIGURES)):
            findings.fault("row_no_date", line=findings.line(row.line))


def _named_above(block: Block, reading: SheetReading) -> tuple[tuple[str, int] | None, str]:
    """The date and the name of a block that is one race, from its sheet's name or its title."""
    if in_the_name := cells.day_in(reading.name):
        return (reading.name, block.main.line), in_the_name[1]
    if in_the_title := cells.day_in(block.title):
        # It could also be the day on which standings were printed.
        reading.findings.doubt("date_from_a_title", value=block.title)
        named = "" if headings.role_of(in_the_title[1]) else in_the_title[1][:TITLE_LENGTH]
        return (block.title, block.main.line), named or reading.name
    return None, reading.name or block.title[:TITLE_LENGTH]


def _lessons(sheet: SheetReading) -> Iterator[tuple[str, Role]]:
    """A race's or a driver's own heading says nothing about the next file."""
    times = Counter(column.role for column in sheet.columns)
    for column in sheet.columns:
        role = sheet.chosen.roles.get(column.at) or (
            column.role if column.is_guessed and not column.is_open else None
        )
        is_one_of_many = role in FIGURES and (times[role] > 1 or column.date)
        if role and column.heading and not (is_one_of_many or cells.is_meant_as_a_date(column.heading)):
            yield letters(column.heading), role


def _leave_out_standings(found: list[SheetReading]) -> None:
    """Beside sheets with dates, one with none that only ranks the same people has no races of its own."""
    dated = {key(start.name) for sheet in found for start in sheet.found.starts if start.date}
    for sheet in (
        sheet for sheet in found if dated and sheet.chosen.is_read is None and not sheet.chosen.roles
    ):
        roles = {headings.role_of(column.heading) for column in sheet.columns}
        is_known = all(not start.date and key(start.name) in dated for start in sheet.found.starts)
        if is_known and "place" in roles and roles & {"points", "total"}:
            sheet.is_read = False


def _open_its_only_figures(sheet: SheetReading) -> None:
    """The keeper's word on what the figures are goes before a heading's."""
    columns = {id(figure.column): figure.column for start in sheet.found.starts for figure in start.figures}
    if len({column.role for column in columns.values()}) == 1:
        for column in (one for one in columns.values() if one.at not in sheet.chosen.roles):
            column.is_open, sheet.figures = True, "places"


@dataclass
class _Attempt:
    figures: Figures
    races: list[Race]
    findings: Findings
    comparison: Comparison


def _rank(sheet: SheetReading, choices: Choices, known: Known, calendar: Calendar) -> None:
    scales = [*known.scales, *(checks.BORROWED_SCALES if choices.cells == "places" else ())]

    def attempt(figures: Figures) -> _Attempt:
        reader = RaceReader(figures, choices, known, calendar, sheet.name)
        races = reader.races(sheet.found.starts)
        comparison = checks.compare(races, sheet.found.claims, scales, reader.seconds)
        return _Attempt(figures, races, reader.findings, comparison)

    looks = _what_they_look_like(sheet)
    taken = attempt(choices.cells or looks)
    if not choices.cells and any(one.heading in headings.RESULT_ID.split(", ") for one in sheet.columns):
        # A club's own export has its results as they were saved, however odd.
        return _keep(sheet, taken)
    if sheet.figures and not choices.cells:
        taken = _asked_about(sheet, taken, attempt("points") if looks == "places" else taken, known)
    elif not (taken.comparison.is_confirmed or (sheet.figures and choices.cells == "places")):
        is_only_places = {one.role for one in having(sheet.columns, *FIGURES)} == {"place"}
        if choices.cells != "places":
            checks.doubt_odd_places(taken.races, taken.findings, "cells" if is_only_places else "accept")
    # Places that the keeper has vouched for may have been added up with a scale that the club lacks.
    if not (choices.cells == "places" or any(doubt.field == "cells" for doubt in taken.findings.doubts)):
        _doubt_differences(taken, "accept")
    checks.doubt_the_rest(taken.races, taken.findings, bool(choices.cells or sheet.figures))
    return _keep(sheet, taken)


def _keep(sheet: SheetReading, taken: _Attempt) -> None:
    sheet.findings.take(taken.findings)
    sheet.figures, sheet.comparison = sheet.figures and taken.figures, taken.comparison
    sheet.results = sorted((race.written for race in taken.races), key=lambda written: written.day)
    for column in (column for column in sheet.columns if column.is_open):
        column.role = column.proposed = ROLES[taken.figures]


def _what_they_look_like(sheet: SheetReading) -> Figures:
    texts = [
        cells.kept(one.text) for start in sheet.found.starts for one in start.figures if one.column.is_open
    ]
    numbers, times = [], 0
    for text in texts:
        try:
            numbers.append(cells.points(text))
        except ValueError:
            with suppress(ValueError):
                times += bool(cells.seconds(text))
    plain = [number for number in numbers if number is not None]
    if times > len(plain) or min(plain, default=0) > MAX_PLACES / 2:
        return "times"
    return "places" if all(1 <= number <= MAX_PLACES and number % 1 == 0 for number in plain) else "points"


def _asked_about(sheet: SheetReading, first: _Attempt, as_points: _Attempt, known: Known) -> _Attempt:
    """The likeliest reading of figures that no heading names. Unless it is sure, it has a doubt."""
    texts = (one.text for start in sheet.found.starts for one in start.figures if one.column.is_open)
    if first.figures == "times":
        if all(
            text.isdecimal() or not cells.is_a_figure(text) or cells.has_not_finished(text) for text in texts
        ):
            first.findings.doubt("figures_unsure", "cells")
        _doubt_differences(first, "accept")
        return first
    add_up = as_points.comparison.is_confirmed
    if first.figures == "places" and first.comparison.is_confirmed and not add_up:
        return first
    odd = checks.doubt_odd_places(first.races, first.findings, "cells")
    are_odd = 2 * odd > len(first.races) > 1 and not as_points.comparison.differs
    said = " ".join((sheet.name, sheet.title))
    if add_up or first is as_points or are_odd or headings.speaks_of_points(said):
        if known.figures != "points" or as_points.comparison.differs:
            as_points.findings.doubt("figures_add_up" if add_up else "figures_like_points", "cells")
        return as_points
    _doubt_differences(first, "cells")
    if known.figures == "points" or checks.is_upside_down(first.races):
        first.findings.doubt("figures_unsure", "cells")
    return first


def _doubt_differences(taken: _Attempt, field: str) -> None:
    line = taken.findings.line
    for name, theirs, ours in taken.comparison.wrong_totals:
        taken.findings.doubt("total_differs", field, name=line(name), theirs=theirs, ours=ours)
    for ahead, behind in taken.comparison.wrong_ranks:
        taken.findings.doubt("rank_differs", field, name=line(ahead), other=behind)
