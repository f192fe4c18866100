"""What a rally's log holds. Each fact names its stage and carries its own seconds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.log import CarFact, Fact, Started
from rules.rallyman.settings import Tyres
from rules.stored import Text, within

Card = Literal["gear", "crash", "spare", "sisu"]
Time = Annotated[int, within(0, 10**6)]
Gear = Annotated[int, within(1, 6)]
Count = Annotated[int, within(0, 99)]
Tokens = Annotated[int, within(0, 999)]
StageNumber = Annotated[int, within(1, 12)]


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
class TyresFitted(CarFact):
    kind = "tyres"

    tyres: Tyres


@dataclass(frozen=True, slots=True, kw_only=True)
class RunFact(CarFact):
    stage: StageNumber
    #: It was tapped before a tally that was logged first, and which has counted its time.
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

    card: Literal["gear", "crash", "sisu"]
    seconds: Time
    #: The gear it ended in. A crash or a SISU card may have none.
    gear: Gear | None = None
    dice: Text = ""
    earned: Tokens = 0
    spent: Tokens = 0
    damage: Count = 0
    lost_coast: Count = 0
    lost_brake: Count = 0
    punctures: Count = 0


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
    """Cards of one kind: "1" to "6", "crash", "spare", "sisu", or "typed" for a time with no cards."""

    card: Literal["1", "2", "3", "4", "5", "6", "crash", "spare", "sisu", "typed"]
    count: Time
    seconds: Time


@dataclass(frozen=True, slots=True, kw_only=True)
class Tallied(RunFact):
    kind = "tally"

    stacks: Annotated[tuple[Stack, ...], within(0, 10)]
    tokens: Tokens = 0

    @property
    def seconds(self) -> int:
        return sum(stack.seconds for stack in self.stacks) - self.tokens


OfARun = Entered | Turned | CardAdded | Punctured | SpareFitted | Finished | Retired | Tallied
Own = StageStarted | StageEnded | TyresFitted | OfARun
