"""A club as JSON: the one form that the database and an export both hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter

from rules.club.book import (
    FIRST_YEAR,
    LAST_YEAR,
    MAX_MEMBERS,
    MAX_SEASONS,
    Club,
    Evening,
    Member,
    Result,
    Season,
)
from rules.club.members import mentioned
from rules.names import key
from rules.records import Unreadable, reading
from rules.stored import BOUNDED, NOTHING_UNKNOWN, Text, Title, within

_ADAPTERS: Any = cache(TypeAdapter)


@dataclass(frozen=True)
class _Book:
    __pydantic_config__ = NOTHING_UNKNOWN

    name: Annotated[Title, within(1, 60)]
    uid: Text
    members: Annotated[tuple[Member, ...], within(0, MAX_MEMBERS)]
    seasons: Annotated[tuple[Season, ...], within(0, MAX_SEASONS)] = ()
    evening: Evening | None = None
    latest: Annotated[int, within(0, 10**9)] = 0


def book_record(club: Club) -> dict[str, Any]:
    """All but its results."""
    members, seasons = tuple(club.members.values()), tuple(club.seasons.values())
    return as_record(_Book(club.name, club.uid, members, seasons, club.evening, club.latest))


def as_record(stored: _Book | Result) -> dict[str, Any]:
    record: dict[str, Any] = _ADAPTERS(type(stored)).dump_python(stored, mode="json", exclude_defaults=True)
    return record


def result_from(record: object, number: int, bounded: bool = False) -> Result:
    """Raises `Unreadable`."""
    with reading("results", str(number)):
        result: Result = _ADAPTERS(Result).validate_python(record, context=BOUNDED if bounded else None)
    return result


def club_from(record: object, results: Iterable[Result], bounded: bool = False) -> Club:
    """Raises `Unreadable`. An import is `bounded`."""
    with reading():
        book: _Book = _ADAPTERS(_Book).validate_python(record, context=BOUNDED if bounded else None)
    members = _by_id("members", book.members)
    by_id, seasons = _by_id("results", results), _by_id("seasons", book.seasons)
    latest = max(book.latest, *members, *by_id, *seasons, 0)
    club = Club(book.name, book.uid, members, by_id, seasons, book.evening, latest)
    for where in _contradictions(club, bounded):
        raise Unreadable(where)
    return club


def _by_id(name: str, stored: Iterable[Any]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for at, one in enumerate(stored):
        if found.setdefault(one.id, one) is not one:
            raise Unreadable(f"{name}.{at}.id")
    return found


def _contradictions(club: Club, bounded: bool) -> Iterator[str]:
    yield from (f"member: {member}" for member in mentioned(club) if member not in club.members)
    names: dict[str, int] = {}
    for at, member in enumerate(club.members.values()):
        if bounded and not (key(member.name) and names.setdefault(key(member.name), at) == at):
            yield f"members.{at}.name"
        passed = {member.id}
        while member.same_as:
            if member.same_as in passed:
                yield f"members.{at}.same_as"
                return
            passed.add(member.same_as)
            member = club.members[member.same_as]
    for at, result in enumerate(club.results.values() if bounded else ()):
        if not (result.removed or club.has_each_once(result)):
            yield f"results.{at}.places"
        if not FIRST_YEAR <= result.day.year <= LAST_YEAR:
            yield f"results.{at}.day"
