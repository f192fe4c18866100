"""An event as it may leave the server: with no key, no table's code, no phone and no hidden time."""

from collections.abc import Iterator
from dataclasses import replace

from rules.club.events.rally import may_see_times
from rules.club.stored_events import Event, Round, Tournament, WeeklyRally


def for_export(event: Event, phone: str) -> Event:
    """An event for this phone's export. A rally whose times it may not see has entrants but no attempts."""
    if isinstance(event, WeeklyRally) and not may_see_times(event, phone):
        event = replace(event, attempts=())
    return away_from_its_tables(event, key="")


def away_from_its_tables(event: Event, key: str) -> Event:
    if isinstance(event, Tournament):
        return replace(event, key=key, rounds=tuple(_rounds(event)))
    attempts = tuple(replace(one, table="", phones=(), may_move=False) for one in event.attempts)
    return replace(event, key=key, attempts=attempts, set_aside=tuple((at, "") for at, _ in event.set_aside))


def _rounds(event: Tournament) -> Iterator[Round]:
    for one in event.rounds:
        tables = (
            replace(
                table,
                code="",
                is_under_way=False,
                reports=tuple(replace(report, phone="") for report in table.reports),
            )
            for table in one.tables
        )
        yield replace(one, tables=tuple(tables))
