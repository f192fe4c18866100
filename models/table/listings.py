"""Past tables, as the home page and the owner list them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Text, case, cast, literal, select, update

from models.database.connection import connected
from models.database.rows import EntryRow, SeatRow, TableRow
from models.table.digest import Digest, digest_columns, digest_of, read_digest
from models.table.store import store
from rules.refusal import Damaged, NotFound, Unavailable

NIGHTS_REMEMBERED = 200
#: Nobody has joined it.
EMPTY = (TableRow.version > 0) & ~select(EntryRow.code).where(EntryRow.code == TableRow.code).exists()
#: A digest that is behind its table is given as None.
_DIGEST = (
    case((TableRow.digested == TableRow.version, cast(TableRow.digest, Text))),
    TableRow.digest_checksum,
)


@dataclass(frozen=True)
class Listing:
    code: str
    game: str
    #: Both are None for a table that is damaged.
    created: datetime | None
    digest: Digest | None
    #: Whoever asked may delete it.
    hosted: bool


def tables_of(phone: str | None, most: int, skipped: int = 0) -> list[Listing]:
    """A phone's tables, or every table for None, latest first."""
    stored = (TableRow.code, TableRow.game, cast(TableRow.created, Text), *_DIGEST)
    query = select(*stored, literal(True))
    if phone is not None:
        query = select(*stored, SeatRow.host).join(SeatRow).where(SeatRow.phone == phone)
        # Until someone sits down, a club night's table belongs on the club's page.
        query = query.where(~(TableRow.dealt & EMPTY))
    query = query.where(TableRow.version > 0).order_by(TableRow.changed.desc()).limit(most).offset(skipped)
    with connected() as connection:
        rows = connection.execute(query).all()
    listings = []
    for code, game, created, digest, checksum, hosted in rows:
        try:
            store().require_readable(code)
            found = stored_or_new(code, digest, checksum)
            listings.append(Listing(code, game, datetime.fromisoformat(created), found, hosted))
        except Damaged:
            listings.append(Listing(code, game, None, None, hosted))
        except NotFound:
            pass
    return listings


def reusable_setups(game: str, phone: str | None, but: str = "") -> dict[str, Any]:
    """What a game kept from a phone's latest tables, or from everyone's for None. A later night's wins."""
    query = select(TableRow.code, *_DIGEST)
    if phone is not None:
        query = query.join(SeatRow).where(SeatRow.phone == phone)
    query = query.where(TableRow.game == game, TableRow.version > 0, TableRow.code != but)
    with connected() as connection:
        rows = connection.execute(query.order_by(TableRow.changed.desc()).limit(NIGHTS_REMEMBERED)).all()
    kept: dict[str, Any] = {}
    for code, digest, checksum in rows:
        with suppress(Damaged, NotFound):
            for name, keepsake in stored_or_new(code, digest, checksum).keepsakes.items():
                kept.setdefault(name, keepsake)
    return kept


def has_empty_tables() -> bool:
    with connected() as connection:
        return connection.scalar(select(TableRow.code).where(EMPTY).limit(1)) is not None


def clear_empty_tables() -> None:
    store().delete_where(EMPTY)


def is_host(code: str, phone: str) -> bool:
    """By its row alone, so also at a table that cannot be read."""
    with connected() as connection:
        return bool(
            connection.scalar(select(SeatRow.host).where(SeatRow.code == code, SeatRow.phone == phone))
        )


def has_a_seat(code: str, phone: str) -> bool:
    query = select(SeatRow.host, SeatRow.cars).where(SeatRow.code == code, SeatRow.phone == phone)
    with connected() as connection:
        return any(host or cars for host, cars in connection.execute(query))


def catch_up() -> None:
    """Bring every digest up to date."""
    with connected() as connection:
        behind = connection.scalars(select(TableRow.code).where(TableRow.digested != TableRow.version)).all()
    for code in behind:
        with suppress(Damaged, NotFound):
            stored_or_new(code, None, None)


def stored_or_new(code: str, stored: str | None, checksum: int | None) -> Digest:
    if (digest := read_digest(stored, checksum)) and digest.game in store().games:
        return digest
    table = store().load(code, keep=False)
    # The list can be shown even when the digest cannot be saved.
    with suppress(Unavailable), connected() as connection:
        connection.execute(update(TableRow).where(TableRow.code == code).values(digest_columns(table)))
        connection.commit()
    return digest_of(table)
