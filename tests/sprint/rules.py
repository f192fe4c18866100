from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from rules import actions, log
from rules.effects import Figure
from rules.fields import SetUp, Whole
from rules.game import Game, by_kind
from rules.refusal import Invalid
from rules.stored import Rulebook, Settings, within


class SprintRulebook(Rulebook):
    line: Annotated[int, within(1, 99)] = 10


class Roll(actions.CarAction):
    kind = "roll"

    pips: Annotated[Whole, Field(ge=1, le=6)]


@dataclass(frozen=True, kw_only=True)
class SprintStarted(log.Started):
    part = 1


@dataclass(frozen=True, kw_only=True)
class Rolled(log.CarFact):
    kind = "roll"
    part = 1

    pips: Annotated[int, within(1, 6)]


@dataclass(frozen=True, kw_only=True)
class Sprint(Game[Settings]):
    id = "sprint"
    part_name = "sprint"
    results = ("space",)
    set_up_type = SetUp
    settings_type = Settings
    rulebook = SprintRulebook(line=10)
    action_types = by_kind(actions.Shared, actions.Undo, actions.Start, Roll)
    fact_types = by_kind(log.Shared, SprintStarted, Rolled)

    parts: int = 0
    rolls: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    def space(self, car):
        return sum(self.rolls.get(car, ()))

    @property
    def phase(self):
        if self.ended or any(self.space(car) >= self.settings.rulebook.line for car in self.drivers):
            return "finished"
        return "racing" if self.parts else "lobby"

    @property
    def due_order(self):
        return tuple(car for car, driver in self.drivers.items() if not driver.left)

    @property
    def standings(self):
        ranks = {car: 1 + sum(self.space(c) > self.space(car) for c in self.drivers) for car in self.drivers}
        return dict(sorted(ranks.items(), key=lambda item: item[1]))

    def status(self, car):
        return "left" if self.drivers[car].left else "finished" if self.phase == "finished" else "racing"

    def summary(self):
        cars = {car: {"name": self.name(car), "space": self.space(car)} for car in self.drivers}
        return {"order": list(self.next_order), "cars": cars}

    def final_places(self):
        return list(self.standings.items()) if self.parts and self.phase == "finished" else []

    def part_figures(self):
        return ((Figure(car, 1, "space"), self.space(car)) for car in self.drivers if self.parts)

    def decide(self, action, book, referee):
        if isinstance(action, actions.Shared):
            return super().decide(action, book, referee)
        self.require_open()
        if isinstance(action, actions.Start):
            if self.parts:
                raise Invalid("setting_fixed")
            return SprintStarted(order=self.start_order(action, book))
        if not self.parts:
            raise Invalid("not_started")
        if action.pips == 6 and self.rolls.get(action.car, ())[-1:] == (6,):
            referee.object("six_again", "pips")
        return Rolled(car=action.car, pips=action.pips)

    def apply(self, entry):
        if isinstance(fact := entry.fact, Rolled):
            return replace(self, rolls={**self.rolls, fact.car: (*self.rolls.get(fact.car, ()), fact.pips)})
        return replace(self, parts=1) if isinstance(fact, SprintStarted) else super().apply(entry)
