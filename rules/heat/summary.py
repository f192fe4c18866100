"""Heat's part of a table's JSON state, which docs/api.md describes."""

from typing import Any

from rules.colours import Colour
from rules.heat import standings
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState


def summary(state: ChampionshipState) -> dict[str, Any]:
    race = state.race if state.races else None
    return {
        "race": max(1, len(state.races)),
        "round": race.round if race else 1,
        "depth": (race.settings if race else state.upcoming).depth,
        "next": race.next if race else None,
        "order": list(race.order if race else state.next_order),
        "race_settings": race.settings.model_dump(mode="json") if race else None,
        "season": _season(state) if state.settings.season else None,
        "cars": {colour: _car(state, colour, race) for colour in state.drivers},
    }


def _season(state: ChampionshipState) -> dict[str, Any]:
    raced = [race.settings for race in state.counted.values()]
    shown = {"laps", "heat", "stress", "points", "press", "event"}
    calendar = [
        {"track": race.track.id, **race.model_dump(mode="json", include=shown)}
        for race in (*raced, *state.to_come)
    ]
    return {"calendar": calendar, "started": len(raced), "champions": standings.champions(state)}


def _car(state: ChampionshipState, colour: Colour, race: Race | None) -> dict[str, Any]:
    car, driver = state.car(colour), state.drivers[colour]
    has_a_space = race is not None and colour in race.cars and race.knows_space_of(colour)
    return {
        "name": driver.name,
        "status": state.status(colour),
        "legend": driver.automatic,
        "gear": car.gear,
        "rank": car.rank,
        "space": car.spot.space if has_a_space else None,
        "race_line": car.spot.lane == 0 if has_a_space else None,
        "engine": car.gauge,
        "stress": car.stress,
        "owes": car.owes,
        "owes_stress": car.engine_history.stress_owed,
        "owes_spins": [finding.entry for finding in car.engine_history.spins_owed],
        "sponsors": car.sponsors,
        "points": state.points[colour],
        "standing": state.standings[colour],
    }
