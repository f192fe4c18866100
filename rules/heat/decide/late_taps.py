"""Checking a tap that waited on its phone against what was logged in the meantime."""

from collections.abc import Sequence

from rules.actions import Action
from rules.heat import actions, facts
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.refusal import Referee, Stale
from rules.unseen import require_made_before_the_next_start


def unseen_by(action: Action, logbook: Logbook) -> list[Entry]:
    """The entries that the phone had not seen at the tap. Only a tap that names its race has any."""
    return list(logbook.standing(after=action.seen)) if action.part and action.seen is not None else []


def require_fresh(action: Action, unseen: Sequence[Entry], logbook: Logbook, referee: Referee) -> None:
    """Refuse a tap if something has since happened in its race that could change what the tap means."""
    since = [e.fact for e in unseen if isinstance(e.fact, facts.RaceFact) and e.fact.race == action.part]
    finishers = {
        e.fact.car: e.number
        for e in unseen
        # A phone sends its own taps in the order that they were made.
        if isinstance(e.fact, facts.Finished) and e.fact.race == action.part and e.number in referee.unseen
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
    if isinstance(action, actions.Turn | actions.TapEngine | actions.Skip):
        require_made_before_the_next_start(action, logbook)


def may_repeat(action: Action, logged: Fact) -> bool:
    """A move that names its round needs no warning that it may be a repeat, as `round_of` checks that."""
    return not (getattr(action, "round", None) and isinstance(logged, facts.Move) and logged.round)
