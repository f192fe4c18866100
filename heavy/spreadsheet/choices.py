"""What the keeper has said about a file, and what its club already knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from heavy.spreadsheet.cells import Order
from rules.club.forms import Day
from rules.club.imports import Differing
from rules.club.stored import FIRST_YEAR, LAST_YEAR, Figures, Points, Role
from rules.fields import Name


def _split(mark: str) -> BeforeValidator:
    def parts(value: object) -> object:
        return [part.strip() for part in value.split(mark)] if isinstance(value, str) else value

    return BeforeValidator(parts)


Line = Annotated[int, Field(ge=0)]
Commas, Semicolons = _split(","), _split(";")


class Choices(BaseModel):
    """The keeper's choices about a file.

    In a list, a blank keeps the app's own proposal. Semicolons separate the sheets of a workbook.
    """

    game: Name = ""
    #: What the figures are, where no heading says so.
    cells: Figures | None = None
    columns: Annotated[tuple[Annotated[tuple[Role | Literal[""], ...], Commas], ...], Semicolons] = ()
    #: The line of each sheet's headings, or 0 if it has none.
    heading: Annotated[tuple[Line | Literal[""], ...], Semicolons] = ()
    skip_rows: Annotated[tuple[Annotated[tuple[Line | Literal[""], ...], Commas], ...], Semicolons] = ()
    sheets: Annotated[tuple[Literal["read", "skip", ""], ...], Semicolons] = ()
    dates: Order | None = None
    #: The year of dates that are written without one.
    year: Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)] | None = None
    #: For races with no date: the first race's day, the days between races, and a day for any single race.
    first: Day | None = None
    every: Annotated[int, Field(ge=0, le=366)] = 7
    days: Annotated[tuple[Day | Literal[""], ...], Commas] = ()
    #: What the 5 in 5:44:00 is.
    times: Literal["minutes", "hours"] | None = None
    #: The keeper has seen the doubts that need no other answer, and the reading is right.
    accept: bool = False
    differing: Differing | None = None
    preview: bool = False

    def of_sheet(self, at: int) -> "SheetChoices":
        (roles,), (heading,) = self.columns[at : at + 1] or [()], self.heading[at : at + 1] or [""]
        (skipped,), (use,) = self.skip_rows[at : at + 1] or [()], self.sheets[at : at + 1] or [""]
        return SheetChoices(
            {column: role for column, role in enumerate(roles) if role},
            heading if isinstance(heading, int) else None,
            frozenset(line for line in skipped if line),
            use == "read" if use else None,
        )


@dataclass(frozen=True)
class SheetChoices:
    """The keeper's choices about one sheet. None leaves a choice to the app."""

    roles: Mapping[int, Role]
    heading: int | None
    skipped: frozenset[int]
    is_read: bool | None


@dataclass(frozen=True)
class ClubKnowledge:
    """What the club and the app know that helps to read a file."""

    today: date
    #: The id and the edition of each game that the app plays, by the letters of its names.
    games: Mapping[str, tuple[str, str]]
    #: The points for each place that a sheet's totals may have been added up with.
    scales: Sequence[Sequence[Points]]
    #: What the keeper chose in earlier files: see `Club.headings` and `Club.figures`.
    headings: Mapping[str, Role]
    figures: Figures | None
