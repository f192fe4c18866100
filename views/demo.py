"""What each game's demo is played with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.colours import Colour
from rules.game import Game
from rules.log import Author
from rules.night import Night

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

    night: Night
    other_phones_cars: tuple[Colour, ...] = ()
    #: With these, the demo's club has a season of this game, and the night counts for it.
    season_tracks: tuple[str, ...] = ()


def play(night: Night, kind: str, **fields: Any) -> Night:
    return night.play(night.parse({"kind": kind, **fields}), Author("demo", fields.get("car")))


def seated(game: type[Game[Any]], settings: dict[str, Any], cars: Sequence[Colour]) -> Night:
    night = Night.open(game, settings, seed=1)
    for car in cars:
        night = play(night, "join", car=car, name=DRIVERS[car])
    return play(night, "start", as_listed=True)
