"""What a log holds: entries, each with one fact. Their names and fields are a stored format."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from pydantic import SerializeAsAny

from rules.colours import Colour
from rules.effects import Effect
from rules.refusal import Objection
from rules.stored import NOTHING_UNKNOWN, Name, Order, Settings


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """Something that happened on the table. A field added later needs a default."""

    __pydantic_config__ = NOTHING_UNKNOWN

    kind: ClassVar[str]
    #: It begins a stage or race.
    opens: ClassVar[bool] = False

    car: Colour | None = None

    @property
    def part(self) -> int | None:
        """The stage or race that it names."""
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class CarFact(Fact):
    car: Colour


@dataclass(frozen=True, slots=True, kw_only=True)
class Joined(CarFact):
    kind = "join"

    name: Name
    #: A stage or race was running, and the car entered it. Later amendments cannot change that.
    under_way: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Renamed(CarFact):
    kind = "rename"

    name: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class Left(CarFact):
    kind = "leave"


@dataclass(frozen=True, slots=True, kw_only=True)
class Returned(CarFact):
    """Back at the table, from the next stage or race."""

    kind = "return"


@dataclass(frozen=True, slots=True, kw_only=True)
class LinedUp(Fact):
    kind = "line_up"

    order: Order
    drawn: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Started(Fact):
    """Each game adds the stage or race that it opens."""

    kind = "start"
    opens = True

    order: Order


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(Fact):
    kind = "end"


@dataclass(frozen=True, slots=True, kw_only=True)
class Configured(Fact):
    """Holds all the settings, so that a later release's defaults cannot change them."""

    kind = "configure"

    settings: SerializeAsAny[Settings]


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone(Fact):
    """`targets` starts with the entry that was named; the rest went back with it."""

    kind = "undo"

    targets: tuple[int, ...]
    #: What stands again, when the named entry was itself an undo.
    restores: tuple[int, ...] = ()


#: What the log of any game can hold.
Shared = Joined | Renamed | Left | Returned | LinedUp | Ended | Configured | Undone


@dataclass(frozen=True, slots=True)
class Author:
    """`seat` tells phones apart and is no secret. `car` is the one that phone drives, if it is only one."""

    seat: str = ""
    car: Colour | None = None


#: A night has hundreds of entries and a handful of authors, so they are shared.
author_of = lru_cache(4096)(Author)


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    fact: Fact
    author: Author = Author()
    action_id: str | None = None
    #: The rules that it breaks, when it was logged anyway.
    marks: tuple[Objection, ...] = ()
    #: The entry whose fact this one replaces.
    amends: int | None = None
    #: The entry that set this one off, when the app made it by itself.
    cause: int | None = None
    #: What it did to the standings when it was logged, if it is a correction.
    effect: Effect | None = None

    @property
    def corrects(self) -> int | None:
        """The entry that it undoes or amends."""
        return self.fact.targets[0] if isinstance(self.fact, Undone) else self.amends
