"""Writing an Excel workbook. What people typed stays text."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

Cell = str | float | date | timedelta | None
Rows = Iterable[Sequence[Cell]]

LONGEST_TAB = 31


def workbook_of(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    """A sheet's first row is its headings. Numbers, dates and times are typed, so no locale misreads them."""
    # Only a worker process needs it.
    from xlsxwriter import Workbook

    content, tabs = io.BytesIO(), set[str]()
    with Workbook(content, {"constant_memory": True}) as book:
        formats = {
            date: book.add_format({"num_format": "yyyy-mm-dd", "align": "left"}),
            timedelta: book.add_format({"num_format": "[m]:ss"}),
        }
        bold = book.add_format({"bold": True, "bottom": 1})
        for title, rows in sheets:
            sheet, widths = book.add_worksheet(_tab(title, tabs)), dict[int, int]()
            sheet.freeze_panes(1, 0)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    widths[column] = max(widths.get(column, 6), len(str(cell)))
                    if isinstance(cell, str):
                        sheet.write_string(line, column, _not_rich(cell), None if line else bold)
                    elif cell is not None:
                        sheet.write(line, column, cell, formats.get(type(cell)))
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)
    return content.getvalue()


def _not_rich(text: str) -> str:
    """XlsxWriter would take `<r>…</r>` for markup of its own."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _tab(title: str, taken: set[str]) -> str:
    """Excel allows few characters in a tab's name, and no two alike."""
    plain = "".join(c for c in re.sub(r"[\[\]:*?/\\']", " ", title) if c.isprintable() and c <= "\uffff")
    marks = ("", *(f" ({number})" for number in range(2, len(taken) + 3)))
    names = ((" ".join(plain.split())[: LONGEST_TAB - len(mark)] + mark).strip() for mark in marks)
    name = next(name for name in names if name and name.lower() not in {*taken, "history"})
    taken.add(name.lower())
    return name
