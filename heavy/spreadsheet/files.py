"""Reading a CSV or xlsx file into rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice

from heavy.spreadsheet import workbook
from rules.refusal import Invalid, TooLarge

MAX_BYTES, MAX_UNPACKED_BYTES = 8 * 2**20, 40 * 2**20
MAX_ROWS, MAX_COLUMNS, LONGEST_LINE = 60_000, 1000, 50_000
#: A text file's separator is the character that splits most of its first this many lines.
LINES_TRIED = 50
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ESCAPE = re.compile(r"(^|;)'(?=[\s\"']*[=+\-@＝＋－＠])")  # noqa: RUF001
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
    #: The name is empty if the file has only one sheet.
    name: str
    #: Only the rows that are not blank.
    rows: list[Row]


def too_large() -> TooLarge:
    return TooLarge("sheet_too_large", "file", most=MAX_BYTES // 2**20, rows=MAX_ROWS)


def sheets(content: bytes) -> list[Sheet]:
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(b"PK") and not content[2:3].isalnum():
        return list(_workbook(content))
    if content.startswith(_OLD_EXCEL):
        raise Invalid("sheet_old_or_locked", "file")
    # charset-normalizer is imported here, so that only a worker process loads it.
    from charset_normalizer import from_bytes

    # A tiny sample makes it choose by which encodings are valid. Its usual guess can misread UTF-8 names.
    text = from_bytes(content, steps=1, chunk_size=1, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None or content.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8")):
        raise Invalid("sheet_unreadable", "file")
    if re.match(r'\s*(?:\[\s*)?{\s*"', str(text)):
        raise Invalid("sheet_is_json", "file")
    if not (lines := list(_filled_lines(str(text)))):
        raise Invalid("sheet_empty", "file")

    def rows_parted_by(separator: str) -> int:
        with suppress(csv.Error):
            first = (text for _number, text in lines[:LINES_TRIED])
            return sum(len(cells) > 1 for cells in csv.reader(first, delimiter=separator))
        return 0

    return [Sheet("", list(_rows(lines, max(";\t,|", key=rows_parted_by))))]


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number.

    Excel can save a million blank rows, so consecutive blank lines are skipped in one step.
    """
    # Some exports pad with NUL.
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


def _rows(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    # The empty line at the end is a row of its own, unless a quote that is never closed swallows it.
    texts = chain((text for _number, text in lines), ["\n"])
    reader, at = csv.reader(texts, delimiter=separator, skipinitialspace=separator != "\t"), 0
    with suppress(csv.Error):
        for cells in reader:
            if at == len(lines):
                return
            # A ditto mark opens a quote too, and takes the next row for its text.
            if reader.line_num > len(lines) or any(
                one.startswith("\n") and separator in one for one in cells
            ):
                break
            if "".join(cells).strip():
                # An apostrophe is how a spreadsheet is told that text is no formula.
                yield _row(lines[at][0], [_ESCAPE.sub(r"\1", cell.strip()) for cell in cells])
            at = reader.line_num
    raise Invalid("row_quote", "file", line=lines[at][0])


def _row(line: int, cells: list[str]) -> Row:
    tidy = [" ".join(cell.split()) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    if len(tidy) > MAX_COLUMNS:
        raise TooLarge("row_too_long", "file", line=line, most=MAX_COLUMNS)
    return Row(line, tidy)


def _workbook(content: bytes) -> Iterator[Sheet]:
    too_much = TooLarge("workbook_too_large", "file", most=MAX_UNPACKED_BYTES // 2**20, rows=MAX_ROWS)
    # Count the zip's entries first, as each costs far more memory than its bytes. A real workbook has dozens.
    if content.count(b"PK\x01\x02") > MAX_COLUMNS:
        raise too_much
    try:
        _require_xlsx(zipfile.ZipFile(io.BytesIO(content)))
        # The stated sizes can be trusted, since zipfile stops unpacking a part at its stated size.
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        rows = (
            [] if unpacked > MAX_UNPACKED_BYTES else list(islice(workbook.filled_rows(content), MAX_ROWS + 1))
        )
    except Invalid:
        raise
    # openpyxl has no error of its own for a workbook that it cannot read.
    except Exception:
        raise Invalid("sheet_unreadable", "file") from None
    if unpacked > MAX_UNPACKED_BYTES or len(rows) > MAX_ROWS:
        raise too_much
    if not rows:
        raise Invalid("sheet_empty", "file")
    is_alone = rows[0][0] == rows[-1][0]
    for name, own in groupby(rows, key=lambda row: row[0]):
        yield Sheet(
            "" if is_alone else name,
            [_row(line, cells) for _name, line, cells in own if "".join(cells).strip()],
        )


def _require_xlsx(package: zipfile.ZipFile) -> None:
    if "content.xml" in package.namelist():
        raise Invalid("sheet_is_ods", "file")
    with package.open("xl/workbook.xml") as part:
        if b"purl.oclc.org/ooxml" in part.read(4096):
            raise Invalid("sheet_is_strict", "file")
