"""What only the machine's owner sees: every table, and the records that they add up to."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from models.history import careers, route_records, tables_of, without_copies
from models.store import store
from rules.games import GAMES
from rules.refusal import Forbidden
from views.phone import become_owner, is_owner, phone

blueprint = Blueprint("owner", __name__, url_prefix="/owner")


@blueprint.before_request
def admit() -> None:
    if request.endpoint != "owner.enter" and not is_owner():
        raise Forbidden("owner_only")


@blueprint.get("/key/<key>")
def enter(key: str) -> ResponseReturnValue:
    """The redirect takes the key out of the address bar."""
    if not become_owner(key):
        raise Forbidden("wrong_key")
    return redirect("/" if "home" in request.args else "/owner")


@blueprint.get("")
def overview() -> str:
    tables = tables_of(None)
    nights = without_copies(tables)
    records = {game: careers(nights, game) for game in GAMES}
    return render_template("owner.html", tables=tables, careers=records, routes=route_records(nights))


@blueprint.post("/tables/<code>/host")
def take_over(code: str) -> ResponseReturnValue:
    table = store().change(read_code(code), lambda table: table.with_seat(phone(), host=True))
    return redirect(f"/t/{table.code}", 303)


@blueprint.post("/tables/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    store().delete(read_code(code))
    return redirect("/owner", 303)
