"""Each event's special rule in our own words, and whether the app or the players apply it."""

from typing import NamedTuple

from rules.heat.board.events import Special
from rules.heat.fact_parts import Why
from rules.heat.race.race import Race
from rules.heat.settings import Depth, HeatSettings
from views.words.language import N_, _

ANY: tuple[Depth, ...] = ("corners", "full")
FULL: tuple[Depth, ...] = ("full",)
GRAVEL = "south_africa"


class SpecialRule(NamedTuple):
    sentence: str
    #: The depths at which the app applies the whole rule.
    applied_at: tuple[Depth, ...] = ()
    #: The rule changes only how the race is laid out, so it needs no reminder.
    set_up_only: bool = False


SPECIALS: dict[Special, SpecialRule] = {
    "first_lap_sponsors": SpecialRule(N_("The first three cars to finish lap 1 each take a sponsor."), FULL),
    "fast_sponsors": SpecialRule(N_("Take a sponsor for each turn at speed 15 or more."), FULL),
    "short_race": SpecialRule(N_("One lap fewer, and the winner gets 2 more points."), ANY, True),
    "extra_heat": SpecialRule(N_("Each car has one more heat."), ANY, True),
    "long_race": SpecialRule(N_("One more lap, and a hand is 8 cards.")),
    "podium_points": SpecialRule(N_("The first three places get 1 more point."), ANY, True),
    "passing_sponsors": SpecialRule(N_("Take a sponsor for passing three cars in one round."), FULL),
    "light_cars": SpecialRule(N_("Two heat and one stress fewer, and a hand is 6 cards.")),
    "spin_out": SpecialRule(N_("One more stress. A car that spins is out, with no points."), ANY),
    "double_press": SpecialRule(N_("A press corner gives two sponsors."), ANY),
    "high_slipstream": SpecialRule(N_("Slipstream only in third or fourth gear."), FULL),
    "discard_heat": SpecialRule(N_("Heat cards may be discarded.")),
    "no_adrenaline": SpecialRule(N_("Nobody gets adrenaline."), FULL),
    "one_discard": SpecialRule(N_("Discard one card a turn at most.")),
    "slow_press": SpecialRule(N_("The press corner gives a sponsor only below its limit."), ANY),
    "discard_stress": SpecialRule(N_("Stress cards may be discarded.")),
    "wear": SpecialRule(
        N_(
            "After each lap but the last, take 1 heat out of the game. "
            "Look in the engine, hand, discard pile, then deck."
        ),
        FULL,
    ),
    "short_slipstream": SpecialRule(N_("Slipstream is one space shorter."), FULL),
    "stress_discarded": SpecialRule(N_("All stress starts in the discard pile.")),
    "corner_sponsors": SpecialRule(N_("Each lap, the first two cars through corner 2 take a sponsor."), FULL),
    "own_load": SpecialRule(
        N_("Each driver picks one more heat and stress, or one fewer of each."), ANY, True
    ),
}


def sentence(settings: HeatSettings) -> str:
    return _(SPECIALS[settings.special].sentence) if settings.special else ""


def is_applied(settings: HeatSettings) -> bool:
    return settings.special is not None and settings.depth in SPECIALS[settings.special].applied_at


def manual_heat_cost(settings: HeatSettings) -> Why | None:
    """The heat for wear or gravel.

    With corners only the app cannot see when it is due, so it gets a button.
    """
    if not settings.engines:
        return None
    return "worn" if settings.special == "wear" else "gravel" if settings.track.id == GRAVEL else None


def reminder(race: Race) -> str:
    """The rules that the players are reminded of throughout the race."""
    settings = race.settings
    has_legends = any(car.is_legend and car.status == "racing" for car in race.cars.values())
    parts = (
        settings.special and not SPECIALS[settings.special].set_up_only and sentence(settings),
        settings.track.id == GRAVEL and _("Ending a turn on gravel costs 1 heat."),
        has_legends and not (race.full or race.follows_legends) and _("Move the Legends by their own cards."),
    )
    return " ".join(str(part) for part in parts if part)
