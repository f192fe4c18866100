"""The values for a rally's panels: the corner check, the dice pad, and the dialogs that correct a run."""

from dataclasses import dataclass, field, replace
from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.log import Entry
from rules.rallyman import facts
from rules.rallyman.driving.dice import LONGEST_LINE, Line, brakes_waiting
from rules.rallyman.game import Rally
from rules.rallyman.tyres_and_weather import hand_of, kit_of
from rules.refusal import Objection
from views.http.request_body import Form
from views.rallyman.calculators.corner_check import CornerCheck, corner_check
from views.rallyman.car_view import CarView
from views.rallyman.correction_words import caveat
from views.rallyman.dice_pad import Pad
from views.table.panels import car_asked, entry_asked, preview
from views.table.viewer import ViewerAtTable


def corner(me: ViewerAtTable, form: Form) -> CornerCheck:
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    line = _dice_tapped(rally, form)
    gear = hand_of(rally, car).end_gear(line)
    return replace(corner_check(form), car=car, gears=rally.settings.gears, in_gear=gear, by_dice=bool(line))


def _dice_tapped(rally: Rally, form: Form) -> Line:
    known = set(rally.settings.box.dice)
    return tuple(die for die in form.get("dice", "").split() if die in known)[:LONGEST_LINE]


@dataclass(frozen=True)
class DiceForm:
    car: Colour
    pad: Pad
    attack: bool
    spent: int
    #: Whether the car is on snow. None unless the stage is mixed and snow changes the car's odds.
    on_snow: bool | None
    #: What the line would log, and what is wrong with it.
    entry: Entry | None
    fault: Objection | None


def dice(me: ViewerAtTable, form: Form) -> DiceForm:
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    settings, hand, kit = rally.settings, hand_of(rally, car), kit_of(rally, car)
    line = _dice_tapped(rally, form)
    on_snow, snowy = None, kit_of(rally, car, surface="snow")
    if rally.plan.surface == "mixed" and snowy.warnings != kit.warnings:
        on_snow = "_snow" in form
    odds = settings.odds_for(snowy if on_snow else kit)
    attack = "attack" in form
    secured = min(max(0, form.get("secured", 0, type=int)), LONGEST_LINE) if settings.has("focus") else 0
    showing = 0 if attack else min(max(0, form.get("_showing", 0, type=int)), odds.limit - 1)
    spent = max(0, form.get("spent", 0, type=int))
    shown = odds if settings.odds else None
    pad = Pad(line, hand.next_dice(line), hand.end_gear(line), settings, shown, showing, secured, spent > 0)
    turn = {"kind": "turn", "car": car, "dice": line, "attack": attack, "secured": secured, "spent": spent}
    entry, refusal = preview(me, turn) if line else (None, None)
    faults = [refusal.objection] if refusal else list(entry.marks) if entry else []
    # A brake die whose gear die has not been tapped yet is not shown as a fault.
    is_half_a_roll = brakes_waiting(line) and not hand.fault_so_far(line)
    fault = None if is_half_a_roll else next(iter(faults), None)
    return DiceForm(car, pad, attack, spent, on_snow, None if is_half_a_roll else entry, fault)


@dataclass(frozen=True)
class CarDialog:
    mine: CarView


def my_car(me: ViewerAtTable, form: Form) -> CarDialog:
    return CarDialog(CarView(me, car_asked(me, form)))


@dataclass(frozen=True)
class AmendDialog:
    entry: Entry
    turn: facts.Turned
    caveat: str


def amend(me: ViewerAtTable, form: Form) -> AmendDialog:
    entry = entry_asked(me, form, facts.Turned)
    me.table.require(me.viewer.phone, "driver", entry.fact.car)
    return AmendDialog(entry, cast(facts.Turned, entry.fact), caveat(entry, cast(Rally, me.table.game)))


@dataclass(frozen=True)
class MissedCardDialog:
    car: Colour
    stage: int


def missed(me: ViewerAtTable, form: Form) -> MissedCardDialog:
    """Until a car has a card in the latest stage, the dialog suggests the stage before."""
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    usual = rally.stage if rally.run(car).pile or rally.stage == 1 else rally.stage - 1
    return MissedCardDialog(car, form.get("in", usual, type=int))


@dataclass(frozen=True)
class TallyDialog:
    car: Colour
    stage: int
    #: The tally that is being amended, and its figures.
    entry: Entry | None = None
    counts: dict[str, int] = field(default_factory=dict)
    tokens: int = 0
    time: str = ""


def tally(me: ViewerAtTable, form: Form) -> TallyDialog:
    if "entry" not in form:
        return TallyDialog(car_asked(me, form), form.get("in", cast(Rally, me.table.game).stage, type=int))
    entry = entry_asked(me, form, facts.Tallied)
    was = cast(facts.Tallied, entry.fact)
    me.table.require(me.viewer.phone, "driver", was.car)
    counts: dict[str, int] = {stack.card: stack.count for stack in was.stacks}
    return TallyDialog(
        was.car, was.stage, entry, counts, was.tokens, clock(was.seconds) if "typed" in counts else ""
    )
