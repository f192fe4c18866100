"""Who has yet to drive this round. It goes by the cards that are logged, and is never enforced."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.colours import Colour
from rules.rallyman.run import Run


@dataclass(frozen=True, slots=True)
class Rota:
    round: int
    #: The round of each racing car's first turn.
    starts: Mapping[Colour, int]
    due: tuple[Colour, ...]
    #: The cars that the table has gone on without, which may have missed a card.
    behind: tuple[Colour, ...]


def shows_no_stagger(runs: Mapping[Colour, Run]) -> bool:
    """In no printing's order have the first three cars one card each."""
    return [run.cards for run in runs.values()][:3] == [1, 1, 1]


def rota(runs: Mapping[Colour, Run], staggered: bool) -> Rota:
    """`runs` are in start order. A car that never set off leaves no gap in it."""
    starters = [car for car, run in runs.items() if run.status == "racing" or run.pile]
    racing = {car: run for car, run in runs.items() if run.status == "racing"}
    waits = {car: max(starters.index(car) * staggered, run.rounds_missed or 0) for car, run in racing.items()}
    settled = {car: waits[car] + run.cards + run.turns_lost for car, run in racing.items()}
    # The turn that a car in 00 loses is already paid for, but the table has yet to reach it.
    reached = {car: settled[car] - run.in_00 for car, run in racing.items() if run.cards}
    on_time = [settled[car] for car, run in racing.items() if run.rounds_missed is not None]
    now = max([min(on_time, default=0) + 1, *reached.values()])
    # A latecomer is last in the order, so its first turn ends the latest round that has begun. A driver who
    # comes back to their cards has their old place in the order, and is due in this round.
    for car in (car for car, run in racing.items() if run.rounds_missed is None):
        gone_by = now - 1 if racing[car].cards else max(reached.values(), default=0) - 1
        waits[car] = settled[car] = max(settled[car], gone_by)

    def has_gone_on_without(other: Colour, car: Colour) -> bool:
        """Within a round any order is right, so one card more shows nothing unless it came out of turn."""
        lead, theirs = reached[other] - settled[car], racing[other].lately
        twice_since = len(theirs) == 2 and theirs[0] > racing[car].lately[-1] and not racing[car].in_00
        return lead > 1 or (lead == 1 and twice_since)

    def is_under_way(run: Run) -> bool:
        return bool(run.lately) and run.rounds_missed is not None

    def is_behind(car: Colour) -> bool:
        """One of the others may have a card too many, so it takes most of them, or a longer lead."""
        most = 2 * sum(has_gone_on_without(other, car) for other in reached) > len(reached) - 1
        return most or max(reached.values()) - settled[car] > 2

    return Rota(
        now,
        starts={car: rounds + 1 for car, rounds in waits.items()},
        due=tuple(car for car in racing if settled[car] < now),
        behind=tuple(car for car in reached if is_under_way(racing[car]) and is_behind(car)),
    )
