"""Deciding what one car logs in a race, and a result that is entered by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, assert_never

from rules import actions as shared
from rules.colours import Colour
from rules.heat import actions, facts
from rules.heat.decide import board_matching
from rules.heat.decide.out_of_order import with_displaced
from rules.heat.decide.turns import drive, require_one_boost, settle_up
from rules.heat.fact_parts import total_speed
from rules.heat.race.race import Race
from rules.heat.race.rounds import round_of
from rules.heat.settings import HeatSettings
from rules.heat.state import ChampionshipState
from rules.log import Entry
from rules.refusal import Invalid, Referee, Stale


def require_racing(race: Race, action: shared.CarAction, name: str) -> None:
    status = race.cars[action.car].status
    if status != "racing":
        raise Invalid("already_finished" if status == "finished" else "already_retired", name=name)


def require_fresh(action: shared.Action, unseen: Sequence[Entry]) -> None:
    """What else has happened in a tap's race while it waited, that could change what it means."""
    since = [e.fact for e in unseen if isinstance(e.fact, facts.RaceFact) and e.fact.race == action.part]
    finishers = {
        e.fact.car: e.number
        for e in unseen
        if isinstance(e.fact, facts.Finished) and e.fact.race == action.part
    }
    overtaken = not action.has_answered("finished_since", max(finishers.values(), default=0))
    if isinstance(action, actions.Finish) and overtaken and action.car not in finishers:
        raise Stale("finished_since", "place")
    if isinstance(action, actions.Turn | actions.TapEngine) and any(
        isinstance(f, facts.BoardMatched) for f in since
    ):
        raise Stale("matched_since")
    if isinstance(action, actions.BlockLegend) and any(isinstance(f, facts.LegendsMoved) for f in since):
        raise Stale("legends_moved_on")
    if isinstance(action, actions.MatchBoard) and since:
        raise Stale("moved_since")


def decide(race: Race, number: int, action: actions.ForADriver, name: str, referee: Referee) -> facts.OfACar:
    colour = action.car
    # For its driver the car was still racing, if another phone ended its race while this tap waited.
    ended_unseen = not race.full and race.cars[colour].ended_by in referee.unseen
    # At depth `corners` the last corner is often entered just after the flag.
    if isinstance(action, actions.Turn) and not race.full and race.cars[colour].status == "finished":
        if not ended_unseen:
            referee.object("already_finished", name=name)
    elif not (ended_unseen or isinstance(action, actions.Correct | actions.Settle)):
        require_racing(race, action, name)
    match action:
        case actions.Turn():
            require_one_boost(race, action)
            so_far = drive(race, colour, action, referee, action.round)
            crossed, speed = so_far.crossed, total_speed(action)
            if action.check_reach and crossed and not (race.full or race.settings.may_cross(crossed, speed)):
                raise Stale("corners_far_apart", "corners", spaces=race.settings.spaces_to_cross(crossed))
            turn = settle_up(so_far, number)
            if action.verdict not in (None, turn.verdict):
                raise Stale("verdict_changed")
            return with_displaced(race, turn)
        case actions.TapEngine():
            return _tap(race, number, action, referee)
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
            if race.full:
                raise Invalid("only_corners")
            return facts.Finished(
                car=colour, race=number, place=action.place, repeats=bool(race.cars[colour].rank)
            )
        case shared.Retire():
            return facts.Retired(car=colour, race=number)
        case _:
            assert_never(action)


def _tap(race: Race, number: int, action: actions.TapEngine, referee: Referee) -> facts.EngineTapped:
    engine, cools = race.cars[action.car].engine, action.why == "cooldown"
    if race.full:
        raise Invalid("only_corners")
    if cools and engine + action.heat > race.fullest_engine(action.car):
        referee.object("engine_full", most=race.fullest_engine(action.car))
    # Wear and gravel take heat from the engine only if it has any.
    if not cools and action.heat > engine and action.why not in ("worn", "gravel"):
        referee.object("engine_empty", cost=action.heat, engine=engine)
    change = action.heat if cools else -min(action.heat, engine)
    return facts.EngineTapped(car=action.car, race=number, why=action.why, change=change)


def _settle(race: Race, number: int, action: actions.Settle) -> facts.Settled:
    car = race.cars[action.car]
    shares = tuple(finding.owed for finding in car.books.open)
    if not action.waive:
        shares = tuple(replace(share, drops_spin=False) for share in shares if share.heat or share.stress)
    if not (car.is_in_debt and shares):
        raise Invalid("spin_to_play" if car.books.spins_owed else "nothing_owed")
    if car.owes > car.engine and not action.waive:
        raise Invalid("cannot_settle", owes=car.owes, engine=car.engine)
    return facts.Settled(car=action.car, race=number, amount=car.owes, waived=action.waive, shares=shares)


def by_hand(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The app followed nothing of such a race, so any track will do."""
    return {"depth": "corners", **settings}


def result(
    game: ChampionshipState, order: Sequence[Colour | None], settings: HeatSettings
) -> facts.RaceScored:
    """The next race, as entered by hand."""
    placed = [colour for colour in order if colour]
    if not placed:
        raise Invalid("winner_needed", "order")
    if len(set(placed)) < len(placed):
        raise Invalid("placed_twice", "order")
    if not set(placed) <= set(game.drivers):
        raise Invalid("car_unknown", "order")
    order = tuple(order[: order.index(placed[-1]) + 1])
    return facts.RaceScored(race=len(game.races) + 1, order=order, settings=settings)
