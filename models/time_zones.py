"""Converting between stored times, which are UTC, and the local time and day of a table or a club."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

import pytz
from babel.dates import get_timezone
from babel.localtime import get_localzone

from models.database import rows

#: A playing day starts at five in the morning, so a race after midnight counts for the day before.
DAY_STARTS_AT = timedelta(hours=5)


def zone_called(name: str | None) -> tzinfo | None:
    """The time zone with this IANA name, or None if there is none."""
    with suppress(LookupError, ValueError, OSError):
        return get_timezone(name) if name else None
    return None


def zone_names(also: str = "") -> list[str]:
    """The zones to choose from, such as Europe/Copenhagen."""
    return sorted({*pytz.common_timezones, also} - {""})


def servers_zone() -> str:
    """The IANA name of the server's time zone, or "" if the system gives none."""
    name = str(get_localzone())
    return name if zone_called(name) else ""


def with_offset(moment: datetime, zone: str | None) -> datetime:
    """A stored time in `zone`, or in the server's zone if `zone` is missing or unknown."""
    return moment.replace(tzinfo=UTC).astimezone(zone_called(zone))


def local_time(moment: datetime, zone: str | None) -> datetime:
    return with_offset(moment, zone).replace(tzinfo=None)


def in_utc(local: datetime, zone: str | None) -> datetime:
    """The reverse of `local_time`.

    For an hour that occurs twice as the clocks go back, it gives either one.
    """
    moment = local
    # Near a change of the clocks, the first pass can use the offset from the wrong side of the change.
    for _ in range(2):
        moment += local - local_time(moment, zone)
    return moment


def playing_day_of(moment: datetime, zone: str | None) -> date:
    """The playing day on which a stored time falls. See `DAY_STARTS_AT`."""
    return (local_time(moment, zone) - DAY_STARTS_AT).date()


def end_of_playing_day(day: date, zone: str | None) -> datetime:
    """The stored time at which a playing day is over."""
    return in_utc(datetime.combine(day + timedelta(days=1), time()) + DAY_STARTS_AT, zone)


def current_playing_day(zone: str | None) -> date:
    """The current playing day."""
    return playing_day_of(rows.now(), zone)
