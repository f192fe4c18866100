"""The input types of a club's forms and HTTP requests."""

import re
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import PydanticKnownError

from rules.club.stored import (
    FIRST_YEAR,
    LAST_YEAR,
    LONGEST_TIME,
    MAX_FACTOR,
    MAX_MEMBERS,
    MAX_PLACES,
    MAX_POINTS,
    MAX_RESULTS,
    rounded_points,
)
from rules.colours import COLOURS, Colour
from rules.fields import ActionId, Input, Label, Listed, Name, Title, Whole
from rules.refusal import Invalid

SCALE = (9, 6, 4, 3, 2, 1)


def _require_date_text(value: object) -> object:
    """Refuse anything but YYYY-MM-DD, as pydantic would read a number as seconds since 1970."""
    if not (isinstance(value, date) or re.fullmatch(r"\d{4}-\d\d-\d\d", str(value))):
        raise PydanticKnownError("date_type")
    return value


def _within_allowed_years(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise PydanticKnownError("date_type")
    return day


def _as_a_number(value: object) -> object:
    """Accept numbers as people type them, such as 4,5 and 4½."""
    if isinstance(value, bool):
        raise ValueError("a flag is not a number")
    return value.replace(",", ".").replace("½", ".5").replace("−", "-") if isinstance(value, str) else value


def _points(least: int, most: int) -> tuple[object, ...]:
    return (
        Field(ge=least, le=most, allow_inf_nan=False),
        BeforeValidator(_as_a_number),
        AfterValidator(rounded_points),
    )


OwnPoints = Annotated[float, *_points(-MAX_POINTS, MAX_POINTS)]
ScalePoints = Annotated[float, *_points(0, MAX_POINTS)]
Factor = Annotated[float, *_points(0, MAX_FACTOR)]
Day = Annotated[date, BeforeValidator(_require_date_text), AfterValidator(_within_allowed_years)]
Id = Annotated[Whole, Field(ge=1, le=10**9)]


class NewClub(Input):
    name: Label
    zone: Label | None = None
    id: ActionId | None = None


class NewZone(Input):
    zone: Label


class Named(Input):
    name: Name


class MemberFix(Input):
    name: Name | None = None
    removed: bool | None = None
    #: Take back the merge that dropped this member.
    unmerge: bool = False
    #: The id of a member who is another person, however alike the two names look.
    not_same_as: Id | None = None


class Merge(Input):
    keep: Id
    drop: Id


class Placed(Input):
    name: Name
    place: Annotated[Whole, Field(ge=1, le=MAX_PLACES)] | None
    seconds: Annotated[Whole, Field(ge=0, le=LONGEST_TIME)] | None = None
    points: OwnPoints | None = None


Places = Annotated[tuple[Placed, ...], Field(min_length=1, max_length=MAX_PLACES)]


class NewResult(Input):
    date: Day
    game: Name
    title: Title = ""
    places: Places
    factor: Factor = 1
    #: The club night's id and the table's number, if this is the result of a dealt table that played without
    #: phones.
    night: Id | None = None
    table: Id | None = None
    id: ActionId | None = None


class ResultFix(Input):
    """A change to a result. A field that is left out stays as it is."""

    date: Day | None = None
    game: Name | None = None
    title: Title | None = None
    places: Places | None = None
    factor: Factor | None = None
    removed: bool | None = None
    #: Give up what was fixed by hand, and follow the table again.
    follow: bool = False
    #: Whether the result scores although only one person raced.
    counts: bool | None = None
    #: The id of a result that is the same race, and that should count instead of this one.
    same_as: Id | None = None
    not_same_as: Id | None = None


class NewSeason(Input):
    name: Label
    game: Name
    first: Day | None = Field(None, alias="from")
    last: Day | None = Field(None, alias="to")
    points: Annotated[
        tuple[ScalePoints, ...],
        Listed,
        Field(min_length=1, max_length=MAX_PLACES),
    ] = SCALE
    best: Annotated[Whole, Field(ge=1, le=MAX_RESULTS)] | None = None

    def model_post_init(self, _context: object) -> None:
        if self.first and self.last and self.last < self.first:
            raise Invalid("season_backwards", "to")


class Deal(Input):
    came: Annotated[tuple[Id, ...], Listed, Field(max_length=MAX_MEMBERS)] = ()
    #: The typed names of people who came and were not ticked in `came`.
    new: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    #: Who each doubtful name in `new` is, by its index from 1: a member's id, or 0 for someone else.
    who: dict[Id, Annotated[Whole, Field(ge=0, le=10**9)]] = Field(default_factory=dict)
    #: Ask about every name in `new` that may be a member's. Otherwise such a name means that member, unless
    #: they are also in `came`.
    asks: bool = False
    game: Name
    most: Annotated[Whole, Field(ge=2, le=len(COLOURS))] = 6
    by_standing: bool = False


class Move(Input):
    """Move a member to a table of the deal, counted from 1, or with no `table` out of the club night.

    A latecomer is added by moving them to a table.
    """

    #: The club night's id.
    night: Id
    member: Id
    table: Id | None = None


class AddedTable(Input):
    table: Title
    #: The name of the member who drove each car, where it differs from the driver's name at the table.
    names: dict[Colour, Name] = Field(default_factory=dict)
    #: The day of play, for a table that was imported from a file with no times.
    date: Day | None = None


class MemberChoice(Input):
    """The extra fields of a join or a rename at a club's table, which say what member the driver is."""

    #: The driver's member id, or 0 for someone who is no member yet.
    member: Annotated[Whole, Field(ge=0, le=10**9)] | None = None
    #: The member whose name was tapped in the form. It counts only if the name is still theirs.
    picked: Id | None = None
    #: Ask if the typed name may be a member's. Otherwise such a name means that member.
    asks: bool = False
