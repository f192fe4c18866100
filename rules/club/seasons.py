"""A season's points and standings."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from math import inf
from typing import cast

from rules.club.book import Club
from rules.club.forms import NewSeason
from rules.club.stored import Member, Result, Season
from rules.names import key, letters
from rules.refusal import Invalid


@dataclass(frozen=True, slots=True)
class Score:
    result: int
    place: int | None
    points: int
    dropped: bool = False


@dataclass(frozen=True)
class Standing:
    member: Member
    points: int
    rank: int
    #: By the index of the round, for those that the member drove in.
    scores: Mapping[int, Score]

    @cached_property
    def wins(self) -> int:
        return sum(score.place == 1 for score in self.scores.values())


@dataclass(frozen=True)
class Standings:
    season: Season
    #: One day's results that have no driver in common, such as a night's tables, make a round.
    rounds: Sequence[Sequence[Result]]
    #: Best first.
    rows: Sequence[Standing]

    def points_after(self, row: Standing, rounds: int) -> int:
        """What the member had after that many rounds."""
        points = sorted((score.points for at, score in row.scores.items() if at < rounds), reverse=True)
        return sum(points[: self.season.best])

    def gained(self, row: Standing, since: date) -> int:
        return row.points - self.points_after(
            row, bisect_left(self.rounds, since, key=lambda one: one[0].day)
        )


def save(club: Club, given: NewSeason, season_id: int | None = None) -> Club:
    """A new season, or one in place of another. The same one again adds nothing."""
    at = club.season(season_id).id if season_id else club.latest + 1
    season = Season(
        at, given.name, club.game_called(given.game), given.first, given.last, given.points, given.best
    )
    for other in club.seasons.values():
        if other.id != at and (key(other.name), other.game) == (key(season.name), season.game):
            if not season_id and replace(other, id=at) == season:
                return club
            raise Invalid("season_name_taken", "name", name=other.name)
    return replace(club, seasons={**club.seasons, at: season}, latest=max(at, club.latest))


def delete(club: Club, season_id: int) -> Club:
    return replace(club, seasons={at: season for at, season in club.seasons.items() if at != season_id})


def latest_first(club: Club, today: date) -> list[Season]:
    """Those that are running come before all others."""
    return sorted(
        club.seasons.values(), key=lambda s: (s.covers(today), s.first or date.min, s.id), reverse=True
    )


def current(club: Club, today: date, game: str | None = None) -> Season | None:
    """The running season, or else the latest that has begun."""
    begun = (season for season in latest_first(club, today) if (season.first or today) <= today)
    return next((season for season in begun if game in (None, season.game)), None)


def of_result(club: Club, result: Result) -> list[Season]:
    return [season for season in latest_first(club, result.day) if _takes(season, result)]


def of_a_night(club: Club, day: date, game: str, box: str = "") -> list[Season]:
    """The seasons that a race would count for."""
    return [season for season in latest_first(club, day) if season.covers(day) and _is_of(season, game, box)]


def standings(club: Club, season: Season) -> Standings:
    if season not in club.worked_out:
        club.worked_out[season] = _scored(club, season)
    return cast(Standings, club.worked_out[season])


def _takes(season: Season, result: Result) -> bool:
    return season.covers(result.day) and _is_of(
        season, result.game, result.played.box if result.played else ""
    )


def _is_of(season: Season, game: str, box: str) -> bool:
    """A season that is named for a game and one of its boxes takes the tables that played with that box."""
    return game == season.game or (bool(box) and letters(game + box) == letters(season.game))


def _scored(club: Club, season: Season) -> Standings:
    rounds = _rounds(
        club, (result for result in club.history if _takes(season, result) and club.scores(result))
    )
    scores: dict[int, dict[int, Score]] = {}
    for at, results in enumerate(rounds):
        for result in results:
            for person, place in club.places(result):
                scores.setdefault(person.id, {})[at] = Score(
                    result.id, place.place, season.score(place.place)
                )
    points = {member: _drop_the_worst(own, season.best) for member, own in scores.items()}
    merits = {member: (-points[member], _countback(own.values())) for member, own in scores.items()}
    rows: list[Standing] = []
    for member in sorted(scores, key=lambda member: (merits[member], key(club.members[member].name))):
        level = rows and merits[rows[-1].member.id] == merits[member]
        rank = rows[-1].rank if level else len(rows) + 1
        rows.append(Standing(club.members[member], points[member], rank, scores[member]))
    return Standings(season, rounds, rows)


def _rounds(club: Club, results: Iterable[Result]) -> list[list[Result]]:
    """A result goes into the first round of its day that comes after all of its drivers' earlier ones."""
    rounds: list[list[Result]] = []
    first_of_the_day, free_from = 0, dict[int, int]()
    for result in results:
        if rounds and rounds[-1][0].day != result.day:
            first_of_the_day = len(rounds)
        people = [person.id for person, _place in club.places(result)]
        at = max(first_of_the_day, *(free_from.get(person, 0) for person in people))
        if at == len(rounds):
            rounds.append([])
        rounds[at].append(result)
        free_from.update(dict.fromkeys(people, at + 1))
    return rounds


def _drop_the_worst(scores: dict[int, Score], best: int | None) -> int:
    """Marks the results that do not count, and gives the points of the rest."""
    ordered = sorted(scores, key=lambda at: (-scores[at].points, scores[at].place or inf, at))
    for at in ordered[best:] if best else ():
        scores[at] = replace(scores[at], dropped=True)
    return sum(score.points for score in scores.values() if not score.dropped)


def _countback(scores: Iterable[Score]) -> list[float]:
    """It sorts first for more wins, then more seconds, and so on. Dropped results count here."""
    return [*sorted(score.place for score in scores if score.place), inf]
