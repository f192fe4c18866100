"""A rally: its stages in order, and who may log what when."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from rules import actions as shared
from rules import log
from rules.effects import Figure, Value
from rules.fields import Colour
from rules.game import SHARED_ACTIONS, SHARED_FACTS, Game, Phase, Status
from rules.log import Entry, Fact
from rules.night import Night
from rules.rallyman import actions, facts, marshals, turns
from rules.rallyman.run import Run
from rules.rallyman.settings import MAX_CARS, RallySettings, StagePlan, Tyres
from rules.rallyman.sheet import Row, Stage, classify
from rules.refusal import Invalid, Objection, Referee


@dataclass(frozen=True, kw_only=True)
class Rally(Game[RallySettings]):
    id = "rallyman"
    part_name = "stage"
    results = ("time",)
    settings_type = RallySettings
    action_types = (
        *SHARED_ACTIONS,
        *(shared.Start, shared.Finish, shared.Retire, actions.Turn, actions.Tally, actions.AmendRun),
        *(actions.MissedCard, actions.Puncture, actions.Spare, actions.FitTyres, actions.EndStage),
        actions.Enter,
    )
    fact_types = (
        *SHARED_FACTS,
        *(facts.StageStarted, facts.StageEnded, facts.Turned, facts.Tallied, facts.CardAdded),
        *(facts.Punctured, facts.SpareFitted, facts.Finished, facts.Retired, facts.TyresFitted),
        facts.Entered,
    )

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
        return classify(cars, self.stages[:stages], self.settings.retirement == "penalty")

    @cached_property
    def sheet(self) -> dict[Colour, Row]:
        """Every stage, the running one included."""
        return self.sheet_after(len(self.stages))

    @cached_property
    def overall(self) -> dict[Colour, Row]:
        """The stages that are over: running times say little, as cars start a round apart."""
        return self.sheet_after(len(self.stages) - 1) if self.phase == "racing" else self.sheet

    @property
    def stage_result(self) -> dict[Colour, Row]:
        return classify(self.order, self.stages[-1:], self.settings.retirement == "penalty")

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
            **({"brake_dice": run.brake_dice} if self.settings.dirt else {}),
            "flats": run.flats,
            "spare": run.spare,
            "tyres": self.tyres_of(car),
        }

    def settings_with(self, changes: Mapping[str, Any]) -> RallySettings:
        if str(changes.get("edition", self.settings.edition)) != self.settings.edition:
            if self.stages:
                raise Invalid("setting_fixed", "edition")
            changes = {"cards": None, **changes}
        settings = super().settings_with(changes)
        if len(settings.stages) < len(self.stages):
            raise Invalid("field_too_low", "stages", least=len(self.stages))
        return settings

    def decide(self, action: shared.Action, night: Night, referee: Referee) -> Fact:
        match action:
            case shared.Join():
                joined = super().decide(action, night, referee)
                most = MAX_CARS[self.settings.edition]
                if sum(not driver.left for driver in self.drivers.values()) >= most:
                    referee.object("table_full", most=most)
                return joined
            case shared.Start():
                return self._start(action, night, referee)
            case actions.EndStage():
                if self.phase != "racing":
                    raise Invalid("no_stage_running")
                return facts.StageEnded(stage=self.stage)
            case actions.FitTyres():
                if not self.may_change_tyres(action.car):
                    referee.object("tyres_need_assistance")
                return facts.TyresFitted(car=action.car, tyres=action.tyres)
            case actions.Enter():
                return marshals.enter(self, action)
            case actions.Tally() | actions.MissedCard():
                return marshals.count(self, action, referee)
            case actions.Turn() | actions.Puncture() | actions.Spare() | shared.Finish() | shared.Retire():
                return marshals.drive(self, action, referee)
        return super().decide(action, night, referee)

    def _start(self, action: shared.Start, night: Night, referee: Referee) -> Fact:
        self.require_open()
        if len(self.stages) == len(self.settings.stages):
            raise Invalid("no_stage_left")
        game = self
        if self.phase == "racing":
            referee.object("stage_still_running", stage=self.stage)
            game = self._closed()
        return facts.StageStarted(stage=len(self.stages) + 1, order=game.start_order(action, night))

    def amend(self, action: shared.Amend, target: Entry, night: Night, referee: Referee) -> Fact:
        assert isinstance(action, actions.AmendRun)
        fact = target.fact
        if not isinstance(fact, facts.Turned | facts.Tallied):
            raise Invalid("cannot_amend", "entry")
        foreign = actions.TallyFields if isinstance(fact, facts.Turned) else actions.TurnFields
        for name in sorted(action.model_fields_set & set(foreign.model_fields)):
            raise Invalid("field_unknown", name)
        if action.part not in (None, fact.stage):
            raise Invalid("amend_other_stage", "stage")
        if isinstance(fact, facts.Tallied):
            return turns.judge_tally(action, fact.car, fact.stage, self.settings)
        then = night.before(target.number)
        assert isinstance(then, Rally)
        return turns.judge_amendment(fact, action, then.run(fact.car, fact.stage), self.settings, referee)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        return super().corrects(action, fact) or (isinstance(fact, facts.RunFact) and fact.before_tally)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        """A tally has counted the cards that were still on their way, so they need no question."""
        return not (isinstance(logged, facts.Tallied) and isinstance(action, marshals.Driving))

    def review(self, entry: Entry, after: Night, referee: Referee) -> Iterator[Objection]:
        now = after.game
        assert isinstance(now, Rally)
        yield from super().review(entry, after, referee)
        subject = after.subject(entry)
        if isinstance(fact := subject.fact, facts.RunFact):
            was, run = self.run(fact.car, fact.stage), now.run(fact.car, fact.stage)
            yield from marshals.review(entry, subject, was, run, referee)
        elif self.stages and now.settings.card_times != self.settings.card_times:
            yield Objection("times_from_now")
        for car in now.drivers:
            if now.is_out(car) and not self.is_out(car) and car != entry.fact.car:
                yield Objection("now_out", {"name": now.name(car)})
        if isinstance(entry.fact, log.Returned) and None in now.sheet[entry.fact.car].times:
            yield Objection("stages_missed")

    def follow_up(self, night: Night) -> Fact | None:
        """A car that is no longer out enters the stage that began without it."""
        if self.phase != "racing" or len(self.stages[-1].runs) == len(self.drivers):
            return None
        absent = (car for car in self.due_order if car not in self.stages[-1].runs)
        return next((facts.Entered(car=car, stage=self.stage) for car in absent), None)

    def apply(self, entry: Entry) -> Self:
        match fact := entry.fact:
            case facts.Entered(car=car, stage=stage):
                run = self.stages[stage - 1].runs.get(car)
                run = run if run and run.last_entry else self._fresh_run(car, stage)
                return self._with_run(
                    stage, car, replace(run, status="racing") if run.status == "left" else run
                )
            case facts.RunFact(car=car, stage=stage):
                run = self.stages[stage - 1].runs.get(car) or Run(status="retired")
                game = self._with_run(stage, car, run.apply(entry, self.settings.gears))
                return game._carried_on(self, car, stage)
            case facts.StageStarted():
                return self._closed()._opened(fact.order)
            case facts.StageEnded():
                return self._closed()
            case facts.TyresFitted():
                return replace(self, tyres={**self.tyres, fact.car: fact.tyres})
            case log.Joined():
                return super().apply(entry)._with_latecomer(fact)
            case log.Left() if self.stages and self.run(fact.car).status == "racing":
                gone = replace(self.run(fact.car), status="left")
                return super().apply(entry)._with_run(self.stage, fact.car, gone)
            case log.Returned() if self.stages and fact.car not in self.stages[-1].runs:
                return super().apply(entry)._with_run(self.stage, fact.car, Run(status="left"))
            case log.Ended() if self.phase == "racing":
                return replace(self._closed(void=self.stages[-1].best is None), ended=True)
        return super().apply(entry)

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
