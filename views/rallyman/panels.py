"""The values for a rally's sheets and previews."""

from dataclasses import dataclass, field, replace
from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.log import Entry
from rules.rallyman import facts
from rules.rallyman.dice import DICE, LONGEST_LINE
from rules.rallyman.odds import Odds, warnings_to_crash
from rules.rallyman.rally import Rally
from rules.rallyman.settings import Surface
from rules.refusal import Invalid, Refusal
from views.presenter import Form, car_asked, entry_asked, preview
from views.rallyman.planning import CornerCheck, Pad, corner_check
from views.rallyman.words import caveat
from views.viewer import Place


def corner(me: Place, form: Form) -> CornerCheck:
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    return replace(corner_check(form), car=car, gears=rally.settings.gears, in_gear=rally.run(car).gear)


@dataclass(frozen=True)
class DiceForm:
    car: Colour
    pad: Pad
    attack: bool
    on_snow: bool
    #: What the line would log, or why it cannot.
    entry: Entry | None
    refusal: Refusal | None


def dice(me: Place, form: Form) -> DiceForm:
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    settings = rally.settings
    if not settings.follows_dice:
        raise Invalid("dice_not_in_dirt")
    hand = rally.run(car).hand(settings)
    line = tuple(die for die in form.get("dice", "").split() if die in DICE)[:LONGEST_LINE]
    on_snow = rally.plan.surface == "mixed" and "_snow" in form
    surface: Surface = "snow" if on_snow else rally.plan.surface
    odds = Odds(warnings_to_crash(rally.tyres_of(car), surface), settings.faces)
    attack = "attack" in form
    showing = 0 if attack else min(max(0, form.get("_showing", 0, type=int)), odds.limit - 1)
    pad = Pad(
        line, hand.next_dice(line), hand.end_gear(line), settings, odds if settings.odds else None, showing
    )
    entry, refusal = (
        preview(me, {"kind": "turn", "car": car, "dice": line, "attack": attack}) if line else (None, None)
    )
    return DiceForm(car, pad, attack, on_snow, entry, refusal)


@dataclass(frozen=True)
class AmendSheet:
    entry: Entry
    turn: facts.Turned
    caveat: str


def amend(me: Place, form: Form) -> AmendSheet:
    entry = entry_asked(me, form, facts.Turned)
    me.table.require(me.viewer.phone, "driver", entry.fact.car)
    return AmendSheet(entry, cast(facts.Turned, entry.fact), caveat(entry, cast(Rally, me.table.game)))


@dataclass(frozen=True)
class MissedSheet:
    car: Colour
    stage: int


def missed(me: Place, form: Form) -> MissedSheet:
    """Until a car has a card in the running stage, a missed one is the last stage's."""
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    usual = rally.stage if rally.run(car).pile or rally.stage == 1 else rally.stage - 1
    return MissedSheet(car, form.get("in", usual, type=int))


@dataclass(frozen=True)
class TallySheet:
    car: Colour
    stage: int
    #: The tally that is being amended, and its figures.
    entry: Entry | None = None
    counts: dict[str, int] = field(default_factory=dict)
    tokens: int = 0
    time: str = ""


def tally(me: Place, form: Form) -> TallySheet:
    if "entry" not in form:
        return TallySheet(car_asked(me, form), form.get("in", cast(Rally, me.table.game).stage, type=int))
    entry = entry_asked(me, form, facts.Tallied)
    was = cast(facts.Tallied, entry.fact)
    me.table.require(me.viewer.phone, "driver", was.car)
    counts: dict[str, int] = {stack.card: stack.count for stack in was.stacks}
    return TallySheet(
        was.car, was.stage, entry, counts, was.tokens, clock(was.seconds) if "typed" in counts else ""
    )
