"""A refused tap is a question to its driver. These are the answers that would get it logged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.game import Game
from rules.refusal import Refusal
from views.language import _
from views.words.names import name_of
from views.words.refusals import field_label


@dataclass(frozen=True)
class Answer:
    label: str
    #: They replace the tap's own. None takes one away.
    fields: Mapping[str, Any] = field(default_factory=dict)
    #: The table's route that it goes to.
    route: str = "actions"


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
    #: What the tap would log now.
    working: str = ""


def anyway(**fields: Any) -> Question:
    return Question([Answer(_("Log it anyway"), fields)])


def question(refusal: Refusal, sent: Mapping[str, list[str]], game: Game[Any]) -> Question:
    """`sent` holds the tap's fields as a form does."""
    if refusal.error == "against_rules":
        return anyway(override=True)
    match refusal.reason:
        case "logged_since":
            return anyway(seen=None)
        case "started_since":
            return anyway(seen=None) if "car" in sent or "entry" in sent else Question([])
        case "name_taken":
            return _is_this_you(
                game, str(refusal.objection.figures["name"]), sent.get("no_phone") == ["true"]
            )
    name, again = refusal.field or "", [Answer(_("Try again"))]
    if refusal.error == "invalid" and len(sent.get(name, ())) == 1 and name not in ("car", "entry", "kind"):
        return Question(again, Blank(name, field_label(name), sent[name][0]))
    return Question(again)


def _is_this_you(game: Game[Any], name: str, for_another: bool) -> Question:
    cars = () if for_another else game.cars_called(name)
    same = [Answer(_("Yes, I am %(name)s", name=name_of(game, car)), {"car": car}, "claim") for car in cars]
    return Question([*same, Answer(_("No, it is another driver"), {"namesake": True})])
