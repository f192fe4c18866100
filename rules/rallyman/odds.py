"""Exact chances of losing control."""

from dataclasses import dataclass
from fractions import Fraction

from rules.rallyman.dice import GAS, Line
from rules.rallyman.set_up import FACES
from rules.rallyman.settings import Surface, Tyres


def warnings_to_crash(tyres: Tyres, surface: Surface) -> int:
    return 2 if tyres == "asphalt" and surface == "snow" else 3


@dataclass(frozen=True)
class Odds:
    #: How many `!` in one turn are a loss of control.
    limit: int = 3
    faces: tuple[int, ...] = FACES

    def crash(self, line: Line, showing: int = 0) -> Fraction:
        """The chance that these dice lose control, with `showing` `!` already rolled."""
        chances = [Fraction(1)]
        for die in line:
            warning = Fraction(self.faces[0 if die == GAS else int(die)], 6)
            chances = [
                same * (1 - warning) + fewer * warning
                for same, fewer in zip([*chances, Fraction(0)], [Fraction(0), *chances], strict=True)
            ]
        return sum(chances[max(0, self.limit - showing) :], Fraction(0))

    def attack_worth(self, line: Line, at_stake: int) -> Fraction:
        """Seconds gained on average: a token a die, less the chance of losing `at_stake` seconds."""
        return len(line) - self.crash(line) * at_stake
