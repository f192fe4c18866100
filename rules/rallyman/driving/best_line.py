"""The fastest way along a road.

A turn that is under way is in one of a few hundred phases, each being a gear and the dice used so far.
Working back from the finish, we find the least cost of finishing from each space in each phase. So the answer
is exact, and the time to find it is proportional to the road's length.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import inf, log
from operator import itemgetter

from rules.rallyman.driving.dice import BRAKE, Hand, Line
from rules.rallyman.driving.odds import Odds
from rules.rallyman.driving.road import PLAIN, Road

# A cost is the seconds plus, with a far smaller weight, the risk of a crash, which breaks ties. It is a
# float for speed, but always a whole number that a float holds exactly.
SECOND, RISK = 1e11, 1e6
#: For each phase, the least cost of reaching the finish.
Costs = list[float]


@dataclass(frozen=True, slots=True)
class Step:
    """The dice that take the car onto one space. The finish is the stretch after the last."""

    dice: Line
    stretch: int
    line: int
    space: int


@dataclass(frozen=True, slots=True)
class PlannedTurn:
    steps: tuple[Step, ...]
    dice: Line
    gear: int
    seconds: int
    crash: Fraction


@dataclass(frozen=True, slots=True)
class Phase:
    gear: int
    #: The cost of ending the turn in this phase. It is infinite before the first die.
    ending: float
    #: The dice for one more space, and the phase that they lead to.
    moves: tuple[tuple[Line, int], ...]


def _moves(hand: Hand, line: Line, brakes: Line = ()) -> Iterator[Line]:
    for die in hand.next_dice((*line, *brakes)):
        yield from _moves(hand, line, (*brakes, die)) if die == BRAKE else [(*brakes, die)]


@lru_cache(16)
def _phases(undamaged: Hand, odds: Odds, cards: tuple[int, ...]) -> list[Phase]:
    """Every phase of a turn. The first ones start a turn: from a standstill, and then from each gear."""
    hands = [undamaged, *(replace(undamaged, gear=gear, stopped=False) for gear in range(1, len(cards) + 1))]
    found: list[tuple[Hand, Line]] = [(hand, ()) for hand in hands]
    numbers: dict[tuple[int, Line], int] = {}
    phases, risks = [], {}
    for hand, line in found:
        moves = []
        for dice in _moves(hand, line):
            longer = (*line, *dice)
            number = numbers.setdefault((hand.end_gear(longer), tuple(sorted(longer))), len(found))
            if number == len(found):
                found.append((hand, longer))
            moves.append((dice, number))
        gear, faces = hand.end_gear(line), tuple(sorted(map(odds.faces_on, line)))
        if faces not in risks:
            risks[faces] = round(-log(max(1e-9, float(1 - odds.crash(line)))) * RISK)
        phases.append(Phase(gear, cards[gear - 1] * SECOND + risks[faces] if line else inf, tuple(moves)))
    return phases


def _stepping_back(phases: Sequence[Phase]) -> Callable[[Costs], Costs]:
    """A function that gives the costs on a space, from the costs of rolling onto the next space."""
    # Phase 0 is a standstill, which no die leads to. It pads the lists that have under two moves.
    reached = [[to for _dice, to in phase.moves] for phase in phases]
    choices = [itemgetter(*phases_on, *[0] * (2 - len(phases_on))) for phases_on in reached]
    endings = [(phase.ending, phase.gear) for phase in phases]

    def before(entering: Costs) -> Costs:
        entering = [inf, *entering[1:]]
        onward = [min(choice(entering)) for choice in choices]
        return [
            cost if cost <= (ended := ending + onward[gear]) else ended
            for cost, (ending, gear) in zip(onward, endings, strict=True)
        ]

    return before


def _entering(phases: Sequence[Phase], road: Road) -> list[list[list[Costs]]]:
    """The costs of rolling onto each space, by stretch, line and space."""
    ahead, before = [phase.ending for phase in phases], _stepping_back(phases)
    stretches = [[[ahead]]]
    for stretch in reversed(road):
        at_its_end, lines = before(ahead), []
        for line in stretch:
            spaces: list[Costs] = []
            for sign in reversed(line):
                costs = before(spaces[-1]) if spaces else at_its_end
                if sign != PLAIN:
                    limit = int(sign)
                    costs = [c if p.gear <= limit else inf for c, p in zip(costs, phases, strict=True)]
                spaces.append(costs)
            lines.append(spaces[::-1])
        stretches.append(lines)
        ahead = [min(costs) for costs in zip(*(spaces[0] for spaces in lines), strict=True)]
    return stretches[::-1]


def best_line(road: Road, hand: Hand, odds: Odds, cards: tuple[int, ...]) -> list[PlannedTurn] | None:
    """The fastest turns, or None if every way breaks a limit. Ties go to the lowest risk of a crash."""
    phases = _phases(replace(hand, gear=1, stopped=True), odds, cards)
    entering = _entering(phases, road)

    def best_step(phase: Phase, ways: list[tuple[int, int, int]]) -> tuple[float, Step, Phase] | None:
        steps = (
            (entering[stretch][line][space][to], Step(dice, stretch, line, space), phases[to])
            for dice, to in phase.moves
            for stretch, line, space in ways
        )
        return min((step for step in steps if step[0] < inf), key=lambda step: step[0], default=None)

    turns: list[list[Step]] = [[]]
    phase, ways = phases[0 if hand.stopped else hand.gear], [(0, n, 0) for n in range(len(entering[0]))]
    while ways:
        best, anew = best_step(phase, ways), best_step(phases[phase.gear], ways)
        if anew and phase.ending + anew[0] < (best[0] if best else inf):
            best = anew
            turns.append([])
        if best is None:
            return None
        _cost, step, phase = best
        turns[-1].append(step)
        if step.space + 1 < len(entering[step.stretch][step.line]):
            ways = [(step.stretch, step.line, step.space + 1)]
        else:
            following = entering[step.stretch + 1] if step.stretch < len(road) else []
            ways = [(step.stretch + 1, line, 0) for line in range(len(following))]
    return list(_planned(turns, hand, odds, cards))


def _planned(turns: list[list[Step]], hand: Hand, odds: Odds, cards: Sequence[int]) -> Iterator[PlannedTurn]:
    for steps in turns:
        dice = tuple(die for step in steps for die in step.dice)
        hand = replace(hand, gear=hand.end_gear(dice))
        yield PlannedTurn(tuple(steps), dice, hand.gear, cards[hand.gear - 1], odds.crash(dice))
