"""The facts in a rally's log. They are stored, so their kinds and fields cannot be renamed.

A fact holds its own seconds, so a later change to the settings does not alter it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.log import CarFact, Fact, Returned, Started
from rules.rallyman.driving.corners import MAX_CORNERS, Corner, Note, Outcome, Way
from rules.rallyman.editions import Tyres
from rules.rallyman.settings import Notes
from rules.stored import NOTHING_UNKNOWN, Number, Text, within

Card = Literal["gear", "crash", "spare", "sisu", "gear_00"]
TurnCard = Literal["gear", "crash", "sisu", "pit"]
Time = Annotated[int, within(0, 10**6)]
Gear = Annotated[int, within(1, 6)]
Count = Annotated[int, within(0, 99)]
Tokens = Annotated[int, within(0, 999)]
StageNumber = Annotated[int, within(1, 12)]
CornerNumber = Annotated[int, within(1, MAX_CORNERS)]


@dataclass(frozen=True, slots=True, kw_only=True)
class StageStarted(Started):
    stage: StageNumber

    @property
    def part(self) -> int:
        return self.stage


@dataclass(frozen=True, slots=True, kw_only=True)
class StageEnded(Fact):
    kind = "end_stage"

    stage: StageNumber

    @property
    def part(self) -> int:
        return self.stage


@dataclass(frozen=True, slots=True, kw_only=True)
class CameBack(Returned):
    #: If true, the stages that the driver missed score as retirements. Otherwise they have no time.
    scores_missed_stages: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class TyresFitted(CarFact):
    kind = "tyres"

    tyres: Tyres


@dataclass(frozen=True, slots=True, kw_only=True)
class NotesFact(Fact):
    """A change to the pace notes. Its stage need not have begun, so it has no `part`."""

    stage: StageNumber


@dataclass(frozen=True, slots=True, kw_only=True)
class CornerNoted(NotesFact):
    kind = "note"

    #: The corner's number when this was logged.
    corner: CornerNumber
    #: The corner id.
    key: Number
    note: Note
    change: Literal["added", "inserted", "changed", "removed"]


@dataclass(frozen=True, slots=True, kw_only=True)
class StageNoted(NotesFact):
    kind = "notes"

    corners: Notes


@dataclass(frozen=True, slots=True, kw_only=True)
class Passed:
    """How a turn took a corner, with the numbers and the dirt that it met there."""

    __pydantic_config__ = NOTHING_UNKNOWN

    corner: CornerNumber
    #: The corner id.
    key: Number
    met: Corner
    gear: Gear
    line: Way | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class RunFact(CarFact):
    stage: StageNumber
    #: The tap was made before a tally but arrived after it, so the tally has already counted its time.
    before_tally: bool = False

    @property
    def part(self) -> int:
        return self.stage


@dataclass(frozen=True, slots=True, kw_only=True)
class Entered(RunFact):
    """A car that was out or away as this stage began is in it after all."""

    kind = "enter"


@dataclass(frozen=True, slots=True, kw_only=True)
class Turned(RunFact):
    kind = "turn"

    card: TurnCard
    seconds: Time
    #: The gear that the turn ended in. A crash or a SISU card may have none.
    gear: Gear | None = None
    dice: Text = ""
    earned: Tokens = 0
    spent: Tokens = 0
    damage: Count = 0
    lost_coast: Count = 0
    lost_brake: Count = 0
    #: New flat tyres, not counting those from shortcuts, which are in `corners`.
    punctures: Count = 0
    corners: Annotated[tuple[Passed, ...], within(0, MAX_CORNERS)] = ()
    #: The crash or pit stop left the car in gear 00. For a pit stop, this also means repairs.
    gear_00: bool = False
    weather_change: bool = False
    secured: Count = 0
    #: The tyres that were fitted in the pits.
    tyres: Tyres | None = None

    @property
    def flats(self) -> int:
        return self.punctures + sum(passed.outcome == "flat" for passed in self.corners)

    @property
    def dirtied(self) -> list[int]:
        """The ids of the corners that the turn lays a dirt marker on."""
        return [passed.key for passed in self.corners if passed.outcome == "dirt"]

    @property
    def in_the_pile(self) -> str:
        """The turn's card, as a `Stack` names it."""
        return "gear_00" if self.card == "crash" and self.gear_00 else self.card


@dataclass(frozen=True, slots=True, kw_only=True)
class DirtLaid(RunFact):
    kind = "dirt"

    corner: CornerNumber
    #: The corner id.
    key: Number

    @property
    def dirtied(self) -> list[int]:
        return [self.key]


@dataclass(frozen=True, slots=True, kw_only=True)
class SisuTokenUsed(RunFact):
    kind = "sisu_token"


@dataclass(frozen=True, slots=True, kw_only=True)
class CardAdded(RunFact):
    kind = "missed_card"

    card: Card = "gear"
    gear: Gear | None = None
    seconds: Time


@dataclass(frozen=True, slots=True, kw_only=True)
class Punctured(RunFact):
    kind = "puncture"

    mid_turn: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SpareFitted(RunFact):
    kind = "spare"

    seconds: Time


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished(RunFact):
    kind = "finish"


@dataclass(frozen=True, slots=True, kw_only=True)
class Retired(RunFact):
    kind = "retire"


@dataclass(frozen=True, slots=True)
class Stack:
    """Cards of one kind, or "typed" for a time with no cards."""

    card: Literal["1", "2", "3", "4", "5", "6", "crash", "spare", "sisu", "typed", "gear_00", "pit"]
    count: Time
    seconds: Time


@dataclass(frozen=True, slots=True, kw_only=True)
class Tallied(RunFact):
    kind = "tally"

    stacks: Annotated[tuple[Stack, ...], within(0, 12)]
    tokens: Tokens = 0

    @property
    def seconds(self) -> int:
        return sum(stack.seconds for stack in self.stacks) - self.tokens


#: The facts that `Run.apply` takes.
OfARun = Entered | Turned | CardAdded | Punctured | SpareFitted | Finished | Retired | Tallied | SisuTokenUsed
#: The facts that only a rally has.
Own = StageStarted | StageEnded | TyresFitted | CornerNoted | StageNoted | DirtLaid | OfARun
