"""`Entry`, `Fact` and the facts that every game shares. Their kinds and fields are a stored format."""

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
    """Something that happened at the table, with every figure worked out.

    Facts are stored, so a field that is added later needs a default.
    """

    __pydantic_config__ = NOTHING_UNKNOWN

    kind: ClassVar[str]
    #: The fact starts a stage or race.
    opens: ClassVar[bool] = False
    #: A phone's Undo button can take the fact back. Otherwise it passes on to the tap before.
    has_undo_button: ClassVar[bool] = True

    car: Colour | None = None

    @property
    def part(self) -> int | None:
        """The number of the stage or race that the fact belongs to, if it names one."""
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class CarFact(Fact):
    car: Colour


@dataclass(frozen=True, slots=True, kw_only=True)
class Joined(CarFact):
    kind = "join"
    has_undo_button = False

    name: Name
    #: A stage or race was running, and the car entered it. Later amendments cannot change that.
    under_way: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Renamed(CarFact):
    kind = "rename"
    has_undo_button = False

    name: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class Left(CarFact):
    kind = "leave"


@dataclass(frozen=True, slots=True, kw_only=True)
class Returned(CarFact):
    """A driver who went home is back, and drives from the next stage or race."""

    kind = "return"


@dataclass(frozen=True, slots=True, kw_only=True)
class LinedUp(Fact):
    kind = "line_up"
    has_undo_button = False

    order: Order
    drawn: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Started(Fact):
    """A stage or race starts. Each game subclasses this to say which one."""

    kind = "start"
    has_undo_button = False
    opens = True

    order: Order


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(Fact):
    kind = "end"


@dataclass(frozen=True, slots=True, kw_only=True)
class Configured(Fact):
    """The settings are changed. The fact holds them all, so a later release's defaults cannot alter them."""

    kind = "configure"

    settings: SerializeAsAny[Settings]


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone(Fact):
    """Entries are undone. `targets` has the one that the action named, then those undone along with it."""

    kind = "undo"
    has_undo_button = False

    targets: tuple[int, ...]
    #: The entries that stand again, if the first target is itself an undo.
    restores: tuple[int, ...] = ()


#: The facts that `Game.apply` handles for every game.
Shared = Joined | Renamed | Left | Returned | LinedUp | Ended | Configured | Undone


@dataclass(frozen=True, slots=True)
class Author:
    """The phone that logged an entry.

    `seat` is the phone's tag, which is no secret. `car` is the phone's car, if it has exactly one.
    """

    seat: str = ""
    car: Colour | None = None


#: A log has hundreds of entries and only a few authors, so entries share their `Author` objects.
author_of = lru_cache(4096)(Author)


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact in the log. Entries are numbered from 1, and are never changed or removed."""

    number: int
    fact: Fact
    author: Author = Author()
    action_id: str | None = None
    #: The rules that the entry breaks, if it was logged anyway.
    marks: tuple[Objection, ...] = ()
    #: The number of the entry whose fact this one replaces.
    amends: int | None = None
    #: For an entry that the app made by itself, the number of the entry that caused it.
    cause: int | None = None
    #: For a correction, what it did to the standings when it was logged.
    effect: Effect | None = None

    @property
    def corrects(self) -> int | None:
        """The number of the entry that this one undoes or amends, if any."""
        return self.fact.targets[0] if isinstance(self.fact, Undone) else self.amends
