"""The actions that a phone can ask for in a rally. docs/api.md describes their fields."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, StrictInt

from rules.actions import Action, Amend, CarAction, Finish, Join, Retire, Return, Role, Start
from rules.fields import Input, OrNone, Whole
from rules.rallyman.corner_input import CornerNumber, CornersTaken, Gear, Limit, NotesSent
from rules.rallyman.driving.dice import Line, split_line
from rules.rallyman.editions import Tyres
from rules.rallyman.facts import Card
from rules.rallyman.settings_input import OfAKind

Count = Annotated[Whole, Field(ge=0, le=99)]
Tokens = Annotated[Whole, Field(ge=0, le=999)]


class TurnFields(Input):
    gear: Gear | None = None
    dice: Annotated[Line, BeforeValidator(split_line)] | None = None
    attack: bool = False
    rolled: Annotated[Whole, Field(ge=0, le=11)] = 0
    spent: Tokens = 0
    crash: bool = False
    damage: Annotated[Whole, Field(ge=0, le=6)] = 0
    punctures: Annotated[Whole, Field(ge=0, le=3)] = 0
    corners: CornersTaken = ()
    sisu: bool = False
    #: The coast and brake dice lost in a crash. In editions that have these, `damage` is the gear dice lost.
    lost_coast: OfAKind = 0
    lost_brake: OfAKind = 0
    gear_00: bool = False
    weather_change: bool = False
    #: How many dice were secured with focus. `spent` is worked out from this.
    secured: Annotated[Whole, Field(ge=0, le=12)] = 0
    pit: Annotated[Literal["tyres", "repairs"] | None, OrNone] = None
    tyres: Tyres | None = None


class TallyFields(Input):
    cards: dict[Gear, Count] = Field(default_factory=dict)
    crashes: Count = 0
    crashes_00: Count = 0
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
    """Amends a turn or a tally. With `merge`, a turn keeps the fields that the amendment leaves out."""

    merge: bool = False
    #: Corners to add to the turn's own. `corners` replaces them instead.
    more_corners: CornersTaken = ()


class MissedCard(CarAction):
    kind = "missed_card"
    corrects = True

    card: Card = "gear"
    gear: Gear | None = None


class Puncture(CarAction):
    """A flat tyre. With `mid_turn`, this turn's card is still to come, and the die is lost after it."""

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


class UseSisuToken(CarAction):
    kind = "sisu_token"


class LayDirt(CarAction):
    kind = "dirt"

    corner: CornerNumber


class NoteCorner(Action):
    """Edits the pace notes. With no `corner`, it adds one at the end, or merges or removes the last."""

    kind = "note"
    role: ClassVar[Role] = "seated"
    keeps_its_part = True

    corner: CornerNumber | None = None
    inner: Gear | None = None
    outer: Limit | None = None
    shortcut: Annotated[Limit | None, OrNone] = None
    #: The corner keeps the numbers that the action leaves out.
    merge: bool = False
    #: Add a new corner before the one whose number is `corner`.
    insert: bool = False
    remove: bool = False


class NoteStage(Action):
    kind = "notes"
    role: ClassVar[Role] = "seated"
    keeps_its_part = True

    corners: NotesSent


class EndStage(Action):
    kind = "end_stage"
    corrects = closes = True


Driving = Turn | Puncture | Spare | Finish | Retire
#: The actions that an offline phone can still send after Finish, whose stage may then be in doubt.
MayFollowFinish = Turn | Puncture | Spare | Finish | MissedCard | UseSisuToken
Noting = NoteCorner | NoteStage
Counting = Tally | MissedCard
Seating = Join | Return | Enter
#: The actions that decide/dispatch.py checks. `Game.decide` checks the rest.
Own = Seating | Start | EndStage | FitTyres | UseSisuToken | LayDirt | Driving | Counting | Noting
