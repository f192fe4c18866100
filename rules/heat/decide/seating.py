"""Who takes part: adding a Legend, entering a running race, and who may log for a Legend."""

from rules import actions as shared
from rules.colours import COLOURS, Colour
from rules.game import Game
from rules.heat import actions, facts
from rules.heat.settings import HeatSettings
from rules.heat.state import ChampionshipState
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee


def _suits_legends(settings: HeatSettings) -> bool:
    """Legends need a track with Legends lines, except in a season, where the players then move them."""
    return bool(settings.track.has_legend_lines or (settings.event and settings.depth == "corners"))


def require_fit_for_legends(state: ChampionshipState, settings: HeatSettings, adding: bool = False) -> None:
    """Refuse settings that Legends cannot race with, if the table has a Legend or is `adding` one."""
    has_legends = adding or any(driver.automatic and not driver.left for driver in state.drivers.values())
    if has_legends and not _suits_legends(settings):
        raise Invalid("legends_need_lines")


def _settings_to_join(state: ChampionshipState) -> HeatSettings:
    return state.race.settings if state.phase == "racing" else state.upcoming


def may_add_a_legend(state: ChampionshipState) -> bool:
    has_a_colour = len(state.drivers) < len(COLOURS)
    return has_a_colour and _suits_legends(_settings_to_join(state)) and state.phase != "finished"


def add_legend(
    state: ChampionshipState, action: actions.AddLegend, logbook: Logbook, referee: Referee
) -> facts.LegendAdded:
    require_fit_for_legends(state, _settings_to_join(state), adding=True)
    colour = action.car or _free_colour(state)
    name = action.name or f"Legend {len(state.boosts) + 1}"
    # A Legend has to pass the same checks as a driver who joins.
    Game.decide(state, shared.Join(car=colour, name=name), logbook, referee)
    return facts.LegendAdded(car=colour, name=name, boost=action.boost, under_way=state.phase == "racing")


def _free_colour(state: ChampionshipState) -> Colour:
    colour = next((free for free in COLOURS if free not in state.drivers), None)
    if colour is None:
        raise Invalid("no_colour_left")
    return colour


def gaps_on_the_grid(state: ChampionshipState, cars: int = actions.FULL_GRID) -> int:
    """How many Legends it takes to have that many cars. A driver who has gone home does not count."""
    return max(0, cars - sum(not driver.left for driver in state.drivers.values()))


def next_to_fill(state: ChampionshipState, action: actions.FillGrid) -> actions.AddLegend:
    if not gaps_on_the_grid(state, action.cars):
        raise Invalid("grid_is_full", "cars", cars=action.cars)
    colour = _free_colour(state)
    return actions.AddLegend(car=colour, name=action.names.get(colour), boost=action.boost)


def enter(state: ChampionshipState, action: actions.Enter) -> facts.Entered:
    state.require_present(action.car)
    if not state.may_enter(action.car) or action.part not in (None, state.parts):
        raise Invalid("cannot_join_race", "car")
    is_legend = state.drivers[action.car].automatic
    if is_legend:
        require_fit_for_legends(state, state.race.settings)
    return facts.Entered(car=action.car, race=state.parts, is_legend=is_legend)


def is_for_any_seat(state: ChampionshipState, kind: str, car: Colour | None) -> bool:
    """With corners only, whoever sits nearest moves the Legends, so any seat may finish or correct one."""
    is_legend = car in state.boosts
    return is_legend and kind in ("finish", "correct") and bool(state.races) and not state.race.full
