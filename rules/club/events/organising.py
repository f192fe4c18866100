"""Making, changing and deleting events."""

import hashlib
from dataclasses import replace
from datetime import date
from typing import Any

from rules.club import members, sources
from rules.club.club import Club
from rules.club.events import rally
from rules.club.events.forms import NewRally, RallyChange, TournamentForm
from rules.club.events.standings import Phase, standings
from rules.club.stored_events import Event, Tournament, WeeklyRally, members_in
from rules.game import Game
from rules.log_json import opening_record
from rules.refusal import Invalid


def phase(club: Club, event: Event) -> Phase:
    if isinstance(event, WeeklyRally):
        return "finished" if event.closed else "open"
    return "finished" if event.result else standings(club, event).phase


def _origin(given: TournamentForm | NewRally) -> str:
    """A hash that identifies a request. A form keeps its id after Back, so its content is hashed too."""
    return hashlib.sha256(ascii(given).encode()).hexdigest()[:24] if given.id else ""


def made_by(club: Club, given: TournamentForm | NewRally) -> Event | None:
    """The event that this same request has already made, if it is a repeat."""
    origin = _origin(given)
    return next((event for event in club.events.values() if origin and event.origin == origin), None)


def _added(club: Club, event: Event) -> Club:
    return replace(club.with_event(event), latest=event.id)


def new_tournament(club: Club, given: TournamentForm, key: str, seed: int) -> Club:
    event = Tournament(
        kind="tournament",
        id=club.latest + 1,
        name=given.name,
        game=club.game_called(given.game),
        key=key,
        origin=_origin(given),
        format=given.format,
        seed=seed,
    )
    return _added(club, event)


def new_rally(club: Club, given: NewRally, game_type: type[Game[Any]], key: str, today: date) -> Club:
    if given.closes < today:
        raise Invalid("closes_in_the_past", "closes")
    settings = game_type.set_up({**given.settings, "title": given.name, "solo": False}, game_type.rulebook)
    game = game_type(settings=settings, seed=0)
    event = WeeklyRally(
        kind="rally",
        id=club.latest + 1,
        name=given.name,
        game=game.id,
        key=key,
        origin=_origin(given),
        opening=opening_record(game),
        closes=given.closes,
        stages=len(game.course().routes),
        penalty=game.course().penalty,
        box=game.box,
    )
    return _added(club, event)


def changed_tournament(club: Club, event: Tournament, given: TournamentForm) -> Tournament:
    """A change may not make a round that has been drawn into another kind of round."""
    old, new, drawn = event.format, given.format, len(event.rounds)
    game = club.game_called(given.game)
    if drawn and game != event.game:
        raise Invalid("format_in_use", "game")
    if new.rounds < min(drawn, old.rounds) or (drawn > old.rounds and new.rounds != old.rounds):
        raise Invalid("format_in_use", "rounds")
    cuts_made = max(0, drawn - old.rounds)
    if new.cuts[:cuts_made] != old.cuts[:cuts_made]:
        raise Invalid("format_in_use", "cuts")
    if cuts_made and (drawn == old.all_rounds) != (drawn == new.all_rounds):
        raise Invalid("format_in_use", "cuts")
    return replace(event, name=given.name, game=game, format=new)


def changed_rally(event: WeeklyRally, given: RallyChange, today: date) -> WeeklyRally:
    if given.closes != event.closes and event.closed:
        raise Invalid("rally_closed", "closes")
    if given.closes != event.closes and given.closes < today:
        raise Invalid("closes_in_the_past", "closes")
    return replace(event, name=given.name, closes=given.closes)


def close(event: Event, closed: bool, today: date) -> Event:
    """End an event now. Only a tournament can be reopened, as a closed rally has shown its times."""
    if isinstance(event, Tournament):
        return replace(event, closed=closed)
    if event.closed and not closed:
        raise Invalid("rally_closed")
    return rally.close(event, today) if closed else event


def delete(club: Club, event_id: int) -> Club:
    """The club without an event and its final order. The races of a tournament stay, as ordinary results."""
    if (event := club.events.get(event_id)) is None:
        return club
    club = replace(club, events={at: other for at, other in club.events.items() if at != event_id})
    own = [source for source in club.sources.values() if source.event == event_id]
    club = club.with_sources(*(replace(source, event=None, event_part="") for source in own))
    club = sources.without(club, [source for source in own if source.id == event.result])
    return members.without_unused_members(club, members_in(event))
