"""The corner check, which bills a move from typed figures, for players who have no table in the app."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Input, Listed
from rules.heat.actions import Adjust, Engine, Gear, Speed
from rules.heat.board.conditions import Token
from rules.heat.corner_bills import bill_corners, spin_stress
from rules.heat.fact_parts import Bill
from rules.heat.settings_input import MAX_CORNERS, CornerNumbers
from rules.refusal import Invalid


class Check(Input):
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
        return bill_corners(corners, self.speed, self.engine)

    @property
    def paid(self) -> int:
        return sum(corner.paid for corner in self.bills)

    @property
    def spins(self) -> bool:
        return self.bills[-1].spins

    @property
    def stress_taken(self) -> int:
        return spin_stress(self.gear) if self.spins else 0
