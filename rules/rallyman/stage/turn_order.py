"""Who has yet to drive in this round. It is worked out from the logged cards, and is never enforced."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.colours import Colour
from rules.rallyman.stage.run import Run


@dataclass(frozen=True, slots=True)
class TurnOrder:
    round: int
    #: The round of each racing car's first turn.
    starts: Mapping[Colour, int]
    #: The cars that have yet to drive in this round.
    due: tuple[Colour, ...]
    #: The cars that have fallen a round behind the others, and so may have missed a card.
    behind: tuple[Colour, ...]


def shows_no_stagger(runs: Mapping[Colour, Run]) -> bool:
    """Whether the first three cars have one card each, which no staggered start can lead to."""
    return [run.cards for run in runs.values()][:3] == [1, 1, 1]


def turn_order_of(runs: Mapping[Colour, Run], staggered: bool) -> TurnOrder:
    """`runs` are in start order. A car that retired or left with no card does not delay the later ones."""
    starters = [car for car, run in runs.items() if run.status == "racing" or run.pile]
    racing = {car: run for car, run in runs.items() if run.status == "racing"}
    waits = {car: max(starters.index(car) * staggered, run.rounds_missed or 0) for car, run in racing.items()}
    settled = {car: waits[car] + run.cards + run.turns_lost for car, run in racing.items()}
    # A car in gear 00 has been charged for the turn that it loses, but that round has not been played yet.
    reached = {car: settled[car] - run.in_00 for car, run in racing.items() if run.cards}
    on_time = [settled[car] for car, run in racing.items() if run.rounds_missed is not None]
    now = max([min(on_time, default=0) + 1, *reached.values()])
    # A latecomer is last in the order, so its first turn ends the latest round that has begun. A driver who
    # comes back to their cards has their old position in the order, and is due in this round.
    for car in (car for car, run in racing.items() if run.rounds_missed is None):
        gone_by = now - 1 if racing[car].cards else max(reached.values(), default=0) - 1
        waits[car] = settled[car] = max(settled[car], gone_by)

    def has_gone_on_without(other: Colour, car: Colour) -> bool:
        """Any order within a round is right, so a lead of one card counts only if `other` drove twice."""
        lead, theirs = reached[other] - settled[car], racing[other].last_card_entries
        twice_since = (
            len(theirs) == 2 and theirs[0] > racing[car].last_card_entries[-1] and not racing[car].in_00
        )
        return lead > 1 or (lead == 1 and twice_since)

    def is_under_way(run: Run) -> bool:
        return bool(run.last_card_entries) and run.rounds_missed is not None

    def is_behind(car: Colour) -> bool:
        """Another car may have a card too many, so most must be ahead, or one must lead by three."""
        most = 2 * sum(has_gone_on_without(other, car) for other in reached) > len(reached) - 1
        return most or max(reached.values()) - settled[car] > 2

    return TurnOrder(
        now,
        starts={car: rounds + 1 for car, rounds in waits.items()},
        due=tuple(car for car in racing if settled[car] < now),
        behind=tuple(car for car in reached if is_under_way(racing[car]) and is_behind(car)),
    )
