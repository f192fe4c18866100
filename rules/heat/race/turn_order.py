"""The turn order of a full race: who has adrenaline, and whose turns were logged out of order."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.colours import Colour
from rules.heat.race.car import Car, LatestMove

CARS_FOR_TWO_ADRENALINES = 5


def order_of_round(cars: Mapping[Colour, Car], number: int) -> tuple[Colour, ...]:
    """The cars on the track, from the front, by where each stood as that round began."""
    racing = (colour for colour, car in cars.items() if car.on_track)
    return tuple(sorted(racing, key=lambda colour: cars[colour].spot_as_round_began(number).lead))


@dataclass
class TurnOrder:
    """A race's `turn_order`, for the round that is being played. The fields are those of `Race`."""

    cars: Mapping[Colour, Car]
    round: int
    order: tuple[Colour, ...]
    waiting: tuple[Colour, ...]
    starters: int
    full: bool

    def has_adrenaline(self, colour: Colour) -> bool:
        last = 2 if self.starters >= CARS_FOR_TWO_ADRENALINES else 1
        opens_next_round = self.cars[colour].moved >= self.round
        order = order_of_round(self.cars, self.round + 1) if opens_next_round else self.order
        return colour in [other for other in order if self.cars[other].on_track][-last:]

    def overdue_before(self, colour: Colour) -> tuple[Colour, ...]:
        """The cars that should have been logged before this one."""
        return self.waiting[: self.waiting.index(colour)] if colour in self.waiting else self.waiting

    def out_of_order(self, colour: Colour) -> tuple[Colour, ...]:
        """The cars that do not stand in the app where they stood on the table for this car's turn."""
        later = self.order[self.order.index(colour) + 1 :] if colour in self.waiting else ()
        return (*self.overdue_before(colour), *(c for c in later if self.cars[c].moved >= self.round))

    def ahead_of_their_turn(self, colour: Colour) -> dict[Colour, LatestMove]:
        """The moves that are logged already, though they came after this car's on the table."""
        later = self.order[self.order.index(colour) + 1 :] if self.full and colour in self.waiting else ()
        cars = ((other, self.cars[other]) for other in later)
        moves = ((other, car.latest_move) for other, car in cars if car.on_track or car.spun_out)
        return {other: latest for other, latest in moves if latest and latest.move.round == self.round}

    @cached_property
    def left_behind(self) -> tuple[Colour, ...]:
        """The drivers who seem to have forgotten to log a turn.

        Either every car after them in this round has been logged, or a whole round went by without them.
        """
        if not self.full:
            return ()
        cars, last = self.cars, self.order.index(self.waiting[-1]) if self.waiting else len(self.order)
        passed = any(cars[c].driven >= self.round and not cars[c].is_legend for c in self.order[last + 1 :])
        missed = (
            colour
            for colour, car in cars.items()
            if car.moved > (car.latest_move.move.round if car.latest_move else car.driven)
        )
        behind = self.waiting if passed else missed
        return tuple(c for c in behind if cars[c].status == "racing" and not cars[c].is_legend)
