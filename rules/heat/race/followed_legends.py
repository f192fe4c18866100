"""The Legends in a race with corners only, where they are the only cars whose spaces the app follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.colours import Colour
from rules.heat.fact_parts import LegendRoundMove
from rules.heat.race.car import Car


@dataclass
class FollowedLegends:
    """A race's `legends`. It has no cars in a full race, where Legends take their turns like any car."""

    #: The Legends that have no place yet. One that is past the flag waits for someone to tap its Finish.
    cars: Mapping[Colour, Car]
    round: int
    #: The last space before the final finish line.
    finish: int
    latest_moves: tuple[LegendRoundMove, ...]

    @cached_property
    def unplaced(self) -> tuple[Colour, ...]:
        """The front car comes first."""
        return tuple(sorted(self.cars, key=lambda colour: self.cars[colour].spot.lead))

    @property
    def racing(self) -> tuple[Colour, ...]:
        """The Legends that have not passed the flag."""
        return tuple(colour for colour in self.unplaced if self.cars[colour].spot.space <= self.finish)

    @property
    def home(self) -> tuple[Colour, ...]:
        """The Legends that are past the flag, in the order that they finished."""
        home = (colour for colour in self.unplaced if self.cars[colour].spot.space > self.finish)
        return tuple(sorted(home, key=lambda colour: self.cars[colour].moved))

    @property
    def next_round(self) -> int:
        return min((self.cars[colour].round_due(self.round) for colour in self.racing), default=self.round)

    @property
    def due(self) -> tuple[Colour, ...]:
        """The Legends that move next: all of them, unless the race dropped to corners only in mid-round."""
        return tuple(c for c in self.racing if self.cars[c].round_due(self.round) == self.next_round)

    @property
    def as_they_moved(self) -> list[Colour]:
        """The Legends in the order of their latest round, and then any that had no part in that round."""
        moved = (move.car for move in self.latest_moves if move.car in self.cars)
        return list(dict.fromkeys([*moved, *self.unplaced]))
