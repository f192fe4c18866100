"""Where the shared pages find this game's words, dialogs, set-up form and own pages."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint

from rules.game_log import GameLog
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from rules.log import Entry, Fact
from rules.refusal import Refusal
from views.heat import (
    cannot_pay,
    corner_check,
    correction_words,
    demo,
    entry_words,
    first_game,
    following,
    highlights,
    last_entry,
    match_board,
    odds,
    offers,
    panels,
    payments,
    questions,
    refusals,
    results,
    setup_form,
    solo,
    template_helpers,
    track_editor,
    turn_form,
)
from views.heat.words import TRACKS
from views.http.request_body import Form
from views.table.demo import Demo
from views.table.panels import Panel
from views.table.presenter import Box, Cell, Highlight, Offer, Position, Presenter
from views.table.questions import Question
from views.table.viewer import ViewerAtTable
from views.words.language import N_

pages = Blueprint("heat", __name__)
pages.register_blueprint(corner_check.blueprint)
pages.register_blueprint(first_game.blueprint)
pages.register_blueprint(track_editor.blueprint)


class HeatPresenter(Presenter[Championship, HeatSettings]):
    rules = Championship
    name = N_("Heat")
    boxes: Mapping[str, Box] = {"": Box("Heat: Pedal to the Metal", 366013)}
    titles = tuple(TRACKS.values())
    wording = refusals.WORDING
    pages = pages
    solo = solo.HeatSolo()
    helpers = template_helpers
    panels: Mapping[str, Panel] = {
        "turn": turn_form.values,
        "recheck": panels.recheck,
        "ledger": panels.ledger,
        "correct": panels.correct,
        "match": match_board.dialog,
        "risk": odds.dialog,
        "cars": panels.cars,
        "cannot-pay": cannot_pay.dialog,
        "top-speeds": panels.top_speeds,
        "conditions": panels.conditions,
        "legend": panels.legend,
        "result": panels.result,
        "place": panels.place,
        "guide": first_game.dialog,
    }
    amends: Mapping[str, str] = {"turn": "recheck", "result": "result", "finish": "place"}
    open_to_all = ("turn",)
    of_one_part = ("round", "verdict")

    def part_title(self, part: int) -> str:
        return correction_words.part_title(part)

    def describe(self, fact: Fact, game: Championship) -> str:
        return entry_words.describe(fact, game)

    def describe_change(
        self, figure: str, before: int | None, after: int | None, part: int, game: Championship
    ) -> str:
        return correction_words.describe_change(figure, before, after, part, game)

    def result_rows(self, game: Championship) -> list[list[Cell]]:
        return results.rows(game)

    def result_lines(self, game: Championship) -> list[str]:
        return results.lines(game)

    def standings(self, game: Championship) -> list[Position]:
        return results.standings(game)

    def running_order(self, game: Championship) -> list[Position]:
        return results.running(game)

    def settings_to_form(self, settings: HeatSettings) -> Form:
        return setup_form.to_form(settings)

    def settings_from_form(self, form: Form, present: HeatSettings | None) -> dict[str, Any]:
        return setup_form.from_form(form, present)

    def settings_for_track(self, title: str) -> dict[str, Any]:
        track_ids = {name: track_id for track_id, name in TRACKS.items()}
        return following.CHOICES["check"] | ({"track": track_ids[title]} if title in track_ids else {})

    def usual_choices(self) -> Mapping[str, str]:
        return {"depth": following.last_choice()}

    def remember_choices(self, form: Form) -> None:
        following.remember_choice(form.get("depth", ""))

    def setup_values(self, form: Form, game: Championship | None) -> object:
        return setup_form.values(form, game)

    def setup_actions(self, me: ViewerAtTable, form: Form) -> list[dict[str, Any]]:
        return setup_form.actions(me, form)

    def moments(self, game_log: GameLog) -> Mapping[int, str]:
        return correction_words.moments(game_log)

    def question(self, me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
        return questions.question(me, refusal, tap)

    def preview_state(self, me: ViewerAtTable) -> str:
        return turn_form.preview_state(me)

    def podium(self, game: Championship) -> list[Position]:
        return results.podium(game)

    def highlights(self, game_log: GameLog) -> list[Highlight]:
        return highlights.highlights(game_log)

    def entry_beside_undo(self, me: ViewerAtTable) -> Entry | None:
        return last_entry.entry_beside_undo(me)

    def offers(self, me: ViewerAtTable) -> list[Offer]:
        return [*offers.offers(me), *solo.grid_offers(me), *first_game.offers(me)]

    def headlines(self, game_log: GameLog) -> list[tuple[Entry, str]]:
        return payments.headlines(game_log)

    def demo(self) -> Demo:
        return demo.race()
