"""A table's races as sources of its club. They follow the table, and the keeper's fixes override them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from rules.club import sources
from rules.club.club import Club
from rules.club.members import Roster, without_unused_members
from rules.club.seats import Entrant, entrants, game_log_id_of, member_of
from rules.club.stored import Place, Played, Result, RouteTime
from rules.colours import Colour
from rules.fields import NAME_LENGTH, TITLE_LENGTH
from rules.game_log import GameLog
from rules.outcome import Outcome


@dataclass(frozen=True)
class Dated:
    """A finished race, with the club day that it belongs to and the local time at which it ended."""

    outcome: Outcome
    day: date
    ended: str


@dataclass(frozen=True)
class TableReport:
    """What a club needs to know about the current state of one of its tables."""

    table: str
    game_log: GameLog
    #: See `rules.club.seats.entrants`.
    members: Mapping[int, int]
    finished: Sequence[Dated]
    #: The id of the tournament that the table's first race belongs to.
    tournament: int | None = None


def sources_of(club: Club, table: str) -> list[Result]:
    return [source for source in club.sources.values() if source.played and source.played.table == table]


def results_of(club: Club, table: str) -> dict[int, Result]:
    """A table's finished races by their numbers, as the club has them."""
    own = ((source.played, club.results.get(source.race)) for source in sources_of(club, table))
    return {played.part: result for played, result in own if played and result and not played.lapsed}


def follow(club: Club, report: TableReport) -> tuple[Club, dict[Colour, int]]:
    """The club with a table's races as they now stand, and the member who drives each car."""
    follower = _TableFollower(club, report)
    return follower.club(), follower.seated


def detach(club: Club, table: str) -> Club:
    """The club after a table is deleted. The table's results stay, without its code."""
    return club.with_sources(*(_with_played(source, table="") for source in sources_of(club, table)))


def without(club: Club, table: str, game_log: GameLog) -> Club:
    """The club without a table that was added by mistake, its results, and the members that only it added."""
    club = sources.without(club, sources_of(club, table))
    return without_unused_members(club, _members_added_by(club, game_log_id_of(game_log.game)))


def _members_added_by(club: Club, game_log_id: str) -> set[int]:
    return {member.id for member in club.members.values() if member.came_with == game_log_id}


def _with_played(source: Result, **changes: object) -> Result:
    assert source.played
    return replace(source, played=replace(source.played, **changes))  # type: ignore[arg-type]


def _starts(game_log: GameLog) -> dict[int, int]:
    """The entry that started each stage or race. If all its starts are undone, the last of them is given."""
    starts = sorted((e for e in game_log.entries if e.fact.opens and not e.amends), key=game_log.stands)
    return {game_log.part_of(entry): entry.number for entry in starts}


class _TableFollower:
    """Brings a club's sources and members up to date with one table."""

    def __init__(self, club: Club, report: TableReport) -> None:
        self._club, self._report, self._game_log_id = club, report, game_log_id_of(report.game_log.game)
        self._roster, self._starts = Roster(club, self._game_log_id), _starts(report.game_log)
        self._entrants = entrants(report.game_log, report.members)
        self._members = {car: self._member(car, entrant) for car, entrant in self._entrants.items()}
        self._of_this_game_log = [
            (source, source.played)
            for source in club.sources.values()
            if source.played and source.played.night == self._game_log_id
        ]
        present = [car for car, driver in report.game_log.game.people.items() if not driver.left]
        self.seated = self._members | self._each_once(present)

    def club(self) -> Club:
        own = {self._began(at): one for one, at in self._of_this_game_log if at.table == self._report.table}
        copy = next((one.played.copy for one in own.values() if one.played), None)
        now: list[Result] = []
        for dated in self._report.finished:
            began = self._starts.get(dated.outcome.part, 0)
            if result := self._result(dated, began, own.get(began), copy):
                own.pop(began, None)
                now.append(result)
                copy = result.played.copy if result.played else None
        # An undone race keeps its id for its next finish, until another race has taken its number.
        replaced = [one for began, one in own.items() if began not in self._starts.values()]
        now += (self._undone(one, began) for began, one in own.items() if one not in replaced)
        club = self._roster.club.with_sources(*self._changed(now))
        club = sources.without(club, replaced, self.seated.values())
        return without_unused_members(
            club, _members_added_by(club, self._game_log_id).difference(self.seated.values())
        )

    def _undone(self, source: Result, began: int) -> Result:
        """Mark a result as lapsed. A fixed result of the first format goes on counting, as it did then."""
        stays = source.first_format and self._club.decision(source.race).fixes
        return _with_played(source, began=began, lapsed=not stays)

    def _changed(self, results: list[Result]) -> Iterable[Result]:
        """The results that need saving.

        A turn in a later race does not cause earlier results to be rewritten.
        """
        game_log, stored = self._report.game_log, self._club.sources

        def is_stored(result: Result) -> bool:
            old = stored.get(result.id)
            return bool(old and old.played and _with_played(result, reach=old.played.reach) == old)

        if game_log.game.phase == "racing" and all(map(is_stored, results)):
            return ()
        reached = (_with_played(result, reach=game_log.latest) for result in results)
        return (result for result in reached if result != stored.get(result.id))

    def _began(self, played: Played) -> int:
        """The entry that started a race. The first format stored only the race's number."""
        return played.began or self._starts.get(played.part, 0)

    def _member(self, car: Colour, entrant: Entrant) -> int:
        return member_of(self._club, entrant) or self._roster.newcomer(entrant.name, car, entrant.seat)

    def _each_once(self, cars: Iterable[Colour]) -> dict[Colour, int]:
        """The member in each car.

        If two cars in a race have the same member, the later gets another member.
        """
        members: dict[Colour, int] = {}
        for car in (car for car in self._entrants if car in cars):
            member, entrant = self._members[car], self._entrants[car]
            if self._roster.person(member) in map(self._roster.person, members.values()):
                # A table that has only names knows its second Anna as "Anna (blue)".
                marked = replace(entrant, name=f"{entrant.name[: NAME_LENGTH - len(car) - 3]} ({car})")
                known = member_of(self._club, marked) if entrant.member is None else None
                is_free = known and self._roster.person(known) not in map(
                    self._roster.person, members.values()
                )
                seat = f"{entrant.seat} again"
                member = known if known and is_free else self._roster.newcomer(entrant.name, car, seat)
            members[car] = member
        return members

    def _result(self, dated: Dated, began: int, before: Result | None, copy: int | None) -> Result | None:
        outcome, is_old = dated.outcome, bool(before and before.first_format)
        members = self._each_once(outcome.ranks)
        started = {car: at for car, at in members.items() if is_old or car not in outcome.did_not_start}
        if not started:
            return None
        places = (
            Place(started[car], at, outcome.seconds.get(car)) for car, at in outcome.among(started).items()
        )
        result_id = before.id if before else self._roster.next_id()
        played = Played(
            self._game_log_id,
            outcome.part,
            began,
            copy=result_id if copy is None else copy,
            table=self._report.table,
            drivers=tuple((self._report.game_log.game.drivers[car].name, at) for car, at in members.items()),
            did_not_start=tuple(at for car, at in members.items() if car not in started),
            routes=tuple(
                RouteTime(to, started[car], time) for to, car, time in outcome.routes if car in started
            ),
            box=outcome.box,
            ended=dated.ended,
        )
        keeps_its_day = before and is_old and not self._club.decision(before.race).day
        tournament = self._report.tournament if outcome.part == 1 else None
        return Result(
            result_id,
            before.day if before and keeps_its_day else dated.day,
            self._report.game_log.game.id,
            outcome.title[:TITLE_LENGTH],
            tuple(places),
            same_id_as=before.same_id_as if before else self._id_in_another_copy(began),
            played=played,
            first_format=is_old,
            event=tournament,
            event_part="race" if tournament else "",
        )

    def _id_in_another_copy(self, began: int) -> int | None:
        return next(
            (one.race for one, played in self._of_this_game_log if self._began(played) == began), None
        )
