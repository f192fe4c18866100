"""The dice pad: the dice tapped so far, what the next one may be and, if they are wanted, the odds."""

from dataclasses import dataclass
from fractions import Fraction

from flask_babel import format_decimal, format_percent

from rules.rallyman.driving.dice import BRAKE, LEADER, Line, brakes_waiting, spaces
from rules.rallyman.driving.odds import Odds
from rules.rallyman.settings import RallySettings
from views.rallyman.terms import terms
from views.words.language import _, ngettext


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
    def verdict(self) -> str:
        """The chance that the whole line crashes. Once a `!` is rolled, only the next die matters."""
        return _("Crash: %(chance)s.", chance=self.crash) if self.line and not self.showing else ""

    @property
    def explanation(self) -> str:
        if self.showing:
            return _("Each die shows the risk of rolling it next.")
        if not self.line:
            return _("Each die shows your chance of a crash if you add it.")
        if self.secured and not self.rolled(self.line):
            return _("Every die is secured.")
        if self.secured:
            return ngettext(
                "That is with the riskiest die secured.",
                "That is with the %(num)d riskiest dice secured.",
                self.secured,
            )
        if self.spends_tokens:
            return _("That is if you roll every die. Each roll that you skip makes it less.")
        words, seconds = terms(self.settings), format_decimal(float(abs(self._gain)), "0.0")
        average = _(words.attack_saves if self._gain >= 0 else words.attack_costs, seconds=seconds)
        stakes = _("you win %(won)d s, but a crash costs %(lost)d s.", won=self.tokens, lost=self.at_stake)
        return f"{average} {stakes}"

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
