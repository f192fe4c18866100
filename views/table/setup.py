"""Opening a table, and changing how it is set up."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.club.night_tables import open_dealt_tables
from models.club.store import clubs
from models.club.tables import open_for
from models.codes import read_code
from models.table.play import log_actions, open_table
from models.table.store import Opener, store
from models.table.table import Table
from rules.log import Configured
from rules.refusal import Forbidden, Invalid, Refusal, Stale
from views.http import passphrase, passphrase_page
from views.http.form_errors import FormError
from views.http.guards import require_not_guessing
from views.http.phone import opener, phone
from views.http.request_body import Form, read_body, read_json, wants_fragment
from views.table import recent_entries, replies
from views.table.games import presenter_of, presenters
from views.table.viewer import Viewer, ViewerAtTable

blueprint = Blueprint("setup", __name__)
at_a_table = replies.table_routes("table")
blueprint.register_blueprint(at_a_table)


@blueprint.post("/tables")
def create() -> ResponseReturnValue:
    passphrase.require_given()
    body = read_body()
    for name in sorted(body.keys() - {"game", "settings", "id", "club"}):
        raise Invalid("field_unknown", name[:60])
    settings = body.get("settings")
    settings = read_json(settings) if isinstance(settings, str) else {} if settings is None else settings
    return replies.created(_open(body.get("game"), settings, body.get("club"), opener(body.get("id"))))


def _open(game: object, settings: object, club: object, request_to_open: Opener) -> Table:
    if club is None:
        return open_table(game, settings, phone(), request_to_open)
    return open_for(_club_code(club), game, settings, phone(), request_to_open)


def _club_code(given: object) -> str:
    code = read_code(str(given))
    require_not_guessing(code)
    return code


@blueprint.route("/<game>/new", methods=["GET", "POST"])
def new(game: str) -> ResponseReturnValue:
    presenter = presenters().get(game) or abort(404)
    if request.method != "POST":
        if passphrase.is_locked_out() and not wants_fragment():
            return passphrase_page.page(request.full_path.rstrip("?"))
        return _form(game, presenter.rules.set_up({}, presenter.rules.rulebook), None)
    try:
        passphrase.require_given()
        settings = presenter.settings_from_form(request.form, None)
        presenter.remember_choices(request.form)
        club, request_to_open = request.form.get("_club") or None, opener(request.form.get("_once"), settings)
        if club and (club_night := request.form.get("_night", 0, type=int)):
            open_dealt_tables(code := _club_code(club), club_night, settings, phone(), request_to_open)
            return redirect(f"/c/{code}/night", 303)
        return replies.created(_open(game, settings, club, request_to_open))
    except Refusal as refusal:
        return _form(game, None, None, refusal)


@at_a_table.route("/setup", methods=["GET", "POST"])
def change(code: str) -> ResponseReturnValue:
    table = store().load(code)
    table.require(phone(), "organiser")
    if table.attempt:
        raise Forbidden("course_is_fixed")
    game = table.game
    if request.method != "POST":
        return _form(game.id, game.settings, table)
    try:
        unseen = table.game_log.standing(
            after=max(0, request.form.get("_seen", table.game_log.latest, type=int))
        )
        if any(
            isinstance(entry.fact, Configured) and entry.author.seat != table.tag(phone()) for entry in unseen
        ):
            raise Stale("set_up_since")
        log_actions(code, phone(), *_actions(table, request.form))
        presenter_of(table).remember_choices(request.form)
    except Refusal as refusal:
        return _form(game.id, game.settings, table, refusal)
    return redirect(f"/t/{code}", 303)


def _form(
    game: str, settings: Any, table: Table | None, refusal: Refusal | None = None
) -> ResponseReturnValue:
    """Render the set-up form. The page fetches it again whenever a choice changes what else it asks."""
    presenter, fault = presenters()[game], FormError(refusal)
    form: Form = request.form or request.args
    if not (refusal or wants_fragment()):
        form = presenter.settings_to_form(settings)
        for name, usual in ({} if table else presenter.usual_choices()).items():
            form[name] = usual
        for name, given in request.args.lists():
            form.setlist(name, given)
    values = presenter.setup_values(form, table.game if table else None)
    host = table is None or table.seat(phone()).host
    page = render_template(
        "setup.html",
        presenter=presenter,
        table=table,
        host=host,
        saved_club=clubs().stored(_club_code(form["_club"])) if form.get("_club") and not table else None,
        foreseen=_foreseen(table, form) if table and host and table.game.parts else None,
        form=form,
        fault=fault,
        **vars(values),
    )
    return page, fault.status


def _actions(table: Table, form: Form) -> list[dict[str, Any]]:
    return presenter_of(table).setup_actions(ViewerAtTable(table, Viewer.asking()), form)


def _foreseen(table: Table, form: Form) -> recent_entries.Foreseen | None:
    with suppress(Refusal):
        for action in _actions(table, form)[-1:]:
            return recent_entries.foresee(ViewerAtTable(table, Viewer.asking()), presenter_of(table), action)
    return None
