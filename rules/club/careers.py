"""What a member's results add up to: head-to-head, route records and a rating."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from rules.club.club import Club
from rules.club.stored import MAX_PLACES, Member, Place, Result, RouteTime
from rules.names import comparable_route, normalised

PODIUM = 3
#: A newcomer's rating, and how many of our rating points one of openskill's is worth.
FIRST_RATING, RATING_SCALE = 1000, 40
#: The id and the place of each person in one race.
_Placings = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class HeadToHead:
    """How often a member has finished ahead of, level with and behind one rival."""

    rival: Member
    ahead: int
    level: int
    behind: int

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class RouteRecord:
    route: str
    holder: Member
    seconds: int
    result: Result


@dataclass(frozen=True)
class Career:
    """One member's results and rating in one game."""

    game: str
    #: The member's results, the latest first.
    results: list[tuple[Result, Place]]
    #: The member's places in the results that score.
    scored: list[Place]
    head_to_heads: list[HeadToHead]
    rating: int | None
    #: The rating's rank among the present members who have a rating, and how many such members there are.
    rating_rank: int
    rated_members: int

    @property
    def races(self) -> int:
        return sum(_is_a_race(result) for result, _place in self.results)

    @property
    def wins(self) -> int:
        return sum(place.place == 1 for place in self.scored)

    @property
    def podiums(self) -> int:
        return sum(_sortable_place(place) <= PODIUM for place in self.scored)


def careers(club: Club, person: Member) -> list[Career]:
    """A member's career in each game, beginning with the game that they played last."""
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
        races = [(result, place) for result, place in results if _is_a_race(result)]
        scored = [place for result, place in races if club.scores(result) or result.event_part]
        found.append(
            Career(game, results, scored, _head_to_heads(club, person, races), own, rank, len(field))
        )
    return found


def _is_a_race(result: Result) -> bool:
    """A tournament's final order only sums up its races, which are results of their own."""
    return result.event_part != "overall"


def ratings(club: Club, game: str) -> dict[int, int]:
    """Each member's rating in a game, by id: a cautious estimate of their skill after all its results.

    The model is Bradley-Terry with every pair. With shared places, Plackett-Luce can rate a winner below
    someone that they beat.
    """
    if "ratings" not in club.cache:
        races: dict[str, list[_Placings]] = {}
        for result in filter(_is_a_race, club.history):
            race = tuple((person.id, _sortable_place(place)) for person, place in club.places(result))
            races.setdefault(result.game, []).extend([race] if len(race) > 1 else [])
        club.cache["ratings"] = {
            name: _ratings_after(tuple(own), _rating_progress(club.uid, name))
            for name, own in races.items()
            if own
        }
    return cast(dict[int, int], club.cache["ratings"].get(game, {}))


@dataclass
class _RatingProgress:
    """The races that have been rated so far, and each person's skill and its uncertainty after them."""

    races_and_skills: tuple[tuple[_Placings, ...], dict[int, tuple[float, float]]] = ((), {})


@lru_cache(64)
def _rating_progress(_club: str, _game: str) -> _RatingProgress:
    """The cached progress for a club's game. Most changes only add races, so rating can go on from there."""
    return _RatingProgress()


def _ratings_after(races: tuple[_Placings, ...], last: _RatingProgress) -> dict[int, int]:
    # openskill is imported late, as most runs of the app never rate anyone.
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
    return {person: round(FIRST_RATING + RATING_SCALE * skill.ordinal()) for person, skill in skills.items()}


def route_records(club: Club, person: Member | None = None) -> dict[str, RouteRecord]:
    """The club's best time on each route, or one member's. On a tie, the first to set the time holds it."""
    best: dict[str, RouteRecord] = {}
    for result in club.history:
        for time in _route_times(result):
            route, holder = comparable_route(time.route), club.who(time.member)
            if person in (None, holder) and (route not in best or time.seconds < best[route].seconds):
                best[route] = RouteRecord(time.route, holder, time.seconds, result)
    return dict(sorted(best.items()))


def _route_times(result: Result) -> Iterator[RouteTime]:
    """A result's times by route. A result with no table is taken as one route, named by its title."""
    if result.played:
        drove = {place.member for place in result.places}
        return (time for time in result.played.routes if time.member in drove)
    return (
        RouteTime(result.title, p.member, p.seconds)
        for p in result.places
        if result.title and p.place and p.seconds and not result.event
    )


def _sortable_place(place: Place) -> int:
    """A place as a number to compare. All who did not finish are level, behind the rest."""
    return place.place or MAX_PLACES + 1


def _head_to_heads(club: Club, person: Member, results: list[tuple[Result, Place]]) -> list[HeadToHead]:
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for result, own in results:
        for rival, place in club.places(result):
            if rival.id != person.id:
                lead = _sortable_place(place) - _sortable_place(own)
                counts[rival.id][(lead > 0) - (lead < 0)] += 1
    head_to_heads = (
        HeadToHead(club.members[rival], count[1], count[0], count[-1]) for rival, count in counts.items()
    )
    return sorted(
        head_to_heads, key=lambda head_to_head: (-head_to_head.meetings, normalised(head_to_head.rival.name))
    )
