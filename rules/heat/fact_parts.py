"""The figures that Heat's facts are made of. They are stored with them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Protocol

from rules.colours import Colour
from rules.heat.board.conditions import Token
from rules.heat.board.track import CornerNumber
from rules.stored import within

Why = Literal[
    "start",
    "shift",
    "flood",
    "cooldown",
    "garage",
    "boost",
    "corner",
    "settled",
    "corrected",
    "worn",
    "gravel",
]
RaceNumber = Annotated[int, within(1, 10_000)]
Round = Annotated[int, within(0, 10_000)]
Space = Annotated[int, within(-300, 7000)]
Gear = Annotated[int, within(1, 4)]
Amount = Annotated[int, within(-999, 999)]
Engine = Annotated[int, within(0, 30)]
#: Heat that can mount up over a race.
Total = Annotated[int, within(-(10**6), 10**6)]
A_FEW = within(0, 60)


class Cards(Protocol):
    @property
    def speed(self) -> int | None: ...
    @property
    def extra_speed(self) -> int: ...
    @property
    def boost(self) -> int: ...
    @property
    def adrenaline(self) -> bool: ...


def total_speed(turn: Cards) -> int:
    """Slipstream and drafting move a car, but are not speed."""
    return (turn.speed or 0) + turn.extra_speed + turn.boost + turn.adrenaline


@dataclass(frozen=True, slots=True)
class Bill:
    corner: CornerNumber
    #: With its road token and the turn's adjustment.
    limit: Amount
    owed: Amount
    paid: Amount
    token: Token | None = None

    @property
    def spins(self) -> bool:
        return self.paid < self.owed


Bills = Annotated[tuple[Bill, ...], within(0, 400)]


@dataclass(frozen=True, slots=True)
class Spot:
    space: Space
    #: 0 is the race line.
    lane: Annotated[int, within(0, 8)] = 0

    @property
    def lead(self) -> tuple[int, int]:
        """Sorts the car furthest ahead first."""
        return -self.space, self.lane


@dataclass(frozen=True, slots=True)
class HeatMove:
    why: Why
    #: Above 0 into the engine, below 0 out of it.
    change: Amount


@dataclass(frozen=True, slots=True)
class LegendRoundMove:
    """One Legend's part in a round with corners only."""

    car: Colour
    top_speed: Annotated[int, within(10, 19)]
    origin: Spot
    spot: Spot


@dataclass(frozen=True, slots=True)
class CarOnBoard:
    car: Colour
    spot: Spot
    gear: Gear
    engine: Engine


@dataclass(frozen=True, slots=True)
class Displaced:
    """How a move that was logged ahead of its turn comes out, once an earlier car's is in."""

    car: Colour
    entry: Total
    spot: Spot
    bills: Bills = ()
    owes: Total = 0
    spun_at: CornerNumber | None = None
    stress: Amount = 0
    sponsors: Amount = 0


@dataclass(frozen=True, slots=True)
class Difference:
    """The heat that a car pays and the stress that it takes, to put one of its entries right."""

    entry: Total
    heat: Total = 0
    stress: Total = 0
    #: A spin that was still to be played is dropped, whatever stress it would have given.
    drops_spin: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Fix(Difference):
    """A difference that a recheck moved at once."""

    #: The car's entry that it follows in the ledger.
    after: Total = 0


Differences = Annotated[tuple[Difference, ...], within(0, 10_000)]


@dataclass(frozen=True, slots=True)
class Rechecked:
    """What a turn holds once it has been rechecked. Its other fields keep what moved on the table."""

    #: The move that the car made on the table: how far its cards led, and the corners that it crossed.
    distance: tuple[Amount, Amount]
    crossed: Annotated[tuple[CornerNumber, ...], within(0, 400)]
    #: The heat that should move before the corners, if the engine holds enough.
    heat: Annotated[tuple[HeatMove, ...], A_FEW] = ()
    fixes: Annotated[tuple[Fix, ...], within(0, 10_000)] = ()
    #: The race's latest entry when the turn was rechecked.
    seen: Total = 0
