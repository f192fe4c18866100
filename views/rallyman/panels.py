"""The values for a rally's sheets and previews."""

from typing import Any, cast

from rules.rallyman import facts
from rules.rallyman.dice import DICE, LONGEST_LINE
from rules.rallyman.odds import Odds, warnings_to_crash
from rules.rallyman.rally import Rally
from rules.rallyman.settings import Surface
from rules.rallyman.times import clock
from rules.refusal import Invalid
from views.presenter import Form, car_asked, entry_asked, preview
from views.rallyman.planning import Pad, corner_values
from views.rallyman.words import caveat
from views.viewer import Place


def corner(me: Place, form: Form) -> dict[str, Any]:
    return {"car": car_asked(me, form), **corner_values(form)}


def dice(me: Place, form: Form) -> dict[str, Any]:
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    settings = rally.settings
    if settings.dirt:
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
    return {"car": car, "pad": pad, "attack": attack, "on_snow": on_snow, "entry": entry, "refusal": refusal}


def amend(me: Place, form: Form) -> dict[str, Any]:
    entry = entry_asked(me, form, facts.Turned)
    me.table.require(me.viewer.phone, "driver", entry.fact.car)
    return {"entry": entry, "turn": entry.fact, "caveat": caveat(entry, cast(Rally, me.table.game))}


def missed(me: Place, form: Form) -> dict[str, Any]:
    """Until a car has a card in the running stage, a missed one is the last stage's."""
    rally, car = cast(Rally, me.table.game), car_asked(me, form)
    usual = rally.stage if rally.run(car).pile or rally.stage == 1 else rally.stage - 1
    return {"car": car, "stage": form.get("in", usual, type=int)}


def tally(me: Place, form: Form) -> dict[str, Any]:
    """A new tally, or the amendment of one with its figures filled in."""
    if "entry" not in form:
        stage = form.get("in", cast(Rally, me.table.game).stage, type=int)
        return {
            "car": car_asked(me, form),
            "entry": None,
            "stage": stage,
            "counts": {},
            "tokens": 0,
            "time": "",
        }
    entry = entry_asked(me, form, facts.Tallied)
    was = cast(facts.Tallied, entry.fact)
    me.table.require(me.viewer.phone, "driver", was.car)
    counts = {stack.card: stack.count for stack in was.stacks}
    time = clock(was.seconds) if "typed" in counts else ""
    return {"car": was.car, "entry": entry, "counts": counts, "tokens": was.tokens, "time": time}
