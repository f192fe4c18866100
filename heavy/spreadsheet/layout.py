"""Reading one sheet's layout: its headings, its columns' roles, its starts, and any doubts about them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from heavy.spreadsheet import cells, headings
from heavy.spreadsheet.blocks import FIGURES, NAMES, Block, blocks_of
from heavy.spreadsheet.checks import Comparison
from heavy.spreadsheet.choices import ClubKnowledge, SheetChoices
from heavy.spreadsheet.columns import Column, columns_of, having
from heavy.spreadsheet.files import Row, Sheet
from heavy.spreadsheet.findings import Findings, letter_of
from heavy.spreadsheet.starts import BlockReader, Starts
from rules.club.imports import FileResult
from rules.club.stored import Figures, Role
from rules.fields import TITLE_LENGTH
from rules.names import letters

FIRST_ROWS_SHOWN, LAST_ROWS_SHOWN = 40, 10


@dataclass
class SheetReading:
    name: str
    chosen: SheetChoices
    findings: Findings
    #: The sheet's first and last rows, for the page to show. `length` is how many rows it has in all.
    rows: list[Row]
    length: int
    heading_lines: list[int] = field(default_factory=list)
    main_line: int = 0
    #: The columns of the sheet's first block.
    columns: list[Column] = field(default_factory=list)
    found: Starts = field(default_factory=Starts)
    #: The text above the sheet's headings.
    title: str = ""
    is_read: bool = True
    #: What the sheet's ambiguous columns are read as, if it has any.
    figures: Figures | None = None
    comparison: Comparison = field(default_factory=Comparison)
    results: list[FileResult] = field(default_factory=list)


def read_layout(
    sheet: Sheet, chosen: SheetChoices, known: ClubKnowledge, learnt: dict[str, Role]
) -> SheetReading:
    """Read a sheet as far as its starts.

    The roles that the keeper chose are added to `learnt`, and so hold for later sheets with the same
    headings.
    """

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
        reading.figures = "places" if any(column.is_ambiguous for column in columns) else reading.figures
    if chosen.is_read is not False:
        learnt |= _roles_to_remember(reading)
    has_figures = any(column.holds == "figures" for column in reading.columns) or reading.findings.faults
    reading.is_read = bool(reading.found.starts or has_figures) if chosen.is_read is None else chosen.is_read
    return reading


def _rows_shown(rows: list[Row]) -> list[Row]:
    """The first rows, and also the last ones, where sums and notes usually are."""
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
        # The title's date could also be the day on which the standings were printed.
        reading.findings.doubt("date_from_a_title", value=block.title)
        named = "" if headings.role_of(in_the_title[1]) else in_the_title[1][:TITLE_LENGTH]
        return (block.title, block.main.line), named or reading.name
    return None, reading.name or block.title[:TITLE_LENGTH]


def _roles_to_remember(sheet: SheetReading) -> Iterator[tuple[str, Role]]:
    """The headings and roles to remember for later files. A single race's or driver's heading is left out."""
    times = Counter(column.role for column in sheet.columns)
    for column in sheet.columns:
        role = sheet.chosen.roles.get(column.at) or (
            column.role if column.is_guessed and not column.is_ambiguous else None
        )
        is_one_of_many = role in FIGURES and (times[role] > 1 or column.date)
        if role and column.heading and not (is_one_of_many or cells.is_meant_as_a_date(column.heading)):
            yield letters(column.heading), role
