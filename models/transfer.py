"""A whole table as a file. docs/export.md gives the format."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from models.clock import with_offset
from models.database import connected
from models.json_file import JsonFile, written
from models.pace import Pace
from models.reading import Games, json_or_text, logged_times, raw_entries, raw_opening, require_results
from models.store import Opener, store
from models.table import Seat, Table
from models.writing import Times
from rules.club.stored import FIRST_YEAR, LAST_YEAR
from rules.consistency import contradictions
from rules.game import Game
from rules.log import Entry
from rules.night import MAX_ENTRIES, ROOM_TO_END, Night
from rules.records import Unreadable, from_opening_record, from_record, opening_record, to_record
from rules.refusal import Invalid, TooLarge

FORMAT = "codriver"
VERSION = 6
MAX_FILE_BYTES = 16 * 2**20
#: Replaying a log may take a second, and this many times as long as reading it did.
REPLAY_ALLOWANCE = 20


class _Header(BaseModel):
    format: Literal["codriver"]
    version: int = Field(ge=1, le=10**9)


@dataclass(frozen=True)
class Imported:
    night: Night
    #: When it was opened, and when its entries were logged, as far as the file says.
    opened: datetime | None
    times: Times


def export(table: Table) -> bytes:
    """What came from a file with no times has none here either."""
    with connected() as connection:
        times = logged_times(connection, table.code)

    def at(name: str, moment: datetime, is_known: bool) -> dict[str, str]:
        return {name: with_offset(moment, table.zone).isoformat(timespec="seconds")} if is_known else {}

    records = (
        to_record(entry) | at("logged", moment, entry.number > table.undated)
        for entry, moment in zip(table.night.entries, times, strict=False)
    )
    return _file(
        opening_record(table.night.opening) | at("opened", table.created, not table.undated), records
    )


def export_night(night: Night) -> bytes:
    """For a night that was never at a table, and so has no times."""
    return _file(opening_record(night.opening), map(to_record, night.entries))


def export_as_stored(code: str) -> bytes:
    """For a table that cannot be read. An entry that is no longer JSON is given as a string."""
    with connected() as connection:
        return _file(raw_opening(connection, code), map(json_or_text, raw_entries(connection, code)))


def _file(opening: Mapping[str, Any], records: Iterable[object]) -> bytes:
    return written({"format": FORMAT, "version": VERSION, **opening}, "entries", records)


def import_table(content: bytes, phone: str, opener: Opener) -> Table:
    read = read_file(content, store().games)
    undated = max((entry.number for entry in read.night.entries if entry.number not in read.times), default=0)
    opened = {"created": read.opened} if read.opened else {}
    return store().create(read.night, {phone: Seat(host=True)}, opener, read.times, undated=undated, **opened)


def read_file(content: bytes, games: Games) -> Imported:
    began, most = time.thread_time(), MAX_ENTRIES + ROOM_TO_END
    head = ("format", "version", "game", "seed", "settings", "rulebook", "opened")
    file = JsonFile(content, head, "entries", most)
    if len(file.starts or ()) > most:
        raise TooLarge("file_too_long", "file", most=MAX_ENTRIES)
    game = _opening(file, games)
    try:
        opened = _moment(file.values["opened"]) if "opened" in file.values else None
    except ValueError:
        raise Invalid("file_settings", "file", within="opened") from None
    times: dict[int, datetime] = {}
    entries = [_entry(game, number, record, times) for number, record in enumerate(file.items(), 1)]
    for number, field in contradictions(game, entries):
        raise Invalid(
            "file_gap" if field == "number" else "file_inconsistent", "file", entry=number, within=field
        )
    night = _replayed(game, entries, seconds=1 + REPLAY_ALLOWANCE * (time.thread_time() - began))
    return Imported(night, opened, times)


def _moment(written: object) -> datetime:
    """From ISO 8601 with an offset, to UTC as it is stored. Raises `ValueError`."""
    moment = datetime.fromisoformat(written) if isinstance(written, str) else None
    if moment is None or moment.tzinfo is None or not FIRST_YEAR < moment.year < LAST_YEAR:
        raise ValueError(written)
    return moment.astimezone(UTC).replace(tzinfo=None)


def _opening(file: JsonFile, games: Games) -> Game[Any]:
    try:
        version = _Header.model_validate(file.values).version
    except ValueError:
        raise Invalid("file_not_export", "file") from None
    if version > VERSION:
        raise Invalid("file_newer", "file", version=version, known=VERSION)
    try:
        if not isinstance(game := file.values.get("game"), str) or file.starts is None:
            raise Unreadable("entries" if isinstance(game, str) else "game")
        if game not in games:
            raise Unreadable(f"game: {game}", unknown=True)
        return from_opening_record(games[game], file.values, bounded=True)
    except Unreadable as fault:
        raise Invalid(
            "file_settings_unknown" if fault.unknown else "file_settings", "file", within=fault.field
        ) from None


def _entry(game: Game[Any], number: int, record: object, times: dict[int, datetime]) -> Entry:
    """Its time, if it has one, goes into `times`."""
    try:
        if isinstance(record, dict) and "logged" in record:
            times[number] = _moment(record.pop("logged"))
    except ValueError:
        raise Invalid("file_entry", "file", entry=number, within="logged") from None
    try:
        return from_record(game, record, bounded=True)
    except Unreadable as fault:
        raise Invalid(
            "file_entry_unknown" if fault.unknown else "file_entry",
            "file",
            entry=number,
            within=fault.field or "entry",
        ) from None


def _replayed(game: Game[Any], entries: list[Entry], seconds: float) -> Night:
    began = last = time.thread_time()
    longest, pace, reached = 0.0, Pace(), entries[:1]

    def watch(entry: Entry) -> None:
        nonlocal last, longest
        reached[0] = entry
        pace.rest()
        now = time.thread_time()
        longest, last = max(longest, now - last), now
        # One pause is forgiven, as a collection of the whole process's garbage is charged to this thread.
        if now - began - longest > seconds:
            raise TimeoutError

    try:
        night = Night(game, game).extended(entries, watch)
        require_results(night.game)
    except TimeoutError:
        raise TooLarge("file_too_slow", "file", entry=reached[0].number) from None
    # Folding trusts its facts, so a log that was edited into nonsense can fail in any way.
    except Exception:
        raise Invalid(
            "file_inconsistent", "file", entry=reached[0].number, within=reached[0].fact.kind
        ) from None
    return night
