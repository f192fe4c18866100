"""Taking part in an event: its link, checking in, driving a rally, and the keeper's list of people."""

from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from models.club import event_tables, events
from models.club.saved_club import SavedClub
from models.club.store import clubs
from rules.club import members
from rules.club.club import Club
from rules.club.events import entrants, rally, rally_fixes
from rules.club.events.forms import EntrantChange, NewEntrants, RightTime, WhoAmI
from rules.club.events.standings import standings
from rules.club.stored import Member
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.fields import parse
from rules.names import normalised
from views.club.events import access, replies
from views.club.events.pages import event_page
from views.club.events.tournament_page import TournamentPage
from views.http.form_errors import FormError
from views.http.phone import opener, phone, remember, remembered
from views.http.request_body import read_body
from views.table import replies as table_replies

blueprint = replies.event_routes("people")


@blueprint.get("/join/<key>")
def enter(club: str, event_id: int, key: str) -> ResponseReturnValue:
    """The link in the QR code. The redirect takes the key out of the address bar."""
    saved_club, event = replies.found(club, event_id)
    access.admit(saved_club, event, key)
    is_new = isinstance(event, Tournament) and not events.entrant_at(saved_club, event, phone())
    is_over = isinstance(event, Tournament) and standings(saved_club.club, event).phase == "finished"
    return redirect(f"/c/{club}/events/{event_id}{'/who' if is_new and not is_over else ''}")


def _offered(saved_club: SavedClub, event: Event) -> list[Member]:
    """The names to tap, with this phone's own first. Whoever has started elsewhere is left out."""
    club, people = saved_club.club, saved_club.club.people
    if isinstance(event, WeeklyRally):
        taken = (
            one for one in event.attempts if one.phones and phone() not in one.phones and not one.may_move
        )
        unavailable = {club.who(attempt.member) for attempt in taken}
        people = [person for person in people if person not in unavailable]
    elif not standings(club, event).takes_entrants:
        entered = {club.who(member) for member in event.entrants}
        people = [person for person in people if person in entered]
    own = saved_club.member_at(phone()) or club.find(remembered("name"))
    return sorted(people, key=lambda person: person != own)


def _who_page(saved_club: SavedClub, event: Event, fault: FormError | None = None) -> str:
    is_asked = fault and fault.refusal and fault.refusal.reason == "which_member"
    namesakes = members.candidates_for(saved_club.club, request.form.get("name", "")) if is_asked else []
    return replies.page(
        "who", saved_club, event, fault, people=_offered(saved_club, event), namesakes=namesakes
    )


@blueprint.get("/who")
def who(club: str, event_id: int) -> str:
    saved_club, event = replies.found(club, event_id)
    access.require_admitted(saved_club, event)
    return _who_page(saved_club, event)


def _who_asks(club: str, event_id: int) -> WhoAmI:
    saved_club, body = clubs().stored(club), read_body()
    key = body.get("key")
    access.require_admitted(saved_club, saved_club.club.event(event_id), None if key is None else str(key))
    return parse(WhoAmI, body)


@blueprint.post("/check-in")
def check_in(club: str, event_id: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        events.check_in(club, event_id, phone(), _who_asks(club, event_id))
        return replies.done(club, event_id)

    return replies.change_or_show(club, event_id, work, _who_page)


@blueprint.post("/drive")
def drive(club: str, event_id: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        table = event_tables.drive(club, event_id, phone(), _who_asks(club, event_id), opener())
        for car in table.seat(phone()).cars[:1]:
            remember("name", table.game.drivers[car].name)
        return table_replies.entered(table)

    return replies.change_or_show(club, event_id, work, _who_page)


def people_page(saved_club: SavedClub, event: Event, fault: FormError | None = None) -> str:
    saved_club.require_keeper(phone())
    club = saved_club.club
    listed = sorted(event.entrants, key=lambda member: normalised(club.who(member).name))
    entered = {club.who(member) for member in listed}
    values: dict[str, Any] = {"listed": listed, "others": [one for one in club.people if one not in entered]}
    if isinstance(event, Tournament):
        values["page"] = TournamentPage(standings(club, event))
    else:
        values["statuses"] = {member: rally.status(event, member) for member in listed}
    return replies.page("people", saved_club, event, fault, **values)


@blueprint.get("/entrants")
def index(club: str, event_id: int) -> str:
    return people_page(*replies.for_keeper(club, event_id))


@blueprint.post("/entrants")
def add(club: str, event_id: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        events.organise(
            club, phone(), lambda now: entrants.add(now, now.event(event_id), parse(NewEntrants, read_body()))
        )
        return replies.done(club, event_id, "/entrants")

    return replies.change_or_show(club, event_id, work, people_page)


@blueprint.post("/entrants/<int:member>")
def change(club: str, event_id: int, member: int) -> ResponseReturnValue:
    is_from_the_list = "_list" in request.form

    def work() -> ResponseReturnValue:
        events.change_entrant(club, event_id, phone(), member, parse(EntrantChange, read_body()))
        return replies.done(club, event_id, "/entrants" * is_from_the_list)

    return replies.change_or_show(club, event_id, work, people_page if is_from_the_list else event_page)


@blueprint.post("/times")
def set_time(club: str, event_id: int) -> ResponseReturnValue:
    def fixed(now: Club) -> Club:
        event = events.of_kind(now, event_id, WeeklyRally)
        return rally_fixes.set_time(now, event, parse(RightTime, read_body()))

    def work() -> ResponseReturnValue:
        events.organise(club, phone(), fixed)
        return replies.done(club, event_id)

    return replies.change_or_show(club, event_id, work, event_page)
