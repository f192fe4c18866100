"""What one phone has played alone, read from the digests of its tables."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from models.database.connection import connected
from models.database.rows import SeatRow, TableRow
from models.table.digest import Digest
from models.table.driver_records import without_copies
from models.table.listings import DIGEST, read_or_rebuild_digest
from models.table.store import store
from models.table.table import Table
from rules.refusal import Damaged, NotFound
from rules.solo import SoloResult


@dataclass(frozen=True)
class SoloHistory:
    #: The phone's results, latest first.
    results: list[SoloResult]
    #: The solo table that it played at last.
    last_table: Table | None


def solo_history(game: str, phone: str) -> SoloHistory:
    """Only the cars that the phone has count. A table that is damaged is left out."""
    query = select(TableRow.code, SeatRow.cars, *DIGEST).join(SeatRow)
    query = query.where(SeatRow.phone == phone, TableRow.game == game, TableRow.version > 0)
    with connected() as connection:
        rows = connection.execute(query.order_by(TableRow.changed.desc())).all()
    digests, last_table = [], None
    for code, cars, stored, checksum in (row for row in rows if row.cars):
        with suppress(Damaged, NotFound):
            digest = _digest(code, stored, checksum)
            if digest.solo and last_table is None:
                last_table = store().load(code)
            own = [result for result in digest.solo_results or () if result.car in cars]
            digests.append(digest.model_copy(update={"solo_results": own}))
    distinct = without_copies(digests)
    return SoloHistory(
        [result for one in distinct for result in reversed(one.solo_results or ())], last_table
    )


def _digest(code: str, stored: str | None, checksum: int | None) -> Digest:
    """An earlier release stored no solo results, so its digest of a table with one person is made again."""
    digest = read_or_rebuild_digest(code, stored, checksum)
    is_outdated = digest.solo_results is None and len(digest.drivers) == 1
    return read_or_rebuild_digest(code, None, None) if is_outdated else digest
