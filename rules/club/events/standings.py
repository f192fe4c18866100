"""A tournament's standings, and who makes each cut. All of it is worked out from the club's results."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal

from rules.club.club import Club
from rules.club.events.ranking import among_themselves, ranks_by
from rules.club.stored import Member, Points, Result, points_on, rounded_points
from rules.club.stored_events import MAX_SEATS, DrawnTable, Tournament
from rules.names import normalised

Phase = Literal["open", "running", "finished"]
#: "logging" is racing with the app. A "reported" result waits for a second driver.
TableStatus = Literal["empty", "racing", "logging", "reported", "disputed", "finished"]
#: Each member's place in one race or round, or None if they did not finish.
Places = Mapping[int, int | None]


@dataclass(frozen=True)
class Row:
    #: The id that the tournament has for this person.
    entrant: int
    person: Member
    rank: int
    #: The points from qualifying.
    points: Points
    wins: int
    #: The place in each round with a result, by the round's number.
    places: Places
    has_left: bool


@dataclass(frozen=True)
class Cut:
    """Who goes through to a round."""

    sure: list[int]
    #: The people who are level across the cut, and how many of them there is room for.
    tied: list[int]
    room: int


@dataclass(frozen=True)
class Difference:
    """How a round that has begun differs from the one that today's results would give."""

    round: int
    missing: list[int]
    extra: list[int]


@dataclass(frozen=True)
class Standings:
    club: Club
    event: Tournament

    def result_at(self, table: DrawnTable) -> Result | None:
        """A table's result as the club has it, with any fixes. One that was tapped in wins over the app's."""
        for result in (self.club.results.get(at) for at in (table.entered, table.played) if at):
            if result and not (
                self.club.decision(result.id).removed or (result.played and result.played.lapsed)
            ):
                return result
        return None

    def places_at(self, table: DrawnTable) -> Places | None:
        """The places among the people who were drawn to a table, or None while it has no result."""
        if not (result := self.result_at(table)):
            return None
        seats = {self.club.person(member): member for member in table.seats}
        places = self.club.places(result)
        return among_themselves({seats[person.id]: at.place for person, at in places if person.id in seats})

    def status_at(self, table: DrawnTable) -> TableStatus:
        if self.result_at(table):
            return "finished"
        if table.reports:
            return "disputed" if len(table.reports) > 1 else "reported"
        return "empty" if not table.seats else "logging" if table.code else "racing"

    @cached_property
    def places(self) -> list[Places]:
        """The places so far in each round."""
        return [
            {member: place for table in one.tables for member, place in (self.places_at(table) or {}).items()}
            for one in self.event.rounds
        ]

    @cached_property
    def gone(self) -> set[int]:
        """The entrants who have gone home, or have been removed from the club."""
        return {at for at in self.event.entrants if at in self.event.left or self.club.who(at).removed}

    @cached_property
    def have_raced(self) -> set[int]:
        return {member for places in self.places for member in places}

    def waiting_tables(self, number: int) -> list[int]:
        """The numbers of a round's tables that have people but no result."""
        tables = enumerate(self.event.rounds[number - 1].tables, 1)
        return [at for at, table in tables if table.seats and not self.result_at(table)]

    @property
    def racing_tables(self) -> list[int]:
        """The numbers of the latest round's tables where nobody has entered a result yet."""
        tables = enumerate(self.event.rounds[-1].tables, 1)
        return [at for at, table in tables if self.status_at(table) in ("racing", "logging")]

    @cached_property
    def is_between_rounds(self) -> bool:
        return not (self.event.rounds and self.waiting_tables(len(self.event.rounds)))

    @cached_property
    def phase(self) -> Phase:
        drawn = len(self.event.rounds)
        if self.event.closed or (drawn == self.event.format.all_rounds and self.is_between_rounds):
            return "finished"
        return "running" if drawn else "open"

    @property
    def takes_entrants(self) -> bool:
        """Whether a qualifying race is still to come, or under way."""
        drawn = len(self.event.rounds) + self.is_between_rounds
        return not self.event.closed and drawn <= self.event.format.rounds

    def _qualifying_places(self, member: int) -> list[int]:
        own = (places.get(member) for places in self.places[: self.event.format.rounds])
        return sorted(filter(None, own))

    @cached_property
    def points(self) -> dict[int, Points]:
        scale, best = self.event.format.points, self.event.format.best

        def total(member: int) -> Points:
            scores = sorted((points_on(scale, at) for at in self._qualifying_places(member)), reverse=True)
            return rounded_points(sum(scores[:best]))

        return {member: total(member) for member in self.event.entrants}

    @cached_property
    def qualifying(self) -> dict[int, int]:
        """Each entrant's rank in qualifying, best first."""
        by_points = self.event.format.rank_by == "points"

        def merit(member: int) -> tuple[Points, list[int]]:
            # As in a season, results that score no points still break a tie on points.
            counted = Counter(
                self._qualifying_places(member)[: None if by_points else self.event.format.best]
            )
            return -self.points[member] * by_points, [-counted[place] for place in range(1, MAX_SEATS + 1)]

        by_name = sorted(self.event.entrants, key=lambda member: normalised(self.club.who(member).name))
        return ranks_by({member: merit(member) for member in by_name})

    def _merits(self, rounds: int) -> dict[int, tuple[int, float, int]]:
        """A sort key for each entrant after that many rounds.

        It is the last round after qualifying that they were in, their place there, and their qualifying rank.
        """
        merits: dict[int, tuple[int, float, int]] = {at: (0, 0, rank) for at, rank in self.qualifying.items()}
        for at in range(self.event.format.rounds, rounds):
            is_final = at + 1 == self.event.format.all_rounds
            for member in self.event.rounds[at].seated:
                place = self.places[at].get(member)
                # Finalists rank by the final alone, so a tie there is shared.
                merits[member] = (-at, place or inf, 0 if is_final and place else self.qualifying[member])
        return merits

    @cached_property
    def rows(self) -> list[Row]:
        """The standings, best first."""
        return [
            Row(
                member,
                self.club.who(member),
                rank,
                self.points[member],
                self._qualifying_places(member).count(1),
                {at: places[member] for at, places in enumerate(self.places, 1) if member in places},
                member in self.gone,
            )
            for member, rank in ranks_by(self._merits(len(self.event.rounds))).items()
        ]

    def cut(self, number: int, absent: Collection[int]) -> Cut:
        """Who goes through to a round after qualifying. The next in order stands in for anyone `absent`."""
        drawn = min(number - 1, len(self.event.rounds))
        merits, size = self._merits(drawn), self.event.format.cuts[number - self.event.format.rounds - 1]
        present = {at: merit for at, merit in merits.items() if at in self.have_raced and at not in absent}
        ranks = ranks_by(present)
        inside = [member for member, rank in ranks.items() if rank <= size]
        if len(inside) <= size:
            return Cut(inside, [], 0)
        sure = [member for member in inside if ranks[member] < ranks[inside[-1]]]
        return Cut(sure, inside[len(sure) :], size - len(sure))

    @property
    def next_cut_round(self) -> int | None:
        """The number of the next round that has a cut, if one is still to be drawn."""
        number = max(len(self.event.rounds), self.event.format.rounds) + 1
        return number if number <= self.event.format.all_rounds and not self.event.closed else None

    @cached_property
    def next_cut(self) -> Cut | None:
        """Who would make the next cut as things stand."""
        return self.cut(self.next_cut_round, self.gone) if self.next_cut_round else None

    @cached_property
    def differences(self) -> list[Difference]:
        """The rounds that would have been drawn otherwise, but for a correction that came too late."""
        found = []
        for number, one in enumerate(self.event.rounds, 1):
            if number > self.event.format.rounds and one.has_begun:
                cut = self.cut(number, one.absent)
                missing = [member for member in cut.sure if member not in one.qualifiers]
                extra = [member for member in one.qualifiers if member not in (*cut.sure, *cut.tied)]
                if missing or extra:
                    # Where the places left are tied, anyone in that tie might have had one.
                    hopeful = [member for member in cut.tied if member not in one.qualifiers]
                    found.append(Difference(number, missing or hopeful, extra))
                elif self._is_seeded_otherwise(one.qualifiers):
                    found.append(Difference(number, [], []))
        return found

    def _is_seeded_otherwise(self, qualifiers: tuple[int, ...]) -> bool:
        ranks = [self.qualifying[member] for member in qualifiers]
        return ranks != sorted(ranks)


def standings(club: Club, event: Tournament) -> Standings:
    """A tournament's standings, which the club keeps until it changes."""
    kept: Standings | None = club.cache.get(("event", event.id))
    if kept is None or kept.event is not event:
        kept = club.cache["event", event.id] = Standings(club, event)
    return kept
