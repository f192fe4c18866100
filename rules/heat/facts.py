"""What a Heat log holds: where each car landed and which heat moved, with every figure worked out."""

from dataclasses import dataclass
from typing import Annotated

from rules.colours import Colour
from rules.heat.board.track import CornerNumber
from rules.heat.fact_parts import (
    A_FEW,
    Amount,
    Bill,
    Bills,
    CarOnBoard,
    Differences,
    Displaced,
    Engine,
    Fix,
    Gear,
    HeatMove,
    LegendRoundMove,
    RaceNumber,
    Rechecked,
    Round,
    Space,
    Spot,
    Total,
    Why,
    total_speed,
)
from rules.heat.settings import HeatSettings
from rules.log import CarFact, Configured, Fact, Joined, Started
from rules.stored import SHARED, Order, Text, within


@dataclass(frozen=True, slots=True, kw_only=True)
class LegendAdded(Joined):
    kind = "legend"

    boost: Annotated[int, within(0, 5)] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Reconfigured(Configured):
    #: Whether the races that have started take the new points.
    #: With None, only races with no points of their own do.
    rescore: bool | None = None
    #: The change switches engines off, which also applies to this race, as it was running.
    drops_engines_in: RaceNumber | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceStarted(Started):
    race: RaceNumber
    settings: HeatSettings

    @property
    def part(self) -> int:
        return self.race


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceScored(Fact):
    kind = "result"
    opens = True

    race: RaceNumber
    order: Annotated[tuple[Colour | None, ...], A_FEW]
    settings: HeatSettings

    @property
    def part(self) -> int:
        return self.race


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceFact(Fact):
    race: RaceNumber

    @property
    def part(self) -> int:
        return self.race


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceEnded(RaceFact):
    kind = "end_race"

    #: The cars that take the next places, as they stood.
    order: Order = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class DroppedToCorners(RaceFact):
    kind = "corners_only"

    #: The app goes on following the Legends' spaces.
    follows_legends: bool = False
    #: With False, the app stops following the engines.
    engines: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Revealed(RaceFact):
    """Everyone has chosen cards for a round of a full race."""

    kind = "reveal"
    # A move that has been seen cannot be made secret again.
    has_undo_button = False

    round: Round


@dataclass(frozen=True, slots=True, kw_only=True)
class CornerChecked(RaceFact):
    """What a move cost a driver who did not say which car it was."""

    kind = "corner"

    speed: Amount
    adjust: Amount = 0
    slipstream: bool = False
    #: Every corner crossed. The bills stop at a spin.
    crossed: Annotated[tuple[CornerNumber, ...], within(1, 20)]
    bills: Annotated[tuple[Bill, ...], within(1, 20)]
    gear: Gear | None = None
    stress: Amount = 0
    sponsors: Amount = 0

    @property
    def paid(self) -> int:
        return sum(bill.paid for bill in self.bills)

    @property
    def spins(self) -> bool:
        return self.bills[-1].spins


@dataclass(frozen=True, slots=True, kw_only=True)
class LegendsMoved(RaceFact):
    kind = "legends_round"

    round: Round
    #: The front car comes first.
    moves: Annotated[tuple[LegendRoundMove, ...], A_FEW]


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardMatched(RaceFact):
    kind = "match"

    round: Round
    cars: Annotated[tuple[CarOnBoard, ...], A_FEW]


@dataclass(frozen=True, slots=True, kw_only=True)
class CarRaceFact(RaceFact, CarFact):
    car: Colour


@dataclass(frozen=True, slots=True, kw_only=True)
class Move(CarRaceFact):
    """A car's turn in a round. With corners only, the round is 0 and there is no spot."""

    round: Round = 0
    #: This move began its round although other cars had not moved in the one before.
    forced: bool = False
    spot: Annotated[Spot | None, SHARED] = None
    displaced: Annotated[tuple[Displaced, ...], A_FEW] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Skipped(Move):
    kind = "skip"


@dataclass(frozen=True, slots=True, kw_only=True)
class LegendMoved(Move):
    kind = "legend_move"

    top_speed: Annotated[int, within(10, 19)]
    moved: Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class Turned(Move):
    kind = "turn"

    gear: Gear | None = None
    speed: Amount = 0
    boost: Amount = 0
    #: Only older turns with corners only have this. It means that the boost's heat was logged separately.
    boost_paid: bool = False
    adrenaline: bool = False
    slipstream: bool = False
    cluttered: bool = False
    cooldown: Amount = 0
    adjust: Amount = 0
    heat_cost: Amount = 0
    extra_cooling: Amount = 0
    extra_speed: Amount = 0
    extra_slipstream: Amount = 0
    extra_move: Amount = 0
    #: The engine when the turn began, and whether the driver gave that figure.
    engine: Total = 0
    engine_shown: bool = False
    #: The app followed no engine, so unless the driver gave the figure, `engine` is `PLENTY`.
    engines_off: bool = False
    #: The heat that moved before the corners.
    heat: Annotated[tuple[HeatMove, ...], A_FEW, SHARED] = ()
    #: Every corner crossed. The bills stop at a spin.
    crossed: Annotated[tuple[CornerNumber, ...], within(0, 400)] = ()
    bills: Annotated[Bills, SHARED] = ()
    #: The corner heat that was handed over, and what the car owes for this turn beyond it.
    paid: Total = 0
    owes: Total = 0
    #: The corner at which the car spun on the table. After a recheck the bills can disagree.
    spun_at: CornerNumber | None = None
    stress: Amount = 0
    sponsors: Amount = 0
    #: The heat that an event took out of the engine, after the corners.
    worn: Amount = 0
    #: The sector tokens, weather and special rule that changed this turn.
    effects: Annotated[tuple[Text, ...], A_FEW] = ()
    #: The space that the players saw the car land on, if the cards alone would not lead there.
    landed: Space | None = None
    #: The driver had not seen the Legends' latest moves, so those are still to be made on the board.
    blind: bool = False
    recheck: Rechecked | None = None
    #: When this turn was logged, an earlier turn of the car had been rechecked.
    #: That recheck may yet be undone.
    after_recheck: bool = False

    @property
    def is_judged_again(self) -> bool:
        return self.after_recheck or self.recheck is not None

    @property
    def knows_engine(self) -> bool:
        return self.engine_shown or not self.engines_off

    @property
    def fixes(self) -> tuple[Fix, ...]:
        return self.recheck.fixes if self.recheck else ()

    @property
    def differs(self) -> bool:
        """Whether the players paid or spun otherwise than the bills say."""
        return bool(self.owes) or self.should_spin != bool(self.spun_at)

    @property
    def wears(self) -> bool:
        """Whether the turn ends a lap, in the event where each lap takes a heat out of the game."""
        return "wear" in self.effects or "wear_from_hand" in self.effects

    @property
    def total_speed(self) -> int:
        return total_speed(self)

    @property
    def due(self) -> int:
        return sum(corner.paid for corner in self.bills)

    @property
    def should_spin(self) -> bool:
        return any(corner.spins for corner in self.bills)

    @property
    def heat_spent(self) -> int:
        """All the heat that leaves the engine: for shifts, boost and garage cards as well as corners."""
        return self.paid + self.worn - sum(min(0, move.change) for move in self.heat)

    @property
    def engine_after(self) -> int:
        return self.engine + sum(move.change for move in self.heat) - self.paid - self.worn

    def owing_against(self, again: "Turned") -> int:
        """How much more the engine holds after this turn than it would had the turn gone as `again`."""
        return self.engine_after - (again.engine_after + again.paid - again.due)

    @property
    def verdict(self) -> str:
        """A fingerprint of the outcome, which changes if anything that the driver was shown changes."""
        bills = "+".join(f"{corner.corner}x{corner.owed}" for corner in self.bills)
        return f"{self.engine}_{self.engine_after}_{self.spot and self.spot.space}_{self.spun_at}_{bills}"


@dataclass(frozen=True, slots=True, kw_only=True)
class LegendBlocked(CarRaceFact):
    kind = "legend_blocked"

    #: The blocked Legend's new move, and that of any other Legend which has to go back because of it.
    moves: Annotated[tuple[LegendRoundMove, ...], A_FEW]


@dataclass(frozen=True, slots=True, kw_only=True)
class EngineTapped(CarRaceFact):
    kind = "engine"

    why: Why
    change: Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class LoadPicked(CarRaceFact):
    kind = "load"

    #: The heat cards that the car has beyond the others.
    change: Annotated[int, within(-1, 1)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Corrected(CarRaceFact):
    kind = "correct"

    spot: Spot | None = None
    gear: Gear | None = None
    engine: Engine | None = None
    stress: Amount | None = None
    settles: bool = False
    #: The differences that this correction settles. If none are listed, it settles all that was owed.
    shares: Differences = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Settled(CarRaceFact):
    kind = "settle"

    amount: Total
    waived: bool = False
    #: The differences that make up the amount, with any stress. If none are listed, the oldest are settled.
    shares: Differences = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished(CarRaceFact):
    kind = "finish"

    #: If no place is given, the car takes the next one.
    place: Annotated[int, within(1, 9)] | None = None
    #: Another phone logged this car's Finish while this tap waited, so this entry changes no place.
    repeats: bool = False
    #: The Legends that take the next places first.
    behind: Order = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Retired(CarRaceFact):
    kind = "retire"


@dataclass(frozen=True, slots=True, kw_only=True)
class Entered(CarRaceFact):
    kind = "enter"

    is_legend: bool = False


OfALegend = LegendMoved | LegendBlocked
OfACar = Skipped | Turned | EngineTapped | LoadPicked | Corrected | Settled | Finished | Retired | OfALegend
OfTheTable = RaceEnded | DroppedToCorners | BoardMatched | LegendsMoved | Revealed | CornerChecked
OfARace = OfTheTable | Entered | OfACar
Own = LegendAdded | Reconfigured | RaceStarted | RaceScored | OfARace
