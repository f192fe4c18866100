"""Entering a result by hand, and the keeper's decisions about any result."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import mode
from typing import Any

from rules.club import club_nights
from rules.club.club import Club
from rules.club.forms import NewResult, Placed, ResultFix
from rules.club.members import Roster, named_in, without_unused_members
from rules.club.stored import Decision, Place, Result, best_first
from rules.refusal import Invalid

#: A function from a translated title to the title that a table would give. Any other title gives "".
KnownAs = Callable[[str], str]
BY_HAND = "by hand"


def untranslated(_title: str) -> str:
    return ""


def entered(club: Club, given: NewResult) -> int | None:
    """The id of the result that this same request has already made, if it is a repeat."""
    origin = _origin(given)
    return next((source.id for source in club.sources.values() if origin and source.origin == origin), None)


def _origin(given: NewResult) -> str:
    """A hash that identifies a request. A form keeps its id after Back, so its content is hashed too.

    The hash is stored, and covers the names of `NewResult`, `Placed` and their fields.
    """
    return f"request {hashlib.sha256(ascii(given).encode()).hexdigest()[:24]}" if given.id else ""


def enter(club: Club, given: NewResult, known_as: KnownAs = untranslated) -> Club:
    if entered(club, given):
        return club
    roster = Roster(club, BY_HAND)
    places, game = placed(roster, given.places), club.game_called(given.game)
    result = Result(
        roster.next_id(),
        given.date,
        game,
        given.title,
        places,
        known_as(given.title),
        origin=_origin(given),
        factor=given.factor,
    )
    club = roster.club.with_sources(result)
    return club_nights.played_by_hand(club, given.night, given.table, result.id)


def same_day(club: Club, result: Result) -> list[Result]:
    """The day's other results that share a driver with this one, and so may duplicate it."""
    people = {person for person, _place in club.places(result)}
    others = (r for r in club.history if (r.day, r.game) == (result.day, result.game) and r.id != result.id)
    # Two results from one table are never the same race.
    unsure = (r for r in others if not (r.played and result.played and r.played.night == result.played.night))
    return [other for other in unsure if any(person in people for person, _place in club.places(other))]


def placed(roster: Roster, rows: Iterable[Placed]) -> tuple[Place, ...]:
    places: dict[int, Place] = {}
    for row in rows:
        member = roster.member(row.name)
        if roster.person(member) in places:
            raise Invalid("in_it_twice", "places", name=row.name)
        places[roster.person(member)] = Place(member, row.place, row.seconds, row.points)
    return best_first(places.values())


def is_a_finishing_order(places: Sequence[int | None]) -> bool:
    """Whether each place is one more than the number of drivers ahead, as in 1, 1, 3."""
    numbers = sorted(filter(None, places))
    return all(place == numbers.index(place) + 1 for place in numbers)


def fix(club: Club, result_id: int, given: ResultFix, known_as: KnownAs = untranslated) -> Club:
    """Apply the keeper's change to a result and to all its duplicates, so that they stay one race."""
    result, roster = club.result(result_id), Roster(club, BY_HAND)
    wanted: dict[str, Any] = {
        "day": given.date,
        "game": given.game and club.game_called(given.game),
        "title": given.title,
        "places": given.places and _replaced(roster, result, given.places),
        "factor": given.factor,
    }
    changes = {part: value for part, value in wanted.items() if value not in (None, getattr(result, part))}
    if "title" in changes:
        changes["known_as"] = known_as(changes["title"])
    if given.follow:
        changes = dict.fromkeys(club.decision(result_id).fixes)
    changes |= given.model_dump(include={"removed", "counts"}, exclude_none=True)
    before = [club.decision(one.id) for one in club.same_race(result)]
    after = roster.club.with_decisions(*(replace(decision, **changes) for decision in before))
    fixed = after.result(result_id)
    if not (after.decision(result_id).removed or after.has_each_once(fixed)):
        names = (after.who(place.member).name for place in fixed.places)
        raise Invalid("in_it_twice", "places", name=mode(names))
    if given.same_as:
        after = _as_the_same_race(after, fixed, given.same_as)
    if given.not_same_as:
        after = _as_two_races(after, fixed, given.not_same_as)
    return without_unused_members(after, set(named_in((), before)))


def _replaced(roster: Roster, result: Result, rows: Sequence[Placed]) -> tuple[Place, ...]:
    """A result's new places. A driver keeps their id, and in the same place also their time and points."""
    before, after = {roster.person(place.member): place for place in result.places}, []
    places = placed(roster, rows)
    with_points = {roster.member(row.name) for row in rows if "points" in row.model_fields_set}
    for place in places:
        old = before.get(roster.person(place.member), place)
        if old.place == place.place:
            seconds = old.seconds if place.seconds is None else place.seconds
            place = replace(
                place, seconds=seconds, points=(place if place.member in with_points else old).points
            )
        after.append(replace(place, member=old.member))
    return result.places if set(after) == set(result.places) else tuple(after)


def _other(club: Club, result: Result, other: int, field: str) -> Result:
    if other not in club.results or other == result.id:
        raise Invalid("result_unknown", field)
    return club.results[other]


def _as_the_same_race(club: Club, result: Result, other: int) -> Club:
    kept = club.representative_of(_other(club, result, other, "same_as"))
    if kept == club.representative_of(result):
        return club
    return club.with_decisions(*yielding(club, club.same_race(result), kept.id))


def yielding(club: Club, results: Iterable[Result], to: int) -> list[Decision]:
    """Decisions by which the result `to` counts instead of these results."""
    decisions = (club.decision(result.id) for result in results)
    return [replace(one, yields_to=(*(at for at in one.yields_to if at != to), to)) for one in decisions]


def _as_two_races(club: Club, result: Result, other_id: int) -> Club:
    """Mark two results as different races. If they were one, `result` leaves and the rest stay together."""
    own, others = club.same_race(result), club.same_race(_other(club, result, other_id, "not_same_as"))
    if own == others:
        own, others = [result], [one for one in others if one.id != result.id]
    return club.with_decisions(*kept_apart(club, own, others), *kept_apart(club, others, own))


def kept_apart(club: Club, results: Iterable[Result], others: Iterable[Result]) -> list[Decision]:
    """Decisions that say that these results are not the same race as any of `others`."""
    ids = [other.id for other in others]
    return [
        replace(
            decision,
            yields_to=tuple(race for race in decision.yields_to if race not in ids),
            not_same_as=tuple(dict.fromkeys([*decision.not_same_as, *ids])),
        )
        for decision in (club.decision(result.id) for result in results)
    ]
