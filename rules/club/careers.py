"""What a member's results add up to: head-to-head, route records and a rating."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from rules.club.club import Club
from rules.club.stored import MAX_PLACES, Member, Place, Result, RouteTime
from rules.names import normalised

PODIUM = 3
#: A newcomer's rating, and what one of openskill's points is worth.
START, SCALE = 1000, 40
#: Each person in a race, with their place.
Race = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Duel:
    rival: Member
    ahead: int
    level: int
    behind: int

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Record:
    route: str
    holder: Member
    seconds: int
    result: Result


@dataclass(frozen=True)
class Career:
    """In one game."""

    game: str
    #: The latest first.
    results: list[tuple[Result, Place]]
    #: The places in those that scored.
    scored: list[Place]
    duels: list[Duel]
    rating: int | None
    #: Among the present members who have one.
    rating_rank: int
    rated: int

    @property
    def wins(self) -> int:
        return sum(place.place == 1 for place in self.scored)

    @property
    def podiums(self) -> int:
        return sum(_order(place) <= PODIUM for place in self.scored)


def careers(club: Club, person: Member) -> list[Career]:
    """The game that they played last comes first."""
    driven: dict[str, list[tuple[Result, Place]]] = {}
    for result in reversed(club.history):
        for driver, place in club.places(result):
            if driver.id == person.id:
                driven.setdefault(result.game, []).append((result, place))
    found = []
    for game, results in driven.items():
        rated = ratings(club, game)
        own = rated.get(person.id)
        field = [
            rating
            for member, rating in rated.items()
            if member == person.id or not club.members[member].removed
        ]
        rank = 1 + sum(rating > (own or 0) for rating in field)
        scored = [place for result, place in results if club.scores(result)]
        found.append(Career(game, results, scored, _duels(club, person, results), own, rank, len(field)))
    return found


def ratings(club: Club, game: str) -> dict[int, int]:
    """Over the game's results in order: the skill that a member is all but sure to have.

    The model is Bradley-Terry with every pair. With shared places, Plackett-Luce can rate a winner below
    someone that they beat.
    """
    if "ratings" not in club.worked_out:
        races: dict[str, list[Race]] = {}
        for result in club.history:
            race = tuple((person.id, _order(place)) for person, place in club.places(result))
            races.setdefault(result.game, []).extend([race] if len(race) > 1 else [])
        club.worked_out["ratings"] = {
            name: _rated(tuple(own), _last_rated(club.uid, name)) for name, own in races.items() if own
        }
    return cast(dict[int, int], club.worked_out["ratings"].get(game, {}))


@dataclass
class _Rated:
    """Some races, and each person's skill and its uncertainty after them."""

    races_and_skills: tuple[tuple[Race, ...], dict[int, tuple[float, float]]] = ((), {})


@lru_cache(64)
def _last_rated(_club: str, _game: str) -> _Rated:
    """Most changes to a club add races at the end, so the rating goes on from where it was."""
    return _Rated()


def _rated(races: tuple[Race, ...], last: _Rated) -> dict[int, int]:
    # Most runs of the app never rate anyone.
    from openskill.models import BradleyTerryFull

    model, (earlier, known) = BradleyTerryFull(), last.races_and_skills
    done, start = (len(earlier), known) if races[: len(earlier)] == earlier else (0, {})
    skills = defaultdict(model.rating, {person: model.rating(*skill) for person, skill in start.items()})
    for race in races[done:]:
        rated = model.rate(
            [[skills[person]] for person, _place in race], ranks=[place for _person, place in race]
        )
        for (person, _place), (skill,) in zip(race, rated, strict=True):
            skills[person] = skill
    last.races_and_skills = races, {person: (skill.mu, skill.sigma) for person, skill in skills.items()}
    return {person: round(START + SCALE * skill.ordinal()) for person, skill in skills.items()}


def route_records(club: Club, person: Member | None = None) -> dict[str, Record]:
    """The best time on each route, of the club's or of one member's. It stays with whoever set it first."""
    best: dict[str, Record] = {}
    for result in club.history:
        for time in _route_times(result):
            route, holder = normalised(time.route).replace(" ", ""), club.who(time.member)
            if person in (None, holder) and (route not in best or time.seconds < best[route].seconds):
                best[route] = Record(time.route, holder, time.seconds, result)
    return dict(sorted(best.items()))


def _route_times(result: Result) -> Iterator[RouteTime]:
    """Away from a table, a result with times is taken as one route under its title."""
    if result.played:
        drove = {place.member for place in result.places}
        return (time for time in result.played.routes if time.member in drove)
    return (
        RouteTime(result.title, p.member, p.seconds)
        for p in result.places
        if result.title and p.place and p.seconds
    )


def _order(place: Place) -> int:
    """All who did not finish are level, behind the rest."""
    return place.place or MAX_PLACES + 1


def _duels(club: Club, person: Member, results: list[tuple[Result, Place]]) -> list[Duel]:
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for result, own in results:
        for rival, place in club.places(result):
            if rival.id != person.id:
                lead = _order(place) - _order(own)
                counts[rival.id][(lead > 0) - (lead < 0)] += 1
    duels = (Duel(club.members[rival], count[1], count[0], count[-1]) for rival, count in counts.items())
    return sorted(duels, key=lambda duel: (-duel.meetings, normalised(duel.rival.name)))
