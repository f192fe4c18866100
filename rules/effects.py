"""What a correction does: the figures that differ once it has been played on a copy."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.colours import Colour
from rules.refusal import Objection
from rules.stored import Number, Text, within

Value = int | str | None


class Figure(NamedTuple):
    """One thing that the standings say. Stored effects hold the names, so never rename one."""

    #: None for the whole table.
    car: Colour | None
    #: The stage or race, from 1, or 0 for the whole night.
    part: int
    name: str


@dataclass(frozen=True, slots=True)
class Change:
    car: Colour | None
    part: Annotated[int, within(0, 10_000)]
    name: Text
    before: Number | Text | None
    after: Number | Text | None


@dataclass(frozen=True, slots=True)
class Effect:
    changes: tuple[Change, ...] = ()
    #: What the figures do not show, such as why none of them changed.
    remarks: Annotated[tuple[Objection, ...], within(0, 50)] = ()


def compare(
    before: Mapping[Figure, Value], after: Mapping[Figure, Value], results: Collection[str]
) -> tuple[Change, ...]:
    """Of a car, stage or race that only one side has, only the `results` are worth telling."""
    return tuple(
        Change(*figure, was, now)
        for figure in {**before, **after}
        if (was := before.get(figure)) != (now := after.get(figure))
        and ((figure in before and figure in after) or (figure.name in results and (was or now)))
    )
