"""Which gear shifts are allowed, and the heat that they cost."""

from rules.heat.board.track import Track
from rules.heat.fact_parts import Why


def may_shift(before: int, gear: int) -> bool:
    return abs(gear - before) <= 2


def shift_costs(track: Track, space: int, before: int, gear: int) -> dict[Why, int]:
    """Shifting two gears costs 1 heat, and so does shifting down on a flooded space."""
    return {"shift": int(abs(gear - before) > 1), "flood": int(gear < before and track.is_flooded(space))}
