"""Where a move ends when other cars may block it, and copies of a race on which to try moves out."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from rules.colours import Colour
from rules.heat.fact_parts import Spot
from rules.heat.race.race import Race


def advance(race: Race, colour: Colour, origin: Spot, spaces: int) -> Spot:
    """Where a move of that many spaces ends. A car that is blocked all the way back keeps its spot."""
    for space in range(origin.space + spaces, origin.space, -1):
        if race.spaces.has_room(space, [colour]):
            return race.spaces.arrival(space, [colour, *race.turn_order.out_of_order(colour)])
    return origin


def back_before(race: Race, colour: Colour, space: int) -> Spot:
    """The first free spot on or behind a space, as for a car that spins."""
    free = next(at for at in count(space, -1) if race.spaces.has_room(at, [colour]))
    return race.spaces.arrival(free, [colour, *race.turn_order.out_of_order(colour)])


def with_only(race: Race, spots: Mapping[Colour, Spot]) -> Race:
    """A copy of the race with only these cars in it, which are about to move in this order."""
    cars = {c: replace(race.cars[c], spot=spot, moved=race.round - 1) for c, spot in spots.items()}
    return replace(race, cars=cars, orders=(tuple(spots),))


def with_car_on(race: Race, colour: Colour, spot: Spot, spun: bool = False) -> Race:
    """A copy of the race in which this car has moved to a spot, and nothing else has changed."""
    car = replace(race.cars[colour], spot=spot, moved=race.round)
    is_out = spun and race.settings.special == "spin_out"
    return race.with_car(colour, replace(car, status="retired") if is_out else car)
