"""Results in the form that every game gives to a club or to another app."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.colours import Colour


@dataclass(frozen=True)
class Outcome:
    """A finished rally or race."""

    #: The number of the race, or of the rally's first stage.
    part: int
    #: The number of the race, or of the rally's last stage.
    last_part: int
    title: str
    #: The rank of every car that took part, or None if it did not finish.
    ranks: Mapping[Colour, int | None]
    #: A game gives either `seconds` or `points`.
    seconds: Mapping[Colour, int] = field(default_factory=dict)
    points: Mapping[Colour, int] = field(default_factory=dict)
    #: A (route, car, seconds) for each time that was set on a named route.
    routes: tuple[tuple[str, Colour, int], ...] = ()
    #: The id of the edition that was played. See `Game.box`.
    box: str = ""
    #: The cars in `ranks` that were on the grid but never drove.
    did_not_start: frozenset[Colour] = frozenset()

    def among(self, cars: Mapping[Colour, object]) -> dict[Colour, int | None]:
        """The places of some of the cars among themselves, best first. A tie gives places such as 1, 1, 3."""
        ranks = {car: rank for car, rank in self.ranks.items() if car in cars}
        ahead = [rank for rank in ranks.values() if rank]
        places = {car: rank and 1 + sum(other < rank for other in ahead) for car, rank in ranks.items()}
        return dict(sorted(places.items(), key=lambda item: item[1] or len(ranks) + 1))


@dataclass(frozen=True)
class Course:
    """What a game against the clock is driven on."""

    #: Each stage's route, or "".
    routes: tuple[str, ...] = ()
    #: What a retired stage scores beyond the slowest finisher. With None, a retired car is out.
    penalty: int | None = None


@dataclass(frozen=True)
class Drive:
    """One car's own times in a game against the clock, which can be compared with those of other tables."""

    #: For each stage that the car has ended, from the first on: its seconds, and whether it retired.
    stages: tuple[tuple[int, bool], ...]
    #: The car has nothing more to drive.
    is_over: bool
