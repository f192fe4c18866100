"""Who sits where: the draw of a qualifying round, and the snake of a later one."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random

from rules.club.events.formats import table_sizes

#: A round's tables, each with its members' ids in grid order.
Tables = Sequence[Sequence[int]]
#: One repeated meeting outweighs any unfairness in who gets the smaller tables.
MEETING_AGAIN = 10_000
#: The search ends after this many swaps. Unlike a time limit, that gives one result for a seed.
MOST_SWAPS, SWAPS_FOR_EACH_PERSON = 2000, 60
#: For about this many swaps, a person may not go back to the table that they left.
SHORTEST_BAN, LONGEST_BAN = 2, 6


def draw(people: Sequence[int], most: int, earlier: Sequence[Tables], random: Random) -> list[list[int]]:
    """A qualifying round, after the `earlier` ones.

    As few people as possible meet again. After that, the smaller tables go to those who have had the fewest,
    and the front of the grid to those who have started furthest back.
    """
    shuffled = random.sample(sorted(people), len(people))
    tables = _Search(shuffled, table_sizes(len(people), most), earlier, random).best()
    behind = dict.fromkeys(people, 0.0)
    for table in (table for one in earlier for table in one if len(table) > 1):
        for slot, member in enumerate(table):
            behind[member] = round(behind.get(member, 0) + slot / (len(table) - 1) - 0.5, 6)
    return [sorted(random.sample(table, len(table)), key=lambda member: -behind[member]) for table in tables]


def snake(ordered: Sequence[int], count: int) -> list[list[int]]:
    """People, best first, over `count` tables: 1, 2, 3, then 6, 5, 4."""
    tables: list[list[int]] = [[] for _ in range(count)]
    for at, member in enumerate(ordered):
        row, table = divmod(at, count)
        tables[count - 1 - table if row % 2 else table].append(member)
    return tables


class _Search:
    """A tabu search. It swaps a badly seated person with whoever helps most, and keeps the best seating seen.

    People are known by their indexes in `people`.
    """

    def __init__(
        self, people: list[int], sizes: list[int], earlier: Sequence[Tables], random: Random
    ) -> None:
        self._random, self._sizes = random, sizes
        had_smaller = Counter(
            member for one in earlier for table in one if len(table) < max(map(len, one)) for member in table
        )
        # The larger tables are filled first, so this start already shares out the smaller ones as it should.
        self._people = sorted(people, key=lambda member: -had_smaller[member])
        self._table_of = [table for table, size in enumerate(sizes) for _ in range(size)]
        self._met = self._meetings(earlier)
        #: What each person would cost at each table, with the others seated as they are.
        self._cost = [[had_smaller[member] * (size < sizes[0]) for size in sizes] for member in self._people]
        own = [self._cost[person][table] for person, table in enumerate(self._table_of)]
        self._least_possible, self._fair_share = sum(own), max(own)
        for person, table in enumerate(self._table_of):
            for other, cost in self._met[person].items():
                self._cost[other][table] += cost
        counted_twice = sum(self._cost[person][table] for person, table in enumerate(self._table_of))
        self._total = (counted_twice + self._least_possible) // 2
        self._banned_until = [[0] * len(sizes) for _ in people]

    def _meetings(self, earlier: Sequence[Tables]) -> list[dict[int, int]]:
        """For each person, the cost of sitting with each one whom they have met."""
        index = {member: at for at, member in enumerate(self._people)}
        met: list[dict[int, int]] = [{} for _ in index]
        for table in (table for one in earlier for table in one):
            for one, other in permutations((index[member] for member in table if member in index), 2):
                # A third meeting costs a little more than a second.
                met[one][other] = met[one].get(other, MEETING_AGAIN * 19) + MEETING_AGAIN
        return met

    def best(self) -> list[list[int]]:
        least, best = self._total, list(self._table_of)
        swaps = min(MOST_SWAPS, SWAPS_FOR_EACH_PERSON * len(best)) if len(self._sizes) > 1 else 0
        for step in range(swaps):
            if least == self._least_possible:
                break
            self._swap_someone(step, least)
            if self._total < least:
                least, best = self._total, list(self._table_of)
        tables: list[list[int]] = [[] for _ in self._sizes]
        for member, table in zip(self._people, best, strict=True):
            tables[table].append(member)
        return tables

    def _swap_someone(self, step: int, least: int) -> None:
        costs, table_of, banned = self._cost, self._table_of, self._banned_until
        own = [costs[person][table] for person, table in enumerate(table_of)]
        worst = [at for at, cost in enumerate(own) if cost > self._fair_share]
        person = self._random.choice(worst or [at for at, cost in enumerate(own) if cost] or [0])
        here, met = table_of[person], self._met[person]
        changes = {}
        for other, there in enumerate(table_of):
            if there != here:
                change = costs[person][there] + costs[other][here] - own[person] - own[other]
                change -= 2 * met.get(other, 0)
                if max(banned[person][there], banned[other][here]) <= step or self._total + change < least:
                    changes[other] = change
        if changes:
            smallest = min(changes.values())
            other = self._random.choice([other for other, change in changes.items() if change == smallest])
            self._move(person, table_of[other], step)
            self._move(other, here, step)
            self._total += smallest

    def _move(self, person: int, to: int, step: int) -> None:
        was, self._table_of[person] = self._table_of[person], to
        self._banned_until[person][was] = step + self._random.randint(SHORTEST_BAN, LONGEST_BAN)
        for other, cost in self._met[person].items():
            self._cost[other][was] -= cost
            self._cost[other][to] += cost
