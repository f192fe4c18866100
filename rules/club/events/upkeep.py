"""What follows from any change to a club: a draw that no longer fits, and each event's own result."""

from dataclasses import replace

from rules.club import sources
from rules.club.club import Club
from rules.club.events import rally, rounds
from rules.club.events.standings import standings
from rules.club.stored import Place, Result
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.refusal import TooLarge


def kept_up(before: Club, club: Club) -> Club:
    """A club that has just changed, with its events brought in line.

    A result can be corrected in the event, on its own page or at its table. They all come through here.
    """
    for event in [event for event in club.events.values() if _may_have_changed(before, club, event)]:
        if isinstance(event, Tournament):
            club = club.with_event(event := rounds.kept_in_step(club, event))
        club = _with_its_result(club, event)
    return club


def _may_have_changed(before: Club, club: Club, event: Event) -> bool:
    if event is not before.events.get(event.id) or event.result is None:
        return True
    if isinstance(event, WeeklyRally) or (
        club.sources is before.sources and club.decisions is before.decisions
    ):
        return False
    return any(
        club.sources.get(at) is not before.sources.get(at)
        or club.decisions.get(at) != before.decisions.get(at)
        for at in event.races
    )


def _final_order(club: Club, event: Event, result_id: int) -> Result | None:
    """The one result that an event gives its club once it is over, if anybody raced."""
    if isinstance(event, WeeklyRally):
        rows = rally.as_driven(club, event) if event.closed else []
        places = tuple(Place(row.entrant, row.rank, row.seconds) for row in rows)
        result = Result(result_id, event.closes, event.game, event.name, places, edition=event.box)
        return replace(result, event=event.id) if places else None
    now = standings(club, event)
    if now.phase != "finished" or not now.have_raced:
        return None
    places = tuple(Place(row.entrant, row.rank) for row in now.rows if row.entrant in now.have_raced)
    day = event.rounds[-1].day
    return Result(result_id, day, event.game, event.name, places, event=event.id, event_part="overall")


def _with_its_result(club: Club, event: Event) -> Club:
    stored = club.sources.get(event.result or 0)
    result = _final_order(club, event, stored.id if stored else club.latest + 1)
    if result == stored:
        return club
    if result is None:
        return sources.without(club.with_event(replace(event, result=None)), filter(None, [stored]))
    after = club.with_sources(result).with_event(replace(event, result=result.id))
    after = replace(after, latest=max(club.latest, result.id))
    try:
        after.require_room()
    except TooLarge:
        # The event is looked at again with every change, so its result arrives once there is room.
        return club
    return after
