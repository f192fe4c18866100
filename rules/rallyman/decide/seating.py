"""Deciding who takes part: joining, coming back to the table, and entering a stage that has begun."""

from rules import actions as shared
from rules.game import Game
from rules.log import Fact
from rules.logbook import Logbook
from rules.rallyman import actions, facts
from rules.rallyman.state import RallyState
from rules.refusal import Invalid, Referee


def join(rally: RallyState, action: shared.Join, logbook: Logbook, referee: Referee) -> Fact:
    joined = Game.decide(rally, action, logbook, referee)
    most = rally.settings.box.most_cars
    if sum(not driver.left for driver in rally.drivers.values()) >= most:
        referee.object("table_full", most=most)
    return joined


def come_back(rally: RallyState, action: shared.Return, logbook: Logbook, referee: Referee) -> facts.CameBack:
    # The shared checks apply, but a rally logs its own fact.
    Game.decide(rally, action, logbook, referee)
    return facts.CameBack(car=action.car, scores_missed_stages=rally.phase != "finished")


def enter(rally: RallyState, action: actions.Enter) -> facts.Entered:
    rally.require_present(action.car)
    if not rally.may_enter(action.car):
        raise Invalid("not_sitting_out", "car")
    return facts.Entered(car=action.car, stage=rally.stage)


def automatic_entry(rally: RallyState) -> facts.Entered | None:
    """When a correction puts a car back into the rally, the app enters it in the running stage."""
    if rally.phase != "racing" or len(rally.stages[-1].runs) == len(rally.drivers):
        return None
    absent = (car for car in rally.due_order if car not in rally.stages[-1].runs)
    return next((facts.Entered(car=car, stage=rally.stage) for car in absent), None)
