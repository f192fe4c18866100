"""Where the players have to put each Legend, in words."""

from typing import NamedTuple

from rules.colours import Colour
from rules.heat.fact_parts import Spot
from rules.heat.game import Championship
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
    #: Both in fewer words, for a long list: "9 spaces, to 12, on the outside".
    in_a_list: str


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
    if spaces <= 0:
        return LegendMove(
            car, name, _("stands at"), words.standing_place(settings, spot), words.place(settings, spot)
        )
    if spot.space > settings.finish:
        where = _("past the flag")
    else:
        where = words.in_lane(_("to %(number)d", number=settings.track.printed(spot.space).number), spot)
    how_far = ngettext("%(num)d space", "%(num)d spaces", spaces)
    in_all = turns > 1 and _("in %(moves)d moves", moves=turns)
    in_full = listed(in_all, words.to_space(settings, spot))
    return LegendMove(car, name, words.moves(spaces), in_full, listed(words.joined(how_far, in_all), where))
