"""The replies that a table's routes share, each in the form that the sender asked for."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, jsonify, redirect
from flask.typing import ResponseReturnValue

from models.table.table import Table
from views.http.address import join_url
from views.http.guards import routes_under_a_code
from views.http.phone import phone
from views.http.request_body import wants_fragment, wants_json
from views.table import live
from views.table.club_context import club_context
from views.table.viewer import Viewer


def table_routes(name: str) -> Blueprint:
    """A blueprint under /t/CODE. Its routes are given the table's code as `code`."""
    return routes_under_a_code(name, "/t", "code")


def state(table: Table) -> dict[str, Any]:
    """A table's state as JSON for this phone. docs/api.md describes it."""
    game, seat = table.game, table.seat(phone())
    club = club_context(table, phone())
    return {
        "code": table.code,
        "url": join_url(table),
        "game": game.id,
        "phase": game.phase,
        "entry": table.game_log.latest,
        "settings": game.settings.model_dump(mode="json"),
        "locked": table.locked,
        "next_table": table.next_code_for(phone()),
        "club": club.code if club and seat.seated else None,
        "you": {"host": seat.host, "cars": seat.cars, "wants": seat.wants, "tag": table.tag(phone())},
        **game.summary(),
    }


def changed(table: Table) -> ResponseReturnValue:
    """The reply to a change: the JSON state, the new view for a script, or a redirect for a plain form."""
    if wants_json():
        return jsonify(state(table))
    if wants_fragment():
        return live.draw(table, Viewer.asking())
    viewer = Viewer.asking()
    page = "" if viewer.page == "table" else f"/{viewer.page}"
    return redirect(f"/t/{table.code}{page}?{urlencode(viewer.narrowed())}".rstrip("?"), 303)


def entered(table: Table) -> ResponseReturnValue:
    """The reply to being given a seat from outside the table: the JSON state, or a redirect to the table."""
    return jsonify(state(table)) if wants_json() else redirect(f"/t/{table.code}", 303)


def created(table: Table) -> ResponseReturnValue:
    """The reply to opening a table: the JSON state, or a redirect to the table."""
    if wants_json():
        return jsonify(state(table)), 201, {"Location": f"/t/{table.code}"}
    return redirect(f"/t/{table.code}", 303)
