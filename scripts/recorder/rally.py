"""The next tap at a rally."""

from random import Random

from scripts.recorder import corners
from scripts.recorder.mishaps import entry_of, mishap, sometimes, weighted
from scripts.recorder.table import Json, Table

TURNS_A_STAGE = 6


def next_action(random: Random, table: Table) -> Json:
    racing = table.having("racing")
    if corners.has_notes(table) and random.random() < 0.2:
        return corners.noting(random, table, random.choice(list(table.cars)))
    if not racing or random.random() < 0.25:
        return _untidy(random, table, random.choice(list(table.cars)))
    colour = min(random.sample(racing, len(racing)), key=lambda car: table.cars[car]["turns"])
    car, stage = table.cars[colour], table.state["stage"]
    tap = {"kind": "turn", "car": colour, **_turn(random, table, car)}
    # Chance alone would seldom give one car three flats or a wreck.
    if colour == table.state["order"][0] and stage % 3 == 2:
        return tap | sometimes(random, 0.5, punctures=1)
    if colour == table.state["order"][-1] and stage % 3 == 0 and random.random() < 0.6:
        return {"kind": "turn", "car": colour, "crash": True, "damage": 2}
    if car["turns"] >= TURNS_A_STAGE and random.random() < 0.6:
        return {"kind": "finish", "car": colour}
    if car["flats"] and car["spare"] and random.random() < 0.3:
        return {"kind": "spare", "car": colour}
    return tap


def _dirt(table: Table) -> bool:
    return bool(table.state["settings"]["edition"] == "dirt")


def _turn(random: Random, table: Table, car: Json) -> Json:
    if not corners.has_notes(table):
        return _plain_turn(random, table, car)
    is_later = table.state["settings"]["edition"] != "2009" and random.random() < 0.4
    turn = corners.later_editions_turn(random, table) if is_later else _plain_turn(random, table, car)
    return turn | corners.taken(random, car)


def _plain_turn(random: Random, table: Table, car: Json) -> Json:
    flat = sometimes(random, 0.05, punctures=1)
    if random.random() < 0.08:
        lost = {"lost_coast": random.randint(0, 1), "lost_brake": random.randint(0, 2)}
        crash = {"crash": True, "damage": random.randint(0, 2), **(lost if _dirt(table) else {})}
        return crash | flat | sometimes(random, 0.4, attack=True, rolled=random.randint(2, 5))
    if _dirt(table) and random.random() < 0.1:
        return {"sisu": True, "gear": random.randint(1, 6)}
    spent = sometimes(random, 0.2, spent=random.randint(1, 3)) if car["tokens"] else {}
    if not _dirt(table) and random.random() < 0.4:
        return {"dice": _dice(random, car)} | flat | (spent or sometimes(random, 0.4, attack=True))
    gear = random.randint(1, 6 if _dirt(table) else 5)
    return {"gear": gear} | flat | (spent or sometimes(random, 0.3, attack=True, rolled=random.randint(2, 7)))


def _dice(random: Random, car: Json) -> str:
    first = 1 if car["stopped"] else min(5, max(1, (car["gear"] or 1) + random.randint(-1, 1)))
    gears = range(first, 6) if first < 3 or random.random() < 0.5 else range(first, 0, -1)
    line = [str(gear) for gear in gears[: random.randint(1, 5)]]
    for _ in range(random.randint(0, 2)):
        line.insert(random.randint(1, len(line)), "G")
    return " ".join(line)


def _tally(random: Random, table: Table) -> Json:
    if random.random() < 0.4:
        return {"time": random.choice([random.randint(150, 330), f"3:{random.randint(10, 59)}"])}
    cards = {str(gear): random.randint(1, 3) for gear in random.sample(range(1, 6), 3)}
    counts = {"crashes": random.randint(0, 1), "spares": random.randint(0, 1), "tokens": random.randint(0, 9)}
    return {"cards": cards, **counts, **({"sisus": random.randint(0, 2)} if _dirt(table) else {})}


def _untidy(random: Random, table: Table, colour: str) -> Json:
    stage, turn = table.state["stage"], _turn(random, table, table.cars[colour])
    earlier = {"car": colour, "stage": max(1, stage - 1)}
    either = random.choice([earlier, {"car": colour}])
    # The phone was offline since before the latest tally, so this card is already counted.
    tally = entry_of(random, table, "tally")
    counted = {"stage": stage, "seen": tally - 1} | {
        name: value for name, value in table.logged.get(tally, {}).items() if name in ("car", "stage")
    }
    lately = list(table.logged.values())[-10:]
    times = {random.choice(["crash_time", "spare_time", "sisu_time"]): random.randint(20, 90)}
    choices: list[tuple[float, Json]] = [
        (14, mishap(random, table, colour)),
        (4, {"kind": "amend", "entry": entry_of(random, table, "turn"), **turn}),
        (1, {"kind": "amend", "entry": entry_of(random, table, "turn"), "merge": True, "rolled": 3}),
        (1, {"kind": "amend", "entry": tally, **_tally(random, table)}),
        (2, {"kind": "tally", **either, **_tally(random, table)}),
        (2, {"kind": "missed_card", **either, "gear": random.randint(1, 5)}),
        (1, {"kind": "missed_card", **either, "card": random.choice(["crash", "spare", "sisu"])}),
        (1.5, {"kind": "puncture", "car": colour, "mid_turn": random.random() < 0.5}),
        (0.5, {"kind": "spare", **either}),
        (1, {"kind": "tyres", "car": colour, "tyres": random.choice(["asphalt", "snow"])}),
        (2, {"kind": "turn", **earlier, **turn}),
        (0.5, {"kind": "finish", **earlier}),
        (2, {"kind": "turn", "gear": 2, **counted}),
        *((20, {"kind": "enter", "car": tap["car"]}) for tap in lately if tap["kind"] == "return"),
        (0.5, {"kind": "configure", "settings": times}),
        (4 if table.cars[colour]["turns"] >= TURNS_A_STAGE else 0, {"kind": "end_stage"}),
    ]
    return weighted(random, choices)
