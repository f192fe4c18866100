"""`RallyState`: the fields of a rally at one moment, and the basic questions about them.

Other questions are functions in pace_notes.py, tyres_and_weather.py and standings.py.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.colours import Colour
from rules.game import Game, Phase, Status
from rules.rallyman.driving.corners import PaceNotes
from rules.rallyman.editions import Tyres
from rules.rallyman.settings import RallySettings, StagePlan
from rules.rallyman.stage.classification import Row, classify
from rules.rallyman.stage.run import Run
from rules.rallyman.stage.stage import Stage
from rules.rallyman.stage.turn_order import TurnOrder, turn_order_of


@dataclass(frozen=True, kw_only=True)
class RallyState(Game[RallySettings]):
    #: The stages that have begun. `settings.stages` has the plans for all of them.
    stages: tuple[Stage, ...] = ()
    #: Each car's tyres. A car that is not listed has the default ones: see `tyres_of`.
    tyres: Mapping[Colour, Tyres] = field(default_factory=dict)
    #: By stage number, the pace notes that have changed since the table was opened: see `notes_of`.
    changed_notes: Mapping[int, PaceNotes] = field(default_factory=dict)

    @property
    def stage(self) -> int:
        """The number of the latest stage that has begun, or 1 in the lobby."""
        return max(1, len(self.stages))

    @property
    def parts(self) -> int:
        return len(self.stages)

    @property
    def plan(self) -> StagePlan:
        """The settings of the latest stage."""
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
        """The start order of the latest stage."""
        return tuple(self.stages[-1].runs) if self.stages else self.next_order

    @property
    def due_order(self) -> tuple[Colour, ...]:
        return tuple(
            car for car in self.classification if not self.drivers[car].left and not self.is_out(car)
        )

    @cached_property
    def turn_order(self) -> TurnOrder:
        stage = self.stages[-1] if self.stages else Stage({})
        return turn_order_of(stage.runs, self.settings.staggered and not stage.started_together)

    def classification_after(self, stages: int) -> dict[Colour, Row]:
        cars = dict.fromkeys([*(self.stages[-1].runs if self.stages else ()), *self.drivers])
        return classify(cars, self.stages[:stages], self.settings.penalty)

    @cached_property
    def classification(self) -> dict[Colour, Row]:
        """The classification over every stage, including the one that is running."""
        return self.classification_after(len(self.stages))

    @cached_property
    def overall(self) -> dict[Colour, Row]:
        """The classification over the stages that have ended.

        Times in a running stage cannot be compared, because cars start a round apart.
        """
        return self.classification_after(self.parts_over) if self.phase == "racing" else self.classification

    @property
    def standings(self) -> dict[Colour, int | None]:
        return {car: row.rank for car, row in self.overall.items()}

    def run(self, car: Colour, stage: int | None = None) -> Run:
        """A car's run in a stage, by default the latest. A car that is not in the stage reads as retired."""
        if not 1 <= (stage := stage or self.stage) <= len(self.stages):
            return Run()
        return self.stages[stage - 1].runs.get(car) or Run(status="retired")

    def status(self, car: Colour) -> Status:
        """A driver who left a stage and has come back to the table reads as retired from that stage."""
        status = self.run(car).status
        return "left" if self.drivers[car].left else "retired" if status == "left" else status

    def is_out(self, car: Colour) -> bool:
        """Whether a retirement has put a car out of the whole rally, which depends on the settings."""
        runs = (stage.runs[car] for stage in self.stages if car in stage.runs)
        return self.settings.retirement == "out" and any(r.status == "retired" and not r.missed for r in runs)

    def may_enter(self, car: Colour) -> bool:
        """Whether a driver has come back during the running stage, and can still drive it."""
        is_back = self.run(car).status == "left" and not self.drivers[car].left
        return self.phase == "racing" and is_back and not self.is_out(car)

    def awaits_last_card(self, car: Colour) -> bool:
        """Whether a car may still log the turn that crossed the line, which is often tapped after Finish."""
        return self.run(car).just_finished and not self.ended and not self.drivers[car].left

    def sisu_tokens(self, car: Colour, stage: int | None = None) -> int:
        """How many SISU tokens a car has left."""
        numbers = [stage or self.stage] if self.settings.sisu_per == "stage" else range(1, self.parts + 1)
        return max(0, self.settings.sisu_tokens - sum(self.run(car, n).sisu_tokens_used for n in numbers))
