"""A sensible format for a tournament, and how people split into tables."""

from typing import Any

USUAL_ENTRANTS = 16


def suggested(expected: int, cars: int) -> dict[str, Any]:
    """The `rounds`, `table_size` and `cuts` for this many people, in a game whose box has `cars` cars."""
    if expected <= cars:
        return {"rounds": 3, "table_size": cars, "cuts": []}
    size = min(5, cars)
    final = cars if expected >= 2 * cars else min(4, cars)
    # With more tables than seats in the final, some people would win a race and still miss it.
    semi_final = [size * min(final, expected // (2 * size))] if expected > size * (final + 1) else []
    return {"rounds": 3, "table_size": size, "cuts": [*semi_final, final]}


def table_sizes(people: int, most: int) -> list[int]:
    """The sizes of as few tables as will hold the people, the larger ones first.

    They differ by one at most. Nobody races alone, so tables of two may include one of three.
    """
    count = max(1, min(-(-people // most), people // 2))
    size, larger = divmod(people, count)
    return [size + (table < larger) for table in range(count)]
