"""The time to beat in a running stage, and what each car that is still racing has to spare.

A racing car's time is its cards less the tokens that it holds, which is what it would score if it
finished now.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.colours import Colour
from rules.rallyman.standings import lacks_a_time
from rules.rallyman.state import RallyState


@dataclass(frozen=True, slots=True)
class TimeToBeat:
    seconds: int
    #: The cars that are home in that time. There are several in a tie.
    holders: tuple[Colour, ...]
    #: How far below that time each racing car is. It is 0 for a car that is level, and less for a slower one.
    to_spare: Mapping[Colour, int]


def for_the_stage(rally: RallyState) -> TimeToBeat | None:
    """None unless one car is home and another is still racing."""
    if rally.phase != "racing":
        return None
    return _best_of(rally, dict.fromkeys(rally.order, 0))


def for_the_rally(rally: RallyState) -> TimeToBeat | None:
    """The best total of the cars that are home, in the last of several stages.

    A car with no time for an earlier stage ranks below the others whatever it does, so it is left out.
    A car that has retired from this stage has no total until the slowest car is home. While that total
    could still be the best, there is no time to beat.
    """
    if rally.phase != "racing" or not 1 < rally.stage == len(rally.settings.stages):
        return None
    earlier = {car: rally.overall[car].total for car in rally.order if not lacks_a_time(rally, car)}
    best, stage, penalty = _best_of(rally, earlier), rally.stages[-1], rally.settings.penalty
    if best is None or penalty is None:
        return best
    retired = (total for car, total in earlier.items() if stage.runs[car].scores_as_retired)
    return None if any(total + stage.slowest + penalty < best.seconds for total in retired) else best


def _best_of(rally: RallyState, earlier: Mapping[Colour, int]) -> TimeToBeat | None:
    """Compare the cars in `earlier`, each with those seconds added to its time in this stage."""
    runs = rally.stages[-1].runs
    times = {car: seconds + runs[car].time for car, seconds in earlier.items()}
    home = {car: time for car, time in times.items() if runs[car].status == "finished"}
    if not home:
        return None
    best = min(home.values())
    return TimeToBeat(
        best,
        holders=tuple(car for car, time in home.items() if time == best),
        to_spare={car: best - time for car, time in times.items() if runs[car].status == "racing"},
    )
