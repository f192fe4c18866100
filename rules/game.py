"""The one interface that both games sit behind, with the seating rules that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from rules import actions, log
from rules.actions import Action
from rules.fields import Colour, Input, Title, parse
from rules.log import Entry, Fact
from rules.refusal import Invalid, Referee

if TYPE_CHECKING:
    from rules.night import Night

Phase = Literal["lobby", "racing", "between", "finished"]
Status = Literal["racing", "finished", "retired", "left"]

SHARED_ACTIONS: tuple[type[Action], ...] = (
    actions.Join,
    actions.Rename,
    actions.Leave,
    actions.LineUp,
    actions.End,
    actions.Configure,
    actions.Undo,
)
SHARED_FACTS: tuple[type[Fact], ...] = (
    log.Joined,
    log.Renamed,
    log.Left,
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
    left: bool = False
    #: Moved by the app, so no phone drives it.
    automatic: bool = False


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """An immutable state of play. `decide` holds every check; `apply` only folds facts and never refuses."""

    id: ClassVar[str]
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

    def route_times(self) -> list[tuple[str, Colour, int]]:
        """Each time that was set on a named route."""
        return []

    @abstractmethod
    def amend(self, action: actions.Amend, target: Entry, night: Night, referee: Referee) -> Fact:
        """The fact that should stand in the place of `target`, which holds its latest amendment."""

    def decide(self, action: Action, night: Night, referee: Referee) -> Fact:
        match action:
            case actions.Join():
                if action.car in self.drivers:
                    raise Invalid("colour_taken", "car", name=self.drivers[action.car].name)
                self.require_open()
                return log.Joined(car=action.car, name=action.name, under_way=self.phase == "racing")
            case actions.Rename():
                return log.Renamed(car=action.car, name=action.name)
            case actions.Leave():
                self.require_present(action.car)
                return log.Left(car=action.car)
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
                return self.with_driver(car, Driver(name))
            case log.Renamed(car=car, name=name) if car in self.drivers:
                return self.with_driver(car, replace(self.drivers[car], name=name))
            case log.Left(car=car) if car in self.drivers:
                return self.with_driver(car, replace(self.drivers[car], left=True))
            case log.LinedUp(order=order):
                return replace(self, lined_up=order)
            case log.Ended():
                return replace(self, ended=True)
            case log.Configured(settings=settings):
                return replace(self, settings=type(self.settings).model_validate(settings))
        return self

    def undo(self, target: Entry, night: Night) -> tuple[int, ...]:
        """The entries that go back when `target` is undone, itself first."""
        # Later entries may depend on a change of settings, such as a stage that it added.
        if isinstance(target.fact, log.Configured):
            raise Invalid("settings_not_undone", "entry")
        later = [entry for entry in night.standing(after=target.number) if entry.cause != target.number]
        if isinstance(target.fact, log.Started) and later:
            raise Invalid("start_has_entries", "entry")
        if isinstance(target.fact, log.Joined):
            own = [entry for entry in later if entry.fact.car == target.fact.car]
            if not all(isinstance(entry.fact, log.Renamed | log.Left) for entry in own):
                raise Invalid("car_has_played", "entry", name=self.drivers[target.fact.car].name)
            return (target.number, *(entry.number for entry in own))
        return (target.number, *(e.number for e in night.standing(target.number) if e.cause == target.number))

    def follow_up(self, night: Night) -> Fact | None:
        """What the app does by itself now. It is asked after every entry until it answers None."""
        return None

    def settings_with(self, changes: Mapping[str, Any]) -> S:
        return parse(type(self.settings), {**self.settings.model_dump(mode="json"), **changes})

    def with_driver(self, car: Colour, driver: Driver) -> Self:
        return replace(self, drivers={**self.drivers, car: driver})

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

    def require_open(self) -> None:
        if self.phase == "finished":
            raise Invalid("night_over")

    def require_present(self, car: Colour) -> None:
        if self.drivers[car].left:
            raise Invalid("gone_home", "car", name=self.drivers[car].name)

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
