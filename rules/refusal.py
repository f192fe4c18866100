"""Refusals and objections: why something was not accepted, as data. The sentences are in the views."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from rules.stored import Number, Text, within


@dataclass(frozen=True, slots=True)
class Objection:
    """A reason, such as a broken rule, with the figures that its sentence needs.

    Stored logs hold reasons, so never rename one.
    """

    reason: Text
    figures: Annotated[dict[Text, Number | Text], within(0, 10)] = field(default_factory=dict)


class Refusal(Exception):
    """A request was not carried out, and nothing was changed.

    `reason` picks the sentence in views/words/refusals.py or in a game's refusals.py, and `figures` fill it
    in. `field` names the input that is wrong, if one is.
    """

    #: The error code in the HTTP interface, which also decides the HTTP status.
    error: ClassVar[str]

    def __init__(self, reason: str, field: str | None = None, /, **figures: int | str) -> None:
        super().__init__(reason, figures)
        self.objection = Objection(reason, figures)
        self.field = field
        #: Further objections to the same input.
        self.more: Sequence[Objection] = ()

    @classmethod
    def for_all(cls, objections: Sequence[Objection], field: str) -> Self:
        """One refusal that reports several objections to the same field."""
        refusal = cls(objections[0].reason, field, **objections[0].figures)
        refusal.more = objections[1:]
        return refusal

    @property
    def reason(self) -> str:
        return self.objection.reason


class Invalid(Refusal):
    """The input is impossible, such as gear 9. It cannot be overridden."""

    error = "invalid"


class AgainstRules(Refusal):
    """The action could have happened on the board, but it breaks a rule. The players may log it anyway."""

    error = "against_rules"


class Stale(Refusal):
    """The tap was made on a view of the table that is out of date."""

    error = "stale"


class NotYet(Refusal):
    """The tap is for a moment that the table has not reached, such as the next round. It can wait."""

    error = "not_yet"


class Forbidden(Refusal):
    """This phone is not allowed to do what it asked."""

    error = "forbidden"


class NotFound(Refusal):
    """There is no such table, club, result or page."""

    error = "not_found"


class Damaged(Refusal):
    """Stored data cannot be read."""

    error = "damaged"


class TooLarge(Refusal):
    """A limit on size or number has been reached."""

    error = "too_large"


class SlowDown(Refusal):
    """The sender has made too many wrong guesses, and must wait."""

    error = "slow_down"


class Unavailable(Refusal):
    """Nothing was saved, and the same request may succeed later."""

    error = "unavailable"


@dataclass
class Referee:
    """Handles the broken rules that are found while one action is decided.

    It refuses the action, unless the players have chosen to log it anyway. Then it collects each broken rule
    in `marks`, which are stored with the entry.
    """

    #: Every broken rule is accepted.
    override: bool = False
    #: The reasons that the players have already accepted, for the entry being amended or a batch of taps.
    accepted: frozenset[str] = frozenset()
    marks: list[Objection] = field(default_factory=list)
    #: The numbers of the entries that other phones logged, and that the sender had not seen.
    unseen: frozenset[int] = frozenset()
    #: The reasons in `marks`, by the input field that each is about.
    by_field: dict[str | None, list[str]] = field(default_factory=dict)

    def object(self, reason: str, field: str | None = None, /, **figures: int | str) -> None:
        """Report a broken rule. Raises `AgainstRules` unless it is accepted, and adds a mark if it is."""
        if not self.override and reason not in self.accepted:
            raise AgainstRules(reason, field, **figures)
        self.marks.append(Objection(reason, figures))
        self.by_field.setdefault(field, []).append(reason)
