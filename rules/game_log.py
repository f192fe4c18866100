"""A night: a table's append-only log, and the state of play that follows from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules import corrections
from rules.actions import Action, Amend, CarAction, End, EntryAction, Join, Role, Undo
from rules.colours import Colour
from rules.fields import parse
from rules.game import Game
from rules.log import Author, Entry, Undone
from rules.logbook import Logbook
from rules.refusal import Invalid, Referee, TooLarge
from rules.unseen import Unseen

MAX_ENTRIES = 10_000
#: A full log still has this much room for ending its stage or race and its night, and for undoing that.
ROOM_TO_END = 20
CHECKPOINT_GAP = 8


class Checkpoint(NamedTuple):
    """The game after this many entries, as they now read."""

    entries: int
    game: Game[Any]


def _worth_keeping(entries: int, latest: int) -> bool:
    """They thin out with age. So there are few, and a replay is in step with how far back it reaches."""
    roundness = entries & -entries
    return roundness >= CHECKPOINT_GAP and latest - entries < 3 * roundness


@dataclass(frozen=True)
class GameLog(Logbook):
    #: The game before its first entry.
    opening: Game[Any]
    game: Game[Any]
    checkpoints: tuple[Checkpoint, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def open(cls, game_type: type[Game[Any]], set_up: object, seed: int) -> GameLog:
        """A new night, by today's rulebook."""
        game = game_type(settings=game_type.set_up(set_up, game_type.rulebook), seed=seed)
        return cls(game, game)

    def before(self, number: int) -> Game[Any]:
        """The game as it stood before an entry."""
        folded, game = self._checkpoints_before(number)[-1]
        for entry in filter(self.stands, self.entries[folded : number - 1]):
            game = game.apply(self.current(entry.number))
        return game

    def extended(self, entries: Iterable[Entry], watch: Callable[[Entry], None] | None = None) -> GameLog:
        """Fold in entries that are already decided. `watch` is shown each entry before it is folded."""
        new = tuple(entries)
        game_log = self.written(new)
        reached = (game_log.subject(entry).number for entry in game_log._reached_by(new))
        checkpoints = self._checkpoints_before(min(reached, default=game_log.latest + 1))
        folded, game = checkpoints[-1]
        for entry in game_log.entries[folded:]:
            if watch:
                watch(entry)
            if game_log.stands(entry):
                game = game.apply(game_log.current(entry.number))
            if _worth_keeping(entry.number, game_log.latest):
                checkpoints.append(Checkpoint(entry.number, game))
        kept = {
            point.entries: point for point in checkpoints if _worth_keeping(point.entries, game_log.latest)
        }
        return replace(game_log, game=game, checkpoints=tuple(kept.values()))

    def _reached_by(self, new: Iterable[Entry]) -> Iterator[Entry]:
        for entry in new:
            yield entry
            if isinstance(undo := entry.fact, Undone):
                yield from (self.entries[number - 1] for number in (*undo.targets, *undo.restores))

    def _checkpoints_before(self, number: int) -> list[Checkpoint]:
        known = (Checkpoint(0, self.opening), *self.checkpoints, Checkpoint(self.latest, self.game))
        return [point for point in known if point.entries < number]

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
        if isinstance(action, EntryAction):
            return self.role_over(self._target(action))
        for_any_seat = isinstance(action, CarAction) and self.game.is_for_any_seat(action.kind, action.car)
        return "seated" if for_any_seat else action.needs

    def role_over(self, entry: Entry) -> Role:
        """An entry is its driver's to put right, unless logging it was for the host alone or for any seat."""
        fact = self.subject(entry).fact
        if self.game.is_for_any_seat(fact.kind, fact.car):
            return "seated"
        logged_by = self._action_type(fact.kind)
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

    def play(self, action: Action, author: Author) -> GameLog:
        """Decide an action and log it, with its effect and what it sets off. A refusal changes nothing."""
        entry = self.decide(action, author)
        self._require_room(action)
        game_log = self._with(entry)
        if not self.game.corrects(action, entry.fact):
            return game_log
        referee = Referee(action.override, self._accepted(action), list(entry.marks))
        # What the app then does by itself, such as a Legend's move, has an entry of its own.
        now = game_log.game if isinstance(action, EntryAction) else game_log.before(entry.number + 1)
        effect = corrections.effect_of(action, entry, game_log, self.game, now, referee)
        reviewed = replace(entry, effect=effect, marks=tuple(referee.marks))
        if reviewed.marks != entry.marks:
            return self._with(reviewed)
        return replace(game_log, entries=(*self.entries, reviewed, *game_log.entries[entry.number :]))

    def decide(self, action: Action, author: Author) -> Entry:
        """The entry that an action would log. A turn's preview calls this and stops here."""
        car = self.car_of(action)
        target = self._target(action) if isinstance(action, EntryAction) else None
        unseen = Unseen(self, self.game, action, author)
        unseen.require_no_doubt(car, self.part_of(target) if target else action.part)
        theirs = frozenset(entry.number for entry in unseen.by_other_phones)
        referee = Referee(action.override, self._accepted(action), unseen=theirs)
        amends = None
        if target and isinstance(action, Undo):
            fact = corrections.undoing(self.game, self, target)
        elif target and isinstance(action, Amend):
            amends = target.amends or target.number
            fact = self.game.amend(action, self.current(amends), self.before(amends), referee)
        else:
            fact = self.game.decide(action, self, referee)
        return Entry(self.latest + 1, fact, author, action.id, tuple(referee.marks), amends)

    def _with(self, entry: Entry) -> GameLog:
        game_log = self.extended([entry])
        while game_log.latest < MAX_ENTRIES and (fact := game_log.game.follow_up()) is not None:
            game_log = game_log.extended([Entry(game_log.latest + 1, fact, entry.author, cause=entry.number)])
        return game_log

    def _require_room(self, action: Action) -> None:
        """The very last entry is kept for the end of the night."""
        if self.latest < MAX_ENTRIES:
            return
        undone = self.subject(self._target(action)) if isinstance(action, Undo) else None
        about = self._action_type(undone.fact.kind) if undone else type(action)
        room = ROOM_TO_END - (not isinstance(action, End)) if about and about.closes else 0
        if self.latest >= MAX_ENTRIES + room:
            raise TooLarge("log_full", most=MAX_ENTRIES)

    def _action_type(self, kind: object) -> type[Action] | None:
        return self.game.action_types.get(kind) if isinstance(kind, str) else None

    def _target(self, action: EntryAction) -> Entry:
        if not 1 <= action.entry <= self.latest:
            raise Invalid("entry_unknown", "entry")
        entry = self.current(action.entry)
        if entry.number in self.undone or entry.amends in self.undone:
            raise Invalid("entry_undone", "entry")
        return entry

    def _accepted(self, action: Action) -> frozenset[str]:
        """What the table has already let pass, for a batch of taps or the entry that is put right."""
        target = self._target(action) if isinstance(action, EntryAction) else None
        marks = self.current(target.amends or target.number).marks if target else ()
        return frozenset([*action.answered, *(mark.reason for mark in marks)])
