"""The records that a club keeps. These are stored types: see `rules.stored`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from rules.stored import NOTHING_UNKNOWN, Name, Text, Title, within

MAX_MEMBERS = 1000
MAX_RESULTS = 5000
#: In one result, and in all of a club's.
MAX_PLACES, MAX_PLACES_IN_ALL = 200, 50_000
MAX_SEASONS = 200
#: A club stores this many times its limits, as removed members and results that do not count stay in it.
KEPT_BESIDES = 2
FORMER_NAMES = 10
LONGEST_TIME = 10**7
FIRST_YEAR, LAST_YEAR = 1970, 2199
MAX_POINTS, MAX_FACTOR = 10_000, 10
#: A club remembers this many of its spreadsheets' headings.
MAX_HEADINGS = 200

Points = int | float
#: What a spreadsheet's column holds. `rank` and `total` are the sheet's own standings.
Role = Literal[
    "driver", "first_name", "surname", "date", "race", "round", "stage", "game",
    "place", "points", "time", "own_points", "bonus", "penalty", "status", "factor",
    "total", "rank", "ignore",
]  # fmt: skip
#: All that a driver's points depend on: their place, any points of their own, and the result's factor.
Finish = tuple[int | None, Points | None, Points]
Figures = Literal["places", "points", "times"]


def tidy(points: float) -> Points:
    """Whole points stay whole, and sums that are equal on paper are equal here."""
    return int(rounded) if (rounded := round(points, 4)) % 1 == 0 else rounded


def points_on(scale: Sequence[Points], place: int | None) -> Points:
    return scale[place - 1] if place and place <= len(scale) else 0


def _written_out(day: object) -> object:
    """A number would be read as seconds since 1970."""
    if not (isinstance(day, date) or (isinstance(day, str) and "-" in day[1:])):
        raise ValueError("no date")
    return day


def _in_our_time(day: date, info: ValidationInfo) -> date:
    if info.context and not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError("out of bounds")
    return day


Day = Annotated[date, BeforeValidator(_written_out), AfterValidator(_in_our_time)]
#: Forms take ids up to ten times this, so a club that is imported has room to grow.
Id = Annotated[int, within(1, 10**8)]
Count = Annotated[int, within(0, 10**8)]
Ids = Annotated[tuple[Id, ...], within(0, KEPT_BESIDES * MAX_RESULTS)]
Factor = Annotated[Points, within(0, MAX_FACTOR)]
Seconds = Annotated[int, within(-LONGEST_TIME, LONGEST_TIME)]


@dataclass(frozen=True, slots=True)
class _Stored:
    __pydantic_config__ = NOTHING_UNKNOWN


@dataclass(frozen=True, slots=True)
class Member(_Stored):
    id: Id
    name: Name
    #: The names that they had before, which still find them.
    former: Annotated[tuple[Name, ...], within(0, FORMER_NAMES)] = ()
    #: The member that this one was merged into. Results keep the old id, so a merge can be taken back.
    same_as: Id | None = None
    #: Those whose names look like theirs, and whom the keeper has said are other people.
    not_same_as: Annotated[tuple[Id, ...], within(0, FORMER_NAMES)] = ()
    removed: bool = False
    #: What brought the name, until the keeper takes it in hand. Such a member goes with their last result.
    came_with: Text = ""
    #: The seat at a table that made them a member: its night, and the entry that named its driver.
    seat: Text = ""


@dataclass(frozen=True, slots=True)
class Place(_Stored):
    member: Id
    #: None did not finish.
    place: Annotated[int, within(1, MAX_PLACES)] | None
    seconds: Seconds | None = None
    #: Stands in for the season's scale.
    points: Annotated[Points, within(-MAX_POINTS, MAX_POINTS)] | None = None


Places = Annotated[tuple[Place, ...], within(1, MAX_PLACES)]


@dataclass(frozen=True, slots=True)
class RouteTime(_Stored):
    route: Text
    member: Id
    seconds: Seconds


@dataclass(frozen=True, slots=True)
class Played(_Stored):
    """What a result has from its table."""

    #: The same for a night and its imported copies.
    night: Text
    part: Id
    #: The entry that started the race. One that is started afresh has the same `part`, and is another race.
    began: Count = 0
    #: Tells a night's copies apart, also once their tables are gone.
    copy: Count = 0
    #: How many entries that copy had.
    reach: Count = 0
    #: Empty once the table is gone.
    table: Text = ""
    #: Each driver's name at the table, and the member that they are.
    drivers: Annotated[tuple[tuple[Name, Id], ...], within(0, MAX_PLACES)] = ()
    did_not_start: Annotated[tuple[Id, ...], within(0, MAX_PLACES)] = ()
    routes: Annotated[tuple[RouteTime, ...], within(0, 500)] = ()
    box: Text = ""
    #: On the table's own clock, as `2026-03-06 21:40:00`.
    ended: Text = ""
    #: Its finish has been undone. It keeps its id for the next one.
    lapsed: bool = False


@dataclass(frozen=True, slots=True)
class Result(_Stored):
    """One race as one source has it: a table, a file, or the keeper's hand. No other source changes it."""

    id: Id
    day: Day
    game: Name
    title: Title
    #: Best first.
    places: Places
    #: The title as a table gives it, where this one is a translation.
    known_as: Title = ""
    #: The id that the race already had from another copy of its night.
    same_id_as: Id | None = None
    played: Played | None = None
    #: Each import that holds it, with the number of the sheet. Files with the same rows share a record.
    sheets: Annotated[tuple[tuple[Id, Count], ...], within(0, 100_000)] = ()
    #: Names the request, or the rows of a file, that it came from.
    origin: Text = ""
    #: It was stored in the first format, and keeps its day and its drivers. Two such are never one by
    #: themselves.
    first_format: bool = False
    #: Multiplies its points.
    factor: Factor = 1
    #: The game's edition, where a file has named it.
    edition: Text = ""

    @property
    def race(self) -> int:
        """The lasting id that its link and the keeper's decisions go by."""
        return self.same_id_as or self.id

    def finish(self, at: Place) -> Finish:
        return at.place, at.points, self.factor

    @property
    def box(self) -> str:
        """The game's edition, as its table or its file has it."""
        return self.played.box if self.played else self.edition


@dataclass(frozen=True, slots=True)
class Decision(_Stored):
    """What the keeper has said of one race. A part that is None follows the source."""

    race: Id
    day: Day | None = None
    game: Name | None = None
    title: Title | None = None
    known_as: Title | None = None
    places: Places | None = None
    factor: Factor | None = None
    removed: bool = False
    #: It scores, though only one person raced.
    counts: bool = False
    #: These are the same race, and count in its place for as long as they are in the club.
    yields_to: Ids = ()
    #: These are other races, however alike.
    not_same_as: Ids = ()

    @property
    def fixes(self) -> dict[str, object]:
        parts = {
            name: getattr(self, name) for name in ("day", "game", "title", "known_as", "places", "factor")
        }
        return {name: value for name, value in parts.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Season(_Stored):
    id: Id
    name: Title
    game: Name
    first: Day | None
    last: Day | None
    points: Annotated[tuple[Annotated[Points, within(0, MAX_POINTS)], ...], within(1, MAX_PLACES)]
    best: Annotated[int, within(1, MAX_RESULTS)] | None = None

    def covers(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)

    def score(self, finish: Finish) -> Points:
        place, own, factor = finish
        return tidy(factor * (points_on(self.points, place) if own is None else own))


@dataclass(frozen=True, slots=True)
class Evening(_Stored):
    """A club night."""

    #: Each deal has its own.
    id: Id
    day: Day
    game: Name
    deal: tuple[tuple[Id, ...], ...]
    #: The most drivers that a table was to have.
    most: int = 6
    #: The code of each table in the deal, once they are open.
    tables: tuple[Text, ...] = ()
    #: It was to go by standing, and nobody who came had one.
    lacked_standings: bool = False
    #: The number of each table that played without phones, and the result that was entered for it.
    by_hand: tuple[tuple[Id, Id], ...] = ()


def best_first(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.place or MAX_PLACES + 1))
