"""Writing an Excel workbook. What people typed is written as text, and never as a formula."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

Cell = str | float | date | timedelta | None
Rows = Iterable[Sequence[Cell]]

LONGEST_SHEET_NAME = 31


def workbook_of(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    """An xlsx file with these sheets, each with its headings in its first row.

    Numbers, dates and times get their own cell types, so that no locale misreads them.
    """
    # XlsxWriter is imported here, so that only a worker process loads it.
    from xlsxwriter import Workbook

    content, sheet_names = io.BytesIO(), set[str]()
    with Workbook(content, {"constant_memory": True}) as workbook:
        formats = {
            date: workbook.add_format({"num_format": "yyyy-mm-dd", "align": "left"}),
            timedelta: workbook.add_format({"num_format": "[m]:ss"}),
        }
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for title, rows in sheets:
            sheet, widths = workbook.add_worksheet(_sheet_name(title, sheet_names)), dict[int, int]()
            sheet.freeze_panes(1, 0)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    widths[column] = max(widths.get(column, 6), len(str(cell)))
                    if isinstance(cell, str):
                        sheet.write_string(line, column, _not_rich_text(cell), None if line else bold)
                    elif cell is not None:
                        sheet.write(line, column, cell, formats.get(type(cell)))
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)
    return content.getvalue()


def _not_rich_text(text: str) -> str:
    """Add a space to text of the form `<r>…</r>`, which XlsxWriter would take for rich-text markup."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _sheet_name(title: str, taken: set[str]) -> str:
    """A sheet's name that Excel accepts: short, unique, and without the characters that it forbids."""
    plain = "".join(c for c in re.sub(r"[\[\]:*?/\\']", " ", title) if c.isprintable() and c <= "\uffff")
    marks = ("", *(f" ({number})" for number in range(2, len(taken) + 3)))
    names = ((" ".join(plain.split())[: LONGEST_SHEET_NAME - len(mark)] + mark).strip() for mark in marks)
    name = next(name for name in names if name and name.lower() not in {*taken, "history"})
    taken.add(name.lower())
    return name
