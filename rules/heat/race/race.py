"""The state of one race. `apply.py` in this folder has how facts change it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.colours import Colour
from rules.heat import facts
from rules.heat.fact_parts import LegendRoundMove
from rules.heat.race.car import Car
from rules.heat.race.followed_legends import FollowedLegends
from rules.heat.race.spaces import Spaces
from rules.heat.race.turn_order import TurnOrder
from rules.heat.settings import HeatSettings


@dataclass(frozen=True)
class Race:
    settings: HeatSettings
    cars: Mapping[Colour, Car]
    round: int = 1
    #: The turn order of each round so far.
    orders: tuple[tuple[Colour, ...], ...] = ()
    #: How many cars were on the grid at the start.
    starters: int = 0
    #: With corners only, whether the app knows where the Legends stand.
    follows_legends: bool = False
    #: This race's own points for each place, if they differ from the table's.
    points: tuple[int, ...] | None = None
    #: The entries of the latest corner payments, newest first.
    payments: tuple[int, ...] = ()
    #: The Legends' moves since a driver last moved, which the players have to make on the board.
    instructions: tuple[facts.LegendMoved, ...] = ()
    #: With corners only, how the Legends moved in their latest round.
    legend_round_moves: tuple[LegendRoundMove, ...] = ()
    #: The latest round for which someone has said that the cards are chosen.
    revealed: int = 0
    #: The race was played without the app, and only its result was entered.
    by_hand: bool = False
    #: When a race is ended early, we keep its earlier state, so that late taps can still be checked.
    before_early_end: Race | None = None
    #: The race was ended early, and the cars that were still racing were placed as they stood.
    placed_as_stood: bool = False

    @property
    def full(self) -> bool:
        """A full race logs every turn. The other depth, corners only, logs only the heat."""
        return self.settings.depth == "full"

    @cached_property
    def over(self) -> bool:
        return all(car.status != "racing" for car in self.cars.values())

    @property
    def order(self) -> tuple[Colour, ...]:
        """The turn order of this round."""
        return self.orders[-1]

    @cached_property
    def waiting(self) -> tuple[Colour, ...]:
        """The cars that have yet to move this round, in turn order."""
        cars = self.cars
        return tuple(c for c in self.order if cars[c].status == "racing" and cars[c].moved < self.round)

    @cached_property
    def awaits_reveal(self) -> bool:
        """A Legend leads the round, and the app keeps its move secret until the drivers have chosen cards."""
        if not (self.full and self.settings.legends_deck == "app" and self.revealed < self.round):
            return False
        are_legends = [self.cars[colour].is_legend for colour in self.waiting]
        has_begun = any(car.moved >= self.round for car in self.cars.values())
        return not (has_begun or all(are_legends)) and are_legends[0]

    @cached_property
    def next(self) -> Colour | None:
        """The car whose turn it is, in a full race. Until the cards are chosen, that is the first driver."""
        if self.awaits_reveal:
            return next(colour for colour in self.waiting if not self.cars[colour].is_legend)
        return self.waiting[0] if self.full and self.waiting else None

    @cached_property
    def spaces(self) -> Spaces:
        return Spaces(self.settings, self.cars)

    @cached_property
    def turn_order(self) -> TurnOrder:
        return TurnOrder(self.cars, self.round, self.order, self.waiting, self.starters, self.full)

    @cached_property
    def legends(self) -> FollowedLegends:
        cars = self.cars.items() if self.follows_legends and not self.full else ()
        unplaced = {colour: car for colour, car in cars if car.is_legend and car.status == "racing"}
        return FollowedLegends(unplaced, self.round, self.settings.finish, self.legend_round_moves)

    @property
    def only_legends_are_left(self) -> bool:
        """With corners only, every car that is still racing is a Legend that the app follows."""
        racing = sum(car.status == "racing" for car in self.cars.values())
        return 0 < len(self.legends.unplaced) == racing

    @property
    def legends_to_move(self) -> list[facts.LegendMoved]:
        """The latest instruction for each Legend, as one that has moved twice is put down only once."""
        return list({move.car: move for move in self.instructions}.values())

    @cached_property
    def running_order(self) -> tuple[Colour, ...]:
        """The placed cars, then the cars on the track from the front, then the cars that are out."""

        def position(colour: Colour) -> tuple[int, bool, tuple[int, int]]:
            car = self.cars[colour]
            return car.rank or len(self.cars) + 1, not car.on_track, car.spot.lead if self.full else (0, 0)

        return tuple(sorted(self.cars, key=position))

    @property
    def order_if_ended_now(self) -> tuple[Colour, ...]:
        """The cars that would be placed as they stand. There are none while all are still on the grid."""
        racing = tuple(colour for colour in self.running_order if self.cars[colour].status == "racing")
        if not any(car.spot.space > 0 for colour, car in self.cars.items() if self.knows_space_of(colour)):
            return ()
        if self.full:
            return racing
        # The app does not know where a driver who is still racing stands among the Legends.
        return (*self.legends.home, *(self.legends.racing if self.only_legends_are_left else ()))

    def knows_space_of(self, colour: Colour) -> bool:
        return self.full or (self.follows_legends and self.cars[colour].is_legend)

    def fullest_engine(self, colour: Colour) -> int:
        return max(0, self.settings.fullest_engine + self.cars[colour].extra_heat)

    def round_due(self, colour: Colour) -> int:
        """The round of a car's next move."""
        return self.cars[colour].round_due(self.round)

    def as_raced_by(self, colour: Colour) -> Race:
        """The race before its early end, if this car was still racing then, and otherwise this race."""
        earlier = self.before_early_end
        cut_off = earlier and colour in earlier.cars and earlier.cars[colour].status == "racing"
        return earlier if earlier and cut_off else self

    def as_it_stood_for(self, colour: Colour) -> Race:
        """The race as the board showed it when this car moved, without later moves that were logged first."""
        if colour not in self._rewound and (later := self.turn_order.ahead_of_their_turn(colour)):
            self._rewound[colour] = replace(self, cars={**self.cars, **{c: later[c].before for c in later}})
        return self._rewound.get(colour, self)

    @cached_property
    def _rewound(self) -> dict[Colour, Race]:
        """The cache of `as_it_stood_for`."""
        return {}

    def with_car(self, colour: Colour, car: Car) -> Race:
        return replace(self, cars={**self.cars, colour: car})
