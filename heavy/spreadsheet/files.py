"""From a file's bytes to rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice

from heavy.spreadsheet import workbook
from rules.refusal import Invalid, TooLarge

MAX_BYTES, MAX_UNPACKED_BYTES = 8 * 2**20, 40 * 2**20
MAX_ROWS, MAX_COLUMNS, LONGEST_LINE = 60_000, 1000, 50_000
#: The headings are looked for in this many rows that are filled.
ROWS_ABOVE = 30
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_ESCAPE = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@＝＋－＠])")  # noqa: RUF001
_BLANK = re.compile(r'(?:[\s;,|\ufeff]++|"")*+')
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
    lines = list(_filled_lines(_decoded(content)))
    fitting = (
        separator
        for separator in ";\t,|"
        if any(map(is_heading, islice(_rows(lines, separator, to_the_end=False), ROWS_ABOVE)))
    )
    return iter([Sheet("", _rows(lines, next(fitting, ","), to_the_end=True))])


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    possible = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    if (found := possible.best()) is None:
        raise Invalid("sheet_unreadable", "file")
    if not str(found).strip():
        raise Invalid("sheet_empty", "file")
    # Windows-1252 is hardly ever valid UTF-8 by chance, but stray signs can make it score higher.
    is_utf_8 = any(match.encoding == "utf_8" for match in possible)
    return content.decode("utf_8" if is_utf_8 and found.encoding == "cp1252" else found.encoding)


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with its number. Excel can save a million blank rows, so a run of them is passed in one step."""
    # Some exports pad with NUL, which `_rows` would take for its mark of the end.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "") + "\n"
    number, end = 1, 0
    for _ in range(MAX_ROWS + 1):
        if not (blank := _BLANK.match(text, end)) or blank.end() == len(text):
            return
        start = text.rfind("\n", end, blank.end()) + 1
        number, end = number + text.count("\n", end, start), text.index("\n", blank.end())
        if end - start >= LONGEST_LINE:
            raise TooLarge("row_too_long", "file", line=number, most=MAX_COLUMNS)
        yield number, text[start : end + 1].removeprefix("\ufeff")
    raise too_large()


def _rows(lines: list[tuple[int, str]], separator: str, to_the_end: bool) -> Iterator[Row]:
    # A quote that is never closed would swallow the rest of the file, and this line with it.
    last = "\0"
    texts = chain((text for _number, text in lines), [last])
    reader, at = csv.reader(texts, delimiter=separator, skipinitialspace=separator != "\t"), 0
    with suppress(csv.Error):
        for cells in reader:
            if cells == [last]:
                return
            # A ditto mark opens a quote too, and takes the next row for its text.
            is_a_ditto = any(cell.startswith("\n") and separator in cell for cell in cells)
            if is_a_ditto or (cells and cells[-1].endswith(last)):
                break
            if "".join(cells).strip():
                yield _row(lines[at][0], cells)
            at = reader.line_num
    if to_the_end:
        raise Invalid("row_quote", "file", line=lines[at][0])


def _row(line: int, cells: list[str]) -> Row:
    if "".join(cells[MAX_COLUMNS:]).strip():
        raise TooLarge("row_too_long", "file", line=line, most=MAX_COLUMNS)
    # An apostrophe is how a spreadsheet is told that text is no formula.
    return Row(line, [_ESCAPE.sub(r"\1", cell.strip()) if cell else "" for cell in cells[:MAX_COLUMNS]])


def _workbook(content: bytes) -> Iterator[Sheet]:
    too_much = TooLarge("workbook_too_large", "file", most=MAX_UNPACKED_BYTES // 2**20, rows=MAX_ROWS)
    # Each part's entry costs far more memory than its few bytes. A real workbook has dozens.
    if content.count(b"PK\x01\x02") > MAX_COLUMNS:
        raise too_much
    try:
        # Unpacking stops at the size that a part states.
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        rows = (
            [] if unpacked > MAX_UNPACKED_BYTES else list(islice(workbook.filled_rows(content), MAX_ROWS + 1))
        )
    # openpyxl has no error of its own for a workbook that it cannot read.
    except Exception:
        raise Invalid("sheet_unreadable", "file") from None
    if unpacked > MAX_UNPACKED_BYTES or len(rows) > MAX_ROWS:
        raise too_much
    if not rows:
        raise Invalid("sheet_empty", "file")
    is_alone = rows[0][0] == rows[-1][0]
    for name, own in groupby(rows, key=lambda row: row[0]):
        yield Sheet("" if is_alone else name, (_row(line, cells) for _name, line, cells in own))
