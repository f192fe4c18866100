"""Working out which results count, from a club's sources and the keeper's decisions.

Nothing here depends on the order in which sources arrived, and no source is changed. So taking a source out
gives back the results that were there before.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import combinations
from typing import Any

from rules.club.stored import Decision, Result
from rules.names import letters

#: A function from a member's id to the id that it stands for after any merges.
Person = Callable[[int], int]
#: At most this many of one day's results with the same people are compared in pairs.
MOST_COMPARED = 30


@dataclass(frozen=True)
class Ledger:
    #: Every race by its lasting id, as the keeper has fixed it.
    results: Mapping[int, Result]
    #: For each result that duplicates another, the id of the result that counts instead.
    duplicate_of: Mapping[int, int]
    #: The results that are listed, oldest first.
    history: list[Result]


def ledger_of(sources: Collection[Result], decisions: Mapping[int, Decision], person: Person) -> Ledger:
    results = {one.race: _as_fixed(one, decisions.get(one.race)) for one in _of_the_furthest_copies(sources)}
    finished = {at: one for at, one in results.items() if not (one.played and one.played.lapsed)}
    duplicate_of = {
        at: other
        for at, decision in decisions.items()
        if at in finished
        and (other := next((to for to in reversed(decision.yields_to) if to in finished), None))
    }
    for day in _by_day(one for at, one in finished.items() if at not in duplicate_of):
        duplicate_of.update(_automatic_duplicates(day, decisions, person))
    duplicate_of = _resolve_chains(duplicate_of)
    out = duplicate_of.keys() | {at for at, decision in decisions.items() if decision.removed}
    listed = (one for at, one in finished.items() if at not in out)
    return Ledger(results, duplicate_of, sorted(listed, key=lambda one: (one.day, one.id)))


def _of_the_furthest_copies(sources: Collection[Result]) -> Iterator[Result]:
    """The sources, with only one copy of each table's game log: the copy that was played furthest."""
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


def _providers(result: Result) -> frozenset[Hashable]:
    """Who provided a result: a table, an event, the keeper, or sheets of files.

    Two results from one provider are two races however alike, as two races in a day can end the same way.
    """
    if result.event:
        return frozenset(["an event", "a table"])
    return frozenset(result.sheets or ["a table" if result.played else "the keeper"])


def comparable_title(result: Result) -> str:
    return letters(result.known_as or result.title)


def titles_agree(one: Result, other: Result) -> bool:
    """Whether two titles are the same. A missing title agrees with any title."""
    return comparable_title(one) == comparable_title(other) or not (one.title and other.title)


def editions_agree(one: Result, other: Result) -> bool:
    """Whether two results are of the same edition. A missing edition agrees with any edition."""
    return one.box == other.box or not (one.box and other.box)


def comparable_games(day: Iterable[Result]) -> Callable[[Result], str]:
    """A function that gives each of one day's results a game name to compare by.

    A name such as a game followed by its edition means that game, if a result of the day has that edition.
    """
    editions = {letters(one.game + one.box): letters(one.game) for one in day if one.box}
    return lambda result: editions.get(letters(result.game), letters(result.game))


def order_of(result: Result, person: Person) -> frozenset[tuple[int, int | None]]:
    return frozenset((person(place.member), place.place) for place in result.places)


def _automatic_duplicates(
    day: list[Result], decisions: Mapping[int, Decision], person: Person
) -> Iterator[tuple[int, int]]:
    """The ids of each duplicate and its representative, where the keeper need not be asked.

    Results of one day are one race if their game, edition, title, people and places agree.
    """
    if len({one.sheets or bool(one.played) for one in day}) == 1:
        return
    game_of, alike = comparable_games(day), dict[Hashable, list[Result]]()
    for one in day:
        is_removed = one.id in decisions and decisions[one.id].removed
        alike.setdefault((game_of(one), order_of(one, person), is_removed), []).append(one)
    for results in alike.values():
        for race in _as_races(results, decisions) if len(results) > 1 else ():
            first, *rest = sorted(race.results, key=_precedence)
            yield from ((other.id, first.id) for other in rest)


def _precedence(result: Result) -> tuple[bool, bool, int]:
    """A sort key for duplicates: a table's result counts before the keeper's, and that before a file's."""
    return not result.played, bool(result.sheets), result.id


@dataclass
class _Race:
    results: list[Result] = field(default_factory=list)
    providers: set[Hashable] = field(default_factory=set)

    def admits(self, new: Result, decisions: Mapping[int, Decision]) -> bool:
        return all(editions_agree(new, one) and not are_apart(new, one, decisions) for one in self.results)


def _as_races(results: list[Result], decisions: Mapping[int, Decision]) -> list[_Race]:
    """Group results that look alike into races.

    Each result joins the first race that has no result from its provider. Results with no title go last.
    """
    races: dict[str, list[_Race]] = {"": []}
    # By title and providers, how many races at the head of the list are known to be taken. It saves searching
    # them again.
    passed: dict[Hashable, int] = {}
    for one in sorted(results, key=lambda one: (not one.title, _precedence(one))):
        title, providers = (
            comparable_title(one),
            _providers(one) | ({"first format"} if one.first_format else set()),
        )
        possible, start = races.setdefault(title, []), passed.get((title, providers), 0)
        while start < len(possible) and possible[start].providers & providers:
            start += 1
        passed[title, providers] = start
        available = (
            possible[at] for at in range(start, len(possible)) if not possible[at].providers & providers
        )
        race = next((r for r in available if r.admits(one, decisions)), None)
        if race is None:
            race = _Race()
            for heading in {title, ""}:
                races[heading].append(race)
        race.results.append(one)
        race.providers |= providers
    return races[""]


def are_apart(one: Result, other: Result, decisions: Mapping[int, Decision]) -> bool:
    """Whether the keeper has said that two results are different races."""
    pairs = ((one.id, other.id), (other.id, one.id))
    return any(at in decisions and to in decisions[at].not_same_as for at, to in pairs)


def _resolve_chains(duplicate_of: Mapping[int, int]) -> dict[int, int]:
    """Map each duplicate to the end of its chain, as a result can yield to one that yields in turn.

    In a circle, the result that closes the circle counts.
    """
    ends: dict[int, int] = {}
    for start in sorted(duplicate_of):
        path, at = dict[int, None](), start
        while at in duplicate_of and at not in ends and at not in path:
            path[at], at = None, duplicate_of[at]
        ends.update(dict.fromkeys(path, ends.get(at, at)))
    return {at: end for at, end in ends.items() if at != end}


def doubts(
    history: Iterable[Result], decisions: Mapping[int, Decision], person: Person
) -> Iterator[tuple[Result, Result]]:
    """Pairs that may be one race: the same day, game and people, and the same places or the same title."""
    for day in _by_day(history):
        game_of, alike = comparable_games(day), dict[Hashable, list[Result]]()
        for one in day:
            people = frozenset(person(place.member) for place in one.places)
            alike.setdefault((game_of(one), people), []).append(one)
        for results in alike.values():
            for one, other in combinations(sorted(results, key=_precedence)[:MOST_COMPARED], 2):
                if _may_be_one(one, other, person) and not are_apart(one, other, decisions):
                    yield one, other


def _may_be_one(one: Result, other: Result, person: Person) -> bool:
    """Whether to ask about two results. A table or a sheet never has a race twice, but the keeper may."""
    same_order, same_title = order_of(one, person) == order_of(other, person), titles_agree(one, other)
    if _providers(one) & _providers(other):
        return same_order and same_title and not (one.played or one.sheets or one.event)
    return same_order or same_title
