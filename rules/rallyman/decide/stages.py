"""Deciding the start and the end of a stage."""

from rules import actions as shared
from rules.logbook import Logbook
from rules.rallyman import facts
from rules.rallyman.apply import close_stage
from rules.rallyman.state import RallyState
from rules.refusal import Invalid, Referee


def start(rally: RallyState, action: shared.Start, logbook: Logbook, referee: Referee) -> facts.StageStarted:
    rally.require_open()
    if len(rally.stages) == len(rally.settings.stages):
        raise Invalid("no_stage_left")
    if rally.phase == "racing":
        referee.object("stage_still_running", stage=rally.stage)
        # The start order depends on the results that the running stage will have once it is closed.
        rally = close_stage(rally)
    return facts.StageStarted(stage=len(rally.stages) + 1, order=rally.start_order(action, logbook))


def end(rally: RallyState) -> facts.StageEnded:
    if rally.phase != "racing":
        raise Invalid("no_stage_running")
    return facts.StageEnded(stage=rally.stage)
