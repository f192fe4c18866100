"""Sprint, the smallest game that Codriver can host: roll a die, and the first car past the line wins.

It shows how a game is added. In the app, `rules.py` would be `rules/sprint/`, this file `views/sprint/` and
the templates `templates/sprint/`, with `static/css/sprint.css` and `static/js/sprint/` if it needs them.
"""

from flask import Blueprint

from tests.sprint.rules import Rolled, Sprint
from views.table.presenter import Presenter
from views.words.names import name_of
from views.words.refusals import Wording
from views.words.shared import from_to


class SprintPresenter(Presenter):
    rules = Sprint
    name = "Sprint"
    wording = Wording({"six_again": "Nobody rolls two sixes in a row."}, {"pips": "Pips"})
    pages = Blueprint("sprint", __name__, template_folder="templates")

    def part_title(self, part):
        return f"Sprint {part}"

    def describe(self, fact, game):
        return f"rolls {fact.pips}" if isinstance(fact, Rolled) else "The sprint starts"

    def describe_change(self, figure, before, after, part, game):
        return f"space {from_to(before, after)}"

    def result_rows(self, game):
        return [["Name", "Space"], *([game.name(car), game.space(car)] for car in game.standings)]

    def result_lines(self, game):
        return [f"{name_of(game, car)} {game.space(car)}" for car in game.standings]


PRESENTER = SprintPresenter()
