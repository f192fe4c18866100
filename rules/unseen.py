"""What was logged while a tap waited on its phone, and whether that leaves the tap in doubt."""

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


def start_missed(action: Action, logbook: Logbook) -> int | None:
    """The start of the next stage or race, if the tap was made after it on a phone that had not seen it."""
    if not action.part or action.seen is None or action.made_after is None:
        return None
    unseen = (entry for entry in logbook.standing(after=action.seen) if entry.number <= action.made_after)
    return next((e.number for e in unseen if e.fact.opens and e.fact.part == action.part + 1), None)


def require_made_before_the_next_start(action: Action, logbook: Logbook) -> None:
    """A move that was tapped later names the old stage or race only because its phone still showed that."""
    if (start := start_missed(action, logbook)) and not action.has_answered("after_start", start):
        raise Stale("after_start")


@dataclass(frozen=True)
class Unseen:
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

        A tap for one car or entry can name its stage or race, and then belongs there whatever has
        started since. `part` is that stage or race.
        """
        action = self.action
        if action.part and action.keeps_its_part:
            doubts = chain(self._started_again(part), self._logged_for(car, part))
        elif action.part not in (None, self.game.parts):
            raise Stale("started_since")
        else:
            doubts = chain(self._started_since(), self._logged_for(car, None))
        for entry, doubt in chain(self._of_the_game(), doubts):
            if not action.has_answered(doubt.reason, entry.number):
                raise doubt

    def _of_the_game(self) -> Iterator[Doubt]:
        for entry in self.by_other_phones:
            if entry.number not in self.logbook.undone:
                try:
                    self.game.require_uncrossed(self.action, self.logbook.subject(entry).fact)
                except Stale as doubt:
                    yield entry, doubt

    def _started_since(self) -> Iterator[Doubt]:
        return ((entry, Stale("started_since")) for entry in self.entries if isinstance(entry.fact, Started))

    def _started_again(self, part: int | None) -> Iterator[Doubt]:
        for undo in (entry for entry in self.entries if isinstance(entry.fact, Undone)):
            start = self.logbook.subject(undo)
            if start.fact.opens and start.fact.part == part and start.number in self.logbook.undone:
                yield undo, Stale("started_again")

    def _logged_for(self, car: Colour | None, part: int | None) -> Iterator[Doubt]:
        """Another phone may have logged this same tap. With a `part`, only its entries there count."""
        if car is None or car not in self.game.drivers:
            return
        # A tap that may be the next stage's or race's is asked about once, with these entries listed.
        may_move = isinstance(self.action, CarAction) and not isinstance(self.action, Finish)
        is_late = may_move and start_missed(self.action, self.logbook)
        for entry in self.by_other_phones:
            if entry.fact.car == car and (part is None or self._may_be_this_tap(entry, part)):
                yield entry, Stale("after_start" if is_late else "logged_since", name=self.game.name(car))

    def _may_be_this_tap(self, entry: Entry, part: int) -> bool:
        in_that_part = not entry.cause and self.logbook.part_of(entry) == part
        return in_that_part and self.game.may_repeat(self.action, entry.fact)
