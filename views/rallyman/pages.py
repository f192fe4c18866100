"""The corner check and the odds, which need no table."""

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.fields import parse
from rules.rallyman.corners import Approach
from views.bodies import read_form, wants_json
from views.rallyman.planning import Plan, corner_check, odds_check

blueprint = Blueprint("rallyman", __name__)


@blueprint.get("/corner")
def corner() -> ResponseReturnValue:
    if not wants_json():
        page = corner_check(request.args)
        return render_template("rallyman/check.html", **vars(page)), page.fault.status
    approach = parse(Approach, read_form(request.args))
    lines = approach.lines(approach.gear)
    return jsonify(lines=lines, crash=not lines)


@blueprint.get("/odds")
def odds() -> ResponseReturnValue:
    if not wants_json():
        page = odds_check(request.args)
        return render_template("rallyman/odds.html", **vars(page)), page.fault.status
    plan = parse(Plan, read_form(request.args))
    return jsonify(crash=round(float(plan.odds.crash(plan.dice, plan.showing)), 4))
