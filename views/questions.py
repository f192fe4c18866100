"""A refused tap is a question to its driver. These are the answers that would get it logged."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.refusal import Refusal
from views.language import _
from views.viewer import Place
from views.words.names import name_of
from views.words.refusals import field_label, wording


@dataclass(frozen=True)
class Answer:
    label: str
    #: They replace the tap's own. None takes one away.
    fields: Mapping[str, Any] = field(default_factory=dict)
    #: The table's route that it goes to.
    route: str = "actions"
    #: It also holds for the same car's taps that wait behind this one.
    for_all: bool = False
    #: It is sent as a request of its own, and the tap waits for that to be granted.
    apart: bool = False
    #: The small print on its key.
    note: str = ""


@dataclass(frozen=True)
class Blank:
    """One field of the tap, to be typed again."""

    name: str
    label: str
    value: str = ""


@dataclass(frozen=True)
class Question:
    answers: list[Answer]
    blank: Blank | None = None
    #: What the driver needs to know to answer.
    working: str = ""
    #: The tap is early, but waiting would never help it.
    pressing: bool = False
    #: Another phone may have logged this same tap, so its entries are listed.
    may_be_logged: bool = False
    #: What the tap would do is worth seeing first.
    shows_effect: bool = False
    #: A row of small keys for a less likely answer, and what they stand for.
    others: list[Answer] = field(default_factory=list)
    others_label: str = ""


def _which_part(
    refusal: Refusal, name: str, part: int, title: Callable[[int], str], dropped: Iterable[str]
) -> Question:
    """A phone that is offline goes on naming its stage or race after the next has begun."""
    this, following = (_("It belongs to %(part)s", part=title(number).lower()) for number in (part, part + 1))
    later = Answer(following, {name: part + 1, **dict.fromkeys(dropped)}, for_all=True)
    if refusal.error == "invalid":
        return Question([later])
    return Question(
        [Answer(this, {"followed": False} if refusal.error == "stale" else {"override": True}), later]
    )


def question(
    me: Place,
    refusal: Refusal,
    tap: Mapping[str, Any],
    title: Callable[[int], str],
    of_one_part: Iterable[str],
) -> Question:
    game, anyway = me.table.game, _("Log it anyway")
    part = str(tap.get(game.part_name, ""))
    in_doubt = refusal.error == "stale" and refusal.field == game.part_name
    if (in_doubt or refusal.reason == "already_finished") and part.isdecimal() and int(part) < game.parts:
        return _which_part(refusal, game.part_name, int(part), title, of_one_part)
    if refusal.error == "against_rules":
        return Question([Answer(anyway, {"override": True})])
    match refusal.reason:
        case "logged_since" | "started_since" | "started_again" if "car" in tap or "entry" in tap:
            answer = Answer(anyway, {"seen": me.table.night.latest}, for_all=True)
            return Question([answer], may_be_logged=refusal.reason == "logged_since")
        case "name_taken":
            cars = (
                ()
                if tap.get("no_phone") == "true"
                else game.cars_called(str(refusal.objection.figures["name"]))
            )
            same = [
                Answer(_("Yes, I am %(name)s", name=name_of(game, car)), {"car": car}, "claim")
                for car in cars
            ]
            return Question([*same, Answer(_("No, it is another driver"), {"namesake": True})])
        case "not_seated" | "not_your_car" if tap.get("car") in [*game.drivers]:
            label = _("Ask for %(name)s's car back", name=name_of(game, tap["car"]))
            return Question([Answer(label, {"car": tap["car"]}, "claim", apart=True)])
        case _:
            pass
    name, again = refusal.field or "", [Answer(_("Try again"))]
    if refusal.reason in wording().may_pass:
        return Question(again)
    if (
        refusal.error == "invalid"
        and name in wording().fields.keys() - {"car"}
        and isinstance(tap.get(name, ""), str)
    ):
        return Question(again, Blank(name, field_label(name), tap.get(name, "")))
    return Question([])
