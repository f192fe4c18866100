"""What a speed costs and how much a car may cool, for the buttons and odds that are shown before a tap."""

from collections.abc import Iterable, Sequence

from rules.heat import corner_bills
from rules.heat.decide.steps import Drive, most_cooling
from rules.heat.decide.turns import complete_turn, drive
from rules.heat.fact_parts import PLENTY, Bill
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.refusal import Referee

#: The heat that leaves the engine, or None for a spin.
Price = int | None


def of_bills(bills: Sequence[Bill]) -> Price:
    return None if any(bill.spins for bill in bills) else sum(bill.paid for bill in bills)


def by_speed(settings: HeatSettings, corner: int, speeds: Iterable[int]) -> list[int]:
    """What one corner costs at each speed, whatever the engine holds. Several corners' costs add up."""
    limits = list(corner_bills.limits(settings, [corner], adjust=0))
    return [corner_bills.bill_corners(limits, speed, PLENTY)[0].owed for speed in speeds]


def of_a_move(so_far: Drive) -> Price:
    """The price of the corners and any worn heat. A shift, a boost and garage cards are priced separately."""
    at_corners = of_bills(so_far.bills)
    # A form asks for many prices, and completing a turn is the slowest step, so it is done only for
    # worn heat.
    if at_corners is None or so_far.race.settings.special != "wear":
        return at_corners
    return at_corners + complete_turn(so_far, race=1).worn


def cooling_allowed(race: Race, so_far: Drive, wanted: int) -> int:
    """The most of `wanted` that can be logged, in whichever order the car can afford to react."""

    def is_allowed(heat: int) -> bool:
        turn = so_far.turn.model_copy(update={"cooldown": heat, "extra_cooled": False})
        return "cooldown" not in drive(race, so_far.colour, turn, Referee(override=True)).referee.by_field

    return next(filter(is_allowed, range(min(wanted, most_cooling(so_far)), 0, -1)), 0)
