"""The corner check for a table that the app is not following."""

from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.fields import parse
from rules.heat.corners import Check
from rules.refusal import Refusal
from views.bodies import only, read_form, wants_json
from views.faults import Fault
from views.heat import words
from views.language import _
from views.presenter import Form

blueprint = Blueprint("check", __name__)
USUAL = {"limits": "3", "engine": "6", "gear": "2", "adjust": ""}
SPEEDS = range(1, 19)


@dataclass
class CornerCheck:
    #: As they were typed.
    asked: dict[str, Any]
    limits: list[Any]
    prices: dict[int, Check | None]
    fault: Fault = field(default_factory=Fault)
    check: Check | None = None
    working: list[str] = field(default_factory=list)


@blueprint.get("/corner")
def corner() -> ResponseReturnValue:
    if not wants_json():
        page = _page(request.args)
        return render_template("heat/check.html", **vars(page)), page.fault.status
    check = parse(Check, read_form(request.args))
    return jsonify(
        corners=[{"limit": bill.limit, "owed": bill.owed, "paid": bill.paid} for bill in check.bills],
        paid=check.paid,
        engine=check.engine - check.paid,
        spin=check.spins,
        stress=check.stress,
    )


def _page(form: Form) -> CornerCheck:
    page = CornerCheck(USUAL, [USUAL["limits"]], dict.fromkeys(SPEEDS))
    try:
        asked = page.asked = USUAL | only(read_form(form), Check.model_fields)
        limits: Any = asked["limits"]
        # The form leaves a gap for a corner that was emptied.
        page.limits = (
            limits.replace(",", " ").split() if isinstance(limits, str) else list(filter(None, limits))
        )
        check = parse(Check, {"speed": 0, **asked, "adjust": asked["adjust"] or 0, "limits": page.limits})
    except Refusal as refusal:
        page.fault = Fault(refusal)
        return page
    speeds = sorted({*SPEEDS, check.speed}) if "speed" in asked else SPEEDS
    page.prices = {speed: check.model_copy(update={"speed": speed}) for speed in speeds}
    if "speed" in asked:
        page.check = check
        page.working = words.working(check.bills, _("speed %(speed)d", speed=check.speed), check.adjust)
    return page
