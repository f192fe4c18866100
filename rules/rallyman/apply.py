"""How each fact changes a rally. `apply` is the entry point, and nothing here refuses."""

from collections import Counter
from dataclasses import replace
from typing import Any, assert_never

from rules import log
from rules.colours import Colour
from rules.game import Game
from rules.log import Entry
from rules.rallyman import facts, pace_notes
from rules.rallyman.driving.corners import PaceNotes
from rules.rallyman.editions import Tyres
from rules.rallyman.pace_notes import dirt_in, notes_of
from rules.rallyman.stage.run import Run
from rules.rallyman.stage.stage import Stage
from rules.rallyman.stage.turn_order import shows_no_stagger
from rules.rallyman.state import RallyState
from rules.rallyman.tyres_and_weather import tyres_of


def apply(rally: RallyState, entry: Entry) -> RallyState:
    fact = entry.fact
    if not isinstance(fact, facts.Own):
        return _after_shared_fact(Game.apply(rally, entry), entry, before=rally)
    match fact:
        case facts.StageStarted():
            return _open_stage(close_stage(rally), fact.order)
        case facts.StageEnded():
            return close_stage(rally)
        case facts.TyresFitted():
            driving = rally.phase == "racing" and rally.run(fact.car).status == "racing"
            return _with_tyres(rally, fact.car, fact.tyres, rally.stage + (not driving))
        case facts.CornerNoted(stage=stage):
            return _with_notes(rally, stage, pace_notes.edited(notes_of(rally, stage), fact))
        case facts.StageNoted(stage=stage):
            notes = pace_notes.replaced(notes_of(rally, stage), fact.corners, entry.number)
            return _with_notes(rally, stage, notes)
        case facts.DirtLaid():
            return _with_dirt(rally, fact.stage, fact.dirtied)
        case facts.Entered():
            return _after_entering(rally, fact.car, fact.stage)
        case facts.RunFact():
            rally = _after_driving(rally, entry, fact)
            return _after_turn(rally, fact) if isinstance(fact, facts.Turned) else rally
        case _:
            assert_never(fact)


# Starting and ending a stage


def _open_stage(rally: RallyState, order: tuple[Colour, ...]) -> RallyState:
    cars = [car for car in (*order, *rally.due_order) if car in rally.drivers]
    runs = {car: _fresh_run(rally, car, len(rally.stages) + 1) for car in cars}
    return replace(_with_tyres_recorded(rally, cars), stages=(*rally.stages, Stage(runs)), lined_up=())


def close_stage(rally: RallyState, void: bool = False) -> RallyState:
    """End the latest stage. Cars that are still racing score as retired, until they finish or are tallied."""
    if not rally.stages:
        return rally
    runs = {
        car: replace(run, status="retired", cut_off=True) if run.status == "racing" else run
        for car, run in rally.stages[-1].runs.items()
    }
    return _with_stage(rally, rally.stage, runs=runs, void=void)


def _fresh_run(rally: RallyState, car: Colour, stage: int) -> Run:
    """How a car starts a stage: repaired, unless it finished the one before and got no assistance."""
    last = rally.stages[stage - 2].runs.get(car) if stage > 1 else None
    unrepaired = last and last.status == "finished" and not rally.settings.stages[stage - 2].assistance
    return last.carried_over() if last and unrepaired else Run()


# Driving


def _after_entering(rally: RallyState, car: Colour, stage: int) -> RallyState:
    run = rally.stages[stage - 1].runs.get(car)
    if not (run and run.last_entry):
        run = _fresh_run(rally, car, stage)
    run = replace(run, status="racing", missed=False) if run.status == "left" else run
    return _with_run(rally, stage, car, replace(run, rounds_missed=None))


def _after_driving(before: RallyState, entry: Entry, fact: facts.OfARun) -> RallyState:
    """Apply a fact to its car's run. `Run.apply` has what each fact does there."""
    car, stage = fact.car, fact.stage
    was = before.stages[stage - 1].runs.get(car) or Run(status="retired")
    run = was.apply(entry, fact, before.settings)
    if was.rounds_missed is None and run.cards > was.cards and stage == before.stage:
        driven = was.cards + was.turns_lost
        run = replace(run, rounds_missed=max(0, before.turn_order.starts.get(car, 1) - 1 - driven))
    rally = _with_run(before, stage, car, run)
    if not was.pile and shows_no_stagger(rally.stages[stage - 1].runs):
        rally = _with_stage(rally, stage, started_together=True)
    return _with_later_runs_updated(rally, before, car, stage)


def _with_later_runs_updated(rally: RallyState, before: RallyState, car: Colour, changed: int) -> RallyState:
    """A late entry in one stage can change the damage that the car carried into the stages after it."""
    for stage in range(changed + 1, len(rally.stages) + 1):
        if run := rally.stages[stage - 1].runs.get(car):
            run = run.restarted(_fresh_run(before, car, stage), _fresh_run(rally, car, stage))
            rally = _with_run(rally, stage, car, run)
    return rally


def _after_turn(rally: RallyState, turn: facts.Turned) -> RallyState:
    """Apply what a turn changes besides its run: dirt markers, the weather and the car's tyres."""
    rally = _with_dirt(rally, turn.stage, turn.dirtied)
    if turn.weather_change:
        rally = _with_stage(rally, turn.stage, weather_turned=not rally.stages[turn.stage - 1].weather_turned)
    if not turn.tyres:
        return rally
    run = rally.run(turn.car, turn.stage)
    if run.tyres:
        return _with_run(rally, turn.stage, turn.car, replace(run, tyres=turn.tyres))
    return _with_tyres(rally, turn.car, turn.tyres, turn.stage)


# The facts that every game has


def _after_shared_fact(rally: RallyState, entry: Entry, before: RallyState) -> RallyState:
    """Update the stages after `Game.apply` has applied a join, a leave, new settings or the game's end."""
    fact = entry.fact
    if isinstance(fact, log.Joined):
        return _after_joining(rally, fact)
    if isinstance(fact, log.Left) and rally.stages:
        return _after_leaving(rally, fact.car)
    if isinstance(fact, facts.CameBack) and rally.stages:
        return _after_coming_back(rally, fact)
    if isinstance(fact, log.Ended) and before.phase == "racing":
        return close_stage(rally, void=rally.stages[-1].best is None)
    if isinstance(fact, log.Configured):
        return _after_new_settings(rally, before, entry.number)
    return rally


def _after_joining(rally: RallyState, joined: log.Joined) -> RallyState:
    """A latecomer drives the stage that is running, and scores each earlier one as a retirement."""
    if rally.stages:
        rally = _with_tyres_recorded(rally, [joined.car])
    for stage in range(1, len(rally.stages) + 1):
        drives = joined.under_way and stage == len(rally.stages)
        run = Run(rounds_missed=None) if drives else Run(status="retired", missed=True)
        rally = _with_run(rally, stage, joined.car, run)
    return rally


def _after_leaving(rally: RallyState, car: Colour) -> RallyState:
    run = rally.run(car)
    if run.status == "racing" or (run.status == "left" and rally.phase == "racing"):
        return _with_run(rally, rally.stage, car, replace(run, status="left", missed=False))
    return rally


def _after_coming_back(rally: RallyState, back: facts.CameBack) -> RallyState:
    """A driver who comes back sits out the running stage until they choose to enter it."""
    for number, stage in enumerate(rally.stages, 1):
        run = stage.runs.get(back.car) or Run(status="left")
        if run.status == "left" and back.scores_missed_stages:
            rally = _with_run(rally, number, back.car, replace(run, missed=True))
        elif number == rally.stage:
            rally = _with_run(rally, number, back.car, run)
    return rally


def _after_new_settings(rally: RallyState, before: RallyState, entry: int) -> RallyState:
    """Corners or weather that the new settings change replace those that came about in play.

    If a route is moved to a stage that has not begun, its pace notes move with it.
    """
    old_plans = dict(enumerate(before.settings.stages, 1))
    routes = {plan.route: stage for stage, plan in old_plans.items() if plan.route}
    for stage, plan in enumerate(rally.settings.stages, 1):
        was = old_plans.get(stage)
        if plan.corners != (was.corners if was else ()):
            notes = pace_notes.replaced(notes_of(before, stage), plan.corners, entry)
            rally = _with_notes(rally, stage, notes)
        elif stage > rally.parts and plan.route in routes and not (was and was.route == plan.route):
            rally = _with_notes(rally, stage, notes_of(before, routes[plan.route]))
    if rally.phase == "racing" and rally.settings.weather != before.settings.weather:
        rally = _with_stage(rally, rally.stage, weather_turned=False)
    if rally.settings.box.tyres != before.settings.box.tyres:
        rally = replace(rally, tyres={})
    return rally


# Copies of the state with one thing changed


def _with_stage(rally: RallyState, number: int, **changes: Any) -> RallyState:
    stage = replace(rally.stages[number - 1], **changes)
    return replace(rally, stages=(*rally.stages[: number - 1], stage, *rally.stages[number:]))


def _with_run(rally: RallyState, number: int, car: Colour, run: Run) -> RallyState:
    stage = rally.stages[number - 1]
    is_void = stage.void and run.status != "finished"
    return _with_stage(rally, number, runs={**stage.runs, car: run}, void=is_void)


def _with_notes(rally: RallyState, stage: int, notes: PaceNotes) -> RallyState:
    return replace(rally, changed_notes={**rally.changed_notes, stage: notes})


def _with_dirt(rally: RallyState, stage: int, corner_ids: list[int]) -> RallyState:
    if not corner_ids:
        return rally
    return _with_stage(rally, stage, dirt=Counter(dirt_in(rally, stage)) + Counter(corner_ids))


def _with_tyres(rally: RallyState, car: Colour, tyres: Tyres, from_stage: int) -> RallyState:
    """The car's earlier runs remember the tyres that they ended on, so that late taps can be checked."""
    old_tyres = tyres_of(rally, car)
    for number, stage in enumerate(rally.stages[: from_stage - 1], 1):
        if (run := stage.runs.get(car)) and not run.tyres:
            rally = _with_run(rally, number, car, replace(run, tyres=old_tyres))
    return replace(rally, tyres={**rally.tyres, car: tyres})


def _with_tyres_recorded(rally: RallyState, cars: list[Colour]) -> RallyState:
    """Default tyres follow the weather setting. Record them as cars start, so that they stop following it."""
    if not rally.settings.has("weather"):
        return rally
    return replace(rally, tyres={**rally.tyres, **{car: tyres_of(rally, car) for car in cars}})
