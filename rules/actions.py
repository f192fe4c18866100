"""What a phone can ask for in either game. Actions are imperatives; what they leave in the log are facts."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.colours import Colour
from rules.fields import ActionId, EntryNumber, Input, Name, Order, PartNumber, Whole

# Who may send an action. A steward is the host or, with shared scoring, any seated phone.
Role = Literal["anyone", "seated", "driver", "steward", "host"]


class Action(Input):
    kind: ClassVar[str]
    role: ClassVar[Role] = "steward"
    #: It can change what is already logged, so its effect is worked out and kept.
    corrects: ClassVar[bool] = False
    #: It ends a stage, a race or the night, for which even a full log has room.
    closes: ClassVar[bool] = False
    #: It belongs to the stage or race that it names, whatever has started since.
    keeps_its_part: ClassVar[bool] = False

    id: ActionId | None = None
    seen: EntryNumber | None = None
    override: bool = False
    #: The refusals that the sender has already answered, by reason, each with the latest entry at that time.
    #: One answer can so hold for a whole batch of taps, while `seen` still says when they were made.
    answered: Annotated[dict[str, EntryNumber], Field(max_length=10)] = Field(default_factory=dict)
    #: More taps for the same car wait behind it.
    followed: bool = False
    #: How many milliseconds it has waited on its phone, which gives `made_after`.
    waited: Annotated[Whole, Field(ge=0, le=10**13)] | None = None
    #: The latest entry at the moment that it was tapped, whether or not the phone had seen it.
    made_after: EntryNumber | None = None
    #: The stage or race that it was tapped in. It is sent under the game's own word for that.
    part: PartNumber | None = None

    @property
    def needs(self) -> Role:
        return self.role

    def has_answered(self, reason: str, entry: int) -> bool:
        """Whether the sender has been asked this question with that entry in the log."""
        return entry <= self.answered.get(reason, 0)


class CarAction(Action):
    role: ClassVar[Role] = "driver"
    keeps_its_part = True

    car: Colour


class EntryAction(Action):
    """Puts an earlier entry right. It is for the driver of that entry's car."""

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
    #: Without it, the name of a driver who is already at the table is asked about first.
    namesake: bool = True

    @property
    def needs(self) -> Role:
        return "steward" if self.no_phone else self.role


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
    """`as_listed` starts in the order that the screens show, where the first start would draw one."""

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
    """Each game adds the fields of the entries that can be amended."""

    kind = "amend"


#: What any game decides in the same way. A night takes `Undo` itself.
Shared = Join | Rename | Leave | Return | LineUp | End | Configure
