"""A first game: the tap that opens its table, and the notice and dialog that lead through its guide."""

from dataclasses import dataclass
from typing import cast

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from models.table.play import open_table
from rules.heat.game import Championship
from views.heat import following, guide
from views.http import passphrase, passphrase_page
from views.http.phone import opener, phone
from views.http.request_body import Form
from views.table import replies
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable
from views.words.language import _

blueprint = Blueprint("first_game", __name__)
SETTINGS = {"track": "usa", "laps": 1, "first_game": True}


@blueprint.route("/first-game", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    """The home page posts here. A phone that has yet to give the passphrase gets a link instead."""
    if request.method != "POST":
        is_locked_out = passphrase.is_locked_out()
        return (
            passphrase_page.page(request.path) if is_locked_out else render_template("heat/first_game.html")
        )
    passphrase.require_given()
    settings = SETTINGS | following.CHOICES[following.last_choice()]
    return replies.created(
        open_table(Championship.id, settings, phone(), opener(request.form.get("_once"), settings))
    )


def offers(me: ViewerAtTable) -> list[Offer]:
    """first-game.js opens each of these once, and knows them by the start of their ids."""
    game = cast(Championship, me.table.game)
    if not (me.seat.seated and guide.applies_to(game)):
        return []
    if game.phase == "lobby":
        return [Offer("guide-box", _("What to take from the box"), _("Show"), dialog="guide")]
    return [Offer("guide-round", _("The first round, step by step"), _("Show"), dialog="guide")]


@dataclass(frozen=True)
class GuideDialog:
    step: guide.Step
    #: The step's number, from 1, and how many steps there are so far. The round's come with the start.
    number: int
    steps: int
    #: Where the step is in its own part of the guide, such as "First round, 1 of 9".
    progress: str


def dialog(me: ViewerAtTable, form: Form) -> GuideDialog:
    """The step that the query names. Without one it is the first of the set-up, or of the round."""
    game = cast(Championship, me.table.game)
    set_up, first_round = guide.set_up(game), guide.first_round(game)
    steps = [*set_up, *first_round]
    asked = form.get("step", len(set_up) + 1 if first_round else 1, type=int)
    number = min(max(1, asked), len(steps))
    if number <= len(set_up):
        progress = _("Setting up, %(step)d of %(steps)d", step=number, steps=len(set_up))
    else:
        progress = _("First round, %(step)d of %(steps)d", step=number - len(set_up), steps=len(first_round))
    return GuideDialog(steps[number - 1], number, len(steps), progress)
