"""Who takes part in an event: checking in, going home and being taken off the list."""

from collections.abc import Sequence
from dataclasses import replace

from rules.club import members
from rules.club.club import Club
from rules.club.events import rally, rally_fixes
from rules.club.events.forms import EntrantChange, NewEntrants, WhoAmI
from rules.club.events.standings import standings
from rules.club.members import Roster
from rules.club.stored_events import MAX_ENTRANTS, Event, Tournament, WeeklyRally
from rules.names import normalised
from rules.refusal import Forbidden, Invalid, Stale, TooLarge

#: The `Member.came_with` of someone whom only an event has brought to the club.
AN_EVENT = "an event"


def add(club: Club, event: Event, given: NewEntrants) -> Club:
    """The keeper checks people in. A member's name means that member, and any other makes a new one."""
    if not (given.names or given.members):
        raise Invalid("field_missing", "names")
    if len(given.names) > MAX_ENTRANTS:
        raise TooLarge("too_many_entrants", "names", most=MAX_ENTRANTS)
    roster, typed = Roster(club, AN_EVENT), dict[int, None]()
    for name in given.names:
        if (person := roster.person(roster.member(name))) in typed:
            raise Invalid("typed_twice", "names", name=name)
        typed[person] = None
    return _entered(roster.club, event, [*(club.member(member).id for member in given.members), *typed])


def check_in(club: Club, event: Event, given: WhoAmI) -> tuple[Club, int]:
    """Someone checks in by themselves. Gives the club, and the id that the event has for them."""
    if isinstance(event, Tournament) and standings(club, event).phase == "finished":
        raise Invalid("event_over")
    roster = Roster(club, AN_EVENT)
    if given.member:
        member = club.member(given.member).id
    elif given.name is None:
        raise Invalid("name_needed", "name")
    elif given.member == 0:
        seat = f"event {event.id} {given.id} {normalised(given.name)}"[:200] if given.id else ""
        member = roster.newcomer(given.name, seat=seat)
    elif given.asks and (alike := members.candidates_for(club, given.name)):
        raise Stale("which_member", "member", name=alike[0].name, member=alike[0].id)
    else:
        member = roster.person(roster.member(given.name))
    if member in club.members and club.who(member).removed:
        raise Forbidden("entrant_removed", "name", name=club.who(member).name)
    if known := member in club.members and club.find_entrant(event, member):
        return club, known
    return _entered(roster.club, event, [member]), member


def _entered(club: Club, event: Event, people: Sequence[int]) -> Club:
    known = {club.person(member): member for member in event.entrants}
    new = [person for person in dict.fromkeys(people) if person not in known]
    if new and isinstance(event, WeeklyRally) and event.closed:
        raise Invalid("rally_closed")
    if new and isinstance(event, Tournament) and not standings(club, event).takes_entrants:
        raise Invalid("qualifying_over")
    if len(known) + len(new) > MAX_ENTRANTS:
        raise TooLarge("too_many_entrants", "names", most=MAX_ENTRANTS)
    event = replace(event, entrants=(*event.entrants, *new))
    if isinstance(event, Tournament):
        event = replace(event, left=tuple(at for at in event.left if club.person(at) not in people))
    back = (replace(club.members[person], removed=False) for person in people)
    return club.with_members(*back).with_event(event)


def change(club: Club, event: Event, member: int, given: EntrantChange) -> Club:
    if given.removed and not (member in club.members and club.find_entrant(event, member)):
        return club
    member = club.entrant(event, member)
    if isinstance(event, Tournament):
        event = _in_a_tournament(club, event, member, given)
    else:
        event = _in_a_rally(event, member, given)
        club = rally_fixes.without(club, event, member) if given.removed else club
    if not given.removed:
        return (members.put_back(club, member) if given.left is False else club).with_event(event)
    event = replace(event, entrants=tuple(other for other in event.entrants if other != member))
    return members.without_unused_members(club.with_event(event), [member])


def _in_a_tournament(club: Club, event: Tournament, member: int, given: EntrantChange) -> Tournament:
    if given.attempt or given.new_phone:
        raise Invalid("not_for_this_event")
    if given.removed and event.has_drawn(member):
        raise Invalid("entrant_was_drawn", name=club.who(member).name)
    if given.left is None and not given.removed:
        return event
    others = tuple(other for other in event.left if other != member)
    return replace(event, left=(*others, member) if given.left and not given.removed else others)


def _in_a_rally(event: WeeklyRally, member: int, given: EntrantChange) -> WeeklyRally:
    if given.left is not None:
        raise Invalid("not_for_this_event")
    if event.closed and not given.removed:
        raise Invalid("rally_closed")
    if given.removed or given.attempt == event.earlier_attempts(member) + 2:
        return rally.set_aside(event, member)
    attempt = event.attempt(member)
    return (
        rally.with_attempts(event, replace(attempt, may_move=True)) if attempt and given.new_phone else event
    )
