"""A whole table as a file. docs/export.md gives the format."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import BaseModel, Field

from models.database import connected
from models.json_file import JsonFile, written
from models.pace import Pace
from models.reading import Games, json_or_text, raw_entries, raw_opening, require_results
from models.store import Opener, store
from models.table import Seat, Table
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


def export(night: Night) -> bytes:
    return _file(opening_record(night.opening), map(to_record, night.entries))


def export_as_stored(code: str) -> bytes:
    """For a table that cannot be read. An entry that is no longer JSON is given as a string."""
    with connected() as connection:
        return _file(raw_opening(connection, code), map(json_or_text, raw_entries(connection, code)))


def _file(opening: Mapping[str, Any], records: Iterable[object]) -> bytes:
    return written({"format": FORMAT, "version": VERSION, **opening}, "entries", records)


def import_table(content: bytes, phone: str, opener: Opener) -> Table:
    return store().create(read_night(content, store().games), {phone: Seat(host=True)}, opener)


def read_night(content: bytes, games: Games) -> Night:
    began, most = time.thread_time(), MAX_ENTRIES + ROOM_TO_END
    file = JsonFile(content, ("format", "version", "game", "seed", "settings", "rulebook"), "entries", most)
    if len(file.starts or ()) > most:
        raise TooLarge("file_too_long", "file", most=MAX_ENTRIES)
    game = _opening(file, games)
    entries = [_entry(game, number, record) for number, record in enumerate(file.items(), 1)]
    for number, field in contradictions(game, entries):
        raise Invalid(
            "file_gap" if field == "number" else "file_inconsistent", "file", entry=number, within=field
        )
    return _replayed(game, entries, seconds=1 + REPLAY_ALLOWANCE * (time.thread_time() - began))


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


def _entry(game: Game[Any], number: int, record: object) -> Entry:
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
