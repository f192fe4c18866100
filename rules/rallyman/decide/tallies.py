"""Judging cards that are counted afterwards: a missed one, or a whole pile."""

from typing import Any, cast

from rules.colours import Colour
from rules.rallyman import facts
from rules.rallyman.actions import MissedCard, TallyFields
from rules.rallyman.decide.times import read_time
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid

#: The fields of a tally, by the card that each counts.
COUNTS = {"crash": "crashes", "gear_00": "crashes_00", "spare": "spares", "sisu": "sisus"}


def _seconds(card: str, settings: RallySettings, field: str) -> int:
    if card not in settings.other_cards:
        raise Invalid("not_in_edition", field)
    return settings.other_cards[card]


def judge_missed_card(missed: MissedCard, stage: int, settings: RallySettings) -> facts.CardAdded:
    if missed.card != "gear":
        seconds = _seconds(missed.card, settings, "card")
        return facts.CardAdded(car=missed.car, stage=stage, card=missed.card, seconds=seconds)
    if missed.gear is None:
        raise Invalid("field_missing", "gear")
    return facts.CardAdded(car=missed.car, stage=stage, gear=missed.gear, seconds=settings.card(missed.gear))


def judge_tally(tally: TallyFields, car: Colour, stage: int, settings: RallySettings) -> facts.Tallied:
    counted = [
        (str(gear), count, settings.card(gear, "cards")) for gear, count in sorted(tally.cards.items())
    ]
    for card, field in COUNTS.items():
        if count := getattr(tally, field):
            counted.append((card, count, _seconds(card, settings, field)))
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
