"""A stage's pace notes, which list its corners in driving order, and the dirt markers on those corners.

A corner's number is its position in the notes. Turns and dirt markers name a corner by its id instead,
which stays the same when an earlier corner is added or removed. Stored facts call the id `key`.

Where a function takes a `stage`, the default is the latest one.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from rules.colours import Colour
from rules.rallyman.driving.corners import MAX_CORNERS, Corner, Note, PaceNotes
from rules.rallyman.facts import CornerNoted
from rules.rallyman.state import RallyState


def stage_to_note(rally: RallyState) -> int:
    """The stage that is running or about to start, which new notes are for unless they name another."""
    return rally.stage + (rally.phase == "between")


def notes_of(rally: RallyState, stage: int | None = None) -> PaceNotes:
    if (stage := stage or rally.stage) in rally.changed_notes:
        return rally.changed_notes[stage]
    plans = rally.settings.stages[stage - 1 : stage]
    return replaced({}, plans[0].corners if plans else (), 0)


def dirt_in(rally: RallyState, stage: int | None = None) -> Mapping[int, int]:
    """How many dirt markers lie on each corner, by corner id."""
    begun = rally.stages[(stage or rally.stage) - 1 :]
    return begun[0].dirt if begun else {}


def corners_in(rally: RallyState, stage: int | None = None) -> list[Corner]:
    """A stage's corners in driving order, each with its dirt markers."""
    dirt = dirt_in(rally, stage)
    return [note.with_dirt(dirt.get(corner_id, 0)) for corner_id, note in notes_of(rally, stage).items()]


def corners_behind(rally: RallyState, car: Colour) -> int:
    """How many corners a car has passed. One that it did not log counts once it logs a later one."""
    run, notes = rally.run(car), notes_of(rally)
    if run.tally:
        return len(notes)
    return max((number for number, corner_id in enumerate(notes, 1) if corner_id in run.splits), default=0)


def first_corner_id(entry: int) -> int:
    """Each entry has its own range of ids for the corners that it adds. The opening settings are entry 0."""
    return entry * 100 + 1


def replaced(notes: PaceNotes, corners: Sequence[Note], entry: int) -> PaceNotes:
    """New notes that hold `corners`. Each keeps the id of the corner that had its number, if any did."""
    return dict(zip(chain(notes, count(first_corner_id(entry))), corners, strict=False))


def edited(notes: PaceNotes, fact: CornerNoted) -> PaceNotes:
    """The notes after one corner is added, inserted, changed or removed."""
    if fact.change == "removed":
        return {corner_id: note for corner_id, note in notes.items() if corner_id != fact.key}
    if fact.key in notes:
        return {**notes, fact.key: fact.note}
    # If the entry that added a corner has been undone, a later change to that corner does nothing.
    if fact.change == "changed" or len(notes) >= MAX_CORNERS:
        return notes
    listed = list(notes.items())
    listed.insert(len(listed) if fact.change == "added" else fact.corner - 1, (fact.key, fact.note))
    return dict(listed)
