"""Deciding a turn: its dice, tokens, damage and corners. time_cards.py gives its card and seconds."""

from rules.colours import Colour
from rules.rallyman import facts
from rules.rallyman.actions import TurnFields
from rules.rallyman.decide import time_cards, turn_corners
from rules.rallyman.driving.dice import LONGEST_LINE, Hand, Line, read_line, spaces
from rules.rallyman.editions import Feature, Tyres
from rules.rallyman.pace_notes import dirt_in, notes_of
from rules.rallyman.settings import RallySettings
from rules.rallyman.state import RallyState
from rules.rallyman.tyres_and_weather import hand_of
from rules.refusal import Invalid, Referee

#: The fields of a turn that not every edition has, with the feature that each needs.
FEATURE_NEEDED: dict[str, Feature] = {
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
#: The fields of a turn that only a crash can have.
CRASH_FIELDS = ("damage", "lost_coast", "lost_brake", "gear_00", "weather_change")


def decide_turn(
    turn: TurnFields,
    car: Colour,
    stage: int,
    rally: RallyState,
    referee: Referee,
    corners: tuple[facts.Passed, ...] | None = None,
) -> facts.Turned:
    """An amendment works out its own `corners`, which are then used instead of `turn.corners`."""
    settings, hand = rally.settings, hand_of(rally, car, stage)
    dice = () if turn.dice is None else read_line(turn.dice, settings.box)
    _require_possible(turn, settings)
    if corners is None:
        notes, dirt = notes_of(rally, stage), dirt_in(rally, stage)
        corners = turn_corners.renumbered(turn_corners.as_met(turn.corners, notes, dirt), notes)
    turn_corners.require_possible(corners, settings)
    gear = hand.end_gear(dice) if dice else turn.gear
    if turn.gear not in (None, gear):
        raise Invalid("gear_not_dice", "gear")
    earned, spent = _earned(turn, dice), _spent(turn, settings)
    card, seconds = time_cards.card_for_turn(turn, gear, settings)

    _check_dice(turn, dice, hand, settings, referee)
    turn_corners.check(corners, dice, hand, card, referee)
    _check_tokens(spent, earned, rally.run(car, stage).tokens, settings, referee)
    if turn.pit and gear and not settings.may_pit(gear):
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
    for field, feature in FEATURE_NEEDED.items():
        if getattr(turn, field):
            settings.require(feature, field)
    if not turn.crash and any(getattr(turn, field) for field in CRASH_FIELDS):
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
