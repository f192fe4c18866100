"""Deciding an amendment of a turn, by merging it with the logged turn and deciding that turn again."""

from dataclasses import replace
from typing import Any

from rules.fields import parse
from rules.rallyman import facts
from rules.rallyman.actions import AmendRun, TurnFields
from rules.rallyman.decide import turn_corners
from rules.rallyman.decide.turns import CRASH_FIELDS, decide_turn
from rules.rallyman.driving.dice import spaces
from rules.rallyman.pace_notes import dirt_in, notes_of
from rules.rallyman.state import RallyState
from rules.refusal import Referee


def decide_amendment(
    was: facts.Turned, amend: AmendRun, then: RallyState, now: RallyState, referee: Referee
) -> facts.Turned:
    """The turn that replaces `was`. `then` is the rally before that turn, and `now` the rally at present.

    If the amendment names a card, the card gets its time from the present settings. Otherwise, as when an
    attack or a flat is added, the turn keeps its time. A corner that the amendment names is read from the
    present pace notes, with the dirt markers that lay on it at the time of the turn.
    """
    named = amend.model_fields_set
    kept = was.corners if amend.merge and "corners" not in named else ()
    notes, dirt = notes_of(now, was.stage), dirt_in(then, was.stage)
    given = (
        *turn_corners.as_met(amend.corners, notes, dirt),
        *turn_corners.as_met(amend.more_corners, notes, dirt),
    )
    fields = _merged(was, amend) if amend.merge else amend
    with_present_times = replace(then, settings=now.settings)
    turn = decide_turn(
        fields,
        was.car,
        was.stage,
        with_present_times,
        referee,
        turn_corners.renumbered((*kept, *given), notes),
    )
    if amend.merge and not named & {"gear", "dice", "crash", "sisu", "gear_00", "pit"}:
        turn = replace(turn, seconds=was.seconds)
    if amend.merge and not named & {"spent", "secured"}:
        turn = replace(turn, secured=was.secured)
    return replace(turn, before_tally=was.before_tally)


def _merged(turn: facts.Turned, amend: AmendRun) -> TurnFields:
    changes = amend.model_dump(include=set(TurnFields.model_fields), exclude_unset=True)
    outdated: dict[str, Any] = {}
    if "attack" in changes:
        outdated |= {"rolled": 0}
    if "secured" in changes:
        outdated |= {"spent": 0}
    if changes.get("crash") or changes.get("pit", True) is None:
        outdated |= {"pit": None, "tyres": None}
    if changes.get("crash") is False or changes.get("pit"):
        outdated |= {"crash": False, **dict.fromkeys(CRASH_FIELDS, 0)}
    fields = {**_as_fields(turn), **outdated, **changes}
    # The logged dice are dropped if they do not fit the amended gear or number of dice rolled.
    spaces_moved = spaces(tuple(turn.dice.split()))
    contradicted = fields["gear"] != turn.gear or fields["rolled"] not in (0, spaces_moved)
    if "dice" in changes:
        fields["gear"] = changes.get("gear")
    elif contradicted:
        fields["dice"] = None
    return parse(TurnFields, fields)


def _as_fields(turn: facts.Turned) -> dict[str, Any]:
    """The fields that would log this turn again, except for its corners and the dice that it secured."""
    return {
        "gear": turn.gear,
        "dice": turn.dice or None,
        "rolled": turn.earned,
        "spent": turn.spent,
        "crash": turn.card == "crash",
        "sisu": turn.card == "sisu",
        "damage": turn.damage,
        "lost_coast": turn.lost_coast,
        "lost_brake": turn.lost_brake,
        "punctures": turn.punctures,
        "gear_00": turn.gear_00 and turn.card == "crash",
        "weather_change": turn.weather_change,
        "pit": ("repairs" if turn.gear_00 else "tyres") if turn.card == "pit" else None,
        "tyres": turn.tyres,
    }
