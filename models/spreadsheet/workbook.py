"""A process of its own: an xlsx file on standard input, and a line of JSON for each row that is filled.

A small workbook can unpack into gigabytes of objects. Here that meets a memory cap, and holds up no tap.
"""

import io
import json
import re
import sys
import warnings
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

MEMORY_BYTES = 200 * 2**20
TOO_LARGE = 3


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


def main(most_rows: int, most_columns: int, most_bytes: int) -> None:
    # openpyxl loads these if it finds them, and they would use up the cap.
    sys.modules.update(dict.fromkeys(("numpy", "PIL")))  # type: ignore[arg-type]
    from openpyxl import load_workbook

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    warnings.simplefilter("ignore")
    book: Any = load_workbook(
        io.BytesIO(sys.stdin.buffer.read()), read_only=True, data_only=True, keep_links=False
    )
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
                line = json.dumps([sheet.title, number, cells[: most_columns + 1]])
                most_rows, most_bytes = most_rows - 1, most_bytes - len(line)
                if min(most_rows, most_bytes) < 0:
                    sys.exit(TOO_LARGE)
                print(line)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(TOO_LARGE)
