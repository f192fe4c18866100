"""The one interface that every game sits behind, with the seating rules that they share."""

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
from rules.outcome import Outcome
from rules.refusal import Invalid, Objection, Referee, Stale
from rules.stored import BOUNDED, Rulebook, Settings

Phase = Literal["lobby", "racing", "between", "finished"]
Status = Literal["racing", "finished", "retired", "left"]


@dataclass(frozen=True, slots=True)
class Driver:
    name: str
    #: The entry that seated them.
    joined: int
    left: bool = False
    #: The tag of the phone that logged their going home.
    sent_by: str = ""
    #: Moved by the app, so no phone drives it.
    automatic: bool = False


def by_kind(*unions: Any) -> dict[str, Any]:
    """The actions or facts in these unions. A later one takes the place of an earlier one of its kind."""
    return {member.kind: member for union in unions for member in get_args(union) or (union,)}


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """An immutable state of play. `decide` holds every check; `apply` only folds facts and never refuses."""

    id: ClassVar[str]
    #: What a night of this game is made of, as its actions name it.
    part_name: ClassVar[str]
    #: The figures that make up a car's result in one part. Once that is over, they stay.
    results: ClassVar[tuple[str, ...]]
    #: Its settings as they are sent, and as they are stored.
    set_up_type: ClassVar[type[SetUp]]
    settings_type: ClassVar[type[Settings]]
    #: The figures that a new night is opened with.
    rulebook: ClassVar[Rulebook]
    action_types: ClassVar[Mapping[str, type[Action]]] = by_kind(actions.Shared, actions.Undo)
    fact_types: ClassVar[Mapping[str, type[Fact]]] = by_kind(log.Shared)
    #: The kinds of fact that name a stage or race, and yet put nothing on its board.
    not_driving: ClassVar[tuple[str, ...]] = ("enter", "retire")

    settings: S
    seed: int
    drivers: Mapping[Colour, Driver] = field(default_factory=dict)
    #: The order agreed or drawn for the next start. A game clears it when it starts.
    lined_up: tuple[Colour, ...] = ()
    ended: bool = False

    @classmethod
    def set_up(cls, given: object, rulebook: Rulebook, present: Settings | None = None) -> S:
        """Check settings that were sent, for a new night or on top of those that one has."""
        whole = parse(cls.set_up_type, given).applied_to(present.model_dump(mode="json") if present else {})
        return cast(S, parse(cls.settings_type, {**whole, "rulebook": rulebook}, BOUNDED))

    @classmethod
    def out_of_reach(cls, entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
        """Each entry and field of an imported log that no tap could have led to from those before it."""
        return iter(())

    @property
    @abstractmethod
    def phase(self) -> Phase: ...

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
        """Every car's rank for the whole night, best first."""

    @abstractmethod
    def status(self, car: Colour) -> Status:
        """In the latest stage or race."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The game's part of the JSON state: `order`, `cars` and its own keys."""

    @abstractmethod
    def final_places(self) -> list[tuple[Colour, int]]:
        """Each place in each rally or race that is over."""

    @abstractmethod
    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        """All that a correction could change in each stage or race."""

    @property
    def parts_over(self) -> int:
        return self.parts - (self.phase == "racing")

    def figures(self) -> dict[Figure, Value]:
        figures: dict[Figure, Value] = dict(self.part_figures())
        for car, rank in self.standings.items():
            figures[Figure(car, 0, "seat")] = "left" if self.drivers[car].left else "present"
            figures[Figure(car, 0, "rank")] = rank
        return {**figures, Figure(None, 0, "phase"): self.phase}

    def corrects(self, action: Action, fact: Fact) -> bool:
        """Whether the effect of an action is worth showing."""
        late = fact.part is not None and fact.part <= self.parts_over
        return action.corrects or late or (fact.opens and self.phase == "racing")

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        """Remark on a correction that has been played on a copy, or object to what came of it."""
        if isinstance(entry.fact, log.Returned):
            yield Objection("back_from_next")

    def may_repeat(self, action: Action, logged: Fact) -> bool:
        """Whether another phone's entry for the same car and part could be this same tap."""
        return True

    def require_uncrossed(self, action: Action, unseen: Fact) -> None:
        """Raise `Stale` if what another phone has logged or put right since leaves an action in doubt."""

    def is_for_any_seat(self, kind: str, car: Colour | None) -> bool:
        """Whether any seated phone may log, and put right, what is otherwise for that car's driver."""
        return False

    def route_times(self) -> list[tuple[str, Colour, int]]:
        """Each time that was set on a named route."""
        return []

    @property
    def box(self) -> str:
        """Which of the game's boxes is played with, if it has several."""
        return ""

    def outcomes(self) -> list[Outcome]:
        """Each rally or race that is over. A game that has several in a night gives its own."""
        ranks = dict(self.final_places())
        return [Outcome(1, self.parts, self.settings.title, ranks)] if ranks else []

    def reusable_setups(self) -> dict[str, Any]:
        """What later nights may be offered from this one, as JSON by name."""
        return {}

    def set_up_again(self) -> dict[str, Any]:
        """The settings of a new night like this one."""
        return self.settings.model_dump(mode="json")

    def amend(self, action: actions.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        """The fact to stand in the place of `target`, as that now reads. `then` is the game before it."""
        raise Invalid("cannot_amend", "entry")

    def decide(self, action: Action, logbook: Logbook, referee: Referee) -> Fact:
        assert isinstance(action, actions.Shared), action
        match action:
            case actions.Join():
                self.require_stranger(action)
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
                return log.LinedUp(order=self._draw(logbook), drawn=True)
            case actions.LineUp():
                return log.LinedUp(order=self._whole_order(action.order or ()))
            case actions.End():
                self.require_open()
                return log.Ended()
            case actions.Configure():
                return log.Configured(settings=self.settings_with(action.settings))
            case _:
                assert_never(action)

    def apply(self, entry: Entry) -> Self:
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
        """The entries that go back when `target` is undone, itself first."""
        later = [entry for entry in logbook.standing(after=target.number) if entry.cause != target.number]
        built_on = any(self.affects(target.fact, entry.fact) for entry in later)
        if isinstance(target.fact, log.Configured) and built_on:
            raise Invalid("settings_not_undone", "entry")
        if isinstance(target.fact, log.Returned) and built_on:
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
        """What belongs to its stage or race goes with it. Coming, going and the set-up stay."""
        part, later = logbook.part_of(start), list(logbook.standing(after=start.number))
        own = [entry for entry in later if entry.cause == start.number or (entry.fact.part or 0) >= part]
        if any(map(self._is_play, own)) or any(isinstance(entry.fact, log.Ended) for entry in later):
            raise Invalid("start_has_entries", "entry")
        return [entry.number for entry in own]

    def _is_play(self, entry: Entry) -> bool:
        """Whether someone logged it as happening on the board."""
        return bool(entry.fact.part) and not entry.cause and entry.fact.kind not in self.not_driving

    def affects(self, earlier: Fact, later: Fact) -> bool:
        """Whether a later fact was decided with an earlier one in place, or in its absence."""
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

    def went_on_without(self, left: Entry, logbook: Logbook) -> bool:
        """Once it has, a driver who went home comes back from the next part, and never into this one."""
        return any(entry.fact.opens for entry in logbook.standing(after=left.number))

    def follow_up(self) -> Fact | None:
        """What the app does by itself now. It is asked after every entry until it answers None."""
        return None

    def settings_with(self, changes: Mapping[str, Any]) -> S:
        return self.set_up(changes, self.settings.rulebook, self.settings)

    def with_driver(self, car: Colour, driver: Driver) -> Self:
        return replace(self, drivers={**self.drivers, car: driver})

    @property
    def people(self) -> dict[Colour, Driver]:
        return {car: driver for car, driver in self.drivers.items() if not driver.automatic}

    @cached_property
    def namesakes(self) -> frozenset[Colour]:
        count = Counter(names.normalised(driver.name) for driver in self.drivers.values())
        return frozenset(
            car for car, driver in self.drivers.items() if count[names.normalised(driver.name)] > 1
        )

    def name(self, car: Colour) -> str:
        """Drivers who share a name are told apart by their colours."""
        name = self.drivers[car].name
        return f"{name} ({car})" if car in self.namesakes else name

    def cars_called(self, name: str) -> list[Colour]:
        """The people whose names look like this one, with those who spell it the same first."""
        alike = (car for car, one in self.people.items() if names.skeleton(one.name) == names.skeleton(name))
        return sorted(
            alike, key=lambda car: names.normalised(self.drivers[car].name) != names.normalised(name)
        )

    @property
    def next_order(self) -> tuple[Colour, ...]:
        """The next start order as it stands: as lined up, with anyone who came since at the back."""
        due = self.due_order
        return tuple(dict.fromkeys([*(car for car in self.lined_up if car in due), *due]))

    def start_order(self, action: actions.Start, logbook: Logbook) -> tuple[Colour, ...]:
        if not self.due_order:
            raise Invalid("nobody_to_start")
        if action.order is not None:
            return self._whole_order(action.order)
        if self.phase == "lobby" and not (self.lined_up or action.as_listed):
            return self._draw(logbook)
        return self.next_order

    def require_stranger(self, join: actions.Join) -> None:
        if not join.namesake and (known := self.cars_called(join.name)):
            raise Stale("name_taken", "name", name=self.drivers[known[0]].name)

    def require_open(self) -> None:
        if self.phase == "finished":
            raise Invalid("night_over")

    def require_present(self, car: Colour) -> None:
        if self.drivers[car].left:
            raise Invalid("gone_home", "car", name=self.name(car))

    def random(self, *purpose: int | str) -> Random:
        """Draws that come out the same whenever they are made for the same purpose."""
        return Random(f"{self.seed}:{purpose}")

    def _with_changed_driver(self, car: Colour, **changes: Any) -> Self:
        return self.with_driver(car, replace(self.drivers[car], **changes)) if car in self.drivers else self

    def _draw(self, logbook: Logbook) -> tuple[Colour, ...]:
        cars = self.due_order
        return tuple(self.random("order", logbook.latest).sample(cars, len(cars)))

    def _whole_order(self, order: Sequence[Colour]) -> tuple[Colour, ...]:
        if sorted(order) != sorted(self.due_order):
            raise Invalid("order_incomplete", "order")
        return tuple(order)


#: By their ids.
Games = Mapping[str, type[Game[Any]]]


def require_results(game: Game[Any]) -> None:
    """Results are worked out when they are asked for, so nonsense that folds may fail only then."""
    for work_out in (game.summary, game.figures, game.final_places, game.route_times):
        work_out()
