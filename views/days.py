"""Which day a moment fell on, where the table is."""

from datetime import UTC, date, datetime

from babel.dates import format_date, get_timezone

from views import language


def local_day(moment: datetime, zone: str) -> date:
    """In the phone's zone, or else the server's. A browser that hides its zone gives UTC."""
    try:
        there = get_timezone(zone) if "/" in zone and not zone.startswith("Etc/") else None
    except (LookupError, ValueError, OSError):
        there = None
    return moment.replace(tzinfo=UTC).astimezone(there).date()


def day(moment: datetime, zone: str) -> str:
    return format_date(local_day(moment, zone), "medium", language.current())
