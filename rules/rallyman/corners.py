"""Which lines through a corner are open to a gear."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Input, Whole
from rules.refusal import Invalid

Number = Annotated[Whole, Field(ge=1, le=7)]


class Corner(Input):
    inner: Number
    #: Left out, it is one more than the inner number, as on most corners.
    outer: Number | None = None
    shortcut: Number | None = None
    dirt: Annotated[Whole, Field(ge=0, le=9)] = 0

    @model_validator(mode="after")
    def _outer_is_the_faster_line(self) -> Self:
        if self.outer is not None and self.outer < self.inner:
            raise Invalid("outer_below_inner", "outer")
        return self

    @property
    def limits(self) -> dict[str, int]:
        """The highest gear for each line, after dirt markers."""
        outer = self.outer or self.inner + 1
        limits = {"inner": max(1, self.inner - self.dirt), "outer": max(1, outer - self.dirt)}
        return {**limits, "shortcut": self.shortcut} if self.shortcut else limits

    def lines(self, gear: int) -> list[str]:
        """No open line is a loss of control."""
        return [line for line, limit in self.limits.items() if gear <= limit]


class Approach(Corner):
    gear: Annotated[Whole, Field(ge=1, le=6)]
