"""What the Heat templates call. They know this module as `helpers`."""

from dataclasses import replace
from typing import cast

from rules.colours import Colour
from rules.game_log import GameLog
from rules.heat.decide.legends import TOP_SPEEDS
from rules.heat.decide.turns import BASE_SPEEDS
from rules.heat.facts import LegendsMoved, Turned
from rules.heat.game import Championship
from rules.heat.seasons import draft
from rules.heat.standings import most_to_gain
from rules.log import Entry
from views.heat import correction_words, event_words, odds, words
from views.heat.dashboard import car_in_view, dashboard, heading, status
from views.heat.maps import corner_picker, track_map
from views.heat.offers import cut_off
from views.heat.results import corner_heat, place_chart
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.names import name_of

__all__ = [
    "BASE_SPEEDS",
    "TOP_SPEEDS",
    "car_in_view",
    "corner_heat",
    "corner_picker",
    "correction_words",
    "cut_off",
    "dashboard",
    "draft",
    "event_words",
    "heading",
    "odds",
    "place_chart",
    "status",
    "track_map",
    "words",
]


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The entry that the row with the Undo button would take back, if this screen has that row."""
    game = me.table.game
    return (
        recent_entries.entry_to_undo(me)
        if game.parts and game.phase != "finished" and car_in_view(me)
        else None
    )


def in_brief(entry: Entry, narrator: Narrator) -> str:
    """An entry in few words, for the row with the Undo button. A turn is told as it stands after rechecks."""
    game, turn = cast(Championship, narrator.game_log.game), entry.fact
    if isinstance(turn, LegendsMoved):
        return _("The Legends move, round %(round)d", round=turn.round)
    if not isinstance(turn, Turned):
        return narrator.what(entry)
    found = game.races[turn.race - 1].cars[turn.car].engine_history.finding(entry.amends or entry.number)
    turn = found.turn if found else turn
    told = words.brief(turn, game.races[turn.race - 1].settings)
    return _("amended: %(what)s", what=told) if entry.amends else told


def form_before(entry: Entry, colour: Colour, game: Championship) -> str:
    """The turn form's round and gear once an entry is undone, if that is this car's latest move."""
    latest_move = game.car(colour).latest_move
    return (
        f"round={latest_move.move.round}&gear={latest_move.before.gear}"
        if latest_move and latest_move.entry == entry.number
        else ""
    )


def headlines(game_log: GameLog) -> list[tuple[Entry, str]]:
    """During a race the big screen lists the payments, as the map shows the rest."""
    game = cast(Championship, game_log.game)
    payments = game.race.payments if game.phase == "racing" else ()
    return [(entry, payment(game, entry)) for entry in map(game_log.current, payments)]


def payment(game: Championship, entry: Entry) -> str:
    """A turn's payment as it stands now."""
    turn = cast(Turned, entry.fact)
    found = game.races[turn.race - 1].cars[turn.car].engine_history.finding(entry.number)
    return words.payment_now(found) if found else words.payment(turn)


def as_logged(game: Championship, entry: Entry) -> str:
    """A turn as it was last logged, without a difference that may since have been settled."""
    turn = cast(Turned, entry.fact)
    return words.whole_turn(replace(turn, owes=0), game.races[turn.race - 1].settings)


def title(game: Championship) -> str:
    """A sentence on who has the season's title, or whether it is still open."""
    names = ", ".join(name_of(game, colour) for colour in game.champions)
    left = len(game.to_come) + sum(not race.over for race in game.counted.values())
    if names and left:
        return ngettext(
            "%(names)s has the title, with %(num)d race to go.",
            "%(names)s has the title, with %(num)d races to go.",
            left,
            names=names,
        )
    if names:
        return _("The title goes to %(names)s.", names=names)
    if game.phase != "between" or not left:
        return ""
    return _("The title is open, with up to %(points)d points still to win.", points=most_to_gain(game))
