"""Proposing a role for each column, from its heading and from what it holds.

The roles give a block its shape:

- With a driver's column and one for the date, race, round or stage, each row is one driver in one race.
- With only a driver's column, each column of figures is a race.
- With no driver's column, each row is a race, and each column of figures a driver.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from heavy.spreadsheet import cells, headings
from heavy.spreadsheet.blocks import FIGURES, NAMES, OF_A_RACE, Block, RoleOf
from rules.club.stored import Role

Holds = Literal["nothing", "figures", "dates", "statuses", "ticks", "text"]


@dataclass
class Column:
    at: int
    #: The column's headings, joined from the top down.
    heading: str
    holds: Holds
    #: A column with no role is not read.
    role: Role | None = None
    #: The role that the column would have if the keeper had not chosen one.
    proposed: Role | None = None
    #: The date in the column's headings, and that date's line.
    date: tuple[str, int] | None = None
    #: The rest of the column's headings: a race's name, or a driver's.
    label: str = ""
    #: The column has a race's results, but nothing says whether they are places, points or times.
    is_ambiguous: bool = False
    #: The role was guessed from the column's cells, with no help from a heading.
    is_guessed: bool = False

    @property
    def race(self) -> object:
        """A value that is equal for all the columns under one race's headings."""
        return self.date and (cells.day_in(self.date[0]) or self.date)[0], self.label

    @property
    def is_unread(self) -> bool:
        may_matter = self.holds in ("figures", "statuses", "ticks") or headings.may_split_a_race(self.heading)
        return self.role is None and may_matter


def columns_of(block: Block, chosen: Mapping[int, Role], role_of: RoleOf) -> list[Column]:
    width = max((len(row.cells) for row in (*block.headings, *block.rows)), default=0)
    found = [_headed(block, at, role_of) for at in range(width)]
    _carry_dates_along(block, found)
    proposed = [Column(**vars(column)) for column in found]
    _fill_in(block, proposed, {})
    for column in found:
        column.proposed = proposed[column.at].role
        if column.at in chosen:
            column.role, column.is_ambiguous, column.is_guessed = chosen[column.at], False, False
    _fill_in(block, found, chosen)
    return found


def having(columns: Sequence[Column], *roles: Role | None) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _headed(block: Block, at: int, role_of: RoleOf) -> Column:
    texts = {row.at(at): row.line for row in block.headings if row.at(at)}
    column, labels = Column(at, " ".join(texts), _content_of(block, at)), []
    for text, line in texts.items():
        if cells.is_meant_as_a_date(text):
            column.date, text = (text, line), (cells.day_in(text) or (None, ""))[1]
        role = role_of(text) or (
            "total" if headings.is_a_sum(text) and not headings.is_no_result(text) else None
        )
        # Beside a date, a word such as Night or Race is part of the race's name.
        if role and not (column.date and role in OF_A_RACE):
            column.role = column.role if column.role in NAMES else role
        elif headings.is_any_result(text):
            column.role, column.is_ambiguous = "place", True
        else:
            labels.append(text)
    # Under Driver, a second row of headings can say what that row holds.
    if role_of(block.main.at(at)) in NAMES:
        column.role = role_of(block.main.at(at))
    column.label = " ".join(filter(None, labels))
    return column


def _content_of(block: Block, at: int) -> Holds:
    texts = [text for row in block.sample if not cells.is_absent(text := row.at(at))]
    if not texts:
        late = any(cells.is_a_figure(row.at(at)) for row in block.rows)
        return "figures" if late else "nothing"
    if 2 * sum(map(cells.is_meant_as_a_date, texts)) > len(texts):
        return "dates"
    if 2 * sum(cells.is_a_figure(text) and not cells.has_not_finished(text) for text in texts) >= len(texts):
        return "figures"
    if any(cells.status(text) in ("out", "absent") for text in texts):
        is_mixed = any(cells.is_a_figure(text) and not cells.has_not_finished(text) for text in texts)
        return "figures" if is_mixed else "statuses"
    return "ticks" if all(map(cells.is_a_tick, texts)) else "text"


def _carry_dates_along(block: Block, columns: Sequence[Column]) -> None:
    """A date or a track in the top row holds for the columns to its right that are headed only below it."""
    for left, column in pairwise(columns) if block.headings else ():
        is_below_it = not block.headings[0].at(column.at) and (left.date or left.label) and not column.date
        if not is_below_it or column.role in (*NAMES, "total") or left.role in NAMES:
            continue
        has_parts = left.role in FIGURES or headings.is_no_result(left.label)
        if not column.heading or has_parts:
            # This is Pos or Points under one track, or a column whose role the keeper may yet choose.
            column.date, column.label = (
                left.date,
                column.label or (block.headings[0].at(left.at) and left.label),
            )
            column.is_guessed = column.role is None
        elif column.role is None:
            column.date = left.date


def _fill_in(block: Block, columns: list[Column], chosen: Mapping[int, Role]) -> None:
    """Give a role to the columns that neither a heading nor the keeper has settled."""
    free = [column for column in columns if column.at not in chosen]
    _join_names(columns, free)
    results = [
        one
        for one in having(free, None)
        if (one.holds == "figures" or one.date) and not (one.is_guessed or headings.is_no_result(one.label))
    ]
    for column in free:
        column.is_guessed = False
    _guess_the_basics(block, columns, free, len(results))
    results = having(results, None)
    if not having(columns, *NAMES):
        _mark_ambiguous([one for one in results if one.heading and having(columns, *OF_A_RACE)])
    elif having(columns, "date") or (having(columns, *OF_A_RACE) and not any(one.date for one in columns)):
        _assign_for_row_per_start(columns, free, results)
    else:
        _assign_for_column_per_race(columns, free, results)


def _join_names(columns: list[Column], free: list[Column]) -> None:
    """Read a Name column as the first name beside Surname, and as the surname beside First name."""
    halves: dict[Role | None, Role] = {"surname": "first_name", "first_name": "surname"}
    if len(half := having(columns, "surname", "first_name")) == 1:
        for column in having(free, "driver")[:1]:
            column.role = halves[half[0].role]


def _guess_the_basics(block: Block, columns: list[Column], free: list[Column], results: int) -> None:
    """Guess the column of dates and the column of drivers, where no heading names them."""
    if not having(columns, "date") and not any(column.date for column in columns):
        for column in [one for one in having(free, None) if one.holds == "dates"][:1]:
            column.role, column.is_guessed = "date", True
    texts = [column for column in having(free, None) if column.holds == "text" and not column.date]
    if having(columns, *NAMES) or not texts:
        return
    races = Counter(tuple(row.at(one.at) for one in having(columns, *OF_A_RACE)) for row in block.sample)
    if (
        having(columns, *OF_A_RACE)
        and not having(columns, *FIGURES)
        and results > 1.5 * len(block.sample) / len(races)
    ):
        # Each row seems to be a race. The text may still be the drivers, so the keeper is asked.
        texts[0].role, texts[0].is_guessed = "ignore" if having(columns, "race") else "race", True
        return

    def like_names(column: Column) -> tuple[int, int]:
        """How much a column looks like names: always filled, and seldom the same as the row above."""
        names = [row.at(column.at) for row in block.sample]
        return sum(map(bool, names)), sum(one != other for one, other in pairwise(names))

    names = max(texts, key=like_names)
    # The corner above the names is often left empty.
    names.role, names.is_guessed = "driver", bool(names.heading or not any(one.date for one in columns))
    if having(columns, "date") and not having(columns, "race"):
        for column in having(texts, None)[:1]:
            column.role, column.is_guessed = "race", True


def _assign_for_row_per_start(columns: list[Column], free: list[Column], results: list[Column]) -> None:
    """Assign the remaining roles in a block where each row is one driver in one race."""
    _ignore_side_table(columns, free)
    _find_statuses(free)
    stages = [one for one in (*results, *having(free, "time")) if headings.is_a_stage(one.heading)]
    has_a_whole = any(one not in stages for one in having(free, "time"))
    for column in stages:
        column.role = "ignore" if has_a_whole else "time"
    for role in ("driver", "date", "place", "points", "time"):
        _keep_one_of(columns, [one for one in having(free, role) if one not in stages])
    if not having(columns, *FIGURES):
        for column in (results or having(free, "total"))[:1]:
            column.role, column.is_ambiguous, column.is_guessed = "place", True, True


def _assign_for_column_per_race(columns: list[Column], free: list[Column], results: list[Column]) -> None:
    """Assign the remaining roles in a block where each row is a driver and each column a race."""
    if having(columns, "driver")[1:]:
        _ignore_side_table(columns, free)
    _keep_one_of(columns, having(free, "driver"))
    is_dated = any(one.date for one in (*results, *having(columns, *FIGURES)))
    races = [one for one in results if one.heading and (one.date or not is_dated)]
    apart = [
        one
        for one in having(free, *FIGURES)
        if not (one.date or one.label or headings.is_a_stage(one.heading))
    ]
    named = [one for one in having(columns, *FIGURES) if one not in apart and (one.date or one.label)]
    if not (is_dated or named) and having(columns, "place", "time") and len(races) < 2:
        # The block is a single race, with columns such as Pos, Driver and Time.
        _find_statuses(free)
        return
    if not (races or named or having(columns, *FIGURES)):
        races = results or having(free, "total")[:1]
    _mark_ambiguous(races)
    for column in apart if races or named else ():
        column.role = "rank" if column.role == "place" else "total"


def _ignore_side_table(columns: list[Column], free: list[Column]) -> None:
    """Ignore what follows an empty column, which is a side table such as standings or a points scale."""
    for gap in (column for column in columns if column.holds == "nothing" and not column.heading):
        if having(columns[: gap.at], *NAMES) and having(columns[: gap.at], *FIGURES):
            for column in (one for one in free if one.at > gap.at and one.role not in OF_A_RACE):
                column.role = None
            return


def _find_statuses(free: list[Column]) -> None:
    for column in (
        one for one in having(free, None) if one.holds == "statuses" or cells.has_not_finished(one.heading)
    ):
        column.role = "status"


def _keep_one_of(columns: list[Column], rivals: list[Column]) -> None:
    """Of several columns with the same role, read only the likeliest."""
    if not rivals:
        return
    is_chosen = len(having(columns, rivals[0].role)) > len(rivals) and rivals[0].role not in (
        "time",
        "points",
    )
    wanted = "figures" if rivals[0].role in FIGURES else rivals[0].holds
    rivals.sort(key=lambda one: (one.holds != wanted, headings.priority_of(one.heading)))
    is_close = rivals[1:] and (rivals[0].heading == rivals[1].heading or rivals[0].role == "driver")
    if is_close and rivals[0].holds == rivals[1].holds:
        rivals[0].is_guessed = True
    for column in rivals[0 if is_chosen else 1 :]:
        column.role = None


def _mark_ambiguous(columns: Sequence[Column]) -> None:
    for column in columns:
        column.role, column.is_ambiguous = "place", True
