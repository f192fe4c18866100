"""How an entry changes a Heat table. `race/apply.py` has how it changes one race. Nothing here refuses."""

from dataclasses import replace
from typing import TypeVar, assert_never

from rules import log
from rules.game import Driver, Game
from rules.heat import facts
from rules.heat.race import apply as race_apply
from rules.heat.race import finishing
from rules.heat.state import ChampionshipState
from rules.log import Entry

State = TypeVar("State", bound=ChampionshipState)


def apply(state: State, entry: Entry) -> State:
    fact = entry.fact
    if not isinstance(fact, facts.Own):
        return _update_latest_race(Game.apply(state, entry), entry)
    match fact:
        case facts.RaceFact():
            at = min(fact.race, len(state.races)) - 1
            race = race_apply.apply(state.races[at], entry.number, fact)
            return replace(state, races=(*state.races[:at], race, *state.races[at + 1 :]))
        case facts.RaceStarted() | facts.RaceScored():
            return _open_race(state, fact, entry.number)
        case facts.Reconfigured(rescore=None):
            return Game.apply(state, entry)
        case facts.Reconfigured():
            kept = (None if fact.rescore else state.points_by_place(race) for race in state.races)
            races = (replace(race, points=points) for race, points in zip(state.races, kept, strict=True))
            races = (
                race_apply.without_engines(race) if number == fact.drops_engines_in else race
                for number, race in enumerate(races, 1)
            )
            return replace(Game.apply(state, entry), races=tuple(races))
        case facts.LegendAdded():
            seated = state.with_driver(fact.car, Driver(fact.name, entry.number, automatic=True))
            return _update_latest_race(replace(seated, boosts={**state.boosts, fact.car: fact.boost}), entry)
        case _:
            assert_never(fact)


def _update_latest_race(state: State, entry: Entry) -> State:
    """What it does to the latest race when a driver joins or goes home, or the game is ended."""
    fact = entry.fact
    if isinstance(fact, log.Joined) and fact.under_way:
        is_legend = state.drivers[fact.car].automatic
        return state.with_latest_race(race_apply.join(state.race, fact.car, is_legend, entry.number))
    if isinstance(fact, log.Left) and state.races:
        return state.with_latest_race(finishing.withdraw(state.race, fact.car, "left"))
    if isinstance(fact, log.Ended) and state.races:
        return state.with_latest_race(finishing.end_now(state.race))
    return state


def _open_race(state: State, fact: facts.RaceStarted | facts.RaceScored, entry: int) -> State:
    """Add the next race, and end the one before it if that is still running."""
    settings = fact.settings
    grid = (colour for colour in (*fact.order, *state.due_order) if colour and colour in state.drivers)
    legends = [colour for colour, driver in state.drivers.items() if driver.automatic]
    race = race_apply.on_the_grid(settings, dict.fromkeys(grid), legends, entry)
    race = replace(race, points=None if settings.points == state.points_by_place(race) else settings.points)
    if isinstance(fact, facts.RaceScored):
        race = finishing.score_by_hand(race, (c for c in fact.order if c is None or c in state.drivers))
    before = (*state.races[:-1], finishing.end_now(state.race)) if state.races else ()
    return replace(state, races=(*before, race), lined_up=())
