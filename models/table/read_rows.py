"""Reading a `Table` from its SQL rows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import starmap
from typing import Any

from flask import current_app
from pydantic import TypeAdapter
from sqlalchemy import Connection, Text, cast, select
from sqlalchemy.exc import InterfaceError, OperationalError

from models.database.checksum import StoredRecord, json_or_text
from models.database.rows import ClubDeviceRow, EntryRow, SeatRow, TableRow
from models.table.table import Seat, Table
from rules.game import Games, require_results
from rules.game_log import GameLog
from rules.log_json import from_opening_record, from_record
from rules.refusal import Damaged, NotFound

_SEAT = TypeAdapter(Seat)
_STATE_COLUMNS = (
    *("host_key", "created", "version", "locked", "address", "next_code", "zone"),
    *("club", "dealt", "members", "reopened", "undated", "played_on", "event", "attempt"),
)


def read_table(connection: Connection, games: Games, code: str, cached: Table | None) -> Table:
    """Read a table, or raise `NotFound` or `Damaged`. Only the entries that `cached` lacks are read."""
    with _or_damaged(code):
        # The version is read first. Seats and entries may then be newer than it, but never older.
        columns = (getattr(TableRow, name) for name in _STATE_COLUMNS)
        row = connection.execute(select(*columns).where(TableRow.code == code)).mappings().first()
        if row is None:
            raise NotFound("table_unknown", "code")
        game_log = (
            cached.game_log if cached else _empty_game_log(games, stored_opening(connection, code).checked())
        )
        stored = stored_entries(connection, code, after=game_log.latest)
        entries = [from_record(game_log.opening, record.checked()) for record in stored]
        if [entry.number for entry in entries] != [game_log.latest + n for n in range(1, len(entries) + 1)]:
            raise ValueError("an entry is missing")
        game_log = game_log.extended(entries)
        seats = {
            seat["phone"]: _SEAT.validate_python(
                {name: held for name, held in seat.items() if held is not None}
            )
            for seat in connection.execute(select(SeatRow.__table__).where(SeatRow.code == code)).mappings()
        }
        keepers_query = select(ClubDeviceRow.phone).where(
            ClubDeviceRow.club == row["club"], ClubDeviceRow.keeper
        )
        keepers = frozenset(connection.scalars(keepers_query) if row["club"] else ())
        members = {int(entry): int(member) for entry, member in (row["members"] or {}).items()}
        table = Table(
            code=code, game_log=game_log, seats=seats, keepers=keepers, **{**row, "members": members}
        )
        if not cached:
            require_results(table.game)
        return table


def stored_opening(connection: Connection, code: str) -> StoredRecord:
    """A table's opening record: its game, seed, settings and rulebook."""
    as_text = cast(TableRow.settings, Text), cast(TableRow.rulebook, Text)
    row = connection.execute(
        select(TableRow.game, TableRow.seed, *as_text, TableRow.checksum).where(TableRow.code == code)
    ).first()
    if row is None:
        raise NotFound("table_unknown", "code")
    game, seed, settings, rulebook, checksum = row
    read = {"settings": json_or_text(settings), "rulebook": json_or_text(rulebook)}
    return StoredRecord({"game": game, "seed": seed, **read}, checksum)


def stored_entries(connection: Connection, code: str, after: int = 0) -> Iterator[StoredRecord]:
    query = select(cast(EntryRow.record, Text), EntryRow.checksum).order_by(EntryRow.number)
    rows = connection.execute(query.where(EntryRow.code == code, EntryRow.number > after))
    return starmap(StoredRecord.read, rows)


def stored_times(connection: Connection, code: str) -> Iterator[datetime | None]:
    """When each entry was logged, or None if it was imported without a time or its time is damaged."""
    query = select(cast(EntryRow.logged, Text), EntryRow.number > TableRow.undated).join(TableRow)
    rows = connection.execute(query.where(EntryRow.code == code).order_by(EntryRow.number)).all()
    return (_moment(logged) if is_known else None for logged, is_known in rows)


def _moment(stored: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(stored)
    return None


def _empty_game_log(games: Games, raw: Mapping[str, Any]) -> GameLog:
    game = from_opening_record(games[raw["game"]], raw)
    return GameLog(game, game)


@contextmanager
def _or_damaged(code: str) -> Iterator[None]:
    """Turn any error in the block into `Damaged`, so that one bad table harms no other."""
    try:
        yield
    except (NotFound, OperationalError, InterfaceError, MemoryError):
        raise
    # `Game.apply` trusts its facts, so a damaged fact can raise any exception.
    except Exception as error:
        current_app.logger.warning("Table %s cannot be read: %r", code, error)
        raise Damaged("table_damaged") from None
