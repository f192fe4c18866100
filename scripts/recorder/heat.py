"""The next tap at a Heat table."""

from random import Random
from typing import cast

from scripts.recorder.mishaps import entry_of, mishap, sometimes, weighted
from scripts.recorder.table import Json, Table

SHORTEST_RACE = 35
GARAGE = ("adjust", "heat_cost", "extra_cooling", "extra_speed", "extra_slipstream", "extra_move")


def next_action(random: Random, table: Table) -> Json:
    racing = table.having("racing")
    if table.state["phase"] != "racing" or not racing:
        return _between_races(random, table)
    latest = table.logged.get(table.latest, {})
    if latest.get("kind") == "return" and random.random() < 0.6:
        return {"kind": "enter", "car": latest["car"]}
    if random.random() < 0.22:
        return _untidy(random, table, random.choice(racing))
    if table.state["depth"] == "corners":
        return _at_corners(random, table, random.choice(racing))
    if any(car["legend"] for car in table.cars.values()) and random.random() < 0.15:
        return {"kind": "reveal"}
    colour = table.state["next"] if random.random() < 0.88 else None
    colour = colour or random.choice(racing)
    named = sometimes(random, 0.2, race=table.state["race"], round=table.state["round"])
    if table.cars[colour]["legend"]:
        return {"kind": "legend_move", "car": colour, "top_speed": random.randint(10, 19), **named}
    if random.random() < 0.04:
        return {"kind": "skip", "car": colour, **named}
    return {"kind": "turn", "car": colour, **_turn(random, table, table.cars[colour]), **named}


def _settings(table: Table) -> Json:
    """Before format 4, `race_settings` has no track."""
    return cast(Json, table.state["settings"] | (table.state["race_settings"] or {}))


def _turn(random: Random, table: Table, car: Json) -> Json:
    if table.state["depth"] == "corners":
        return _corner(random, table)
    settings, space = _settings(table), car["space"] or 0
    track = settings["track"]
    room, limit = min(((c["after"] - space) % track["spaces"], c["limit"]) for c in track["corners"])
    wanted = max(room, limit + min(car["engine"] or 0, 2)) + random.choice([-1, 0, 0, 0, 1, 2])
    now = car["gear"] or 1
    reach = 2 if random.random() < 0.25 else 1
    gear = min(4, now + reach, max(1, now - reach, round(wanted / 3)))
    if random.random() < 0.02:
        return {"gear": gear, "cluttered": True}
    turn = {"gear": gear, "speed": max(gear, min(wanted, 4 * gear))}
    turn |= sometimes(random, 0.7 if gear < 3 else 0.03, cooldown=random.randint(1, 3) if gear == 1 else 1)
    turn |= sometimes(random, 0.12, boost=random.randint(1, 4))
    turn |= sometimes(random, 0.08, adrenaline=True) | sometimes(random, 0.15, slipstream=True)
    turn |= sometimes(random, 0.03, space=space + turn["speed"] - 1)
    turn |= sometimes(random, 0.02, engine=random.randint(1, 5)) | sometimes(random, 0.07, paid=0)
    if settings["garage"]:
        turn |= sometimes(random, 0.25, **{random.choice(GARAGE): random.randint(1, 2)})
    return turn | (sometimes(random, 0.4, extra_cooled=True) if "extra_cooling" in turn else {})


def _corner(random: Random, table: Table) -> Json:
    corners = _settings(table)["track"]["corners"]
    at = random.randrange(len(corners))
    crossed = [at + 1, (at + 1) % len(corners) + 1][: random.choice([1, 1, 1, 2])]
    speed = corners[at]["limit"] + random.randint(-1, 3)
    turn = {"corners": crossed, "speed": speed, "gear": random.randint(1, 4)}
    if not _settings(table).get("engines", True):
        turn |= sometimes(random, 0.3, engine=random.randint(0, 2))
    return turn | sometimes(random, 0.1, paid=random.randint(0, 1)) | sometimes(random, 0.05, adjust=1)


def _at_corners(random: Random, table: Table, colour: str) -> Json:
    finish = {"kind": "finish", "car": colour, **sometimes(random, 0.4, place=random.randint(1, 2))}
    why = random.choice(["cooldown"] * 5 + ["boost", "shift", "garage"])
    legends = [other for other, car in table.cars.items() if car["legend"]]
    finish |= sometimes(random, 0.3 * bool(legends), behind=legends[:1])
    speeds = {legend: random.randint(10, 19) for legend in legends}
    own_deck = {"top_speeds": speeds} if _settings(table)["legends_deck"] == "table" else {}
    choices: list[tuple[float, Json]] = [
        (3 * bool(legends), {"kind": "legends_round", **own_deck}),
        *((0.5, {"kind": "legend_blocked", "car": legend}) for legend in legends),
        (1, {"kind": "engine", "car": colour, "why": "cooldown", "heat": 2}),
        (0.3, {"kind": "engine", "car": colour, "why": random.choice(["worn", "gravel"])}),
        (1, {"kind": "load", "car": colour, "more": random.random() < 0.5}),
        (6, {"kind": "turn", "car": colour, **_corner(random, table)}),
        (4, {"kind": "engine", "car": colour, "why": why}),
        (1, {"kind": "corner", "corners": [1], "speed": 9, **sometimes(random, 0.4, engine=1, gear=3)}),
        (0.05, {"kind": "configure", "settings": {"engines": False}}),
        (6 * _well_on(table), finish),
        (0.06, _match(random, table)),
    ]
    return weighted(random, choices)


def _well_on(table: Table) -> bool:
    starts = (number for number, action in table.logged.items() if action["kind"] == "start")
    return table.latest - max(starts, default=0) >= SHORTEST_RACE


def _match(random: Random, table: Table) -> Json:
    """Two abreast, before a corner that is not a chicane's second line."""
    corners = _settings(table)["track"]["corners"]
    corner = random.choice([at for at, line in enumerate(corners, 1) if not line["chicane"]])
    racing = table.having("racing")
    cars = {
        colour: {"lap": 1, "corner": corner, "number": at // 2, "race_line": at % 2 == 0}
        | {"gear": random.randint(1, 3), "engine": random.randint(1, 5)}
        for at, colour in enumerate(random.sample(racing, len(racing)))
    }
    return {"kind": "match", "cars": cars}


def _places(random: Random, table: Table) -> list[str | None]:
    places: list[str | None] = [*table.cars, *[None] * (random.random() < 0.3)]
    return random.sample(places, len(places))


def _points(random: Random) -> Json:
    points = sorted(random.sample(range(1, 26), random.randint(3, 7)), reverse=True)
    return {"kind": "configure", "settings": {"points": points}, **sometimes(random, 0.5, rescore=True)}


def _between_races(random: Random, table: Table) -> Json:
    choices: list[tuple[float, Json]] = [
        (4, _untidy(random, table, random.choice(list(table.cars)))),
        (1.5, {"kind": "result", "order": _places(random, table)}),
        (1.5, {"kind": "amend", "entry": entry_of(random, table, "result"), "order": _places(random, table)}),
        (1, {"kind": "amend", "entry": entry_of(random, table, "finish"), "place": 1}),
        (1.5, _points(random)),
    ]
    return weighted(random, choices)


def _untidy(random: Random, table: Table, colour: str) -> Json:
    car, state = table.cars[colour], table.state
    target = entry_of(random, table, "turn")
    was = table.logged.get(target, {})
    again = {name: value for name, value in was.items() if name not in ("race", "round", "seen", "space")}
    again |= {"kind": "amend", "entry": target, "speed": max(1, was.get("speed", 3) + random.randint(-2, 3))}
    figures = {"engine": random.randint(0, 6), "gear": random.randint(1, 4), "stress": random.randint(0, 3)}
    figures |= {"space": (car["space"] or 0) + random.randint(-2, 3), "race_line": random.random() < 0.5}
    corrected = dict(random.sample(sorted(figures.items()), random.randint(1, 2)))
    skipped = table.logged.get(entry_of(random, table, "skip"), {}).get("car", colour)
    late = {"kind": "turn", "car": colour, **_turn(random, table, car)}
    choices: list[tuple[float, Json]] = [
        (12, mishap(random, table, colour)),
        (5, again | sometimes(random, 0.4, apply=True) | sometimes(random, 0.1, engine=1)),
        (3, {"kind": "correct", "car": colour, **corrected, **sometimes(random, 0.15, settles=True)}),
        *(
            (3, {"kind": "settle", "car": debtor, "waive": random.random() < 0.3})
            for debtor, other in table.cars.items()
            if other["owes"]
        ),
        (1.5, late | {"race": max(1, state["race"] - 1)}),
        (1.5, late | {"car": skipped, "race": state["race"], "round": max(1, state["round"] - 1)}),
        (0.4, _match(random, table)),
        (2 * _well_on(table), {"kind": "corners_only", **sometimes(random, 0.3, engines=False)}),
        (1.2 * _well_on(table), {"kind": "end_race"}),
        (0.4, _points(random)),
    ]
    return weighted(random, choices)
