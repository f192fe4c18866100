"""Exporting a table as a JSON file, and importing one. docs/export.md gives the format."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from heavy.read_export import TABLE_FORMAT, ExportedTable
from models.database.connection import connected
from models.json_file import written
from models.table.read_rows import stored_entries, stored_opening, stored_times
from models.table.store import Opener, store
from models.table.table import Seat, Table
from models.time_zones import with_offset
from rules.game_log import GameLog
from rules.log_json import VERSION, opening_record, to_record


def export(table: Table) -> bytes:
    """A table's export. Entries that were imported without times are exported without them."""
    with connected() as connection:
        times = stored_times(connection, table.code)

    def at(name: str, moment: datetime | None) -> dict[str, str]:
        return {name: with_offset(moment, table.zone).isoformat(timespec="seconds")} if moment else {}

    records = (
        to_record(entry) | at("logged", moment)
        for entry, moment in zip(table.game_log.entries, times, strict=False)
    )
    return _file(
        opening_record(table.game_log.opening) | at("opened", None if table.undated else table.created),
        records,
    )


def export_game_log(game_log: GameLog) -> bytes:
    """The export of a game log that was never stored, and so has no times."""
    return _file(opening_record(game_log.opening), map(to_record, game_log.entries))


def export_as_stored(code: str) -> bytes:
    """The export of a damaged table, straight from its rows. An entry that is not JSON becomes a string."""
    with connected() as connection:
        opening, times = stored_opening(connection, code).marked, stored_times(connection, code)
        records = [entry.marked for entry in stored_entries(connection, code)]
    for record, logged in zip(records, times, strict=False):
        if logged and isinstance(record, dict):
            record["logged"] = logged.replace(tzinfo=UTC).isoformat(timespec="seconds")
    return _file(opening, records)


def _file(opening: Mapping[str, Any], records: Iterable[object]) -> bytes:
    return written({"format": TABLE_FORMAT, "version": VERSION, **opening}, "entries", records)


def import_table(read: ExportedTable, phone: str, opener: Opener) -> Table:
    """Open a new table from an export, with `phone` as its host."""
    undated = max(
        (entry.number for entry in read.game_log.entries if entry.number not in read.times), default=0
    )
    opened = {"created": read.opened} if read.opened else {}
    return store().create(
        read.game_log, {phone: Seat(host=True)}, opener, read.times, undated=undated, **opened
    )
