"""What a phone can ask for at a Heat table."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules import actions as shared
from rules.actions import Action, CarAction, Role
from rules.colours import COLOURS, Colour
from rules.fields import Input, Listed, Name, Order, OrNone, Whole
from rules.heat.settings_input import CornerNumber, CornerNumbers, Distance

MOST_HEAT = 30
#: The cars in the base game's box.
FULL_GRID = 6

Speed = Annotated[Whole, Field(ge=0, le=60)]
Gear = Annotated[Whole, Field(ge=1, le=4)]
Engine = Annotated[Whole, Field(ge=0, le=MOST_HEAT)]
Adjust = Annotated[Whole, Field(ge=-10, le=20)]
Space = Annotated[Whole, Field(ge=-300, le=7000)]
Extra = Annotated[Whole, Field(ge=0, le=20)]
MOST_DIFFICULT = 5
Difficulty = Annotated[Whole, Field(ge=0, le=MOST_DIFFICULT)]
RoundNumber = Annotated[Whole, Field(ge=1, le=10_000)]
Place = Annotated[Whole, Field(ge=1, le=len(COLOURS))]
#: A finishing order, winner first. None leaves a place empty.
Places = Annotated[tuple[Annotated[Colour | None, OrNone], ...], Listed, Field(max_length=30)]
TopSpeed = Annotated[Whole, Field(ge=10, le=19)]


class TurnFields(Input):
    gear: Gear | None = None
    speed: Speed | None = None
    boost: Annotated[Whole, Field(ge=0, le=4)] = 0
    #: This is accepted only in the recheck of a stored corners-only turn that has a boost.
    boost_paid: bool = False
    adrenaline: bool = False
    cooldown: Extra = 0
    slipstream: bool = False
    cluttered: bool = False
    corners: CornerNumbers = ()
    space: Space | None = None
    paid: Engine | None = None
    #: What the engine really held when the turn began.
    engine: Engine | None = None
    # The remaining fields come from garage cards.
    adjust: Adjust = 0
    heat_cost: Extra = 0
    extra_cooling: Extra = 0
    #: The driver took all the `extra_cooling` on top of `cooldown`. Otherwise it only raises the allowance.
    extra_cooled: bool = False
    extra_speed: Extra = 0
    extra_slipstream: Extra = 0
    extra_move: Extra = 0

    @property
    def cooled(self) -> int:
        return self.cooldown + self.extra_cooled * self.extra_cooling


class Turn(CarAction, TurnFields):
    kind = "turn"

    #: The `Turned.verdict` that the driver saw in the preview. If it would now differ, the turn is stale.
    verdict: Annotated[str, Field(max_length=200)] | None = None
    #: With corners only, refuse the turn as stale if its speed cannot have crossed all its corners.
    check_reach: bool = False
    #: The round that the turn was tapped for.
    round: RoundNumber | None = None


class CheckCorner(Action):
    """A corner on a phone that several drivers share. With no engines to follow, it needs no car."""

    kind = "corner"
    role: ClassVar[Role] = "seated"
    keeps_its_part = True

    corners: CornerNumbers = ()
    speed: Speed
    adjust: Adjust = 0
    slipstream: bool = False
    #: What the engine held, if that was too little. The gear then decides the spin's stress.
    engine: Engine | None = None
    gear: Gear | None = None
    check_reach: bool = False


class Finish(shared.Finish):
    place: Place | None = None
    #: Legends that finished ahead of this car, in order. Any that have no place yet get theirs first.
    behind: Order = ()


class Recheck(shared.Amend, TurnFields):
    """Amends a turn or a `corner`, a `result` by its `order` and `settings`, or a `finish` by its `place`."""

    #: The players move the heat and the car as the recheck finds, so nothing is left owing.
    apply: bool = False
    order: Places = ()
    settings: dict[str, Any] = Field(default_factory=dict)
    place: Place | None = None


class Reconfigure(shared.Configure):
    #: The new points also apply to the races that have already started.
    rescore: bool = False


class TapEngine(CarAction):
    """With corners only, heat goes into the engine or out of it, away from any corner."""

    kind = "engine"

    why: Literal["cooldown", "boost", "shift", "garage", "worn", "gravel"]
    heat: Annotated[Whole, Field(ge=1, le=20)] = 1


class PickLoad(CarAction):
    """For the event in which each driver picks one more heat and stress, or one fewer."""

    kind = "load"

    more: bool


class Correct(CarAction):
    kind = "correct"
    corrects = True

    space: Space | None = None
    race_line: bool | None = None
    gear: Gear | None = None
    engine: Engine | None = None
    stress: Annotated[Whole, Field(ge=0, le=99)] | None = None
    #: The engine that is given already allows for what the car owed.
    settles: bool = False


class Settle(CarAction):
    kind = "settle"

    waive: bool = False

    @property
    def needs(self) -> Role:
        return "organiser" if self.waive else self.role


class Skip(CarAction):
    kind = "skip"

    round: RoundNumber | None = None


class Enter(CarAction):
    """A driver who has come back joins the running race from the grid."""

    kind = "enter"


class StartRace(shared.Start):
    settings: dict[str, Any] = Field(default_factory=dict)


class EndRace(Action):
    kind = "end_race"
    corrects = closes = True


class Score(Action):
    """The result of a race that was played without the app, winner first."""

    kind = "result"
    corrects = True

    order: Places = ()
    settings: dict[str, Any] = Field(default_factory=dict)


class AddLegend(Action):
    kind = "legend"

    car: Colour | None = None
    name: Name | None = None
    boost: Difficulty = 0


class FillGrid(Action):
    """Adds Legends until that many cars are at the table. Each is logged as if it had been added alone."""

    kind = "fill_grid"

    cars: Place = FULL_GRID
    boost: Difficulty = 0
    #: What to call a Legend that gets each colour.
    names: dict[Colour, Name] = Field(default_factory=dict)


class Reveal(Action):
    """In a full race, everyone has chosen cards, so the Legends that lead the round may move."""

    kind = "reveal"
    role: ClassVar[Role] = "seated"

    #: The round that it was tapped for. A tap that arrives after that round gives nothing of the next away.
    round: RoundNumber | None = None


class MoveLegend(CarAction):
    kind = "legend_move"
    role: ClassVar[Role] = "seated"

    top_speed: TopSpeed
    round: RoundNumber | None = None


class MoveLegends(Action):
    kind = "legends_round"
    role: ClassVar[Role] = "seated"

    top_speeds: dict[Colour, TopSpeed] = Field(default_factory=dict)


class BlockLegend(CarAction):
    """With corners only, the space that the app sent a Legend to is full on the real board."""

    kind = "legend_blocked"
    role: ClassVar[Role] = "seated"

    spaces: Annotated[Whole, Field(ge=1, le=20)] = 1


class DropToCorners(Action):
    kind = "corners_only"

    #: With False, the app also stops following the engines.
    engines: bool = True


class OnTheBoard(Input):
    """Where a car stands: its `space`, or else the lap, corner and number that are read off the board."""

    space: Space | None = None
    lap: Annotated[Whole, Field(ge=0, le=21)] | None = None
    corner: CornerNumber | None = None
    number: Distance | None = None
    #: If this is left out, a car given by `space` takes the race line if that is free, and any
    #: other car is outside.
    race_line: bool | None = None
    #: If the gear or the engine is left out, it stays as the app has it.
    gear: Gear | None = None
    engine: Engine | None = None


class MatchBoard(Action):
    kind = "match"
    corrects = True

    cars: dict[Colour, OnTheBoard]


ForADriver = Turn | TapEngine | PickLoad | Correct | Settle | Skip | Finish | shared.Retire
ForACar = ForADriver | MoveLegend | BlockLegend
#: The actions that `decide/dispatch.py` checks. `Game.decide` checks the rest.
Own = (
    Enter
    | Reconfigure
    | StartRace
    | EndRace
    | Score
    | AddLegend
    | FillGrid
    | Reveal
    | CheckCorner
    | DropToCorners
    | MatchBoard
    | MoveLegends
    | ForACar
)
