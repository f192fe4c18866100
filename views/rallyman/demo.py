"""The demo's rally, which is played part of the way through with the real rules."""

from random import Random
from typing import Any, cast

from rules.colours import Colour
from rules.game_log import GameLog
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import corners_behind, corners_in
from rules.rallyman.tyres_and_weather import hand_of
from views.table.demo import DRIVERS, Demo, play, seated

TURNS_A_STAGE = 12
CORNERS = "3/4 2/3/2 4/5 1/2 3/4/3 2/3"
ROUTES = ("J0-J4 / V2-V6", "C8-C3 / J1-J4", "L2-L7 / C5-C0")


def rally_turn(rally: Rally, car: Colour, random: Random) -> dict[str, Any]:
    """A turn such as a driver might take."""
    run = rally.run(car)
    hand = hand_of(rally, car)
    if run.may_fit_spare:
        return {"kind": "spare", "car": car}
    gear = min(hand.top_gear, random.choice((2, 2, 3, 3, 4, 4, 5)))
    ahead = list(enumerate(corners_in(rally), 1))[corners_behind(rally, car) :]
    corners = [
        {"corner": number, "gear": min(gear, corner.inner), "line": "inner"}
        for number, corner in ahead[: run.turns % 2]
    ]
    attack = (
        {"rolled": min(random.randint(gear, 6), hand.gear_dice + hand.gas_dice)}
        if random.random() < 0.4
        else {}
    )
    if attack and random.random() < 0.15:
        return {"kind": "turn", "car": car, "crash": True, "damage": int(not run.damage), **attack}
    return {
        "kind": "turn",
        "car": car,
        "gear": gear,
        "corners": corners,
        "punctures": int(not run.flats and random.random() < 0.06),
        **attack,
    }


def rally() -> Demo:
    random = Random(11)
    stages = [{"route": route, "corners": CORNERS} for route in ROUTES]
    game_log = seated(Rally, {"title": "Friday night rally", "stages": stages}, list(DRIVERS)[:4])
    game_log = _rounds(game_log, 15, random)
    for car in game_log.game.drivers:
        game_log = play(game_log, "finish", car=car)
    return Demo(_rounds(play(game_log, "start"), 6, random), tuple(DRIVERS)[1:4])


def _rounds(game_log: GameLog, rounds: int, random: Random) -> GameLog:
    """Cars start a round apart, and each is home after the same number of turns."""
    order = cast(Rally, game_log.game).order
    for number in range(rounds):
        for car in order[max(0, number + 1 - TURNS_A_STAGE) : number + 1]:
            game_log = play(game_log, **rally_turn(cast(Rally, game_log.game), car, random))
    return game_log
