"""A corner's numbers, and which lines through it are open to a gear."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.stored import NOTHING_UNKNOWN, within

Way = Literal["inner", "outer", "shortcut"]
#: The results that a shortcut's card can give. A dirt marker can follow any line.
Outcome = Literal["clear", "dirt", "flat"]
Limit = Annotated[int, within(1, 8)]
MAX_CORNERS = 60


@dataclass(frozen=True, slots=True)
class Note:
    """The numbers that are printed on a corner."""

    __pydantic_config__ = NOTHING_UNKNOWN

    inner: Limit
    outer: Limit
    shortcut: Limit | None = None

    def with_dirt(self, markers: int) -> "Corner":
        return Corner(self.inner, self.outer, self.shortcut, markers)


#: A stage's corners in driving order, by corner id.
PaceNotes = Mapping[int, Note]


@dataclass(frozen=True, slots=True)
class Corner(Note):
    """A corner with the dirt markers that lie on it."""

    dirt: Annotated[int, within(0, 10**6)] = 0

    @property
    def limits(self) -> dict[Way, int]:
        """The highest gear for each line, after dirt markers."""
        limits: dict[Way, int] = {
            "inner": max(1, self.inner - self.dirt),
            "outer": max(1, self.outer - self.dirt),
        }
        return {**limits, "shortcut": self.shortcut} if self.shortcut else limits

    def lines(self, gear: int) -> list[Way]:
        """The lines that are open in a gear. If there are none, the car loses control."""
        return [line for line, limit in self.limits.items() if gear <= limit]
