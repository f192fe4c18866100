"""The odds page: the chance that a line of dice loses control."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.fields import Whole
from rules.rallyman.driving.dice import BRAKE, Line, gears_in, read_line, split_line
from rules.refusal import Objection, Refusal
from views.http.form_errors import FormError
from views.http.request_body import Form
from views.rallyman.calculators.conditions import Conditions, read_leniently
from views.rallyman.dice_pad import Pad


class Roll(Conditions):
    dice: Annotated[Line, BeforeValidator(split_line)]
    #: The `!` already rolled this turn.
    showing: Annotated[Whole, Field(ge=0, le=2)] = 0

    @property
    def line(self) -> Line:
        return read_line(self.dice, self.settings.box)


@dataclass(frozen=True)
class OddsCheck:
    pad: Pad
    asked: Roll
    form: Form
    illegal: Objection | None
    fault: FormError


def odds_check(form: Form) -> OddsCheck:
    asked, fault = read_leniently(Roll, form, dice="")
    line: Line = ()
    try:
        line = asked.line if asked.dice else ()
    except Refusal as refusal:
        fault = FormError(refusal)
    # There is no car on this page, so the starting gear is worked out from the line's first gear die.
    settings, gears = asked.settings, gears_in(line)
    braked = line[: line.index(str(gears[0]))].count(BRAKE) if gears else 0
    starts = (
        [min(settings.gears, gears[0] + braked + bool(braked))] if gears else range(1, settings.gears + 1)
    )
    hands = [replace(settings.hand(asked.kit), gear=gear, stopped=False) for gear in starts]
    lit = tuple({die: None for hand in hands for die in hand.next_dice(line)})
    showing = min(asked.showing, asked.odds.limit - 1)
    pad = Pad(line, lit, gears[-1] if gears else None, settings, asked.odds, showing)
    return OddsCheck(pad, asked, form, hands[-1].fault_so_far(line), fault)
