"""Seeded nights in which anything may be tapped, with every kind of correction."""

from random import Random

from rules.heat.decide.turns import BASE_SPEEDS
from rules.heat.game import Championship
from rules.rallyman.editions import EDITIONS
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from tests.rules.table import NAMES, Table

CARS = ("red", "blue", "green")


def _any_entry(random, night):
    recent = random.randint(max(1, night.latest - 4), night.latest)
    return random.choice([recent, random.randint(1, night.latest)])


def _shared(random, night, car):
    return [
        *[{"kind": "undo", "entry": _any_entry(random, night)}] * 4,
        {"kind": random.choice(["leave", "retire"]), "car": car},
        *({"kind": "return", "car": gone} for gone, driver in night.game.drivers.items() if driver.left),
        {"kind": "join", "car": "yellow", "name": NAMES["yellow"]},
        {"kind": "start", "override": random.random() < 0.2},
        {"kind": "start"},
    ]


def _of_its_edition(random, settings):
    """The turns that only some editions have."""
    lines = ["1 2 C", "1 2 3 4 5", "B 3 2", "C L"] if settings.has("brakes") else ["1 2 G", "3 4"]
    yield {"dice": random.choice(lines), "override": random.random() < 0.5}
    if settings.has("brakes"):
        yield {"crash": True, "lost_coast": 1, "lost_brake": 1}
    if settings.has("sisu"):
        yield {"sisu": True}
    if settings.has("pits"):
        yield {"pit": random.choice(["tyres", "repairs"]), "tyres": random.choice(["asphalt", "rain"])}
        yield {"crash": True, "gear_00": random.random() < 0.5, "weather_change": True}
        yield {"gear": 6, "secured": random.randint(1, 2)}


def _corners(random):
    line, outcome = random.choice(["inner", "outer", "shortcut"]), random.choice(["", "dirt", "flat"])
    return {"corners": f"{random.randint(1, 3)}-{random.randint(1, 3)}-{line}-{outcome}"}


def _noting(random, car, late):
    note = {"kind": "note", "corner": random.randint(1, 4), "inner": random.randint(2, 4), **late}
    return random.choice(
        [
            note | random.choice([{}, {"insert": True}, {"remove": True}, {"merge": True, "shortcut": 3}]),
            {"kind": "notes", "corners": "3/4/3 2 4", **late},
            {"kind": "dirt", "car": car, "corner": random.randint(1, 3), **late},
            {"kind": "sisu_token", "car": car, **late},
        ]
    )


def rally_action(random, night):
    car, stage = random.choice(list(night.game.drivers) or CARS), random.randint(1, night.game.stage)
    late = {"stage": stage} if random.random() < 0.3 else {}
    turn = random.choice(
        [
            {"gear": random.randint(1, 5), "rolled": random.choice([0, 0, 3, 5])},
            {"gear": random.randint(1, 4), "spent": random.randint(0, 3), "punctures": random.randint(0, 1)},
            {"crash": True, "damage": random.randint(0, 2)},
            random.choice(list(_of_its_edition(random, night.game.settings))),
        ]
    )
    turn |= _corners(random) if notes_of(night.game, stage) and random.random() < 0.4 else {}
    return random.choice(
        [
            *[_noting(random, car, late)] * 2,
            *[{"kind": "turn", "car": car, **turn, **late}] * 7,
            *[{"kind": "finish", "car": car, **late}] * 4,
            *[{"kind": "amend", "entry": _any_entry(random, night), **turn}] * 2,
            {"kind": random.choice(["puncture", "spare"]), "car": car, **late},
            {"kind": "tally", "car": car, "time": random.randint(60, 400), **late},
            {
                "kind": "missed_card",
                "car": car,
                "card": random.choice(["gear", "crash", "spare"]),
                "gear": 2,
                **late,
            },
            random.choice(
                [{"kind": "end_stage"}, {"kind": "configure", "settings": {"crash_time": 40 + stage}}]
            ),
            *_shared(random, night, car),
        ]
    )


def heat_turn(random, full):
    gear = random.randint(1, 3)
    turn = {"gear": gear, "speed": random.choice(BASE_SPEEDS[gear])}
    if not full:
        return turn | {"corners": [random.randint(1, 2)]}
    extras = {"boost": random.randint(1, 4), "cooldown": 1, "adrenaline": True, "slipstream": True}
    return turn | {name: value for name, value in extras.items() if random.random() < 0.15}


def heat_action(random, night):
    game = night.game
    car, full = random.choice(list(game.drivers) or CARS), bool(game.races) and game.race.full
    late = {"race": random.randint(1, game.parts)} if game.parts and random.random() < 0.3 else {}
    mover = game.race.next if full and game.race.next and random.random() < 0.7 else car
    turn, places = heat_turn(random, full), random.sample([*CARS, None], 3)
    return random.choice(
        [
            *[{"kind": "turn", "car": mover, **turn, **late}] * 9,
            *[{"kind": "skip" if full else "finish", "car": mover, **late}] * 3,
            *[{"kind": "amend", "entry": _any_entry(random, night), **turn, "apply": random.random() < 0.5}]
            * 2,
            {
                "kind": "amend",
                "entry": _any_entry(random, night),
                **random.choice([{"order": places}, {"place": 1}]),
            },
            {"kind": "correct", "car": car, "engine": random.randint(0, 6), "stress": 1},
            {"kind": "settle", "car": car},
            *([{"kind": "legend"}] if game.settings.season and len(game.boosts) < 2 else []),
            *([{"kind": "legends_round"}, {"kind": "legend_blocked", "car": car}] * 3 if game.boosts else []),
            {"kind": "engine", "car": car, "why": "boost", **late},
            random.choice([{"kind": "end_race"}, {"kind": "result", "order": places}]),
            {
                "kind": "configure",
                "settings": {"points": [random.randint(9, 20), 5]},
                "rescore": random.random() < 0.3,
            },
            *_shared(random, night, car),
        ]
    )


SMALL_TRACK = {"spaces": 20, "laps": 1, "corners": [{"after": 6, "limit": 4}, {"after": 13, "limit": 3}]}
UNREPAIRED = [{"assistance": False}] * 4
NOTED = [{"corners": "3/4/3 2/3/3 4/5/3", "assistance": stage % 2} for stage in range(4)]
#: By name: the game, its settings, and what gives its next action.
SET_UPS = {
    "rally": (Rally, {"stages": 4}, rally_action),
    "rally-out": (Rally, {"stages": UNREPAIRED, "retirement": "out"}, rally_action),
    **{
        f"{edition}-notes": (Rally, {"edition": edition, "stages": NOTED}, rally_action)
        for edition in EDITIONS
    },
    "heat-corners": (Championship, {"track": SMALL_TRACK}, heat_action),
    "heat-full": (Championship, {"track": SMALL_TRACK, "depth": "full"}, heat_action),
    "heat-season": (Championship, {"season": "1963"}, heat_action),
}


def untidy(set_up, nights=8, steps=90):
    """Yields (table, action) for the caller to try."""
    game, settings, some_action = SET_UPS[set_up]
    for seed in range(nights):
        random, table = Random(seed), Table(game, CARS, **settings)
        for _ in range(steps):
            yield table, some_action(random, table.game_log)
