"""The sheet in which pace notes are tapped in and put right."""

from dataclasses import dataclass
from typing import cast

from rules.colours import Colour
from rules.rallyman.driving.corners import Corner
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import saved_as
from views.http.request_body import Form
from views.rallyman.saved_notes import Saved, saved_notes
from views.table.viewer import ViewerAtTable


def stage_asked(rally: Rally, form: Form, usual: int) -> int:
    return min(max(1, form.get("in", usual, type=int)), len(rally.settings.stages))


@dataclass(frozen=True)
class NotesSheet:
    stage: int
    corners: list[Corner]
    #: The corner that is being put right, or 0 while corners are being added.
    picked: int
    #: It closes after one corner, for a car that has just met it.
    once: bool
    #: The car that a dirt marker is logged for.
    layer: Colour | None
    saved: list[Saved]
    #: The saved notes have this stage's route first.
    route_is_saved: bool


def notes_sheet(me: ViewerAtTable, form: Form) -> NotesSheet:
    me.table.require(me.viewer.phone, "seated")
    rally = cast(Rally, me.table.game)
    stage = stage_asked(rally, form, rally.stage_to_note)
    corners, edition = rally.corners(stage), rally.settings.edition
    saved = {} if corners else saved_notes(edition, rally, me.table.code)
    same = saved.pop(saved_as(edition, rally.settings.stages[stage - 1].route), None)
    picked = form.get("corner", 0, type=int)
    lays = rally.settings.has("shortcuts") and stage <= rally.parts
    return NotesSheet(
        stage,
        corners,
        picked if 0 < picked <= len(corners) else 0,
        "once" in form,
        next(filter(None, (me.car, *me.cars)), None) if lays else None,
        [*filter(None, [same]), *saved.values()],
        same is not None,
    )
