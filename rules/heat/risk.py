"""The exact chances at a corner, before the stress cards and the boost are flipped."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.colours import Colour
from rules.fields import Input, Listed, Whole
from rules.heat.actions import TurnFields
from rules.heat.corners import Check
from rules.heat.figures import Bill
from rules.heat.race import Race
from rules.heat.turn import drive
from rules.refusal import AgainstRules, Invalid, Referee

#: How many base cards there are of each speed, from 1.
BASE_CARDS = (3, 3, 3, 3)
#: What the rules have against an option only because of where a flip has left the car.
BY_LANDING = {"slipstream_alone", "slipstream_at_finish", "slipstream_in_fog", "cooling_in_cloud"}
Deck = Annotated[tuple[Annotated[Whole, Field(ge=0, le=3)], ...], Listed, Field(min_length=4, max_length=4)]


@dataclass(frozen=True)
class Chances:
    free: Fraction
    #: By the heat that the corners take, the least first.
    payments: dict[int, Fraction]
    spin: Fraction


class Flips(Input):
    stress: Annotated[Whole, Field(ge=0, le=sum(BASE_CARDS))] = 0
    boost: bool = False
    #: The base cards that can still turn up.
    deck: Deck = BASE_CARDS

    def outcomes(self) -> Iterator[tuple[int, int, Fraction]]:
        """(the stress cards' total, the boost's card or 0, the chance of both)."""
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

    def chances(self, bills_for: Callable[[int, int], tuple[Bill, ...]]) -> Chances:
        """`bills_for` is given the stress cards' total and the boost's card."""
        found: dict[int | None, Fraction] = {}
        for total, card, chance in self.outcomes():
            bills = bills_for(total, card)
            cost = None if any(bill.spins for bill in bills) else sum(bill.paid for bill in bills)
            found[cost] = found.get(cost, 0) + chance
        payments = {cost: found[cost] for cost in sorted(filter(None, found))}
        return Chances(found.get(0, Fraction(0)), payments, found.get(None, Fraction(0)))


def _flipped(deck: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...], Fraction]]:
    """(a card that can turn up, the deck without it, its chance)."""
    for at, count in enumerate(deck):
        if count:
            yield at + 1, (*deck[:at], count - 1, *deck[at + 1 :]), Fraction(count, sum(deck))


def _worth(deck: tuple[int, ...]) -> int:
    return sum(speed * count for speed, count in enumerate(deck, 1))


class Risk(Check, Flips):
    """A move with no table. `speed` is that of the cards which are known."""

    @property
    def as_it_may_go(self) -> Chances:
        if self.boost and not self.engine:
            raise Invalid("engine_empty", "boost", cost=1, engine=0)
        engine = self.engine - self.boost

        def bills(total: int, card: int) -> tuple[Bill, ...]:
            return self.model_copy(update={"speed": self.speed + total + card, "engine": engine}).bills

        return self.chances(bills)


def at_the_table(race: Race, colour: Colour, turn: TurnFields, flips: Flips) -> Chances:
    """Each flip is driven as a turn, so it decides the lines crossed, and whether a slipstream is on."""

    def bills(total: int, card: int) -> tuple[Bill, ...]:
        flipped = turn.model_copy(update={"speed": (turn.speed or 0) + total, "boost": card})
        tried = drive(race, colour, flipped, Referee(override=True))
        if given_up := {
            f: 0 for f, reasons in tried.referee.by_field.items() if f and BY_LANDING & set(reasons)
        }:
            tried = drive(race, colour, flipped.model_copy(update=given_up), Referee(override=True))
        # A driver may think about the next round while others finish this one.
        for mark in (mark for mark in tried.referee.marks if mark.reason != "second_turn"):
            raise AgainstRules(mark.reason, None, **mark.figures)
        return tried.bills

    return flips.chances(bills)
