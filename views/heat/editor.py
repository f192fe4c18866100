"""The track editor."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from models.tracks import delete_track, save_track, saved_tracks
from rules.fields import parse
from rules.heat.track import MAX_CORNERS, PrintedBoard, Track
from rules.refusal import Refusal
from views.bodies import as_form, read_form, rows
from views.faults import Fault
from views.phone import is_owner, phone
from views.presenter import Form

blueprint = Blueprint("editor", __name__, url_prefix="/heat/tracks")
BLANK = {"laps": 2, "heat": 6, "stress": 3, "_corners": 4}


def _corner_count(form: Form) -> int:
    return min(max(1, form.get("_corners", 1, type=int)), MAX_CORNERS)


def _track(form: Form) -> Track:
    board = read_form(form)
    return parse(PrintedBoard, {**board, "corners": rows(board.get("corners"), _corner_count(form))}).track()


def _page(form: Form, refusal: Refusal | None = None) -> ResponseReturnValue:
    values: dict[str, Any] = {
        "form": form,
        "fault": Fault(refusal),
        "count": _corner_count(form),
        "track": None,
    }
    with suppress(Refusal):
        values["track"] = _track(form)
    page = render_template("heat/editor.html", **values, saved=saved_tracks(phone()), most=MAX_CORNERS)
    return page, values["fault"].status


@blueprint.get("")
def edit() -> ResponseReturnValue:
    if "_corners" in request.args:
        return _page(request.args)
    track = saved_tracks(phone()).get(request.args.get("edit", ""))
    printed = {**PrintedBoard.of(track).model_dump(), "_corners": len(track.corners)} if track else BLANK
    way_back = {"_table": request.args.get("table", ""), "_choices": request.args.get("choices", "")}
    return _page(as_form({**printed, **way_back}))


@blueprint.post("")
def save() -> ResponseReturnValue:
    try:
        saved = save_track(_track(request.form), phone(), shared=is_owner())
    except Refusal as refusal:
        return _page(request.form, refusal)
    code = read_code(request.form.get("_table", ""))
    query = urlencode([("track", saved), *parse_qsl(request.form.get("_choices", ""))])
    return redirect((f"/t/{code}/setup?" if code else "/heat/new?") + query, 303)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    if (track := request.form.get("track", "")) in saved_tracks(phone()):
        delete_track(track, phone(), is_owner())
    return redirect("/heat/tracks", 303)
