"""`SoloResult`: one result of a person who drove alone, in the form that every game gives to their record."""

from dataclasses import dataclass

from rules.colours import Colour


@dataclass(frozen=True)
class SoloResult:
    """Results with the same `course` and `level` can be compared. A table's digest stores them."""

    car: Colour
    #: What identifies the route, the track or the season.
    course: str
    #: The course's name, as it was typed or printed.
    name: str
    #: The edition of a rally, or the Legends' difficulty.
    level: str
    #: The seconds or the place, so lower is better. None if the car did not finish.
    figure: int | None
    #: How many cars took part.
    cars: int = 1
