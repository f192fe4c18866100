"""From an xlsx file to rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any


def shown(value: Any, number_format: str) -> str:
    """Excel takes a typed 5:44 for hours and minutes, and shows no seconds. That is how it is read."""
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        seconds = value.total_seconds() / (1 if re.search("s", number_format, re.IGNORECASE) else 60)
        return f"{seconds // 60:.0f}:{seconds % 60:06.3f}"
    # openpyxl leaves these escapes of Excel's in the text.
    return "" if value is None else str(value).replace("_x000D_", "").replace("_x005F_", "_")


def merged_down(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of each merged cell, by its first row. A read-only sheet has none."""
    from openpyxl.utils.cell import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as source:
        for column, first, last in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', source.read()):
            merged.setdefault(int(first), []).append(
                (column_index_from_string(column.decode()) - 1, int(last))
            )
    return merged


def filled_rows(content: bytes) -> Iterator[tuple[str, int, list[str]]]:
    """Each with its sheet's name and its number."""
    # Only a worker process needs it.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        # The size that a sheet states is often wrong.
        sheet.reset_dimensions()
        merged, running = merged_down(sheet), dict[int, tuple[int, str]]()
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [shown(cell.value, cell.number_format or "") for cell in row]
            for column, (last, text) in running.items() if any(cells) else ():
                if number <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
            running |= {
                column: (last, cells[column]) for column, last in merged.get(number, ()) if cells[column:]
            }
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield sheet.title, number, cells
