"""From a club's sources and the keeper's decisions to the results that count.

Nothing here depends on the order in which they arrived, and nothing is changed. So taking a source out gives
back what was there before.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import combinations
from typing import Any

from rules.club.stored import Decision, Result
from rules.names import letters

#: Gives the person behind a member's id, through any merges.
Person = Callable[[int], int]
#: Of one day's results with the same people, this many are compared in pairs.
MOST_COMPARED = 30


@dataclass(frozen=True)
class Ledger:
    #: Every race by its lasting id, as the keeper has fixed it.
    results: Mapping[int, Result]
    #: For a race that the club has twice, the id of the one that stands for it.
    instead: Mapping[int, int]
    #: The results that are listed, oldest first.
    history: list[Result]


def ledger_of(sources: Collection[Result], decisions: Mapping[int, Decision], person: Person) -> Ledger:
    results = {one.race: _as_fixed(one, decisions.get(one.race)) for one in _of_the_furthest_copies(sources)}
    over = {at: one for at, one in results.items() if not (one.played and one.played.lapsed)}
    instead = {
        at: other
        for at, decision in decisions.items()
        if at in over and (other := next((to for to in reversed(decision.yields_to) if to in over), None))
    }
    for day in _by_day(one for at, one in over.items() if at not in instead):
        instead.update(_same_by_themselves(day, decisions, person))
    instead = _followed_to_the_end(instead)
    out = instead.keys() | {at for at, decision in decisions.items() if decision.removed}
    listed = (one for at, one in over.items() if at not in out)
    return Ledger(results, instead, sorted(listed, key=lambda one: (one.day, one.id)))


def _of_the_furthest_copies(sources: Collection[Result]) -> Iterator[Result]:
    """Of a night and its imported copies, the one that was played furthest counts."""
    furthest: dict[str, tuple[int, int, int]] = {}
    for played in (one.played for one in sources if one.played):
        how_far = (played.part, played.reach, -played.copy)
        furthest[played.night] = max(how_far, furthest.get(played.night, how_far))
    return (one for one in sources if not one.played or furthest[one.played.night][2] == -one.played.copy)


def _as_fixed(source: Result, decision: Decision | None) -> Result:
    fixes: dict[str, Any] = decision.fixes if decision else {}
    return replace(source, id=source.race, **fixes) if fixes or source.same_id_as else source


def _by_day(results: Iterable[Result]) -> Iterator[list[Result]]:
    days: dict[date, list[Result]] = {}
    for result in results:
        days.setdefault(result.day, []).append(result)
    return (day for day in days.values() if len(day) > 1)


def _tellers(result: Result) -> frozenset[Hashable]:
    """Two results from one teller are two races, however alike: a night can have two that end the same."""
    return frozenset(result.sheets or ["a table" if result.played else "the keeper"])


def title_key(result: Result) -> str:
    return letters(result.known_as or result.title)


def titles_agree(one: Result, other: Result) -> bool:
    """A missing title differs from none."""
    return title_key(one) == title_key(other) or not (one.title and other.title)


def game_keys(day: Iterable[Result]) -> Callable[[Result], str]:
    """A name that is a game followed by its edition means the game of a table with that edition."""
    editions = {letters(one.game + one.box): letters(one.game) for one in day if one.box}
    return lambda result: editions.get(letters(result.game), letters(result.game))


def order_of(result: Result, person: Person) -> frozenset[tuple[int, int | None]]:
    return frozenset((person(place.member), place.place) for place in result.places)


def _same_by_themselves(
    day: list[Result], decisions: Mapping[int, Decision], person: Person
) -> Iterator[tuple[int, int]]:
    """Results of one day whose game, title, people and places agree. A table's stands for the rest."""
    if len({one.sheets or bool(one.played) for one in day}) == 1:
        return
    game_of, alike = game_keys(day), dict[Hashable, list[Result]]()
    for one in day:
        is_removed = one.id in decisions and decisions[one.id].removed
        alike.setdefault((game_of(one), order_of(one, person), is_removed), []).append(one)
    for results in alike.values():
        for race in _as_races(results, decisions) if len(results) > 1 else ():
            first, *rest = sorted(race.results, key=_trust)
            yield from ((other.id, first.id) for other in rest)


def _trust(result: Result) -> tuple[bool, bool, int]:
    return not result.played, bool(result.sheets), result.id


@dataclass
class _Race:
    results: list[Result] = field(default_factory=list)
    tellers: set[Hashable] = field(default_factory=set)


def _as_races(results: list[Result], decisions: Mapping[int, Decision]) -> list[_Race]:
    """Each result joins the first race that its teller has not told yet. Those with no title go last."""
    races: dict[str, list[_Race]] = {"": []}
    # How many races at the head of each list a teller is already in, so that none is passed twice.
    passed: dict[Hashable, int] = {}
    for one in sorted(results, key=lambda one: (not one.title, _trust(one))):
        title, tellers = title_key(one), _tellers(one) | ({"first format"} if one.first_format else set())
        possible, start = races.setdefault(title, []), passed.get((title, tellers), 0)
        while start < len(possible) and possible[start].tellers & tellers:
            start += 1
        passed[title, tellers] = start
        untold = (possible[at] for at in range(start, len(possible)) if not possible[at].tellers & tellers)
        race = next((r for r in untold if not any(are_apart(one, o, decisions) for o in r.results)), None)
        if race is None:
            race = _Race()
            for heading in {title, ""}:
                races[heading].append(race)
        race.results.append(one)
        race.tellers |= tellers
    return races[""]


def are_apart(one: Result, other: Result, decisions: Mapping[int, Decision]) -> bool:
    pairs = ((one.id, other.id), (other.id, one.id))
    return any(at in decisions and to in decisions[at].not_same_as for at, to in pairs)


def _followed_to_the_end(instead: Mapping[int, int]) -> dict[int, int]:
    """A result may yield to one that yields in turn. In a circle, the one that closes it stands."""
    ends: dict[int, int] = {}
    for start in sorted(instead):
        path, at = dict[int, None](), start
        while at in instead and at not in ends and at not in path:
            path[at], at = None, instead[at]
        ends.update(dict.fromkeys(path, ends.get(at, at)))
    return {at: end for at, end in ends.items() if at != end}


def doubts(
    history: Iterable[Result], decisions: Mapping[int, Decision], person: Person
) -> Iterator[tuple[Result, Result]]:
    """Pairs that may be one race: the same day, game and people, and the same places or the same title."""
    for day in _by_day(history):
        game_of, alike = game_keys(day), dict[Hashable, list[Result]]()
        for one in day:
            people = frozenset(person(place.member) for place in one.places)
            alike.setdefault((game_of(one), people), []).append(one)
        for results in alike.values():
            for one, other in combinations(sorted(results, key=_trust)[:MOST_COMPARED], 2):
                if _may_be_one(one, other, person) and not are_apart(one, other, decisions):
                    yield one, other


def _may_be_one(one: Result, other: Result, person: Person) -> bool:
    """A table or a file knows its own races apart. The keeper may enter one twice."""
    same_order, same_title = order_of(one, person) == order_of(other, person), titles_agree(one, other)
    if _tellers(one) & _tellers(other):
        return same_order and same_title and not (one.played or one.sheets)
    return same_order or same_title
