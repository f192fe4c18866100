"""Rallyman on paper, in three editions. Cars are repaired between stages, and a third flat retires one."""

from dataclasses import dataclass, field

#: Seconds by gear, from first.
CARDS = {"2009": (50, 40, 30, 20, 10), "dirt": (50, 40, 30, 20, 15, 10), "gt": (50, 40, 30, 20, 15, 10)}
CRASH, CRASH_TO_00, SPARE, RETIREMENT = 60, 90, 60, 60
#: The focus that it costs to secure none, one, two or three dice.
FOCUS = (0, 1, 3, 6)
FLATS_TO_RETIRE = 3


@dataclass
class Corner:
    inner: int
    outer: int
    shortcut: int | None = None
    dirt: int = 0

    def open_lines(self, gear):
        limits = {"inner": max(1, self.inner - self.dirt), "outer": max(1, self.outer - self.dirt)}
        return [line for line, most in (limits | {"shortcut": self.shortcut or 0}).items() if gear <= most]


@dataclass(frozen=True)
class Pass:
    """One car through one corner."""

    corner: int
    gear: int
    #: It is empty when the car is too fast for every line.
    line: str
    #: "dirt", "flat" or nothing.
    outcome: str = ""


@dataclass(frozen=True)
class Turn:
    #: The gear that it ended in.
    gear: int
    #: How many dice were rolled all at once.
    attack: int = 0
    spent: int = 0
    secured: int = 0
    #: Only when the driver taps them.
    dice: tuple[str, ...] = ()
    passes: tuple[Pass, ...] = ()
    crash: bool = False
    damage: int = 0
    gear_00: bool = False


@dataclass
class Run:
    """One car in one stage."""

    card_seconds: int = 0
    tokens: int = 0
    #: 0 while the car stands still.
    gear: int = 0
    damage: int = 0
    flats: int = 0
    has_spare: bool = True
    next_corner: int = 1

    @property
    def time(self):
        return self.card_seconds - self.tokens

    @property
    def is_retired(self):
        return self.flats >= FLATS_TO_RETIRE

    def fit_the_spare(self):
        self.card_seconds, self.flats, self.has_spare = self.card_seconds + SPARE, self.flats - 1, False


@dataclass
class Stage:
    edition: str
    corners: list[Corner]
    runs: dict[str, Run] = field(default_factory=dict)

    def drive(self, colour, turn):
        run = self.runs[colour]
        crash = CRASH_TO_00 if turn.gear_00 else CRASH
        run.card_seconds += crash if turn.crash else CARDS[self.edition][turn.gear - 1]
        run.tokens += turn.attack - turn.spent - FOCUS[turn.secured]
        run.gear = 0 if turn.crash else turn.gear
        run.damage += turn.damage
        for passed in turn.passes:
            run.next_corner = passed.corner + 1
            run.flats += passed.outcome == "flat"
            self.corners[passed.corner - 1].dirt += passed.outcome == "dirt"

    def result(self, colour):
        slowest = max(run.time for run in self.runs.values() if not run.is_retired)
        return slowest + RETIREMENT if self.runs[colour].is_retired else self.runs[colour].time


def standings(stages):
    """Each car's stage times, total and rank after these stages. Equal totals share a rank."""
    times = {colour: [stage.result(colour) for stage in stages] for colour in stages[0].runs}
    totals = [sum(each) for each in times.values()]
    return {
        colour: {"stages": each, "total": sum(each), "rank": 1 + sum(total < sum(each) for total in totals)}
        for colour, each in times.items()
    }
