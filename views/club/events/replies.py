"""What an event's routes share: its pages' values, and answering a change."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, jsonify, redirect
from flask.typing import ResponseReturnValue

from models.club import events
from models.club.saved_club import SavedClub
from rules.club.stored_events import Event
from rules.refusal import Forbidden, Invalid, Stale, TooLarge
from views.club import replies
from views.club.events import access
from views.club.events.state import state
from views.http.form_errors import FormError
from views.http.guards import routes_under_a_code
from views.http.phone import phone
from views.http.request_body import wants_json
from views.http.urls import url_for

#: A page that can show a refusal.
Page = Callable[[SavedClub, Event, FormError], str]


def event_routes(name: str) -> Blueprint:
    """A blueprint under /c/CODE/events/ID. Its routes are given `club` and `event_id`."""
    blueprint = routes_under_a_code(name, "/c", "club")
    blueprint.url_prefix = f"{blueprint.url_prefix}/events/<int:event_id>"
    return blueprint


def found(code: str, event_id: int) -> tuple[SavedClub, Event]:
    """The up-to-date club and its event, ready to be shown to this phone."""
    saved_club = events.as_shown_to(code, phone(), event_id)
    return saved_club, saved_club.club.event(event_id)


def for_keeper(code: str, event_id: int) -> tuple[SavedClub, Event]:
    saved_club = replies.club_for_keeper(code)
    return saved_club, saved_club.club.event(event_id)


def page(
    name: str, saved_club: SavedClub, event: Event, fault: FormError | None = None, /, **values: Any
) -> str:
    """Render an event's page. Besides a club's values it gets `event`, `invitation` and `at`.

    `at("rounds.draw")` is the URL of one of this event's routes. `invitation` is the link that lets people
    take part, or "" for a phone that may not know it.
    """

    def at(endpoint: str, **more: Any) -> str:
        return url_for(f"club.events.{endpoint}", club=saved_club.code, event_id=event.id, **more)

    link = access.link(saved_club, event) if access.is_admitted(saved_club, event) else ""
    return replies.page(
        f"events/{name}",
        saved_club,
        fault,
        event=event,
        game_shown=event.game,
        at=at,
        invitation=link,
        **values,
    )


def done(code: str, event_id: int, then: str = "", status: int = 200) -> ResponseReturnValue:
    """Answer a change with the event as JSON, or with a redirect to the event's page `then`."""
    if wants_json():
        return jsonify(state(*found(code, event_id))), status
    return redirect(f"/c/{code}/events/{event_id}{then}", 303)


def change_or_show(
    code: str, event_id: int, work: Callable[[], ResponseReturnValue], form: Page
) -> ResponseReturnValue:
    """Make a change. If it is refused, show a page again with the error and all that was typed."""
    try:
        return work()
    except (Invalid, Stale, TooLarge, Forbidden) as refusal:
        if wants_json() or refusal.reason in ("keeper_only", "event_key_needed", "not_your_table"):
            raise
        fault = FormError(refusal)
        return form(*found(code, event_id), fault), fault.status
