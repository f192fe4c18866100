"""What each game's demo is played with."""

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
    """A night part-way through. The visitor drives red, and logs for every car that no other phone has."""

    game_log: GameLog
    other_phones_cars: tuple[Colour, ...] = ()
    #: With these, the demo's club has a season of this game, and the night counts for it.
    season_tracks: tuple[str, ...] = ()


def play(game_log: GameLog, kind: str, **fields: Any) -> GameLog:
    return game_log.play(game_log.parse({"kind": kind, **fields}), Author("demo", fields.get("car")))


def seated(game: type[Game[Any]], settings: dict[str, Any], cars: Sequence[Colour]) -> GameLog:
    game_log = GameLog.open(game, settings, seed=1)
    for car in cars:
        game_log = play(game_log, "join", car=car, name=DRIVERS[car])
    return play(game_log, "start", as_listed=True)
