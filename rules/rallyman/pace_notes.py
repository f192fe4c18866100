"""A stage's pace notes: its corners in driving order.

Turns and dirt markers name a corner by its key, so they stay with it when an earlier one comes or goes.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from rules.fields import parse
from rules.rallyman.actions import NoteCorner
from rules.rallyman.corner_input import NoteNumbers
from rules.rallyman.driving.corners import MAX_CORNERS, Note
from rules.rallyman.facts import CornerNoted
from rules.refusal import Invalid

#: In driving order, by key.
Notes = Mapping[int, Note]
NUMBERS = {"inner", "outer", "shortcut"}


def _first_key(entry: int) -> int:
    """Each entry has keys of its own to give out. The opening settings count as entry 0."""
    return entry * 100 + 1


def replaced(notes: Notes, corners: Sequence[Note], entry: int) -> Notes:
    """Each of `corners` takes the place of the one with its number."""
    return dict(zip(chain(notes, count(_first_key(entry))), corners, strict=False))


def key_of(notes: Notes, corner: int, field: str = "corner") -> int:
    if corner > len(notes):
        raise Invalid("corner_unknown", field, corner=corner, noted=len(notes))
    return list(notes)[corner - 1]


def judge(notes: Notes, action: NoteCorner, stage: int, entry: int) -> CornerNoted:
    of_one_noted = action.merge or action.remove
    corner = action.corner or max(1, len(notes) + (not of_one_noted))
    is_new = not of_one_noted and (corner == len(notes) + 1 or (action.insert and corner <= len(notes)))
    if is_new and len(notes) >= MAX_CORNERS:
        raise Invalid("field_too_many", "corners", most=MAX_CORNERS)
    key = _first_key(entry) if is_new else key_of(notes, corner)
    if action.remove:
        return CornerNoted(stage=stage, corner=corner, key=key, note=notes[key], change="removed")
    given = action.model_dump(include=NUMBERS, exclude_unset=True)
    if action.merge:
        was = notes[key]
        # The outer number is one more than a new inner number, unless it is given too.
        outer = {} if "inner" in given else {"outer": was.outer}
        given = {"inner": was.inner, "shortcut": was.shortcut, **outer, **given}
    return CornerNoted(
        stage=stage,
        corner=corner,
        key=key,
        note=parse(NoteNumbers, given).note,
        change="changed" if not is_new else "added" if corner > len(notes) else "inserted",
    )


def after(notes: Notes, fact: CornerNoted) -> Notes:
    if fact.change == "removed":
        return {key: note for key, note in notes.items() if key != fact.key}
    if fact.key in notes:
        return {**notes, fact.key: fact.note}
    # A change to a corner whose own note has been undone has nothing to change.
    if fact.change == "changed" or len(notes) >= MAX_CORNERS:
        return notes
    listed = list(notes.items())
    listed.insert(len(listed) if fact.change == "added" else fact.corner - 1, (fact.key, fact.note))
    return dict(listed)


def saved_as(edition: str, route: str) -> str:
    """Notes are found again however the route's case and spaces are typed."""
    return f"{edition} {''.join(route.casefold().split())}"
