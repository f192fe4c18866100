"""The records that a club keeps. These are stored types: see `rules.stored`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from rules.stored import NOTHING_UNKNOWN, Name, Text, Title, within

MAX_MEMBERS = 1000
MAX_RESULTS = 5000
#: The most places in one result, and in all of a club's results.
MAX_PLACES, MAX_PLACES_IN_ALL = 200, 50_000
MAX_SEASONS = 200
#: A club may store this many times its limits, since removed members and results that do not count are kept
#: too.
STORED_LIMIT_FACTOR = 2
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


def rounded_points(points: float) -> Points:
    """Round away floating-point error, so that equal sums compare equal. Whole points become an `int`."""
    return int(rounded) if (rounded := round(points, 4)) % 1 == 0 else rounded


def points_on(scale: Sequence[Points], place: int | None) -> Points:
    return scale[place - 1] if place and place <= len(scale) else 0


def _require_date_text(day: object) -> object:
    """Refuse a number, which pydantic would read as seconds since 1970."""
    if not (isinstance(day, date) or (isinstance(day, str) and "-" in day[1:])):
        raise ValueError("no date")
    return day


def _within_allowed_years(day: date, info: ValidationInfo) -> date:
    if info.context and not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError("out of bounds")
    return day


Day = Annotated[date, BeforeValidator(_require_date_text), AfterValidator(_within_allowed_years)]
#: Forms take ids up to ten times this, so a club that is imported has room to grow.
Id = Annotated[int, within(1, 10**8)]
Count = Annotated[int, within(0, 10**8)]
Ids = Annotated[tuple[Id, ...], within(0, STORED_LIMIT_FACTOR * MAX_RESULTS)]
Factor = Annotated[Points, within(0, MAX_FACTOR)]
Seconds = Annotated[int, within(-LONGEST_TIME, LONGEST_TIME)]


@dataclass(frozen=True, slots=True)
class _Stored:
    __pydantic_config__ = NOTHING_UNKNOWN


@dataclass(frozen=True, slots=True)
class Member(_Stored):
    id: Id
    name: Name
    #: The member's earlier names, by which they can still be found.
    former: Annotated[tuple[Name, ...], within(0, FORMER_NAMES)] = ()
    #: The member that this one was merged into. Results keep the old id, so a merge can be taken back.
    same_as: Id | None = None
    #: Members with similar names, who the keeper has said are other people.
    not_same_as: Annotated[tuple[Id, ...], within(0, FORMER_NAMES)] = ()
    removed: bool = False
    #: What added this member: a file, a result entered by hand, or a table's game log id. Such a member is
    #: dropped with their last result. The field is emptied when the keeper adds, renames, merges or removes
    #: the member.
    came_with: Text = ""
    #: The `Entrant.seat` that enrolled this member: a game log's id, and the entry that named the driver.
    seat: Text = ""


@dataclass(frozen=True, slots=True)
class Place(_Stored):
    member: Id
    #: None means that the driver did not finish.
    place: Annotated[int, within(1, MAX_PLACES)] | None
    seconds: Seconds | None = None
    #: The driver's own points, which replace those of the season's scale.
    points: Annotated[Points, within(-MAX_POINTS, MAX_POINTS)] | None = None


Places = Annotated[tuple[Place, ...], within(1, MAX_PLACES)]


@dataclass(frozen=True, slots=True)
class RouteTime(_Stored):
    route: Text
    member: Id
    seconds: Seconds


@dataclass(frozen=True, slots=True)
class Played(_Stored):
    """The details that a result has when it was played at a table."""

    #: The lasting id of the table's game log, which its imported copies share. `night` is its stored name.
    night: Text
    part: Id
    #: The entry that started the race. A restarted race has the same `part`, but is another race.
    began: Count = 0
    #: An id that tells the copies of a game log apart, also once their tables are deleted.
    copy: Count = 0
    #: How many entries this copy of the game log had.
    reach: Count = 0
    #: The table's code. It is empty once the table is deleted.
    table: Text = ""
    #: Each driver's name at the table, and the member that they are.
    drivers: Annotated[tuple[tuple[Name, Id], ...], within(0, MAX_PLACES)] = ()
    did_not_start: Annotated[tuple[Id, ...], within(0, MAX_PLACES)] = ()
    routes: Annotated[tuple[RouteTime, ...], within(0, 500)] = ()
    box: Text = ""
    #: When the race ended in the table's time zone, as `2026-03-06 21:40:00`.
    ended: Text = ""
    #: The race's finish has been undone at the table. The result keeps its id for when it finishes again.
    lapsed: bool = False


@dataclass(frozen=True, slots=True)
class Result(_Stored):
    """One race as one source has it: a table, a file or the keeper's form. No other source changes it."""

    id: Id
    day: Day
    game: Name
    title: Title
    #: Best first.
    places: Places
    #: The title as a table gives it, where this one is a translation.
    known_as: Title = ""
    #: The id that the race already had from another copy of its game log.
    same_id_as: Id | None = None
    played: Played | None = None
    #: The id of each import that holds this result, with the sheet's index. Files with the same rows share
    #: one result.
    sheets: Annotated[tuple[tuple[Id, Count], ...], within(0, 100_000)] = ()
    #: A hash of the request, or of the file's rows, that this result came from.
    origin: Text = ""
    #: The result was stored in the first format, and keeps its day and its drivers. Two such results are
    #: never taken for duplicates automatically.
    first_format: bool = False
    #: All points from this result are multiplied by this.
    factor: Factor = 1
    #: The game's edition, where a file has named it.
    edition: Text = ""
    #: The id of the event that this result belongs to.
    event: Id | None = None
    #: A tournament's "race" counts for ratings, and its "overall" order for seasons. So nothing counts twice.
    event_part: Literal["", "race", "overall"] = ""

    @property
    def race(self) -> int:
        """The race's lasting id, which its page's address and the keeper's decisions use."""
        return self.same_id_as or self.id

    def finish(self, at: Place) -> Finish:
        return at.place, at.points, self.factor

    @property
    def box(self) -> str:
        """The game's edition, as its table or its file has it."""
        return self.played.box if self.played else self.edition


@dataclass(frozen=True, slots=True)
class Decision(_Stored):
    """What the keeper has said about one race. A field that is None leaves the source's value."""

    race: Id
    day: Day | None = None
    game: Name | None = None
    title: Title | None = None
    known_as: Title | None = None
    places: Places | None = None
    factor: Factor | None = None
    removed: bool = False
    #: The race scores although only one person raced.
    counts: bool = False
    #: The results that are the same race, and that count instead of this one while they are in the club.
    yields_to: Ids = ()
    #: The results that are other races, however alike they look.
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
        return rounded_points(factor * (points_on(self.points, place) if own is None else own))


@dataclass(frozen=True, slots=True)
class ClubNight(_Stored):
    """One evening of a club, with its members dealt into tables."""

    #: Dealing again gives a new id.
    id: Id
    day: Day
    game: Name
    #: The ids of the members at each table.
    deal: tuple[tuple[Id, ...], ...]
    #: The most drivers that a table was to have.
    most: int = 6
    #: The code of each table in the deal, once they are open.
    tables: tuple[Text, ...] = ()
    #: The deal was to go by standing, but nobody who came had a standing.
    lacked_standings: bool = False
    #: The number of each table that played without phones, and the result that was entered for it.
    by_hand: tuple[tuple[Id, Id], ...] = ()


def best_first(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.place or MAX_PLACES + 1))
