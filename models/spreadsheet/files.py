"""From a file's bytes to rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice

from models.pace import paced
from models.spreadsheet import workbook
from rules.refusal import Invalid, TooLarge

MAX_BYTES, MAX_UNPACKED_BYTES = 8 * 2**20, 40 * 2**20
MAX_ROWS, MAX_COLUMNS, LONGEST_LINE = 60_000, 1000, 50_000
WORKBOOK_SECONDS = 60
#: The headings are looked for in this many rows that are filled.
ROWS_ABOVE = 30
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_ESCAPE = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@＝＋－＠])")  # noqa: RUF001
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    #: Empty if the file has only one.
    name: str
    #: Those that are filled.
    rows: Iterator[Row]


def too_large() -> TooLarge:
    return TooLarge("sheet_too_large", "file", most=MAX_BYTES // 2**20, rows=MAX_ROWS)


def sheets(content: bytes, is_heading: Callable[[Row], object]) -> Iterator[Sheet]:
    """A text file's separator is the one that gives it a row of headings."""
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(b"PK") and not content[2:3].isalnum():
        return _workbook(content)
    if content.startswith((_OLD_EXCEL, b"%PDF")):
        raise Invalid("sheet_unreadable", "file")
    encoding = _encoding(content)
    fitting = (
        separator
        for separator in ";\t,|"
        if any(map(is_heading, islice(_rows(content, encoding, separator, to_the_end=False), ROWS_ABOVE)))
    )
    return iter([Sheet("", _rows(content, encoding, next(fitting, ","), to_the_end=True))])


def _encoding(content: bytes) -> str:
    from charset_normalizer import from_bytes

    possible = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    if (found := possible.best()) is None:
        raise Invalid("sheet_unreadable", "file")
    if not str(found).strip():
        raise Invalid("sheet_empty", "file")
    # Windows-1252 is hardly ever valid UTF-8 by chance, but stray signs can make it score higher.
    is_utf_8 = any(match.encoding == "utf_8" for match in possible)
    return "utf_8" if is_utf_8 and found.encoding == "cp1252" else found.encoding


def _rows(content: bytes, encoding: str, separator: str, to_the_end: bool) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    # A quote that is never closed would swallow the rest of the file, and this line with it.
    last = "\0"
    reader = csv.reader(chain(_lines(text), [last]), delimiter=separator, skipinitialspace=separator != "\t")
    line, filled = 1, 0
    try:
        for cells in paced(reader):
            if cells == [last]:
                return
            # A ditto mark opens a quote too, and takes the next row for its text.
            is_a_ditto = any(cell[:1] in "\r\n" and separator in cell for cell in cells)
            if is_a_ditto or (cells and cells[-1].endswith(last)):
                break
            if "".join(cells).strip():
                if (filled := filled + 1) > MAX_ROWS:
                    raise too_large()
                yield _row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        pass
    if to_the_end:
        raise Invalid("row_quote", "file", line=line)


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise TooLarge("row_too_long", "file", line=number, most=MAX_COLUMNS)
        # Some exports pad with NUL, which `_rows` would take for its mark of the end.
        yield line.removeprefix("\ufeff").replace("\0", "")


def _row(line: int, cells: list[str]) -> Row:
    if "".join(cells[MAX_COLUMNS:]).strip():
        raise TooLarge("row_too_long", "file", line=line, most=MAX_COLUMNS)
    # An apostrophe is how a spreadsheet is told that text is no formula.
    return Row(line, [_ESCAPE.sub(r"\1", cell.strip()) if cell else "" for cell in cells[:MAX_COLUMNS]])


def _workbook(content: bytes) -> Iterator[Sheet]:
    too_much = TooLarge("workbook_too_large", "file", most=MAX_UNPACKED_BYTES // 2**20, rows=MAX_ROWS)
    try:
        # Each part's entry costs far more memory than its few bytes. A real workbook has dozens.
        if content.count(b"PK\x01\x02") > MAX_COLUMNS:
            raise too_much
        # Unpacking stops at the size that a part states.
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_UNPACKED_BYTES
        ):
            raise too_much
        limits = map(str, (MAX_ROWS, MAX_COLUMNS, 2 * MAX_BYTES))
        command = [sys.executable, "-P", workbook.__file__, *limits]
        read = subprocess.run(command, input=content, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_much from None
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Invalid("sheet_unreadable", "file") from None
    if read.returncode == workbook.TOO_LARGE or b"out of memory" in read.stderr:
        raise too_much
    if read.returncode:
        raise Invalid("sheet_unreadable", "file")
    if not read.stdout:
        raise Invalid("sheet_empty", "file")
    first, last = (
        json.loads(line)[0] for line in (read.stdout.partition(b"\n")[0], read.stdout.rsplit(b"\n", 2)[-2])
    )
    rows = map(json.loads, paced(io.BytesIO(read.stdout)))
    for name, own in groupby(rows, key=lambda row: row[0]):
        yield Sheet("" if first == last else name, (_row(line, cells) for _name, line, cells in own))
