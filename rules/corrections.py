"""One mechanism for every correction in every game: taking back, putting back, and finding the effect."""

from typing import Any

from rules.actions import Action, Return
from rules.effects import Effect, compare
from rules.game import Game
from rules.log import Configured, Entry, Fact, Left, Returned, Undone
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee


def undoing(game: Game[Any], logbook: Logbook, target: Entry) -> Fact:
    """The fact that takes an entry back."""
    fact = target.fact
    if isinstance(fact, Undone):
        return _reversing(game, logbook, target.number, fact)
    if isinstance(fact, Left) and (game.went_on_without(target, logbook) or not game.drivers[fact.car].left):
        return game.decide(Return(car=fact.car), logbook, Referee())
    return Undone(car=fact.car, targets=(target.number,) if target.amends else game.undo(target, logbook))


def _reversing(game: Game[Any], logbook: Logbook, number: int, undo: Undone) -> Undone:
    """Put back what an undo took, and take back what it put back or set off."""
    if not logbook.undone.issuperset(undo.targets) or logbook.undone.intersection(undo.restores):
        raise Invalid("entry_undone", "entry")
    since = list(logbook.standing(after=number))
    set_off = [entry.number for entry in since if entry.cause == number]
    built = [entry.fact for entry in (*since, *_put_back_since(logbook, number)) if entry.cause != number]
    gone = _undone_since(logbook, number)
    for entry in map(logbook.current, (*undo.targets, *undo.restores)):
        if entry.amends:
            continue
        if any(game.affects(entry.fact, later) for later in built):
            raise Invalid("logged_in_its_place", "entry")
        if any(was.number < entry.number and game.affects(was.fact, entry.fact) for was in gone):
            raise Invalid("put_back_in_order", "entry")
    return Undone(car=undo.car, targets=(number, *undo.restores, *set_off), restores=undo.targets)


def _put_back_since(logbook: Logbook, number: int) -> list[Entry]:
    """Those that later undos have restored, and that did not stand when this one was logged."""
    then = Logbook().written(logbook.entries[:number]).undone
    return [entry for entry in logbook.standing() if entry.number in then]


def _undone_since(logbook: Logbook, number: int) -> list[Entry]:
    undos = (entry.fact for entry in logbook.entries[number:] if isinstance(entry.fact, Undone))
    taken = (logbook.entries[target - 1] for undo in undos for target in undo.targets)
    return [entry for entry in taken if entry.number in logbook.undone and not entry.amends]


def effect_of(
    action: Action, entry: Entry, logbook: Logbook, was: Game[Any], now: Game[Any], referee: Referee
) -> Effect:
    """Compare the standings. A result that is in may change only when the entry names its part."""
    changes = compare(was.figures(), now.figures(), (*was.results, "seat"))
    subject = logbook.subject(entry)
    named = logbook.part_of(subject)
    # A change of set-up speaks for the whole night, and a start also for the part that it cuts short.
    open_to_change = {named, named - subject.fact.opens}
    over = range(1, 1 if isinstance(subject.fact, Configured) else was.parts_over + 1)
    # A driver who joins or comes back gets results for the parts that they missed.
    back = {subject.fact.car} if isinstance(subject.fact, Returned) else set()
    seated = (was.drivers.keys() & now.drivers.keys()) - back
    reached = {c.part for c in changes if c.name in (*was.results, "status") and c.car in seated}
    for part in sorted(reached.intersection(over) - open_to_change):
        referee.object("changes_finished", part=part)
    # What an ordinary turn does to its own car is no news.
    if not action.corrects and entry.fact.car and named not in over:
        changes = tuple(change for change in changes if change.car not in (None, entry.fact.car))
    return Effect(changes, tuple(was.review(entry, subject, now, referee)))
