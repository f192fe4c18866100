"""The course sheet: stage times, penalties, totals and ranks, all derived from the runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.colours import Colour
from rules.rallyman.run import Run


@dataclass(frozen=True, slots=True)
class Stage:
    #: In start order.
    runs: Mapping[Colour, Run]
    #: Called off before anyone finished, so it gives no times.
    void: bool = False
    #: The dirt markers on each corner, by its key.
    dirt: Mapping[int, int] = field(default_factory=dict)
    #: Damage tokens have left it in the other weather than it was set up with.
    weather_turned: bool = False
    #: The cars were seen to set off in one round, whatever the set-up says.
    started_together: bool = False

    @property
    def over(self) -> bool:
        return all(run.status != "racing" for run in self.runs.values())

    @property
    def best(self) -> int | None:
        return min((run.time for run in self.runs.values() if run.status == "finished"), default=None)

    @property
    def slowest(self) -> int:
        """The time that a retired car is put behind: the last finisher's, or anyone's if there is none."""
        finished = [run.time for run in self.runs.values() if run.status == "finished"]
        return max(finished or [run.time for run in self.runs.values()], default=0)

    def time(self, car: Colour, penalty: int | None) -> int | None:
        run = self.runs.get(car)
        if run is None or self.void:
            return None
        if run.scores_as_retired:
            return self.slowest + penalty if penalty is not None and self.over else None
        return None if run.status == "left" else run.time


@dataclass(frozen=True, slots=True)
class Row:
    car: Colour
    times: tuple[int | None, ...]
    rank: int | None
    #: Seconds behind the leader, for a car with as many stage times as the leader.
    gap: int | None

    @property
    def total(self) -> int:
        return sum(time for time in self.times if time is not None)


def classify(cars: Iterable[Colour], stages: Sequence[Stage], penalty: int | None) -> dict[Colour, Row]:
    """Best first. More stage times rank higher; equal cars share a rank and keep the order of `cars`."""
    times = {car: tuple(stage.time(car, penalty) for stage in stages) for car in cars}
    scores = {car: (row.count(None), sum(filter(None, row))) for car, row in times.items()}
    best = min(scores.values(), default=(0, 0))
    counts = any(not stage.void for stage in stages)
    rows = {}
    for car in sorted(scores, key=scores.__getitem__):
        missing, total = scores[car]
        rank = 1 + sum(score < scores[car] for score in scores.values()) if counts else None
        gap = total - best[1] if counts and missing == best[0] else None
        rows[car] = Row(car, times[car], rank, gap)
    return rows
