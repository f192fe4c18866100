"""Reading a table through a bounded cache, and the one way to change one."""

from __future__ import annotations

import random
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from flask import Flask, current_app
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError, InterfaceError, OperationalError

from models import codes
from models.database import BUSY_SECONDS
from models.notify import announce
from models.rows import EntryRow, SeatRow, TableRow, db, now
from models.table import Seat, Table
from rules.games import GAMES
from rules.night import Night
from rules.records import from_record, to_record
from rules.refusal import NotFound, TooLarge, Unavailable

MAX_TABLES = 10_000
CACHED_TABLES = 300
CACHED_ENTRIES = 60_000
ATTEMPTS = 20
BACK_OFF_SECONDS = 0.01

_TABLES, _ENTRIES, _SEATS = (cast(Any, row.__table__) for row in (TableRow, EntryRow, SeatRow))
# These run on every request or tap, so they are built once.
_VERSION = select(_TABLES.c.version, _TABLES.c.host_key).where(_TABLES.c.code == bindparam("code"))
_CLAIM = update(_TABLES).where(_TABLES.c.code == bindparam("the_code"), _TABLES.c.version == bindparam("was"))
_APPEND = insert(_ENTRIES)


class Store:
    def __init__(self, app: Flask) -> None:
        app.extensions["store"] = self
        self.most_tables: int = app.config.get("MAX_TABLES", MAX_TABLES)
        #: Called with a table's code once a change to it is on disk.
        self.listeners: list[Callable[[str], None]] = []
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._cache_lock = threading.Lock()
        # Threads take turns at a table, which spares them losing the race in the database.
        self._turns = [threading.Lock() for _ in range(64)]

    def load(self, code: str) -> Table:
        with connected() as connection:
            return self._load(connection, code)

    def versions(self, wanted: Collection[str]) -> dict[str, int]:
        with connected() as connection:
            rows = connection.execute(
                select(TableRow.code, TableRow.version).where(TableRow.code.in_(wanted))
            )
            return {row.code: row.version for row in rows}

    def change(self, code: str, edit: Callable[[Table], Table]) -> Table:
        """Save what `edit` makes of a table. If another process gets in first, it edits the newer table."""
        turn = self._turns[hash(code) % len(self._turns)]
        if not turn.acquire(timeout=BUSY_SECONDS):
            raise Unavailable("storage_busy")
        try:
            with connected() as connection:
                table, changed = self._change(connection, code, edit)
        finally:
            turn.release()
        if changed:
            self._tell(code)
        return table

    def create(
        self, night: Night, seats: Mapping[str, Seat], address: str | None = None, once: str | None = None
    ) -> Table:
        """A second call with the same `once` gives the first one's table."""
        with connected() as connection:
            if (connection.scalar(select(func.count()).select_from(TableRow)) or 0) >= self.most_tables:
                raise TooLarge("too_many_tables", most=self.most_tables)
            for _ in range(ATTEMPTS):
                if once and (
                    code := connection.scalar(select(TableRow.code).where(TableRow.opened_by == once))
                ):
                    return self._load(connection, code)
                opening = Night(night.opening, night.opening)
                empty = Table(codes.new_code(), opening, secrets.token_urlsafe(18), now(), address=address)
                table = replace(empty, night=night, seats=seats, version=1)
                try:
                    connection.execute(insert(_TABLES), {**_new_row(empty), "opened_by": once})
                    _save(connection, empty, table)
                except IntegrityError:
                    connection.rollback()
                else:
                    return self._remember(table)
        raise Unavailable("storage_busy")

    def delete(self, code: str) -> None:
        with connected() as connection:
            connection.execute(delete(TableRow).where(TableRow.code == code))
            forget = update(TableRow).where(TableRow.next_code == code)
            connection.execute(forget.values(next_code=None, version=TableRow.version + 1))
            connection.commit()
        with self._cache_lock:
            self._cache.pop(code, None)
        self._tell(code)

    def _change(
        self, connection: Connection, code: str, edit: Callable[[Table], Table]
    ) -> tuple[Table, bool]:
        for attempt in range(ATTEMPTS):
            before = self._load(connection, code)
            after = edit(before)
            if after is before:
                return before, False
            after = replace(after, version=before.version + 1)
            try:
                if _save(connection, before, after):
                    return self._remember(after), True
            except IntegrityError:
                pass
            connection.rollback()
            # Two processes that retry in step can shut one of them out for good.
            time.sleep(random.uniform(0, attempt * BACK_OFF_SECONDS))
        raise Unavailable("storage_busy")

    def _load(self, connection: Connection, code: str) -> Table:
        latest = connection.execute(_VERSION, {"code": code}).first()
        if latest is None:
            raise NotFound("table_unknown", "code")
        with self._cache_lock:
            cached = self._cache.get(code)
            if cached:
                self._cache.move_to_end(code)
        # A deleted table's code can be given out again.
        if cached and cached.host_key != latest.host_key:
            cached = None
        if cached and cached.version >= latest.version:
            return cached
        return self._remember(_read(connection, code, cached))

    def _remember(self, table: Table) -> Table:
        with self._cache_lock:
            known = self._cache.get(table.code)
            if known and known.host_key == table.host_key and known.version >= table.version:
                return known
            self._cache[table.code] = table
            entries = sum(len(kept.night.entries) for kept in self._cache.values())
            while len(self._cache) > CACHED_TABLES or entries > CACHED_ENTRIES:
                entries -= self._cache.popitem(last=False)[1].night.latest
        return table

    def _tell(self, code: str) -> None:
        for listener in self.listeners:
            listener(code)


def store() -> Store:
    return cast(Store, current_app.extensions["store"])


@contextmanager
def connected() -> Iterator[Connection]:
    """A connection for one short piece of work. Trouble that can pass becomes a refusal to try again."""
    try:
        with db.engine.connect() as connection:
            yield connection
    except (OperationalError, InterfaceError) as error:
        current_app.logger.warning("The database failed: %s", error.orig)
        cause = str(error.orig).lower()
        disk = any(sign in cause for sign in ("full", "disk", "no space", "readonly"))
        raise Unavailable("storage_full" if disk else "storage_busy") from error


def _new_row(table: Table) -> dict[str, Any]:
    opening = table.night.opening
    return {
        "code": table.code,
        "game": opening.id,
        "settings": opening.settings.model_dump(mode="json"),
        "seed": opening.seed,
        "host_key": table.host_key,
        "created": table.created,
        **_changing(table),
    }


def _changing(table: Table) -> dict[str, Any]:
    return {
        "version": table.version,
        "locked": table.locked,
        "address": table.address,
        "next_code": table.next_code,
        "changed": now(),
    }


def _save(connection: Connection, before: Table, after: Table) -> bool:
    """Commit the difference, unless the table is no longer at the version that it was decided on."""
    code, row = after.code, _changing(after)
    if not connection.execute(_CLAIM, {"the_code": code, "was": before.version, **row}).rowcount:
        return False
    entries = [
        {
            "code": code,
            "number": e.number,
            "action_id": e.action_id,
            "record": to_record(e),
            "logged": row["changed"],
        }
        for e in after.night.entries[before.night.latest :]
    ]
    if entries:
        connection.execute(_APPEND, entries)
    if after.seats != before.seats:
        connection.execute(delete(SeatRow).where(SeatRow.code == code))
        for phone, seat in after.seats.items():
            held = {"host": seat.host, "cars": seat.cars, "wants": seat.wants}
            connection.execute(insert(_SEATS), {"code": code, "phone": phone, **held})
    announce(connection, code)
    connection.commit()
    return True


def _read(connection: Connection, code: str, cached: Table | None) -> Table:
    # The version is read first. Seats and entries may then be newer than it, but never older.
    row = connection.execute(select(_TABLES).where(TableRow.code == code)).first()
    if row is None:
        raise NotFound("table_unknown", "code")
    night = cached.night if cached else Night.open(GAMES[row.game], row.settings, row.seed)
    new = select(EntryRow.record).where(EntryRow.code == code, EntryRow.number > night.latest)
    records = connection.scalars(new.order_by(EntryRow.number))
    night = night.extended(from_record(night.opening, record) for record in records)
    seats = {
        seat.phone: Seat(seat.host, tuple(seat.cars), seat.wants)
        for seat in connection.execute(select(_SEATS).where(SeatRow.code == code))
    }
    return Table(
        code, night, row.host_key, row.created, seats, row.version, row.locked, row.address, row.next_code
    )
