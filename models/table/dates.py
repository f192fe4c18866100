"""When a table's rallies and races were played, on the clock where the table is."""

from sqlalchemy import select

from models.database.connection import connected
from models.database.rows import EntryRow
from models.table.table import Table
from models.time_zones import evening_of, local_time
from rules.club.tables import Dated
from rules.outcome import Outcome


def dated(table: Table, zone: str | None = None) -> list[Dated]:
    """Each finished rally or race. `zone` is for a table that has none. Corrections move no date."""
    outcomes, game_log, zone = table.game.outcomes(), table.game_log, table.zone or zone
    if not outcomes:
        return []
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for entry in filter(game_log.stands, game_log.entries):
        # Only a part's own play ends it: neither the night's end, nor what is added once it is over.
        if (part := entry.fact.part) and not (entry.effect and part in last):
            first.setdefault(part, entry.number)
            last[part] = entry.number
    spans = [
        (first.get(outcome.part, 1), last.get(outcome.last_part, game_log.latest)) for outcome in outcomes
    ]
    query = select(EntryRow.number, EntryRow.logged).where(EntryRow.code == table.code)
    with connected() as connection:
        rows = connection.execute(query.where(EntryRow.number.in_({at for span in spans for at in span})))
        logged = {row.number: row.logged for row in rows}

    def with_its_day(outcome: Outcome, start: int, end: int) -> Dated:
        if table.played_on and start <= table.undated:
            return Dated(outcome, table.played_on, f"{table.played_on} 12:00:00")
        ended = local_time(logged.get(end, table.created), zone)
        return Dated(
            outcome, evening_of(logged.get(start, table.created), zone), f"{ended:%Y-%m-%d %H:%M:%S}"
        )

    return [with_its_day(outcome, *span) for outcome, span in zip(outcomes, spans, strict=True)]
