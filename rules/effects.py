"""A correction's effect: the figures that differ between the game before it and the game after it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.colours import Colour
from rules.refusal import Objection
from rules.stored import Number, Text, within

Value = int | str | None


class Figure(NamedTuple):
    """Identifies one value in the standings, such as red's time in stage 2.

    Stored effects hold the figures' names, so never rename one.
    """

    #: None for a figure that belongs to the whole table.
    car: Colour | None
    #: The stage or race, counted from 1, or 0 for the whole game.
    part: int
    name: str


@dataclass(frozen=True, slots=True)
class Change:
    """One figure's value before and after a correction."""

    car: Colour | None
    part: Annotated[int, within(0, 10_000)]
    name: Text
    before: Number | Text | None
    after: Number | Text | None


@dataclass(frozen=True, slots=True)
class Effect:
    """What a correction did. It is stored with the correction's entry, so showing it needs no replay."""

    changes: tuple[Change, ...] = ()
    #: What the figures do not show, such as why none of them changed.
    remarks: Annotated[tuple[Objection, ...], within(0, 50)] = ()


def compare(
    before: Mapping[Figure, Value], after: Mapping[Figure, Value], results: Collection[str]
) -> tuple[Change, ...]:
    """The figures whose values differ.

    A figure that only one side has is reported only if its name is in `results` and its value is not empty.
    """
    return tuple(
        Change(*figure, was, now)
        for figure in {**before, **after}
        if (was := before.get(figure)) != (now := after.get(figure))
        and ((figure in before and figure in after) or (figure.name in results and (was or now)))
    )
