"""`Stage`: a stage that has begun, with every car's run, and the time that each car scores in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.colours import Colour
from rules.rallyman.stage.run import Run


@dataclass(frozen=True, slots=True)
class Stage:
    #: Each car's run, in start order.
    runs: Mapping[Colour, Run]
    #: The rally was ended before any car finished this stage, so the stage gives no times.
    void: bool = False
    #: How many dirt markers lie on each corner, by corner id.
    dirt: Mapping[int, int] = field(default_factory=dict)
    #: Damage tokens have changed the weather to the opposite of the one in the settings.
    weather_turned: bool = False
    #: The log shows that all cars started in the same round, whatever the settings say.
    started_together: bool = False

    @property
    def over(self) -> bool:
        return all(run.status != "racing" for run in self.runs.values())

    @property
    def best(self) -> int | None:
        return min((run.time for run in self.runs.values() if run.status == "finished"), default=None)

    @property
    def slowest(self) -> int:
        """The time that a retirement's penalty is added to: the slowest finisher's, or else the highest."""
        finished = [run.time for run in self.runs.values() if run.status == "finished"]
        return max(finished or [run.time for run in self.runs.values()], default=0)

    def time(self, car: Colour, penalty: int | None) -> int | None:
        """The time that a car scores. With no `penalty`, a retired car scores none."""
        run = self.runs.get(car)
        if run is None or self.void:
            return None
        if run.scores_as_retired:
            return self.slowest + penalty if penalty is not None and self.over else None
        return None if run.status == "left" else run.time
