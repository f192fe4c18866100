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
from rules.club.stored import Finish, Member, Points, Result, Season, tidy
from rules.names import letters, normalised
from rules.refusal import Invalid

#: A club keeps this many seasons' standings ready.
STANDINGS_KEPT = 20
#: How often a member had each finish.
Taken = dict[Finish, int]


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
    """The rows take little work. The rounds and their scores are worked out for a page that shows them."""

    season: Season
    #: Best first.
    rows: Sequence[Standing]
    _races: Sequence[_Race] = field(repr=False)

    @cached_property
    def rounds(self) -> Sequence[Sequence[Result]]:
        """One day's results that have no driver in common, such as a night's tables, make a round."""
        return [[race.result for race in races] for races in _rounds(self._races)]

    def scores(self, row: Standing) -> Mapping[int, Score]:
        """By the index of the round, for those that the member drove in."""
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
        """What the member had after that many rounds."""
        points = sorted((score.points for at, score in self.scores(row).items() if at < rounds), reverse=True)
        return tidy(sum(points[: self.season.best]))

    def gained(self, row: Standing, since: date) -> Points:
        before = bisect_left(self.rounds, since, key=lambda one: one[0].day)
        return tidy(row.points - self.points_after(row, before))


def save(club: Club, given: NewSeason, season_id: int | None = None) -> Club:
    """A new season, or one in place of another. The same one again adds nothing."""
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


def of_member(club: Club, person: Member, today: date) -> list[Season]:
    """The seasons that they have a rank in, the latest first."""
    own = [
        one
        for one in filter(club.scores, club.history)
        if any(club.person(at.member) == person.id for at in one.places)
    ]
    return [season for season in latest_first(club, today) if any(_takes(season, one) for one in own)]


def of_a_night(club: Club, day: date, game: str, box: str = "") -> list[Season]:
    """The seasons that a race would count for."""
    return [season for season in latest_first(club, day) if season.covers(day) and _is_of(season, game, box)]


def standings(club: Club, season: Season) -> Standings:
    kept: dict[Season, Standings] = club.worked_out.get("standings", {})
    if season not in kept:
        kept = club.worked_out["standings"] = dict(
            [*kept.items(), (season, _scored(club, season))][-STANDINGS_KEPT:]
        )
    return kept[season]


def _takes(season: Season, result: Result) -> bool:
    return season.covers(result.day) and _is_of(season, result.game, result.box)


def _is_of(season: Season, game: str, box: str) -> bool:
    """A season that is named for a game and one of its boxes takes the tables that played with that box."""
    return game == season.game or (bool(box) and letters(game + box) == letters(season.game))


def _races(club: Club, season: Season) -> list[_Race]:
    """The results that score in a season, oldest first. Seasons that overlap share the work."""
    known: dict[int, _Race] = club.worked_out.setdefault("races", {})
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
    races, taken = _races(club, season), defaultdict[int, Taken](dict)
    for (person, finish), times in Counter(chain.from_iterable(race.places for race in races)).items():
        taken[person][finish] = times
    score = cache(season.score)
    points = {member: _points(score, season.best, own) for member, own in taken.items()}
    merits = {member: (-points[member], _countback(own)) for member, own in taken.items()}
    rows: list[Standing] = []
    for member in sorted(taken, key=lambda member: (merits[member], normalised(club.members[member].name))):
        level = rows and merits[rows[-1].member.id] == merits[member]
        rank = rows[-1].rank if level else len(rows) + 1
        best_place, times = merits[member][1][0]
        rows.append(Standing(club.members[member], points[member], rank, -times if best_place == 1 else 0))
    return Standings(season, rows, races)


def _rounds(races: Iterable[_Race]) -> list[list[_Race]]:
    """A result goes into the first round of its day that comes after all of its drivers' earlier ones."""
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


def _points(score: Callable[[Finish], Points], best: int | None, taken: Taken) -> Points:
    """Of the results that count."""
    scored = list(zip(map(score, taken), taken.values(), strict=True))
    if best is None:
        return tidy(sum(starmap(mul, scored)))
    return tidy(sum(islice(chain.from_iterable(starmap(repeat, sorted(scored, reverse=True))), best)))


def _drop_the_worst(scores: dict[int, Score], best: int | None) -> None:
    """Marks the results that do not count."""
    ordered = sorted(scores, key=lambda at: (-scores[at].points, scores[at].place or inf, at))
    for at in ordered[best:] if best else ():
        scores[at] = replace(scores[at], dropped=True)


def _countback(taken: Taken) -> list[tuple[float, int]]:
    """It sorts first for more wins, then more seconds, and so on. Dropped results count here."""
    fewer: dict[float, int] = {inf: 0}
    for (place, _own, _factor), times in taken.items():
        if place:
            fewer[place] = fewer.get(place, 0) - times
    return sorted(fewer.items())
