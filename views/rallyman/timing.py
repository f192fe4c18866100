"""The cars in the running stage: who is to drive, their times, and what they have to spare."""

from dataclasses import dataclass

from rules.clock import clock
from rules.colours import Colour
from rules.rallyman import time_to_beat
from rules.rallyman.game import Rally
from rules.rallyman.stage.run import Run
from rules.rallyman.stage.splits import Split
from rules.rallyman.time_to_beat import TimeToBeat
from views.rallyman.pace_notes.splits import split_now
from views.rallyman.words import flat_tyres, status_in_stage
from views.words.language import _
from views.words.names import name_of, short_name
from views.words.shared import and_joined, gap

#: How the big screen's pile shows the cards that are not gear cards.
PILE_MARKS = {"crash": "!", "spare": "o", "sisu": "S", "gear_00": "00", "pit": "P"}


@dataclass(frozen=True)
class Line:
    """One car in the running stage."""

    car: Colour
    run: Run
    is_due: bool
    holds_the_time: bool
    #: Such as "to drive" or "retired".
    status: str
    #: How the car stands against the time to beat, in the stage and in the rally.
    in_stage: str
    in_rally: str

    @property
    def time(self) -> str:
        return clock(self.run.time) if self.run.status in ("racing", "finished") else "–"

    @property
    def flats(self) -> str:
        return flat_tyres(self.run.flats) if self.run.flats and self.run.status == "racing" else ""

    @property
    def note(self) -> str:
        return " · ".join(filter(None, (self.status, self.in_stage)))

    @property
    def margins(self) -> str:
        if self.holds_the_time:
            return self.in_rally or self.in_stage
        return " · ".join(filter(None, (self.in_stage, self.in_rally)))


class Timing:
    def __init__(self, rally: Rally) -> None:
        self._rally = rally
        self.for_stage = time_to_beat.for_the_stage(rally)
        self.for_rally = time_to_beat.for_the_rally(rally)

    @property
    def round(self) -> str:
        """Rounds are not counted for a car that is alone on the road."""
        turn_order = self._rally.turn_order
        return _("Round %(round)d", round=turn_order.round) if len(turn_order.starts) > 1 else ""

    @property
    def split(self) -> Split | None:
        return split_now(self._rally)

    @property
    def lines(self) -> list[Line]:
        """In start order, but with the time to beat first."""
        return sorted(map(self.line, self._rally.order), key=lambda line: not line.holds_the_time)

    def line(self, car: Colour) -> Line:
        rally = self._rally
        holds = self.for_stage is not None and car in self.for_stage.holders
        return Line(
            car,
            rally.run(car),
            is_due=car in rally.turn_order.due,
            holds_the_time=holds,
            status="" if holds else status_in_stage(rally, car) or _when_due(rally, car),
            in_stage=_in_stage(self.for_stage, car),
            in_rally=_in_rally(self.for_rally, car),
        )

    def holders(self, best: TimeToBeat) -> str:
        name = name_of if len(best.holders) == 1 else short_name
        return and_joined([name(self._rally, car) for car in best.holders])


def _when_due(rally: Rally, car: Colour) -> str:
    turn_order = rally.turn_order
    if len(turn_order.starts) < 2:
        return ""
    if is_waiting_to_start(rally, car):
        return _("from round %(round)d", round=turn_order.starts[car])
    return _("to drive") if car in turn_order.due else ""


def is_waiting_to_start(rally: Rally, car: Colour) -> bool:
    return rally.turn_order.starts.get(car, 0) > rally.turn_order.round and not rally.run(car).pile


def _in_stage(best: TimeToBeat | None, car: Colour) -> str:
    if best and car in best.holders:
        return _("time to beat")
    if best is None or (spare := best.to_spare.get(car)) is None:
        return ""
    if spare < 0:
        return _("%(time)s too slow", time=clock(-spare))
    return _("%(time)s to spare", time=clock(spare)) if spare else _("no time to spare")


def _in_rally(best: TimeToBeat | None, car: Colour) -> str:
    if best and car in best.holders:
        return _("rally time to beat: %(time)s", time=clock(best.seconds))
    if best is None or (spare := best.to_spare.get(car)) is None:
        return ""
    if spare < 0:
        return _("%(time)s too slow for the rally", time=clock(-spare))
    if not spare:
        return _("no time to spare for the rally")
    return _("%(time)s to spare for the rally", time=clock(spare))


def at_split(split: Split, car: Colour) -> str:
    """The fastest car's time at a corner, or another car's gap to it."""
    return gap(split.gap(car)) or clock(split.times[car]) if car in split.times else "–"
