import contextlib
from collections import Counter
from random import Random

import pytest

from rules.colours import COLOURS
from rules.heat.track import boxed_tracks
from rules.heat.turn import BASE_SPEEDS
from rules.log import Author
from rules.refusal import Refusal
from tests.rules.heat_table import HeatTable


def grid(random, modules):
    cars = COLOURS[: random.randint(1, 5)]
    extras = {"weather": "draw", "draw_road": True, "press": [1, 2]} if modules else {}
    table = HeatTable(
        cars, start=False, seed=random.random(), track=random.choice(list(boxed_tracks())), laps=1, **extras
    )
    for _ in range(random.randint(1, 4) if modules else 0):
        table.log("legend", boost=random.randint(0, 5))
    table.log("start")
    return table, cars


def some_turn(random, table, cars, modules):
    car = table.state["next"] if random.random() < 0.8 else random.choice(cars)
    gear = random.randint(1, 4)
    turn = {
        "kind": "turn",
        "car": car,
        "gear": gear,
        "speed": random.choice(BASE_SPEEDS[gear]),
        "override": True,
    }
    options = {"boost": 2, "cooldown": 1, "adrenaline": True, "slipstream": True, "paid": 0}
    if modules:
        options |= {"adjust": 1, "heat_cost": 1, "extra_speed": 2, "extra_move": 1, "extra_slipstream": 1}
    return turn | {name: value for name, value in options.items() if random.random() < 0.2}


def assert_books_balance(table):
    for car in map(table.game.car, table.game.drivers):
        assert sum(line.change for line in car.ledger) == car.engine
        assert all(line.engine >= 0 for line in car.ledger)


@pytest.mark.parametrize("modules", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_every_race_keeps_two_cars_a_space_and_logs_what_it_previewed(seed, modules):
    random = Random(f"{seed} {modules}")
    table, cars = grid(random, modules)
    while table.state["phase"] == "racing":
        turn, before = some_turn(random, table, cars, modules), table.night
        with contextlib.suppress(Refusal):
            preview = before.decide(before.parse(turn), Author()).fact
            number = table.log(**turn, verdict=preview.verdict)
            assert table.night.current(number).fact == preview
            assert table.car(turn["car"])["engine"] == preview.engine_after
        race = table.game.race
        spaces = Counter(
            race.settings.track.on_lap(car.spot.space) for car in race.cars.values() if car.on_track
        )
        assert max(spaces.values(), default=0) <= 2
        assert_books_balance(table)
    assert sorted(table.column("rank")) == list(range(1, len(table.game.drivers) + 1))
    assert table.replayed() == table.game


@pytest.mark.parametrize("modules", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_undos_rechecks_and_corrections_keep_the_books_and_replay(seed, modules):
    random = Random(f"{seed} {modules}")
    table, cars = grid(random, modules)
    for _ in range(50):
        car, entry = random.choice(cars), random.randint(max(1, table.night.latest - 8), table.night.latest)
        action = random.choice(
            [
                {"kind": "undo", "entry": entry},
                {
                    "kind": "amend",
                    "entry": entry,
                    "speed": random.randint(0, 12),
                    "paid": random.choice([None, 2]),
                },
                {
                    "kind": "correct",
                    "car": car,
                    "engine": random.randint(0, 7),
                    "space": random.randint(0, 60),
                },
                {"kind": random.choice(["settle", "skip"]), "car": car},
                *[some_turn(random, table, cars, modules)] * 5,
            ]
        )
        before = table.game
        try:
            number = table.log(**action)
        except Refusal:
            continue
        if action["kind"] != "undo":
            after = table.night
            table.log("undo", entry=number)
            assert table.game == before
            table.night = after
        assert_books_balance(table)
    assert table.replayed() == table.game
