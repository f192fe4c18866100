"""The overall standings, with a time for each stage."""

from dataclasses import dataclass
from typing import Literal

from rules.clock import clock
from rules.colours import Colour
from rules.rallyman.game import Rally
from rules.rallyman.standings import lacks_a_time
from views.words.language import _
from views.words.names import name_of, short_name
from views.words.shared import gap

#: A big screen cannot scroll, so it shows only this many stages, up to the latest.
STAGES_ON_BIG_SCREEN = 5
MARKS = {"best": "★", "bad": "×", "": ""}


@dataclass(frozen=True)
class StageTime:
    stage: int
    time: str
    #: "best" for the stage's best time, and "bad" for a retired car's penalty time.
    style: Literal["best", "bad", ""]
    #: The stage is over, and the car was in it.
    has_entries: bool

    @property
    def mark(self) -> str:
        return MARKS[self.style]


@dataclass(frozen=True)
class OverallRow:
    car: Colour
    name: str
    rank: int | None
    times: list[StageTime]
    total: str
    gap: str


def stages_shown(rally: Rally, on_big_screen: bool = False) -> range:
    """The stages that are over. A rally that ended before any was still has a column for the first."""
    stages = range(1, max(rally.parts_over, 1) + 1)
    return stages[-STAGES_ON_BIG_SCREEN:] if on_big_screen else stages


def rows(rally: Rally, stages: range = range(0), has_rivals_elsewhere: bool = False) -> list[OverallRow]:
    """A table of a rally of the week does not know the others' times, so it gives no rank and no star."""
    return [
        OverallRow(
            car,
            short_name(rally, car) if car in rally.namesakes else name_of(rally, car),
            None if has_rivals_elsewhere else row.rank,
            [_stage_time(rally, car, stage, has_rivals_elsewhere) for stage in stages],
            _("out") if lacks_a_time(rally, car) else clock(row.total) if row.rank else "–",
            gap(row.gap),
        )
        for car, row in rally.overall.items()
    ]


def _stage_time(rally: Rally, car: Colour, number: int, has_rivals_elsewhere: bool) -> StageTime:
    times = rally.overall[car].times
    if number > len(times):
        return StageTime(number, "–", "", has_entries=False)
    stage, time = rally.stages[number - 1], times[number - 1]
    if time is None:
        return StageTime(number, "–", "", has_entries=car in stage.runs)
    if stage.runs[car].scores_as_retired:
        return StageTime(number, clock(time), "bad", has_entries=True)
    is_best = time == stage.best and len(stage.runs) > 1 and not has_rivals_elsewhere
    return StageTime(number, clock(time), "best" if is_best else "", has_entries=True)


def has_times(style: str, shown: list[OverallRow]) -> bool:
    return any(time.style == style for row in shown for time in row.times)
