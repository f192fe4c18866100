"""The actions that every game shares. An action is what a tap asks for; deciding it gives a fact."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.colours import Colour
from rules.fields import ActionId, EntryNumber, Input, Name, Order, PartNumber, Whole

# Who may send an action. A host has every role. A "driver" is the phone that holds the action's car, and a
# "organiser" is a host. With shared scoring, every seated phone is both. See `Table.may`.
Role = Literal["anyone", "seated", "driver", "organiser", "host"]


class Action(Input):
    """What a tap asks for, parsed but not yet checked against the game."""

    #: The name under which the action is sent.
    kind: ClassVar[str]
    role: ClassVar[Role] = "organiser"
    #: The action can change what is already logged, so its effect is worked out and stored.
    corrects: ClassVar[bool] = False
    #: The action ends a stage, a race or the game, so even a full log has room for it.
    closes: ClassVar[bool] = False
    #: The action belongs to the stage or race that it names, even if a later one has started.
    keeps_its_part: ClassVar[bool] = False

    #: Chosen by the phone, so that a tap that is sent twice is logged once.
    id: ActionId | None = None
    #: The latest entry that the phone had seen when the tap was made.
    seen: EntryNumber | None = None
    #: Log the action even if it breaks a rule.
    override: bool = False
    #: The refusals that the sender has answered: for each reason, the latest entry at the time of the answer.
    #: One answer can then cover a batch of taps, while `seen` still says when each was made.
    answered: Annotated[dict[str, EntryNumber], Field(max_length=10)] = Field(default_factory=dict)
    #: More taps for the same car are waiting on the phone behind this one.
    followed: bool = False
    #: How many milliseconds the tap has waited on its phone. The server works out `made_after` from this.
    waited: Annotated[Whole, Field(ge=0, le=10**13)] | None = None
    #: The latest entry at the moment of the tap, whether or not the phone had seen that entry.
    made_after: EntryNumber | None = None
    #: The stage or race in which the tap was made. It is sent under the name in `Game.part_name`.
    part: PartNumber | None = None

    @property
    def needs(self) -> Role:
        """The role that this action needs. Unlike `role`, it can depend on the action's fields."""
        return self.role

    def has_answered(self, reason: str, entry: int) -> bool:
        """Whether the sender answered the refusal `reason` when `entry` was already in the log."""
        return entry <= self.answered.get(reason, 0)


class CarAction(Action):
    """An action for one car, which that car's driver may send."""

    role: ClassVar[Role] = "driver"
    keeps_its_part = True

    car: Colour


class EntryAction(Action):
    """An action that corrects an earlier entry. The driver of that entry's car may send it."""

    role: ClassVar[Role] = "driver"
    corrects = keeps_its_part = True

    entry: EntryNumber
    car: Colour | None = None


class Join(CarAction):
    kind = "join"
    role: ClassVar[Role] = "anyone"

    name: Name
    #: The driver has no phone, so the host's devices keep score for the car.
    no_phone: bool = False
    #: Whether the name may match another driver's. If not, a match is refused with "Is this you?".
    namesake: bool = True

    @property
    def needs(self) -> Role:
        return "organiser" if self.no_phone else self.role


class Rename(CarAction):
    kind = "rename"

    name: Name


class Retire(CarAction):
    kind = "retire"
    corrects = True


class Leave(CarAction):
    kind = "leave"
    corrects = True


class Return(CarAction):
    kind = "return"
    corrects = True


class Finish(CarAction):
    kind = "finish"


class LineUp(Action):
    """Agrees the next start order, or draws it when no order is given."""

    kind = "line_up"

    order: Order | None = None


class Start(Action):
    """Starts the next stage or race.

    With no order given or lined up, the first start is drawn at random. `as_listed` uses the order on the
    screens instead.
    """

    kind = "start"

    order: Order | None = None
    as_listed: bool = False


class End(Action):
    kind = "end"
    corrects = closes = True


class Configure(Action):
    """Changes the settings that it names."""

    kind = "configure"
    role: ClassVar[Role] = "host"
    corrects = True

    settings: dict[str, Any]


class Undo(EntryAction):
    kind = "undo"


class Amend(EntryAction):
    """Replaces an entry's fact. Each game subclasses this with the fields that can be amended."""

    kind = "amend"


#: The actions that `Game.decide` handles for every game. `GameLog` handles `Undo` and `Amend`.
Shared = Join | Rename | Leave | Return | LineUp | End | Configure
