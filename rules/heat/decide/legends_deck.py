"""When the Legends move, and at which top speeds: the app's draws, or those of the table's own deck."""

from collections.abc import Sequence
from typing import TypeVar

from rules.colours import Colour
from rules.heat.actions import MoveLegends, Reveal, Turn
from rules.heat.decide import legends
from rules.heat.facts import LegendMoved, LegendsMoved, Revealed
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState
from rules.log import Entry
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee, Stale

State = TypeVar("State", bound=ChampionshipState)


def follow_up(state: ChampionshipState) -> LegendMoved | LegendsMoved | None:
    """The Legends' move that the app makes by itself now, if one is due."""
    if state.phase != "racing" or state.race.settings.legends_deck != "app":
        return None
    race, colour = state.race, state.race.next
    if race.legends.due != race.legends.racing:
        return _drawn_round(state, race.legends.due)
    if colour is None or not race.cars[colour].is_legend:
        return None
    return legends.move(race, state.parts, colour, _top_speed(state, colour), state.boosts[colour], Referee())


def reveal(state: ChampionshipState, race: Race, action: Reveal) -> Revealed:
    """Two people may say it at once, so a tap that moves no Legend is logged too."""
    if not race.full:
        raise Invalid("only_full")
    return Revealed(race=state.parts, round=min(action.round or race.round, race.round))


def is_revealing(state: ChampionshipState, turn: Turn) -> bool:
    """Whether a turn is the first sign that the cards are chosen, in a round that a Legend leads."""
    if not (state.phase == "racing" and state.race.awaits_reveal and turn.car in state.race.waiting):
        return False
    return turn.part in (None, state.parts) and turn.round in (None, state.race.round)


def with_leaders_moved(state: State) -> State:
    """The table as it will be once the cards are chosen. Nothing is logged."""
    fact: Revealed | LegendMoved | LegendsMoved | None = Revealed(race=state.parts, round=state.race.round)
    while fact:
        state = state.apply(Entry(0, fact))
        fact = follow_up(state)
    return state


def move_one_round(
    state: ChampionshipState, race: Race, action: MoveLegends, logbook: Logbook
) -> LegendsMoved:
    if race.full:
        raise Invalid("only_corners")
    unseen = logbook.standing(after=logbook.latest if action.seen is None else action.seen)
    if any(isinstance(entry.fact, LegendsMoved) for entry in unseen):
        raise Stale("legends_have_moved", round=race.round - 1)
    if not race.legends.racing:
        raise Invalid("no_legend_to_move")
    if race.settings.legends_deck == "app":
        if action.top_speeds:
            raise Invalid("not_a_table_legend", "top_speeds")
        return _drawn_round(state, race.legends.due)
    for colour in race.legends.due:
        if colour not in action.top_speeds:
            raise Invalid("top_speed_needed", f"top_speeds.{colour}", name=state.name(colour))
    # A card gives a top speed for every colour, whether it races or not.
    top_speeds = {colour: action.top_speeds[colour] for colour in race.legends.due}
    return legends.move_all(race, state.parts, top_speeds, state.boosts)


def _drawn_round(state: ChampionshipState, colours: Sequence[Colour]) -> LegendsMoved:
    top_speeds = {colour: _top_speed(state, colour) for colour in colours}
    return legends.move_all(state.race, state.parts, top_speeds, state.boosts)


def _top_speed(state: ChampionshipState, colour: Colour) -> int:
    """Draw a Legend's top speed. Each speed comes up once in ten rounds."""
    shuffles, card = divmod(state.race.round_due(colour) - 1, len(legends.TOP_SPEEDS))
    random = state.random("legend", state.parts, colour, shuffles)
    return random.sample(legends.TOP_SPEEDS, len(legends.TOP_SPEEDS))[card]
