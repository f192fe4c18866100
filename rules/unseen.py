"""Checking a tap against the entries that were logged after the last one that its phone had seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from rules.actions import Action, CarAction, Finish
from rules.colours import Colour
from rules.game import Game
from rules.log import Author, Entry, Started, Undone
from rules.logbook import Logbook
from rules.refusal import Stale

#: An entry that the sender had not seen, and the question that it raises.
Doubt = tuple[Entry, Stale]


def _missed_start(action: Action, logbook: Logbook) -> int | None:
    """The entry number of the next part's start, if it came before the tap and the phone had missed it."""
    if not action.part or action.seen is None or action.made_after is None:
        return None
    unseen = (entry for entry in logbook.standing(after=action.seen) if entry.number <= action.made_after)
    return next((e.number for e in unseen if e.fact.opens and e.fact.part == action.part + 1), None)


def require_made_before_the_next_start(action: Action, logbook: Logbook) -> None:
    """Raise `Stale` if the tap was made after the next stage or race started, unless that is answered.

    Such a tap may name the earlier part only because its phone still showed that part.
    """
    if (start := _missed_start(action, logbook)) and not action.has_answered("after_start", start):
        raise Stale("after_start")


@dataclass(frozen=True)
class Unseen:
    """The entries that an action's sender had not seen, and the doubts that they raise about the action."""

    logbook: Logbook
    game: Game[Any]
    action: Action
    author: Author

    @property
    def entries(self) -> tuple[Entry, ...]:
        return () if self.action.seen is None else self.logbook.entries[self.action.seen :]

    @property
    def by_other_phones(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.author.seat != self.author.seat]

    def require_no_doubt(self, car: Colour | None, part: int | None) -> None:
        """Raise `Stale` for the first doubt that the sender has not answered.

        `car` and `part` are the car and the stage or race that the action is about. An action with
        `keeps_its_part` belongs to the part that it names, so a later start raises no doubt about it.
        """
        action = self.action
        if action.part and action.keeps_its_part:
            doubts = chain(self._started_again(part), self._logged_for(car, part))
        elif action.part not in (None, self.game.parts):
            raise Stale("started_since")
        else:
            doubts = chain(self._started_since(), self._logged_for(car, None))
        for entry, doubt in chain(self._game_conflicts(), doubts):
            if not action.has_answered(doubt.reason, entry.number):
                raise doubt

    def _game_conflicts(self) -> Iterator[Doubt]:
        for entry in self.by_other_phones:
            if entry.number not in self.logbook.undone:
                try:
                    self.game.require_no_conflict(self.action, self.logbook.subject(entry).fact)
                except Stale as doubt:
                    yield entry, doubt

    def _started_since(self) -> Iterator[Doubt]:
        return ((entry, Stale("started_since")) for entry in self.entries if isinstance(entry.fact, Started))

    def _started_again(self, part: int | None) -> Iterator[Doubt]:
        """A doubt for each unseen undo of the start of the tap's own stage or race."""
        for undo in (entry for entry in self.entries if isinstance(entry.fact, Undone)):
            start = self.logbook.subject(undo)
            if start.fact.opens and start.fact.part == part and start.number in self.logbook.undone:
                yield undo, Stale("started_again")

    def _logged_for(self, car: Colour | None, part: int | None) -> Iterator[Doubt]:
        """A doubt for each entry by another phone that may record this same tap, within `part` if given."""
        if car is None or car not in self.game.drivers:
            return
        # If the tap may also belong to the next part, one question, "after_start", covers both doubts.
        may_move = isinstance(self.action, CarAction) and not isinstance(self.action, Finish)
        is_late = may_move and _missed_start(self.action, self.logbook)
        for entry in self.by_other_phones:
            if entry.fact.car == car and (part is None or self._may_be_this_tap(entry, part)):
                yield entry, Stale("after_start" if is_late else "logged_since", name=self.game.name(car))

    def _may_be_this_tap(self, entry: Entry, part: int) -> bool:
        in_that_part = not entry.cause and self.logbook.part_of(entry) == part
        return in_that_part and self.game.may_repeat(self.action, entry.fact)
