"""The records that a club keeps of its events. These are stored types: see `rules.stored`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.club.stored import MAX_PLACES, MAX_POINTS, Count, Day, Id, Places, Points, Seconds
from rules.colours import COLOURS
from rules.stored import NOTHING_UNKNOWN, Name, Text, Title, within

MAX_EVENTS = 300
#: An event ends as one result, so it takes as many people as a result has places.
MAX_ENTRANTS = MAX_PLACES
MAX_ROUNDS, MAX_CUTS, MAX_MINUTES = 12, 4, 600
MAX_SEATS = len(COLOURS)
MAX_STAGES, MAX_SET_ASIDE = 50, 1000

People = Annotated[tuple[Id, ...], within(0, MAX_ENTRANTS)]
RankBy = Literal["points", "wins"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Stored:
    __pydantic_config__ = NOTHING_UNKNOWN


@dataclass(frozen=True, slots=True, kw_only=True)
class _Event(_Stored):
    id: Id
    name: Annotated[Title, within(1, 60)]
    game: Name
    #: The secret in the event's link, which lets a phone take part. An export leaves it out.
    key: Text = ""
    #: A hash of the request that made the event.
    origin: Text = ""
    #: The members' ids, in the order in which they came. No two of them are ever merged.
    entrants: People = ()
    #: A rally's deadline has passed, or the keeper has ended the event early.
    closed: bool = False
    #: The id of the club's result that holds the final order.
    result: Id | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Format(_Stored):
    #: How many qualifying rounds there are.
    rounds: Annotated[int, within(1, MAX_ROUNDS)]
    #: The most people at a table, except in the final.
    table_size: Annotated[int, within(2, MAX_SEATS)]
    #: How many people are in each round after qualifying.
    cuts: Annotated[tuple[Annotated[int, within(2, MAX_ENTRANTS)], ...], within(0, MAX_CUTS)]
    rank_by: RankBy
    points: Annotated[tuple[Annotated[Points, within(0, MAX_POINTS)], ...], within(1, MAX_PLACES)]
    best: Annotated[int, within(1, MAX_ROUNDS)] | None = None
    minutes: Annotated[int, within(1, MAX_MINUTES)] | None = None
    #: Each round's track, or "".
    tracks: Annotated[tuple[Title, ...], within(0, MAX_ROUNDS + MAX_CUTS)] = ()
    #: At a table that uses the app, automatic drivers fill the grid to this many cars.
    grid: Annotated[int, within(0, MAX_SEATS)] = 0
    expected: Annotated[int, within(2, MAX_ENTRANTS)] | None = None

    @property
    def all_rounds(self) -> int:
        return self.rounds + len(self.cuts)

    def track(self, number: int) -> str:
        return self.tracks[number - 1] if number <= len(self.tracks) else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Report(_Stored):
    """A finishing order that one driver has entered, and that nobody has confirmed."""

    by: Id
    places: Places
    phone: Text = ""

    @property
    def order(self) -> dict[int, int | None]:
        return {at.member: at.place for at in self.places}


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnTable(_Stored):
    #: The members' ids in grid order.
    seats: Annotated[tuple[Id, ...], within(0, MAX_SEATS)]
    #: The code of the app's table, if the race is logged at one.
    code: Text = ""
    #: The race has been started there. Until then, the draw can still change.
    is_under_way: bool = False
    #: The ids of the club's results for this race: from the app's table, and as it was tapped in.
    played: Id | None = None
    entered: Id | None = None
    #: Oldest first. They all differ, as two that agree become the result.
    reports: Annotated[tuple[Report, ...], within(0, MAX_SEATS)] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self.is_under_way or self.played or self.entered or self.reports)


@dataclass(frozen=True, slots=True, kw_only=True)
class Round(_Stored):
    day: Day
    tables: Annotated[tuple[DrawnTable, ...], within(1, MAX_ENTRANTS)]
    #: Which of the tournament's draws this is.
    draw: Count = 0
    #: When the keeper started the round, in seconds since 1970.
    started: Annotated[int, within(0, 10**10)] | None = None
    #: After a cut: who was drawn, best qualifier first, and who had left by then.
    qualifiers: People = ()
    absent: People = ()
    #: Who went through from a tie at the cut, and whether lots decided that.
    chosen: People = ()
    by_lots: bool = False

    @property
    def has_begun(self) -> bool:
        return self.started is not None or any(table.has_begun for table in self.tables)

    @property
    def seated(self) -> list[int]:
        return [member for table in self.tables for member in table.seats]

    def table_of(self, member: int | None) -> int | None:
        """The number of a member's table, from 1."""
        return next((at for at, table in enumerate(self.tables, 1) if member in table.seats), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament(_Event):
    kind: Literal["tournament"]
    format: Format
    #: The source of every draw.
    seed: Annotated[int, within(0, 2**53)]
    rounds: Annotated[tuple[Round, ...], within(0, MAX_ROUNDS + MAX_CUTS)] = ()
    #: How many draws there have been, including those that were taken back.
    draws: Count = 0
    #: The entrants who have gone home.
    left: People = ()

    def has_drawn(self, member: int) -> bool:
        return any(member in one.qualifiers or one.table_of(member) for one in self.rounds)

    @property
    def codes(self) -> set[str]:
        return {table.code for one in self.rounds for table in one.tables if table.code}

    @property
    def races(self) -> Iterator[int]:
        """The ids of the club's results that the tables refer to."""
        for table in (table for one in self.rounds for table in one.tables):
            yield from filter(None, (table.played, table.entered))


@dataclass(frozen=True, slots=True, kw_only=True)
class StageTime(_Stored):
    #: For a retired car, the time that it had when it stopped.
    seconds: Seconds
    retired: bool = False


StageTimes = Annotated[tuple[StageTime, ...], within(0, MAX_STAGES)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(_Stored):
    """One entrant's drive in a rally of the week, as their table has it."""

    member: Id
    #: The table's code. It is empty until the table is open, and in an export.
    table: Text = ""
    #: The phones that keep score for the car. A name proves nothing, so only these count as the entrant.
    phones: tuple[Text, ...] = ()
    #: The stages that the car has finished or retired from.
    stages: StageTimes = ()
    is_over: bool = False
    #: What `stages` were when the entrant first saw other people's times.
    when_shown: StageTimes | None = None
    #: The keeper has allowed the next phone that gives this entrant's name to take over.
    may_move: bool = False

    @property
    def is_corrected(self) -> bool:
        return self.when_shown not in (None, self.stages)


@dataclass(frozen=True, slots=True, kw_only=True)
class WeeklyRally(_Event):
    kind: Literal["rally"]
    #: What every entrant's table opens with. See `rules.log_json.opening_record`.
    opening: dict[str, Any]
    #: The last day on which one can drive.
    closes: Day
    stages: Annotated[int, within(1, MAX_STAGES)]
    #: What a retired stage scores beyond the slowest finisher. With None, a retired car is out.
    penalty: Annotated[int, within(0, 10**4)] | None
    box: Text = ""
    attempts: Annotated[tuple[Attempt, ...], within(0, MAX_ENTRANTS)] = ()
    #: The member and the table's code of each attempt that the keeper has set aside.
    set_aside: Annotated[tuple[tuple[Id, Text], ...], within(0, MAX_SET_ASIDE)] = ()

    def attempt(self, member: int | None) -> Attempt | None:
        return next((one for one in self.attempts if one.member == member), None)

    def earlier_attempts(self, member: int) -> int:
        return sum(one == member for one, _table in self.set_aside)


Event = Tournament | WeeklyRally
StoredEvent = Annotated[Event, Field(discriminator="kind")]


def members_in(event: Event) -> Iterator[int]:
    """Every member's id that an event needs. Its rounds and attempts name only its entrants."""
    yield from event.entrants
    if isinstance(event, WeeklyRally):
        yield from (member for member, _table in event.set_aside)


def contradictions_in(event: Event) -> Iterator[str]:
    """The name of each field that contradicts the rest of an event."""
    entrants = set(event.entrants)

    def are_entrants(members: list[int]) -> bool:
        return len(set(members)) == len(members) and entrants.issuperset(members)

    if isinstance(event, WeeklyRally):
        if not are_entrants([attempt.member for attempt in event.attempts]):
            yield "attempts"
        if any(len(attempt.stages) > event.stages for attempt in event.attempts):
            yield "attempts"
        return
    cuts = event.format.cuts
    if list(cuts) != sorted(set(cuts), reverse=True) or (cuts and cuts[-1] > MAX_SEATS):
        yield "format.cuts"
    if len(event.rounds) > event.format.all_rounds:
        yield "rounds"
    for at, one in enumerate(event.rounds):
        reports = [report for table in one.tables for report in table.reports]
        reported = ([place.member for place in report.places] for report in reports)
        lists = (one.seated, list(one.qualifiers), [report.by for report in reports], *reported)
        if not all(map(are_entrants, lists)):
            yield f"rounds.{at}"
