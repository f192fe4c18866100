"""Exact chances of losing control."""

from dataclasses import dataclass
from fractions import Fraction

from rules.rallyman.driving.dice import BRAKE, COAST, GAS, LEADER, Line, spaces

#: Where each die stands in a list of faces.
PLACES = {GAS: 0, COAST: 0, **{str(gear): gear for gear in range(1, 7)}, LEADER: 7, BRAKE: 8}


@dataclass(frozen=True)
class Odds:
    #: How many `!` in one turn are a loss of control.
    limit: int
    #: The `!` faces on each die.
    faces: tuple[int, ...]

    def faces_on(self, die: str) -> int:
        return self.faces[PLACES[die]]

    def crash(self, line: Line, showing: int = 0) -> Fraction:
        """The chance that these dice lose control, with `showing` `!` already rolled."""
        chances = [Fraction(1)]
        for die in line:
            warning = Fraction(self.faces_on(die), 6)
            chances = [
                same * (1 - warning) + fewer * warning
                for same, fewer in zip([*chances, Fraction(0)], [Fraction(0), *chances], strict=True)
            ]
        return sum(chances[max(0, self.limit - showing) :], Fraction(0))

    def left_to_roll(self, line: Line, secured: int) -> Line:
        """A secured die is not rolled. A driver secures those with the most `!` faces first."""
        return tuple(sorted(line, key=self.faces_on, reverse=True)[secured:])

    def attack_worth(self, line: Line, at_stake: int) -> Fraction:
        """Seconds gained on average: a token a die, less the chance of losing `at_stake` seconds."""
        return spaces(line) - self.crash(line) * at_stake
