"""Who may find a club's tables: a keeper, a member, or a phone that has scanned tonight's code."""

import hmac

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue

from models.club.night_tables import club_with_the_night
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.codes import read_code
from models.table.store import store
from rules.refusal import Forbidden, NotFound
from views.http.address import public_url
from views.http.guards import require_not_guessing
from views.http.phone import phone, remember, remembered, signed
from views.table import replies

COOKIE = "night"
blueprint = Blueprint("access", __name__)
at_a_table = replies.table_routes("table")
blueprint.register_blueprint(at_a_table)


def _proof(saved_club: SavedClub) -> str:
    return signed(f"night {saved_club.code} {saved_club.night_code} {saved_club.today}")


def is_admitted(saved_club: SavedClub) -> bool:
    has_scanned = saved_club.tonight and hmac.compare_digest(
        remembered(COOKIE).encode(), _proof(saved_club).encode()
    )
    return saved_club.belongs(phone()) or bool(has_scanned)


def require_admitted(saved_club: SavedClub) -> None:
    if not is_admitted(saved_club):
        raise Forbidden("night_code_needed")


def night_link(saved_club: SavedClub) -> str:
    return f"{public_url()}/n/{saved_club.night_code}"


@blueprint.get("/n/<typed>")
def scan(typed: str) -> ResponseReturnValue:
    require_not_guessing(code := read_code(typed))
    saved_club = club_with_the_night(code)
    if saved_club is None:
        raise NotFound("night_unknown", "code")
    if not saved_club.tonight:
        raise NotFound("night_is_over", "code")
    remember(COOKIE, _proof(saved_club))
    return redirect(f"/c/{saved_club.code}/table")


@at_a_table.get("/tonight")
def on_to_the_new_deal(code: str) -> ResponseReturnValue:
    """Send a phone that was waiting at a table on to the new deal, after the tables were dealt again."""
    saved_club = clubs().stored(store().load(code).club or "")
    if not is_admitted(saved_club):
        raise Forbidden("dealt_again_scan")
    return redirect(f"/c/{saved_club.code}/table")
