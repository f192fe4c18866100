"""The demo's race, which is played part of the way through the real rules."""

import math
from functools import partial
from random import Random
from typing import Any, cast

from rules.colours import Colour
from rules.heat.actions import TurnFields
from rules.heat.decide.turns import BASE_SPEEDS, complete_turn, drive
from rules.heat.game import Championship
from rules.refusal import Referee, Refusal
from views.table.demo import DRIVERS, Demo, play, seated


def heat_turn(game: Championship, car: Colour, random: Random) -> dict[str, Any]:
    """A plausible turn: the best of a few random hands, with some of the options that are allowed."""
    gears = [gear for gear in BASE_SPEEDS if abs(gear - game.race.cars[car].gear) <= 1]
    hands = [{"gear": gear, "speed": sum(random.choices(range(1, 5), k=gear))} for gear in gears * 3]
    worth = partial(_worth, game, car)
    turn: dict[str, Any] = max(hands, key=worth)
    for name, value, chance in (
        ("cooldown", random.randint(1, 2), 0.9),
        ("boost", random.randint(1, 4), 0.15),
        ("adrenaline", True, 0.6),
        ("slipstream", True, 0.9),
    ):
        if random.random() < chance and worth(turn | {name: value}) >= worth(turn) - 1:
            turn = turn | {name: value}
    return {"kind": "turn", "car": car, **turn}


def _worth(game: Championship, car: Colour, turn: dict[str, Any]) -> float:
    try:
        fact = complete_turn(drive(game.race, car, TurnFields(**turn), Referee()), 1)
    except Refusal:
        return -math.inf
    return (
        -fact.speed - 99 if fact.should_spin else fact.total_speed + 1.5 * (fact.engine_after - fact.engine)
    )


def race() -> Demo:
    """The visitor logs for every car, as a race waits for each in turn."""
    random = Random(4)
    game_log = seated(Championship, {"title": "Club championship", "depth": "full"}, list(DRIVERS))
    while (game := cast(Championship, game_log.game)).race.round < 5 or game.race.next != "red":
        game_log = play(game_log, **heat_turn(game, cast(Colour, game.race.next), random))
    return Demo(game_log, season_tracks=("USA", "Italy", "France", "Great Britain"))
