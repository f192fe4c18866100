"""Formatting dates in the phone's language."""

from datetime import date, datetime

from babel.dates import format_date, format_skeleton

from models.time_zones import local_time
from views.words import language


def local_day(moment: datetime, zone: str) -> date:
    return local_time(moment, zone).date()


def day(moment: date, zone: str = "") -> str:
    """A date in words. A stored time is first converted to its day in `zone`."""
    that_day = local_day(moment, zone) if isinstance(moment, datetime) else moment
    return format_date(that_day, "medium", language.current())


def day_and_month(that_day: date) -> str:
    return format_skeleton("MMMd", datetime.combine(that_day, datetime.min.time()), locale=language.current())
