"""A rally's part of the JSON state. docs/api.md describes its fields."""

from dataclasses import asdict
from typing import Any

from rules.colours import Colour
from rules.rallyman.pace_notes import corners_behind, corners_in, notes_of
from rules.rallyman.state import RallyState
from rules.rallyman.tyres_and_weather import hand_of, tyres_of, weather_in


def summary(rally: RallyState) -> dict[str, Any]:
    stages = range(1, len(rally.settings.stages) + 1)
    return {
        "stage": rally.stage,
        "order": list(rally.order),
        "cars": {car: _car(rally, car) for car in rally.drivers},
        "round": rally.turn_order.round if rally.phase == "racing" else None,
        "due": list(rally.turn_order.due),
        "corners": [asdict(corner) for corner in corners_in(rally)],
        "notes": [[asdict(note) for note in notes_of(rally, stage).values()] for stage in stages],
        **({"weather": weather_in(rally)} if rally.settings.has("weather") else {}),
    }


def _car(rally: RallyState, car: Colour) -> dict[str, Any]:
    run, row, hand = rally.run(car), rally.classification[car], hand_of(rally, car)
    notes, behind = notes_of(rally), corners_behind(rally, car)
    return {
        "name": rally.drivers[car].name,
        "status": rally.status(car),
        "gear": run.gear,
        "stopped": run.stopped,
        "rank": rally.overall[car].rank,
        "stages": [*row.times, *[None] * (len(rally.settings.stages) - len(row.times))],
        "total": row.total,
        "turns": run.turns,
        "tokens": run.tokens,
        "top_gear": hand.top_gear,
        "gear_dice": hand.gear_dice,
        "gas_dice": hand.gas_dice,
        **({"brake_dice": hand.brake_dice} if rally.settings.has("brakes") else {}),
        **({"sisu_tokens": rally.sisu_tokens(car)} if rally.settings.has("sisu") else {}),
        "flats": run.flats,
        "spare": run.spare and rally.settings.has("flats"),
        "tyres": tyres_of(rally, car),
        "next_corner": behind + 1 if behind < len(notes) else None,
        "splits": [run.splits.get(corner_id) for corner_id in notes],
        "behind": car in rally.turn_order.behind,
    }
