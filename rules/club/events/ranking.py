"""Ranks that people can share."""

from collections.abc import Mapping
from typing import Any


def ranks_by(merits: Mapping[int, Any]) -> dict[int, int]:
    """Each member's rank by a merit of which less is better, best first. A tie gives 1, 1, 3."""
    ranks: dict[int, int] = {}
    ahead = None
    for at, member in enumerate(sorted(merits, key=merits.__getitem__), 1):
        ranks[member] = ranks[ahead] if ahead is not None and merits[ahead] == merits[member] else at
        ahead = member
    return ranks


def among_themselves(places: Mapping[int, int | None]) -> dict[int, int | None]:
    """Places without the gaps that other cars leave, best first. Those who did not finish come last."""
    finished = ranks_by({member: place for member, place in places.items() if place})
    return {**finished, **{member: None for member in places if member not in finished}}
