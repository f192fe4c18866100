"""Undoing an entry, undoing an undo, and working out the effect of any correction, in every game."""

from typing import Any

from rules.actions import Action, Return
from rules.effects import Effect, compare
from rules.game import Game
from rules.log import Configured, Entry, Fact, Left, Returned, Undone
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee


def decide_undo(game: Game[Any], logbook: Logbook, target: Entry) -> Fact:
    """The fact that undoes `target`.

    Raises `Invalid` if later entries depend on the target. Going home is undone by a `Returned` fact once
    play has gone on without the driver.
    """
    fact = target.fact
    if isinstance(fact, Undone):
        return _reverse_undo(game, logbook, target.number, fact)
    if isinstance(fact, Left) and (
        game.play_went_on_since(target, logbook) or not game.drivers[fact.car].left
    ):
        return game.decide(Return(car=fact.car), logbook, Referee())
    return Undone(car=fact.car, targets=(target.number,) if target.amends else game.undo(target, logbook))


def _reverse_undo(game: Game[Any], logbook: Logbook, number: int, undo: Undone) -> Undone:
    """The fact that undoes the undo at entry `number`.

    It restores that undo's targets, and undoes whatever that undo restored or caused.
    """
    if not logbook.undone.issuperset(undo.targets) or logbook.undone.intersection(undo.restores):
        raise Invalid("entry_undone", "entry")
    since = list(logbook.standing(after=number))
    follow_ups = [entry.number for entry in since if entry.cause == number]
    later_facts = [
        entry.fact for entry in (*since, *_restored_since(logbook, number)) if entry.cause != number
    ]
    undone_later = _undone_since(logbook, number)
    for entry in map(logbook.current, (*undo.targets, *undo.restores)):
        if entry.amends:
            continue
        if any(game.affects(entry.fact, later) for later in later_facts):
            raise Invalid("logged_in_its_place", "entry")
        if any(was.number < entry.number and game.affects(was.fact, entry.fact) for was in undone_later):
            raise Invalid("put_back_in_order", "entry")
    return Undone(car=undo.car, targets=(number, *undo.restores, *follow_ups), restores=undo.targets)


def _restored_since(logbook: Logbook, number: int) -> list[Entry]:
    """The entries that were undone when entry `number` was logged, and have since been restored."""
    undone_then = Logbook().with_entries(logbook.entries[:number]).undone
    return [entry for entry in logbook.standing() if entry.number in undone_then]


def _undone_since(logbook: Logbook, number: int) -> list[Entry]:
    """The entries that undos after entry `number` took back and that are still undone, without amendments."""
    undos = (entry.fact for entry in logbook.entries[number:] if isinstance(entry.fact, Undone))
    taken_back = (logbook.entries[target - 1] for undo in undos for target in undo.targets)
    return [entry for entry in taken_back if entry.number in logbook.undone and not entry.amends]


def effect_of(
    action: Action, entry: Entry, logbook: Logbook, was: Game[Any], now: Game[Any], referee: Referee
) -> Effect:
    """The figures that `entry` changes, found by comparing the game before it (`was`) and after it (`now`).

    If a result changes in a finished stage or race other than the entry's own, the referee objects.
    """
    changes = compare(was.figures(), now.figures(), (*was.results, "seat"))
    subject = logbook.subject(entry)
    own_part = logbook.part_of(subject)
    # A start may also change the part that it cuts short. A change of settings may change any part.
    open_to_change = {own_part, own_part - subject.fact.opens}
    finished_parts = range(1, 1 if isinstance(subject.fact, Configured) else was.parts_over + 1)
    # A driver who joins or comes back gets results for the parts that they missed.
    returning = {subject.fact.car} if isinstance(subject.fact, Returned) else set()
    seated = (was.drivers.keys() & now.drivers.keys()) - returning
    changed_parts = {c.part for c in changes if c.name in (*was.results, "status") and c.car in seated}
    for part in sorted(changed_parts.intersection(finished_parts) - open_to_change):
        referee.object("changes_finished", part=part)
    # An ordinary turn is expected to change its own car's figures, so only other cars' are reported.
    if not action.corrects and entry.fact.car and own_part not in finished_parts:
        changes = tuple(change for change in changes if change.car not in (None, entry.fact.car))
    return Effect(changes, tuple(was.review(entry, subject, now, referee)))
