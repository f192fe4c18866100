"""What every game's highlights share: how many are shown, and whom they name."""

from collections.abc import Iterable
from typing import Any

from rules.colours import Colour
from rules.game import Game
from views.table.presenter import Highlight
from views.words.names import short_name
from views.words.shared import and_joined

MOST_HIGHLIGHTS = 3
#: A highlight that more drivers share is left out.
MOST_NAMES = 3


def first_few(*found: Highlight | None) -> list[Highlight]:
    """The highlights to show, of those that were looked for. The most telling come first."""
    return [highlight for highlight in found if highlight][:MOST_HIGHLIGHTS]


def leaders(scores: Iterable[tuple[Colour, int]]) -> tuple[list[Colour], int]:
    """The cars that share the best score, and that score. A score of 0 has no leaders."""
    scores = list(scores)
    best = max((score for _car, score in scores), default=0)
    return list(dict.fromkeys(car for car, score in scores if score == best > 0)), best


def few_names(game: Game[Any], cars: list[Colour]) -> str:
    """The drivers' names, or "" if there are none or too many to be worth naming."""
    return and_joined([short_name(game, car) for car in cars]) if 0 < len(cars) <= MOST_NAMES else ""
