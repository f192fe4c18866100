"""When the Legends move, and at which top speeds: the app's draws, or those of the table's own deck."""

from collections.abc import Sequence

from rules.colours import Colour
from rules.heat.actions import MoveLegends
from rules.heat.decide import legends
from rules.heat.facts import LegendMoved, LegendsMoved
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee, Stale


def follow_up(game: ChampionshipState) -> LegendMoved | LegendsMoved | None:
    """The move that the app makes by itself now."""
    if game.phase != "racing" or game.race.settings.legends_deck != "app":
        return None
    race, colour = game.race, game.race.next
    if race.legends_due != race.legends_out:
        return _drawn_round(game, race.legends_due)
    if colour is None or not race.cars[colour].is_legend:
        return None
    return legends.move(race, game.parts, colour, _top_speed(game, colour), game.boosts[colour], Referee())


def round_at_a_tap(
    game: ChampionshipState, race: Race, action: MoveLegends, logbook: Logbook
) -> LegendsMoved:
    if race.full:
        raise Invalid("only_corners")
    unseen = logbook.standing(after=logbook.latest if action.seen is None else action.seen)
    if any(isinstance(entry.fact, LegendsMoved) for entry in unseen):
        raise Stale("legends_have_moved", round=race.round - 1)
    if not race.legends_out:
        raise Invalid("no_legend_to_move")
    if race.settings.legends_deck == "app":
        if action.top_speeds:
            raise Invalid("not_a_table_legend", "top_speeds")
        return _drawn_round(game, race.legends_due)
    for colour in race.legends_due:
        if colour not in action.top_speeds:
            raise Invalid("top_speed_needed", f"top_speeds.{colour}", name=game.name(colour))
    # A card gives a top speed for every colour, whether it races or not.
    top_speeds = {colour: action.top_speeds[colour] for colour in race.legends_due}
    return legends.move_all(race, game.parts, top_speeds, game.boosts)


def _drawn_round(game: ChampionshipState, colours: Sequence[Colour]) -> LegendsMoved:
    top_speeds = {colour: _top_speed(game, colour) for colour in colours}
    return legends.move_all(game.race, game.parts, top_speeds, game.boosts)


def _top_speed(game: ChampionshipState, colour: Colour) -> int:
    """Each comes once in ten rounds."""
    shuffles, card = divmod(game.race.round_due(colour) - 1, len(legends.TOP_SPEEDS))
    random = game.random("legend", game.parts, colour, shuffles)
    return random.sample(legends.TOP_SPEEDS, len(legends.TOP_SPEEDS))[card]
