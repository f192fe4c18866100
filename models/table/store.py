"""Reading a table through a bounded cache, and the one way to change one."""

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
#: An address may always hold this many tables. Past that, it leaves three times as many free as it holds.
LEAST_SHARE = 10
CACHED_TABLES = 300
CACHED_ENTRIES = 60_000
ATTEMPTS = 20
BACK_OFF_SECONDS = 0.01

_TABLES = cast(Any, TableRow.__table__)
# This runs on every request, so it is built once.
_VERSION = select(_TABLES.c.version, _TABLES.c.host_key).where(_TABLES.c.code == bindparam("code"))


@dataclass(frozen=True)
class Opener:
    """The request that opens a table."""

    #: Sent again with the same one, it gives the same table.
    once: str | None = None
    #: Whose share of the server the table takes, if anyone's.
    network: str | None = None
    zone: str | None = None


def free_code(connection: Connection) -> str:
    """One field on the home page takes a table's code, a club's or a club night's, so no two are alike."""
    for _ in range(ATTEMPTS):
        code, columns = codes.new_code(), (TableRow.code, ClubRow.code, ClubRow.night_code)
        if not any(connection.scalar(select(column).where(column == code)) for column in columns):
            return code
    raise Unavailable("storage_busy")


def require_room(connection: Connection, row: type[TableRow | ClubRow], most: int, opener: Opener) -> None:
    count = select(func.count()).select_from(row)
    free = most - (connection.scalar(count) or 0)
    if free <= 0:
        raise TooLarge("too_many_tables" if row is TableRow else "too_many_clubs", most=most)
    held = opener.network and connection.scalar(count.where(row.opened_from == opener.network))
    if held and held >= max(LEAST_SHARE, free / 3):
        raise TooLarge("share_used" if row is TableRow else "share_of_clubs_used", most=held)


class Store:
    def __init__(self, app: Flask, games: Iterable[type[Game[Any]]]) -> None:
        app.extensions["store"] = self
        self.games = {game.id: game for game in games}
        self.most_tables: int = app.config.get("MAX_TABLES", MAX_TABLES)
        #: Called with a table's code once a change to it is on disk, and with the table unless it is gone.
        self.listeners: list[Callable[[str, Table | None], None]] = []
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._cache_lock = threading.Lock()
        #: Whether each table could be read when this process last tried.
        self._readable: dict[str, bool] = {}
        # Threads take turns at a table, which spares them racing in the database, or all replaying its log.
        self._turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()

    def load(self, code: str, keep: bool = True) -> Table:
        """Without `keep`, a table that is not in the cache stays out of it."""
        with connected() as connection:
            return self._load(connection, code, keep)

    def require_readable(self, code: str) -> None:
        if code not in self._readable:
            self.load(code, keep=False)
        if not self._readable.get(code, True):
            raise Damaged("table_damaged")

    def versions(self, wanted: Collection[str]) -> dict[str, int]:
        with connected() as connection:
            rows = connection.execute(
                select(TableRow.code, TableRow.version).where(TableRow.code.in_(wanted))
            )
            return {row.code: row.version for row in rows}

    def change(self, code: str, edit: Callable[[Table], Table]) -> Table:
        """Save what `edit` makes of a table. If another process gets in first, it edits the newer table."""
        with self._turn_at(code), connected() as connection:
            table, changed = self._change(connection, code, edit)
        if changed:
            self._tell(code, table)
        return table

    def create(
        self,
        game_log: GameLog,
        seats: Mapping[str, Seat],
        opener: Opener,
        times: Times | None = None,
        **fields: Any,
    ) -> Table:
        """`fields` are more of the table's, such as its club."""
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
                    return self._remember(table)
        raise Unavailable("storage_busy")

    def delete(self, code: str) -> None:
        self.delete_where(TableRow.code == code)

    def delete_where(self, condition: ColumnElement[bool]) -> None:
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
            self._tell(code, None)

    @contextmanager
    def _turn_at(self, code: str) -> Iterator[None]:
        with self._cache_lock:
            turn = self._turns.setdefault(code, threading.RLock())
        if not turn.acquire(timeout=BUSY_SECONDS):
            raise Unavailable("storage_busy")
        try:
            yield
        finally:
            turn.release()

    def _change(
        self, connection: Connection, code: str, edit: Callable[[Table], Table]
    ) -> tuple[Table, bool]:
        # A commit checks the version itself, so only a refusal or no change needs the table read first.
        with suppress(Refusal):
            if (cached := self._cache.get(code)) and (saved := self._saved(connection, cached, edit(cached))):
                return saved, True
        for attempt in range(ATTEMPTS):
            before = self._load(connection, code)
            if (after := edit(before)) is before:
                return before, False
            if saved := self._saved(connection, before, after):
                return saved, True
            # Two processes that retry in step can shut one of them out for good.
            time.sleep(random.uniform(0, attempt * BACK_OFF_SECONDS))
        raise Unavailable("storage_busy")

    def _saved(self, connection: Connection, before: Table, after: Table) -> Table | None:
        if after is before:
            return None
        after = replace(after, version=before.version + 1)
        with suppress(IntegrityError):
            if write_change(connection, before, after):
                return self._remember(after)
        connection.rollback()
        return None

    def _load(self, connection: Connection, code: str, keep: bool = True) -> Table:
        latest = connection.execute(_VERSION, {"code": code}).first()
        if latest is None or not latest.version:
            raise NotFound("table_unknown", "code")
        if (cached := self._cached(code, latest.host_key)) and cached.version >= latest.version:
            return cached
        with self._turn_at(code):
            if (cached := self._cached(code, latest.host_key)) and cached.version >= latest.version:
                return cached
            try:
                table = read_table(connection, self.games, code, cached)
            except Damaged:
                self._readable[code] = False
                raise
            self._readable[code] = True
            return self._remember(table) if keep else table

    def _cached(self, code: str, host_key: str) -> Table | None:
        with self._cache_lock:
            cached = self._cache.get(code)
            if cached:
                self._cache.move_to_end(code)
        # A deleted table's code can be given out again.
        return cached if cached and cached.host_key == host_key else None

    def _remember(self, table: Table) -> Table:
        with self._cache_lock:
            known = self._cache.get(table.code)
            if known and known.host_key == table.host_key and known.version >= table.version:
                return known
            self._cache[table.code] = table
            self._cache.move_to_end(table.code)
            entries = sum(len(kept.game_log.entries) for kept in self._cache.values())
            while len(self._cache) > CACHED_TABLES or entries > CACHED_ENTRIES:
                entries -= self._cache.popitem(last=False)[1].game_log.latest
        return table

    def _tell(self, code: str, table: Table | None) -> None:
        for listener in self.listeners:
            listener(code, table)


def store() -> Store:
    return cast(Store, current_app.extensions["store"])
