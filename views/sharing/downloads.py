"""Sending files as downloads, and reading an uploaded file."""

import csv
import io
import re
from collections.abc import Iterable

from flask import Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from heavy.pool import in_a_worker
from heavy.write_workbook import Cell, Rows, workbook_of
from views.site.errors import too_large

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"']*[=+\-@＝＋－＠])")  # noqa: RUF001


def uploaded() -> bytes:
    """The uploaded file: a form's `file` field, or else the whole body."""
    try:
        if request.mimetype != "multipart/form-data":
            return request.get_data()
        return request.files["file"].read() if "file" in request.files else b""
    except RequestEntityTooLarge:
        raise too_large() from None


def download(name: str, content: bytes, mimetype: str) -> Response:
    """A response that the browser saves as a file. `name` is not escaped, so it must not hold typed text."""
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def as_csv(name: str, rows: Rows) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return download(name, text.getvalue().encode("utf-8-sig"), "text/csv")


def _as_text(cell: Cell) -> Cell:
    """A cell with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def as_workbook(name: str, sheets: Iterable[tuple[str, Rows]]) -> Response:
    listed = [(title, list(rows)) for title, rows in sheets]
    return download(name, in_a_worker(workbook_of, listed), XLSX)
