"""The standings in words."""

from collections.abc import Sequence
from typing import Any

from rules.game import Game
from views.table.presenter import Position
from views.words.language import _
from views.words.names import name_of
from views.words.shared import and_joined


def winners_line(game: Game[Any], positions: Sequence[Position]) -> str:
    """The headline over a podium."""
    winners = [name_of(game, position.car) for position in positions if position.rank == 1]
    if len(winners) > 1:
        return _("%(names)s share the win!", names=and_joined(winners))
    return _("%(name)s wins!", name=winners[0]) if winners else _("Nobody finished")
