"""Which cars stand on each space of the board, and where there is room for another."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from rules.colours import Colour
from rules.heat.fact_parts import Spot
from rules.heat.race.car import Car
from rules.heat.settings import HeatSettings


@dataclass
class Spaces:
    """A race's `spaces`. The cars that are given as `besides` are treated as if they were not there."""

    settings: HeatSettings
    cars: Mapping[Colour, Car]

    @cached_property
    def occupants(self) -> dict[int, list[Colour]]:
        """The cars on each space of the board, race line first."""
        spaces: dict[int, list[Colour]] = {}
        for colour, car in sorted(self.cars.items(), key=lambda item: item[1].spot.lane):
            if car.on_track:
                spaces.setdefault(self.settings.track.on_lap(car.spot.space), []).append(colour)
        return spaces

    @cached_property
    def has_a_full_space(self) -> bool:
        return any(len(cars) >= self.settings.rulebook.lanes for cars in self.occupants.values())

    def standing_on(self, space: int, besides: Collection[Colour] = ()) -> list[Colour]:
        """The cars on a space of the board, whatever lap they are on, race line first."""
        return [c for c in self.occupants.get(self.settings.track.on_lap(space), ()) if c not in besides]

    def has_room(self, space: int, besides: Collection[Colour]) -> bool:
        return len(self.standing_on(space, besides)) < self.settings.rulebook.lanes

    def arrival(self, space: int, besides: Collection[Colour]) -> Spot:
        """The spot that a car takes on arriving at a space: the race line if it is free, or else outside."""
        taken = {self.cars[other].spot.lane for other in self.standing_on(space, besides)}
        return Spot(space, next(lane for lane in count() if lane not in taken))
