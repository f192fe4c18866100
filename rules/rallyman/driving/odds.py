"""Exact chances of losing control."""

from dataclasses import dataclass
from fractions import Fraction

from rules.rallyman.driving.dice import BRAKE, COAST, GAS, LEADER, Line, spaces

#: Each die's index in `Odds.faces`.
FACE_INDEX = {GAS: 0, COAST: 0, **{str(gear): gear for gear in range(1, 7)}, LEADER: 7, BRAKE: 8}


@dataclass(frozen=True)
class Odds:
    #: How many `!` in one turn are a loss of control.
    limit: int
    #: The `!` faces on each die.
    faces: tuple[int, ...]

    def faces_on(self, die: str) -> int:
        return self.faces[FACE_INDEX[die]]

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
        """The dice that are not secured, assuming that those with the most `!` faces are secured first."""
        return tuple(sorted(line, key=self.faces_on, reverse=True)[secured:])

    def attack_worth(self, line: Line, at_stake: int) -> Fraction:
        """The seconds that an attack gains on average: a token a die, less the risk of `at_stake`."""
        return spaces(line) - self.crash(line) * at_stake
