"""The routes under /t/CODE for a table's pages, actions, previews, panels and stream.

A route only reads the request, calls `models.table` and replies. A `Refusal` that it raises becomes a
response in views/site/errors.py.
"""

import hashlib
from typing import Any

from flask import Response, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pydantic import BaseModel

from models.club import event_tables, seats
from models.table.play import latest_table, played, withdraw
from models.table.store import store
from models.table.table import Table
from rules.fields import ActionId, parse
from views.http import qr
from views.http.address import join_url
from views.http.form_errors import FormError
from views.http.phone import network, phone, remember
from views.http.request_body import read_body, wants_fragment, wants_json
from views.table import live, recent_entries, replies
from views.table.games import presenter_of
from views.table.panels import Panel, entry_asked, for_a_car, for_all
from views.table.viewer import Page, Viewer

blueprint = replies.table_routes("tables")
#: The dialogs that every game has. Each has a template of its name in templates/dialogs.
SHARED_DIALOGS: dict[str, Panel] = {
    **dict.fromkeys(("invite", "menu", "rules", "seats"), for_all),
    "driver": for_a_car,
}


class Withdrawal(BaseModel):
    tap_id: ActionId


@blueprint.get("", defaults={"page": "table"})
@blueprint.get("/<any(log, results, screen, host):page>")
def show(code: str, page: Page) -> ResponseReturnValue:
    """One of a table's pages, or only its view for a script, or the table's state as JSON."""
    table, viewer = store().load(code), Viewer.asking(page)
    if page == "host":
        table.require(phone(), "organiser")
    if wants_json():
        return jsonify(replies.state(table))
    # A tab with no stream polls here, and gets 204 while its version is the latest.
    if wants_fragment():
        return ("", 204) if request.args.get("version") == str(table.version) else live.draw(table, viewer)
    if page == "screen" and table.next_code_for(phone()) and (latest := latest_table(table)) is not table:
        return redirect(f"/t/{latest.code}/screen")
    view = Markup(live.draw(table, viewer, whole=True))
    template = "table_screen.html" if page == "screen" else "table.html"
    return render_template(template, **live.viewer_values(table, viewer), view=view)


@blueprint.post("/actions")
def log_action(code: str) -> ResponseReturnValue:
    """Log one action. Every tap is sent here."""
    action = read_body()
    if request.form and "seen" in action and not wants_json():
        # Without JavaScript a tap has no id. A double tap sends the same form twice, so its hash is one.
        action.setdefault("id", hashlib.sha256(phone().encode() + request.get_data()).hexdigest()[:32])
    # An action that names a driver may also have to find that driver among the club's members.
    log = seats.log_naming if action.get("kind") in seats.NAMING else event_tables.log_action
    table = log(code, phone(), action)
    cars = table.seat(phone()).cars
    if action.get("kind") in ("join", "rename") and cars == (action.get("car"),):
        remember("name", table.game.drivers[cars[0]].name)
        remember("colour", cars[0])
    return replies.changed(table)


@blueprint.post("/preview")
def preview(code: str) -> ResponseReturnValue:
    """What an action would do, as the JSON state after it or in words. Nothing is saved."""
    table, action = store().load(code), read_body()
    if wants_json() and action.get("kind") in seats.NAMING:
        return jsonify(replies.state(seats.named(table, seats.saved_club_of(table), phone(), action)))
    if wants_json():
        return jsonify(replies.state(played(table, phone(), action)))
    values = live.viewer_values(table, Viewer.asking())
    foreseen = recent_entries.foresee(values["me"], values["presenter"], action)
    return render_template("dialogs/_foreseen.html", foreseen=foreseen), FormError(foreseen.refusal).status


@blueprint.post("/withdraw")
def withdraw_tap(code: str) -> ResponseReturnValue:
    """Undo a tap that the phone has dropped from its queue, in case it was logged."""
    return replies.changed(withdraw(code, phone(), parse(Withdrawal, read_body()).tap_id))


@blueprint.get("/events")
def events(code: str) -> Response:
    """Open a stream of views. The response holds only the first event.

    The gateway in server/ then keeps the connection open and sends the pushes. Under a plain WSGI server the
    response ends, and the phone reconnects.
    """
    table, viewer = store().load(code), Viewer.asking()
    if admit := request.environ.get("asgi.scope", {}).get(live.ADMISSION):
        admit(table, viewer, network())
    first = live.RETRY + live.as_event(live.draw(table, viewer))
    return Response(first, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@blueprint.get("/qr.svg")
def qr_code(code: str) -> Response:
    return Response(qr.as_svg(join_url(store().load(code))), mimetype="image/svg+xml")


@blueprint.get("/entry")
def entry_dialog(code: str) -> str:
    """The dialog that amends an entry, or else the one that undoes it."""
    table = store().load(code)
    values = live.viewer_values(table, Viewer.asking())
    entry = entry_asked(values["me"], request.args)
    name = None if entry.amends else presenter_of(table).amends.get(entry.fact.kind)
    if name and (values["me"].may_fix(entry) or entry.fact.kind in values["presenter"].open_to_all):
        return _game_panel(table, name, values)
    return render_template("dialogs/entry.html", **values, entry=entry)


@blueprint.get("/<name>")
def panel(code: str, name: str) -> str:
    """A dialog or a preview: a fragment for htmx, or a page of its own without JavaScript."""
    table = store().load(code)
    values = live.viewer_values(table, Viewer.asking())
    if name in SHARED_DIALOGS:
        return render_template(
            f"dialogs/{name}.html", **values, **vars(SHARED_DIALOGS[name](values["me"], request.args))
        )
    return _game_panel(table, name, values)


def _game_panel(table: Table, name: str, values: dict[str, Any]) -> str:
    build = presenter_of(table).panels.get(name) or abort(404)
    return render_template(
        f"{table.game.id}/{name}.html", **values, **vars(build(values["me"], request.args))
    )
