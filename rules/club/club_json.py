"""A club as JSON: the one form that the database and an export both hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import TypeAdapter

from rules.club.club import Club
from rules.club.first_format import FirstResult, upgraded
from rules.club.members import mentioned
from rules.club.stored import (
    MAX_HEADINGS,
    MAX_MEMBERS,
    MAX_SEASONS,
    STORED_LIMIT_FACTOR,
    ClubNight,
    Count,
    Decision,
    Figures,
    Member,
    Result,
    Role,
    Season,
    best_first,
)
from rules.club.stored_events import MAX_EVENTS, StoredEvent, contradictions_in
from rules.log_json import Unreadable, reading
from rules.names import normalised
from rules.stored import BOUNDED, NOTHING_UNKNOWN, Text, Title, within

VERSION = 3
_ADAPTERS: Any = cache(TypeAdapter)
T = TypeVar("T")


@dataclass(frozen=True)
class _ClubRecord:
    __pydantic_config__ = NOTHING_UNKNOWN

    name: Annotated[Title, within(1, 60)]
    uid: Text
    members: Annotated[tuple[Member, ...], within(0, STORED_LIMIT_FACTOR * MAX_MEMBERS)]
    seasons: Annotated[tuple[Season, ...], within(0, MAX_SEASONS)] = ()
    #: `Club.club_night`. The name `evening` is stored, so it cannot change.
    evening: ClubNight | None = None
    latest: Count = 0
    zone: Text = ""
    version: int = 1
    headings: Annotated[tuple[tuple[Text, Role], ...], within(0, MAX_HEADINGS)] = ()
    figures: Figures | None = None
    events: Annotated[tuple[StoredEvent, ...], within(0, MAX_EVENTS)] = ()


def club_record(club: Club) -> dict[str, Any]:
    """A club as JSON, without its results."""
    members, seasons = tuple(club.members.values()), tuple(club.seasons.values())
    record = _ClubRecord(
        club.name, club.uid, members, seasons, club.club_night, club.latest, club.zone, VERSION
    )
    record = replace(record, headings=tuple(club.headings.items()), figures=club.figures)
    return _as_record(replace(record, events=tuple(club.events.values())))


def result_record(club: Club, source: Result) -> dict[str, Any]:
    """A source as JSON, together with the keeper's decision about its race."""
    decision = club.decisions.get(source.race)
    return _as_record(source) | ({"decision": _as_record(decision)} if decision else {})


def _as_record(stored: _ClubRecord | Result | Decision) -> dict[str, Any]:
    record: dict[str, Any] = _ADAPTERS(type(stored)).dump_python(stored, mode="json", exclude_defaults=True)
    return record


def club_from(raw: object, results: Iterable[object], bounded: bool = False) -> Club:
    """Read a club from its JSON records, or raise `Unreadable`.

    An import passes `bounded`, which also checks the format's limits.
    """
    record = _read(_ClubRecord, raw, bounded)
    if record.version == 1:
        first = (_read(FirstResult, one, bounded, "results", str(at)) for at, one in enumerate(results))
        sources, decisions = upgraded(first)
    else:
        sources, decisions = _sources_and_decisions(results, bounded)
    if bounded:
        sources = [replace(source, places=best_first(source.places)) for source in sources]
    members, seasons = _by_id("members", record.members), _by_id("seasons", record.seasons)
    by_id, by_race = _by_id("results", sources), {decision.race: decision for decision in decisions}
    events = _by_id("events", record.events)
    latest = max(record.latest, *members, *seasons, *events, *_ids_in(sources, decisions), 0)
    club = Club(
        record.name, record.uid, record.zone, members, by_id, by_race, seasons, record.evening, latest
    )
    club = replace(club, headings=dict(record.headings), figures=record.figures, events=events)
    for where in _contradictions(club, record.version, bounded):
        raise Unreadable(where)
    # The first format listed every member, so none of its members may become hidden.
    unlisted = club.hidden_members if record.version == 1 else ()
    return club.with_members(*(replace(members[at], came_with="") for at in unlisted)) if unlisted else club


def _read(stored: type[T], raw: object, bounded: bool, *path: str) -> T:
    with reading(*path):
        read: T = _ADAPTERS(stored).validate_python(raw, context=BOUNDED if bounded else None)
    return read


def _sources_and_decisions(records: Iterable[object], bounded: bool) -> tuple[list[Result], list[Decision]]:
    sources, decisions = [], []
    for at, raw in enumerate(records):
        decided = raw.pop("decision", None) if isinstance(raw, dict) else None
        sources.append(_read(Result, raw, bounded, "results", str(at)))
        if decided is not None:
            decisions.append(_read(Decision, decided, bounded, "results", str(at), "decision"))
            if decisions[-1].race != sources[-1].race:
                raise Unreadable(f"results.{at}.decision.race")
    return sources, decisions


def _ids_in(sources: Iterable[Result], decisions: Iterable[Decision]) -> Iterator[int]:
    for source in sources:
        yield from (source.id, source.race, source.played.copy if source.played else 0)
        yield from (file for file, _sheet in source.sheets)
    for decision in decisions:
        yield from (*decision.yields_to, *decision.not_same_as)


def _by_id(name: str, stored: Iterable[Any]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for at, one in enumerate(stored):
        if found.setdefault(one.id, one) is not one:
            raise Unreadable(f"{name}.{at}.id")
    return found


def _contradictions_in_events(club: Club) -> Iterator[str]:
    for at, event in enumerate(club.events.values()):
        if len({club.person(member) for member in event.entrants}) < len(event.entrants):
            yield f"events.{at}.entrants"
        if event.result and getattr(club.sources.get(event.result), "event", None) != event.id:
            yield f"events.{at}.result"
        yield from (f"events.{at}.{name}" for name in contradictions_in(event))


def _contradictions(club: Club, version: int, bounded: bool) -> Iterator[str]:
    """The path of each field that contradicts the rest of the club.

    The caller stops at the first, so each check can rely on the checks before it.
    """
    yield from (f"member: {member}" for member in mentioned(club) if member not in club.members)
    names: dict[str, int] = {}
    for at, member in enumerate(club.members.values()):
        if bounded and not (normalised(member.name) and names.setdefault(normalised(member.name), at) == at):
            yield f"members.{at}.name"
        passed = {member.id}
        while member.same_as:
            if member.same_as in passed:
                yield f"members.{at}.same_as"
                return
            passed.add(member.same_as)
            member = club.members[member.same_as]
    yield from _contradictions_in_events(club)
    listed = {result.id for result in club.history} if bounded else set()
    for at, source in enumerate(club.sources.values() if bounded else ()):
        if source.played and source.sheets:
            yield f"results.{at}.sheets"
        if source.same_id_as and not source.played:
            yield f"results.{at}.same_id_as"
        # In later formats, a result can hold two members who were merged while it did not count.
        if version == 1 and source.id in listed and not club.has_each_once(source):
            yield f"results.{at}.places"
