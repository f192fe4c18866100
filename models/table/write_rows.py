"""Writing a new or changed `Table` to its SQL rows."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any, cast

from sqlalchemy import Connection, bindparam, delete, insert, update

from models.database.checksum import checksum_of
from models.database.notify import announce
from models.database.rows import EntryRow, SeatRow, TableRow, now
from models.table.digest import digest_columns
from models.table.table import Table
from rules.log import Entry
from rules.log_json import opening_record, to_record

#: SQLite has one writer at a time, so a long log is written in batches of this size to let taps in between.
BATCH = 100
#: An import that is still unfinished after this long was interrupted, and its rows are deleted.
ABANDONED = timedelta(hours=1)

#: When an imported table's entries were logged, by their numbers.
Times = Mapping[int, datetime]

_TABLES, _ENTRIES, _SEATS = (cast(Any, row.__table__) for row in (TableRow, EntryRow, SeatRow))
# These run on every tap, so they are built once.
_UPDATE_IF_UNCHANGED = update(_TABLES).where(
    _TABLES.c.code == bindparam("the_code"),
    _TABLES.c.host_key == bindparam("the_host_key"),
    _TABLES.c.version == bindparam("expected_version"),
)
_APPEND = insert(_ENTRIES)


def write_new(
    connection: Connection, table: Table, once: str | None, network: str | None, times: Times
) -> None:
    """Insert a table. Its row stays at version 0, which hides it, until its whole log is written."""
    code, entries = table.code, table.game_log.entries
    row = {"code": code, "host_key": table.host_key, "created": table.created, "opened_from": network}
    row |= {"dealt": table.dealt, "undated": table.undated}
    row |= {"event": table.event, "attempt": table.attempt, "unlisted": table.attempt}
    opening = opening_record(table.game_log.opening)
    row |= {**opening, "checksum": checksum_of(opening)}
    connection.execute(insert(_TABLES), {**row, **_mutable_columns(table), "version": 0})
    if len(entries) > BATCH:
        connection.execute(
            delete(TableRow).where(TableRow.version == 0, TableRow.changed < now() - ABANDONED)
        )
    try:
        while len(entries) > BATCH:
            connection.commit()
            batch, entries = _entry_rows(code, entries[:BATCH], times), entries[BATCH:]
            connection.execute(_APPEND, batch)
        _commit(
            connection,
            0,
            table,
            _entry_rows(code, entries, times),
            True,
            {"opened_by": once, **digest_columns(table)},
        )
    except Exception:
        connection.rollback()
        connection.execute(delete(TableRow).where(TableRow.code == code, TableRow.version == 0))
        connection.commit()
        raise


def write_change(connection: Connection, before: Table, after: Table) -> bool:
    """Commit the difference between two versions. Returns False if `before` is no longer the latest."""
    entries = _entry_rows(after.code, after.game_log.entries[before.game_log.latest :], {})
    # During play the next tap would outdate the digest, so it is rebuilt only when a list needs it.
    digest = {} if after.game.phase == "racing" else digest_columns(after)
    return _commit(connection, before.version, after, entries, after.seats != before.seats, digest)


def _commit(
    connection: Connection,
    expected_version: int,
    table: Table,
    rows: list[dict[str, Any]],
    seats_changed: bool,
    more_columns: dict[str, Any],
) -> bool:
    code = table.code
    values = {
        "the_code": code,
        "the_host_key": table.host_key,
        "expected_version": expected_version,
        **_mutable_columns(table),
        **more_columns,
    }
    if not connection.execute(_UPDATE_IF_UNCHANGED, values).rowcount:
        return False
    if rows:
        connection.execute(_APPEND, rows)
    if seats_changed:
        connection.execute(delete(SeatRow).where(SeatRow.code == code))
        for phone, seat in table.seats.items():
            connection.execute(insert(_SEATS), {"code": code, "phone": phone, **asdict(seat)})
    announce(connection, code)
    connection.commit()
    return True


def _mutable_columns(table: Table) -> dict[str, Any]:
    return {
        "version": table.version,
        "locked": table.locked,
        "address": table.address,
        "next_code": table.next_code,
        "zone": table.zone,
        "club": table.club,
        "members": dict(table.members) or None,
        "reopened": table.reopened,
        "played_on": table.played_on,
        "changed": now(),
    }


def _entry_rows(code: str, entries: Sequence[Entry], times: Times) -> list[dict[str, Any]]:
    just_now = now()
    return [
        {
            "code": code,
            "number": entry.number,
            "action_id": entry.action_id,
            "record": record,
            "checksum": checksum_of(record),
            "logged": times.get(entry.number, just_now),
        }
        for entry, record in zip(entries, map(to_record, entries), strict=True)
    ]
