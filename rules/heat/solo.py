"""The places of a person who raced alone against Legends."""

from collections.abc import Collection, Iterator

from rules.colours import Colour
from rules.heat import standings
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState
from rules.solo import SoloResult

#: A whole season's `course`. Its name is its year.
SEASON = "season "


def results(state: ChampionshipState) -> Iterator[SoloResult]:
    """A place in each race, and then in the season once that is over."""
    for race in state.races:
        if (car := _lone_driver(state, race.cars)) and _has_a_result(race, car):
            track, level = race.settings.track, _level(state, race.cars)
            yield SoloResult(
                car, track.id or track.name, track.name, level, race.cars[car].rank, len(race.cars)
            )
    if (season := state.settings.season) and standings.season_is_over(state):
        cars = {colour for race in state.counted.values() for colour in race.cars}
        if (car := _lone_driver(state, cars)) and (rank := state.standings[car]):
            yield SoloResult(car, SEASON + season, season, _level(state, cars), rank, len(cars))


def _lone_driver(state: ChampionshipState, cars: Collection[Colour]) -> Colour | None:
    people = [colour for colour in cars if colour not in state.boosts]
    return people[0] if len(people) == 1 < len(cars) else None


def _has_a_result(race: Race, colour: Colour) -> bool:
    """A place counts while Legends are still out. A race that was given up with nobody placed does not."""
    car = race.cars[colour]
    was_beaten = race.over and any(other.rank for other in race.cars.values())
    dropped_out = car.status == "retired" and (car.ended_by or car.spun_out)
    return bool(car.rank or dropped_out or was_beaten)


def _level(state: ChampionshipState, cars: Collection[Colour]) -> str:
    """Each difficulty among the Legends, such as "1" or "0 2"."""
    return " ".join(map(str, sorted({state.boosts[colour] for colour in cars if colour in state.boosts})))
