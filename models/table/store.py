"""`Store`: reading tables through a cache, and the only way to create, change or delete one."""

from __future__ import annotations

import random
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, cast
from weakref import WeakValueDictionary

from flask import Flask, current_app
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, select, update
from sqlalchemy.exc import IntegrityError

from models import codes
from models.database.connection import BUSY_SECONDS, connected
from models.database.rows import ClubRow, TableRow, now
from models.table.read_rows import read_table
from models.table.table import Seat, Table
from models.table.write_rows import Times, write_change, write_new
from rules.game import Game
from rules.game_log import GameLog
from rules.refusal import Damaged, NotFound, Refusal, TooLarge, Unavailable

MAX_TABLES = 10_000
#: A network address may always have this many tables. Beyond that, it may open another only while it has
#: fewer than a third as many as the server has room left for.
LEAST_SHARE = 10
CACHED_TABLES = 300
CACHED_ENTRIES = 60_000
#: How often a write that loses a race is tried before it is refused.
ATTEMPTS = 20
BACK_OFF_SECONDS = 0.01

_TABLES = cast(Any, TableRow.__table__)
# This runs on every request, so it is built once.
_VERSION = select(_TABLES.c.version, _TABLES.c.host_key).where(_TABLES.c.code == bindparam("code"))


@dataclass(frozen=True)
class Opener:
    """What is known of the request that opens a table or a club."""

    #: Identifies the request. A repeat with the same value gets the same table, not a second one.
    once: str | None = None
    #: A hash of the network address whose quota the table counts against, or None for no quota.
    network: str | None = None
    #: The time zone of the device.
    zone: str | None = None


def free_code(connection: Connection) -> str:
    """A code that no table, club or club night has. One field on the home page takes all three kinds."""
    for _ in range(ATTEMPTS):
        code, columns = codes.new_code(), (TableRow.code, ClubRow.code, ClubRow.night_code)
        if not any(connection.scalar(select(column).where(column == code)) for column in columns):
            return code
    raise Unavailable("storage_busy")


def require_room(connection: Connection, row: type[TableRow | ClubRow], most: int, opener: Opener) -> None:
    """Raise `TooLarge` if the server has `most` tables or clubs, or the opener has used up its quota."""
    count = select(func.count()).select_from(row)
    free = most - (connection.scalar(count) or 0)
    if free <= 0:
        raise TooLarge("too_many_tables" if row is TableRow else "too_many_clubs", most=most)
    held = opener.network and connection.scalar(count.where(row.opened_from == opener.network))
    if held and held >= max(LEAST_SHARE, free / 3):
        raise TooLarge("share_used" if row is TableRow else "share_of_clubs_used", most=held)


class Store:
    """All the tables of one app. It is safe to use from several threads, and beside other processes.

    A `Table` is immutable and has a version. A cached table is used only while the database has the same
    version, and a change is committed only if the version that it was made from is still the latest. Any
    method raises `Unavailable` if the database is busy or failing.
    """

    def __init__(self, app: Flask, games: Iterable[type[Game[Any]]]) -> None:
        app.extensions["store"] = self
        self.games = {game.id: game for game in games}
        self.most_tables: int = app.config.get("MAX_TABLES", MAX_TABLES)
        #: Each is called after a commit with the table's code and the table, or None if it was deleted.
        self.listeners: list[Callable[[str, Table | None], None]] = []
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._cache_lock = threading.Lock()
        #: Whether each table could be read when this process last tried.
        self._readable: dict[str, bool] = {}
        # One lock for each table, so that threads neither race to write it nor all replay its log at once.
        self._table_locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()

    def load(self, code: str, keep: bool = True) -> Table:
        """The latest version of a table. Raises `NotFound` or `Damaged`.

        With `keep` false the table is not added to the cache, so that a long list does not evict tables in
        play.
        """
        with connected() as connection:
            return self._load(connection, code, keep)

    def require_readable(self, code: str) -> None:
        """Raise `Damaged` if a table cannot be read. The answer is remembered from the last attempt."""
        if code not in self._readable:
            self.load(code, keep=False)
        if not self._readable.get(code, True):
            raise Damaged("table_damaged")

    def versions(self, wanted: Collection[str]) -> dict[str, int]:
        """The latest version of each of these tables that exists, by code."""
        with connected() as connection:
            rows = connection.execute(
                select(TableRow.code, TableRow.version).where(TableRow.code.in_(wanted))
            )
            return {row.code: row.version for row in rows}

    def change(self, code: str, edit: Callable[[Table], Table]) -> Table:
        """Save the table that `edit` returns, notify the listeners, and return the saved table.

        `edit` can be called several times, as it is tried again on the newer table if another process commits
        first. It may raise a `Refusal`, or return its argument to save nothing.
        """
        with self._locked(code), connected() as connection:
            table, changed = self._change(connection, code, edit)
        if changed:
            self._notify(code, table)
        return table

    def create(
        self,
        game_log: GameLog,
        seats: Mapping[str, Seat],
        opener: Opener,
        times: Times | None = None,
        **fields: Any,
    ) -> Table:
        """Save a new table under a free code and return it. Raises `TooLarge` if there is no room.

        `times` says when imported entries were logged. `fields` sets more fields of `Table`, such as `club`.
        """
        opened = select(TableRow.code).where(TableRow.opened_by == opener.once)
        with connected() as connection:
            for _ in range(ATTEMPTS):
                if opener.once and (code := connection.scalar(opened)):
                    return self._load(connection, code)
                require_room(connection, TableRow, self.most_tables, opener)
                key = secrets.token_urlsafe(18)
                table = Table(free_code(connection), game_log, key, now(), seats, 1, zone=opener.zone)
                table = replace(table, **fields)
                try:
                    write_new(connection, table, opener.once, opener.network, times or {})
                except IntegrityError:
                    connection.rollback()
                else:
                    self._readable[table.code] = True
                    return self._add_to_cache(table)
        raise Unavailable("storage_busy")

    def delete(self, code: str) -> None:
        self.delete_where(TableRow.code == code)

    def delete_where(self, condition: ColumnElement[bool]) -> None:
        """Delete the tables that match, and clear any "Play again" link that leads to one of them."""
        with connected() as connection:
            gone = connection.scalars(select(TableRow.code).where(condition)).all()
            connection.execute(delete(TableRow).where(condition))
            is_gone = TableRow.next_code.is_not(None) & TableRow.next_code.not_in(
                select(_TABLES.alias().c.code)
            )
            connection.execute(
                update(TableRow).where(is_gone).values(next_code=None, version=TableRow.version + 1)
            )
            connection.commit()
        for code in gone:
            with self._cache_lock:
                self._cache.pop(code, None)
            self._readable.pop(code, None)
            self._notify(code, None)

    @contextmanager
    def _locked(self, code: str) -> Iterator[None]:
        with self._cache_lock:
            lock = self._table_locks.setdefault(code, threading.RLock())
        if not lock.acquire(timeout=BUSY_SECONDS):
            raise Unavailable("storage_busy")
        try:
            yield
        finally:
            lock.release()

    def _change(
        self, connection: Connection, code: str, edit: Callable[[Table], Table]
    ) -> tuple[Table, bool]:
        """The edited table, and whether anything was saved."""
        # Try the cached table first, since the commit checks its version. A refusal or an edit that changes
        # nothing proves nothing about the version, so those are tried again on the latest table.
        with suppress(Refusal):
            if (cached := self._cache.get(code)) and (
                saved := self._try_to_save(connection, cached, edit(cached))
            ):
                return saved, True
        for attempt in range(ATTEMPTS):
            before = self._load(connection, code)
            if (after := edit(before)) is before:
                return before, False
            if saved := self._try_to_save(connection, before, after):
                return saved, True
            # The wait is random, because of two processes that retry in step, one could lose every time.
            time.sleep(random.uniform(0, attempt * BACK_OFF_SECONDS))
        raise Unavailable("storage_busy")

    def _try_to_save(self, connection: Connection, before: Table, after: Table) -> Table | None:
        """The saved table, or None if nothing changed or another writer committed first."""
        if after is before:
            return None
        after = replace(after, version=before.version + 1)
        with suppress(IntegrityError):
            if write_change(connection, before, after):
                return self._add_to_cache(after)
        connection.rollback()
        return None

    def _load(self, connection: Connection, code: str, keep: bool = True) -> Table:
        latest = connection.execute(_VERSION, {"code": code}).first()
        if latest is None or not latest.version:
            raise NotFound("table_unknown", "code")
        if (cached := self._cached(code, latest.host_key)) and cached.version >= latest.version:
            return cached
        with self._locked(code):
            if (cached := self._cached(code, latest.host_key)) and cached.version >= latest.version:
                return cached
            try:
                table = read_table(connection, self.games, code, cached)
            except Damaged:
                self._readable[code] = False
                raise
            self._readable[code] = True
            return self._add_to_cache(table) if keep else table

    def _cached(self, code: str, host_key: str) -> Table | None:
        with self._cache_lock:
            cached = self._cache.get(code)
            if cached:
                self._cache.move_to_end(code)
        # A deleted table's code can be given out again, but the new table has another host key.
        return cached if cached and cached.host_key == host_key else None

    def _add_to_cache(self, table: Table) -> Table:
        with self._cache_lock:
            known = self._cache.get(table.code)
            if known and known.host_key == table.host_key and known.version >= table.version:
                return known
            self._cache[table.code] = table
            self._cache.move_to_end(table.code)
            entries = sum(len(cached.game_log.entries) for cached in self._cache.values())
            while len(self._cache) > CACHED_TABLES or entries > CACHED_ENTRIES:
                entries -= self._cache.popitem(last=False)[1].game_log.latest
        return table

    def _notify(self, code: str, table: Table | None) -> None:
        for listener in self.listeners:
            listener(code, table)


def store() -> Store:
    """The current app's store."""
    return cast(Store, current_app.extensions["store"])
