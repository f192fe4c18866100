"""Finding the entries of an imported Heat log that no tap could have made."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.heat import facts
from rules.log import Entry


def impossible_values(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """The entry and the field of each corner that its track lacks, and of each round too far ahead."""
    rounds: Counter[int] = Counter()
    corners: Counter[int] = Counter()
    for entry in entries:
        if isinstance(fact := entry.fact, facts.RaceStarted | facts.RaceScored):
            corners[fact.race] = max(corners[fact.race], len(fact.settings.track.corners))
        if isinstance(fact, facts.Turned | facts.CornerChecked) and (
            max(fact.crossed, default=0) > corners[fact.race]
        ):
            yield entry.number, "crossed"
        if isinstance(fact, facts.Move | facts.BoardMatched | facts.LegendsMoved | facts.Revealed):
            # Matching the board can skip the round that was about to begin. No action skips more than that.
            if fact.round > rounds[fact.race] + 2:
                yield entry.number, "round"
            rounds[fact.race] = max(rounds[fact.race], fact.round)
