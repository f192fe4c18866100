"""The input types for corners: a corner's numbers, and how a car took it."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.fields import Input, Listed, OrNone, Whole
from rules.rallyman.driving.corners import MAX_CORNERS, Corner, Note, Outcome, Way
from rules.refusal import Invalid

Gear = Annotated[Whole, Field(ge=1, le=6)]
Limit = Annotated[Whole, Field(ge=1, le=7)]
CornerNumber = Annotated[Whole, Field(ge=1, le=MAX_CORNERS)]


def _packed(separator: str, *names: str) -> BeforeValidator:
    """Unpack the fields that a button sends as one word, such as 2/3."""

    def unpack(value: object) -> object:
        if not isinstance(value, str):
            return value
        parts = zip(names, value.split(separator, len(names) - 1), strict=False)
        return {name: part for name, part in parts if part}

    return BeforeValidator(unpack)


class Numbers(Input):
    inner: Limit
    #: If it is left out, it is one more than the inner number, as on most corners.
    outer: Limit | None = None
    shortcut: Annotated[Limit | None, OrNone] = None

    @model_validator(mode="after")
    def _outer_is_the_faster_line(self) -> Self:
        if self.outer is not None and self.outer < self.inner:
            raise Invalid("outer_below_inner", "outer")
        return self

    @property
    def note(self) -> Note:
        return Note(self.inner, self.outer or self.inner + 1, self.shortcut)


class NoteNumbers(Numbers):
    inner: Gear


class CornerAsked(Numbers):
    dirt: Annotated[Whole, Field(ge=0, le=9)] = 0

    @property
    def corner(self) -> Corner:
        return self.note.with_dirt(self.dirt)


class Approach(CornerAsked):
    gear: Gear


class Taken(Input):
    corner: CornerNumber
    gear: Gear
    line: Way | None = None
    outcome: Outcome | None = None


# A form cannot send an empty list, so it sends "none".
_OR_NONE = BeforeValidator(lambda corners: () if corners in (None, "none") else corners)
NotesSent = Annotated[
    tuple[Annotated[NoteNumbers, _packed("/", "inner", "outer", "shortcut")], ...],
    Listed,
    Field(max_length=MAX_CORNERS),
    _OR_NONE,
]
CornersTaken = Annotated[
    tuple[Annotated[Taken, _packed("-", "corner", "gear", "line", "outcome")], ...],
    Listed,
    Field(max_length=MAX_CORNERS),
    _OR_NONE,
]
