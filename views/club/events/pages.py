"""An event's own page."""

from flask import jsonify, request
from flask.typing import ResponseReturnValue

from models.club.events import entrant_at
from models.club.saved_club import SavedClub
from rules.club.events.standings import standings
from rules.club.stored_events import Event, Tournament
from views.club.events import replies
from views.club.events.rally_page import RallyPage
from views.club.events.sharing import as_text, on_the_podium
from views.club.events.state import state
from views.club.events.tournament_page import TournamentPage
from views.http.form_errors import FormError
from views.http.phone import phone, remembered
from views.http.request_body import wants_fragment, wants_json

blueprint = replies.event_routes("pages")


def _mark(saved_club: SavedClub) -> str:
    return f"{saved_club.version}-{saved_club.today}"


def event_page(saved_club: SavedClub, event: Event, fault: FormError | None = None) -> str:
    club, you = saved_club.club, entrant_at(saved_club, event, phone())
    page = (
        TournamentPage(standings(club, event), you)
        if isinstance(event, Tournament)
        else RallyPage(club, event, phone(), remembered("name"))
    )
    values = {"page": page, "entrant": you, "mark": _mark(saved_club), "as_text": as_text(saved_club, event)}
    podium = on_the_podium(saved_club, event)
    return replies.page(event.kind, saved_club, event, fault, podium=podium, **values)


@blueprint.get("")
def show(club: str, event_id: int) -> ResponseReturnValue:
    """The page polls with a `mark` of what it shows, and gets 204 while that is unchanged."""
    saved_club, event = replies.found(club, event_id)
    if wants_json():
        return jsonify(state(saved_club, event))
    if wants_fragment() and request.args.get("mark") == _mark(saved_club):
        return "", 204
    return event_page(saved_club, event)
