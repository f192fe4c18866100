"""The pages that belong to no table."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from models.history import tables_of
from models.store import store
from rules.refusal import NotFound, Refusal, SlowDown
from views import language
from views.errors import counted
from views.faults import Fault
from views.games import PRESENTERS
from views.guards import require_not_guessing
from views.phone import is_owner, phone, remember

blueprint = Blueprint("home", __name__)
TABLES_LISTED = 20


def home_page(refusal: Refusal | None = None) -> ResponseReturnValue:
    fault = Fault(refusal)
    tables = tables_of(phone(), TABLES_LISTED)
    return render_template("home.html", tables=tables, owner=is_owner(), fault=fault), fault.status


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return home_page()


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    code = read_code(request.args.get("code", ""))
    try:
        require_not_guessing(code)
        return redirect(f"/t/{store().load(code).code}")
    except (NotFound, SlowDown) as refusal:
        return home_page(counted(refusal))


@blueprint.get("/<game>/rules")
def rules(game: str) -> str:
    return render_template("rules.html", game_id=game, presenter=PRESENTERS.get(game) or abort(404))


@blueprint.post("/language")
def choose_language() -> ResponseReturnValue:
    if request.form.get("language") in language.LANGUAGES:
        remember(language.COOKIE, request.form["language"])
    back = request.referrer or ""
    # A page that answered a post, such as a failed import, cannot be asked for again.
    is_a_page = back.startswith(request.host_url) and current_app.url_map.bind("").test(urlsplit(back).path)
    return redirect(back if is_a_page else "/", 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    store().versions([])
    return jsonify(status="ok")
