"""The home page and the pages one tap below it, the choices of language and theme, and the health check."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.club.manage import clubs_of, is_a_club
from models.club.night_tables import club_with_the_night
from models.club.store import clubs
from models.club.tables import delete_table
from models.codes import find_code, read_code
from models.table.listings import is_host, tables_of
from models.table.store import store
from rules.refusal import Damaged, Forbidden, NotFound, Refusal, SlowDown
from views.http.form_errors import FormError
from views.http.guards import require_not_guessing
from views.http.phone import SCREEN_THEME, is_owner, phone, remember
from views.site.errors import count_wrong_code
from views.table.games import presenters
from views.words import language

blueprint = Blueprint("home", __name__)
TABLES_LISTED = 20


def _home_page(refusal: Refusal | None = None) -> ResponseReturnValue:
    fault = FormError(refusal)
    tables = tables_of(phone(), TABLES_LISTED)
    values = {"tables": tables, "clubs": clubs_of(phone()), "owner": is_owner(), "fault": fault}
    return render_template("site/home.html", **values), fault.status


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return _home_page()


@blueprint.get("/clubs")
def your_clubs(refusal: Refusal | None = None) -> ResponseReturnValue:
    """This phone's clubs, and the form that starts one. That form's refusal is shown here."""
    fault = FormError(refusal)
    return render_template("site/clubs.html", clubs=clubs_of(phone()), fault=fault), fault.status


@blueprint.get("/tools")
def tools(refusal: Refusal | None = None) -> ResponseReturnValue:
    """Each game's pages that need no table, and the form that imports a file. Its refusal is shown here."""
    fault = FormError(refusal)
    return render_template("site/tools.html", fault=fault), fault.status


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    code = find_code(request.args.get("code", ""))
    try:
        require_not_guessing(code)
        if club_with_the_night(code):
            return redirect(f"/n/{code}")
        return redirect(f"/c/{code}" if is_a_club(code) else f"/t/{store().load(code).code}")
    except (NotFound, SlowDown) as refusal:
        return _home_page(count_wrong_code(refusal))


@blueprint.post("/damaged/<code>/delete")
def delete_damaged(code: str) -> ResponseReturnValue:
    """Let a host delete a damaged table. A table that can be read is deleted only on the owner's page."""
    code = read_code(code)
    if not (is_owner() or is_host(code, phone())):
        raise Forbidden("host_only")
    try:
        store().require_readable(code)
    except Damaged:
        delete_table(code)
    return redirect("/", 303)


@blueprint.post("/damaged/clubs/<club_code>/delete")
def delete_damaged_club(club_code: str) -> ResponseReturnValue:
    """Let a keeper delete a damaged club. A club that can be read is deleted only on the owner's page."""
    code = read_code(club_code)
    if not any(club.code == code and club.is_kept for club in clubs_of(phone())):
        raise Forbidden("keeper_only")
    try:
        clubs().stored(code)
    except Damaged:
        clubs().delete(code)
    return redirect("/", 303)


@blueprint.get("/<game>/rules")
def rules(game: str) -> str:
    return render_template("site/rules.html", presenter=presenters().get(game) or abort(404))


@blueprint.post("/language")
def choose_language() -> ResponseReturnValue:
    if request.form.get("language") in language.LANGUAGES:
        remember(language.COOKIE, request.form["language"])
    return _back_to_the_page()


@blueprint.post("/screen-theme")
def choose_screen_theme() -> ResponseReturnValue:
    remember(SCREEN_THEME, "light" if request.form.get("theme") == "light" else "dark")
    return _back_to_the_page()


def _back_to_the_page() -> ResponseReturnValue:
    back = request.referrer or ""
    # A page that answered a post, such as a failed import, cannot be asked for again.
    is_a_page = back.startswith(request.host_url) and current_app.url_map.bind("").test(urlsplit(back).path)
    return redirect(back if is_a_page else "/", 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    store().versions([])
    return jsonify(status="ok")
