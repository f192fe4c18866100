"""The keeper's changes to a closed rally. They are fixes of the club's result, which the event follows."""

from collections.abc import Iterable
from dataclasses import replace

from rules.club.club import Club
from rules.club.events import rally
from rules.club.events.forms import RightTime
from rules.club.events.ranking import among_themselves, ranks_by
from rules.club.stored import LONGEST_TIME, Place, best_first
from rules.club.stored_events import WeeklyRally
from rules.refusal import Invalid


def set_time(club: Club, event: WeeklyRally, given: RightTime) -> Club:
    """Give someone another total, and rank everyone by time again. Finishers with no time come last."""
    if not (event.closed and event.result):
        raise Invalid("rally_still_open")
    person, total = club.member(given.member), 60 * given.minutes + given.seconds
    places = dict(club.places(club.result(event.result)))
    if person not in places:
        raise Invalid("not_in_the_rally", "member", name=person.name)
    if not 0 < total <= LONGEST_TIME:
        raise Invalid("total_impossible", "seconds")
    driven = {row.person: row.seconds for row in rally.as_driven(club, event)}
    times = {
        at.member: driven.get(one) if at.seconds is None else at.seconds
        for one, at in places.items()
        if at.place
    }
    times[places[person].member] = total
    ranks = ranks_by({member: LONGEST_TIME + 1 if time is None else time for member, time in times.items()})
    ranked = (replace(at, place=ranks.get(at.member), seconds=times.get(at.member)) for at in places.values())
    return _with_places(club, event.result, ranked)


def without(club: Club, event: WeeklyRally, member: int) -> Club:
    """Take someone out of a result that the keeper has fixed, as that no longer follows the attempts."""
    if not (event.result and (places := club.decision(event.result).places)):
        return club
    others = [at for at in places if club.person(at.member) != club.person(member)]
    ranks = among_themselves({at.member: at.place for at in others})
    return _with_places(club, event.result, (replace(at, place=ranks[at.member]) for at in others))


def _with_places(club: Club, result: int, places: Iterable[Place]) -> Club:
    return club.with_decisions(replace(club.decision(result), places=best_first(places) or None))
