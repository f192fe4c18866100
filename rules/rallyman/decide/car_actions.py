"""Deciding what one car logs in a stage: driving, counting cards, tyres, SISU tokens and dirt markers."""

from dataclasses import replace
from typing import assert_never

from rules import actions as shared
from rules.rallyman import actions, facts
from rules.rallyman.decide import late_taps, notes, tallies, turns
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.stage.run import Run
from rules.rallyman.state import RallyState
from rules.rallyman.tyres_and_weather import may_change_tyres
from rules.refusal import Invalid, Referee


def _stage(rally: RallyState, action: shared.CarAction) -> int:
    if not rally.stages:
        raise Invalid("not_started")
    if action.part is not None and action.part > len(rally.stages):
        raise Invalid("stage_not_started", "stage", stage=action.part)
    return action.part or rally.stage


def count_cards(rally: RallyState, action: actions.Counting, referee: Referee) -> facts.RunFact:
    stage, name = _stage(rally, action), rally.name(action.car)
    drove = action.car in rally.stages[stage - 1].runs
    if isinstance(action, actions.Tally):
        tallied = tallies.decide_tally(action, action.car, stage, rally.settings)
        if not drove:
            referee.object("stage_not_driven", name=name, stage=stage)
        return tallied
    added = tallies.decide_missed_card(action, stage, rally.settings)
    if not drove:
        raise Invalid("stage_not_driven", "stage", name=name, stage=stage)
    return added


def fit_tyres(rally: RallyState, action: actions.FitTyres, referee: Referee) -> facts.TyresFitted:
    turns.require_tyres(action.tyres, rally.settings)
    if not may_change_tyres(rally, action.car):
        referee.object("tyres_need_pit" if rally.settings.has("pits") else "tyres_need_assistance")
    return facts.TyresFitted(car=action.car, tyres=action.tyres)


def use_sisu_token(rally: RallyState, action: actions.UseSisuToken, referee: Referee) -> facts.SisuTokenUsed:
    rally.settings.require("sisu", "kind")
    stage = _stage(rally, action)
    if action.car not in rally.stages[stage - 1].runs:
        raise Invalid("stage_not_driven", "stage", name=rally.name(action.car), stage=stage)
    if not rally.sisu_tokens(action.car, stage):
        referee.object("sisu_token_used")
    return facts.SisuTokenUsed(car=action.car, stage=stage)


def lay_dirt(rally: RallyState, action: actions.LayDirt) -> facts.DirtLaid:
    stage = _stage(rally, action)
    corner_id = notes.corner_id_of(notes_of(rally, stage), action.corner)
    return facts.DirtLaid(car=action.car, stage=stage, corner=action.corner, key=corner_id)


def drive(rally: RallyState, action: actions.Driving, referee: Referee) -> facts.RunFact:
    """A tap that names its stage is checked as of when it was made, even if that stage has since ended."""
    car, stage, name = action.car, _stage(rally, action), rally.name(action.car)
    run = rally.run(car, stage)
    if action.part is None:
        if rally.ended:
            raise Invalid("night_over")
        rally.require_present(car)
    before_tally = bool(action.part and action.seen is not None and action.seen < (run.tally or 0))
    if before_tally:
        # A tally has replaced the run's cards, so there is nothing left to check the tap against.
        referee = Referee(override=True)
    status = "racing" if before_tally else late_taps.status_when_tapped(run, action, referee)
    fact: facts.RunFact
    match action:
        case actions.Turn():
            fact = turns.decide_turn(action, car, stage, rally, referee)
        case actions.Puncture():
            rally.settings.require("flats", "kind")
            fact = facts.Punctured(car=car, stage=stage, mid_turn=action.mid_turn)
        case actions.Spare():
            rally.settings.require("flats", "kind")
            _check_spare(run, referee)
            fact = facts.SpareFitted(car=car, stage=stage, seconds=rally.settings.spare_time)
        case shared.Finish() if status == "finished":
            raise Invalid("already_finished", name=name)
        case shared.Finish():
            fact = facts.Finished(car=car, stage=stage)
        case shared.Retire() if status == "retired":
            raise Invalid("already_retired", name=name)
        case shared.Retire():
            fact = facts.Retired(car=car, stage=stage)
        case _:
            assert_never(action)
    if status == "left":
        referee.object("gone_home", name=name)
    if status == "retired":
        referee.object("already_retired", name=name)
    if status == "finished" and not (
        run.just_finished and isinstance(action, actions.Turn | actions.Puncture)
    ):
        referee.object("already_finished", name=name)
    return replace(fact, before_tally=before_tally)


def _check_spare(run: Run, referee: Referee) -> None:
    if not run.spare:
        referee.object("spare_used")
    if not run.flats:
        referee.object("spare_no_flat")
    if run.gear != 1:
        referee.object("spare_needs_first", gear=run.gear)
