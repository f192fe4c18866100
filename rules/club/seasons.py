"""A season's points and standings."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property
from itertools import chain, islice, repeat, starmap
from math import inf
from operator import mul
from typing import NamedTuple

from rules.club.club import Club
from rules.club.forms import NewSeason
from rules.club.stored import Finish, Member, Points, Result, Season, rounded_points
from rules.names import letters, normalised
from rules.refusal import Invalid

#: A club caches the standings of this many seasons.
STANDINGS_KEPT = 20
#: How often a member had each finish.
FinishCounts = dict[Finish, int]


class _Race(NamedTuple):
    result: Result
    #: Each person's id, and their finish.
    places: tuple[tuple[int, Finish], ...]


@dataclass(frozen=True, slots=True)
class Score:
    result: int
    place: int | None
    points: Points
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    member: Member
    points: Points
    rank: int
    wins: int


@dataclass(frozen=True)
class Standings:
    """A season's standings. Rounds and scores take longer than rows, so they are worked out on demand."""

    season: Season
    #: Best first.
    rows: Sequence[Standing]
    _races: Sequence[_Race] = field(repr=False)

    @cached_property
    def rounds(self) -> Sequence[Sequence[Result]]:
        """The season's rounds.

        A round is results of one day that share no driver, such as a night's tables.
        """
        return [[race.result for race in races] for races in _rounds(self._races)]

    def scores(self, row: Standing) -> Mapping[int, Score]:
        """A member's score in each round that they drove in, by the round's index."""
        return self._scores[row.member.id]

    @cached_property
    def _scores(self) -> dict[int, dict[int, Score]]:
        scores: dict[int, dict[int, Score]] = {}
        for at, races in enumerate(_rounds(self._races)):
            for result, places in races:
                for person, finish in places:
                    scores.setdefault(person, {})[at] = Score(result.id, finish[0], self.season.score(finish))
        for own in scores.values():
            _drop_the_worst(own, self.season.best)
        return scores

    def points_after(self, row: Standing, rounds: int) -> Points:
        """A member's points after that many rounds."""
        points = sorted((score.points for at, score in self.scores(row).items() if at < rounds), reverse=True)
        return rounded_points(sum(points[: self.season.best]))

    def gained(self, row: Standing, since: date) -> Points:
        before = bisect_left(self.rounds, since, key=lambda one: one[0].day)
        return rounded_points(row.points - self.points_after(row, before))


def save(club: Club, given: NewSeason, season_id: int | None = None) -> Club:
    """Add a season, or replace the one with `season_id`. Adding the same season again changes nothing."""
    at = club.season(season_id).id if season_id else club.latest + 1
    season = Season(
        at, given.name, club.game_called(given.game), given.first, given.last, given.points, given.best
    )
    for other in club.seasons.values():
        if other.id != at and (normalised(other.name), other.game) == (normalised(season.name), season.game):
            if not season_id and replace(other, id=at) == season:
                return club
            raise Invalid("season_name_taken", "name", name=other.name)
    return replace(club, seasons={**club.seasons, at: season}, latest=max(at, club.latest))


def delete(club: Club, season_id: int) -> Club:
    return replace(club, seasons={at: season for at, season in club.seasons.items() if at != season_id})


def latest_first(club: Club, today: date) -> list[Season]:
    """The club's seasons: the running ones first, and otherwise the latest first."""
    return sorted(
        club.seasons.values(), key=lambda s: (s.covers(today), s.first or date.min, s.id), reverse=True
    )


def current(club: Club, today: date, game: str | None = None) -> Season | None:
    """The running season, or else the latest that has begun."""
    begun = (season for season in latest_first(club, today) if (season.first or today) <= today)
    return next((season for season in begun if game in (None, season.game)), None)


def of_result(club: Club, result: Result) -> list[Season]:
    return [season for season in latest_first(club, result.day) if _includes(season, result)]


def of_member(club: Club, person: Member, today: date) -> list[Season]:
    """The seasons in which a member has a rank, the latest first."""
    own = [
        one
        for one in filter(club.scores, club.history)
        if any(club.person(at.member) == person.id for at in one.places)
    ]
    return [season for season in latest_first(club, today) if any(_includes(season, one) for one in own)]


def of_a_night(club: Club, day: date, game: str, box: str = "") -> list[Season]:
    """The seasons that a race of this day, game and box would count for."""
    return [season for season in latest_first(club, day) if season.covers(day) and _is_of(season, game, box)]


def standings(club: Club, season: Season) -> Standings:
    kept: dict[Season, Standings] = club.cache.get("standings", {})
    if season not in kept:
        kept = club.cache["standings"] = dict(
            [*kept.items(), (season, _scored(club, season))][-STANDINGS_KEPT:]
        )
    return kept[season]


def _includes(season: Season, result: Result) -> bool:
    return season.covers(result.day) and _is_of(season, result.game, result.box)


def _is_of(season: Season, game: str, box: str) -> bool:
    """Whether a season is for this game. A season named for a game and a box takes only that box's races."""
    return game == season.game or (bool(box) and letters(game + box) == letters(season.game))


def _races(club: Club, season: Season) -> list[_Race]:
    """The results that score in a season, oldest first. Seasons that overlap share the work."""
    known: dict[int, _Race] = club.cache.setdefault("races", {})
    first = bisect_left(club.history, season.first or date.min, key=lambda result: result.day)
    last = bisect_right(club.history, season.last or date.max, key=lambda result: result.day)
    results = [
        one for one in club.history[first:last] if _is_of(season, one.game, one.box) and club.scores(one)
    ]
    for result in (one for one in results if one.id not in known):
        known[result.id] = _Race(
            result, tuple((person.id, result.finish(at)) for person, at in club.places(result))
        )
    return [known[result.id] for result in results]


def _scored(club: Club, season: Season) -> Standings:
    races, finishes = _races(club, season), defaultdict[int, FinishCounts](dict)
    for (person, finish), times in Counter(chain.from_iterable(race.places for race in races)).items():
        finishes[person][finish] = times
    score = cache(season.score)
    points = {member: _points(score, season.best, own) for member, own in finishes.items()}
    merits = {member: (-points[member], _countback(own)) for member, own in finishes.items()}
    rows: list[Standing] = []
    for member in sorted(
        finishes, key=lambda member: (merits[member], normalised(club.members[member].name))
    ):
        level = rows and merits[rows[-1].member.id] == merits[member]
        rank = rows[-1].rank if level else len(rows) + 1
        best_place, times = merits[member][1][0]
        rows.append(Standing(club.members[member], points[member], rank, -times if best_place == 1 else 0))
    return Standings(season, rows, races)


def _rounds(races: Iterable[_Race]) -> list[list[_Race]]:
    """Group races into rounds. Each goes into the first round of its day after its drivers' earlier races."""
    rounds: list[list[_Race]] = []
    first_of_the_day, free_from = 0, dict[int, int]()
    for race in races:
        if rounds and rounds[-1][0].result.day != race.result.day:
            first_of_the_day = len(rounds)
        people = [person for person, _place in race.places]
        at = max(first_of_the_day, *(free_from.get(person, 0) for person in people))
        if at == len(rounds):
            rounds.append([])
        rounds[at].append(race)
        free_from.update(dict.fromkeys(people, at + 1))
    return rounds


def _points(score: Callable[[Finish], Points], best: int | None, finishes: FinishCounts) -> Points:
    """A member's points from their `best` results, or from all of them."""
    scored = list(zip(map(score, finishes), finishes.values(), strict=True))
    if best is None:
        return rounded_points(sum(starmap(mul, scored)))
    return rounded_points(
        sum(islice(chain.from_iterable(starmap(repeat, sorted(scored, reverse=True))), best))
    )


def _drop_the_worst(scores: dict[int, Score], best: int | None) -> None:
    """Mark as dropped the scores that are not among a member's `best`."""
    ordered = sorted(scores, key=lambda at: (-scores[at].points, scores[at].place or inf, at))
    for at in ordered[best:] if best else ():
        scores[at] = replace(scores[at], dropped=True)


def _countback(finishes: FinishCounts) -> list[tuple[float, int]]:
    """A sort key for ties: the most wins, then the most second places, and so on. Dropped results count."""
    fewer: dict[float, int] = {inf: 0}
    for (place, _own, _factor), times in finishes.items():
        if place:
            fewer[place] = fewer.get(place, 0) - times
    return sorted(fewer.items())
