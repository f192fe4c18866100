"""`Club`: all that a club keeps, and the results and lists that are derived from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from rules.club import stored, stored_events
from rules.club.ledger import Ledger, doubts, ledger_of
from rules.club.stored import (
    STORED_LIMIT_FACTOR,
    ClubNight,
    Decision,
    Figures,
    Member,
    Place,
    Result,
    Role,
    Season,
)
from rules.club.stored_events import Event, members_in
from rules.names import letters, normalised
from rules.refusal import NotFound, TooLarge

DOUBTS_ASKED = 20


@dataclass(frozen=True)
class Club:
    name: str
    #: A lasting id. It survives export and import, so other apps go on knowing the club's people and plays.
    uid: str
    #: The IANA time zone of the club's days. An empty one means the server's zone.
    zone: str = ""
    members: Mapping[int, Member] = field(default_factory=dict)
    #: Each race as its table, its file or the keeper gave it, by the source's id.
    sources: Mapping[int, Result] = field(default_factory=dict)
    #: The keeper's decisions, by the race's lasting id.
    decisions: Mapping[int, Decision] = field(default_factory=dict)
    seasons: Mapping[int, Season] = field(default_factory=dict)
    club_night: ClubNight | None = None
    #: The latest id that was given out. Members, results, seasons and events share one series.
    latest: int = 0
    #: The role that the keeper has given a spreadsheet's column, by the letters of its heading.
    headings: Mapping[str, Role] = field(default_factory=dict)
    #: What the keeper last said that a spreadsheet's figures are.
    figures: Figures | None = None
    events: Mapping[int, Event] = field(default_factory=dict)

    @cached_property
    def cache(self) -> dict[object, Any]:
        """Standings and ratings that have been worked out.

        A changed club is a new object with an empty cache.
        """
        return {}

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.sources.values(), self.decisions, self.person)

    @property
    def results(self) -> Mapping[int, Result]:
        return self.ledger.results

    @property
    def history(self) -> list[Result]:
        return self.ledger.history

    @cached_property
    def doubts(self) -> list[tuple[Result, Result]]:
        """Pairs of results that may be one race, the latest first. Both count until the keeper answers."""
        return list(islice(doubts(reversed(self.history), self.decisions, self.person), DOUBTS_ASKED))

    @cached_property
    def by_name(self) -> dict[str, int]:
        """Members' ids by normalised name. A current name wins over the same name that another once had."""
        former = {normalised(name): member.id for member in self.members.values() for name in member.former}
        return former | {normalised(member.name): member.id for member in self.members.values()}

    @cached_property
    def people(self) -> list[Member]:
        """The present members, sorted by name."""
        present = (member for member in self.members.values() if not (member.same_as or member.removed))
        return sorted(
            (one for one in present if one.id not in self.hidden_members), key=lambda m: normalised(m.name)
        )

    @cached_property
    def hidden_members(self) -> set[int]:
        """The members who are in a source but in no shown result, such as a mistyped name that was fixed."""
        if not (self.decisions or len(self.results) < len(self.sources)):
            return set()
        shown = (result for at, result in self.results.items() if at not in self.ledger.duplicate_of)
        gone = _drivers(self.sources.values()) - _drivers(shown)
        gone.difference_update(*(self.club_night.deal if self.club_night else ()))
        gone.difference_update(*map(members_in, self.events.values()))
        return {member for member in gone if self.members[member].came_with}

    @cached_property
    def games(self) -> list[str]:
        """The games of the club's results and seasons, the latest played first."""
        kept: Iterable[Result | Season] = (*reversed(self.history), *self.seasons.values())
        return list(dict.fromkeys(one.game for one in kept))

    def who(self, member: int) -> Member:
        """The member that an id stands for, after following any merges."""
        found = self.members[member]
        while found.same_as:
            found = self.members[found.same_as]
        return found

    def person(self, member: int) -> int:
        """The id of `who(member)`."""
        return self.who(member).id

    def find(self, name: str) -> Member | None:
        return self.who(self.by_name[normalised(name)]) if normalised(name) in self.by_name else None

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

    def event(self, event: int) -> Event:
        if event not in self.events:
            raise NotFound("event_unknown", "event")
        return self.events[event]

    def find_entrant(self, event: Event, member: int) -> int | None:
        """The id that an event has for a member, which differs from theirs after a merge."""
        person = self.person(member)
        return next((entrant for entrant in event.entrants if self.person(entrant) == person), None)

    def entrant(self, event: Event, member: int) -> int:
        if (entrant := self.find_entrant(event, self.member(member).id)) is None:
            raise NotFound("member_unknown", "member")
        return entrant

    def decision(self, race: int) -> Decision:
        return self.decisions.get(race) or Decision(race)

    def representative_of(self, result: Result) -> Result:
        """The result that counts for this race: itself, unless it duplicates one from a preferred source."""
        return self.results[self.ledger.duplicate_of.get(result.id, result.id)]

    def same_race(self, result: Result) -> list[Result]:
        """All the results that are the same race as this one, beginning with their representative."""
        first = self.representative_of(result)
        return [first, *(self.results[at] for at, to in self.ledger.duplicate_of.items() if to == first.id)]

    def is_listed(self, result: Result) -> bool:
        """Whether a result is in the history: it is not undone at its table, a duplicate or removed."""
        has_lapsed = result.played and result.played.lapsed
        return not (has_lapsed or result.id in self.ledger.duplicate_of or self.decision(result.id).removed)

    def is_alone(self, result: Result) -> bool:
        """Whether the result is from a table where only one person raced, perhaps against Legends."""
        return bool(result.played) and len(result.places) == 1

    def scores(self, result: Result) -> bool:
        """Whether a result gives points in a season. A tournament does so only by its final order."""
        return result.event_part != "race" and (not self.is_alone(result) or self.decision(result.id).counts)

    def places(self, result: Result) -> Iterator[tuple[Member, Place]]:
        """Each person in a result, with their place.

        Two of its members may have been merged while the result did not count. Only the better place is
        given.
        """
        met: set[int] = set()
        for place in result.places:
            if (person := self.who(place.member)).id not in met:
                met.add(person.id)
                yield person, place

    def has_each_once(self, result: Result) -> bool:
        return len(list(self.places(result))) == len(result.places)

    def game_called(self, name: str) -> str:
        """A game's name, in the spelling that the club first gave it."""
        return next((game for game in self.games if letters(game) == letters(name)), name)

    def with_members(self, *changed: Member) -> Club:
        return replace(self, members={**self.members, **{member.id: member for member in changed}})

    def with_sources(self, *changed: Result) -> Club:
        return replace(self, sources={**self.sources, **{result.id: result for result in changed}})

    def with_event(self, event: Event) -> Club:
        is_same = self.events.get(event.id) is event
        return self if is_same else replace(self, events={**self.events, event.id: event})

    def with_decisions(self, *changed: Decision) -> Club:
        """The club with these decisions. A decision that changes nothing is dropped."""
        decisions = {**self.decisions, **{decision.race: decision for decision in changed}}
        return replace(self, decisions={at: one for at, one in decisions.items() if one != Decision(at)})

    def require_room(self) -> None:
        """Raise `TooLarge` if the club is past a limit. Removing a member or a result makes room."""
        present = sum(not (member.removed or member.same_as) for member in self.members.values())
        if present > stored.MAX_MEMBERS or len(self.members) > STORED_LIMIT_FACTOR * stored.MAX_MEMBERS:
            raise TooLarge("too_many_members", most=stored.MAX_MEMBERS)
        if not (
            _within_limits(self.history, 1)
            and _within_limits(list(self.sources.values()), STORED_LIMIT_FACTOR)
        ):
            raise TooLarge("too_many_results", most=stored.MAX_RESULTS, places=stored.MAX_PLACES_IN_ALL)
        if len(self.seasons) > stored.MAX_SEASONS:
            raise TooLarge("too_many_seasons", most=stored.MAX_SEASONS)
        if len(self.events) > stored_events.MAX_EVENTS:
            raise TooLarge("too_many_events", most=stored_events.MAX_EVENTS)


def _within_limits(results: list[Result], factor: int) -> bool:
    places = sum(len(result.places) for result in results)
    return len(results) <= factor * stored.MAX_RESULTS and places <= factor * stored.MAX_PLACES_IN_ALL


def _drivers(results: Iterable[Result]) -> set[int]:
    return {place.member for result in results for place in result.places}
