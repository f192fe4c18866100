"""The records on the owner's page: each driver's career and each route's best time, over all tables."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Text, cast, func, select

from models.database.connection import connected
from models.database.rows import TableRow
from models.table.digest import Digest
from models.table.listings import read_or_rebuild_digest, update_digests
from models.table.store import Store, store
from rules.names import comparable_route, normalised
from rules.refusal import Damaged, NotFound

PODIUM = 3


@dataclass(frozen=True)
class Career:
    name: str
    starts: int
    wins: int
    podiums: int


@dataclass(frozen=True)
class Records:
    careers: dict[str, list[Career]]
    routes: list[tuple[str, str, int]]


def records() -> Records:
    """The records over all tables. They are cached until any table's results change."""
    update_digests()
    with connected() as connection:
        return _records_of(store(), connection.scalar(select(func.sum(TableRow.results_mark))))


@lru_cache(1)
def _records_of(table_store: Store, _sum_of_results_marks: object) -> Records:
    query = select(TableRow.code, cast(TableRow.digest, Text), TableRow.digest_checksum)
    with connected() as connection:
        rows = connection.execute(
            query.where(TableRow.results_mark > 0).order_by(TableRow.changed.desc())
        ).all()
    digests = []
    for row in rows:
        with suppress(Damaged, NotFound):
            digests.append(read_or_rebuild_digest(*row))
    distinct = without_copies(digests)
    return Records({game: careers(distinct, game) for game in table_store.games}, route_records(distinct))


def without_copies(digests: Iterable[Digest]) -> list[Digest]:
    """Of a table and its imported copies, keep only the one that was played furthest."""
    distinct: dict[tuple[str, int], Digest] = {}
    for digest in digests:
        identity = (digest.game, digest.seed)
        distinct[identity] = max(distinct.get(identity, digest), digest, key=lambda copy: copy.progress)
    return list(distinct.values())


def careers(digests: Iterable[Digest], game: str) -> list[Career]:
    """Each driver's career in one game, best first. Names are compared by `normalised`."""
    names: dict[str, str] = {}
    ranks: dict[str, Counter[int]] = {}
    for name, rank in (place for one in digests if one.game == game for place in one.places):
        ranks.setdefault(names.setdefault(normalised(name), name), Counter())[rank] += 1
    found = [
        Career(name, count.total(), count[1], sum(count[rank] for rank in range(1, PODIUM + 1)))
        for name, count in ranks.items()
    ]
    return sorted(found, key=lambda career: (-career.wins, -career.podiums, career.name))


def route_records(digests: Iterable[Digest]) -> list[tuple[str, str, int]]:
    """The best (route, name, seconds) on each route, however its case and spaces were typed."""
    best: dict[str, tuple[str, str, int]] = {}
    for time in (time for one in digests for time in one.route_times):
        route = comparable_route(time[0])
        # Digests come latest first, and a record stays with whoever set it first.
        if route not in best or time[2] <= best[route][2]:
            best[route] = time
    return sorted(best.values())
