"""Checking that the entries of an imported log agree with each other, which `Game.apply` takes on trust."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.game import Game
from rules.log import Entry, Joined, Undone
from rules.logbook import Logbook


def contradictions(game: Game[Any], entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """The (position, field) of each entry that cannot follow the entries before it.

    Only the first is reliable, as the later checks assume that the earlier ones passed.
    """
    ids: set[str | None] = set()
    joined: set[object] = {None}
    parts = 0
    for number, entry in enumerate(entries, 1):
        fact = entry.fact
        joined |= {fact.car} if isinstance(fact, Joined) else set()
        undone = (*fact.targets, *fact.restores) if isinstance(fact, Undone) else ()
        faults = {
            "number": entry.number != number,
            "id": entry.action_id is not None and entry.action_id in ids,
            "car": fact.car not in joined,
            game.part_name: (fact.part or 0) > parts + fact.opens,
            "targets": isinstance(fact, Undone)
            and not (fact.targets and all(0 < n < number for n in undone)),
            "restores": isinstance(fact, Undone) and not _may_restore(fact, entries),
            "cause": entry.cause is not None and not 0 < entry.cause < number,
            "amends": entry.amends is not None and not _may_amend(entry, entries, number),
        }
        yield from ((number, field) for field, at_fault in faults.items() if at_fault)
        ids.add(entry.action_id)
        parts = max(parts, fact.part or 0)
    yield from _standing_contradictions(game, Logbook().with_entries(tuple(entries)))
    yield from game.impossible_values(entries)


def _may_amend(entry: Entry, entries: Sequence[Entry], number: int) -> bool:
    if not 0 < (entry.amends or 0) < number or isinstance(entry.fact, Undone):
        return False
    was = entries[(entry.amends or 0) - 1].fact
    return (type(was), was.car, was.part) == (type(entry.fact), entry.fact.car, entry.fact.part)


def _may_restore(undo: Undone, entries: Sequence[Entry]) -> bool:
    """Whether `restores` is right: the targets of the undo that is being undone, or else empty."""
    named = [entry.fact for number in undo.targets[:1] for entry in entries[number - 1 : number]]
    return undo.restores == next((fact.targets for fact in named if isinstance(fact, Undone)), ())


def _standing_contradictions(game: Game[Any], logbook: Logbook) -> Iterator[tuple[int, str]]:
    """The (number, field) of each standing entry whose car's join or whose part's start does not stand."""
    joined: set[object] = {None}
    parts = 0
    for entry in logbook.standing():
        fact, parts = entry.fact, parts + entry.fact.opens
        joined |= {fact.car} if isinstance(fact, Joined) else set()
        if fact.car not in joined:
            yield entry.number, "car"
        if (fact.part or 0) > parts or (fact.opens and fact.part != parts):
            yield entry.number, game.part_name
