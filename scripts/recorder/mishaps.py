"""What goes wrong at a table of either game."""

from random import Random

from scripts.recorder.table import Json, Table

NAMES = {"red": "Anna", "blue": "Bo", "green": "Clara", "yellow": "Søren", "black": "=Eva", "silver": "Finn"}


def entry_of(random: Random, table: Table, *kinds: str) -> int:
    """Mostly a recent entry, of these kinds if any are given."""
    found = [number for number, action in table.logged.items() if not kinds or action["kind"] in kinds]
    return random.choice(found[-random.choice([1, 1, 4, len(found)]) :] or [table.latest])


def mishap(random: Random, table: Table, car: str) -> Json:
    absent = [colour for colour in NAMES if colour not in table.cars]
    gone = table.having("left")
    choices: list[tuple[float, Json]] = [
        (8, {"kind": "undo", "entry": entry_of(random, table)}),
        (3, {"kind": "undo", "entry": entry_of(random, table, "undo")}),
        (1, {"kind": "undo", "entry": entry_of(random, table, "amend", "leave", "retire", "finish")}),
        (0.7, {"kind": "retire", "car": car}),
        (0.8, {"kind": "rename", "car": car, "name": f"{NAMES.get(car, 'Ida')} {random.randint(2, 9)}"}),
        (0 if gone else 1.5, {"kind": "leave", "car": car}),
        *((8, {"kind": "return", "car": colour}) for colour in gone),
        *((0.8, {"kind": "join", "car": colour, "name": NAMES[colour]}) for colour in absent[:1]),
    ]
    return weighted(random, choices)


def weighted(random: Random, choices: list[tuple[float, Json]]) -> Json:
    return random.choices([action for _, action in choices], [weight for weight, _ in choices])[0]


def sometimes(random: Random, chance: float, **fields: object) -> Json:
    return fields if random.random() < chance else {}
