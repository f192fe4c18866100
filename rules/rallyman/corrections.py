"""Corrections in a rally: amending an entry, reviewing the effect, and taps that crossed another phone's.

rules/corrections.py has the mechanism that both games share.
"""

from collections.abc import Iterator

from rules import actions as shared
from rules.game import Game
from rules.log import Entry, Fact
from rules.rallyman import actions, facts
from rules.rallyman.decide import tallies, turn_amendments
from rules.rallyman.pace_notes import notes_of, stage_to_note
from rules.rallyman.stage.run import Run
from rules.rallyman.standings import lacks_a_time
from rules.rallyman.state import RallyState
from rules.refusal import Invalid, Objection, Referee, Stale


def amend(rally: RallyState, action: shared.Amend, target: Entry, then: RallyState, referee: Referee) -> Fact:
    """The fact that replaces a turn or a tally. `then` is the rally as it stood before that entry."""
    assert isinstance(action, actions.AmendRun)
    fact = target.fact
    if not isinstance(fact, facts.Turned | facts.Tallied):
        raise Invalid("cannot_amend", "entry")
    of_a_turn = {*actions.TurnFields.model_fields, "more_corners"}
    foreign = set(actions.TallyFields.model_fields) if isinstance(fact, facts.Turned) else of_a_turn
    for name in sorted(action.model_fields_set & foreign):
        raise Invalid("field_unknown", name)
    if action.part not in (None, fact.stage):
        raise Invalid("amend_other_stage", "stage")
    if isinstance(fact, facts.Tallied):
        return tallies.decide_tally(action, fact.car, fact.stage, rally.settings)
    return turn_amendments.decide_amendment(fact, action, then, rally, referee)


def is_correction(rally: RallyState, action: shared.Action, fact: Fact) -> bool:
    """Whether an action changes what was already logged, so that its effect is worked out and shown."""
    if isinstance(action, actions.NoteCorner) and isinstance(fact, facts.CornerNoted):
        # Taking back the last corner of a stage that has not begun is only part of tapping the notes in.
        return action.remove and (action.corner is not None or fact.stage <= rally.parts)
    if isinstance(fact, facts.StageNoted):
        return bool(notes_of(rally, fact.stage))
    return Game.corrects(rally, action, fact) or (isinstance(fact, facts.RunFact) and fact.before_tally)


def review(
    was: RallyState, now: RallyState, entry: Entry, subject: Entry, referee: Referee
) -> Iterator[Objection]:
    """Remark on the correction `entry`, which led from `was` to `now`. `subject` is what it corrects."""
    yield from Game.review(was, entry, subject, now, referee)
    if isinstance(fact := subject.fact, facts.RunFact):
        before, after = was.run(fact.car, fact.stage), now.run(fact.car, fact.stage)
        yield from _review_run(before, after, entry, subject, referee)
    elif was.stages and now.settings.card_times != was.settings.card_times:
        yield Objection("times_from_now")
    for car in now.drivers:
        if now.is_out(car) and not was.is_out(car) and car != entry.fact.car:
            yield Objection("now_out", {"name": now.name(car)})
    if isinstance(back := entry.fact, facts.CameBack):
        if lacks_a_time(now, back.car):
            yield Objection("stages_missed")
        elif lacks_a_time(was, back.car):
            yield Objection("missed_as_retired")


def _review_run(was: Run, now: Run, entry: Entry, subject: Entry, referee: Referee) -> Iterator[Objection]:
    if (was.is_replaced(subject) and now.is_replaced(subject)) or getattr(entry.fact, "before_tally", False):
        yield Objection("replaced_by_tally")
    elif isinstance(entry.fact, facts.Tallied) and not entry.amends and was.pile:
        yield Objection("replaces_tally") if was.tally else Objection("replaces_cards", {"cards": was.cards})
    elif was.status == now.status == "retired" and was.time != now.time:
        yield Objection("scores_as_retired")
    short = {number: tokens for number, tokens in now.overspent if number != subject.number}
    if sum(short.values()) > sum(tokens for number, tokens in was.overspent if number != subject.number):
        if entry.amends:
            referee.object("tokens_since_spent", tokens=sum(short.values()))
        else:
            yield Objection("tokens_since_spent", {"tokens": sum(short.values())})


def may_repeat(action: shared.Action, logged: Fact) -> bool:
    """Whether a tap could duplicate another phone's entry. A tally already counts any late cards."""
    return not (isinstance(logged, facts.Tallied) and isinstance(action, actions.Driving))


def require_no_conflict(rally: RallyState, action: shared.Action, unseen: Fact) -> None:
    """Raise `Stale` if another phone has just laid the same dirt marker, or changed the pace notes.

    After a corner is inserted or removed, the number in a tap may mean a different corner.
    """
    if isinstance(action, actions.LayDirt) and isinstance(unseen, facts.DirtLaid | facts.Turned):
        stage = action.part or rally.stage
        if unseen.stage == stage:
            ids_by_number = dict(enumerate(notes_of(rally, stage), 1))
            if ids_by_number.get(action.corner) in unseen.dirtied:
                raise Stale("dirt_since", corner=action.corner)
    if not isinstance(unseen, facts.NotesFact):
        return
    noting = isinstance(action, actions.Noting)
    if unseen.stage != (action.part or (stage_to_note(rally) if noting else rally.stage)):
        return
    renumbers = not isinstance(unseen, facts.CornerNoted) or unseen.change in ("inserted", "removed")
    names_a_corner = any(getattr(action, field, None) for field in ("corner", "corners", "more_corners"))
    if noting or (renumbers and names_a_corner):
        raise Stale("noted_since")
