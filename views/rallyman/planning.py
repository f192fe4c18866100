"""The corner check and the odds, with or without a table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from flask_babel import format_decimal, format_percent
from pydantic import BeforeValidator, Field

from rules.colours import Colour
from rules.fields import Input, Whole, parse
from rules.rallyman.corners import Corner
from rules.rallyman.dice import DICE, GAS, Hand, Line, read_line
from rules.rallyman.odds import Odds, warnings_to_crash
from rules.rallyman.rally import Rally
from rules.rallyman.set_up import FACES, Faces
from rules.rallyman.settings import RallySettings, Surface, Tyres
from rules.refusal import Objection, Refusal
from views.bodies import only, read_form
from views.faults import Fault
from views.presenter import Form

USUAL_INNER = 2


class Plan(Input):
    dice: Annotated[Line, BeforeValidator(read_line)]
    tyres: Tyres = "asphalt"
    surface: Surface = "asphalt"
    #: The `!` already rolled this turn.
    showing: Annotated[Whole, Field(ge=0, le=2)] = 0
    faces: Faces = FACES

    @property
    def odds(self) -> Odds:
        return Odds(warnings_to_crash(self.tyres, self.surface), self.faces)


@dataclass(frozen=True)
class Pad:
    """The dice tapped so far, with what the next one may be and, if they are wanted, the odds."""

    line: Line
    lit: Line
    gear: int | None
    settings: RallySettings
    odds: Odds | None
    showing: int = 0

    dice: ClassVar[Line] = DICE

    @property
    def crash(self) -> str:
        return _percent(self.odds.crash(self.line)) if self.odds else ""

    @property
    def at_stake(self) -> int:
        """A crash's card is taken instead of the gear's, so only the difference is at risk."""
        return self.settings.crash_time - (self.settings.card(self.gear) if self.gear else 0)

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
        """With `!` on the table, the risk of this die alone. Before any, that of the line with it."""
        if self.odds is None or die not in self.lit:
            return ""
        return _percent(self.odds.crash((die,) if self.showing else (*self.line, die), self.showing))


def _percent(chance: Fraction) -> str:
    return str(format_percent(float(chance), "0.#%"))


def _printed() -> RallySettings:
    return Rally.set_up({}, Rally.rulebook)


@dataclass(frozen=True)
class CornerCheck:
    corner: Corner | None
    form: Form
    fault: Fault
    gears: int
    in_gear: int
    car: Colour | None = None


def corner_check(form: Form) -> CornerCheck:
    corner, fault = None, Fault()
    try:
        corner = parse(Corner, {"inner": USUAL_INNER, **only(read_form(form), Corner.model_fields)})
    except Refusal as refusal:
        fault = Fault(refusal)
    return CornerCheck(corner, form, fault, _printed().gears, form.get("gear", 0, type=int))


@dataclass(frozen=True)
class OddsCheck:
    pad: Pad
    plan: Plan
    #: As they were typed.
    faces: list[str]
    illegal: Objection | None
    fault: Fault


def odds_check(form: Form) -> OddsCheck:
    asked: dict[str, Any] = {}
    fault = Fault()
    # A field that cannot be read costs only itself, as it may be half typed.
    for name in Plan.model_fields:
        try:
            field = read_form(Form(pair for pair in form.items(multi=True) if pair[0].split(".")[0] == name))
            parse(Plan, {"dice": GAS, **field})
            asked |= field
        except Refusal as refusal:
            fault = Fault(refusal)
    plan = parse(Plan, {"dice": GAS, **asked})
    line = plan.dice if "dice" in asked else ()
    # With no car to go by, the line's first gear die stands for the gear that it starts in.
    gears = [int(die) for die in line if die != GAS]
    hand = Hand(gears[0] if gears else 1, stopped=False)
    lit = (
        hand.next_dice(line)
        if gears
        else tuple(die for die in DICE if die != GAS or die in hand.next_dice(line))
    )
    showing, odds = min(plan.showing, plan.odds.limit - 1), plan.odds
    pad = Pad(line, lit, gears[-1] if gears else None, _printed(), odds, showing)
    faces = [form.get(f"faces.{at}", str(count)) for at, count in enumerate(plan.faces)]
    return OddsCheck(pad, plan, faces, hand.fault_in(line), fault)
