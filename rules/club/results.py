"""Entering a result by hand, and putting any result right."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from statistics import mode
from typing import Any

from rules.club.book import Club, Part, Place, Result, best_first
from rules.club.forms import NewResult, Placed, ResultFix
from rules.club.members import Roster
from rules.refusal import Invalid


def entered(club: Club, given: NewResult) -> int | None:
    """The result that this same request has already made."""
    origin = _origin(given)
    return next((result.id for result in club.results.values() if origin and result.origin == origin), None)


def _origin(given: NewResult) -> str:
    """A form that is gone back to keeps its id, so what it holds is part of the request too."""
    return f"request {hashlib.sha256(ascii(given).encode()).hexdigest()[:24]}" if given.id else ""


def enter(club: Club, given: NewResult) -> Club:
    if entered(club, given):
        return club
    roster = Roster(club)
    places = placed(roster, given.places)
    result = Result(
        roster.next_id(), given.date, club.game_called(given.game), given.title, places, origin=_origin(given)
    )
    return roster.club.with_results(result)


def same_day(club: Club, result: Result) -> list[Result]:
    """The day's other results that one of its drivers is in, and that may be it over again."""
    people = {person for person, _place in club.places(result)}
    others = (r for r in club.history if (r.day, r.game) == (result.day, result.game) and r is not result)
    # Two races at one table are sure to be two.
    unsure = (r for r in others if not (r.played and result.played and r.played.night == result.played.night))
    return [other for other in unsure if any(person in people for person, _place in club.places(other))]


def placed(roster: Roster, rows: Iterable[Placed]) -> tuple[Place, ...]:
    places: dict[int, Place] = {}
    for row in rows:
        member = roster.member(row.name)
        if roster.person(member) in places:
            raise Invalid("in_it_twice", "places", name=row.name)
        places[roster.person(member)] = Place(member, row.place, row.seconds)
    return best_first(places.values())


def fix(club: Club, result_id: int, given: ResultFix) -> Club:
    result, roster = club.result(result_id), Roster(club)
    wanted: dict[Part, Any] = {
        "day": given.date,
        "game": given.game and club.game_called(given.game),
        "title": given.title,
        "places": given.places and _replaced(roster, result, placed(roster, given.places)),
    }
    changes = {part: value for part, value in wanted.items() if value not in (None, getattr(result, part))}
    fixed = replace(result, **{str(part): value for part, value in changes.items()})
    if result.played:
        parts = () if given.follow else tuple(sorted({*result.played.fixed, *changes}))
        fixed = replace(fixed, played=replace(result.played, fixed=parts))
    if given.removed is not None:
        fixed = replace(fixed, removed=given.removed)
    club = roster.club.with_results(fixed)
    if not (fixed.removed or club.has_each_once(fixed)):
        raise Invalid(
            "in_it_twice", "places", name=mode(person.name for person, _place in club.places(fixed))
        )
    return club


def _replaced(roster: Roster, result: Result, places: tuple[Place, ...]) -> tuple[Place, ...]:
    """Whoever stays in the result keeps their id, and their time for as long as their place stays too."""
    before = {roster.person(place.member): place for place in result.places}
    after = []
    for place in places:
        old = before.get(roster.person(place.member), place)
        unchanged = old.place == place.place and place.seconds is None
        after.append(old if unchanged else replace(place, member=old.member))
    return result.places if set(after) == set(result.places) else tuple(after)
