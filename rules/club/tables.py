"""A table's results in its club. They follow the table, except where the keeper has fixed them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from rules.club.book import Club, Place, Played, Result, RouteTime
from rules.club.members import Roster, without_strays
from rules.colours import Colour
from rules.fields import NAME_LENGTH, TITLE_LENGTH
from rules.game import Game
from rules.outcome import Outcome


@dataclass(frozen=True)
class Dated:
    outcome: Outcome
    day: date
    ended: str


def night_of(game: Game[Any]) -> str:
    return f"{game.id}-{game.seed}"


def results_of(club: Club, game: Game[Any]) -> dict[int, Result]:
    """By the race that each is."""
    night = night_of(game)
    return {r.played.part: r for r in club.results.values() if r.played and r.played.night == night}


def follow(
    club: Club, table: str, game: Game[Any], finished: Sequence[Dated]
) -> tuple[Club, dict[Colour, int]]:
    """The club with a table's results as they now stand, and the member who drives each car."""
    known, roster = results_of(club, game), Roster(club, night_of(game))
    met = {
        name: member for result in known.values() if result.played for name, member in result.played.drivers
    }
    results = dict(club.results)
    for dated in finished:
        if drivers := _members(game, dated.outcome.ranks, roster, met):
            before = known.pop(dated.outcome.part, None)
            result = _result(before.id if before else roster.next_id(), table, game, dated, drivers)
            results[result.id] = _as_fixed(result, before)
            if twin := not before and _from_a_file(results.values(), result, roster):
                results[twin.id] = replace(twin, removed=True)
    drivers = _members(game, [car for car, driver in game.drivers.items() if not driver.left], roster, met)
    members = {car: member for car, (_name, member) in drivers.items()}
    # The race is on again. What the keeper did to its result waits for the next finish.
    for result in known.values():
        if not (result.removed or (result.played and result.played.fixed)):
            del results[result.id]
    after = replace(roster.club, results=results)
    is_on = game.phase != "finished"
    back = (after.who(member) for name, member in drivers.values() if is_on and name not in met)
    after = after.with_members(*(replace(person, removed=False) for person in back if person.removed))
    return without_strays(after, night_of(game), members.values()), members


def outlive(club: Club, table: str) -> Club:
    """A table that is deleted leaves its results behind."""
    own = ((result, result.played) for result in club.results.values() if result.played)
    return club.with_results(
        *(replace(r, played=replace(at, table="")) for r, at in own if at.table == table)
    )


def without(club: Club, game: Game[Any]) -> Club:
    """A table that was added by mistake takes its results along."""
    gone = {result.id for result in results_of(club, game).values()}
    staying = {at: result for at, result in club.results.items() if at not in gone}
    return without_strays(replace(club, results=staying), night_of(game))


def _from_a_file(results: Iterable[Result], played: Result, roster: Roster) -> Result | None:
    """The same race, as a spreadsheet brought it before its table was added."""

    def outcome(result: Result) -> object:
        return result.game, {(roster.person(place.member), place.place) for place in result.places}

    that_day = (
        result for result in results if result.file and result.day == played.day and not result.removed
    )
    return next((result for result in that_day if outcome(result) == outcome(played)), None)


def _members(
    game: Game[Any], cars: Container[Colour], roster: Roster, met: Mapping[str, int]
) -> dict[Colour, tuple[str, int]]:
    """Two cars in one race are never one person, so a later namesake is told apart by its colour."""
    drivers: dict[Colour, tuple[str, int]] = {}
    for car, driver in ((car, driver) for car, driver in game.people.items() if car in cars):
        taken = {roster.person(member) for _name, member in drivers.values()}
        marks = ("", f" ({car})", *(f" ({car} {number})" for number in range(2, len(taken) + 2)))
        names = (driver.name[: NAME_LENGTH - len(mark)] + mark for mark in marks)
        found = ((name, met.get(name) or roster.member(name)) for name in names)
        drivers[car] = next(pair for pair in found if roster.person(pair[1]) not in taken)
    return drivers


def _result(
    result_id: int, table: str, game: Game[Any], dated: Dated, drivers: Mapping[Colour, tuple[str, int]]
) -> Result:
    outcome = dated.outcome
    places = (
        Place(drivers[car][1], place, outcome.seconds.get(car))
        for car, place in outcome.among(drivers).items()
    )
    routes = (
        RouteTime(route, drivers[car][1], time) for route, car, time in outcome.routes if car in drivers
    )
    played = Played(
        night_of(game), outcome.part, table, tuple(drivers.values()), tuple(routes), outcome.box, dated.ended
    )
    return Result(result_id, dated.day, game.id, outcome.title[:TITLE_LENGTH], tuple(places), played=played)


def _as_fixed(result: Result, before: Result | None) -> Result:
    if not (before and before.played and result.played):
        return result
    kept = {str(part): getattr(before, part) for part in before.played.fixed}
    played = replace(result.played, fixed=before.played.fixed)
    # An imported copy of a night knows only the day that it was imported on.
    if before.played.table != played.table and before.day != result.day and "day" not in played.fixed:
        kept, played = {**kept, "day": before.day}, replace(played, fixed=(*played.fixed, "day"))
    return replace(result, **kept, removed=before.removed, played=played)
