"""Corner checks and odds that need no table."""

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.fields import parse
from rules.heat.corners import Check
from rules.rallyman.corners import Approach
from views.bodies import read_form, wants_json
from views.heat.check import corner_check
from views.rallyman.planning import Plan, corner_values, odds_values

blueprint = Blueprint("checks", __name__)


@blueprint.get("/heat/corner")
def heat_corner() -> ResponseReturnValue:
    if not wants_json():
        values = corner_check(request.args)
        return render_template("heat/check.html", **values), values["fault"].status
    check = parse(Check, read_form(request.args))
    return jsonify(
        corners=[{"limit": bill.limit, "owed": bill.owed, "paid": bill.paid} for bill in check.bills],
        paid=check.paid,
        engine=check.engine - check.paid,
        spin=check.spins,
        stress=check.stress,
    )


@blueprint.get("/rallyman/corner")
def rallyman_corner() -> ResponseReturnValue:
    if not wants_json():
        values = corner_values(request.args)
        return render_template("rallyman/check.html", **values), values["fault"].status
    approach = parse(Approach, read_form(request.args))
    lines = approach.lines(approach.gear)
    return jsonify(lines=lines, crash=not lines)


@blueprint.get("/rallyman/odds")
def rallyman_odds() -> ResponseReturnValue:
    if not wants_json():
        values = odds_values(request.args)
        return render_template("rallyman/odds.html", **values), values["fault"].status
    plan = parse(Plan, read_form(request.args))
    return jsonify(crash=round(float(plan.odds.crash(plan.dice, plan.showing)), 4))
