"""The question that a phone shows for a refused tap, with the answers that would get the tap logged."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from models.table.play import milliseconds_since
from rules.club.seats import NEWCOMER
from rules.refusal import Refusal
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import isolated, name_of
from views.words.refusals import field_label, wording

#: The objections that every waiting tap for the same car would meet, so one answer covers them all.
ABOUT_THE_CAR = ("already_finished", "already_retired", "gone_home")


@dataclass(frozen=True)
class Answer:
    """One button under a question. It sends the tap again with some fields changed."""

    label: str
    #: The fields that replace the tap's own. A value of None removes the field.
    fields: Mapping[str, Any] = field(default_factory=dict)
    #: The table's route to which the answer is sent.
    endpoint: str = "tables.log_action"
    #: The fields for the same car's taps that wait behind this one, in the same stage or race.
    for_the_rest: Mapping[str, Any] = field(default_factory=dict)
    #: The answer is a request of its own, such as asking for a car. The tap waits until that is granted.
    sent_separately: bool = False
    #: The small print on the button.
    note: str = ""
    #: The label to use instead if no other waiting tap turns out to get this answer.
    label_alone: str = ""


@dataclass(frozen=True)
class FieldToRetype:
    """One field of the tap, to be typed again."""

    name: str
    label: str
    value: str = ""


@dataclass(frozen=True)
class Detail:
    """A field that is picked from a row of buttons before the answer is given."""

    name: str
    label: str
    #: Each value with its button's label. The first is selected to begin with.
    options: list[tuple[object, str]]


@dataclass(frozen=True)
class Question:
    """What a phone asks about a refused tap. With no answers, the tap can only be dropped."""

    answers: list[Answer]
    blank: FieldToRetype | None = None
    details: list[Detail] = field(default_factory=list)
    #: What the driver needs to know in order to answer.
    working: str = ""
    #: Ask at once. A tap refused as "not yet" normally waits, but waiting would never help this one.
    pressing: bool = False
    #: Another phone may have logged this same tap, so that phone's entries are listed.
    may_be_logged: bool = False
    #: Show the effect that the tap would have.
    shows_effect: bool = False
    #: A row of small buttons for less likely answers, and the label of that row.
    others: list[Answer] = field(default_factory=list)
    others_label: str = ""
    #: The answer covers only the taps that were made within this many milliseconds after this one.
    covers_ms: int | None = None
    #: The tap was most likely a mistake, so dropping it is the filled button.
    likely_a_slip: bool = False


def for_all(label: str, fields: Mapping[str, Any], note: str = "") -> Answer:
    """An answer for this tap and for those that wait behind it."""
    return Answer(label, fields, for_the_rest=fields, note=note)


def answered(me: ViewerAtTable, *reasons: str) -> dict[str, int]:
    """The fields that mark these refusals as answered, up to the latest entry. See `Action.answered`."""
    return {f"answered.{reason}": me.table.game_log.latest for reason in reasons}


@dataclass(frozen=True)
class PartsInDoubt:
    """The titles of the stage or race that a tap names and of the next one, which has since started."""

    this: str
    next: str
    #: The fields that move a tap to the next stage or race.
    moved: Mapping[str, Any]
    #: What the tap loses by being moved, in words.
    note: str = ""


def parts_in_doubt(
    me: ViewerAtTable, tap: Mapping[str, Any], title: Callable[[int], str], of_one_part: Iterable[str]
) -> PartsInDoubt | None:
    """The two parts that a tap could belong to, or None if there is no doubt.

    A phone that is offline goes on naming its stage or race after the next has begun. A Finish is never moved
    by itself, as it would end a stage or race that the car has yet to drive.
    """
    game = me.table.game
    part = str(tap.get(game.part_name, ""))
    if not part.isdecimal() or int(part) >= game.parts or tap.get("kind") == "finish":
        return None
    this, following = (title(number).lower() for number in (int(part), int(part) + 1))
    return PartsInDoubt(this, following, {game.part_name: int(part) + 1, **dict.fromkeys(of_one_part)})


def _belongs_to(part: str, tap: Mapping[str, Any], fields: Mapping[str, Any], note: str = "") -> Answer:
    alone = _("It belongs to %(part)s", part=part)
    if not is_followed(tap):
        return for_all(alone, fields, note)
    return replace(for_all(_("They all belong to %(part)s", part=part), fields, note), label_alone=alone)


def is_followed(tap: Mapping[str, Any]) -> bool:
    """Whether more taps for the same car are waiting behind this one."""
    return tap.get("followed") == "true"


def which_part(me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any], parts: PartsInDoubt) -> Question:
    """Ask which stage or race a tap belongs to, once for all the taps made after Finish or the next start."""
    later = _belongs_to(parts.next, tap, parts.moved, parts.note)
    if refusal.error == "invalid":
        return Question([later])
    stays = answered(me, refusal.reason, "after_start", "logged_since", *ABOUT_THE_CAR)
    first_only = Answer(
        _("Only the first belongs to %(part)s", part=parts.this), stays, for_the_rest=parts.moved
    )
    answers = [_belongs_to(parts.this, tap, stays), *[first_only] * is_followed(tap), later]
    return Question(answers, may_be_logged=refusal.reason == "after_start")


def _ms_until_the_next_start(me: ViewerAtTable, tap: Mapping[str, Any]) -> int | None:
    """How many milliseconds after this tap the next stage or race started."""
    game_log, waited = me.table.game_log, str(tap.get("waited", ""))
    part = int(tap[game_log.game.part_name]) + 1
    start = next((e.number for e in game_log.standing() if e.fact.opens and e.fact.part == part), None)
    gap = int(waited) - milliseconds_since(me.table, start) if start and waited.isdecimal() else 0
    return gap if gap > 0 else None


def question(
    me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any], parts: PartsInDoubt | None
) -> Question:
    """The question that any game asks about a refused tap, unless `Presenter.question` has its own."""
    game, anyway = me.table.game, _("Log it anyway")
    all_anyway = _("Log them all anyway") if is_followed(tap) else anyway
    if parts and refusal.reason in ("already_finished", "after_start"):
        return which_part(me, refusal, tap, parts)
    if refusal.error == "against_rules" and refusal.reason in ABOUT_THE_CAR:
        return Question([for_all(all_anyway, answered(me, refusal.reason))])
    if refusal.error == "against_rules":
        return Question([Answer(anyway, {"override": True})])
    match refusal.reason:
        case "logged_since" if parts and "car" in tap:
            stays = _belongs_to(parts.this, tap, answered(me, refusal.reason))
            later = _belongs_to(parts.next, tap, parts.moved, parts.note)
            return Question([stays, later], may_be_logged=True, covers_ms=_ms_until_the_next_start(me, tap))
        case "logged_since" | "started_since" | "started_again" if "car" in tap or "entry" in tap:
            answer = for_all(all_anyway, answered(me, refusal.reason))
            return Question([answer], may_be_logged=refusal.reason == "logged_since")
        case "name_taken":
            cars = (
                ()
                if tap.get("no_phone") == "true"
                else game.cars_called(str(refusal.objection.figures["name"]))
            )
            same = [
                Answer(_("Yes, I am %(name)s", name=name_of(game, car)), {"car": car}, "seats.claim")
                for car in cars
            ]
            return Question([*same, Answer(_("No, it is another driver"), {"namesake": True})])
        case "which_member":
            figures = refusal.objection.figures
            member = Answer(
                _("The member, %(name)s", name=isolated(str(figures["name"]))), {"member": figures["member"]}
            )
            return Question([member, Answer(_("Someone else"), {"member": NEWCOMER})])
        case "not_seated" | "not_your_car" if tap.get("car") in [*game.drivers]:
            label = _("Ask for %(name)s's car back", name=name_of(game, tap["car"]))
            return Question([Answer(label, {"car": tap["car"]}, "seats.claim", sent_separately=True)])
        case _:
            pass
    name, again = refusal.field or "", [Answer(_("Try again"))]
    if refusal.reason in wording().retryable:
        return Question(again)
    if (
        refusal.error == "invalid"
        and name in wording().fields.keys() - {"car"}
        and isinstance(tap.get(name, ""), str)
    ):
        return Question(again, FieldToRetype(name, field_label(name), tap.get(name, "")))
    return Question([])
