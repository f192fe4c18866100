"""Pace notes on a phone: the corners ahead, the sheets, and the notes that earlier nights have left."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, cast

from pydantic import TypeAdapter

from models.history import keepsakes
from rules.colours import Colour
from rules.rallyman.corners import Corner, Note
from rules.rallyman.facts import Passed, Turned
from rules.rallyman.notes import saved_as
from rules.rallyman.rally import Rally
from rules.rallyman.splits import Split, Win, common_split, splits, where_won
from views.phone import is_owner, phone
from views.presenter import Form
from views.viewer import Place

#: Enough for several turns with no connection.
CORNERS_AHEAD = 8
CORNERS_A_TURN = 3


@dataclass(frozen=True)
class Saved:
    route: str
    corners: tuple[Note, ...]

    @property
    def packed(self) -> list[str]:
        """As a key sends them."""
        return [f"{note.inner}/{note.outer}/{note.shortcut or ''}" for note in self.corners]


_KEPT = TypeAdapter(tuple[str, tuple[Note, ...]], config={"defer_build": True})


def saved_notes(edition: str, rally: Rally | None = None, code: str = "") -> dict[str, Saved]:
    """By `saved_as`, latest first. The table that is being played, `rally`, is not looked up again."""
    earlier = keepsakes(Rally.id, None if is_owner() else phone(), but=code)
    own: Mapping[str, Any] = rally.keepsakes() if rally else {}
    saved = {}
    for name, kept in {**own, **earlier, **own}.items():
        if name.startswith(saved_as(edition, "")):
            with suppress(ValueError):
                saved[name] = Saved(*_KEPT.validate_python(kept))
    return saved


@dataclass(frozen=True)
class Ahead:
    number: int
    key: int
    corner: Corner
    #: Such as "inner:12 outer:123", for the script that lights the keys.
    open_gears: str


def _numbered(rally: Rally, stage: int) -> list[tuple[int, int, Corner]]:
    """Each corner after its number and its key."""
    return list(zip(count(1), rally.notes(stage), rally.corners(stage), strict=False))


def ahead(rally: Rally, car: Colour) -> list[Ahead]:
    behind, gears = rally.corners_behind(car), range(1, rally.settings.gears + 1)

    def open_gears(corner: Corner) -> Iterable[str]:
        for line in corner.limits:
            yield f"{line}:" + "".join(str(gear) for gear in gears if line in corner.lines(gear))

    coming = _numbered(rally, rally.stage)[behind : behind + CORNERS_AHEAD]
    return [Ahead(number, key, corner, " ".join(open_gears(corner))) for number, key, corner in coming]


def packed(corner: int, gear: int, line: str | None, outcome: str | None) -> str:
    """How a corner was taken, as a key sends it."""
    return f"{corner}-{gear}-{line or ''}-{outcome or ''}"


def without(rally: Rally, stage: int, passes: Iterable[Passed], dropped: Passed) -> list[str] | str:
    """The `corners` of an amendment that takes one out of a turn."""
    numbers = {key: number for number, key in enumerate(rally.notes(stage), 1)}
    kept = (passed for passed in passes if passed.key != dropped.key and passed.key in numbers)
    return [packed(numbers[p.key], p.gear, p.line, p.outcome) for p in kept] or "none"


def not_passed(rally: Rally, turn: Turned) -> list[tuple[int, Corner]]:
    """The corners that the car has yet to log, as far as a turn can have reached."""
    splits, corners = rally.run(turn.car, turn.stage).splits, _numbered(rally, turn.stage)
    reach = max((number for number, key, _corner in corners if key in splits), default=0) + CORNERS_A_TURN
    return [(number, corner) for number, key, corner in corners[:reach] if key not in splits]


def split_now(rally: Rally) -> Split | None:
    return common_split(rally.stages[-1], rally.notes()) if rally.stages else None


def win_of(rally: Rally, stage: int) -> Win | None:
    return where_won(rally.stages[stage - 1], rally.notes(stage)) if stage <= rally.parts_over else None


def splits_of(rally: Rally, stage: int) -> list[Split]:
    return splits(rally.stages[stage - 1], rally.notes(stage)) if stage <= rally.parts else []


def _stage_asked(rally: Rally, form: Form, usual: int) -> int:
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


def notes_sheet(me: Place, form: Form) -> NotesSheet:
    me.table.require(me.viewer.phone, "seated")
    rally = cast(Rally, me.table.game)
    stage = _stage_asked(rally, form, rally.stage_to_note)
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


@dataclass(frozen=True)
class SplitsSheet:
    stage: int
    splits: list[Split]
    cars: list[Colour]


def splits_sheet(me: Place, form: Form) -> SplitsSheet:
    rally = cast(Rally, me.table.game)
    stage = _stage_asked(rally, form, rally.stage)
    found = splits_of(rally, stage)
    return SplitsSheet(stage, found, list(dict.fromkeys(car for split in found for car in split.times)))
