"""The solo page: a form that opens a table and starts it at once, and the player's record."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from models.table.play import open_and_log
from models.table.solo import solo_history
from models.table.table import Table
from rules.actions import Join
from rules.colours import COLOURS
from rules.fields import NAME_LENGTH, parse
from rules.refusal import Refusal
from views.http import passphrase, passphrase_page
from views.http.form_errors import FormError
from views.http.phone import opener, phone, remember, remembered
from views.http.request_body import Form, wants_fragment
from views.table import replies
from views.table.games import presenters
from views.table.presenter import AnyPresenter
from views.words.shared import colour_name

blueprint = Blueprint("solo", __name__)


@blueprint.route("/<game>/solo", methods=["GET", "POST"])
def page(game: str) -> ResponseReturnValue:
    presenter = presenters().get(game)
    if presenter is None or presenter.solo is None:
        abort(404)
    if request.method != "POST":
        if passphrase.is_locked_out() and not wants_fragment():
            return passphrase_page.page(request.full_path.rstrip("?"))
        return _form(presenter)
    try:
        passphrase.require_given()
        return replies.created(_start(presenter, request.form))
    except Refusal as refusal:
        return _form(presenter, refusal)


def _start(presenter: AnyPresenter, form: Form) -> Table:
    """A player who types no name is called by the car's colour, as a Legend is."""
    assert presenter.solo
    car, name = form.get("_car", COLOURS[0]), form.get("_name", "").strip()
    player = parse(Join, {"car": car, "name": name or colour_name(car if car in COLOURS else COLOURS[0])})
    settings = {**presenter.settings_from_form(form, None), "solo": True}
    actions = [
        {"kind": "join", "car": player.car, "name": player.name},
        *presenter.solo.rivals(form, player.car),
        {"kind": "start"},
    ]
    table = open_and_log(
        presenter.id, settings, actions, phone(), opener(form.get("_once"), settings, actions)
    )
    remember("name", player.name if name else "")
    remember("colour", player.car)
    presenter.remember_choices(form)
    return table


def _form(presenter: AnyPresenter, refusal: Refusal | None = None) -> ResponseReturnValue:
    """Render the page. It fetches its form again whenever a choice changes what else that asks."""
    assert presenter.solo
    history, fault = solo_history(presenter.id, phone()), FormError(refusal)
    last = history.last_table
    form: Form = request.form or request.args
    if not (refusal or wants_fragment()):
        form = presenter.solo.form(last.game if last else None)
        player = {"_name": remembered("name")[:NAME_LENGTH], "_car": remembered("colour")}
        for name, usual in {**presenter.usual_choices(), **player}.items():
            form[name] = usual
    html = render_template(
        "solo.html",
        presenter=presenter,
        form=form,
        fault=fault,
        last_table=last,
        unfinished=presenter.solo.unfinished(last.game) if last else "",
        results=history.results,
        record=presenter.solo.record(history.results),
        **vars(presenter.setup_values(form, None)),
    )
    return html, fault.status
