"""The local dates and times at which a table's rallies and races were played."""

from sqlalchemy import select

from models.database.connection import connected
from models.database.rows import EntryRow
from models.table.table import Table
from models.time_zones import local_time, playing_day_of
from rules.club.tables import Dated
from rules.outcome import Outcome


def dated(table: Table, zone: str | None = None) -> list[Dated]:
    """Each finished rally or race, with its day and its end time. A correction changes neither.

    `zone` is used if the table has no time zone of its own.
    """
    outcomes, game_log, zone = table.game.outcomes(), table.game_log, table.zone or zone
    if not outcomes:
        return []
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for entry in filter(game_log.stands, game_log.entries):
        # A part ends with its last entry of play. The game's end and later corrections do not count.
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
            outcome, playing_day_of(logged.get(start, table.created), zone), f"{ended:%Y-%m-%d %H:%M:%S}"
        )

    return [with_its_day(outcome, *span) for outcome, span in zip(outcomes, spans, strict=True)]
