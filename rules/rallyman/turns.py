"""Judging a turn, a card or a tally, whether it is new or an amendment."""

from dataclasses import replace
from typing import Any, Literal, cast

from rules.colours import Colour
from rules.fields import parse
from rules.rallyman import facts
from rules.rallyman.actions import AmendRun, MissedCard, TallyFields, TurnFields
from rules.rallyman.dice import Hand
from rules.rallyman.run import Run
from rules.rallyman.settings import RallySettings
from rules.rallyman.times import read_time
from rules.refusal import Invalid, Referee


def judge_turn(
    turn: TurnFields, car: Colour, stage: int, run: Run, settings: RallySettings, referee: Referee
) -> facts.Turned:
    _require_possible(turn, settings)
    hand = run.hand(settings)
    gear = hand.end_gear(turn.dice) if turn.dice else turn.gear
    if turn.gear not in (None, gear):
        raise Invalid("gear_not_dice", "gear")
    earned = len(turn.dice or ()) if turn.attack and not turn.rolled else turn.rolled
    if turn.attack and not earned:
        raise Invalid("attack_needs_dice", "rolled")
    if turn.dice and earned not in (0, len(turn.dice)):
        raise Invalid("rolled_not_dice", "rolled")
    card, seconds = _card(turn, gear, settings)

    if settings.follows_dice:
        _check_dice(turn, hand, referee)
    if turn.spent > run.tokens:
        referee.object("tokens_not_held", "spent", held=run.tokens)
    if turn.spent and earned:
        referee.object("spent_in_attack", "spent")
    return facts.Turned(
        car=car,
        stage=stage,
        card=card,
        seconds=seconds,
        gear=gear,
        dice=" ".join(turn.dice or ()),
        earned=earned,
        spent=turn.spent,
        damage=turn.damage,
        lost_coast=turn.lost_coast,
        lost_brake=turn.lost_brake,
        punctures=turn.punctures,
    )


def _require_possible(turn: TurnFields, settings: RallySettings) -> None:
    if (turn.damage or turn.lost_coast or turn.lost_brake) and not turn.crash:
        raise Invalid("damage_needs_crash", "damage")
    if turn.rolled and not turn.attack and "attack" in turn.model_fields_set:
        raise Invalid("rolled_without_attack", "rolled")
    if turn.sisu and turn.crash:
        raise Invalid("sisu_and_crash", "sisu")
    if settings.dirt:
        if turn.dice:
            raise Invalid("dice_not_in_dirt", "dice")
        return
    if turn.sisu or turn.lost_coast or turn.lost_brake:
        raise Invalid("only_in_dirt")
    if turn.damage > settings.most_damage:
        raise Invalid("field_too_high", "damage", most=settings.most_damage)
    if turn.rolled > settings.most_attack_dice:
        raise Invalid("field_too_high", "rolled", most=settings.most_attack_dice)


def _card(
    turn: TurnFields, gear: int | None, settings: RallySettings
) -> tuple[Literal["gear", "crash", "sisu"], int]:
    seconds = settings.card(gear) if gear else None
    if turn.crash:
        return "crash", settings.crash_time
    if turn.sisu:
        return "sisu", settings.sisu_time
    if seconds is None:
        raise Invalid("card_needed", "gear")
    return "gear", seconds


def _check_dice(turn: TurnFields, hand: Hand, referee: Referee) -> None:
    fault = hand.fault_in(turn.dice) if turn.dice else turn.gear and hand.fault_reaching(turn.gear)
    if fault:
        referee.object(fault.reason, "dice" if turn.dice else "gear", **fault.figures)
    if not turn.dice and turn.rolled > hand.gear_dice + hand.gas_dice:
        referee.object("too_many_dice", "rolled", most=hand.gear_dice + hand.gas_dice)


def as_entered(turn: facts.Turned) -> dict[str, Any]:
    """The fields that would log this turn again."""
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
    }


def merged(turn: facts.Turned, amend: AmendRun) -> TurnFields:
    changes = amend.model_dump(include=set(TurnFields.model_fields), exclude_unset=True)
    fields = {**as_entered(turn), **({"rolled": 0} if "attack" in changes else {}), **changes}
    # A dice line that the amendment contradicts is no longer what happened.
    contradicted = fields["gear"] != turn.gear or fields["rolled"] not in (0, len(turn.dice.split()))
    if "dice" in changes:
        fields["gear"] = changes.get("gear")
    elif contradicted:
        fields["dice"] = None
    return parse(TurnFields, fields)


def judge_amendment(
    was: facts.Turned, amend: AmendRun, run: Run, settings: RallySettings, referee: Referee
) -> facts.Turned:
    """A card that the amendment names takes today's time. Adding dice or a flat leaves its time alone."""
    turn = judge_turn(
        merged(was, amend) if amend.merge else amend, was.car, was.stage, run, settings, referee
    )
    names_a_card = amend.model_fields_set & {"gear", "dice", "crash", "sisu"}
    seconds = turn.seconds if names_a_card or not amend.merge else was.seconds
    return replace(turn, seconds=seconds, before_tally=was.before_tally)


def judge_missed_card(missed: MissedCard, stage: int, settings: RallySettings) -> facts.CardAdded:
    if missed.card == "sisu" and not settings.dirt:
        raise Invalid("only_in_dirt", "card")
    if missed.card != "gear":
        times = {"crash": settings.crash_time, "spare": settings.spare_time, "sisu": settings.sisu_time}
        return facts.CardAdded(car=missed.car, stage=stage, card=missed.card, seconds=times[missed.card])
    if missed.gear is None:
        raise Invalid("field_missing", "gear")
    return facts.CardAdded(car=missed.car, stage=stage, gear=missed.gear, seconds=settings.card(missed.gear))


def judge_tally(tally: TallyFields, car: Colour, stage: int, settings: RallySettings) -> facts.Tallied:
    if tally.sisus and not settings.dirt:
        raise Invalid("only_in_dirt", "sisus")
    counted = [
        (str(gear), count, settings.card(gear, "cards")) for gear, count in sorted(tally.cards.items())
    ]
    counted += [
        ("crash", tally.crashes, settings.crash_time),
        ("spare", tally.spares, settings.spare_time),
        ("sisu", tally.sisus, settings.sisu_time),
    ]
    stacks = tuple(
        facts.Stack(cast(Any, card), count, count * each) for card, count, each in counted if count
    )
    if tally.time is not None:
        if stacks or tally.tokens:
            raise Invalid("tally_both", "time")
        stacks = (facts.Stack("typed", 1, read_time(tally.time)),)
    if not stacks:
        raise Invalid("tally_empty", "time")
    fact = facts.Tallied(car=car, stage=stage, stacks=stacks, tokens=tally.tokens)
    if fact.seconds <= 0:
        raise Invalid("tally_tokens", "tokens")
    return fact
