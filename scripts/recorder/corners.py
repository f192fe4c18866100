"""What a rally with pace notes adds to its taps, in any edition."""

from random import Random

from scripts.recorder.mishaps import sometimes, weighted
from scripts.recorder.table import Json, Table

LINES = ("1 2 3 C", "1 2 3 4 5 6", "5 B 3 C", "B 2 3 4", "4 5 L L", "C B B 1")


def has_notes(table: Table) -> bool:
    return any(table.state.get("notes", ()))


def taken(random: Random, car: Json) -> Json:
    if not car["next_corner"] or random.random() < 0.4:
        return {}
    line = random.choice(["inner", "outer", "shortcut"])
    outcome = random.choice(["clear", "dirt", "flat"]) if line == "shortcut" else None
    corner = {"corner": car["next_corner"], "gear": random.randint(1, 3), "line": line, "outcome": outcome}
    return {"corners": [corner]}


def later_editions_turn(random: Random, table: Table) -> Json:
    turns: list[Json] = [{"dice": random.choice(LINES)} | sometimes(random, 0.5, attack=True)]
    if table.state["settings"]["edition"] == "gt":
        lost = {"damage": random.randint(0, 1), "lost_coast": 1, "lost_brake": random.randint(0, 2)}
        turns += [
            {
                "crash": True,
                "gear_00": random.random() < 0.5,
                "weather_change": random.random() < 0.5,
                **lost,
            },
            {"pit": random.choice(["tyres", "repairs"]), "tyres": random.choice(["asphalt", "rain"])},
            {"gear": random.randint(2, 6), "secured": random.randint(1, 2)},
        ]
    return random.choice(turns)


def noting(random: Random, table: Table, colour: str) -> Json:
    corner = random.randint(1, len(table.state["corners"]) + 1)
    note = {"kind": "note", "corner": corner, "inner": random.randint(1, 4)}
    choices: list[tuple[float, Json]] = [
        (3, note),
        (2, note | {"insert": True}),
        (1, {"kind": "note", "corner": corner, "remove": True}),
        (1, {"kind": "note", "merge": True, "shortcut": 2}),
        (1, {"kind": "notes", "corners": "3/4/2 2 4/6"}),
        (3, {"kind": "dirt", "car": colour, "corner": corner}),
        (2, {"kind": "sisu_token", "car": colour}),
    ]
    return weighted(random, choices)
