"""A table into its rows."""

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

#: SQLite has one writer at a time, so a long log goes in by this many entries, and taps get in between.
BATCH = 100
#: An import that is still unfinished after this long was cut off.
ABANDONED = timedelta(hours=1)

#: When an imported table's entries were logged, by their numbers.
Times = Mapping[int, datetime]

_TABLES, _ENTRIES, _SEATS = (cast(Any, row.__table__) for row in (TableRow, EntryRow, SeatRow))
# These run on every tap, so they are built once.
_CLAIM = update(_TABLES).where(
    _TABLES.c.code == bindparam("the_code"),
    _TABLES.c.host_key == bindparam("key"),
    _TABLES.c.version == bindparam("was"),
)
_APPEND = insert(_ENTRIES)


def write_new(
    connection: Connection, table: Table, once: str | None, network: str | None, times: Times
) -> None:
    """The row stays at version 0, which nobody is shown, until all of its log is in."""
    code, entries = table.code, table.game_log.entries
    row = {"code": code, "host_key": table.host_key, "created": table.created, "opened_from": network}
    row |= {"dealt": table.dealt, "undated": table.undated}
    opening = opening_record(table.game_log.opening)
    row |= {**opening, "checksum": checksum_of(opening)}
    connection.execute(insert(_TABLES), {**row, **_changing(table), "version": 0})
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
    """Commit the difference, unless the table is no longer at the version that it was decided on."""
    entries = _entry_rows(after.code, after.game_log.entries[before.game_log.latest :], {})
    # During play the next tap would outdate the digest, so it is left to whoever lists the table.
    digest = {} if after.game.phase == "racing" else digest_columns(after)
    return _commit(connection, before.version, after, entries, after.seats != before.seats, digest)


def _commit(
    connection: Connection,
    was: int,
    table: Table,
    rows: list[dict[str, Any]],
    seats: bool,
    more: dict[str, Any],
) -> bool:
    code = table.code
    claim = {"the_code": code, "key": table.host_key, "was": was, **_changing(table), **more}
    if not connection.execute(_CLAIM, claim).rowcount:
        return False
    if rows:
        connection.execute(_APPEND, rows)
    if seats:
        connection.execute(delete(SeatRow).where(SeatRow.code == code))
        for phone, seat in table.seats.items():
            connection.execute(insert(_SEATS), {"code": code, "phone": phone, **asdict(seat)})
    announce(connection, code)
    connection.commit()
    return True


def _changing(table: Table) -> dict[str, Any]:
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
