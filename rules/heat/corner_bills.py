"""Billing a corner: the heat that a car owes for its speed over the limit, and the stress of a spin.

Every turn, preview, recheck and corner check is billed here. `decide/turns.py` then takes the payment.
"""

from collections.abc import Iterable, Iterator

from rules.heat.board.conditions import Token
from rules.heat.fact_parts import Bill
from rules.heat.settings import HeatSettings
from rules.refusal import Invalid


def limits(
    settings: HeatSettings, crossed: Iterable[int], adjust: int
) -> Iterator[tuple[int, int, Token | None]]:
    """(corner, limit, road token) for each corner crossed. Garage cards can `adjust` the limits."""
    return ((corner, settings.limit(corner) + adjust, settings.corner_token(corner)) for corner in crossed)


def bill_corners(
    corners: Iterable[tuple[int, int, Token | None]], speed: int, engine: int
) -> tuple[Bill, ...]:
    """Bill each (corner, limit, token) in order. The bills stop at a spin."""
    bills = []
    for corner, limit, token in corners:
        over = max(0, speed - limit)
        owed = over + 1 if over and token == "overheat" else over
        bills.append(Bill(corner, limit, owed, min(owed, engine), token))
        engine -= owed
        if engine < 0:
            break
    return tuple(bills)


def spin_stress(gear: int | None) -> int:
    if gear is None:
        raise Invalid("spin_needs_gear", "gear")
    return 1 if gear <= 2 else 2
