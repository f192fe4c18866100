"""A whole table as a file. docs/export.md gives the format."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field

from models.store import store
from models.table import Seat, Table
from rules.games import GAMES
from rules.log import Entry, Joined, Undone
from rules.night import MAX_ENTRIES, Night
from rules.records import from_record, to_record
from rules.refusal import Invalid, Refusal, TooLarge

FORMAT = "codriver"
VERSION = 2
MAX_FILE_BYTES = 16 * 2**20


class _Header(BaseModel):
    format: Literal["codriver"]
    version: int = Field(ge=1)


class _File(BaseModel):
    game: str
    seed: int = Field(ge=0, lt=2**63)
    settings: dict[str, Any]
    entries: list[dict[str, Any]]


def export(table: Table) -> dict[str, Any]:
    opening = table.night.opening
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": opening.id,
        "seed": opening.seed,
        "settings": opening.settings.model_dump(mode="json"),
        "entries": [to_record(entry) for entry in table.night.entries],
    }


def import_table(content: bytes, phone: str, once: str | None = None) -> Table:
    return store().create(read_night(content), {phone: Seat(host=True)}, once=once)


def read_night(content: bytes) -> Night:
    raw = _read_json(content)
    try:
        version = _Header.model_validate(raw).version
    except ValueError:
        raise Invalid("file_not_export", "file") from None
    if version > VERSION:
        raise Invalid("file_newer", "file", version=version, known=VERSION)
    try:
        file = _File.model_validate(raw)
        night = Night.open(GAMES[file.game], file.settings, file.seed)
    except (ValueError, KeyError, Refusal):
        raise Invalid("file_settings", "file") from None
    if len(file.entries) > MAX_ENTRIES:
        raise TooLarge("log_full", "file", most=MAX_ENTRIES)
    return _replayed(night, file.entries)


def _read_json(content: bytes) -> object:
    if not content.strip():
        raise Invalid("file_empty", "file")
    try:
        text = content.decode(json.detect_encoding(content)).strip().lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.end < len(content):
            raise Invalid(
                "file_encoding" if content.lstrip()[:1] == b"{" else "file_not_export", "file"
            ) from None
        raise Invalid("file_cut_off", "file") from None
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise Invalid("file_not_export", "file") from None
        if text.count("{") > text.count("}"):
            raise Invalid("file_cut_off", "file") from None
        raise Invalid("file_broken", "file", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise Invalid("file_not_export", "file") from None


def _replayed(night: Night, records: list[dict[str, Any]]) -> Night:
    entries: list[Entry] = []
    ids: set[str | None] = set()
    joined: set[object] = {None}
    for number, record in enumerate(records, 1):
        try:
            entry = from_record(night.opening, record)
        except (ValueError, Refusal):
            raise Invalid("file_entry", "file", entry=number) from None
        joined |= {entry.fact.car} if isinstance(entry.fact, Joined) else set()
        repeated = entry.action_id is not None and entry.action_id in ids
        if (
            entry.number != number
            or repeated
            or entry.fact.car not in joined
            or not _points_back(entry, entries)
        ):
            raise Invalid("file_entry", "file", entry=number)
        entries.append(entry)
        ids.add(entry.action_id)
    try:
        night = night.extended(entries)
        night.game.summary()
    # Folding trusts its facts, so a log that was edited into nonsense can fail in any way.
    except Exception:
        raise Invalid("file_inconsistent", "file") from None
    return night


def _points_back(entry: Entry, earlier: list[Entry]) -> bool:
    undone = (*entry.fact.targets, *entry.fact.restores) if isinstance(entry.fact, Undone) else ()
    named = [number for number in (*undone, entry.amends, entry.cause) if number is not None]
    if not all(1 <= number < entry.number for number in named):
        return False
    if isinstance(entry.fact, Undone):
        return bool(entry.fact.targets) and entry.amends is None
    return entry.amends is None or type(earlier[entry.amends - 1].fact) is type(entry.fact)
