"""`Logbook`: a table's entries, and how they read once undos and amendments are taken into account."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules.log import Entry, Joined, Started, Undone


@dataclass(frozen=True, kw_only=True)
class Logbook:
    """An immutable list of entries, with an index of the undos and amendments among them.

    An entry "stands" if it counts towards the state of play. An amended entry stands, with the amendment's
    fact in place of its own.
    """

    entries: tuple[Entry, ...] = ()
    #: The numbers of the entries that are undone.
    undone: frozenset[int] = frozenset()
    #: For each amended entry's number, the number of its latest amendment that is not undone.
    amended: Mapping[int, int] = field(default_factory=dict)
    #: For each undo's or amendment's number, the number of the original entry. See `subject`.
    subjects: Mapping[int, int] = field(default_factory=dict)
    #: For each undone start's number, the number of the undo.
    undone_starts: Mapping[int, int] = field(default_factory=dict)

    @property
    def latest(self) -> int:
        """The number of the latest entry, or 0 for an empty log."""
        return len(self.entries)

    def current(self, number: int) -> Entry:
        """The entry with this number, with its latest amendment in place."""
        entry = self.entries[number - 1]
        if isinstance(entry.fact, Joined) and self._is_after_an_undone_start(number):
            return replace(entry, fact=replace(entry.fact, under_way=False))
        if number not in self.amended:
            return entry
        amendment = self.entries[self.amended[number] - 1]
        return replace(entry, fact=amendment.fact, marks=amendment.marks)

    def stands(self, entry: Entry) -> bool:
        """Whether an entry counts: it is not undone, and is not itself an undo or an amendment."""
        return entry.number not in self.undone and entry.number not in self.subjects

    def standing(self, after: int = 0) -> Iterator[Entry]:
        """The standing entries after entry number `after`, in order and with their amendments in place."""
        return (self.current(entry.number) for entry in self.entries[after:] if self.stands(entry))

    def subject(self, entry: Entry) -> Entry:
        """The original entry behind a chain of undos and amendments. Any other entry is its own subject."""
        return self.entries[self.subjects[entry.number] - 1] if entry.number in self.subjects else entry

    def part_of(self, entry: Entry) -> int:
        """The stage or race that an entry names, or else the one it was logged during. 0 is the lobby."""
        entry = self.subject(entry)
        return entry.fact.part or self._part_after_each_entry[entry.number - 1]

    def logged_as(self, action_id: object) -> Entry | None:
        """The entry that was logged for the action with this id, if any."""
        if action_id is None:
            return None
        return next((entry for entry in self.entries if entry.action_id == action_id), None)

    def _is_after_an_undone_start(self, number: int) -> bool:
        """Whether an entry lies between a start and its undo.

        A car that joined then waits for the next start.
        """
        return any(start < number < undo for start, undo in self.undone_starts.items())

    @cached_property
    def _part_after_each_entry(self) -> list[int]:
        parts = [0]
        for entry in self.entries:
            parts.append(entry.fact.part or 0 if entry.fact.opens and self.stands(entry) else parts[-1])
        return parts

    def with_entries(self, new: tuple[Entry, ...]) -> Self:
        """This logbook with more entries. They are not applied to any game; `GameLog.extended` does that."""
        entries, corrections = self.entries + new, [entry for entry in new if entry.corrects]
        if not corrections:
            return replace(self, entries=entries)
        undone, subjects, starts = set(self.undone), dict(self.subjects), dict(self.undone_starts)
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
            undone_starts={start: undo for start, undo in starts.items() if start in undone},
        )
