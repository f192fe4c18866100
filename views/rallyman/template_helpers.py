"""What the rally's templates call. They know this module as `helpers`."""

from rules.rallyman.decide.tallies import TALLY_FIELDS
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of, stage_to_note
from rules.rallyman.settings import RallySettings
from rules.rallyman.standings import stage_result
from rules.rallyman.tyres_and_weather import tyres_of
from views.rallyman import drafts, entry_words, last_turn, overall, words
from views.rallyman.calculators.best_line import best_line_query
from views.rallyman.car_view import CarView, could_end_in_pits
from views.rallyman.dice_pad import percent
from views.rallyman.pace_notes import corner_words, corners, splits
from views.rallyman.race_view import RaceView
from views.rallyman.results import gap_chart, time_bars
from views.rallyman.terms import DICE, KITS, SURFACES, TERMS, TREADS, TYRES, WEATHERS, terms
from views.rallyman.timing import PILE_MARKS, Timing, at_split

__all__ = [
    "DICE",
    "KITS",
    "PILE_MARKS",
    "SURFACES",
    "TALLY_FIELDS",
    "TERMS",
    "TREADS",
    "TYRES",
    "WEATHERS",
    "CarView",
    "RaceView",
    "Timing",
    "at_split",
    "best_line_query",
    "corner_words",
    "corners",
    "could_end_in_pits",
    "drafts",
    "entry_words",
    "gap_chart",
    "last_turn",
    "notes_of",
    "overall",
    "percent",
    "splits",
    "stage_result",
    "stage_to_note",
    "terms",
    "time_bars",
    "tyres_of",
    "words",
]


def default_settings(edition: str) -> RallySettings:
    """The settings that a new table gets in an edition."""
    return Rally.set_up({"edition": edition if edition in TERMS else "2009"}, Rally.rulebook)
