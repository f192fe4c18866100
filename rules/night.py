"""A night: a table's append-only log, and the state of play that follows from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.actions import Action, Amend, CarAction, EntryAction, Join, Undo
from rules.fields import Colour, parse
from rules.game import Game
from rules.log import Author, Entry, Started, Undone
from rules.refusal import Invalid, Referee, Stale, TooLarge

MAX_ENTRIES = 10_000


@dataclass(frozen=True)
class Night:
    #: The game before its first entry, where every replay begins.
    opening: Game[Any]
    game: Game[Any]
    entries: tuple[Entry, ...] = ()
    undone: frozenset[int] = frozenset()
    #: The amendment that wins, by the number of its target.
    amended: Mapping[int, Entry] = field(default_factory=dict)

    @classmethod
    def open(cls, game_type: type[Game[Any]], settings: object, seed: int) -> Night:
        game = game_type(settings=parse(game_type.settings_type, settings), seed=seed)
        return cls(game, game)

    @property
    def latest(self) -> int:
        return len(self.entries)

    def current(self, number: int) -> Entry:
        """An entry as it now reads, with its latest amendment in place."""
        entry = self.entries[number - 1]
        amendment = self.amended.get(number)
        return replace(entry, fact=amendment.fact, marks=amendment.marks) if amendment else entry

    def stands(self, entry: Entry) -> bool:
        return entry.number not in self.undone and entry.amends is None and not isinstance(entry.fact, Undone)

    def standing(self, after: int = 0) -> Iterator[Entry]:
        """The entries that count, in order and as they now read."""
        return (self.current(entry.number) for entry in self.entries[after:] if self.stands(entry))

    def before(self, number: int) -> Game[Any]:
        """The game as it stood before an entry, replayed from the start."""
        game = self.opening
        for entry in self.standing():
            if entry.number >= number:
                break
            game = game.apply(entry)
        return game

    def extended(self, entries: Iterable[Entry]) -> Night:
        """Fold in entries that are already decided. Only an undo or an amendment needs a replay."""
        new = tuple(entries)
        night = replace(self, entries=self.entries + new)
        if all(night.stands(entry) for entry in new):
            game = self.game
            for entry in new:
                game = game.apply(entry)
            return replace(night, game=game)
        undone = self.undone.union(*(e.fact.targets for e in new if isinstance(e.fact, Undone)))
        amended = {e.amends: e for e in night.entries if e.amends and e.number not in undone}
        night = replace(night, undone=undone, amended=amended)
        return replace(night, game=night.before(night.latest + 1))

    def has_logged(self, action_id: object) -> bool:
        return action_id is not None and any(entry.action_id == action_id for entry in self.entries)

    def parse(self, raw: Mapping[str, Any]) -> Action:
        for action_type in self.game.action_types:
            if action_type.kind == raw.get("kind"):
                return parse(action_type, {key: value for key, value in raw.items() if key != "kind"})
        raise Invalid("kind_unknown", "kind")

    def car_of(self, action: Action) -> Colour | None:
        """The car that an action is about, which must be at the table unless it is joining."""
        if isinstance(action, EntryAction):
            car = self._target(action).fact.car
            if action.car not in (None, car):
                raise Invalid("entry_of_other_car", "car")
            return car
        if not isinstance(action, CarAction):
            return None
        if action.car not in self.game.drivers and not isinstance(action, Join):
            raise Invalid("car_unknown", "car")
        return action.car

    def play(self, action: Action, author: Author) -> Night:
        """Decide an action and log it, with whatever it sets off. A refusal changes nothing."""
        entry = self.decide(action, author)
        night = self.extended([entry])
        while night.latest <= MAX_ENTRIES and (fact := night.game.follow_up(night)) is not None:
            night = night.extended([Entry(night.latest + 1, fact, author, cause=entry.number)])
        if night.latest > MAX_ENTRIES:
            raise TooLarge("log_full", most=MAX_ENTRIES)
        return night

    def decide(self, action: Action, author: Author) -> Entry:
        """The entry that an action would log. A preview calls this and stops here."""
        car = self.car_of(action)
        if action.seen is not None:
            self._require_fresh(action.seen, car, author)
        referee = Referee(action.override)
        amends = None
        if isinstance(action, Undo):
            target = self._target(action)
            targets = (target.number,) if target.amends else self.game.undo(target, self)
            return Entry(self.latest + 1, Undone(car=car, targets=targets), author, action.id)
        if isinstance(action, Amend):
            target = self._target(action)
            amends = target.amends or target.number
            original = self.current(amends)
            referee.accepted = frozenset(mark.reason for mark in original.marks)
            fact = self.game.amend(action, original, self, referee)
        else:
            fact = self.game.decide(action, self, referee)
        return Entry(self.latest + 1, fact, author, action.id, tuple(referee.marks), amends)

    def _target(self, action: EntryAction) -> Entry:
        if not 1 <= action.entry <= self.latest:
            raise Invalid("entry_unknown", "entry")
        entry = self.current(action.entry)
        if isinstance(entry.fact, Undone):
            raise Invalid("undo_is_final", "entry")
        if entry.number in self.undone or entry.amends in self.undone:
            raise Invalid("entry_undone", "entry")
        return entry

    def _require_fresh(self, seen: int, car: Colour | None, author: Author) -> None:
        unseen = self.entries[seen:]
        if any(isinstance(entry.fact, Started) for entry in unseen):
            raise Stale("started_since")
        if car is None or car not in self.game.drivers:
            return
        if any(entry.fact.car == car and entry.author.seat != author.seat for entry in unseen):
            raise Stale("logged_since", name=self.game.drivers[car].name)
