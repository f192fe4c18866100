"""How each fact changes a rally. Nothing here refuses."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self, assert_never

from rules import log
from rules.colours import Colour
from rules.log import Entry
from rules.rallyman import facts, pace_notes
from rules.rallyman.classification import Stage
from rules.rallyman.editions import Tyres
from rules.rallyman.run import Run
from rules.rallyman.state import RallyState
from rules.rallyman.turn_order import shows_no_stagger


@dataclass(frozen=True, kw_only=True)
class Folding(RallyState):
    def apply(self, entry: Entry) -> Self:
        if isinstance(entry.fact, facts.Own):
            return self._after_own(entry, entry.fact)
        return super().apply(entry)._after_shared(entry, self)

    def _after_own(self, entry: Entry, fact: facts.Own) -> Self:
        match fact:
            case facts.StageStarted():
                return self._closed()._opened(fact.order)
            case facts.StageEnded():
                return self._closed()
            case facts.TyresFitted():
                driving = self.phase == "racing" and self.run(fact.car).status == "racing"
                return self._with_tyres(fact.car, fact.tyres, self.stage + (not driving))
            case facts.CornerNoted(stage=stage):
                return self._with_notes(stage, pace_notes.after(self.notes(stage), fact))
            case facts.StageNoted(stage=stage):
                return self._with_notes(
                    stage, pace_notes.replaced(self.notes(stage), fact.corners, entry.number)
                )
            case facts.DirtLaid():
                return self._with_dirt(fact.stage, fact.dirtied)
            case facts.Entered(car=car, stage=stage):
                run = self.stages[stage - 1].runs.get(car)
                if not (run and run.last_entry):
                    run = self._fresh_run(car, stage)
                run = replace(run, status="racing", missed=False) if run.status == "left" else run
                return self._with_run(stage, car, replace(run, rounds_missed=None))
            case facts.RunFact():
                game = self._after_driving(entry, fact)
                return game._after_turn(fact) if isinstance(fact, facts.Turned) else game
            case _:
                assert_never(fact)

    def _after_driving(self, entry: Entry, fact: facts.OfARun) -> Self:
        car, stage = fact.car, fact.stage
        was = self.stages[stage - 1].runs.get(car) or Run(status="retired")
        run = was.apply(entry, fact, self.settings)
        if was.rounds_missed is None and run.cards > was.cards and stage == self.stage:
            driven = was.cards + was.turns_lost
            run = replace(run, rounds_missed=max(0, self.rota.starts.get(car, 1) - 1 - driven))
        game = self._with_run(stage, car, run)
        if not was.pile and shows_no_stagger(game.stages[stage - 1].runs):
            game = game._with_stage(stage, started_together=True)
        return game._carried_on(self, car, stage)

    def _after_turn(self, turn: facts.Turned) -> Self:
        """What a turn does beyond its own run."""
        game = self._with_dirt(turn.stage, turn.dirtied)
        if turn.weather_change:
            game = game._with_stage(turn.stage, weather_turned=not self.stages[turn.stage - 1].weather_turned)
        if not turn.tyres:
            return game
        run = game.run(turn.car, turn.stage)
        if run.tyres:
            return game._with_run(turn.stage, turn.car, replace(run, tyres=turn.tyres))
        return game._with_tyres(turn.car, turn.tyres, turn.stage)

    def _with_tyres(self, car: Colour, tyres: Tyres, since: int) -> Self:
        """The stages before keep the tyres that they ended on, for taps that arrive late."""
        game = self
        for number, stage in enumerate(self.stages[: since - 1], 1):
            if (run := stage.runs.get(car)) and not run.tyres:
                game = game._with_run(number, car, replace(run, tyres=self.tyres_of(car)))
        return replace(game, tyres={**self.tyres, car: tyres})

    def _after_shared(self, entry: Entry, before: Self) -> Self:
        """What coming, going, a change of set-up and the end of the night do to the stages."""
        fact = entry.fact
        if isinstance(fact, log.Joined):
            return self._with_latecomer(fact)
        if isinstance(fact, log.Left) and self.stages:
            return self._gone_home(fact.car)
        if isinstance(fact, facts.CameBack) and self.stages:
            return self._back_at_the_table(fact)
        if isinstance(fact, log.Ended) and before.phase == "racing":
            return self._closed(void=self.stages[-1].best is None)
        if isinstance(fact, log.Configured):
            return self._set_up_anew(before, entry.number)
        return self

    def _gone_home(self, car: Colour) -> Self:
        run = self.run(car)
        if run.status == "racing" or (run.status == "left" and self.phase == "racing"):
            return self._with_run(self.stage, car, replace(run, status="left", missed=False))
        return self

    def _back_at_the_table(self, back: facts.CameBack) -> Self:
        """The car sits out the running stage until it enters it."""
        game = self
        for number, stage in enumerate(self.stages, 1):
            run = stage.runs.get(back.car) or Run(status="left")
            if run.status == "left" and back.scores_missed_stages:
                game = game._with_run(number, back.car, replace(run, missed=True))
            elif number == self.stage:
                game = game._with_run(number, back.car, run)
        return game

    def _set_up_anew(self, before: Self, entry: int) -> Self:
        """Corners and weather that the set-up changes replace what play has made of them.

        A route that moves to a stage still to come takes its notes along.
        """
        game, were = self, dict(enumerate(before.settings.stages, 1))
        routes = {plan.route: stage for stage, plan in were.items() if plan.route}
        for stage, plan in enumerate(self.settings.stages, 1):
            was = were.get(stage)
            if plan.corners != (was.corners if was else ()):
                game = game._with_notes(stage, pace_notes.replaced(before.notes(stage), plan.corners, entry))
            elif stage > self.parts and plan.route in routes and not (was and was.route == plan.route):
                game = game._with_notes(stage, before.notes(routes[plan.route]))
        if self.phase == "racing" and self.settings.weather != before.settings.weather:
            game = game._with_stage(self.stage, weather_turned=False)
        if self.settings.box.tyres != before.settings.box.tyres:
            game = replace(game, tyres={})
        return game

    def _with_notes(self, stage: int, noted: pace_notes.Notes) -> Self:
        return replace(self, noted={**self.noted, stage: noted})

    def _with_dirt(self, stage: int, keys: list[int]) -> Self:
        return self._with_stage(stage, dirt=Counter(self.dirt(stage)) + Counter(keys)) if keys else self

    def _with_stage(self, number: int, **changes: Any) -> Self:
        stage = replace(self.stages[number - 1], **changes)
        return replace(self, stages=(*self.stages[: number - 1], stage, *self.stages[number:]))

    def _with_run(self, number: int, car: Colour, run: Run) -> Self:
        stage = self.stages[number - 1]
        return self._with_stage(
            number, runs={**stage.runs, car: run}, void=stage.void and run.status != "finished"
        )

    def _with_latecomer(self, joined: log.Joined) -> Self:
        game = self._with_tyres_on([joined.car]) if self.stages else self
        for number in range(1, len(self.stages) + 1):
            drives = joined.under_way and number == len(self.stages)
            run = Run(rounds_missed=None) if drives else Run(status="retired", missed=True)
            game = game._with_run(number, joined.car, run)
        return game

    def _with_tyres_on(self, cars: list[Colour]) -> Self:
        """Once a car has set off, a change of weather leaves its tyres alone."""
        if not self.settings.has("weather"):
            return self
        return replace(self, tyres={**self.tyres, **{car: self.tyres_of(car) for car in cars}})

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
        return self._with_stage(self.stage, runs=runs, void=void)

    def _opened(self, order: tuple[Colour, ...]) -> Self:
        cars = [car for car in (*order, *self.due_order) if car in self.drivers]
        runs = {car: self._fresh_run(car, len(self.stages) + 1) for car in cars}
        return replace(self._with_tyres_on(cars), stages=(*self.stages, Stage(runs)), lined_up=())
