"""`Game`, the base class of every game, with the rules they share: joining, leaving, start order and undo."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, assert_never, cast, get_args

from rules import actions, log, names
from rules.actions import Action
from rules.colours import COLOURS, Colour
from rules.effects import Figure, Value
from rules.fields import SetUp, parse
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.outcome import Course, Drive, Outcome
from rules.refusal import Invalid, Objection, Referee, Stale
from rules.solo import SoloResult
from rules.stored import BOUNDED, Rulebook, Settings

Phase = Literal["lobby", "racing", "between", "finished"]
Status = Literal["racing", "finished", "retired", "left"]


@dataclass(frozen=True, slots=True)
class Driver:
    """The person in one car, or an automatic driver that the app moves."""

    name: str
    #: The number of the entry with which the driver joined.
    joined: int
    left: bool = False
    #: The tag of the phone that logged that the driver went home.
    sent_by: str = ""
    #: No phone drives an automatic car.
    automatic: bool = False


def by_kind(*unions: Any) -> dict[str, Any]:
    """The action or fact classes in these unions, by `kind`. Of two with the same kind, the later wins."""
    return {member.kind: member for union in unions for member in get_args(union) or (union,)}


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """The state of play at one moment. It is immutable, and `S` is the type of its settings.

    Play takes two steps. `decide` checks an action and works out its fact, and holds every check. `apply`
    makes the next state from a logged fact and never refuses, so a stricter rule in a later release cannot
    break a stored log. `GameLog` calls both.

    A game subclasses this, sets the class variables and implements the abstract methods. It extends `decide`
    and `apply` for its own actions and facts, and passes the shared ones to `super()`. tests/sprint/rules.py
    is the smallest example.
    """

    #: The game's name in URLs, in the database and in exports.
    id: ClassVar[str]
    #: The game's word for a part, "stage" or "race". Actions send the part's number under this name.
    part_name: ClassVar[str]
    #: The names of the figures that make up a car's result in one part. Once the part is over, a correction
    #: to another part that changes one of them meets an objection.
    results: ClassVar[tuple[str, ...]]
    #: The types of the settings as they are sent, and as they are stored.
    set_up_type: ClassVar[type[SetUp]]
    settings_type: ClassVar[type[Settings]]
    #: The rulebook that a new table gets. An open table's own is `settings.rulebook`.
    rulebook: ClassVar[Rulebook]
    #: Every action that the game takes and every fact that its log can hold, by kind.
    action_types: ClassVar[Mapping[str, type[Action]]] = by_kind(actions.Shared, actions.Undo)
    fact_types: ClassVar[Mapping[str, type[Fact]]] = by_kind(log.Shared)
    #: The kinds of fact that name a stage or race but are not play in it. They do not block the undo of a
    #: start or a join.
    non_play_kinds: ClassVar[tuple[str, ...]] = ("enter", "retire")
    #: The game gives a `course` and `drives`, so it can be a rally of the week.
    is_timed: ClassVar[bool] = False
    #: The kinds of action, besides `configure`, that change the course.
    course_kinds: ClassVar[tuple[str, ...]] = ()
    #: How many cars come in the game's box.
    cars_in_the_box: ClassVar[int] = 6

    settings: S
    #: The source of every random draw. See `random`.
    seed: int
    drivers: Mapping[Colour, Driver] = field(default_factory=dict)
    #: The order agreed or drawn for the next start. A game clears it when it starts.
    lined_up: tuple[Colour, ...] = ()
    #: An `End` action has been logged.
    ended: bool = False

    @classmethod
    def set_up(cls, given: object, rulebook: Rulebook, present: Settings | None = None) -> S:
        """Check settings that were sent, and return them as they are stored. Raises `Invalid`.

        They are laid over the `present` settings, or over the defaults for a new table.
        """
        whole = parse(cls.set_up_type, given).applied_to(present.model_dump(mode="json") if present else {})
        return cast(S, parse(cls.settings_type, {**whole, "rulebook": rulebook}, BOUNDED))

    @classmethod
    def impossible_values(cls, entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
        """The (entry number, field) of each value in an imported log that real play could not have led to."""
        return iter(())

    @property
    @abstractmethod
    def phase(self) -> Phase:
        """Where play stands. "between" is after one stage or race and before the next."""

    @property
    @abstractmethod
    def parts(self) -> int:
        """How many stages or races have begun."""

    @property
    @abstractmethod
    def due_order(self) -> tuple[Colour, ...]:
        """The cars that will take the next start, in the order that the rules give them."""

    @property
    @abstractmethod
    def standings(self) -> Mapping[Colour, int | None]:
        """Every car's rank over all stages or races so far, best first."""

    @abstractmethod
    def status(self, car: Colour) -> Status:
        """The car's status in the latest stage or race."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The game's share of the JSON state in docs/api.md: `order`, `cars` and any fields of its own."""

    @abstractmethod
    def final_places(self) -> list[tuple[Colour, int]]:
        """A (car, place) pair for each place in each rally or race that is over."""

    @abstractmethod
    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        """Every figure of a stage or race that a correction could change, with its value."""

    @property
    def parts_over(self) -> int:
        """How many stages or races have ended."""
        return self.parts - (self.phase == "racing")

    def figures(self) -> dict[Figure, Value]:
        """Every figure that is compared to find a correction's effect."""
        figures: dict[Figure, Value] = dict(self.part_figures())
        for car, rank in self.standings.items():
            figures[Figure(car, 0, "seat")] = "left" if self.drivers[car].left else "present"
            figures[Figure(car, 0, "rank")] = rank
        return {**figures, Figure(None, 0, "phase"): self.phase}

    def corrects(self, action: Action, fact: Fact) -> bool:
        """Whether an action is a correction, whose effect is worked out and shown.

        Besides the actions that always correct, that is one for a part that is over, or a start that cuts the
        running part short.
        """
        late = fact.part is not None and fact.part <= self.parts_over
        return action.corrects or late or (fact.opens and self.phase == "racing")

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        """Yield remarks for a correction's effect, or object to its outcome through the referee.

        `self` is the game before the correction and `now` the game after it. `subject` is the entry that
        `entry` undoes or amends, or else `entry` itself.
        """
        if isinstance(entry.fact, log.Returned):
            yield Objection("back_from_next")

    def may_repeat(self, action: Action, logged: Fact) -> bool:
        """Whether `logged`, from another phone for the same car and part, could record this same action."""
        return True

    def require_no_conflict(self, action: Action, unseen: Fact) -> None:
        """Raise `Stale` if the action conflicts with a fact that its sender had not seen.

        `unseen` is a fact that another phone has since logged, amended or undone.
        """

    def is_for_any_seat(self, kind: str, car: Colour | None) -> bool:
        """Whether any seated phone, and not only the driver's, may log and correct this kind for this car."""
        return False

    def route_times(self) -> list[tuple[str, Colour, int]]:
        """A (route, car, seconds) for each time that was set on a named route."""
        return []

    def solo_results(self) -> list[SoloResult]:
        """The result of each stage or race that one person drove with no other person, in order."""
        return []

    @property
    def box(self) -> str:
        """The id of the edition in play, or "" if the game has only one."""
        return ""

    def outcomes(self) -> list[Outcome]:
        """Each rally or race that is over. A game with several results at one table overrides this."""
        ranks = dict(self.final_places())
        return [Outcome(1, self.parts, self.settings.title, ranks)] if ranks else []

    def course(self) -> Course:
        return Course()

    def drives(self) -> dict[Colour, Drive]:
        return {}

    def reusable_setups(self) -> dict[str, Any]:
        """What later tables can reuse from this one, such as pace notes, as JSON by name."""
        return {}

    def set_up_again(self) -> dict[str, Any]:
        """The settings for the table that "Play again" opens, in the form that `set_up` takes."""
        return self.settings.model_dump(mode="json")

    def amend(self, action: actions.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        """The fact that replaces the fact of `target`. Raises `Invalid` if that entry cannot be amended.

        `target` has any earlier amendment in place, and `then` is the game just before `target` was logged.
        """
        raise Invalid("cannot_amend", "entry")

    def decide(self, action: Action, logbook: Logbook, referee: Referee) -> Fact:
        """Check an action and return the fact to log for it, or raise a `Refusal`. Nothing is changed.

        A broken rule that the players may log anyway goes to `referee.object`. The caller has already checked
        that the sender is allowed to send the action, and that its car is at the table.
        """
        assert isinstance(action, actions.Shared), action
        match action:
            case actions.Join():
                self.require_new_name(action)
                if len(self.drivers) == len(COLOURS):
                    raise Invalid("no_car_left", "car")
                if action.car in self.drivers:
                    raise Invalid("colour_taken", "car", name=self.name(action.car))
                self.require_open()
                return log.Joined(car=action.car, name=action.name, under_way=self.phase == "racing")
            case actions.Rename():
                return log.Renamed(car=action.car, name=action.name)
            case actions.Leave():
                self.require_present(action.car)
                return log.Left(car=action.car)
            case actions.Return():
                if not self.drivers[action.car].left:
                    raise Invalid("not_gone_home", "car", name=self.name(action.car))
                return log.Returned(car=action.car)
            case actions.LineUp(order=None):
                return log.LinedUp(order=self._draw_order(logbook), drawn=True)
            case actions.LineUp():
                return log.LinedUp(order=self._checked_order(action.order or ()))
            case actions.End():
                self.require_open()
                return log.Ended()
            case actions.Configure():
                return log.Configured(settings=self.settings_with(action.settings))
            case _:
                assert_never(action)

    def apply(self, entry: Entry) -> Self:
        """The state of play after an entry. It trusts the entry's fact, and never refuses."""
        fact = entry.fact
        assert isinstance(fact, log.Shared), fact
        match fact:
            case log.Joined():
                return self.with_driver(fact.car, Driver(fact.name, entry.number))
            case log.Renamed():
                return self._with_changed_driver(fact.car, name=fact.name)
            case log.Left():
                return self._with_changed_driver(fact.car, left=True, sent_by=entry.author.seat)
            case log.Returned():
                return self._with_changed_driver(fact.car, left=False, sent_by="")
            case log.LinedUp():
                return replace(self, lined_up=fact.order)
            case log.Ended():
                return replace(self, ended=True)
            case log.Configured():
                return replace(self, settings=cast(S, fact.settings))
            case log.Undone():
                return self
            case _:
                assert_never(fact)

    def undo(self, target: Entry, logbook: Logbook) -> tuple[int, ...]:
        """The numbers of the entries that are undone along with `target`, starting with its own.

        Raises `Invalid` if later play depends on the target.
        """
        later = [entry for entry in logbook.standing(after=target.number) if entry.cause != target.number]
        is_depended_on = any(self.affects(target.fact, entry.fact) for entry in later)
        if isinstance(target.fact, log.Configured) and is_depended_on:
            raise Invalid("settings_not_undone", "entry")
        if isinstance(target.fact, log.Returned) and is_depended_on:
            raise Invalid("car_has_played", "entry", name=self.name(target.fact.car))
        if isinstance(target.fact, log.Started):
            return (target.number, *self._undone_with_start(target, logbook))
        if isinstance(target.fact, log.Joined):
            own = [entry for entry in later if entry.fact.car == target.fact.car]
            if any(map(self._is_play, own)):
                raise Invalid("car_has_played", "entry", name=self.name(target.fact.car))
            return (target.number, *(entry.number for entry in own))
        return (
            target.number,
            *(e.number for e in logbook.standing(target.number) if e.cause == target.number),
        )

    def _undone_with_start(self, start: Entry, logbook: Logbook) -> list[int]:
        """The entries of the stage or race that `start` began. Joins, leaves and settings are not undone."""
        part, later = logbook.part_of(start), list(logbook.standing(after=start.number))
        own = [entry for entry in later if entry.cause == start.number or (entry.fact.part or 0) >= part]
        if any(map(self._is_play, own)) or any(isinstance(entry.fact, log.Ended) for entry in later):
            raise Invalid("start_has_entries", "entry")
        return [entry.number for entry in own]

    def _is_play(self, entry: Entry) -> bool:
        """Whether a person logged the entry as something that happened on the board."""
        return bool(entry.fact.part) and not entry.cause and entry.fact.kind not in self.non_play_kinds

    def affects(self, earlier: Fact, later: Fact) -> bool:
        """Whether `later` could have been decided differently with `earlier` undone, or restored."""
        match earlier:
            case Fact(opens=True, part=int(part)):
                return not isinstance(later, log.Renamed) and (later.part or part) >= part
            case log.Joined():
                return later.car == earlier.car
            case log.Left() | log.Returned():
                return later.opens or (later.car == earlier.car and not isinstance(later, log.Renamed))
            case log.Configured():
                return later.opens or isinstance(later, log.Configured)
            case log.Ended():
                return later.opens or isinstance(later, log.Joined | log.Ended)
            case _:
                return False

    def play_went_on_since(self, left: Entry, logbook: Logbook) -> bool:
        """Whether play has gone on since the entry `left`, in which a driver went home.

        If it has, undoing that entry brings the driver back from the next stage or race, not into this one.
        """
        return any(entry.fact.opens for entry in logbook.standing(after=left.number))

    def follow_up(self) -> Fact | None:
        """The fact that the app should log next by itself, such as a Legend's move, or None.

        `GameLog` calls this after every entry, until it returns None.
        """
        return None

    def as_revealed_by(self, action: Action) -> Self:
        """The game on which an action is decided when it is logged. A preview is not shown this.

        It can hold moves that were secret until this action, which `follow_up` then logs.
        """
        return self

    def has_more_to_log(self, action: Action) -> bool:
        """Whether an action that has just been logged should be decided again, for one more entry."""
        return False

    def settings_with(self, changes: Mapping[str, Any]) -> S:
        """The table's settings with some changes, which are checked. Raises `Invalid`."""
        return self.set_up(changes, self.settings.rulebook, self.settings)

    def with_driver(self, car: Colour, driver: Driver) -> Self:
        return replace(self, drivers={**self.drivers, car: driver})

    @property
    def people(self) -> dict[Colour, Driver]:
        """The drivers who are not automatic."""
        return {car: driver for car, driver in self.drivers.items() if not driver.automatic}

    @cached_property
    def namesakes(self) -> frozenset[Colour]:
        """The cars whose drivers have the same name as another driver."""
        count = Counter(names.normalised(driver.name) for driver in self.drivers.values())
        return frozenset(
            car for car, driver in self.drivers.items() if count[names.normalised(driver.name)] > 1
        )

    def name(self, car: Colour) -> str:
        """The name of a car's driver, with the colour added if another driver has the same name."""
        name = self.drivers[car].name
        return f"{name} ({car})" if car in self.namesakes else name

    def cars_called(self, name: str) -> list[Colour]:
        """The cars of the people whose names look like `name`, with exact matches first."""
        alike = (car for car, one in self.people.items() if names.skeleton(one.name) == names.skeleton(name))
        return sorted(
            alike, key=lambda car: names.normalised(self.drivers[car].name) != names.normalised(name)
        )

    @property
    def next_order(self) -> tuple[Colour, ...]:
        """The order for the next start: the cars as they were lined up, then any others in due order."""
        due = self.due_order
        return tuple(dict.fromkeys([*(car for car in self.lined_up if car in due), *due]))

    def start_order(self, action: actions.Start, logbook: Logbook) -> tuple[Colour, ...]:
        """The order in which a `Start` action starts the cars. Raises `Invalid`."""
        if not self.due_order:
            raise Invalid("nobody_to_start")
        if action.order is not None:
            return self._checked_order(action.order)
        if self.phase == "lobby" and not (self.lined_up or action.as_listed):
            return self._draw_order(logbook)
        return self.next_order

    def require_new_name(self, join: actions.Join) -> None:
        """Raise `Stale` if the joining driver may be at the table already, judging by the name."""
        if not join.namesake and (known := self.cars_called(join.name)):
            raise Stale("name_taken", "name", name=self.drivers[known[0]].name)

    def require_open(self) -> None:
        """Raise `Invalid` if the game is finished."""
        if self.phase == "finished":
            raise Invalid("night_over")

    def require_present(self, car: Colour) -> None:
        """Raise `Invalid` if the car's driver has gone home."""
        if self.drivers[car].left:
            raise Invalid("gone_home", "car", name=self.name(car))

    def random(self, *purpose: int | str) -> Random:
        """A random generator that always gives the same draws for the same seed and purpose."""
        return Random(f"{self.seed}:{purpose}")

    def _with_changed_driver(self, car: Colour, **changes: Any) -> Self:
        return self.with_driver(car, replace(self.drivers[car], **changes)) if car in self.drivers else self

    def _draw_order(self, logbook: Logbook) -> tuple[Colour, ...]:
        cars = self.due_order
        return tuple(self.random("order", logbook.latest).sample(cars, len(cars)))

    def _checked_order(self, order: Sequence[Colour]) -> tuple[Colour, ...]:
        if sorted(order) != sorted(self.due_order):
            raise Invalid("order_incomplete", "order")
        return tuple(order)


#: Game classes by their ids.
Games = Mapping[str, type[Game[Any]]]


def require_results(game: Game[Any]) -> None:
    """Work out all of a game's results, so that a damaged log fails here and not on a later page.

    Results are worked out on demand, so a nonsensical fact can be applied without any error.
    """
    for work_out in (game.summary, game.figures, game.final_places, game.route_times):
        work_out()
