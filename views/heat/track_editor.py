"""The track editor's pages, which save a board from the numbers printed on it."""

from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.codes import read_code
from models.saved_tracks import NameInUse, Saved
from models.table.play import log_actions
from models.table.store import store
from rules.fields import parse
from rules.heat.board.track import Track
from rules.heat.printed_track import PrintedBoard
from rules.heat.settings import HeatSettings
from rules.heat.settings_input import MAX_CORNERS, OF_THE_TRACK
from rules.refusal import Invalid, Refusal
from views.heat import template_helpers
from views.heat.tracks import damaged, delete_track, readable, readable_tracks, save_track, stored_tracks
from views.http.form_errors import STATUS, FormError
from views.http.guards import require_not_guessing
from views.http.phone import phone
from views.http.request_body import Form, as_form, only, read_form, rows
from views.http.urls import url_for
from views.table.presenter import configuring

blueprint = Blueprint("editor", __name__, url_prefix="/tracks")
BLANK = {"laps": 2, "heat": 6, "stress": 3, "_corners": 4, "_depth": "full"}


def _corner_count(form: Form) -> int:
    return min(max(1, form.get("_corners", 1, type=int)), MAX_CORNERS)


def _stretch_count(form: Form) -> int:
    """The number of stretch rows, up to the last one that has a kind."""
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
    fault: FormError
    count: int
    stretches: int
    #: The track that the form describes so far, if it is complete.
    track: Track | None
    saved: list[Saved]
    damaged: list[Saved]
    #: The saved track whose name kept this one from being saved.
    namesake: Saved | None
    #: What was typed for corners beyond the count, which comes back if the count is raised again.
    spare: dict[str, str]
    way_back: str
    most: int = MAX_CORNERS
    helpers: ModuleType = template_helpers


def _page(form: Form, refusal: Refusal | None = None, namesake: Saved | None = None) -> ResponseReturnValue:
    track, count, stored = None, _corner_count(form), stored_tracks()
    with suppress(Refusal):
        track = _track(form)
    beyond = tuple(f"corners.{at}." for at in range(count, MAX_CORNERS))
    page = Editor(
        form,
        FormError(refusal),
        count,
        _stretch_count(form),
        track,
        saved=[stored[track_id] for track_id in readable(stored)],
        damaged=damaged(stored),
        namesake=namesake,
        spare={name: value for name, value in form.items() if name.startswith(beyond)},
        way_back=_set_up_page(form) if form.get("_table") or form.get("_choices") else url_for("home.tools"),
    )
    status = STATUS[Invalid.error] if namesake else page.fault.status
    return render_template("heat/editor.html", **vars(page)), status


def _set_up_page(form: Form, track: Track | None = None) -> str:
    """The address of the set-up that the editor was opened from, with the choices made there."""
    code = read_code(form.get("_table", ""))
    choices = Form(parse_qsl(form.get("_choices", ""), keep_blank_values=True))
    if track:
        choices["track"] = track.id
    page = url_for("setup.table.change", code=code) if code else url_for("setup.new", game="heat")
    return f"{page}?{urlencode(list(choices.items(multi=True)))}"


@blueprint.get("")
def edit() -> ResponseReturnValue:
    if "_corners" in request.args or "_depth" in request.args:
        return _page(request.args)
    track = readable_tracks().get(request.args.get("edit", ""))
    printed: dict[str, Any] = BLANK
    if track:
        depth = "corners" if track.corners_only else "full"
        printed = {**PrintedBoard.of(track).model_dump(), "_corners": len(track.corners), "_depth": depth}
    way_back = {f"_{name}": request.args.get(name, "") for name in ("table", "choices", "edit")}
    return _page(as_form({**printed, **way_back}))


@blueprint.post("")
def save() -> ResponseReturnValue:
    form, edited = request.form, request.form.get("_edit", "")
    try:
        saved = save_track(_track(form), edited, form.get("_replace", ""))
    except NameInUse as clash:
        return _page(form, namesake=clash.namesake)
    except Refusal as refusal:
        return _page(form, refusal)
    code = read_code(form.get("_table", ""))
    with suppress(Refusal):
        require_not_guessing(code)
        _update_tables_copy(code, edited, saved)
    return redirect(_set_up_page(form, saved), 303)


def _update_tables_copy(code: str, edited: str, track: Track) -> None:
    """A table keeps its own copy of a board, which follows an edit that its host makes from there."""
    if not (code and edited):
        return
    game = store().load(code).game
    if isinstance(present := game.settings, HeatSettings) and present.track.id == edited:
        fits = len(track.corners) == len(present.track.corners)
        kept = present.model_dump(mode="json", include=set(OF_THE_TRACK) if fits else {"laps", "heat"})
        settings = {
            **kept,
            "track": track.model_dump(mode="json"),
            **({"depth": "corners"} if track.corners_only else {}),
        }
        log_actions(code, phone(), *configuring(game, settings))


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    """Delete a saved track, and show the editor again as it was filled in."""
    delete_track(request.form.get("track", ""))
    typed = {name: value for name, value in request.form.items() if value and name != "track"}
    return redirect(f"{url_for('heat.editor.edit')}?{urlencode(typed)}".rstrip("?"), 303)
