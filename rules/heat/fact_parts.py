"""The values that Heat's facts are made of. They are stored in the log, so their fields keep their names."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Protocol

from rules.colours import Colour
from rules.heat.board.conditions import Token
from rules.heat.board.track import CornerNumber
from rules.stored import within

#: Why heat went into an engine or out of it.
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
#: A figure that can grow over a race, such as the heat that is owed or an entry's number.
Total = Annotated[int, within(-(10**6), 10**6)]
A_FEW = within(0, 60)
#: Stands in for an engine that the app does not follow. No turn costs this much.
PLENTY = 10_000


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
    """The heat that one corner costs a car, and how much of it the engine could pay."""

    corner: CornerNumber
    #: The corner's limit, after its road token and the turn's adjustment.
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
    """Where a car stands. Spaces count on through the laps, and the grid is at 0 and below."""

    space: Space
    #: Lane 0 is the race line.
    lane: Annotated[int, within(0, 8)] = 0

    @property
    def lead(self) -> tuple[int, int]:
        """A sort key that puts the car furthest ahead first."""
        return -self.space, self.lane


@dataclass(frozen=True, slots=True)
class HeatMove:
    why: Why
    #: Above 0 the heat goes into the engine, and below 0 out of it.
    change: Amount


@dataclass(frozen=True, slots=True)
class LegendRoundMove:
    """One Legend's move, when all of them move at once in a race with corners only."""

    car: Colour
    top_speed: Annotated[int, within(10, 19)]
    origin: Spot
    spot: Spot


@dataclass(frozen=True, slots=True)
class CarOnBoard:
    """One car as the players found it, when they matched the app to the board."""

    car: Colour
    spot: Spot
    gear: Gear
    engine: Engine


@dataclass(frozen=True, slots=True)
class Displaced:
    """The new outcome of a move that was logged ahead of its turn, once an earlier car's move is logged."""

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
    """A difference that the players put right as part of a recheck."""

    #: The entry after which this heat moves in the car's ledger.
    after: Total = 0


Differences = Annotated[tuple[Difference, ...], within(0, 10_000)]


@dataclass(frozen=True, slots=True)
class Rechecked:
    """What a turn gains once it has been rechecked. The turn's other fields keep what moved on the table."""

    #: The move that the car made on the table: how far its cards led, and the corners that it crossed.
    distance: tuple[Amount, Amount]
    crossed: Annotated[tuple[CornerNumber, ...], within(0, 400)]
    #: The heat that should move before the corners, if the engine holds enough.
    heat: Annotated[tuple[HeatMove, ...], A_FEW] = ()
    fixes: Annotated[tuple[Fix, ...], within(0, 10_000)] = ()
    #: The race's latest entry when the turn was rechecked.
    seen: Total = 0
