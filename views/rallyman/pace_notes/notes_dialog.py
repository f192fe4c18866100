"""The dialog in which pace notes are entered and corrected."""

from dataclasses import dataclass
from typing import cast

from rules.colours import Colour
from rules.rallyman.driving.corners import Corner
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import corners_in, stage_to_note
from rules.rallyman.reuse import normalised_route
from views.http.request_body import Form
from views.rallyman.pace_notes.saved_notes import SavedNotes, saved_notes
from views.table.viewer import ViewerAtTable


def stage_asked(rally: Rally, form: Form, usual: int) -> int:
    return min(max(1, form.get("in", usual, type=int)), len(rally.settings.stages))


@dataclass(frozen=True)
class NotesDialog:
    stage: int
    corners: list[Corner]
    #: The number of the corner that is being corrected, or 0 while corners are being added.
    picked: int
    #: The dialog closes after one corner is added, for a driver who has just reached that corner.
    once: bool
    #: The car that a dirt marker is logged for.
    layer: Colour | None
    saved: list[SavedNotes]
    #: The first of `saved` is for this stage's own route.
    route_is_saved: bool


def notes_dialog(me: ViewerAtTable, form: Form) -> NotesDialog:
    me.table.require(me.viewer.phone, "seated")
    rally = cast(Rally, me.table.game)
    stage = stage_asked(rally, form, stage_to_note(rally))
    corners, edition = corners_in(rally, stage), rally.settings.edition
    saved = {} if corners else saved_notes(edition, rally, me.table.code)
    same = saved.pop(normalised_route(edition, rally.settings.stages[stage - 1].route), None)
    picked = form.get("corner", 0, type=int)
    lays = rally.settings.has("shortcuts") and stage <= rally.parts
    return NotesDialog(
        stage,
        corners,
        picked if 0 < picked <= len(corners) else 0,
        "once" in form,
        next(filter(None, (me.car, *me.cars)), None) if lays else None,
        [*filter(None, [same]), *saved.values()],
        same is not None,
    )
