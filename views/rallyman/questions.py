"""The questions that a rally asks about a refused tap, where "Log it anyway" is not the only answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from rules.fields import parse
from rules.rallyman.actions import TurnFields
from rules.rallyman.decide.turns import CRASH_FIELDS
from rules.rallyman.facts import NotesFact
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import corners_in
from rules.rallyman.settings import RallySettings
from rules.refusal import Refusal
from views.rallyman.correction_words import stage_title
from views.rallyman.entry_words import describe
from views.rallyman.pace_notes import corner_words
from views.rallyman.pace_notes.corners import packed
from views.rallyman.terms import terms
from views.rallyman.words import TERRAIN, card_name, dice_to_lose
from views.table.questions import (
    Answer,
    Detail,
    Question,
    answered,
    for_all,
    is_followed,
    parts_in_doubt,
    which_part,
)
from views.table.viewer import ViewerAtTable
from views.words.language import _

#: A tap's fields that mean nothing in another stage.
OF_ONE_STAGE = ("corners",)


def question(me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
    settings, is_a_turn = cast(Rally, me.table.game).settings, tap.get("kind") == "turn"
    anyway = Answer(_("Log it anyway"), answered(me, refusal.reason))
    no_corners = Answer(_("Log it without its corners"), {"corners": None})
    match refusal.reason:
        case "after_finish" | "after_start":
            return _which_stage(me, refusal, tap)
        case "noted_since":
            label = _("Log them all anyway") if is_followed(tap) else anyway.label
            answers = [for_all(label, anyway.fields), *[no_corners] * is_a_turn]
            return Question(answers, working=_noted_since(me, tap))
        case "dirt_since":
            return Question([anyway])
        case "corner_unknown":
            return Question([no_corners] * is_a_turn)
        case "corner_line_closed" if is_a_turn:
            return _which_line(me, refusal, tap)
        case "corner_too_fast" if is_a_turn:
            return _what_came_of_it(settings)
        case "gear_not_dice" if is_a_turn:
            by_dice = Answer(_("The dice are right"), {"gear": None})
            return Question([by_dice, Answer(_("The card is right"), {"dice": None})])
        case "attack_needs_dice" if is_a_turn:
            counts = [Answer(str(n), {"rolled": n}) for n in range(1, settings.most_attack_dice + 1)]
            no_attack = Answer(_(terms(settings).no_attack), {"attack": None})
            return Question([no_attack], others=counts, others_label=_(terms(settings).attack_question))
        case _:
            return None


def _which_stage(me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
    if not (parts := parts_in_doubt(me, tap, stage_title, OF_ONE_STAGE)):
        return None
    # After Finish, the gear buttons add missed cards. If such a tap moves to the next stage, it is a turn.
    if tap.get("kind") == "missed_card" and "gear" in tap:
        parts = replace(parts, moved={**parts.moved, "kind": "turn", "card": None})
    if "corners" in tap:
        parts = replace(parts, note=_("without its corners"))
    return which_part(me, refusal, tap, parts)


def _what_came_of_it(settings: RallySettings) -> Question:
    """Offer to log a turn that was too fast for a corner as a crash, with the crash dialog's choices."""
    lost_control, crash = _("I crashed"), {"crash": True, "sisu": None, "pit": None, "tyres": None}
    no_crash = Answer(_("Log it anyway"), {"override": True, **dict.fromkeys(CRASH_FIELDS)})
    if settings.has("terrain"):
        crashes = [
            Answer(lost_control, {**crash, "damage": damage}, note=_(terrain))
            for damage, terrain in enumerate(TERRAIN)
        ]
        return Question([*crashes, no_crash])
    details = [
        Detail(name, label, [(count, str(count)) for count in range(most + 1)])
        for name, label, most in dice_to_lose(settings)
    ]
    if settings.has("weather"):
        details.append(
            Detail("weather_change", _("The weather changes"), [("", _("No")), ("true", _("Yes"))])
        )
    cards = ("crash", "gear_00") if settings.has("gear_00") else ("crash",)
    crashes = [
        Answer(lost_control, {**crash, "gear_00": card == "gear_00"}, note=card_name(card, settings))
        for card in cards
    ]
    return Question([*crashes, no_crash], details=details)


def _noted_since(me: ViewerAtTable, tap: Mapping[str, Any]) -> str:
    game_log, seen = me.table.game_log, str(tap.get("seen", ""))
    unseen = game_log.standing(after=int(seen)) if seen.isdecimal() else ()
    theirs = [e.fact for e in unseen if isinstance(e.fact, NotesFact) and e.author.seat != me.tag]
    return " · ".join(describe(fact, cast(Rally, game_log.game)) for fact in theirs[-3:])


def _which_line(me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question:
    """A dirt marker that the phone had not seen may have closed the inner line, and left the outer open."""
    number, gear = (int(refusal.objection.figures[name]) for name in ("corner", "gear"))
    stage = str(tap.get("stage", ""))
    answers, working = [Answer(_("Log it anyway"), {"override": True})], ""
    corners = corners_in(cast(Rally, me.table.game), int(stage) if stage.isdecimal() else None)
    for corner in corners[number - 1 : number]:
        working = corner_words.corner_title(number, corner).capitalize()
        sent = [
            packed(one.corner, one.gear, "outer" if one.corner == number else one.line, one.outcome)
            for one in parse(TurnFields, {"corners": tap.get("corners")}).corners
        ]
        if "outer" in corner.lines(gear):
            answers.insert(0, Answer(_(corner_words.WAYS["outer"]), {"corners": sent}))
    return Question(answers, working=working)
