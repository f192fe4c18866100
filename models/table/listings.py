"""Lists of tables for the home page and the owner's page, read from the tables' digests."""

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

TABLES_SEARCHED_FOR_SETUPS = 200
#: The SQL condition for a table whose log is empty.
EMPTY = (TableRow.version > 0) & ~select(EntryRow.code).where(EntryRow.code == TableRow.code).exists()
#: The columns of a digest and its checksum. A digest that is out of date is selected as NULL.
DIGEST = (
    case((TableRow.digested == TableRow.version, cast(TableRow.digest, Text))),
    TableRow.digest_checksum,
)


@dataclass(frozen=True)
class Listing:
    code: str
    game: str
    #: `created` and `digest` are None for a table that is damaged.
    created: datetime | None
    digest: Digest | None
    #: The phone that asked for the list is a host of the table or the owner, and so may delete it.
    hosted: bool


def tables_of(phone: str | None, most: int, skipped: int = 0) -> list[Listing]:
    """The tables at which a phone has a seat, or every table if `phone` is None, latest first."""
    stored = (TableRow.code, TableRow.game, cast(TableRow.created, Text), *DIGEST)
    query = select(*stored, literal(True)).where(~TableRow.unlisted)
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
            found = read_or_rebuild_digest(code, digest, checksum)
            listings.append(Listing(code, game, datetime.fromisoformat(created), found, hosted))
        except Damaged:
            listings.append(Listing(code, game, None, None, hosted))
        except NotFound:
            pass
    return listings


def reusable_setups(game: str, phone: str | None, but: str = "") -> dict[str, Any]:
    """The `Game.reusable_setups` of a phone's latest tables, or of everyone's if `phone` is None.

    Of two with the same name, the later table's wins. The table whose code is `but` is left out.
    """
    query = select(TableRow.code, *DIGEST)
    if phone is not None:
        query = query.join(SeatRow).where(SeatRow.phone == phone)
    query = query.where(TableRow.game == game, TableRow.version > 0, TableRow.code != but)
    with connected() as connection:
        rows = connection.execute(
            query.order_by(TableRow.changed.desc()).limit(TABLES_SEARCHED_FOR_SETUPS)
        ).all()
    setups: dict[str, Any] = {}
    for code, digest, checksum in rows:
        with suppress(Damaged, NotFound):
            for name, setup in read_or_rebuild_digest(code, digest, checksum).keepsakes.items():
                setups.setdefault(name, setup)
    return setups


def has_empty_tables() -> bool:
    with connected() as connection:
        return connection.scalar(select(TableRow.code).where(EMPTY).limit(1)) is not None


def clear_empty_tables() -> None:
    store().delete_where(EMPTY)


def is_host(code: str, phone: str) -> bool:
    """Whether a phone is a table's host. Only the seat's row is read, so this works for a damaged table."""
    with connected() as connection:
        return bool(
            connection.scalar(select(SeatRow.host).where(SeatRow.code == code, SeatRow.phone == phone))
        )


def has_a_seat(code: str, phone: str) -> bool:
    query = select(SeatRow.host, SeatRow.cars).where(SeatRow.code == code, SeatRow.phone == phone)
    with connected() as connection:
        return any(host or cars for host, cars in connection.execute(query))


def update_digests() -> None:
    """Rebuild every digest that is out of date."""
    with connected() as connection:
        behind = connection.scalars(select(TableRow.code).where(TableRow.digested != TableRow.version)).all()
    for code in behind:
        with suppress(Damaged, NotFound):
            read_or_rebuild_digest(code, None, None)


def read_or_rebuild_digest(code: str, stored: str | None, checksum: int | None) -> Digest:
    """The stored digest if it is usable, or else a new one, which is built from the table and saved."""
    if (digest := read_digest(stored, checksum)) and digest.game in store().games:
        return digest
    table = store().load(code, keep=False)
    # The list can be shown even when the digest cannot be saved.
    with suppress(Unavailable), connected() as connection:
        connection.execute(update(TableRow).where(TableRow.code == code).values(digest_columns(table)))
        connection.commit()
    return digest_of(table)
