"""`GameLog`: a table's append-only log, together with the state of play that it leads to."""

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
#: A full log takes this many more entries to end its stage, race or game, or to undo such an end.
ROOM_TO_END = 20
#: The fewest entries between two checkpoints.
CHECKPOINT_GAP = 8


class Checkpoint(NamedTuple):
    """The state of play after the first `entries` entries. A replay can start here."""

    entries: int
    game: Game[Any]


def _keeps_checkpoint(entries: int, latest: int) -> bool:
    """Whether a log of `latest` entries keeps a checkpoint after its first `entries`.

    The older a checkpoint is, the higher the power of two that must divide its position. So there are few
    checkpoints, and the cost of a replay is in proportion to how far back the correction reaches.
    """
    power_of_two = entries & -entries
    return power_of_two >= CHECKPOINT_GAP and latest - entries < 3 * power_of_two


@dataclass(frozen=True)
class GameLog(Logbook):
    """A logbook and the state of play that it leads to. It is immutable, so each change returns a new one.

    A new action goes through `parse` and `play`. Stored entries go through `extended`. Who may send an action
    is checked by the caller, in `models.table.play`.
    """

    #: The game before its first entry.
    opening: Game[Any]
    #: The game after its latest entry.
    game: Game[Any]
    checkpoints: tuple[Checkpoint, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def open(cls, game_type: type[Game[Any]], set_up: object, seed: int) -> GameLog:
        """An empty log for a new table, with this release's rulebook. Raises `Invalid` for bad settings."""
        game = game_type(settings=game_type.set_up(set_up, game_type.rulebook), seed=seed)
        return cls(game, game)

    def before(self, number: int) -> Game[Any]:
        """The state of play just before entry `number`, with all later undos and amendments in force."""
        applied, game = self._checkpoints_before(number)[-1]
        for entry in filter(self.stands, self.entries[applied : number - 1]):
            game = game.apply(self.current(entry.number))
        return game

    def extended(self, entries: Iterable[Entry], watch: Callable[[Entry], None] | None = None) -> GameLog:
        """This log with more entries, which are already decided and are not checked.

        If one undoes or amends an earlier entry, the log is replayed from the last checkpoint before that
        entry. `watch` is called with each entry before it is applied.
        """
        new = tuple(entries)
        game_log = self.with_entries(new)
        touched = (game_log.subject(entry).number for entry in game_log._touched_by(new))
        checkpoints = self._checkpoints_before(min(touched, default=game_log.latest + 1))
        applied, game = checkpoints[-1]
        for entry in game_log.entries[applied:]:
            if watch:
                watch(entry)
            if game_log.stands(entry):
                game = game.apply(game_log.current(entry.number))
            if _keeps_checkpoint(entry.number, game_log.latest):
                checkpoints.append(Checkpoint(entry.number, game))
        kept = {
            point.entries: point for point in checkpoints if _keeps_checkpoint(point.entries, game_log.latest)
        }
        return replace(game_log, game=game, checkpoints=tuple(kept.values()))

    def _touched_by(self, new: Iterable[Entry]) -> Iterator[Entry]:
        """The new entries, and the entries that they undo or restore."""
        for entry in new:
            yield entry
            if isinstance(undo := entry.fact, Undone):
                yield from (self.entries[number - 1] for number in (*undo.targets, *undo.restores))

    def _checkpoints_before(self, number: int) -> list[Checkpoint]:
        known = (Checkpoint(0, self.opening), *self.checkpoints, Checkpoint(self.latest, self.game))
        return [point for point in known if point.entries < number]

    def parse(self, raw: Mapping[str, Any]) -> Action:
        """The action that a request's fields describe. Raises `Invalid`.

        A request names the part with the game's own word, such as `stage`, which becomes `Action.part`.
        """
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
        """The role that a phone needs in order to send an action."""
        if isinstance(action, EntryAction):
            return self.role_to_correct(self._target(action))
        for_any_seat = isinstance(action, CarAction) and self.game.is_for_any_seat(action.kind, action.car)
        return "seated" if for_any_seat else action.needs

    def role_to_correct(self, entry: Entry) -> Role:
        """The role that a phone needs in order to undo or amend an entry.

        That is "driver", unless logging the entry was for a host alone or for any seated phone.
        """
        fact = self.subject(entry).fact
        if self.game.is_for_any_seat(fact.kind, fact.car):
            return "seated"
        action_type = self._action_type(fact.kind)
        return action_type.role if action_type and action_type.role in ("host", "seated") else "driver"

    def car_of(self, action: Action) -> Colour | None:
        """The car that an action is about. Raises `Invalid` unless that car is at the table or joining."""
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
        """This log with an action decided and logged, or else raise a `Refusal`.

        Any entries that the app makes by itself follow the action's. A correction's entry gets its effect.
        """
        entry = self.as_revealed_by(action).decide(action, author)
        self._require_room(action)
        game_log = self._with_follow_ups(entry)
        if game_log.game.has_more_to_log(action):
            return game_log.play(action.model_copy(update={"id": None}), author)
        if not self.game.corrects(action, entry.fact):
            return game_log
        referee = Referee(action.override, self._accepted_reasons(action), list(entry.marks))
        # The effect leaves out follow-ups, such as a Legend's move, as they have entries of their own.
        now = game_log.game if isinstance(action, EntryAction) else game_log.before(entry.number + 1)
        effect = corrections.effect_of(action, entry, game_log, self.game, now, referee)
        reviewed = replace(entry, effect=effect, marks=tuple(referee.marks))
        if reviewed.marks != entry.marks:
            return self._with_follow_ups(reviewed)
        return replace(game_log, entries=(*self.entries, reviewed, *game_log.entries[entry.number :]))

    def as_revealed_by(self, action: Action) -> GameLog:
        """This log with any secret moves that the action gives away, to decide that action on."""
        game = self.game.as_revealed_by(action)
        return self if game is self.game else replace(self, game=game)

    def decide(self, action: Action, author: Author) -> Entry:
        """The entry that an action would log, or else raise a `Refusal`. A turn's preview stops here."""
        car = self.car_of(action)
        target = self._target(action) if isinstance(action, EntryAction) else None
        unseen = Unseen(self, self.game, action, author)
        unseen.require_no_doubt(car, self.part_of(target) if target else action.part)
        by_others = frozenset(entry.number for entry in unseen.by_other_phones)
        referee = Referee(action.override, self._accepted_reasons(action), unseen=by_others)
        amends = None
        if target and isinstance(action, Undo):
            fact = corrections.decide_undo(self.game, self, target)
        elif target and isinstance(action, Amend):
            amends = target.amends or target.number
            fact = self.game.amend(action, self.current(amends), self.before(amends), referee)
        else:
            fact = self.game.decide(action, self, referee)
        return Entry(self.latest + 1, fact, author, action.id, tuple(referee.marks), amends)

    def _with_follow_ups(self, entry: Entry) -> GameLog:
        game_log = self.extended([entry])
        while game_log.latest < MAX_ENTRIES and (fact := game_log.game.follow_up()) is not None:
            game_log = game_log.extended([Entry(game_log.latest + 1, fact, entry.author, cause=entry.number)])
        return game_log

    def _require_room(self, action: Action) -> None:
        """Raise `TooLarge` if the log is full. The last of `ROOM_TO_END` is reserved for ending the game."""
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

    def _accepted_reasons(self, action: Action) -> frozenset[str]:
        """The reasons that the sender has answered, or that the corrected entry was logged in spite of."""
        target = self._target(action) if isinstance(action, EntryAction) else None
        marks = self.current(target.amends or target.number).marks if target else ()
        return frozenset([*action.answered, *(mark.reason for mark in marks)])
