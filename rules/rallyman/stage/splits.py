"""Splits, which compare the cars' times at the same corner, and where a stage was won."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules.colours import Colour
from rules.rallyman.driving.corners import PaceNotes
from rules.rallyman.stage.stage import Stage


@dataclass(frozen=True, slots=True)
class Split:
    corner: int
    times: Mapping[Colour, int]

    def gap(self, car: Colour) -> int:
        return self.times[car] - min(self.times.values())


def splits(stage: Stage, notes: PaceNotes) -> list[Split]:
    """One split for each corner that at least one car has logged."""
    found = (
        Split(
            corner, {car: run.splits[corner_id] for car, run in stage.runs.items() if corner_id in run.splits}
        )
        for corner, corner_id in enumerate(notes, 1)
    )
    return [split for split in found if split.times]


def common_split(stage: Stage, notes: PaceNotes) -> Split | None:
    """The split at the furthest corner that most cars have logged.

    Only cars that are racing or have finished count, and only if they log corners at all.
    """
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
    #: The numbers of the corners between which the winner gained most. None is the start or the finish.
    since: int | None
    until: int | None
    gained: int


def where_won(stage: Stage, notes: PaceNotes) -> Win | None:
    """Where the winner gained most on the second car. None for a tie, or if they share no logged corner."""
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
