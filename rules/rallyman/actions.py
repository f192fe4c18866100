"""What a phone can ask for in a rally."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StrictInt

from rules.actions import Action, Amend, CarAction, Finish, Join, Retire, Start
from rules.fields import Input, Whole
from rules.rallyman.dice import Line, read_line
from rules.rallyman.facts import Card
from rules.rallyman.set_up import BRAKE_DICE, GAS_DICE
from rules.rallyman.settings import Tyres

Gear = Annotated[Whole, Field(ge=1, le=6)]
Count = Annotated[Whole, Field(ge=0, le=99)]
Tokens = Annotated[Whole, Field(ge=0, le=999)]


class TurnFields(Input):
    gear: Gear | None = None
    dice: Annotated[Line, BeforeValidator(read_line)] | None = None
    attack: bool = False
    rolled: Annotated[Whole, Field(ge=0, le=11)] = 0
    spent: Tokens = 0
    crash: bool = False
    damage: Annotated[Whole, Field(ge=0, le=6)] = 0
    punctures: Annotated[Whole, Field(ge=0, le=3)] = 0
    # The rest are for DIRT, where `damage` counts the gear dice lost.
    sisu: bool = False
    lost_coast: Annotated[Whole, Field(ge=0, le=GAS_DICE)] = 0
    lost_brake: Annotated[Whole, Field(ge=0, le=BRAKE_DICE)] = 0


class TallyFields(Input):
    cards: dict[Gear, Count] = Field(default_factory=dict)
    crashes: Count = 0
    spares: Count = 0
    sisus: Count = 0
    tokens: Tokens = 0
    time: StrictInt | Annotated[str, Field(max_length=40)] | None = None


class Turn(CarAction, TurnFields):
    kind = "turn"


class Tally(CarAction, TallyFields):
    kind = "tally"
    corrects = True


class AmendRun(Amend, TurnFields, TallyFields):
    """With `merge`, the fields that are left out stay as the turn has them."""

    merge: bool = False


class MissedCard(CarAction):
    kind = "missed_card"
    corrects = True

    card: Card = "gear"
    gear: Gear | None = None


class Puncture(CarAction):
    """`mid_turn` says that this turn's card is still to come, so the flat bites only after it."""

    kind = "puncture"

    mid_turn: bool = False


class Spare(CarAction):
    kind = "spare"


class Enter(CarAction):
    """A driver who has come back drives the running stage after all."""

    kind = "enter"
    corrects = True


class FitTyres(CarAction):
    kind = "tyres"

    tyres: Tyres


class EndStage(Action):
    kind = "end_stage"
    corrects = closes = True


Driving = Turn | Puncture | Spare | Finish | Retire
Counting = Tally | MissedCard
#: What a rally decides for itself.
Own = Join | Start | EndStage | FitTyres | Enter | Driving | Counting
