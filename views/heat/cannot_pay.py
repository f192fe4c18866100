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
    #: The action to send, without the engine and the gear.
    fields: dict[str, Any]
    #: What an engine can hold that is too little.
    engines: range


def dialog(me: ViewerAtTable, form: Form) -> CannotPayDialog:
    """A car's turn is amended. A corner with no car has changed nothing, so it is simply checked again."""
    entry = entry_asked(me, form)
    fact = entry.fact
    if isinstance(fact, CornerChecked):
        me.table.require(me.viewer.phone, "seated")
        corners = ",".join(map(str, fact.crossed))
        fields = {"kind": "corner", "corners": corners, "speed": fact.speed, "adjust": fact.adjust}
        cost = fact.paid
    elif isinstance(fact, Turned) and fact.engines_off:
        me.table.require(me.viewer.phone, "driver", fact.car)
        entered = {name: value for name, value in as_entered(fact).items() if value and name != "gear"}
        fields = {"kind": "amend", "entry": entry.number, "apply": True, "speed": fact.speed, **entered}
        cost = fact.heat_spent
    else:
        raise Invalid("cannot_amend", "entry")
    settings = cast(Championship, me.table.game).races[fact.race - 1].settings
    # A driver may have picked one more heat card, which the app was not told of.
    return CannotPayDialog({**fields, "race": fact.race}, range(min(cost, settings.fullest_engine + 2)))
