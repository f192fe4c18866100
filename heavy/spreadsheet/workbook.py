"""Reading an xlsx file into rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from heavy.spreadsheet.cells import NO_VALUE

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


@dataclass
class _SheetExtras:
    """What openpyxl does not tell of a sheet that it reads row by row. Columns count from 0."""

    #: By the first row of each merged cell, its column and its last row.
    merged: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    #: By row, the columns that have a formula but no saved value.
    unsaved_formulas: dict[int, list[int]] = field(default_factory=dict)


def filled_rows(content: bytes) -> Iterator[tuple[str, int, list[str]]]:
    """Each row that is not blank, with its sheet's name and its number.

    A cell that is merged downwards is repeated in each of its rows.
    """
    # openpyxl is imported here, so that only a worker process loads it.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    workbook: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    package = ZipFile(io.BytesIO(content))
    parts = _parts(package)
    for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
        # The size that a sheet states is often wrong.
        sheet.reset_dimensions()
        extras, merged_down = _read_extras(package.read(parts[sheet.title])), dict[int, tuple[int, str]]()
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = {at: _shown(cell) for at, cell in enumerate(row) if cell.value not in (None, "")}
            cells |= dict.fromkeys(extras.unsaved_formulas.get(number, ()), NO_VALUE)
            merged_down |= {
                at: (last, cells[at]) for at, last in extras.merged.get(number, ()) if at in cells
            }
            if cells:
                cells |= {at: text for at, (last, text) in merged_down.items() if number <= last}
                yield sheet.title, number, [cells.get(at, "") for at in range(max(cells) + 1)]


def _shown(cell: Any) -> str:
    """A cell's text as Excel shows it. Excel takes a typed 5:44 for hours and minutes, but shows 5:44."""
    value = cell.value
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        shown = "{}:{:02}".format(*divmod(int(minutes), 60))
        if not seconds and "s" not in cell.number_format.lower():
            return shown
        return f"{shown}:{seconds:06.3f}".rstrip("0").rstrip(".").removeprefix("0:")
    if isinstance(value, float):
        return f"{value:.12g}"
    # openpyxl leaves Excel's escapes in the text.
    return re.sub("_x(00[0-9A-F]{2})_", lambda found: chr(int(found[1], 16)), str(value))


def _parts(package: ZipFile) -> dict[str, str]:
    """The file in the package that holds each sheet, by the sheet's name."""
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    sheets = ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    paths = ((sheet.attrib["name"], targets[sheet.attrib[_RELATION]]) for sheet in sheets)
    return {name: path[1:] if path.startswith("/") else f"xl/{path}" for name, path in paths}


def _read_extras(xml: bytes) -> _SheetExtras:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    found = _SheetExtras()
    for _end, element in (
        ElementTree.iterparse(io.BytesIO(xml)) if re.search(rb"mergeCell|[<:]f\b", xml) else ()
    ):
        match element.tag.rpartition("}")[2]:
            case "mergeCell":
                column, first, _right, last = (end or 1 for end in range_boundaries(element.attrib["ref"]))
                found.merged.setdefault(first, []).append((column - 1, last))
            # A formula that gives empty text has the type "str".
            case "c" if element.find("{*}f") is not None and element.get("t") != "str":
                if not element.findtext("{*}v"):
                    row, column = coordinate_to_tuple(element.attrib["r"])
                    found.unsaved_formulas.setdefault(row, []).append(column - 1)
            case "row":
                element.clear()
            case _:
                pass
    return found
