"""Deciding cards that are counted afterwards: one missed card, or a tally of the whole pile."""

from typing import Any, cast

from rules.colours import Colour
from rules.rallyman import facts
from rules.rallyman.actions import MissedCard, TallyFields
from rules.rallyman.decide.time_cards import seconds_for_card
from rules.rallyman.decide.times import read_time
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid

#: The fields of a tally, by the card that each counts.
TALLY_FIELDS = {"crash": "crashes", "gear_00": "crashes_00", "spare": "spares", "sisu": "sisus"}


def decide_missed_card(missed: MissedCard, stage: int, settings: RallySettings) -> facts.CardAdded:
    if missed.card != "gear":
        seconds = seconds_for_card(missed.card, settings, "card")
        return facts.CardAdded(car=missed.car, stage=stage, card=missed.card, seconds=seconds)
    if missed.gear is None:
        raise Invalid("field_missing", "gear")
    return facts.CardAdded(
        car=missed.car, stage=stage, gear=missed.gear, seconds=settings.seconds_for_gear(missed.gear)
    )


def decide_tally(tally: TallyFields, car: Colour, stage: int, settings: RallySettings) -> facts.Tallied:
    counted = [
        (str(gear), count, settings.seconds_for_gear(gear, "cards"))
        for gear, count in sorted(tally.cards.items())
    ]
    for card, field in TALLY_FIELDS.items():
        if count := getattr(tally, field):
            counted.append((card, count, seconds_for_card(card, settings, field)))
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
