"""The track editor."""

from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from models.play import log_actions
from models.store import store
from models.tracks import delete_track
from rules.fields import parse
from rules.heat.printed import PrintedBoard
from rules.heat.set_up import MAX_CORNERS, OF_THE_TRACK
from rules.heat.settings import HeatSettings
from rules.heat.track import Track
from rules.refusal import Invalid, Refusal
from views.bodies import as_form, only, read_form, rows
from views.faults import Fault
from views.guards import require_not_guessing
from views.heat import show
from views.heat.tracks import save_track, saved_tracks
from views.phone import is_owner, phone
from views.presenter import Form

blueprint = Blueprint("editor", __name__, url_prefix="/tracks")
BLANK = {"laps": 2, "heat": 6, "stress": 3, "_corners": 4, "_depth": "full"}


def _corner_count(form: Form) -> int:
    return min(max(1, form.get("_corners", 1, type=int)), MAX_CORNERS)


def _stretch_count(form: Form) -> int:
    """The rows up to the last that has a kind."""
    return max((at + 1 for at in range(2 * MAX_CORNERS) if form.get(f"stretches.{at}.kind")), default=0)


def _track(form: Form) -> Track:
    board = read_form(form)
    corners, stretches = (
        rows(board.get("corners"), _corner_count(form)),
        rows(board.get("stretches"), _stretch_count(form)),
    )
    board |= {
        "corners": corners,
        "stretches": [row if isinstance(row, dict) and "kind" in row else None for row in stretches],
    }
    if form.get("_depth") == "corners":
        limits = [only(row, ("limit", "chicane")) if isinstance(row, dict) else row for row in corners]
        board |= {"first": None, "corners": limits, "stretches": ()}
    elif form.get("_depth") == "full" and "first" not in board:
        raise Invalid("field_missing", "first")
    return parse(PrintedBoard, board).track()


@dataclass(frozen=True)
class Editor:
    form: Form
    fault: Fault
    count: int
    stretches: int
    #: What the form makes so far, if that is a track.
    track: Track | None
    saved: dict[str, Track]
    most: int = MAX_CORNERS
    show: ModuleType = show


def _page(form: Form, refusal: Refusal | None = None) -> ResponseReturnValue:
    track = None
    with suppress(Refusal):
        track = _track(form)
    page = Editor(form, Fault(refusal), _corner_count(form), _stretch_count(form), track, saved_tracks())
    return render_template("heat/editor.html", **vars(page)), page.fault.status


@blueprint.get("")
def edit() -> ResponseReturnValue:
    if "_corners" in request.args:
        return _page(request.args)
    track = saved_tracks().get(request.args.get("edit", ""))
    printed: dict[str, Any] = BLANK
    if track:
        depth = "corners" if track.corners_only else "full"
        printed = {**PrintedBoard.of(track).model_dump(), "_corners": len(track.corners), "_depth": depth}
    way_back = {f"_{name}": request.args.get(name, "") for name in ("table", "choices", "edit")}
    return _page(as_form({**printed, **way_back}))


@blueprint.post("")
def save() -> ResponseReturnValue:
    try:
        saved = save_track(_track(request.form))
    except Refusal as refusal:
        return _page(request.form, refusal)
    code = read_code(request.form.get("_table", ""))
    with suppress(Refusal):
        require_not_guessing(code)
        _pass_on(code, request.form.get("_edit", ""), saved_tracks()[saved])
    query = urlencode([("track", saved), *parse_qsl(request.form.get("_choices", ""))])
    return redirect((f"/t/{code}/setup?" if code else "/heat/new?") + query, 303)


def _pass_on(code: str, edited: str, track: Track) -> None:
    """A table keeps its own copy of a board, which follows an edit that its host makes from there."""
    present = store().load(code).game.settings if code and edited else None
    if isinstance(present, HeatSettings) and present.track.id == edited:
        fits = len(track.corners) == len(present.track.corners)
        kept = present.model_dump(mode="json", include=set(OF_THE_TRACK) if fits else {"laps", "heat"})
        settings = {
            **kept,
            "track": track.model_dump(mode="json"),
            **({"depth": "corners"} if track.corners_only else {}),
        }
        log_actions(code, phone(), {"kind": "configure", "settings": settings})


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    if (track := request.form.get("track", "")) in saved_tracks():
        delete_track(track, phone(), is_owner())
    way_back = {
        name: request.form[f"_{name}"] for name in ("table", "choices") if request.form.get(f"_{name}")
    }
    return redirect(f"/heat/tracks?{urlencode(way_back)}".rstrip("?"), 303)
