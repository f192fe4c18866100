"""The values for a Heat table's sheets."""

from typing import Any, cast

from rules.heat.actions import TurnFields
from rules.heat.championship import Championship
from rules.heat.facts import Turned
from rules.heat.turn import ENTERED
from rules.refusal import Invalid
from views.bodies import as_form, only, read_form
from views.presenter import Form, car_asked, entry_asked, preview
from views.viewer import Place


def _game(me: Place) -> Championship:
    return cast(Championship, me.table.game)


def for_a_steward(me: Place, _form: Form) -> dict[str, Any]:
    me.table.require(me.viewer.phone, "steward")
    return {}


def conditions(me: Place, _form: Form) -> dict[str, Any]:
    game = _game(me)
    return {"settings": game.race.settings if game.races else game.settings}


def match(me: Place, form: Form) -> dict[str, Any]:
    return {**for_a_steward(me, form), "race": _game(me).race}


def correct(me: Place, form: Form) -> dict[str, Any]:
    colour = car_asked(me, form)
    return {"colour": colour, "car": _game(me).car(colour), "race": _game(me).race}


def ledger(me: Place, form: Form) -> dict[str, Any]:
    """Any phone may read any car's ledger."""
    race = _game(me).race
    colour = next((known for known in race.cars if known == form.get("car")), None)
    if colour is None:
        raise Invalid("car_unknown", "car")
    return {"colour": colour, "car": race.cars[colour], "race": race}


def recheck(me: Place, form: Form) -> dict[str, Any]:
    """Any phone may try other numbers. Logging them is for the car's driver or the host."""
    entry = entry_asked(me, form, Turned)
    was = cast(Turned, entry.fact)
    if "speed" not in form:
        form = as_form({name: getattr(was, name) for name in (*ENTERED, "gear", "speed", "paid")})
    again, refusal = preview(
        me, {"kind": "amend", "entry": entry.number, **only(read_form(form), TurnFields.model_fields)}
    )
    return {"entry": entry, "was": was, "form": form, "again": again, "refusal": refusal}
