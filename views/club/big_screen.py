"""A club's big screen: tonight's tables beside the season."""

from time import time

from flask import request
from flask.typing import ResponseReturnValue

from models.club.tables import up_to_date
from rules.club import seasons
from views.club import access, replies
from views.club.seasons import title_race
from views.club.tonights_tables import all_open, game_tonight, seasons_tonight
from views.http.request_body import wants_fragment

blueprint = replies.club_routes("screen")
#: The chart's size by the number of tables. Tables stand two abreast, and the chart fills what is left.
CHART_SIZES = {0: (700, 480), 1: (380, 480), 3: (400, 230)}
#: A longer list of standings is shown a page at a time, each for this many seconds.
ROWS_A_PAGE, SECONDS_A_PAGE = 16, 10


@blueprint.get("/screen")
def screen(club: str) -> ResponseReturnValue:
    """The big screen. It polls with a `mark` of what it shows, and gets 204 while that is unchanged."""
    saved_club = up_to_date(club)
    tables = [one for one in all_open(saved_club) if one.number or one.positions]
    game, counts_for = game_tonight(saved_club, tables), seasons_tonight(saved_club, tables)
    season = next(iter(counts_for), None) or seasons.current(saved_club.club, saved_club.today, game)
    standings = seasons.standings(saved_club.club, season) if season else None
    rows = standings.rows if standings else []
    pages = -(-len(rows) // ROWS_A_PAGE) or 1
    page, each = int(time() / SECONDS_A_PAGE) % pages, -(-len(rows) // pages)
    shows_night_code = bool(saved_club.tonight) and access.is_admitted(saved_club)
    versions = sum(one.table.version for one in tables if one.table)
    mark = "-".join(
        map(str, (saved_club.version, saved_club.today, len(tables), versions, page, shows_night_code))
    )
    if wants_fragment() and request.args.get("mark") == mark:
        return "", 204
    return replies.page(
        "_screen" if wants_fragment() else "screen",
        saved_club,
        mark=mark,
        seatings=tables,
        shows_night_code=shows_night_code,
        counts_for_nothing=bool(game and not counts_for),
        standings=standings,
        rows=rows[page * each :][:each],
        rows_a_page=each,
        chart=standings and len(tables) in CHART_SIZES and title_race(standings, *CHART_SIZES[len(tables)]),
    )
