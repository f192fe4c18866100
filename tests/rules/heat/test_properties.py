import contextlib
from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.colours import COLOURS
from rules.heat.decide.turns import BASE_SPEEDS
from rules.log import Author
from rules.refusal import Refusal
from tests.rules.heat_table import EVENTS, WHOLE_TRACKS, HeatTable

SHORT_TRACK = {
    "spaces": 30,
    "corners": [
        {"after": after, "limit": limit, "legend_line_after": after - 4}
        for after, limit in ((8, 6), (17, 4), (25, 7))
    ],
}
#: The modules to race with: none, all of them, and then each event on top of all of them.
each_race = pytest.mark.parametrize(
    ("seed", "modules"), [*product(range(10), [False, True]), *product(range(2), EVENTS)]
)


def grid(random, modules):
    cars = COLOURS[: random.randint(1, 5)]
    extras = {"weather": "draw", "draw_road": True, "press": [1, 2]} if modules else {}
    if modules in EVENTS:
        # Two laps of a short board, so that every event has a lap to end and a third corner.
        own = {"track": SHORT_TRACK, "laps": 2}
        legends = COLOURS[5 : 5 + random.randint(0, 2)]
        return HeatTable.at_event(modules, cars, legends, own, weather="draw", draw_road=True), cars
    table = HeatTable(
        cars, start=False, seed=random.random(), track=random.choice(WHOLE_TRACKS), laps=1, **extras
    )
    for _ in range(random.randint(1, 4) if modules else 0):
        table.log("legend", boost=random.randint(0, 5))
    table.log("start")
    return table, cars


def some_turn(random, table, cars, modules):
    car = (random.random() < 0.8 and table.state["next"]) or random.choice(cars)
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


def assert_ledgers_balance(table):
    for car in map(table.game.car, table.game.drivers):
        if car.gauge is not None:
            assert sum(line.change for line in car.ledger) == car.engine
            assert all(line.engine >= 0 for line in car.ledger)


@each_race
def test_every_race_keeps_two_cars_a_space_and_logs_what_it_previewed(seed, modules):
    random = Random(f"{seed} {modules}")
    table, cars = grid(random, modules)
    while table.state["phase"] == "racing":
        if table.game.race.awaits_reveal:
            table.log("reveal")
            continue
        turn, before = some_turn(random, table, cars, modules), table.game_log
        with contextlib.suppress(Refusal):
            preview = before.decide(before.parse(turn), Author()).fact
            number = table.log(**turn, verdict=preview.verdict)
            assert table.game_log.current(number).fact == preview
            assert table.car(turn["car"])["engine"] == preview.engine_after
        race = table.game.race
        spaces = Counter(
            race.settings.track.on_lap(car.spot.space) for car in race.cars.values() if car.on_track
        )
        assert max(spaces.values(), default=0) <= 2
        assert_ledgers_balance(table)
    placed = [car.rank for car in table.game.race.cars.values() if not car.spun_out]
    assert sorted(placed) == list(range(1, len(placed) + 1))
    assert table.replayed() == table.game


@each_race
def test_undos_rechecks_and_corrections_keep_the_ledgers_balanced_and_replay(seed, modules):
    random = Random(f"{seed} {modules}")
    table, cars = grid(random, modules)
    for _ in range(50):
        car, entry = (
            random.choice(cars),
            random.randint(max(1, table.game_log.latest - 8), table.game_log.latest),
        )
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
                {"kind": "reveal"},
                *[some_turn(random, table, cars, modules)] * 5,
            ]
        )
        before = table.game
        try:
            number = table.log(**action)
        except Refusal:
            continue
        if action["kind"] != "undo":
            after = table.game_log
            table.log("undo", entry=number)
            assert table.game == before
            table.game_log = after
        assert_ledgers_balance(table)
    assert table.replayed() == table.game


@each_race
def test_a_turn_that_reveals_the_legends_gives_the_same_race_as_saying_so_first(seed, modules):
    random = Random(f"{seed} {modules}")
    table, cars = grid(random, modules or True)
    while table.state["phase"] == "racing":
        turn, before, is_secret = (
            some_turn(random, table, cars, modules),
            table.game_log,
            table.game.race.awaits_reveal,
        )
        with contextlib.suppress(Refusal):
            table.log(**turn)
            if is_secret:
                implied, after, table.game_log = table.state, table.game_log, before
                table.log("reveal")
                table.log(**turn)
                assert table.state == implied
                table.game_log = after
    assert table.replayed() == table.game


@pytest.mark.parametrize("engines", [True, False])
@pytest.mark.parametrize("event", EVENTS)
def test_every_event_with_corners_only_keeps_the_ledgers_balanced_and_two_legends_a_space(event, engines):
    random, cars, legends = Random(event), COLOURS[:3], COLOURS[3:8]
    table = HeatTable.at_event(event, cars, legends, depth="corners", draw_road=True, engines=engines)
    corners = len(table.game.race.settings.track.corners)
    for _ in range(60):
        car, legend = random.choice(cars), random.choice(legends)
        speed, entry = random.randint(1, 9), random.randint(table.game_log.latest - 4, table.game_log.latest)
        action = random.choice(
            [
                *[{"kind": "legends_round"}] * 3,
                *[
                    {
                        "kind": "turn",
                        "car": car,
                        "corners": [random.randint(1, corners)],
                        "speed": speed,
                        "gear": 2,
                    }
                ]
                * 2,
                {"kind": "legend_blocked", "car": legend, "spaces": random.randint(1, 2)},
                {"kind": "engine", "car": car, "why": random.choice(["cooldown", "worn"]), "heat": 2},
                {"kind": "load", "car": car, "more": speed > 4},
                {"kind": "amend", "entry": entry, "speed": speed, "apply": speed % 2 == 0},
                {"kind": "amend", "entry": entry, "speed": speed, "apply": True, "engine": 1, "gear": 3},
                {"kind": "corner", "corners": [1], "speed": speed},
                {"kind": "undo", "entry": entry},
            ]
        )
        before = table.game
        with contextlib.suppress(Refusal):
            number, after = table.log(**action), table.game_log
            table.log("undo", entry=number)
            assert table.game == before, action
            table.game_log = after
        race = table.game.race
        spots = [race.cars[colour].spot for colour in race.legends.racing]
        assert len({(race.settings.track.on_lap(spot.space), spot.lane) for spot in spots}) == len(spots)
        assert all(spot.lane < 2 for spot in spots)
        assert_ledgers_balance(table)
    assert table.replayed() == table.game
