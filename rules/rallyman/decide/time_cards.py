"""Which time card a turn takes, and how many seconds it costs: a gear, a crash, SISU or a pit stop.

The seconds come from the table's settings, and are stored in the fact. A new table's defaults are in
`RallySetUp` (settings_input.py), such as `crash_time`. Those for the gears are each edition's `cards`
(editions.py).
"""

from rules.rallyman.actions import TurnFields
from rules.rallyman.facts import TurnCard
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid


def card_for_turn(turn: TurnFields, gear: int | None, settings: RallySettings) -> tuple[TurnCard, int]:
    """The card and its seconds. A crash, SISU or a pit stop counts instead of the gear's card."""
    # This comes first, because it refuses a gear that the edition does not have, even in a crash.
    gear_seconds = settings.seconds_for_gear(gear) if gear else None
    if turn.crash:
        return "crash", settings.gear_00_time if turn.gear_00 else settings.crash_time
    if turn.sisu:
        return "sisu", settings.sisu_time
    if turn.pit:
        return "pit", settings.repair_time if turn.pit == "repairs" else settings.pit_time
    if gear_seconds is None:
        raise Invalid("card_needed", "gear")
    return "gear", gear_seconds


def seconds_for_card(card: str, settings: RallySettings, field: str) -> int:
    """The seconds on a crash, spare or SISU card that is counted afterwards, in a tally or as missed."""
    if card not in settings.other_cards:
        raise Invalid("not_in_edition", field)
    return settings.other_cards[card]
