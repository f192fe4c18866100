"""Who may find a club's tables: a keeper, a member, or a phone that has scanned tonight's code."""

import hmac

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue

from models.club.house import Clubhouse
from models.club.nights import club_with_the_night
from models.club.store import clubs
from models.codes import read_code
from models.store import store
from rules.refusal import Forbidden, NotFound
from views import replies
from views.address import public_url
from views.guards import require_not_guessing
from views.phone import phone, remember, remembered, signed

COOKIE = "night"
blueprint = Blueprint("door", __name__)
at_a_table = replies.table_routes("table")
blueprint.register_blueprint(at_a_table)


def _proof(house: Clubhouse) -> str:
    return signed(f"night {house.code} {house.night_code} {house.today}")


def is_admitted(house: Clubhouse) -> bool:
    has_scanned = house.tonight and hmac.compare_digest(remembered(COOKIE).encode(), _proof(house).encode())
    return house.belongs(phone()) or bool(has_scanned)


def require_admitted(house: Clubhouse) -> None:
    if not is_admitted(house):
        raise Forbidden("night_code_needed")


def night_link(house: Clubhouse) -> str:
    return f"{public_url()}/n/{house.night_code}"


@blueprint.get("/n/<typed>")
def scan(typed: str) -> ResponseReturnValue:
    require_not_guessing(code := read_code(typed))
    house = club_with_the_night(code)
    if house is None:
        raise NotFound("night_unknown", "code")
    if not house.tonight:
        raise NotFound("night_is_over", "code")
    remember(COOKIE, _proof(house))
    return redirect(f"/c/{house.code}/table")


@at_a_table.get("/tonight")
def on_to_the_new_deal(code: str) -> ResponseReturnValue:
    """For a phone that was waiting at a table when the tables were dealt again."""
    house = clubs().stored(store().load(code).club or "")
    if not is_admitted(house):
        raise Forbidden("dealt_again_scan")
    return redirect(f"/c/{house.code}/table")
