"""A rally's part of the state that the HTTP interface gives."""

from dataclasses import asdict
from typing import Any

from rules.colours import Colour
from rules.rallyman.state import RallyState


def summary(rally: RallyState) -> dict[str, Any]:
    stages = range(1, len(rally.settings.stages) + 1)
    return {
        "stage": rally.stage,
        "order": list(rally.order),
        "cars": {car: _car(rally, car) for car in rally.drivers},
        "round": rally.rota.round if rally.phase == "racing" else None,
        "due": list(rally.rota.due),
        "corners": [asdict(corner) for corner in rally.corners()],
        "notes": [[asdict(note) for note in rally.notes(stage).values()] for stage in stages],
        **({"weather": rally.weather()} if rally.settings.has("weather") else {}),
    }


def _car(rally: RallyState, car: Colour) -> dict[str, Any]:
    run, row, hand, notes = rally.run(car), rally.sheet[car], rally.hand(car), rally.notes()
    behind = rally.corners_behind(car)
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
        "tyres": rally.tyres_of(car),
        "next_corner": behind + 1 if behind < len(notes) else None,
        "splits": [run.splits.get(key) for key in notes],
        "behind": car in rally.rota.behind,
    }
