"""`--demo`: a rally and a Heat race part-way through, played through the real rules."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, cast

from flask import Flask, redirect, render_template
from flask.typing import ResponseReturnValue

from models.store import store
from models.table import Seat
from rules.fields import Colour
from rules.games import GAMES
from rules.heat.actions import TurnFields
from rules.heat.championship import Championship
from rules.heat.turn import BASE_SPEEDS, Drive
from rules.log import Author
from rules.night import Night
from rules.rallyman.rally import Rally
from rules.refusal import Referee, Refusal
from views.phone import phone

DRIVERS: dict[Colour, str] = {
    "red": "Anna",
    "blue": "Bo",
    "green": "Clara",
    "yellow": "Dan",
    "black": "Eva",
    "silver": "Søren",
}
TURNS_A_STAGE = 12
ROUTES = ("J0-J4 / V2-V6", "C8-C3 / J1-J4", "L2-L7 / C5-C0")


def play(night: Night, kind: str, **fields: Any) -> Night:
    return night.play(night.parse({"kind": kind, **fields}), Author("demo", fields.get("car")))


def seated(game: str, settings: dict[str, Any], cars: Sequence[Colour]) -> Night:
    night = Night.open(GAMES[game], settings, seed=1)
    for car in cars:
        night = play(night, "join", car=car, name=DRIVERS[car])
    return play(night, "start", as_listed=True)


def rally_turn(rally: Rally, car: Colour, random: Random) -> dict[str, Any]:
    """A turn such as a driver might take."""
    run = rally.run(car)
    hand = run.hand(rally.settings)
    if run.may_fit_spare:
        return {"kind": "spare", "car": car}
    gear = min(hand.top_gear, random.choice((2, 2, 3, 3, 4, 4, 5)))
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
        "punctures": int(not run.flats and random.random() < 0.06),
        **attack,
    }


def heat_turn(game: Championship, car: Colour, random: Random) -> dict[str, Any]:
    """The best of a few hands, with some of the extras that are allowed."""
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
        fact = Drive(game.race, 1, car, TurnFields(**turn), Referee()).fact()
    except Refusal:
        return -math.inf
    return (
        -fact.speed - 99 if fact.should_spin else fact.total_speed + 1.5 * (fact.engine_after - fact.engine)
    )


def rally() -> Night:
    random = Random(11)
    stages = [{"route": route} for route in ROUTES]
    night = seated("rallyman", {"title": "Friday night rally", "stages": stages}, list(DRIVERS)[:4])
    night = _rounds(night, 15, random)
    for car in night.game.drivers:
        night = play(night, "finish", car=car)
    return _rounds(play(night, "start"), 6, random)


def _rounds(night: Night, rounds: int, random: Random) -> Night:
    """Cars start a round apart, and each is home after the same number of turns."""
    order = cast(Rally, night.game).order
    for number in range(rounds):
        for car in order[max(0, number + 1 - TURNS_A_STAGE) : number + 1]:
            night = play(night, **rally_turn(cast(Rally, night.game), car, random))
    return night


def race() -> Night:
    random = Random(4)
    night = seated("heat", {"title": "Club championship", "depth": "full"}, list(DRIVERS))
    while (game := cast(Championship, night.game)).race.round < 5 or game.race.next != "red":
        night = play(night, **heat_turn(game, cast(Colour, game.race.next), random))
    return night


def install(app: Flask) -> str:
    """Open the two tables, and give the path of the page that seats a visitor at them."""
    # In the race the visitor logs for every car, as a race waits for each in turn.
    others = {"demo": Seat(cars=tuple(DRIVERS)[1:4])}
    with app.app_context():
        tables = {"rallyman": store().create(rally(), others).code, "heat": store().create(race(), {}).code}

    @app.get("/demo")
    def overview() -> str:
        return render_template("demo.html", tables=tables)

    @app.get("/demo/<any(rallyman, heat):game>")
    def take_a_seat(game: str) -> ResponseReturnValue:
        store().change(
            tables[game], lambda table: table.with_seat(phone(), host=True).with_car_at(phone(), "red")
        )
        return redirect(f"/t/{tables[game]}")

    return "/demo"
