"""Where the players have to put each Legend, in words."""

from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from rules.colours import Colour
from rules.corrections import decide_undo
from rules.game_log import GameLog
from rules.heat.decide.legends import room_to_go_back
from rules.heat.fact_parts import Spot
from rules.heat.facts import LegendBlocked, LegendsMoved
from rules.heat.game import Championship
from rules.refusal import Refusal
from views.heat import words
from views.words.language import _, ngettext
from views.words.names import short_name
from views.words.shared import listed


class LegendMove(NamedTuple):
    car: Colour
    name: str
    #: For example "moves 9 spaces" and "to the space marked 12, on the outside".
    moves: str
    where: str
    #: Both in fewer words, for a long list: "9 spaces, to 12, outside".
    in_a_list: str
    #: With corners only, it has moved in the latest round, and so can go back if its space is full.
    may_go_back: bool


def legend_moves(game: Championship) -> list[LegendMove]:
    """In a full race, the moves since a driver last moved. With corners only, those of the latest round."""
    race = game.race
    if race.instructions:
        # A Legend that has moved twice is put down only once.
        moved = {
            last.car: [m.moved for m in race.instructions if m.car == last.car] for last in race.instructions
        }
        return [
            _in_words(game, last.car, sum(moved[last.car]), last.spot, len(moved[last.car]))
            for last in race.legends_to_move
            if last.spot
        ]
    legends = race.legends
    if legends.next_round == 1 and legends.due == legends.unplaced:
        return []
    began_on = {move.car: move.origin.space for move in race.legend_round_moves}
    spaces = {car: race.cars[car].spot.space for car in legends.as_they_moved}
    # The lane is left out, as a driver's car may have the race line.
    return [_in_words(game, car, at - began_on.get(car, at), Spot(at)) for car, at in spaces.items()]


def _in_words(game: Championship, car: Colour, spaces: int, spot: Spot, turns: int = 1) -> LegendMove:
    settings, name = game.race.settings, short_name(game, car)
    number = settings.track.printed(spot.space).number
    if spaces <= 0:
        at = _("past the flag") if spot.space > settings.finish else _("stands at %(number)d", number=number)
        return LegendMove(car, name, _("stands at"), words.place(settings, spot), at, may_go_back=False)
    if spot.space > settings.finish:
        where = _("finishes")
    else:
        where = listed(_("to %(number)d", number=number), spot.lane and _("outside"))
    how_far = ngettext("%(num)d space", "%(num)d spaces", spaces)
    in_all = turns > 1 and _("in %(moves)d moves", moves=turns)
    in_full = listed(in_all, words.to_space(settings, spot))
    in_a_list = listed(words.joined(how_far, in_all), where)
    return LegendMove(car, name, words.moves(spaces), in_full, in_a_list, room_to_go_back(game.race, car) > 0)


def move_to_undo(game_log: GameLog) -> int | None:
    """With corners only, the entry of the Legends' latest round or blocked move, if it can be undone."""
    newest_first = filter(game_log.stands, reversed(game_log.entries))
    this_race = takewhile(lambda entry: not entry.fact.opens, newest_first)
    latest = next((e for e in this_race if isinstance(e.fact, LegendsMoved | LegendBlocked)), None)
    if latest is None:
        return None
    with suppress(Refusal):
        decide_undo(game_log.game, game_log, latest)
        return latest.number
    return None
