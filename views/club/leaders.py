"""The top of a season's standings, as the club's page shows it."""

from dataclasses import dataclass, replace
from datetime import date

from rules.club import seasons
from rules.club.club import Club
from rules.club.seasons import Standing, Standings
from rules.club.stored import Member, Points, Season, rounded_points

LEADERS_SHOWN = 6


@dataclass(frozen=True)
class Leaders:
    standings: Standings
    #: The first few members and the reader, each with the points that they gained on `latest_day`.
    rows: list[tuple[Standing, Points]]
    #: The day of the latest round. It is None until a second day, as all points were gained on the first.
    latest_day: date | None


def leaders(club: Club, season: Season, you: Member | None) -> Leaders:
    standings = seasons.standings(club, season)
    shown = [row for at, row in enumerate(standings.rows) if at < LEADERS_SHOWN or row.member == you]
    days = sorted({results[0].day for results in standings.rounds})
    if len(days) < 2:
        return Leaders(standings, [(row, 0) for row in shown], None)
    # This is quicker than `Standings.gained`, which works out every member's score in every round.
    before = {
        row.member.id: row.points for row in seasons.standings(club, replace(season, last=days[-2])).rows
    }
    rows = [(row, rounded_points(row.points - before.get(row.member.id, 0))) for row in shown]
    return Leaders(standings, rows, days[-1])
