"""The classification: stage times, penalties, totals and ranks, all derived from the runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.colours import Colour
from rules.rallyman.stage.stage import Stage


@dataclass(frozen=True, slots=True)
class Row:
    """One car's line in the classification."""

    car: Colour
    times: tuple[int | None, ...]
    rank: int | None
    #: Seconds behind the leader, for a car with as many stage times as the leader.
    gap: int | None

    @property
    def total(self) -> int:
        return sum(time for time in self.times if time is not None)


def classify(cars: Iterable[Colour], stages: Sequence[Stage], penalty: int | None) -> dict[Colour, Row]:
    """Each car's row, best first.

    A car with more stage times ranks higher. Equal cars share a rank, and keep their order in `cars`.
    """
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
