"""An append-only log, and how it reads once its undos and amendments are taken into account."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules.log import Entry, Joined, Started, Undone


@dataclass(frozen=True, kw_only=True)
class Logbook:
    entries: tuple[Entry, ...] = ()
    undone: frozenset[int] = frozenset()
    #: The number of the amendment that wins, by the number of its target.
    amended: Mapping[int, int] = field(default_factory=dict)
    #: The entry that each undo and amendment is about, through any number of them.
    subjects: Mapping[int, int] = field(default_factory=dict)
    #: For each start that is undone, the number of the undo that took it back.
    false_starts: Mapping[int, int] = field(default_factory=dict)

    @property
    def latest(self) -> int:
        return len(self.entries)

    def current(self, number: int) -> Entry:
        """An entry as it now reads, with its latest amendment in place."""
        entry = self.entries[number - 1]
        if isinstance(entry.fact, Joined) and self._during_a_false_start(number):
            return replace(entry, fact=replace(entry.fact, under_way=False))
        if number not in self.amended:
            return entry
        amendment = self.entries[self.amended[number] - 1]
        return replace(entry, fact=amendment.fact, marks=amendment.marks)

    def stands(self, entry: Entry) -> bool:
        return entry.number not in self.undone and entry.number not in self.subjects

    def standing(self, after: int = 0) -> Iterator[Entry]:
        """The entries that count, in order and as they now read."""
        return (self.current(entry.number) for entry in self.entries[after:] if self.stands(entry))

    def subject(self, entry: Entry) -> Entry:
        """The entry that an undo or an amendment is about. Any other is its own."""
        return self.entries[self.subjects[entry.number] - 1] if entry.number in self.subjects else entry

    def part_of(self, entry: Entry) -> int:
        """The stage or race that an entry names, or else the one that it was logged in. The lobby is 0."""
        entry = self.subject(entry)
        return entry.fact.part or self._running_at[entry.number - 1]

    def logged_as(self, action_id: object) -> Entry | None:
        """The entry that an action's id led to."""
        if action_id is None:
            return None
        return next((entry for entry in self.entries if entry.action_id == action_id), None)

    def _during_a_false_start(self, number: int) -> bool:
        """A car that joined then has nothing to enter, and waits for the next start."""
        return any(start < number < undo for start, undo in self.false_starts.items())

    @cached_property
    def _running_at(self) -> list[int]:
        parts = [0]
        for entry in self.entries:
            parts.append(entry.fact.part or 0 if entry.fact.opens and self.stands(entry) else parts[-1])
        return parts

    def written(self, new: tuple[Entry, ...]) -> Self:
        """With more entries, which are not folded into any game."""
        entries, corrections = self.entries + new, [entry for entry in new if entry.corrects]
        if not corrections:
            return replace(self, entries=entries)
        undone, subjects, starts = set(self.undone), dict(self.subjects), dict(self.false_starts)
        for entry in corrections:
            subjects[entry.number] = subjects.get(corrected := entry.corrects or 0, corrected)
            if isinstance(entry.fact, Undone):
                undone.update(entry.fact.targets)
                undone.difference_update(entry.fact.restores)
                starts |= {
                    n: entry.number for n in entry.fact.targets if isinstance(entries[n - 1].fact, Started)
                }
        in_force = (entries[number - 1] for number in subjects if number not in undone)
        amended = {entry.amends: entry.number for entry in in_force if entry.amends}
        return replace(
            self,
            entries=entries,
            undone=frozenset(undone),
            amended=amended,
            subjects=subjects,
            false_starts={start: undo for start, undo in starts.items() if start in undone},
        )
