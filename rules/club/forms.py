"""What a club is sent."""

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
    tidy,
)
from rules.colours import COLOURS, Colour
from rules.fields import ActionId, Input, Label, Listed, Name, Title, Whole
from rules.refusal import Invalid

SCALE = (9, 6, 4, 3, 2, 1)


def _written_out(value: object) -> object:
    """A number would be read as seconds since 1970."""
    if not (isinstance(value, date) or re.fullmatch(r"\d{4}-\d\d-\d\d", str(value))):
        raise PydanticKnownError("date_type")
    return value


def _in_our_time(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise PydanticKnownError("date_type")
    return day


def _as_a_number(value: object) -> object:
    """People type 4,5 and 4½."""
    if isinstance(value, bool):
        raise ValueError("a flag is not a number")
    return value.replace(",", ".").replace("½", ".5").replace("−", "-") if isinstance(value, str) else value


def _points(least: int, most: int) -> tuple[object, ...]:
    return Field(ge=least, le=most, allow_inf_nan=False), BeforeValidator(_as_a_number), AfterValidator(tidy)


OwnPoints = Annotated[float, *_points(-MAX_POINTS, MAX_POINTS)]
ScalePoints = Annotated[float, *_points(0, MAX_POINTS)]
Factor = Annotated[float, *_points(0, MAX_FACTOR)]
Day = Annotated[date, BeforeValidator(_written_out), AfterValidator(_in_our_time)]
Id = Annotated[Whole, Field(ge=1, le=10**9)]


class NewClub(Input):
    name: Label
    zone: Label | None = None
    id: ActionId | None = None


class Zoned(Input):
    zone: Label


class Named(Input):
    name: Name


class MemberFix(Input):
    name: Name | None = None
    removed: bool | None = None
    #: Take back the merge that dropped this member.
    unmerge: bool = False
    #: They are not this member, whatever their names look like.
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
    #: The deal and its table that it stands for, if that table played without phones.
    night: Id | None = None
    table: Id | None = None
    id: ActionId | None = None


class ResultFix(Input):
    """What is left out stays."""

    date: Day | None = None
    game: Name | None = None
    title: Title | None = None
    places: Places | None = None
    factor: Factor | None = None
    removed: bool | None = None
    #: Give up what was fixed by hand, and follow the table again.
    follow: bool = False
    #: It scores, though only one person raced.
    counts: bool | None = None
    #: That result is this same race, and counts in its place.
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
    #: People who came and are no members yet.
    new: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    #: For a name in `new` that a member has, by its place from 1: their id, or 0 for someone else.
    who: dict[Id, Annotated[Whole, Field(ge=0, le=10**9)]] = Field(default_factory=dict)
    #: Without it, a name in `new` is its member's, unless they have come already.
    asks: bool = False
    game: Name
    most: Annotated[Whole, Field(ge=2, le=len(COLOURS))] = 6
    by_standing: bool = False


class Move(Input):
    """To another table, counted from 1, or with none out of the night. A latecomer is moved in."""

    night: Id
    member: Id
    table: Id | None = None


class AddedTable(Input):
    table: Title
    #: The member who drove each car, where that is not the name that it has.
    names: dict[Colour, Name] = Field(default_factory=dict)
    #: The day that it was played, for a table that was imported from a file with no times.
    date: Day | None = None


class Seated(Input):
    """What a join or a rename at a club's table may say besides."""

    #: The member that this is, or 0 for someone who is no member yet.
    member: Annotated[Whole, Field(ge=0, le=10**9)] | None = None
    #: The member whose name was tapped in the form. It counts only if the name is still theirs.
    picked: Id | None = None
    #: Without it, a typed name is its member's.
    asks: bool = False
