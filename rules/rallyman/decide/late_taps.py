"""Checking a tap that waited on a phone while its car's run was ended or the next stage started."""

from rules import actions as shared
from rules.game import Status
from rules.logbook import Logbook
from rules.rallyman import facts
from rules.rallyman.stage.run import Run
from rules.rallyman.state import RallyState
from rules.refusal import Referee, Stale
from rules.unseen import require_made_before_the_next_start


def status_when_tapped(run: Run, action: shared.CarAction, referee: Referee) -> Status:
    """The car's status as its driver knew it: still racing, if someone else ended the run unseen."""
    ended_by_another = (action.part and run.cut_off) or run.ended_by in referee.unseen
    return "racing" if ended_by_another else run.status


def require_sure_of_stage(
    rally: RallyState, action: shared.CarAction, logbook: Logbook, referee: Referee
) -> None:
    """Raise `Stale` if a tap could belong to either of two stages.

    A phone that is offline goes on naming its stage after the next one has started. So a card that was
    tapped after Finish may be the last of that stage, or the first of the next.
    """
    stage = action.part
    if stage is None or stage > rally.stage or action.override:
        return
    run = rally.run(action.car, stage)
    unseen = () if action.seen is None else logbook.standing(after=action.seen)
    starts = {e.fact.stage: e.number for e in unseen if isinstance(e.fact, facts.StageStarted)}
    if isinstance(action, shared.Finish):
        if stage in starts and not run.pile:
            raise Stale("finish_without_cards", stage=stage)
        return
    next_has_begun = stage + 1 in starts or (action.followed and run.just_finished and stage < rally.stage)
    answered = action.has_answered("after_finish", starts.get(stage + 1, 1))
    if next_has_begun and _driver_knew_it_was_over(run, action, referee) and not answered:
        raise Stale("after_finish", "stage", stage=stage)
    require_made_before_the_next_start(action, logbook)


def _driver_knew_it_was_over(run: Run, action: shared.CarAction, referee: Referee) -> bool:
    if run.tally in referee.unseen:
        return run.ended_by is not None and run.ended_by not in referee.unseen
    return status_when_tapped(run, action, referee) in ("finished", "retired")
