"""A rally's stages in order: how they stand, and how facts change that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, assert_never

from rules import log
from rules.colours import Colour
from rules.effects import Figure, Value
from rules.game import Game, Phase, Status
from rules.log import Entry
from rules.rallyman import facts
from rules.rallyman.run import Run
from rules.rallyman.settings import RallySettings, StagePlan, Tyres
from rules.rallyman.sheet import Row, Stage, classify


@dataclass(frozen=True, kw_only=True)
class Stages(Game[RallySettings]):
    stages: tuple[Stage, ...] = ()
    tyres: Mapping[Colour, Tyres] = field(default_factory=dict)

    @property
    def stage(self) -> int:
        return max(1, len(self.stages))

    @property
    def parts(self) -> int:
        return len(self.stages)

    @property
    def plan(self) -> StagePlan:
        return self.settings.stages[self.stage - 1]

    @cached_property
    def phase(self) -> Phase:
        if self.ended:
            return "finished"
        if not self.stages:
            return "lobby"
        if not self.stages[-1].over:
            return "racing"
        return "between" if len(self.stages) < len(self.settings.stages) else "finished"

    @property
    def order(self) -> tuple[Colour, ...]:
        return tuple(self.stages[-1].runs) if self.stages else self.next_order

    @property
    def due_order(self) -> tuple[Colour, ...]:
        return tuple(car for car in self.sheet if not self.drivers[car].left and not self.is_out(car))

    def sheet_after(self, stages: int) -> dict[Colour, Row]:
        cars = dict.fromkeys([*(self.stages[-1].runs if self.stages else ()), *self.drivers])
        return classify(cars, self.stages[:stages], self.settings.penalty)

    @cached_property
    def sheet(self) -> dict[Colour, Row]:
        """Every stage, the running one included."""
        return self.sheet_after(len(self.stages))

    @cached_property
    def overall(self) -> dict[Colour, Row]:
        """The stages that are over: running times say little, as cars start a round apart."""
        return self.sheet_after(self.parts_over) if self.phase == "racing" else self.sheet

    @property
    def stage_result(self) -> dict[Colour, Row]:
        return classify(self.order, self.stages[-1:], self.settings.penalty)

    @property
    def standings(self) -> dict[Colour, int | None]:
        return {car: row.rank for car, row in self.overall.items()}

    def final_places(self) -> list[tuple[Colour, int]]:
        return [(car, rank) for car, rank in self.standings.items() if rank and self.phase == "finished"]

    def route_times(self) -> list[tuple[str, Colour, int]]:
        edition = " (DIRT)" if self.settings.dirt else ""
        return [
            (plan.route + edition, car, run.time)
            for plan, stage in zip(self.settings.stages, self.stages, strict=False)
            for car, run in stage.runs.items()
            if plan.route and run.status == "finished" and run.time > 0
        ]

    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        for number, stage in enumerate(self.stages, 1):
            for car, run in stage.runs.items():
                figures: dict[str, Value] = {"time": self.sheet[car].times[number - 1], "status": run.status}
                if number == self.stage:
                    figures |= {"gear": run.gear} if run.status == "racing" else {}
                    figures |= {"damage": run.damage, "flats": run.flats}
                    figures |= {"lost_coast": run.lost_coast, "lost_brake": run.lost_brake}
                yield from ((Figure(car, number, name), value) for name, value in figures.items())

    def run(self, car: Colour, stage: int | None = None) -> Run:
        """In the latest stage, unless another is named."""
        if not 1 <= (stage := stage or self.stage) <= len(self.stages):
            return Run()
        return self.stages[stage - 1].runs.get(car) or Run(status="retired")

    def status(self, car: Colour) -> Status:
        """A driver who is back at the table is out of the stage that they left."""
        status = self.run(car).status
        return "left" if self.drivers[car].left else "retired" if status == "left" else status

    def is_out(self, car: Colour) -> bool:
        runs = (stage.runs[car] for stage in self.stages if car in stage.runs)
        return self.settings.retirement == "out" and any(r.status == "retired" and not r.missed for r in runs)

    def may_enter(self, car: Colour) -> bool:
        """A driver who has come back during a stage can still drive it."""
        is_back = self.run(car).status == "left" and not self.drivers[car].left
        return self.phase == "racing" and is_back and not self.is_out(car)

    def awaits_last_card(self, car: Colour) -> bool:
        """The card that crossed the line is a turn like any other, though it is often tapped after Finish."""
        return self.run(car).just_finished and not self.ended and not self.drivers[car].left

    def tyres_of(self, car: Colour) -> Tyres:
        """Until its driver says otherwise, a car has the tyres that suit the first stage."""
        return self.tyres.get(car, "snow" if self.settings.stages[0].surface == "snow" else "asphalt")

    def may_change_tyres(self, car: Colour) -> bool:
        if self.phase == "racing":
            serviced = self.stage == 1 or self.settings.stages[self.stage - 2].assistance
            return serviced and not self.run(car).turns
        return self.phase == "lobby" or (self.phase == "between" and self.plan.assistance)

    def summary(self) -> dict[str, Any]:
        cars = {car: self._car_summary(car) for car in self.drivers}
        return {"stage": self.stage, "order": list(self.order), "cars": cars}

    def _car_summary(self, car: Colour) -> dict[str, Any]:
        run, row = self.run(car), self.sheet[car]
        hand = run.hand(self.settings)
        return {
            "name": self.drivers[car].name,
            "status": self.status(car),
            "gear": run.gear,
            "stopped": run.stopped,
            "rank": self.overall[car].rank,
            "stages": [*row.times, *[None] * (len(self.settings.stages) - len(row.times))],
            "total": row.total,
            "turns": run.turns,
            "tokens": run.tokens,
            "top_gear": hand.top_gear,
            "gear_dice": hand.gear_dice,
            "gas_dice": hand.gas_dice,
            **({"brake_dice": run.brake_dice(self.settings)} if self.settings.dirt else {}),
            "flats": run.flats,
            "spare": run.spare,
            "tyres": self.tyres_of(car),
        }

    def apply(self, entry: Entry) -> Self:
        if isinstance(entry.fact, facts.Own):
            return self._after_own(entry, entry.fact)
        return super().apply(entry)._after_shared(entry.fact, self.phase)

    def _after_own(self, entry: Entry, fact: facts.Own) -> Self:
        match fact:
            case facts.StageStarted():
                return self._closed()._opened(fact.order)
            case facts.StageEnded():
                return self._closed()
            case facts.TyresFitted():
                return replace(self, tyres={**self.tyres, fact.car: fact.tyres})
            case facts.Entered(car=car, stage=stage):
                run = self.stages[stage - 1].runs.get(car)
                run = run if run and run.last_entry else self._fresh_run(car, stage)
                return self._with_run(
                    stage, car, replace(run, status="racing") if run.status == "left" else run
                )
            case facts.RunFact(car=car, stage=stage):
                run = self.stages[stage - 1].runs.get(car) or Run(status="retired")
                game = self._with_run(stage, car, run.apply(entry, fact, self.settings))
                return game._carried_on(self, car, stage)
            case _:
                assert_never(fact)

    def _after_shared(self, fact: log.Fact, phase: Phase) -> Self:
        """What coming, going and the end of the night do to the stages."""
        if isinstance(fact, log.Joined):
            return self._with_latecomer(fact)
        if isinstance(fact, log.Left) and self.stages and self.run(fact.car).status == "racing":
            return self._with_run(self.stage, fact.car, replace(self.run(fact.car), status="left"))
        if isinstance(fact, log.Returned) and self.stages and fact.car not in self.stages[-1].runs:
            return self._with_run(self.stage, fact.car, Run(status="left"))
        if isinstance(fact, log.Ended) and phase == "racing":
            return self._closed(void=self.stages[-1].best is None)
        return self

    def _with_run(self, number: int, car: Colour, run: Run) -> Self:
        stage = self.stages[number - 1]
        stage = Stage({**stage.runs, car: run}, stage.void and run.status != "finished")
        return replace(self, stages=(*self.stages[: number - 1], stage, *self.stages[number:]))

    def _with_latecomer(self, joined: log.Joined) -> Self:
        game = self
        for number in range(1, len(self.stages) + 1):
            drives = joined.under_way and number == len(self.stages)
            game = game._with_run(number, joined.car, Run() if drives else Run(status="retired", missed=True))
        return game

    def _fresh_run(self, car: Colour, number: int) -> Run:
        """How a car starts a stage: repaired, unless it finished the one before and got no assistance."""
        last = self.stages[number - 2].runs.get(car) if number > 1 else None
        unrepaired = last and last.status == "finished" and not self.settings.stages[number - 2].assistance
        return last.carried_over() if last and unrepaired else Run()

    def _carried_on(self, before: Self, car: Colour, changed: int) -> Self:
        """A late tally changes what the car took into the stages after it."""
        game = self
        for number in range(changed + 1, len(self.stages) + 1):
            if run := game.stages[number - 1].runs.get(car):
                run = run.restarted(before._fresh_run(car, number), game._fresh_run(car, number))
                game = game._with_run(number, car, run)
        return game

    def _closed(self, void: bool = False) -> Self:
        """Cars still out on the stage score as retired, until they finish it or are tallied."""
        if not self.stages:
            return self
        runs = {
            car: replace(run, status="retired", cut_off=True) if run.status == "racing" else run
            for car, run in self.stages[-1].runs.items()
        }
        return replace(self, stages=(*self.stages[:-1], Stage(runs, void)))

    def _opened(self, order: tuple[Colour, ...]) -> Self:
        cars = (car for car in (*order, *self.due_order) if car in self.drivers)
        runs = {car: self._fresh_run(car, len(self.stages) + 1) for car in cars}
        return replace(self, stages=(*self.stages, Stage(runs)), lined_up=())
