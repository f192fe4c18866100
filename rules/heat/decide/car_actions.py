"""Checking what one car logs in a race. `turns.py` works out a turn."""

from dataclasses import replace
from typing import assert_never

from rules import actions as shared
from rules.heat import actions, facts
from rules.heat.decide import board_matching, legends
from rules.heat.decide.out_of_order import with_displaced
from rules.heat.decide.rounds import round_of
from rules.heat.decide.turns import complete_turn, drive, require_boost_fits_depth, require_in_reach
from rules.heat.fact_parts import total_speed
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState
from rules.refusal import Invalid, NotYet, Referee, Stale


def decide(state: ChampionshipState, action: actions.ForACar, referee: Referee) -> facts.OfACar:
    """A tap that names its race is checked as it was made, even if the race or the game has since ended."""
    latest, number, name = state.race, action.part or len(state.races), state.name(action.car)
    if number > len(state.races):
        raise Invalid("race_not_started", "race", race=number)
    race = state.races[number - 1]
    if action.car not in race.cars:
        raise Invalid("not_in_race", "car", name=name)
    if not (isinstance(action, actions.Settle) or action.part):
        state.require_open()
        state.require_present(action.car)
    if race.cars[action.car].status == "left" and not isinstance(action, actions.Settle):
        raise Invalid("gone_home", "car", name=name)
    if action.part and not isinstance(action, actions.Settle | actions.Correct):
        race = race.as_raced_by(action.car)
    try:
        return _decide_in_race(state, race, number, action, referee)
    except NotYet:
        if race is latest:
            raise
    # No round begins in a race that is over, so the tap has nothing to wait for.
    referee.accepted |= {"second_turn"}
    return _decide_in_race(state, race, number, action.model_copy(update={"round": None}), referee)


def _decide_in_race(
    state: ChampionshipState, race: Race, number: int, action: actions.ForACar, referee: Referee
) -> facts.OfACar:
    colour, is_legend = action.car, state.drivers[action.car].automatic
    if isinstance(action, actions.MoveLegend):
        if not (is_legend and race.full and race.settings.legends_deck == "table"):
            raise Invalid("not_a_table_legend", "car")
        _require_racing(race, action, state.name(colour))
        boost = state.boosts[colour]
        return legends.move(race, number, colour, action.top_speed, boost, referee, action.round)
    if isinstance(action, actions.BlockLegend):
        if colour not in race.legends.unplaced:
            raise Invalid("no_legend_to_move", "car")
        return legends.blocked(race, number, colour, action.spaces)
    if is_legend and isinstance(action, actions.Turn | actions.TapEngine | actions.PickLoad):
        raise Invalid("legend_drives_itself", "car")
    return _decide_for_driver(race, number, action, state.name(colour), referee)


def _require_racing(race: Race, action: shared.CarAction, name: str) -> None:
    status = race.cars[action.car].status
    if status != "racing":
        raise Invalid("already_finished" if status == "finished" else "already_retired", name=name)


def _decide_for_driver(
    race: Race, number: int, action: actions.ForADriver, name: str, referee: Referee
) -> facts.OfACar:
    colour = action.car
    # If another phone ended this car's race while the tap waited, the car still counts as racing.
    ended_unseen = not race.full and race.cars[colour].ended_by in referee.unseen
    # With corners only, the last corner is often entered just after the Finish.
    if isinstance(action, actions.Turn) and not race.full and race.cars[colour].status == "finished":
        if not ended_unseen:
            referee.object("already_finished", name=name)
    elif not (ended_unseen or isinstance(action, actions.Correct | actions.Settle)):
        _require_racing(race, action, name)
    match action:
        case actions.Turn():
            return _turn(race, number, action, referee)
        case actions.TapEngine():
            return _tap_engine(race, number, action, referee)
        case actions.PickLoad():
            if race.settings.special != "own_load":
                raise Invalid("no_load_to_pick")
            if race.cars[colour].load:
                raise Invalid("load_is_picked")
            return facts.LoadPicked(car=colour, race=number, change=1 if action.more else -1)
        case actions.Correct():
            return board_matching.correct(race, number, action, referee)
        case actions.Settle():
            return _settle(race, number, action)
        case actions.Skip():
            if not race.full:
                raise Invalid("only_full")
            return facts.Skipped(car=colour, race=number, **round_of(race, colour, referee, action.round))
        case actions.Finish():
            return _finish(race, number, action)
        case shared.Retire():
            return facts.Retired(car=colour, race=number)
        case _:
            assert_never(action)


def _turn(race: Race, number: int, action: actions.Turn, referee: Referee) -> facts.Turned:
    require_boost_fits_depth(race, action)
    so_far = drive(race, action.car, action, referee, action.round)
    if action.check_reach and not race.full:
        require_in_reach(race.settings, so_far.crossed, total_speed(action))
    turn = complete_turn(so_far, number)
    if action.verdict not in (None, turn.verdict):
        raise Stale("verdict_changed")
    return with_displaced(race, turn)


def _finish(race: Race, number: int, action: actions.Finish) -> facts.Finished:
    if race.full:
        raise Invalid("only_corners")
    if not all(colour in race.cars and race.cars[colour].is_legend for colour in action.behind):
        raise Invalid("car_unknown", "behind")
    behind = tuple(c for c in dict.fromkeys(action.behind) if c in race.legends.unplaced and c != action.car)
    repeats = bool(race.cars[action.car].rank)
    return facts.Finished(car=action.car, race=number, place=action.place, repeats=repeats, behind=behind)


def _tap_engine(race: Race, number: int, action: actions.TapEngine, referee: Referee) -> facts.EngineTapped:
    engine, cools = race.cars[action.car].engine, action.why == "cooldown"
    if race.full:
        raise Invalid("only_corners")
    if not race.settings.engines:
        raise Invalid("engines_are_off")
    if cools and engine + action.heat > race.fullest_engine(action.car):
        referee.object("engine_full", most=race.fullest_engine(action.car))
    # Wear and gravel take heat from the engine only if it has any.
    if not cools and action.heat > engine and action.why not in ("worn", "gravel"):
        referee.object("engine_empty", cost=action.heat, engine=engine)
    change = action.heat if cools else -min(action.heat, engine)
    return facts.EngineTapped(car=action.car, race=number, why=action.why, change=change)


def _settle(race: Race, number: int, action: actions.Settle) -> facts.Settled:
    car = race.cars[action.car]
    shares = tuple(finding.owed for finding in car.engine_history.open)
    if not action.waive:
        shares = tuple(replace(share, drops_spin=False) for share in shares if share.heat or share.stress)
    if not (car.is_in_debt and shares):
        raise Invalid("spin_to_play" if car.engine_history.spins_owed else "nothing_owed")
    if car.owes > car.engine and not action.waive:
        raise Invalid("cannot_settle", owes=car.owes, engine=car.engine)
    return facts.Settled(car=action.car, race=number, amount=car.owes, waived=action.waive, shares=shares)
