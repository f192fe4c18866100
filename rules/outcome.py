"""A finished rally or race, as any game gives it to a club or to another app."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.colours import Colour


@dataclass(frozen=True)
class Outcome:
    #: The race, or the first stage.
    part: int
    #: The last of them.
    last_part: int
    title: str
    #: Every car that took part. None did not finish.
    ranks: Mapping[Colour, int | None]
    #: A game has one or the other.
    seconds: Mapping[Colour, int] = field(default_factory=dict)
    points: Mapping[Colour, int] = field(default_factory=dict)
    #: (route, car, seconds)
    routes: tuple[tuple[str, Colour, int], ...] = ()
    #: Which of the game's boxes it was played with.
    box: str = ""
    #: Those of its cars that were on the grid and never drove.
    did_not_start: frozenset[Colour] = frozenset()

    def among(self, cars: Mapping[Colour, object]) -> dict[Colour, int | None]:
        """Some of the cars, placed among themselves and best first. Equal places are 1, 1, 3."""
        ranks = {car: rank for car, rank in self.ranks.items() if car in cars}
        ahead = [rank for rank in ranks.values() if rank]
        places = {car: rank and 1 + sum(other < rank for other in ahead) for car, rank in ranks.items()}
        return dict(sorted(places.items(), key=lambda item: item[1] or len(ranks) + 1))
