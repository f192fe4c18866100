"""The dice pad: the dice tapped so far, what the next one may be and, if they are wanted, the odds."""

from dataclasses import dataclass
from fractions import Fraction

from flask_babel import format_decimal, format_percent

from rules.rallyman.driving.dice import BRAKE, LEADER, Line, brakes_waiting, spaces
from rules.rallyman.driving.odds import Odds
from rules.rallyman.settings import RallySettings


def percent(chance: Fraction) -> str:
    return str(format_percent(float(chance), "0.#%"))


@dataclass(frozen=True)
class Pad:
    line: Line
    #: The dice that may come next.
    lit: Line
    gear: int | None
    settings: RallySettings
    odds: Odds | None
    #: How many `!` have been rolled so far in this turn.
    showing: int = 0
    #: How many dice are secured with focus.
    secured: int = 0
    spends_tokens: bool = False

    @property
    def dice(self) -> Line:
        return tuple(die for die in self.settings.box.dice if die != LEADER or self.settings.has("leader"))

    @property
    def tokens(self) -> int:
        return spaces(self.line)

    @property
    def crash(self) -> str:
        return percent(self.odds.crash(self.rolled(self.line))) if self.odds else ""

    def rolled(self, line: Line) -> Line:
        return self.odds.left_to_roll(line, self.secured) if self.odds else line

    @property
    def at_stake(self) -> int:
        """A crash's card is taken instead of the gear's, so only the difference is at risk."""
        return self.settings.crash_time - (self.settings.seconds_for_gear(self.gear) if self.gear else 0)

    @property
    def _gain(self) -> Fraction:
        return self.odds.attack_worth(self.line, self.at_stake) if self.odds else Fraction(0)

    @property
    def attack_pays(self) -> bool:
        return self._gain >= 0

    @property
    def worth(self) -> str:
        return str(format_decimal(float(abs(self._gain)), "0.0"))

    def risk(self, die: str) -> str:
        """The chance of a crash that a die's button shows.

        Once a `!` has been rolled, it is the risk of the next roll alone. Until then, it is the risk of the
        whole line with this die added. A brake is rolled with its gear die, whose button shows their risk.
        """
        if self.odds is None or die not in self.lit or die == BRAKE:
            return ""
        if self.showing:
            return percent(self.odds.crash((*(BRAKE,) * brakes_waiting(self.line), die), self.showing))
        return percent(self.odds.crash(self.rolled((*self.line, die))))
