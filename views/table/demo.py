"""`Demo`, and the functions with which each game builds its demo table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.colours import Colour
from rules.game import Game
from rules.game_log import GameLog
from rules.log import Author

DRIVERS: dict[Colour, str] = {
    "red": "Anna",
    "blue": "Bo",
    "green": "Clara",
    "yellow": "Dan",
    "black": "Eva",
    "silver": "Søren",
}


@dataclass(frozen=True)
class Demo:
    """A game part-way through. The visitor drives red, and logs for every car that no other phone has."""

    game_log: GameLog
    other_phones_cars: tuple[Colour, ...] = ()
    #: If there are any, the demo's club has a season on these tracks, and the table counts for it.
    season_tracks: tuple[str, ...] = ()


def play(game_log: GameLog, kind: str, **fields: Any) -> GameLog:
    return game_log.play(game_log.parse({"kind": kind, **fields}), Author("demo", fields.get("car")))


def seated(game: type[Game[Any]], settings: dict[str, Any], cars: Sequence[Colour]) -> GameLog:
    """A game log in which these cars have joined and the first stage or race has started."""
    game_log = GameLog.open(game, settings, seed=1)
    for car in cars:
        game_log = play(game_log, "join", car=car, name=DRIVERS[car])
    return play(game_log, "start", as_listed=True)
