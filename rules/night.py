"""A night: a table's append-only log, and the state of play that follows from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules import corrections
from rules.actions import Action, Amend, CarAction, EntryAction, Join, Role, Undo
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
    #: The number of the amendment that wins, by the number of its target.
    amended: Mapping[int, int] = field(default_factory=dict)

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
        if number not in self.amended:
            return entry
        amendment = self.entries[self.amended[number] - 1]
        return replace(entry, fact=amendment.fact, marks=amendment.marks)

    def stands(self, entry: Entry) -> bool:
        return entry.number not in self.undone and entry.amends is None and not isinstance(entry.fact, Undone)

    def standing(self, after: int = 0) -> Iterator[Entry]:
        """The entries that count, in order and as they now read."""
        return (self.current(entry.number) for entry in self.entries[after:] if self.stands(entry))

    def subject(self, entry: Entry) -> Entry:
        """The entry that an undo or an amendment is about, through any number of them."""
        while earlier := entry.fact.targets[0] if isinstance(entry.fact, Undone) else entry.amends:
            entry = self.entries[earlier - 1]
        return entry

    def part_of(self, entry: Entry) -> int:
        """The stage or race that an entry names, or else the one that it was logged in. The lobby is 0."""
        entry = self.subject(entry)
        earlier = (self.entries[at] for at in reversed(range(entry.number - 1)))
        opened = (start.fact.part for start in earlier if start.fact.opens and self.stands(start))
        return entry.fact.part or next(opened, 0) or 0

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
        undone = set(self.undone)
        for undo in (entry.fact for entry in new if isinstance(entry.fact, Undone)):
            undone.update(undo.targets)
            undone.difference_update(undo.restores)
        amended = {e.amends: e.number for e in night.entries if e.amends and e.number not in undone}
        night = replace(night, undone=frozenset(undone), amended=amended)
        return replace(night, game=night.before(night.latest + 1))

    def logged_as(self, action_id: object) -> Entry | None:
        """The entry that an action's id led to."""
        if action_id is None:
            return None
        return next((entry for entry in self.entries if entry.action_id == action_id), None)

    def parse(self, raw: Mapping[str, Any]) -> Action:
        action_type, part = self._action_type(raw.get("kind")), self.game.part_name
        if action_type is None:
            raise Invalid("kind_unknown", "kind")
        if "part" in raw:
            raise Invalid("field_unknown", "part")
        try:
            return parse(action_type, {"part" if k == part else k: v for k, v in raw.items() if k != "kind"})
        except Invalid as refusal:
            refusal.field = part if refusal.field == "part" else refusal.field
            raise

    def role_for(self, action: Action) -> Role:
        return self.role_over(self._target(action)) if isinstance(action, EntryAction) else action.needs

    def role_over(self, entry: Entry) -> Role:
        """An entry is its driver's to put right, unless logging it was for the host alone or for any seat."""
        logged_by = self._action_type(self.subject(entry).fact.kind)
        return logged_by.role if logged_by and logged_by.role in ("host", "seated") else "driver"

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
        """Decide an action and log it, with its effect and what it sets off. A refusal changes nothing."""
        entry = self.decide(action, author)
        night = self._with(entry)
        if not self.game.corrects(action, entry.fact):
            return night
        referee = Referee(action.override, self._accepted(action), list(entry.marks))
        effect = corrections.effect_of(action, entry, self, night, referee)
        reviewed = replace(entry, effect=effect, marks=tuple(referee.marks))
        if reviewed.marks != entry.marks:
            return self._with(reviewed)
        return replace(night, entries=(*self.entries, reviewed, *night.entries[entry.number :]))

    def decide(self, action: Action, author: Author) -> Entry:
        """The entry that an action would log. A turn's preview calls this and stops here."""
        car = self.car_of(action)
        self._require_fresh(action, car, author)
        referee = Referee(action.override, self._accepted(action))
        amends = None
        if isinstance(action, Undo):
            fact = corrections.undoing(self, self._target(action))
        elif isinstance(action, Amend):
            target = self._target(action)
            amends = target.amends or target.number
            fact = self.game.amend(action, self.current(amends), self, referee)
        else:
            fact = self.game.decide(action, self, referee)
        return Entry(self.latest + 1, fact, author, action.id, tuple(referee.marks), amends)

    def _with(self, entry: Entry) -> Night:
        night = self.extended([entry])
        while night.latest <= MAX_ENTRIES and (fact := night.game.follow_up(night)) is not None:
            night = night.extended([Entry(night.latest + 1, fact, entry.author, cause=entry.number)])
        if night.latest > MAX_ENTRIES:
            raise TooLarge("log_full", most=MAX_ENTRIES)
        return night

    def _action_type(self, kind: object) -> type[Action] | None:
        return next((known for known in self.game.action_types if known.kind == kind), None)

    def _target(self, action: EntryAction) -> Entry:
        if not 1 <= action.entry <= self.latest:
            raise Invalid("entry_unknown", "entry")
        entry = self.current(action.entry)
        if entry.number in self.undone or entry.amends in self.undone:
            raise Invalid("entry_undone", "entry")
        return entry

    def _accepted(self, action: Action) -> frozenset[str]:
        """What the table has already let pass for the entry that is being put right."""
        if not isinstance(action, EntryAction):
            return frozenset()
        target = self._target(action)
        return frozenset(mark.reason for mark in self.current(target.amends or target.number).marks)

    def _require_fresh(self, action: Action, car: Colour | None, author: Author) -> None:
        """A tap for one car or entry can name its part, and then belongs there whatever has started since."""
        unseen = self.entries[action.seen :] if action.seen is not None else ()
        if action.part and isinstance(action, CarAction | EntryAction):
            part = self.part_of(self._target(action)) if isinstance(action, EntryAction) else action.part
            taken_back = (self.subject(e) for e in unseen if isinstance(e.fact, Undone))
            if any(e.fact.opens and e.fact.part == part and e.number in self.undone for e in taken_back):
                raise Stale("started_again")
            unseen = tuple(
                entry
                for entry in unseen
                if entry.fact.car == car
                and not entry.cause
                and self.part_of(entry) == part
                and self.game.may_repeat(action, entry.fact)
            )
        elif action.part not in (None, self.game.parts) or any(isinstance(e.fact, Started) for e in unseen):
            raise Stale("started_since")
        if car is None or car not in self.game.drivers:
            return
        if any(entry.fact.car == car and entry.author.seat != author.seat for entry in unseen):
            raise Stale("logged_since", name=self.game.name(car))
