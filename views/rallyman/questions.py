"""What a rally asks about a refused tap, where there is more to say than "log it anyway"."""

from collections.abc import Mapping
from typing import Any, cast

from rules.fields import parse
from rules.rallyman.actions import TurnFields
from rules.rallyman.facts import NotesFact
from rules.rallyman.rally import Rally
from rules.refusal import Refusal
from views.language import _
from views.questions import Answer, Question
from views.rallyman import corner_words
from views.rallyman.corners import packed
from views.rallyman.words import describe
from views.viewer import Place


def question(me: Place, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
    no_corners = Answer(_("Log it without its corners"), {"corners": None, "seen": me.table.night.latest})
    is_a_turn = tap.get("kind") == "turn"
    match refusal.reason:
        case "noted_since":
            anyway = Answer(_("Log it anyway"), {"seen": me.table.night.latest})
            return Question([anyway, *[no_corners] * is_a_turn], working=_noted_since(me, tap))
        case "dirt_since":
            return Question([Answer(_("Log it anyway"), {"seen": me.table.night.latest})])
        case "corner_unknown":
            return Question([no_corners] * is_a_turn)
        case "corner_line_closed" if is_a_turn:
            return _which_line(me, refusal, tap)
        case "corner_too_fast" if is_a_turn:
            crash = Answer(_("It lost control"), {"crash": True, "sisu": None, "pit": None, "tyres": None})
            return Question([crash, Answer(_("Log it anyway"), {"override": True})])
        case _:
            return None


def _noted_since(me: Place, tap: Mapping[str, Any]) -> str:
    night, seen = me.table.night, str(tap.get("seen", ""))
    unseen = night.standing(after=int(seen)) if seen.isdecimal() else ()
    theirs = [e.fact for e in unseen if isinstance(e.fact, NotesFact) and e.author.seat != me.tag]
    return " · ".join(describe(fact, cast(Rally, night.game)) for fact in theirs[-3:])


def _which_line(me: Place, refusal: Refusal, tap: Mapping[str, Any]) -> Question:
    """A dirt marker that the phone had not seen may have closed the inner line, and left the outer open."""
    number, gear = (int(refusal.objection.figures[name]) for name in ("corner", "gear"))
    stage = str(tap.get("stage", ""))
    answers, working = [Answer(_("Log it anyway"), {"override": True})], ""
    for corner in cast(Rally, me.table.game).corners(int(stage) if stage.isdecimal() else None)[
        number - 1 : number
    ]:
        working = corner_words.corner_title(number, corner).capitalize()
        sent = [
            packed(one.corner, one.gear, "outer" if one.corner == number else one.line, one.outcome)
            for one in parse(TurnFields, {"corners": tap.get("corners")}).corners
        ]
        if "outer" in corner.lines(gear):
            answers.insert(0, Answer(_(corner_words.WAYS["outer"]), {"corners": sent}))
    return Question(answers, working=working)
