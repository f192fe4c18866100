"""Cars compared at the same corner, and where a stage was won."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules.colours import Colour
from rules.rallyman.classification import Stage
from rules.rallyman.pace_notes import Notes


@dataclass(frozen=True, slots=True)
class Split:
    corner: int
    times: Mapping[Colour, int]

    def gap(self, car: Colour) -> int:
        return self.times[car] - min(self.times.values())


def splits(stage: Stage, notes: Notes) -> list[Split]:
    """For each corner that a car has logged."""
    found = (
        Split(corner, {car: run.splits[key] for car, run in stage.runs.items() if key in run.splits})
        for corner, key in enumerate(notes, 1)
    )
    return [split for split in found if split.times]


def common_split(stage: Stage, notes: Notes) -> Split | None:
    """Among the cars that are still in the stage and log corners, the furthest one that most have logged."""
    still_in = {car for car, run in stage.runs.items() if run.status in ("racing", "finished")}
    found = [
        Split(split.corner, {car: time for car, time in split.times.items() if car in still_in})
        for split in splits(stage, notes)
    ]
    most = len({car for split in found for car in split.times}) // 2 + 1
    best = max(found, key=lambda split: (min(most, len(split.times)), split.corner), default=None)
    return best if best and best.times else None


@dataclass(frozen=True, slots=True)
class Win:
    winner: Colour
    second: Colour
    margin: int
    #: The stretch on which the winner gained most. None stands for the start or the finish.
    since: int | None
    until: int | None
    gained: int


def where_won(stage: Stage, notes: Notes) -> Win | None:
    """None for a tie, or if the first two have logged no corner in common."""
    home = sorted((run.time, car) for car, run in stage.runs.items() if run.status == "finished")
    if len(home) < 2 or home[0][0] == home[1][0]:
        return None
    (best, winner), (next_best, second) = home[:2]
    shared = (split for split in splits(stage, notes) if {winner, second} <= split.times.keys())
    leads: list[tuple[int | None, int]] = [(s.corner, s.times[second] - s.times[winner]) for s in shared]
    if not leads:
        return None
    stretches = pairwise([(None, 0), *leads, (None, next_best - best)])
    (since, before), (until, lead) = max(stretches, key=lambda ends: ends[1][1] - ends[0][1])
    return Win(winner, second, next_best - best, since, until, lead - before)
