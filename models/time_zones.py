"""The time and the day where a table or a club is."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

import pytz
from babel.dates import get_timezone
from babel.localtime import get_localzone

from models.database import rows

#: A club's day runs from five in the morning, so a race after midnight belongs to the evening before.
SMALL_HOURS = timedelta(hours=5)


def zone_called(name: str | None) -> tzinfo | None:
    with suppress(LookupError, ValueError, OSError):
        return get_timezone(name) if name else None
    return None


def zone_names(also: str = "") -> list[str]:
    """The zones to choose from, such as Europe/Copenhagen."""
    return sorted({*pytz.common_timezones, also} - {""})


def servers_zone() -> str:
    """Its IANA name, or "" where the system gives none."""
    name = str(get_localzone())
    return name if zone_called(name) else ""


def with_offset(moment: datetime, zone: str | None) -> datetime:
    """A stored moment in a zone, or else in the server's."""
    return moment.replace(tzinfo=UTC).astimezone(zone_called(zone))


def local_time(moment: datetime, zone: str | None) -> datetime:
    return with_offset(moment, zone).replace(tzinfo=None)


def in_utc(local: datetime, zone: str | None) -> datetime:
    """The reverse of `local_time`. Of an hour that the clocks repeat, it gives one of the two."""
    moment = local
    # Near a change of the clocks, the first offset that is found can be the other side's.
    for _ in range(2):
        moment += local - local_time(moment, zone)
    return moment


def evening_of(moment: datetime, zone: str | None) -> date:
    return (local_time(moment, zone) - SMALL_HOURS).date()


def this_evening(zone: str | None) -> date:
    return evening_of(rows.now(), zone)
