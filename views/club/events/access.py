"""Who may take part in an event: a keeper, a member, or a phone that has the event's key."""

import hmac

from models.club.saved_club import SavedClub
from rules.club.events.rally import attempts_of
from rules.club.stored_events import Event, WeeklyRally
from rules.refusal import Forbidden
from views.http.address import public_url
from views.http.phone import phone, remember, remembered, signed
from views.http.urls import url_for

COOKIE = "events"
EVENTS_REMEMBERED = 10


def _proof(saved_club: SavedClub, event: Event) -> str:
    """A new link for the club voids this, as it does everything else that was shared."""
    return signed(f"event {saved_club.code} {event.key}")


def _require_key(event: Event, key: str) -> None:
    if not (key and hmac.compare_digest(key.encode(), event.key.encode())):
        raise Forbidden("event_key_needed", "key")


def admit(saved_club: SavedClub, event: Event, key: str) -> None:
    """Remember that this phone has opened the event's link."""
    _require_key(event, key)
    proofs = dict.fromkeys([_proof(saved_club, event), *remembered(COOKIE).split(".")])
    remember(COOKIE, ".".join(list(filter(None, proofs))[:EVENTS_REMEMBERED]))


def is_admitted(saved_club: SavedClub, event: Event) -> bool:
    is_driving = isinstance(event, WeeklyRally) and bool(attempts_of(event, phone()))
    has_the_link = _proof(saved_club, event) in remembered(COOKIE).split(".")
    return saved_club.belongs(phone()) or is_driving or has_the_link


def require_admitted(saved_club: SavedClub, event: Event, key: str | None = None) -> None:
    if key is not None or not is_admitted(saved_club, event):
        _require_key(event, key or "")


def link(saved_club: SavedClub, event: Event) -> str:
    path = url_for("club.events.people.enter", club=saved_club.code, event_id=event.id, key=event.key)
    return f"{public_url()}{path}"
