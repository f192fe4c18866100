"""A rally's stages in order, and how they stand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.colours import Colour
from rules.effects import Figure, Value
from rules.game import Game, Phase, Status
from rules.outcome import Outcome
from rules.rallyman import pace_notes
from rules.rallyman.classification import Row, Stage, classify
from rules.rallyman.driving.corners import Corner
from rules.rallyman.driving.dice import Hand
from rules.rallyman.editions import Kit, Surface, Tyres, Weather
from rules.rallyman.run import Run
from rules.rallyman.settings import RallySettings, StagePlan
from rules.rallyman.turn_order import Rota, rota


@dataclass(frozen=True, kw_only=True)
class RallyState(Game[RallySettings]):
    stages: tuple[Stage, ...] = ()
    tyres: Mapping[Colour, Tyres] = field(default_factory=dict)
    #: By stage, the notes that are no longer those of the opening settings.
    noted: Mapping[int, pace_notes.Notes] = field(default_factory=dict)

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

    def lacks_a_time(self, car: Colour) -> bool:
        """It has none for a stage that counts, so its total cannot be compared with the others'."""
        times = zip(self.overall[car].times, self.stages, strict=False)
        return any(time is None and not stage.void for time, stage in times)

    @property
    def box(self) -> str:
        return self.settings.edition

    def outcomes(self) -> list[Outcome]:
        started = [
            car for car, _rank in self.final_places() if any(car in stage.runs for stage in self.stages)
        ]
        home = {car: self.overall[car].total for car in started if not self.lacks_a_time(car)}
        ranks = {car: self.standings[car] if car in home else None for car in started}
        title, routes = self.settings.title, tuple(self.route_times())
        outcome = Outcome(1, self.parts, title, ranks, seconds=home, routes=routes, box=self.box)
        runs = [(car, run) for stage in self.stages for car, run in stage.runs.items()]
        drove = {car for car, run in runs if run.pile or run.status == "finished"}
        return [replace(outcome, did_not_start=frozenset(started) - drove)] if started else []

    def route_times(self) -> list[tuple[str, Colour, int]]:
        edition = f" ({self.settings.box.mark})" if self.settings.box.mark else ""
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
        for number in range(1, len(self.settings.stages) + 1):
            yield Figure(None, number, "corners"), len(self.notes(number))
            yield Figure(None, number, "dirt"), sum(self.dirt(number).values())
        if self.stages and self.settings.has("weather"):
            yield Figure(None, self.stage, "wet"), int(self.weather() == "wet")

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
        return self.tyres.get(car) or self._usual_tyres

    @property
    def _usual_tyres(self) -> Tyres:
        if self.settings.has("weather"):
            return "rain" if self.settings.weather == "wet" else "asphalt"
        return "snow" if self.settings.stages[0].surface == "snow" else "asphalt"

    def may_change_tyres(self, car: Colour) -> bool:
        if self.phase == "racing":
            serviced = self.stage == 1 or self.settings.stages[self.stage - 2].assistance
            return serviced and not self.run(car).turns
        return self.phase == "lobby" or (self.phase == "between" and self.plan.assistance)

    def weather(self, stage: int | None = None) -> Weather:
        turned = bool(self.stages) and self.stages[(stage or self.stage) - 1].weather_turned
        return "wet" if (self.settings.weather == "wet") != turned else "dry"

    def kit(self, car: Colour, stage: int | None = None, surface: Surface | None = None) -> Kit:
        """`surface` says which part of a mixed stage the car is on."""
        tyres = (self.run(car, stage).tyres if stage else None) or self.tyres_of(car)
        if self.settings.has("weather"):
            return self.settings.kit(tyres, self.weather(stage))
        return self.settings.kit(tyres, surface or self.settings.stages[(stage or self.stage) - 1].surface)

    def hand(self, car: Colour, stage: int | None = None) -> Hand:
        return self.run(car, stage).hand(self.settings, self.kit(car, stage))

    def sisu_tokens(self, car: Colour, stage: int | None = None) -> int:
        """Those that it has left."""
        numbers = [stage or self.stage] if self.settings.sisu_per == "stage" else range(1, self.parts + 1)
        return max(0, self.settings.sisu_tokens - sum(self.run(car, n).sisu_tokens_used for n in numbers))

    @cached_property
    def rota(self) -> Rota:
        stage = self.stages[-1] if self.stages else Stage({})
        return rota(stage.runs, self.settings.staggered and not stage.started_together)

    @property
    def stage_to_note(self) -> int:
        """The one that is running, or about to start."""
        return self.stage + (self.phase == "between")

    def notes(self, stage: int | None = None) -> pace_notes.Notes:
        if (stage := stage or self.stage) in self.noted:
            return self.noted[stage]
        plans = self.settings.stages[stage - 1 : stage]
        return pace_notes.replaced({}, plans[0].corners if plans else (), 0)

    def dirt(self, stage: int | None = None) -> Mapping[int, int]:
        begun = self.stages[(stage or self.stage) - 1 :]
        return begun[0].dirt if begun else {}

    def corners(self, stage: int | None = None) -> list[Corner]:
        """With the dirt that now lies on them."""
        dirt = self.dirt(stage)
        return [note.with_dirt(dirt.get(key, 0)) for key, note in self.notes(stage).items()]

    def corners_behind(self, car: Colour) -> int:
        """A corner that was not logged is behind the car too, once a later one is."""
        splits = self.run(car).splits
        if self.run(car).tally:
            return len(self.notes())
        return max((at for at, key in enumerate(self.notes(), 1) if key in splits), default=0)
