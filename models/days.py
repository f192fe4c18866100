"""When a table's rallies and races were played, on the clock where the table is."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from babel.dates import get_timezone
from sqlalchemy import select

from models.database import connected
from models.rows import EntryRow
from models.table import Table
from rules.club.tables import Dated

#: A race that starts this soon after midnight belongs to the evening before.
SMALL_HOURS = timedelta(hours=5)


def local_time(moment: datetime, zone: str | None) -> datetime:
    """In a phone's zone, or else the server's. A browser that hides its zone gives UTC."""
    there = None
    with suppress(LookupError, ValueError, OSError):
        there = get_timezone(zone) if zone and "/" in zone and not zone.startswith("Etc/") else None
    return moment.replace(tzinfo=UTC).astimezone(there).replace(tzinfo=None)


def evening_of(moment: datetime, zone: str | None) -> date:
    return (local_time(moment, zone) - SMALL_HOURS).date()


def dated(table: Table, zone: str | None = None) -> list[Dated]:
    """Each finished rally or race. `zone` is for a table that has none. Corrections move no date."""
    outcomes, night, zone = table.game.outcomes(), table.night, table.zone or zone
    if not outcomes:
        return []
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for entry in filter(night.stands, night.entries):
        # Only a part's own play ends it: neither the night's end, nor what is added once it is over.
        if (part := entry.fact.part) and not (entry.effect and part in last):
            first.setdefault(part, entry.number)
            last[part] = entry.number
    spans = [(first.get(outcome.part, 1), last.get(outcome.last_part, night.latest)) for outcome in outcomes]
    query = select(EntryRow.number, EntryRow.logged).where(EntryRow.code == table.code)
    with connected() as connection:
        rows = connection.execute(query.where(EntryRow.number.in_({at for span in spans for at in span})))
        logged = {row.number: row.logged for row in rows}
    opened = local_time(table.created, zone).date()
    return [
        Dated(
            outcome,
            max(opened, evening_of(logged.get(start, table.created), zone)),
            f"{local_time(logged.get(end, table.created), zone):%Y-%m-%d %H:%M:%S}",
        )
        for outcome, (start, end) in zip(outcomes, spans, strict=True)
    ]
