"""What the Heat templates call. They know this module as `helpers`."""

from rules.heat.actions import FULL_GRID, MOST_DIFFICULT
from rules.heat.decide.legends import TOP_SPEEDS
from rules.heat.decide.turns import BASE_SPEEDS
from rules.heat.game import Championship
from views.heat import event_words, following, guide, odds, words
from views.heat.dashboard import car_in_view, car_rows, dashboard, heading
from views.heat.finish_order import finish_order, places_among_legends
from views.heat.last_entry import in_brief, last_entry
from views.heat.layout import next_race
from views.heat.legend_moves import legend_moves, move_to_undo
from views.heat.maps import corner_picker, track_map
from views.heat.maps.strip import close_up, strip
from views.heat.offers import cut_off
from views.heat.payments import latest_payment
from views.heat.points_table import calendar, is_championship, points_table
from views.heat.results import corner_heat, place_chart, race_shown

DIFFICULTIES = range(MOST_DIFFICULT + 1)

__all__ = [
    "BASE_SPEEDS",
    "DIFFICULTIES",
    "FULL_GRID",
    "TOP_SPEEDS",
    "calendar",
    "car_in_view",
    "car_rows",
    "close_up",
    "corner_heat",
    "corner_picker",
    "cut_off",
    "dashboard",
    "event_words",
    "finish_order",
    "following",
    "guide",
    "heading",
    "in_brief",
    "is_championship",
    "last_entry",
    "latest_payment",
    "legend_moves",
    "move_to_undo",
    "next_race",
    "odds",
    "place_chart",
    "places_among_legends",
    "points_table",
    "race_shown",
    "strip",
    "track_map",
    "words",
]


def usual_difficulty(game: Championship) -> int:
    """The difficulty of the Legend that was added last."""
    return [0, *game.boosts.values()][-1]


def may_match_the_board(game: Championship) -> bool:
    return game.phase == "racing" and not game.race.settings.track.corners_only


def ending_places_the_cars(game: Championship) -> bool:
    """Whether the cars that are still racing would get places, if the race were ended now."""
    race = game.race
    return bool(race.order_if_ended_now and (race.full or race.only_legends_are_left))


def has_something_to_lay_out(game: Championship) -> bool:
    """Whether the next race needs more than the cars put back: it is a season's, or has a garage draft."""
    return bool(game.to_come or (game.settings.garage and not game.season_is_over))


def next_race_number(game: Championship) -> int:
    event = game.upcoming.event
    return event.number if event else game.parts + 1
