"""Reading the file that a table or a club was exported as. docs/export.md gives the formats."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from rules.club import club_json
from rules.club.club import Club
from rules.club.stored import FIRST_YEAR, LAST_YEAR, MAX_PLACES_IN_ALL, MAX_RESULTS, STORED_LIMIT_FACTOR
from rules.club.stored_events import WeeklyRally
from rules.game import Game, Games, require_results
from rules.game_log import MAX_ENTRIES, ROOM_TO_END, GameLog
from rules.import_checks import contradictions
from rules.log import Entry
from rules.log_json import VERSION, Unreadable, from_opening_record, from_record
from rules.refusal import Invalid, TooLarge

TABLE_FORMAT, CLUB_FORMAT = "codriver", "codriver-club"
MAX_FILE_BYTES = 16 * 2**20
#: In the export of a damaged table or club, this marks each record that no longer fits its checksum.
CHANGED = "changed_on_disk"
_CLUB_FIELDS = (
    "version",
    "name",
    "uid",
    "zone",
    "members",
    "seasons",
    "latest",
    "headings",
    "figures",
    "events",
)


class _Header(BaseModel):
    format: Literal["codriver", "codriver-club"]
    version: int = Field(ge=1, le=10**9)


@dataclass(frozen=True)
class ExportedTable:
    game_log: GameLog
    #: When the table was opened, and when each entry was logged, as far as the file says.
    opened: datetime | None
    times: Mapping[int, datetime]


def read_export(content: bytes, games: Games) -> ExportedTable | Club:
    file = _json_object(content)
    try:
        header = _Header.model_validate(file)
    except ValueError:
        raise Invalid("file_not_export", "file") from None
    version, is_a_club = header.version, header.format == CLUB_FORMAT
    if version > (known := club_json.VERSION if is_a_club else VERSION):
        raise Invalid("file_newer", "file", version=version, known=known)
    _require_no_mark(file, "results" if is_a_club else "entries")
    return _club(file, games) if is_a_club else _table(file, games)


def _json_object(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise Invalid("file_empty", "file")
    try:
        file = json.loads(content)
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise Invalid("file_cut_off", "file") from None
        raise Invalid("file_encoding" if re.match(rb"\s*{", content) else "file_not_export", "file") from None
    except json.JSONDecodeError as error:
        if not (text := error.doc.strip()).startswith("{"):
            raise Invalid("file_not_export" if text else "file_empty", "file") from None
        if text.count("{") > text.count("}"):
            raise Invalid("file_cut_off", "file") from None
        raise Invalid("file_broken", "file", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise Invalid("file_not_export", "file") from None
    if not isinstance(file, dict):
        raise Invalid("file_not_export", "file")
    return file


def _require_no_mark(file: dict[str, Any], listed: str) -> None:
    records = file[listed] if isinstance(file.get(listed), list) else []
    if any(isinstance(record, dict) and CHANGED in record for record in (file, *records)):
        raise Invalid("file_marked", "file", mark=CHANGED)


def _club(file: dict[str, Any], games: Games) -> Club:
    results = file.get("results")
    if not isinstance(results, list):
        raise Invalid("file_club", "file", within="results")
    listed = (one.get("places") for one in results if isinstance(one, dict))
    places = sum(len(own) for own in listed if isinstance(own, list))
    if len(results) > STORED_LIMIT_FACTOR * MAX_RESULTS or places > STORED_LIMIT_FACTOR * MAX_PLACES_IN_ALL:
        raise TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)
    try:
        club = club_json.club_from({name: file[name] for name in _CLUB_FIELDS if name in file}, results, True)
        _require_courses(club, games)
    except Unreadable as error:
        raise Invalid(
            "file_settings_unknown" if error.unknown else "file_club", "file", within=error.field
        ) from None
    return club


def _require_courses(club: Club, games: Games) -> None:
    """Raise `Unreadable` unless each rally of the week can open the table that it is scored for."""
    for at, event in enumerate(club.events.values()):
        if isinstance(event, WeeklyRally):
            if event.game not in games or not games[event.game].is_timed:
                raise Unreadable(f"events.{at}.game")
            course = from_opening_record(games[event.game], event.opening, bounded=True).course()
            if (len(course.routes), course.penalty) != (event.stages, event.penalty):
                raise Unreadable(f"events.{at}.opening")


def _table(file: dict[str, Any], games: Games) -> ExportedTable:
    game = _opening(file, games)
    if len(file["entries"]) > MAX_ENTRIES + ROOM_TO_END:
        raise TooLarge("file_too_long", "file", most=MAX_ENTRIES)
    try:
        opened = _moment(file["opened"]) if "opened" in file else None
    except ValueError:
        raise Invalid("file_settings", "file", within="opened") from None
    times: dict[int, datetime] = {}
    entries = [_entry(game, number, record, times) for number, record in enumerate(file["entries"], 1)]
    for number, field in contradictions(game, entries):
        raise Invalid(
            "file_gap" if field == "number" else "file_inconsistent", "file", entry=number, within=field
        )
    return ExportedTable(_replayed(game, entries), opened, times)


def _moment(written: object) -> datetime:
    """Convert an ISO 8601 time with an offset to naive UTC, as it is stored. Raises `ValueError`."""
    moment = datetime.fromisoformat(written) if isinstance(written, str) else None
    if moment is None or moment.tzinfo is None or not FIRST_YEAR < moment.year < LAST_YEAR:
        raise ValueError(written)
    return moment.astimezone(UTC).replace(tzinfo=None)


def _opening(file: dict[str, Any], games: Games) -> Game[Any]:
    try:
        if not isinstance(game := file.get("game"), str):
            raise Unreadable("game")
        if not isinstance(file.get("entries"), list):
            raise Unreadable("entries")
        if game not in games:
            raise Unreadable(f"game: {game}", unknown=True)
        return from_opening_record(games[game], file, bounded=True)
    except Unreadable as error:
        raise Invalid(
            "file_settings_unknown" if error.unknown else "file_settings", "file", within=error.field
        ) from None


def _entry(game: Game[Any], number: int, record: object, times: dict[int, datetime]) -> Entry:
    """Read one entry. If the record says when it was logged, that time is added to `times`."""
    try:
        if isinstance(record, dict) and "logged" in record:
            times[number] = _moment(record.pop("logged"))
    except ValueError:
        raise Invalid("file_entry", "file", entry=number, within="logged") from None
    try:
        return from_record(game, record, bounded=True)
    except Unreadable as error:
        raise Invalid(
            "file_entry_unknown" if error.unknown else "file_entry",
            "file",
            entry=number,
            within=error.field or "entry",
        ) from None


def _replayed(game: Game[Any], entries: list[Entry]) -> GameLog:
    reached = entries[:1]
    try:
        game_log = GameLog(game, game).extended(entries, reached.append)
        require_results(game_log.game)
    # `apply` trusts its facts, so a log that was edited into nonsense can fail in any way.
    except Exception:
        raise Invalid(
            "file_inconsistent", "file", entry=reached[-1].number, within=reached[-1].fact.kind
        ) from None
    return game_log
