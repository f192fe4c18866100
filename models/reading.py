"""A table from its rows. One that cannot be read costs only itself."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from flask import current_app
from pydantic import TypeAdapter
from sqlalchemy import Connection, Text, cast, select
from sqlalchemy.exc import InterfaceError, OperationalError

from models.pace import Pace, paced
from models.rows import ClubDeviceRow, EntryRow, SeatRow, TableRow
from models.table import Seat, Table
from rules.game import Game
from rules.night import Night
from rules.records import from_opening_record, from_record
from rules.refusal import Damaged, NotFound

Games = Mapping[str, type[Game[Any]]]

_SEAT = TypeAdapter(Seat)
_STATE = (
    *("host_key", "created", "version", "locked", "address", "next_code", "zone"),
    *("club", "dealt", "members", "reopened", "undated", "played_on"),
)


def read_table(connection: Connection, games: Games, code: str, cached: Table | None) -> Table:
    """Only the entries that `cached` lacks are read."""
    with _or_damaged(code):
        # The version is read first. Seats and entries may then be newer than it, but never older.
        columns = (getattr(TableRow, name) for name in _STATE)
        row = connection.execute(select(*columns).where(TableRow.code == code)).mappings().first()
        if row is None:
            raise NotFound("table_unknown", "code")
        night = cached.night if cached else _opened(games, raw_opening(connection, code))
        stored = paced(raw_entries(connection, code, after=night.latest))
        entries = [from_record(night.opening, json.loads(record)) for record in stored]
        if [entry.number for entry in entries] != [night.latest + n for n in range(1, len(entries) + 1)]:
            raise ValueError("an entry is missing")
        night = night.extended(entries, Pace().rest)
        seats = {
            seat["phone"]: _SEAT.validate_python(
                {name: held for name, held in seat.items() if held is not None}
            )
            for seat in connection.execute(select(SeatRow.__table__).where(SeatRow.code == code)).mappings()
        }
        keeping = select(ClubDeviceRow.phone).where(ClubDeviceRow.club == row["club"], ClubDeviceRow.keeper)
        keepers = frozenset(connection.scalars(keeping) if row["club"] else ())
        members = {int(entry): int(member) for entry, member in (row["members"] or {}).items()}
        table = Table(code=code, night=night, seats=seats, keepers=keepers, **{**row, "members": members})
        if not cached:
            require_results(table.game)
        return table


def require_results(game: Game[Any]) -> None:
    """Results are worked out when they are asked for, so nonsense that folds may fail only then."""
    for work_out in (game.summary, game.figures, game.final_places, game.route_times):
        work_out()


def raw_opening(connection: Connection, code: str) -> dict[str, Any]:
    """The game, seed, settings and rulebook as they are stored. What is not JSON is given as text."""
    as_text = cast(TableRow.settings, Text), cast(TableRow.rulebook, Text)
    row = connection.execute(
        select(TableRow.game, TableRow.seed, *as_text).where(TableRow.code == code)
    ).first()
    if row is None:
        raise NotFound("table_unknown", "code")
    game, seed, settings, rulebook = row
    return {
        "game": game,
        "seed": seed,
        "settings": json_or_text(settings),
        "rulebook": json_or_text(rulebook),
    }


def raw_entries(connection: Connection, code: str, after: int = 0) -> Iterator[str]:
    query = select(cast(EntryRow.record, Text)).where(EntryRow.code == code, EntryRow.number > after)
    return iter(connection.scalars(query.order_by(EntryRow.number)))


def logged_times(connection: Connection, code: str) -> list[datetime]:
    query = select(EntryRow.logged).where(EntryRow.code == code)
    return list(connection.scalars(query.order_by(EntryRow.number)))


def json_or_text(stored: str | None) -> Any:
    try:
        return stored and json.loads(stored)
    except ValueError:
        return stored


def _opened(games: Games, raw: Mapping[str, Any]) -> Night:
    game = from_opening_record(games[raw["game"]], raw)
    return Night(game, game)


@contextmanager
def _or_damaged(code: str) -> Iterator[None]:
    try:
        yield
    except (NotFound, OperationalError, InterfaceError, MemoryError):
        raise
    # Folding trusts its facts, so a damaged one can fail in any way.
    except Exception as error:
        current_app.logger.warning("Table %s cannot be read: %r", code, error)
        raise Damaged("table_damaged") from None
