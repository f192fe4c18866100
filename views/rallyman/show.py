"""What the rally's templates call. They know this module as `show`."""

from rules.log import Entry
from views.rallyman.results import gap_chart, time_bars
from views.rallyman.words import SURFACES, TERRAIN, TYRES, card, condition, rest_of_pile
from views.viewer import Place
from views.words.log import Narrator

__all__ = [
    "SURFACES",
    "TERRAIN",
    "TYRES",
    "card",
    "condition",
    "gap_chart",
    "rest_of_pile",
    "time_bars",
]


def draft_key(_me: Place) -> str:
    """The dice pad asks for a new preview after every change, so it needs no key."""
    return ""


def headlines(tell: Narrator) -> list[tuple[Entry, str]]:
    return [(entry, tell.what(entry)) for entry in tell.latest(8)]
