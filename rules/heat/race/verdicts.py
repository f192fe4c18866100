"""How a logged turn should have gone, given where the car's earlier turns should have left it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules.heat import corner_bills, gears
from rules.heat.board.track import Line
from rules.heat.fact_parts import HeatMove
from rules.heat.facts import Turned
from rules.heat.settings import HeatSettings


class Start(NamedTuple):
    engine: int
    gear: int
    #: The corner lines before this space have been paid for by earlier turns.
    space: int


class Verdict(NamedTuple):
    #: The turn as it should have been logged. A spin whose gear is unknown has no stress.
    turn: Turned
    #: The gear and the space that the next turn should start from, where this turn decides them.
    gear: int | None = None
    space: int | None = None
    #: In a full race, the line that the car should have spun at.
    spin_line: Line | None = None


def judged(turn: Turned, stood_on: int, start: Start, settings: HeatSettings) -> Verdict:
    """Work a turn out again from `start`.

    The car really moved from `stood_on`, and pays only once for each corner line.
    """
    engine, heat = start.engine, []
    for move in _heat_due(turn, stood_on, start.gear, settings):
        if change := max(move.change, -engine):
            heat.append(HeatMove(move.why, change))
            engine += change
    reached = _reached(turn, stood_on, settings)
    lines = settings.lines_ahead(start.space, reached - start.space) if not turn.cluttered else []
    crossed = tuple(line.corner for line in lines) if turn.spot else turn.crossed
    bills = corner_bills.bill_corners(
        corner_bills.limits(settings, crossed, turn.adjust), turn.total_speed, engine
    )
    paid = sum(bill.paid for bill in bills)
    spun_at = next((bill.corner for bill in bills if bill.spins), None)
    right = replace(
        turn,
        engine=start.engine,
        heat=tuple(heat),
        crossed=crossed,
        bills=bills,
        paid=paid,
        owes=0,
        spun_at=spun_at,
        stress=corner_bills.spin_stress(turn.gear) if spun_at and turn.gear else 0,
        worn=min(turn.wears, engine - paid),
    )
    if not turn.spot:
        return Verdict(right)
    if not spun_at:
        return (
            Verdict(right, 1, start.space)
            if turn.cluttered
            else Verdict(right, turn.gear, max(start.space, reached))
        )
    line = lines[len(bills) - 1]
    # A car that went back before the corner pays for it again. A car that drove on does not.
    went_back = turn.spun_at == spun_at and spun_at in (
        turn.recheck.crossed if turn.recheck else turn.crossed
    )
    return Verdict(right, 1, turn.spot.space if went_back else max(turn.spot.space, line.after), line)


def _heat_due(turn: Turned, stood_on: int, gear: int, settings: HeatSettings) -> Iterator[HeatMove]:
    """The heat that should move before the corners, if the engine holds enough."""
    moves = turn.recheck.heat if turn.recheck else turn.heat
    if turn.spot and turn.gear:
        costs = gears.shift_costs(settings.track, stood_on, gear, turn.gear)
        yield from (HeatMove(why, -cost) for why, cost in costs.items())
        moves = tuple(move for move in moves if move.why not in costs)
    yield from moves
    if not turn.recheck:
        # An older recheck kept its difference in cooling and boost only as part of what the turn owes.
        yield HeatMove("corrected", turn.due - turn.paid - turn.owes)


def _reached(turn: Turned, stood_on: int, settings: HeatSettings) -> int:
    """The space just past the last corner line that the move crossed."""
    lines = islice(settings.track.lines_from(max(stood_on, 1)), len(turn.crossed))
    return max((line.after + 1 for line in lines), default=stood_on)
