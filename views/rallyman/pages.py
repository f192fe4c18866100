"""The routes under /rallyman/ that need no table: the corner check, the odds and the best line."""

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from rules.fields import parse
from rules.rallyman.corner_input import Approach
from rules.rallyman.driving.road import read_road
from views.http.request_body import read_form, wants_json
from views.http.slow_routes import slow
from views.http.urls import url_for
from views.rallyman import template_helpers
from views.rallyman.calculators.best_line import Drive, plan_page
from views.rallyman.calculators.corner_check import corner_check
from views.rallyman.calculators.odds import Roll, odds_check

blueprint = Blueprint("rallyman", __name__)


@blueprint.get("/corner")
def corner() -> ResponseReturnValue:
    if not wants_json():
        page = corner_check(request.args)
        return render_template("rallyman/check.html", **vars(page)), page.fault.status
    approach = parse(Approach, read_form(request.args))
    lines = approach.corner.lines(approach.gear)
    return jsonify(lines=lines, crash=not lines)


@blueprint.get("/odds")
def odds() -> ResponseReturnValue:
    if not wants_json():
        page = odds_check(request.args)
        return render_template(
            "rallyman/odds.html", **vars(page), helpers=template_helpers
        ), page.fault.status
    roll = parse(Roll, read_form(request.args))
    return jsonify(crash=round(float(roll.odds.crash(roll.line, roll.showing)), 4))


@blueprint.get("/plan")
@slow
def plan() -> ResponseReturnValue:
    if not wants_json():
        page = plan_page(request.args)
        code = read_code(request.args.get("table", ""))
        back = url_for("tables.show", code=code, page="results") if code else url_for("home.tools")
        values = {**vars(page), "marks": page.marks, "house_rules": page.house_rules, "back": back}
        values["summary"] = page.summary
        return render_template("rallyman/plan.html", **values, helpers=template_helpers), page.fault.status
    drive = parse(Drive, read_form(request.args))
    turns = drive.along(read_road(drive.road))
    return jsonify(
        seconds=None if turns is None else sum(turn.seconds for turn in turns),
        turns=[
            {"dice": " ".join(turn.dice), "seconds": turn.seconds, "crash": round(float(turn.crash), 4)}
            for turn in turns or ()
        ],
    )
