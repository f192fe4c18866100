"""What corners and shifts cost."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Input, Listed, Whole
from rules.heat.board.conditions import Token
from rules.heat.board.track import Track
from rules.heat.fact_parts import Bill, Why
from rules.heat.settings import HeatSettings
from rules.heat.settings_input import MAX_CORNERS, CornerNumbers
from rules.refusal import Invalid

MOST_HEAT = 30

Speed = Annotated[Whole, Field(ge=0, le=60)]
Gear = Annotated[Whole, Field(ge=1, le=4)]
Engine = Annotated[Whole, Field(ge=0, le=MOST_HEAT)]
Adjust = Annotated[Whole, Field(ge=-10, le=20)]


def shift_costs(track: Track, space: int, before: int, gear: int) -> dict[Why, int]:
    return {"shift": int(abs(gear - before) > 1), "flood": int(gear < before and track.is_flooded(space))}


def limits(
    settings: HeatSettings, crossed: Iterable[int], adjust: int
) -> Iterator[tuple[int, int, Token | None]]:
    return ((corner, settings.limit(corner) + adjust, settings.corner_token(corner)) for corner in crossed)


def bill(corners: Iterable[tuple[int, int, Token | None]], speed: int, engine: int) -> tuple[Bill, ...]:
    """Bill each (corner, limit, token) in order. The bills stop at a spin."""
    bills = []
    for corner, limit, token in corners:
        over = max(0, speed - limit)
        owed = over + 1 if over and token == "overheat" else over
        bills.append(Bill(corner, limit, owed, min(owed, engine), token))
        engine -= owed
        if engine < 0:
            break
    return tuple(bills)


def spin_stress(gear: int | None) -> int:
    if gear is None:
        raise Invalid("spin_needs_gear", "gear")
    return 1 if gear <= 2 else 2


class Check(Input):
    """A move checked with no table."""

    speed: Speed
    limits: Annotated[tuple[Speed, ...], Listed, Field(min_length=1, max_length=MAX_CORNERS)]
    engine: Engine
    gear: Gear | None = None
    adjust: Adjust = 0
    overheat: CornerNumbers = ()

    @model_validator(mode="after")
    def _tokens_lie_on_listed_corners(self) -> Self:
        if any(corner > len(self.limits) for corner in self.overheat):
            raise Invalid("field_too_high", "overheat", most=len(self.limits))
        return self

    @property
    def bills(self) -> tuple[Bill, ...]:
        corners: list[tuple[int, int, Token | None]] = [
            (number, limit + self.adjust, "overheat" if number in self.overheat else None)
            for number, limit in enumerate(self.limits, 1)
        ]
        return bill(corners, self.speed, self.engine)

    @property
    def paid(self) -> int:
        return sum(corner.paid for corner in self.bills)

    @property
    def spins(self) -> bool:
        return self.bills[-1].spins

    @property
    def stress_taken(self) -> int:
        return spin_stress(self.gear) if self.spins else 0
