"""The corner check for a table that the app is not following."""

from typing import Any

from rules.fields import parse
from rules.heat.corners import Check
from rules.refusal import Refusal
from views.bodies import only, read_form
from views.faults import Fault
from views.heat import words
from views.language import _
from views.presenter import Form

USUAL = {"limits": "3", "engine": "6", "gear": "2"}
SPEEDS = range(1, 19)


def corner_check(form: Form) -> dict[str, Any]:
    values: dict[str, Any] = {
        "check": None,
        "fault": Fault(),
        "prices": dict.fromkeys(SPEEDS),
        "asked": USUAL,
    }
    try:
        values["asked"] = asked = USUAL | only(read_form(form), Check.model_fields)
        limits = asked["limits"]
        # The form leaves a gap for a corner that was emptied.
        asked["limits"] = (
            limits.replace(",", " ").split() if isinstance(limits, str) else list(filter(None, limits))
        )
        check = parse(Check, {"speed": 0, **asked})
    except Refusal as refusal:
        return {**values, "fault": Fault(refusal)}
    speeds = sorted({*SPEEDS, check.speed}) if "speed" in asked else SPEEDS
    values["prices"] = {speed: check.model_copy(update={"speed": speed}) for speed in speeds}
    if "speed" in asked:
        working = words.working(check.bills, _("speed %(speed)d", speed=check.speed), check.adjust)
        values |= {"check": check, "working": working}
    return values
