"""Where the shared pages find this game's words, dialogs, set-up form and own pages."""

from collections.abc import Mapping
from typing import Any

from rules.game_log import GameLog
from rules.log import Entry, Fact
from rules.rallyman.game import Rally
from rules.rallyman.settings import RallySettings
from rules.refusal import Refusal
from views.http.request_body import Form
from views.rallyman import (
    correction_words,
    demo,
    entry_words,
    highlights,
    last_turn,
    left_over,
    pages,
    panels,
    questions,
    race_view,
    refusals,
    results,
    setup_form,
    solo,
    template_helpers,
)
from views.rallyman.pace_notes import notes_dialog, splits
from views.table.demo import Demo
from views.table.panels import Panel
from views.table.presenter import Box, Cell, Highlight, Offer, Position, Presenter
from views.table.questions import Question
from views.table.viewer import ViewerAtTable
from views.words.language import N_


class RallyPresenter(Presenter[Rally, RallySettings]):
    rules = Rally
    name = N_("Rallyman")
    boxes: Mapping[str, Box] = {
        "2009": Box("Rallyman"),
        "dirt": Box("Rallyman: DIRT"),
        "gt": Box("Rallyman: GT", 256589),
    }
    wording = refusals.WORDING
    pages = pages.blueprint
    solo = solo.RallySolo()
    helpers = template_helpers
    panels: Mapping[str, Panel] = {
        "amend": panels.amend,
        "clear-notes": notes_dialog.notes_dialog,
        "corner": panels.corner,
        "dice": panels.dice,
        "left-over": left_over.left_over_dialog,
        "missed": panels.missed,
        "my-car": panels.my_car,
        "notes": notes_dialog.notes_dialog,
        "splits": splits.splits_dialog,
        "tally": panels.tally,
    }
    amends: Mapping[str, str] = {"turn": "amend", "tally": "tally"}
    of_one_part = questions.OF_ONE_STAGE

    def part_title(self, part: int) -> str:
        return correction_words.stage_title(part)

    def describe(self, fact: Fact, game: Rally) -> str:
        return entry_words.describe(fact, game)

    def describe_change(
        self, figure: str, before: int | None, after: int | None, part: int, game: Rally
    ) -> str:
        return correction_words.figure(figure, before, after, part, game)

    def result_rows(self, game: Rally) -> list[list[Cell]]:
        return results.rows(game)

    def result_lines(self, game: Rally) -> list[str]:
        return results.lines(game)

    def standings(self, game: Rally) -> list[Position]:
        return results.standings(game)

    def running_order(self, game: Rally) -> list[Position]:
        return results.running(game)

    def highlights(self, game_log: GameLog) -> list[Highlight]:
        return highlights.highlights(game_log)

    def settings_to_form(self, settings: RallySettings) -> Form:
        return setup_form.to_form(settings)

    def settings_from_form(self, form: Form, present: RallySettings | None) -> dict[str, Any]:
        return setup_form.from_form(form, present)

    def setup_values(self, form: Form, game: Rally | None) -> object:
        return setup_form.values(form, game)

    def moments(self, game_log: GameLog) -> Mapping[int, str]:
        return correction_words.moments(game_log)

    def caveat(self, entry: Entry, game: Rally) -> str:
        return correction_words.caveat(entry, game)

    def question(self, me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
        return questions.question(me, refusal, tap)

    def entry_beside_undo(self, me: ViewerAtTable) -> Entry | None:
        return last_turn.entry_beside_undo(me)

    def is_ordinary_play(self, entry: Entry) -> bool:
        return correction_words.is_a_first_count(entry)

    def offers(self, me: ViewerAtTable) -> list[Offer]:
        return race_view.offers(me)

    def demo(self) -> Demo:
        return demo.rally()
