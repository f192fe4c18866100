"""The dialog behind "I can't pay that". It asks what the engine held and the gear, and then logs the spin."""

from dataclasses import dataclass
from typing import Any, cast

from rules.heat.decide.turns import as_entered
from rules.heat.facts import CornerChecked, Turned
from rules.heat.game import Championship
from rules.refusal import Invalid
from views.http.request_body import Form
from views.table.panels import entry_asked
from views.table.viewer import ViewerAtTable


@dataclass(frozen=True)
class CannotPayDialog:
    #: The amendment to send, without the engine and the gear.
    fields: dict[str, Any]
    #: What an engine can hold that is too little.
    engines: range


def dialog(me: ViewerAtTable, form: Form) -> CannotPayDialog:
    entry = entry_asked(me, form)
    fact = entry.fact
    if isinstance(fact, CornerChecked):
        entered, cost = {"adjust": fact.adjust}, fact.paid
    elif isinstance(fact, Turned) and fact.engines_off:
        entered, cost = as_entered(fact), fact.heat_spent
    else:
        raise Invalid("cannot_amend", "entry")
    me.table.require(me.viewer.phone, me.table.game_log.role_to_correct(entry), fact.car)
    kept = {name: value for name, value in entered.items() if value and name != "gear"}
    fields = {**kept, "kind": "amend", "entry": entry.number, "apply": True, "speed": fact.speed}
    settings = cast(Championship, me.table.game).races[fact.race - 1].settings
    # A driver may have picked one more heat card, which the app was not told of.
    return CannotPayDialog(fields, range(min(cost, settings.fullest_engine + 2)))
