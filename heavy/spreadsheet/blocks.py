"""Finding a sheet's headings. Where they are repeated, as above each month, a new block of rows begins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from heavy.spreadsheet import cells
from heavy.spreadsheet.choices import SheetChoices
from heavy.spreadsheet.files import Row, Sheet
from rules.club.stored import Role
from rules.names import normalised

#: The headings are looked for in this many rows that are filled.
ROWS_ABOVE = 30
#: A title can look like headings, so better headings are looked for in this many rows below it.
TITLE_ROWS = 3
SAMPLE = 300
NAMES: frozenset[Role | None] = frozenset(("driver", "first_name", "surname"))
OF_A_RACE: frozenset[Role | None] = frozenset(("date", "race", "round", "stage"))
FIGURES: frozenset[Role | None] = frozenset(("place", "points", "time"))

RoleOf = Callable[[str], Role | None]


@dataclass
class Block:
    """One set of headings, and the rows under them."""

    #: The row that names the drivers' column. It is empty if there are no headings.
    main: Row
    #: The main row, with any rows above and below it that give each column's date or race.
    headings: list[Row]
    #: The text above the headings.
    title: str
    rows: list[Row]

    @cached_property
    def sample(self) -> list[Row]:
        """The block's first rows, leaving out rows with no figures, which are probably notes."""
        return list(islice((row for row in self.rows if any(map(cells.is_a_figure, row.cells))), SAMPLE))


def blocks_of(sheet: Sheet, chosen: SheetChoices, role_of: RoleOf) -> Iterator[Block]:
    rows = [row for row in sheet.rows if row.line not in chosen.skipped]
    if chosen.heading is None:
        first = _likeliest_headings(rows[:ROWS_ABOVE], role_of)
    else:
        first = next((at for at, row in enumerate(rows) if row.line == chosen.heading), None)
    if first is None:
        yield Block(Row(0, []), [], "", rows)
        return
    main = rows[first]
    name = next((at for at, text in enumerate(main.cells) if role_of(text) in NAMES), None)
    name = next((at for at, role in chosen.roles.items() if role in NAMES), name)
    starts = [
        first,
        *(at for at in range(first + 2, len(rows)) if _repeats(rows[at], main, name or 0, role_of)),
    ]
    block = None
    for at, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        above = block.rows if block else rows[:first]
        block = _block(above, rows[at], rows[at + 1 : end], name or 0, role_of)
        yield block


def _likeliest_headings(rows: Sequence[Row], role_of: RoleOf) -> int | None:
    def likelihood(row: Row) -> int:
        roles = set(map(role_of, row.cells))
        is_dated = "date" in roles or any(map(cells.is_meant_as_a_date, row.cells[1:]))
        # A row of results can have a date too, but then it has figures.
        if not roles & {*NAMES, *OF_A_RACE} and any(map(cells.is_a_figure, _undated(row))):
            return 0
        signs = (roles & NAMES, roles & NAMES, is_dated, roles & FIGURES, roles & OF_A_RACE, roles & {"date"})
        return sum(map(bool, signs)) if _filled(row) > 1 or any(map(_is_only_a_date, row.cells[1:])) else 0

    likelihoods = list(map(likelihood, rows))
    if any(likelihoods):
        first = next(at for at, one in enumerate(likelihoods) if one >= min(2, max(likelihoods)))
        return max(range(first, min(first + TITLE_ROWS + 1, len(rows))), key=likelihoods.__getitem__)
    # No heading is known, as in another language. Take the first fairly full row, unless it has figures.
    fullest = max(map(_filled, rows), default=0)
    at = next((at for at, row in enumerate(rows) if _filled(row) > max(1, fullest / 2)), None)
    return None if at is None or any(map(cells.is_a_figure, _undated(rows[at]))) else at


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _undated(row: Row) -> Iterator[str]:
    return (text for text in row.cells if not cells.is_meant_as_a_date(text))


def _repeats(row: Row, main: Row, name: int, role_of: RoleOf) -> bool:
    if row.cells == main.cells:
        return True
    if main.at(name):
        is_alike = normalised(row.at(name)) == normalised(main.at(name))
        are_drivers = role_of(row.at(name)) == role_of(main.at(name)) == "driver"
        return (is_alike or are_drivers) and _is_words(row)
    return not row.at(name) and _is_words(row) and any(map(cells.is_meant_as_a_date, row.cells))


def _is_words(row: Row) -> bool:
    words = sum(not cells.is_absent(text) for text in row.cells)
    return words > 1 and not any(map(cells.is_a_figure, _undated(row)))


def _is_only_a_date(text: str) -> bool:
    return cells.is_meant_as_a_date(text) and not (cells.day_in(text) or ("", ""))[1]


def _block(above: list[Row], main: Row, below: list[Row], name: int, role_of: RoleOf) -> Block:
    """Build a block around its main row. Its title and upper headings are removed from `above`."""
    headings, roles = [main], set(map(role_of, main.cells))
    if not roles & OF_A_RACE:
        if above and _heads_columns(above[-1], main, name, role_of):
            headings.insert(0, above.pop())
        for row in below[:2]:
            label = row.at(name)
            is_unnamed = label in ("", main.at(name)) or role_of(label) in {*OF_A_RACE, *NAMES}
            is_unnamed |= not main.at(name) and _is_words(row)
            if not is_unnamed or any(map(cells.is_a_figure, _undated(row))):
                break
            headings.append(below.pop(0))
    is_titled = above and not any(map(cells.is_a_figure, _undated(above[-1])))
    return Block(main, headings, " ".join(filter(None, above.pop().cells)) if is_titled else "", below)


def _heads_columns(row: Row, main: Row, name: int, role_of: RoleOf) -> bool:
    """Whether a row has dates or tracks for the columns, and is no title or driver of the block before."""
    label, over = row.at(name), [text for text in row.cells[name + 1 :] if text]
    if (label and label != main.at(name) and role_of(label) not in OF_A_RACE) or not over:
        return False
    if any(map(cells.is_a_figure, _undated(row))):
        return False
    return len(over) > 1 or (_is_only_a_date(over[0]) and not any(map(cells.is_meant_as_a_date, main.cells)))
