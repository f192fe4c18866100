"""Where a race's cars stand, whose turn it is, and where a move would end."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

from rules.colours import Colour
from rules.heat.fact_parts import Spot
from rules.heat.race.car import Car, LatestMove
from rules.heat.settings import HeatSettings

CARS_FOR_TWO_ADRENALINES = 5


@dataclass(frozen=True)
class Positions:
    settings: HeatSettings
    cars: Mapping[Colour, Car]
    round: int = 1
    #: The turn order of each round so far.
    orders: tuple[tuple[Colour, ...], ...] = ()
    starters: int = 0
    #: Whether the app knows where the Legends stand, when it checks corners only.
    follows_legends: bool = False

    @property
    def full(self) -> bool:
        return self.settings.depth == "full"

    @cached_property
    def over(self) -> bool:
        return all(car.status != "racing" for car in self.cars.values())

    @property
    def order(self) -> tuple[Colour, ...]:
        return self.orders[-1]

    @cached_property
    def waiting(self) -> tuple[Colour, ...]:
        """The cars that have yet to move this round, in turn order."""
        cars = self.cars
        return tuple(c for c in self.order if cars[c].status == "racing" and cars[c].moved < self.round)

    @cached_property
    def next(self) -> Colour | None:
        return self.waiting[0] if self.full and self.waiting else None

    @cached_property
    def running_order(self) -> tuple[Colour, ...]:
        """Placed cars, then those on the track from the front, then those that are out."""

        def place(colour: Colour) -> tuple[int, bool, tuple[int, int]]:
            car = self.cars[colour]
            return car.rank or len(self.cars) + 1, not car.on_track, car.spot.lead if self.full else (0, 0)

        return tuple(sorted(self.cars, key=place))

    @property
    def still_out(self) -> tuple[Colour, ...]:
        """The cars that would be placed as they stand. On the grid nobody leads."""
        racing = tuple(colour for colour in self.running_order if self.cars[colour].status == "racing")
        if not any(car.spot.space > 0 for colour, car in self.cars.items() if self.knows_space_of(colour)):
            return ()
        if self.full:
            return racing
        # Nobody knows where a driver who is still out stands among the Legends.
        return (*self.legends_home, *(self.legends_out if self.only_legends_are_left else ()))

    def knows_space_of(self, colour: Colour) -> bool:
        return self.full or (self.follows_legends and self.cars[colour].is_legend)

    @cached_property
    def legends(self) -> tuple[Colour, ...]:
        """With corners only, those that the app follows and that have no place yet, the front car first."""
        if self.full:
            return ()
        racing = (c for c, car in self.cars.items() if car.status == "racing" and self.knows_space_of(c))
        return tuple(sorted(racing, key=lambda colour: self.cars[colour].spot.lead))

    @property
    def legends_out(self) -> tuple[Colour, ...]:
        return tuple(c for c in self.legends if self.cars[c].spot.space <= self.settings.finish)

    @property
    def legends_home(self) -> tuple[Colour, ...]:
        """Those past the flag, in the order that they finished."""
        home = (colour for colour in self.legends if self.cars[colour].spot.space > self.settings.finish)
        return tuple(sorted(home, key=lambda colour: self.cars[colour].moved))

    @property
    def legends_next_round(self) -> int:
        return min((self.round_due(colour) for colour in self.legends_out), default=self.round)

    @property
    def legends_due(self) -> tuple[Colour, ...]:
        """All that are out, unless the race dropped to corners only when some had moved in that round."""
        return tuple(
            colour for colour in self.legends_out if self.round_due(colour) == self.legends_next_round
        )

    @property
    def only_legends_are_left(self) -> bool:
        racing = sum(car.status == "racing" for car in self.cars.values())
        return 0 < len(self.legends) == racing

    def among(self, spots: Mapping[Colour, Spot]) -> Self:
        """A board with only these cars on it, which are about to move in this order."""
        cars = {c: replace(self.cars[c], spot=spot, moved=self.round - 1) for c, spot in spots.items()}
        return replace(self, cars=cars, orders=(tuple(spots),))

    @cached_property
    def left_behind(self) -> tuple[Colour, ...]:
        """The drivers who seem to have forgotten a turn: all after them are in, or a round went by."""
        if not self.full:
            return ()
        cars, last = self.cars, self.order.index(self.waiting[-1]) if self.waiting else len(self.order)
        passed = any(cars[c].driven >= self.round and not cars[c].is_legend for c in self.order[last + 1 :])
        missed = (
            c for c, car in cars.items() if car.moved > (car.went.move.round if car.went else car.driven)
        )
        behind = self.waiting if passed else missed
        return tuple(c for c in behind if cars[c].status == "racing" and not cars[c].is_legend)

    def fullest_engine(self, colour: Colour) -> int:
        return max(0, self.settings.fullest_engine + self.cars[colour].extra_heat)

    def round_due(self, colour: Colour) -> int:
        """The round of a car's next move."""
        return max(self.cars[colour].moved + 1, self.round)

    def overdue_before(self, colour: Colour) -> tuple[Colour, ...]:
        """The cars that should have been logged before this one."""
        return self.waiting[: self.waiting.index(colour)] if colour in self.waiting else self.waiting

    def out_of_order(self, colour: Colour) -> tuple[Colour, ...]:
        """The cars that do not stand in the app where they stood on the table for this car's turn."""
        later = self.order[self.order.index(colour) + 1 :] if colour in self.waiting else ()
        return (*self.overdue_before(colour), *(c for c in later if self.cars[c].moved >= self.round))

    def has_adrenaline(self, colour: Colour) -> bool:
        places = 2 if self.starters >= CARS_FOR_TWO_ADRENALINES else 1
        opens_next_round = self.cars[colour].moved >= self.round
        order = self._order_for(self.round + 1) if opens_next_round else self.order
        return colour in [other for other in order if self.cars[other].on_track][-places:]

    def ahead_of_their_turn(self, colour: Colour) -> dict[Colour, LatestMove]:
        """The moves that are logged already, though they came after this car's on the table."""
        later = self.order[self.order.index(colour) + 1 :] if self.full and colour in self.waiting else ()
        cars = ((other, self.cars[other]) for other in later)
        moved = ((other, car.went) for other, car in cars if car.on_track or car.spun_out)
        return {other: went for other, went in moved if went and went.move.round == self.round}

    @cached_property
    def _rewound(self) -> dict[Colour, Self]:
        return {}

    def as_it_stood_for(self, colour: Colour) -> Self:
        """The race as the table showed it when this car moved."""
        if colour not in self._rewound and (later := self.ahead_of_their_turn(colour)):
            self._rewound[colour] = replace(self, cars={**self.cars, **{c: later[c].before for c in later}})
        return self._rewound.get(colour, self)

    def with_car_on(self, colour: Colour, spot: Spot, spun: bool = False) -> Self:
        """That car has had its go, and nothing else has changed."""
        car = replace(self.cars[colour], spot=spot, moved=self.round)
        is_out = spun and self.settings.special == "spin_out"
        return self._with(colour, replace(car, status="retired") if is_out else car)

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
        """The race-line spot if it is free, or else the one beside it."""
        taken = {self.cars[other].spot.lane for other in self.standing_on(space, besides)}
        return Spot(space, next(lane for lane in count() if lane not in taken))

    def advance(self, colour: Colour, origin: Spot, spaces: int) -> Spot:
        """Where a move ends. A car blocked all the way back keeps its spot."""
        for space in range(origin.space + spaces, origin.space, -1):
            if self.has_room(space, [colour]):
                return self.arrival(space, [colour, *self.out_of_order(colour)])
        return origin

    def back_before(self, colour: Colour, space: int) -> Spot:
        free = next(at for at in count(space, -1) if self.has_room(at, [colour]))
        return self.arrival(free, [colour, *self.out_of_order(colour)])

    def _order_for(self, number: int) -> tuple[Colour, ...]:
        racing = (colour for colour, car in self.cars.items() if car.on_track)
        return tuple(sorted(racing, key=lambda colour: self.cars[colour].spot_as_round_began(number).lead))

    def _with(self, colour: Colour, car: Car) -> Self:
        return replace(self, cars={**self.cars, colour: car})
