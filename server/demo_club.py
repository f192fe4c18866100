"""The demo's club, half-way through a season."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from rules.club import results, seasons
from rules.club.club import Club
from rules.club.forms import NewResult, NewSeason
from views.table.demo import DRIVERS

MEMBERS = (*DRIVERS.values(), "Frida", "Gustav", "Hanne", "Ivan")
WEEKS, BEST = 12, 10


def half_way(game: str, tracks: Sequence[str], today: date) -> Club:
    """A club that has raced at two tables a week. Members early in `MEMBERS` tend to win, but luck counts."""
    random, first = Random(4), today - timedelta(weeks=WEEKS // 2)
    season = {"name": "Friday league", "game": game, "best": BEST}
    dates = {"from": first, "to": first + timedelta(weeks=WEEKS - 1)}
    club = seasons.save(Club("Friday Racers", "demo"), NewSeason.model_validate(season | dates))
    for week in range(WEEKS // 2):
        came = random.sample(MEMBERS, random.choice((8, 9, 10)))
        for table in (came[::2], came[1::2]):
            order = sorted(table, key=lambda name: MEMBERS.index(name) + random.uniform(0, 14))
            out = order[-1] if random.random() < 0.2 else None
            places = [
                {"name": name, "place": None if name == out else at} for at, name in enumerate(order, 1)
            ]
            result = {
                "date": first + timedelta(weeks=week),
                "game": game,
                "title": tracks[week % len(tracks)],
            }
            club = results.enter(club, NewResult.model_validate({**result, "places": places}))
    return club
