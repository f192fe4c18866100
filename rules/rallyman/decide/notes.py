"""Deciding a change to the pace notes: one corner, or all the corners of a stage."""

from rules.fields import parse
from rules.logbook import Logbook
from rules.rallyman.actions import NoteCorner, NoteStage, Noting
from rules.rallyman.corner_input import NoteNumbers
from rules.rallyman.driving.corners import MAX_CORNERS, PaceNotes
from rules.rallyman.facts import CornerNoted, StageNoted
from rules.rallyman.pace_notes import first_corner_id, notes_of, stage_to_note
from rules.rallyman.state import RallyState
from rules.refusal import Invalid

NUMBERS = {"inner", "outer", "shortcut"}


def note_stage(rally: RallyState, action: NoteStage) -> StageNoted:
    return StageNoted(stage=_stage(rally, action), corners=tuple(numbers.note for numbers in action.corners))


def note_corner(rally: RallyState, action: NoteCorner, logbook: Logbook) -> CornerNoted:
    stage = _stage(rally, action)
    notes = notes_of(rally, stage)
    must_exist = action.merge or action.remove
    corner = action.corner or max(1, len(notes) + (not must_exist))
    is_new = not must_exist and (corner == len(notes) + 1 or (action.insert and corner <= len(notes)))
    if is_new and len(notes) >= MAX_CORNERS:
        raise Invalid("field_too_many", "corners", most=MAX_CORNERS)
    corner_id = first_corner_id(logbook.latest + 1) if is_new else corner_id_of(notes, corner)
    if action.remove:
        return CornerNoted(stage=stage, corner=corner, key=corner_id, note=notes[corner_id], change="removed")
    given = action.model_dump(include=NUMBERS, exclude_unset=True)
    if action.merge:
        was = notes[corner_id]
        # A new inner number resets the outer one to its default, unless the action gives both.
        outer = {} if "inner" in given else {"outer": was.outer}
        given = {"inner": was.inner, "shortcut": was.shortcut, **outer, **given}
    return CornerNoted(
        stage=stage,
        corner=corner,
        key=corner_id,
        note=parse(NoteNumbers, given).note,
        change="changed" if not is_new else "added" if corner > len(notes) else "inserted",
    )


def corner_id_of(notes: PaceNotes, corner: int, field: str = "corner") -> int:
    """The id of the corner with this number. If there is none, the refusal names `field`."""
    if corner > len(notes):
        raise Invalid("corner_unknown", field, corner=corner, noted=len(notes))
    return list(notes)[corner - 1]


def _stage(rally: RallyState, action: Noting) -> int:
    if action.part is None:
        rally.require_open()
    stage = action.part or stage_to_note(rally)
    if stage > len(rally.settings.stages):
        raise Invalid("field_too_high", "stage", most=len(rally.settings.stages))
    return stage
