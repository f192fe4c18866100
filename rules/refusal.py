"""Why something was not accepted, as data. The views choose the words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from rules.stored import Number, Text, within


@dataclass(frozen=True, slots=True)
class Objection:
    """A reason and the figures that its sentence needs. Stored logs hold reasons, so never rename one."""

    reason: Text
    figures: Annotated[dict[Text, Number | Text], within(0, 10)] = field(default_factory=dict)


class Refusal(Exception):
    """`error` is the code that the HTTP interface gives; `field` is the input at fault, if one is."""

    error: ClassVar[str]

    def __init__(self, reason: str, field: str | None = None, /, **figures: int | str) -> None:
        super().__init__(reason, figures)
        self.objection = Objection(reason, figures)
        self.field = field
        #: What else is wrong with the same input.
        self.more: Sequence[Objection] = ()

    @classmethod
    def for_all(cls, objections: Sequence[Objection], field: str) -> Self:
        refusal = cls(objections[0].reason, field, **objections[0].figures)
        refusal.more = objections[1:]
        return refusal

    @property
    def reason(self) -> str:
        return self.objection.reason


class Invalid(Refusal):
    """It cannot be."""

    error = "invalid"


class AgainstRules(Refusal):
    """It could be on the table, but the rules forbid it."""

    error = "against_rules"


class Stale(Refusal):
    """It was entered on a view of the table that no longer holds."""

    error = "stale"


class NotYet(Refusal):
    """It belongs to a moment that the table has not reached."""

    error = "not_yet"


class Forbidden(Refusal):
    """It is not this phone's to do."""

    error = "forbidden"


class NotFound(Refusal):
    error = "not_found"


class Damaged(Refusal):
    """What was stored cannot be read."""

    error = "damaged"


class TooLarge(Refusal):
    error = "too_large"


class SlowDown(Refusal):
    error = "slow_down"


class Unavailable(Refusal):
    """Nothing was saved, and the same request may succeed later."""

    error = "unavailable"


@dataclass
class Referee:
    """Refuses a breach of the rules or, for a table that logs it anyway, notes it."""

    override: bool = False
    #: Reasons that the table has already accepted, for the entry being amended or for a batch of taps.
    accepted: frozenset[str] = frozenset()
    marks: list[Objection] = field(default_factory=list)
    #: The numbers of the entries that other phones logged, and that the sender had not seen.
    unseen: frozenset[int] = frozenset()
    #: The reason of each mark, by the input at fault.
    by_field: dict[str | None, list[str]] = field(default_factory=dict)

    def object(self, reason: str, field: str | None = None, /, **figures: int | str) -> None:
        if not self.override and reason not in self.accepted:
            raise AgainstRules(reason, field, **figures)
        self.marks.append(Objection(reason, figures))
        self.by_field.setdefault(field, []).append(reason)
