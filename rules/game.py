"""The one interface that both games sit behind, with the seating rules that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from rules import actions, log
from rules.actions import Action
from rules.effects import Figure, Value
from rules.fields import Colour, Input, Title, parse
from rules.log import Entry, Fact
from rules.refusal import Invalid, Objection, Referee, Stale

if TYPE_CHECKING:
    from rules.night import Night

Phase = Literal["lobby", "racing", "between", "finished"]
Status = Literal["racing", "finished", "retired", "left"]

SHARED_ACTIONS: tuple[type[Action], ...] = (
    actions.Join,
    actions.Rename,
    actions.Leave,
    actions.Return,
    actions.LineUp,
    actions.End,
    actions.Configure,
    actions.Undo,
)
SHARED_FACTS: tuple[type[Fact], ...] = (
    log.Joined,
    log.Renamed,
    log.Left,
    log.Returned,
    log.LinedUp,
    log.Ended,
    log.Configured,
    log.Undone,
)


class Settings(Input):
    """`model_dump(mode="json")` is stored, and must parse again to the same settings."""

    title: Title = ""
    shared_scoring: bool = False


@dataclass(frozen=True, slots=True)
class Driver:
    name: str
    #: The entry that seated them.
    joined: int
    left: bool = False
    #: Moved by the app, so no phone drives it.
    automatic: bool = False


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """An immutable state of play. `decide` holds every check; `apply` only folds facts and never refuses."""

    id: ClassVar[str]
    #: What a night of this game is made of, as its actions name it.
    part_name: ClassVar[str]
    #: The figures that make up a car's result in one part. Once that is over, they stay.
    results: ClassVar[tuple[str, ...]]
    settings_type: ClassVar[type[Settings]]
    action_types: ClassVar[tuple[type[Action], ...]]
    fact_types: ClassVar[tuple[type[Fact], ...]]

    settings: S
    seed: int
    drivers: Mapping[Colour, Driver] = field(default_factory=dict)
    #: The order agreed or drawn for the next start. A game clears it when it starts.
    lined_up: tuple[Colour, ...] = ()
    ended: bool = False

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
    def summary(self) -> dict[str, Any]:
        """The game's part of the JSON state: `order`, `cars` and its own keys."""

    @abstractmethod
    def final_places(self) -> list[tuple[Colour, int]]:
        """Each place in each rally or race that is over."""

    @abstractmethod
    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        """All that a correction could change in each stage or race."""

    def figures(self) -> dict[Figure, Value]:
        figures: dict[Figure, Value] = dict(self.part_figures())
        for car, rank in self.standings.items():
            figures[Figure(car, 0, "seat")] = "left" if self.drivers[car].left else "present"
            figures[Figure(car, 0, "rank")] = rank
        return {**figures, Figure(None, 0, "phase"): self.phase}

    def corrects(self, action: Action, fact: Fact) -> bool:
        """Whether the effect of an action is worth showing."""
        late = fact.part is not None and fact.part <= self.parts - (self.phase == "racing")
        return action.corrects or late or (fact.opens and self.phase == "racing")

    def review(self, entry: Entry, after: Night, referee: Referee) -> Iterator[Objection]:
        """Remark on a correction that has been played on a copy, or object to what came of it."""
        if isinstance(entry.fact, log.Returned):
            yield Objection("back_from_next")

    def may_repeat(self, action: Action, logged: Fact) -> bool:
        """Whether another phone's entry for the same car and part could be this same tap."""
        return True

    def route_times(self) -> list[tuple[str, Colour, int]]:
        """Each time that was set on a named route."""
        return []

    @abstractmethod
    def amend(self, action: actions.Amend, target: Entry, night: Night, referee: Referee) -> Fact:
        """The fact that should stand in the place of `target`, which holds its latest amendment."""

    def decide(self, action: Action, night: Night, referee: Referee) -> Fact:
        match action:
            case actions.Join():
                self.require_stranger(action)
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
                return log.LinedUp(order=self._draw(night), drawn=True)
            case actions.LineUp(order=tuple(order)):
                return log.LinedUp(order=self._whole_order(order))
            case actions.End():
                self.require_open()
                return log.Ended()
            case actions.Configure():
                return log.Configured(settings=self.settings_with(action.settings).model_dump(mode="json"))
        raise Invalid("kind_unknown", "kind")

    def apply(self, entry: Entry) -> Self:
        match entry.fact:
            case log.Joined(car=car, name=name):
                return self.with_driver(car, Driver(name, entry.number))
            case log.Renamed(car=car, name=name) if car in self.drivers:
                return self.with_driver(car, replace(self.drivers[car], name=name))
            case log.Left(car=car) | log.Returned(car=car) if car in self.drivers:
                return self.with_driver(
                    car, replace(self.drivers[car], left=isinstance(entry.fact, log.Left))
                )
            case log.LinedUp(order=order):
                return replace(self, lined_up=order)
            case log.Ended():
                return replace(self, ended=True)
            case log.Configured(settings=settings):
                return replace(self, settings=type(self.settings).model_validate(settings))
        return self

    def undo(self, target: Entry, night: Night) -> tuple[int, ...]:
        """The entries that go back when `target` is undone, itself first."""
        later = [entry for entry in night.standing(after=target.number) if entry.cause != target.number]
        built_on = any(self.bears_on(target.fact, entry.fact) for entry in later)
        if isinstance(target.fact, log.Configured) and built_on:
            raise Invalid("settings_not_undone", "entry")
        if isinstance(target.fact, log.Returned) and built_on:
            raise Invalid("car_has_played", "entry", name=self.name(target.fact.car))
        if isinstance(target.fact, log.Started) and later:
            raise Invalid("start_has_entries", "entry")
        if isinstance(target.fact, log.Joined):
            own = [entry for entry in later if entry.fact.car == target.fact.car]
            if not all(isinstance(entry.fact, log.Renamed | log.Left | log.Returned) for entry in own):
                raise Invalid("car_has_played", "entry", name=self.name(target.fact.car))
            return (target.number, *(entry.number for entry in own))
        return (target.number, *(e.number for e in night.standing(target.number) if e.cause == target.number))

    def bears_on(self, earlier: Fact, later: Fact) -> bool:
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
        return False

    def went_on_without(self, left: Entry, night: Night) -> bool:
        """Once it has, a driver who went home comes back from the next part, and never into this one."""
        return any(entry.fact.opens for entry in night.standing(after=left.number))

    def follow_up(self, night: Night) -> Fact | None:
        """What the app does by itself now. It is asked after every entry until it answers None."""
        return None

    def settings_with(self, changes: Mapping[str, Any]) -> S:
        return parse(type(self.settings), {**self.settings.model_dump(mode="json"), **changes})

    def with_driver(self, car: Colour, driver: Driver) -> Self:
        return replace(self, drivers={**self.drivers, car: driver})

    @cached_property
    def namesakes(self) -> frozenset[Colour]:
        count = Counter(driver.name.casefold() for driver in self.drivers.values())
        return frozenset(car for car, driver in self.drivers.items() if count[driver.name.casefold()] > 1)

    def name(self, car: Colour) -> str:
        """Drivers who share a name are told apart by their colours."""
        name = self.drivers[car].name
        return f"{name} ({car})" if car in self.namesakes else name

    def cars_called(self, name: str) -> list[Colour]:
        drivers = self.drivers.items()
        return [car for car, d in drivers if d.name.casefold() == name.casefold() and not d.automatic]

    @property
    def next_order(self) -> tuple[Colour, ...]:
        """The next start order as it stands: as lined up, with anyone who came since at the back."""
        due = self.due_order
        return tuple(dict.fromkeys([*(car for car in self.lined_up if car in due), *due]))

    def start_order(self, action: actions.Start, night: Night) -> tuple[Colour, ...]:
        if not self.due_order:
            raise Invalid("nobody_to_start")
        if action.order is not None:
            return self._whole_order(action.order)
        if self.phase == "lobby" and not (self.lined_up or action.as_listed):
            return self._draw(night)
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

    def _draw(self, night: Night) -> tuple[Colour, ...]:
        cars = self.due_order
        return tuple(self.random("order", night.latest).sample(cars, len(cars)))

    def _whole_order(self, order: Sequence[Colour]) -> tuple[Colour, ...]:
        if sorted(order) != sorted(self.due_order):
            raise Invalid("order_incomplete", "order")
        return tuple(order)
