"""The top of a season's standings, as the club's page shows it."""

from dataclasses import dataclass
from datetime import date

from rules.club.seasons import Standing, Standings
from rules.club.stored import Member, Points

LEADERS_SHOWN = 6


@dataclass(frozen=True)
class Leaders:
    standings: Standings
    #: The first few members and the reader, each with the points that they gained on `latest_day`.
    rows: list[tuple[Standing, Points]]
    #: The day of the latest round. It is None until a second day, as all points were gained on the first.
    latest_day: date | None


def leaders(standings: Standings, you: Member | None) -> Leaders:
    days = [results[0].day for results in standings.rounds]
    latest_day = days[-1] if len(set(days)) > 1 else None
    shown = (row for at, row in enumerate(standings.rows) if at < LEADERS_SHOWN or row.member == you)
    rows = [(row, standings.gained(row, latest_day) if latest_day else 0) for row in shown]
    return Leaders(standings, rows, latest_day)
