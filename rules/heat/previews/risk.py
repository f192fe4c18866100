"""The exact chances at a corner, before the stress cards and the boost are flipped."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from rules.colours import Colour
from rules.fields import Input, Listed, Whole
from rules.heat.actions import TurnFields
from rules.heat.decide.steps import Drive
from rules.heat.decide.turns import drive
from rules.heat.previews import prices
from rules.heat.previews.corner_check import Check
from rules.heat.previews.prices import Price
from rules.heat.race.race import Race
from rules.refusal import AgainstRules, Invalid, Referee

#: How many base cards there are of each speed, from 1.
BASE_CARDS = (3, 3, 3, 3)
#: The objections that an option can meet only because of where a flipped card has left the car.
BY_LANDING = {"slipstream_alone", "slipstream_at_finish", "slipstream_in_fog", "cooling_in_cloud"}
Deck = Annotated[tuple[Annotated[Whole, Field(ge=0, le=3)], ...], Listed, Field(min_length=4, max_length=4)]


@dataclass(frozen=True)
class Chances:
    free: Fraction
    #: The chance of each price above 0, the lowest price first.
    payments: dict[int, Fraction]
    spin: Fraction


class Flips(Input):
    stress: Annotated[Whole, Field(ge=0, le=sum(BASE_CARDS))] = 0
    boost: bool = False
    #: The base cards that can still turn up.
    deck: Deck = BASE_CARDS

    def outcomes(self) -> Iterator[tuple[int, int, Fraction]]:
        """Each way that the flips can go, as (the stress cards' total, the boost's card or 0, its chance)."""
        if self.stress + self.boost > sum(self.deck):
            raise Invalid("too_few_cards", "deck", flips=self.stress + self.boost)
        decks = {self.deck: Fraction(1)}
        for _ in range(self.stress):
            before, decks = decks, {}
            for deck, chance in before.items():
                for _card, rest, share in _flipped(deck):
                    decks[rest] = decks.get(rest, 0) + chance * share
        for deck, chance in decks.items():
            total = _worth(self.deck) - _worth(deck)
            for card, _rest, share in _flipped(deck) if self.boost else [(0, deck, Fraction(1))]:
                yield total, card, chance * share

    def chances(self, price_of: Callable[[int, int], Price]) -> Chances:
        """Add up the chance of each price.

        `price_of` is given the stress cards' total and the boost's card.
        """
        found: dict[Price, Fraction] = {}
        for total, card, chance in self.outcomes():
            cost = price_of(total, card)
            found[cost] = found.get(cost, 0) + chance
        payments = {cost: found[cost] for cost in sorted(filter(None, found))}
        return Chances(found.get(0, Fraction(0)), payments, found.get(None, Fraction(0)))


def _flipped(deck: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...], Fraction]]:
    """Each card that can turn up, as (its speed, the deck without it, its chance)."""
    for at, count in enumerate(deck):
        if count:
            yield at + 1, (*deck[:at], count - 1, *deck[at + 1 :]), Fraction(count, sum(deck))


def _worth(deck: tuple[int, ...]) -> int:
    return sum(speed * count for speed, count in enumerate(deck, 1))


class Risk(Check, Flips):
    """A corner check with cards still to flip. `speed` is the total of the cards that are known."""

    @property
    def corner_chances(self) -> Chances:
        if self.boost and not self.engine:
            raise Invalid("engine_empty", "boost", cost=1, engine=0)
        engine = self.engine - self.boost

        def price(total: int, card: int) -> Price:
            flipped = self.model_copy(update={"speed": self.speed + total + card, "engine": engine})
            return prices.of_bills(flipped.bills)

        return self.chances(price)


def chances_in_race(race: Race, colour: Colour, turn: TurnFields, flips: Flips) -> Chances:
    """The chances for a car in a race.

    Each flip is tried as a turn, as it decides the lines crossed and the options.
    """
    drives = {
        (total, card): drive(race, colour, _after_flips(race, turn, total, card), Referee(override=True))
        for total, card, _chance in flips.outcomes()
    }
    broken = [_broken_rule(tried) for tried in drives.values()]
    if all(broken) and broken[0]:
        raise broken[0]
    return flips.chances(lambda total, card: prices.of_a_move(_within_the_rules(race, drives[total, card])))


def _after_flips(race: Race, turn: TurnFields, total: int, card: int) -> TurnFields:
    """The turn that the driver would log once the stress cards and the boost have turned up."""
    speed = (turn.speed or 0) + total
    changes: dict[str, Any] = {"speed": speed, "paid": None, "space": None if total or card else turn.space}
    if card and race.full:
        changes["boost"] = card
    elif card:
        # With corners only, a boost's heat is paid before the corner, and its card is part of the speed.
        changes |= {"speed": speed + card, "heat_cost": turn.heat_cost + 1}
    return turn.model_copy(update=changes)


def _broken_rule(tried: Drive) -> AgainstRules | None:
    # A driver may think about the next round while others finish this one.
    marks = (mark for mark in tried.referee.marks if mark.reason not in {*BY_LANDING, "second_turn"})
    return next((AgainstRules(mark.reason, None, **mark.figures) for mark in marks), None)


def _within_the_rules(race: Race, tried: Drive) -> Drive:
    """Where a flip leaves the car, it takes only the cooling, boost and slipstream that are allowed there."""
    for option in ("cooldown", "boost", "slipstream"):
        if option in tried.referee.by_field:
            less: dict[str, Any] = {option: 0}
            if option == "cooldown":
                less = {option: prices.cooling_allowed(race, tried, tried.turn.cooled), "extra_cooled": False}
            tried = drive(race, tried.colour, tried.turn.model_copy(update=less), Referee(override=True))
    if refusal := _broken_rule(tried):
        raise refusal
    return tried
