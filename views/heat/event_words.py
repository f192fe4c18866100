"""Each event's special rule in our own words, and whether the app or the table has to see to it."""

from typing import NamedTuple

from rules.heat.board.events import Special
from rules.heat.fact_parts import Why
from rules.heat.race.race import Race
from rules.heat.settings import Depth, HeatSettings
from views.words.language import N_, _

ANY: tuple[Depth, ...] = ("corners", "full")
FULL: tuple[Depth, ...] = ("full",)
GRAVEL = "south_africa"


class Wording(NamedTuple):
    sentence: str
    #: The depths at which the app sees to all of it.
    applied_at: tuple[Depth, ...] = ()
    #: Once the race is laid out, there is nothing more to do about it.
    set_up_only: bool = False


SPECIALS: dict[Special, Wording] = {
    "first_lap_sponsors": Wording(N_("The first three cars to finish lap 1 each take a sponsor."), FULL),
    "fast_sponsors": Wording(N_("Take a sponsor for each turn at speed 15 or more."), FULL),
    "short_race": Wording(N_("One lap fewer, and the winner gets 2 more points."), ANY, True),
    "extra_heat": Wording(N_("Each car has one more heat."), ANY, True),
    "long_race": Wording(N_("One more lap, and a hand is 8 cards.")),
    "podium_points": Wording(N_("The first three places get 1 more point."), ANY, True),
    "passing_sponsors": Wording(N_("Take a sponsor for passing three cars in one round."), FULL),
    "light_cars": Wording(N_("Two heat and one stress fewer, and a hand is 6 cards.")),
    "spin_out": Wording(N_("One more stress. A car that spins is out, with no points."), ANY),
    "double_press": Wording(N_("A press corner gives two sponsors."), ANY),
    "high_slipstream": Wording(N_("Slipstream only in third or fourth gear."), FULL),
    "discard_heat": Wording(N_("Heat cards may be discarded.")),
    "no_adrenaline": Wording(N_("Nobody gets adrenaline."), FULL),
    "one_discard": Wording(N_("Discard one card a turn at most.")),
    "slow_press": Wording(N_("The press corner pays only for a speed below its limit."), ANY),
    "discard_stress": Wording(N_("Stress cards may be discarded.")),
    "wear": Wording(
        N_("Each lap but the last takes a heat out of the game: engine, else hand, discards, deck."), FULL
    ),
    "short_slipstream": Wording(N_("Slipstream is one space shorter."), FULL),
    "stress_discarded": Wording(N_("All stress starts in the discard pile.")),
    "corner_sponsors": Wording(N_("Each lap, the first two cars through corner 2 take a sponsor."), FULL),
    "own_load": Wording(N_("Each driver picks one more heat and stress, or one fewer of each."), ANY, True),
}


def sentence(settings: HeatSettings) -> str:
    return _(SPECIALS[settings.special].sentence) if settings.special else ""


def is_applied(settings: HeatSettings) -> bool:
    return settings.special is not None and settings.depth in SPECIALS[settings.special].applied_at


def manual_heat_cost(settings: HeatSettings) -> Why | None:
    """With corners only, the app cannot see when this heat is due, so it gets a key."""
    return "worn" if settings.special == "wear" else "gravel" if settings.track.id == GRAVEL else None


def reminder(race: Race) -> str:
    """What stays in view during the race."""
    settings = race.settings
    has_legends = any(car.is_legend and car.status == "racing" for car in race.cars.values())
    parts = (
        settings.special and not SPECIALS[settings.special].set_up_only and sentence(settings),
        manual_heat_cost(settings) == "gravel" and _("Ending a turn on gravel costs 1 heat."),
        has_legends and not (race.full or race.follows_legends) and _("Move the Legends by their own cards."),
    )
    return " ".join(str(part) for part in parts if part)
