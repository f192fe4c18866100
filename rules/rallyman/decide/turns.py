"""Judging a turn, whether it is new or an amendment."""

from dataclasses import replace
from typing import Any

from rules.colours import Colour
from rules.fields import parse
from rules.rallyman import facts
from rules.rallyman.actions import AmendRun, TurnFields
from rules.rallyman.decide import turn_corners
from rules.rallyman.driving.dice import LONGEST_LINE, Hand, Line, read_line, spaces
from rules.rallyman.editions import Feature, Tyres
from rules.rallyman.settings import RallySettings
from rules.rallyman.state import RallyState
from rules.refusal import Invalid, Referee

#: The fields that not every edition has.
NEEDS: dict[str, Feature] = {
    "punctures": "flats",
    "sisu": "sisu",
    "lost_coast": "brakes",
    "lost_brake": "brakes",
    "gear_00": "gear_00",
    "weather_change": "weather",
    "secured": "focus",
    "pit": "pits",
    "tyres": "pits",
}
OF_A_CRASH = ("damage", "lost_coast", "lost_brake", "gear_00", "weather_change")


def judge_turn(
    turn: TurnFields,
    car: Colour,
    stage: int,
    rally: RallyState,
    referee: Referee,
    corners: tuple[facts.Passed, ...] | None = None,
) -> facts.Turned:
    """`corners` stand in for the turn's own, where an amendment has worked them out."""
    settings, hand = rally.settings, rally.hand(car, stage)
    dice = () if turn.dice is None else read_line(turn.dice, settings.box)
    _require_possible(turn, settings)
    if corners is None:
        noted = rally.notes(stage)
        corners = turn_corners.renumbered(turn_corners.as_met(turn.corners, noted, rally.dirt(stage)), noted)
    turn_corners.require_possible(corners, settings)
    gear = hand.end_gear(dice) if dice else turn.gear
    if turn.gear not in (None, gear):
        raise Invalid("gear_not_dice", "gear")
    earned, spent = _earned(turn, dice), _spent(turn, settings)
    card, seconds = _card(turn, gear, settings)

    _check_dice(turn, dice, hand, settings, referee)
    turn_corners.check(corners, dice, hand, card, referee)
    _check_tokens(spent, earned, rally.run(car, stage).tokens, settings, referee)
    if turn.pit and gear and gear > settings.pit_gear:
        referee.object("pit_too_fast", "pit", gear=gear, most=settings.pit_gear)
    return facts.Turned(
        car=car,
        stage=stage,
        card=card,
        seconds=seconds,
        gear=gear,
        dice=" ".join(dice),
        earned=earned,
        spent=spent,
        damage=turn.damage,
        lost_coast=turn.lost_coast,
        lost_brake=turn.lost_brake,
        punctures=turn.punctures,
        corners=corners,
        gear_00=turn.gear_00 or turn.pit == "repairs",
        weather_change=turn.weather_change,
        secured=turn.secured,
        tyres=turn.tyres,
    )


def require_tyres(tyres: Tyres, settings: RallySettings) -> None:
    if tyres not in settings.box.tyres:
        raise Invalid("field_not_choice", "tyres", choices=", ".join(settings.box.tyres))


def _require_possible(turn: TurnFields, settings: RallySettings) -> None:
    for field, feature in NEEDS.items():
        if getattr(turn, field):
            settings.require(feature, field)
    if not turn.crash and any(getattr(turn, field) for field in OF_A_CRASH):
        raise Invalid("damage_needs_crash", "damage")
    if turn.rolled and not turn.attack and "attack" in turn.model_fields_set:
        raise Invalid("rolled_without_attack", "rolled")
    if turn.crash and (turn.sisu or turn.pit):
        raise Invalid("sisu_and_crash" if turn.sisu else "pit_and_crash", "sisu" if turn.sisu else "pit")
    if turn.tyres:
        require_tyres(turn.tyres, settings)
        if not turn.pit:
            raise Invalid("tyres_need_pit", "tyres")
    if turn.damage > settings.box.most_damage:
        raise Invalid("field_too_high", "damage", most=settings.box.most_damage)
    if turn.rolled and settings.has("checked_cards") and turn.rolled > settings.most_attack_dice:
        raise Invalid("field_too_high", "rolled", most=settings.most_attack_dice)


def _earned(turn: TurnFields, dice: Line) -> int:
    earned = spaces(dice) if turn.attack and not turn.rolled else turn.rolled
    if turn.attack and not earned:
        raise Invalid("attack_needs_dice", "rolled")
    if dice and earned not in (0, spaces(dice)):
        raise Invalid("rolled_not_dice", "rolled")
    return earned


def _spent(turn: TurnFields, settings: RallySettings) -> int:
    if not turn.secured:
        return turn.spent
    price = settings.price_of_securing(turn.secured)
    if turn.spent not in (0, price):
        raise Invalid("spent_not_secured", "spent", price=price)
    return price


def _card(turn: TurnFields, gear: int | None, settings: RallySettings) -> tuple[facts.TurnCard, int]:
    seconds = settings.card(gear) if gear else None
    if turn.crash:
        return "crash", settings.gear_00_time if turn.gear_00 else settings.crash_time
    if turn.sisu:
        return "sisu", settings.sisu_time
    if turn.pit:
        return "pit", settings.repair_time if turn.pit == "repairs" else settings.pit_time
    if seconds is None:
        raise Invalid("card_needed", "gear")
    return "gear", seconds


def _check_dice(turn: TurnFields, dice: Line, hand: Hand, settings: RallySettings, referee: Referee) -> None:
    if dice:
        if turn.secured > len(dice):
            referee.object("secured_not_rolled", "secured", dice=len(dice))
        if fault := hand.fault_in(dice):
            referee.object(fault.reason, "dice", **fault.figures)
    elif settings.has("checked_cards"):
        gear = turn.gear or (min(hand.gear, settings.pit_gear) if turn.pit else None)
        if gear and (fault := hand.fault_reaching(gear)):
            referee.object(fault.reason, "gear", **fault.figures)
        if turn.rolled > hand.most_spaces:
            referee.object("too_many_dice", "rolled", most=hand.most_spaces)


def _check_tokens(spent: int, earned: int, held: int, settings: RallySettings, referee: Referee) -> None:
    if spent > held:
        referee.object("tokens_not_held", "spent", held=held)
    if spent and earned:
        referee.object("spent_in_attack", "spent")
    if spent and settings.has("focus"):
        prices = [settings.price_of_securing(dice) for dice in range(1, LONGEST_LINE + 1)]
        if spent not in prices:
            referee.object("focus_price", "spent", prices=", ".join(map(str, prices[:4])))


def as_entered(turn: facts.Turned) -> dict[str, Any]:
    """The fields that would log this turn again, but for its corners and the dice that it secured."""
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


def merged(turn: facts.Turned, amend: AmendRun) -> TurnFields:
    changes = amend.model_dump(include=set(TurnFields.model_fields), exclude_unset=True)
    outdated: dict[str, Any] = {}
    if "attack" in changes:
        outdated |= {"rolled": 0}
    if "secured" in changes:
        outdated |= {"spent": 0}
    if changes.get("crash") or changes.get("pit", True) is None:
        outdated |= {"pit": None, "tyres": None}
    if changes.get("crash") is False or changes.get("pit"):
        outdated |= {"crash": False, **dict.fromkeys(OF_A_CRASH, 0)}
    fields = {**as_entered(turn), **outdated, **changes}
    # A dice line that the amendment contradicts is no longer what happened.
    contradicted = fields["gear"] != turn.gear or fields["rolled"] not in (
        0,
        spaces(tuple(turn.dice.split())),
    )
    if "dice" in changes:
        fields["gear"] = changes.get("gear")
    elif contradicted:
        fields["dice"] = None
    return parse(TurnFields, fields)


def judge_amendment(
    was: facts.Turned, amend: AmendRun, then: RallyState, now: RallyState, referee: Referee
) -> facts.Turned:
    """A card that the amendment names takes today's time. Adding dice or a flat leaves its time alone.

    A corner that it names is read from today's notes, and meets the dirt that lay there then.
    """
    named = amend.model_fields_set
    kept = was.corners if amend.merge and "corners" not in named else ()
    noted, dirt = now.notes(was.stage), then.dirt(was.stage)
    given = (
        *turn_corners.as_met(amend.corners, noted, dirt),
        *turn_corners.as_met(amend.more_corners, noted, dirt),
    )
    fields = merged(was, amend) if amend.merge else amend
    with_todays_times = replace(then, settings=now.settings)
    turn = judge_turn(
        fields,
        was.car,
        was.stage,
        with_todays_times,
        referee,
        turn_corners.renumbered((*kept, *given), noted),
    )
    if amend.merge and not named & {"gear", "dice", "crash", "sisu", "gear_00", "pit"}:
        turn = replace(turn, seconds=was.seconds)
    if amend.merge and not named & {"spent", "secured"}:
        turn = replace(turn, secured=was.secured)
    return replace(turn, before_tally=was.before_tally)
