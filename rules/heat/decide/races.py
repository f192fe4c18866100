"""Checking the actions on a whole race: its start, a result entered by hand, and following less of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.colours import Colour
from rules.heat import actions, facts
from rules.heat.decide.seating import require_fit_for_legends
from rules.heat.race import finishing
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.heat.settings_input import OF_THE_TRACK
from rules.heat.state import ChampionshipState
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee


def running(state: ChampionshipState) -> Race:
    if state.phase != "racing":
        raise Invalid("no_race_running")
    return state.race


def start(
    state: ChampionshipState, action: actions.StartRace, logbook: Logbook, referee: Referee
) -> facts.RaceStarted:
    state.require_open()
    number = len(state.races) + 1
    settings = _next_settings(state, action.settings, referee).drawn(state.random("conditions", number))
    require_fit_for_legends(state, settings)
    if state.phase == "racing":
        referee.object("race_still_running")
        state = state.with_latest_race(finishing.end_now(state.race))
    return facts.RaceStarted(race=number, order=state.start_order(action, logbook), settings=settings)


def _next_settings(state: ChampionshipState, given: Mapping[str, Any], referee: Referee) -> HeatSettings:
    """The next race's settings: the season's or else the table's, with the `given` changes on top."""
    of_the_track = {name: given[name] for name in OF_THE_TRACK if name in given}
    # Laps, tokens and the like are checked against the season's track, which need not be the table's.
    table = state.settings_with({name: value for name, value in given.items() if name not in of_the_track})
    if not table.season:
        return state.settings_with(given)
    if to_come := state.season_to_come(table, table.track if "track" in given else None):
        return state.set_up(of_the_track, table.rulebook, to_come[0])
    referee.object("season_over")
    return state.settings_with({**given, "season": None})


def score(state: ChampionshipState, action: actions.Score, referee: Referee) -> facts.RaceScored:
    state.require_open()
    if state.phase == "racing":
        raise Invalid("race_still_running")
    return result(state, action.order, _next_settings(state, by_hand(action.settings), referee))


def by_hand(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A race that was played without the app counts as corners only, so that any track is accepted."""
    return {"depth": "corners", **settings}


def result(
    state: ChampionshipState, order: Sequence[Colour | None], settings: HeatSettings
) -> facts.RaceScored:
    """The fact for the next race, from a finishing order that was entered by hand."""
    placed = [colour for colour in order if colour]
    if not placed:
        raise Invalid("winner_needed", "order")
    if len(set(placed)) < len(placed):
        raise Invalid("placed_twice", "order")
    if not set(placed) <= set(state.drivers):
        raise Invalid("car_unknown", "order")
    order = tuple(order[: order.index(placed[-1]) + 1])
    return facts.RaceScored(race=len(state.races) + 1, order=order, settings=settings)


def drop_to_corners(state: ChampionshipState, action: actions.DropToCorners) -> facts.DroppedToCorners:
    race = running(state)
    if not race.full and action.engines:
        raise Invalid("only_full")
    if not race.settings.follows_engines:
        raise Invalid("engines_are_off")
    has_lines = race.settings.track.has_legend_lines
    return facts.DroppedToCorners(race=state.parts, follows_legends=has_lines, engines=action.engines)


def reconfigure(state: ChampionshipState, action: actions.Reconfigure) -> facts.Reconfigured:
    """Engines can be switched off at once. Only a new race can switch them on, as it fills them."""
    settings = state.settings_with(action.settings)
    drops = state.phase == "racing" and state.settings.engines and not settings.engines
    race = state.parts if drops else None
    return facts.Reconfigured(settings=settings, rescore=action.rescore, drops_engines_in=race)
