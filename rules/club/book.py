"""All that a club keeps. These are stored types: see `rules.stored`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal

from rules.names import key, letters
from rules.refusal import NotFound, TooLarge
from rules.stored import NOTHING_UNKNOWN, Name, Text, Title, within

MAX_MEMBERS = 1000
MAX_RESULTS = 5000
#: In one result, and in all of a club's.
MAX_PLACES, MAX_PLACES_IN_ALL = 200, 50_000
MAX_SEASONS = 200
FORMER_NAMES = 10
LONGEST_TIME = 10**7
FIRST_YEAR, LAST_YEAR = 1970, 2199

Id = Annotated[int, within(1, 10**9)]
Seconds = Annotated[int, within(-LONGEST_TIME, LONGEST_TIME)]
Part = Literal["day", "game", "title", "places"]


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
    #: The night or file that brought the name. While it has no result, it goes when that does.
    came_with: Text = ""


@dataclass(frozen=True, slots=True)
class Place(_Stored):
    member: Id
    #: None did not finish.
    place: Annotated[int, within(1, MAX_PLACES)] | None
    seconds: Seconds | None = None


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
    #: Empty once the table is gone or has left the club.
    table: Text = ""
    #: Who each name at the table was when it was first met, whatever that name finds today.
    drivers: Annotated[tuple[tuple[Name, Id], ...], within(0, MAX_PLACES)] = ()
    routes: Annotated[tuple[RouteTime, ...], within(0, 500)] = ()
    box: Text = ""
    #: On the table's own clock, as `2026-03-06 21:40:00`.
    ended: Text = ""
    #: What the keeper has changed by hand, which no longer follows the table.
    fixed: Annotated[tuple[Part, ...], within(0, 4)] = ()


@dataclass(frozen=True, slots=True)
class Result(_Stored):
    id: Id
    day: date
    game: Name
    title: Title
    #: Best first.
    places: Annotated[tuple[Place, ...], within(1, MAX_PLACES)]
    removed: bool = False
    played: Played | None = None
    #: The import that brought it.
    file: Text = ""
    #: Names the request, or the rows of a file, that it came from. The same again adds nothing.
    origin: Text = ""
    #: The result that its import removed in its favour.
    replaces: Id | None = None


@dataclass(frozen=True, slots=True)
class Season(_Stored):
    id: Id
    name: Title
    game: Name
    first: date | None
    last: date | None
    points: Annotated[tuple[Annotated[int, within(0, 10_000)], ...], within(1, MAX_PLACES)]
    best: Annotated[int, within(1, MAX_RESULTS)] | None = None

    def covers(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)

    def score(self, place: int | None) -> int:
        return self.points[place - 1] if place and place <= len(self.points) else 0


@dataclass(frozen=True, slots=True)
class Evening(_Stored):
    """A club night."""

    #: Each deal has its own.
    id: Id
    day: date
    game: Name
    deal: tuple[tuple[Id, ...], ...]
    #: The most drivers that a table was to have.
    most: int = 6
    #: The code of each table in the deal, once they are open.
    tables: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Club:
    name: Title
    #: It stays through an export, so other apps go on knowing the club's people and plays.
    uid: Text
    members: Mapping[int, Member] = field(default_factory=dict)
    results: Mapping[int, Result] = field(default_factory=dict)
    seasons: Mapping[int, Season] = field(default_factory=dict)
    evening: Evening | None = None
    #: The latest id given to anything. None is given twice.
    latest: int = 0

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """Standings and ratings, which hold for as long as this state of the club does."""
        return {}

    @cached_property
    def by_name(self) -> dict[str, int]:
        """A name that someone has now goes before the same as a former one."""
        former = {key(name): member.id for member in self.members.values() for name in member.former}
        return former | {key(member.name): member.id for member in self.members.values()}

    @cached_property
    def people(self) -> list[Member]:
        """The present members, by name."""
        present = (member for member in self.members.values() if not (member.same_as or member.removed))
        return sorted(present, key=lambda member: key(member.name))

    @cached_property
    def history(self) -> list[Result]:
        """The results that count, oldest first."""
        standing = (result for result in self.results.values() if not result.removed)
        return sorted(standing, key=lambda result: (result.day, result.id))

    @cached_property
    def games(self) -> list[str]:
        """The latest played first."""
        kept: Iterable[Result | Season] = (*reversed(self.history), *self.seasons.values())
        return list(dict.fromkeys(one.game for one in kept))

    def who(self, member: int) -> Member:
        """The person behind an id, through any merges."""
        found = self.members[member]
        while found.same_as:
            found = self.members[found.same_as]
        return found

    def find(self, name: str) -> Member | None:
        return self.who(self.by_name[key(name)]) if key(name) in self.by_name else None

    def member(self, member: int) -> Member:
        if member not in self.members:
            raise NotFound("member_unknown", "member")
        return self.who(member)

    def result(self, result: int) -> Result:
        if result not in self.results:
            raise NotFound("result_unknown", "result")
        return self.results[result]

    def season(self, season: int) -> Season:
        if season not in self.seasons:
            raise NotFound("season_unknown", "season")
        return self.seasons[season]

    def places(self, result: Result) -> Iterator[tuple[Member, Place]]:
        return ((self.who(place.member), place) for place in result.places)

    def has_each_once(self, result: Result) -> bool:
        """Two of its people can have been merged while it was removed."""
        return len({person.id for person, _place in self.places(result)}) == len(result.places)

    def game_called(self, name: str) -> str:
        """A game keeps the spelling that the club first gave it."""
        return next((game for game in self.games if letters(game) == letters(name)), name)

    def with_members(self, *changed: Member) -> Club:
        return replace(self, members={**self.members, **{member.id: member for member in changed}})

    def with_results(self, *changed: Result) -> Club:
        return replace(self, results={**self.results, **{result.id: result for result in changed}})

    def require_room(self) -> None:
        if len(self.members) > MAX_MEMBERS:
            raise TooLarge("too_many_members", most=MAX_MEMBERS)
        places = sum(len(result.places) for result in self.results.values())
        if len(self.results) > MAX_RESULTS or places > MAX_PLACES_IN_ALL:
            raise TooLarge("too_many_results", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)
        if len(self.seasons) > MAX_SEASONS:
            raise TooLarge("too_many_seasons", most=MAX_SEASONS)


def best_first(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.place or MAX_PLACES + 1))
