"""Sprint, the smallest game that Codriver can host: roll a die, and the first car past the line wins.

It shows how a game is added. In the app, `rules.py` would be `rules/sprint/`, this file `views/sprint/` and
the templates `templates/sprint/`, with `static/css/sprint.css` and `static/js/sprint.js` if it needs them.
"""

from flask import Blueprint

from tests.sprint.rules import Rolled, Sprint
from views.presenter import Presenter
from views.words.names import name_of
from views.words.refusals import Wording
from views.words.shared import from_to

PRESENTER = Presenter(
    rules=Sprint,
    name="Sprint",
    describe=lambda fact, _game: f"rolls {fact.pips}" if isinstance(fact, Rolled) else "The sprint starts",
    part_title=lambda part: f"Sprint {part}",
    figure=lambda _name, before, after, _part, _game: f"space {from_to(before, after)}",
    rows=lambda game: [["Name", "Space"], *([game.name(car), game.space(car)] for car in game.standings)],
    lines=lambda game: [f"{name_of(game, car)} {game.space(car)}" for car in game.standings],
    wording=Wording({"six_again": "Nobody rolls two sixes in a row."}, {"pips": "Pips"}),
    pages=Blueprint("sprint", __name__, template_folder="templates"),
)
