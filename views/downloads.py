"""Files that go out and come in. In a spreadsheet, what people typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from flask import Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from models.pace import paced
from views.errors import too_large

Cell = str | int | date | timedelta | None
Rows = Iterable[Sequence[Cell]]

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_TAB = 31
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")  # noqa: RUF001


def uploaded() -> bytes:
    try:
        if request.mimetype != "multipart/form-data":
            return request.get_data()
        return request.files["file"].read() if "file" in request.files else b""
    except RequestEntityTooLarge:
        raise too_large() from None


def download(name: str, content: bytes, mimetype: str) -> Response:
    """`name` holds nothing that anyone typed."""
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def as_csv(name: str, rows: Rows) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in paced(rows))
    return download(name, text.getvalue().encode("utf-8-sig"), "text/csv")


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def as_workbook(name: str, sheets: Iterable[tuple[str, Rows]]) -> Response:
    """A sheet's first row is its headings. Numbers, dates and times are typed, so no locale misreads them."""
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
            for line, row in enumerate(paced(rows)):
                for column, cell in enumerate(row):
                    widths[column] = max(widths.get(column, 6), len(str(cell)))
                    if isinstance(cell, str):
                        sheet.write_string(line, column, _not_rich(cell), None if line else bold)
                    elif cell is not None:
                        sheet.write(line, column, cell, formats.get(type(cell)))
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)
    return download(name, content.getvalue(), XLSX)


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
