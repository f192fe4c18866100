"""A club's big screen: tonight's tables beside the season."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import time
from typing import Literal, TypeVar

from flask import request
from flask.typing import ResponseReturnValue

from models.club.tables import up_to_date
from rules.club import seasons
from rules.club.club import Club
from rules.colours import COLOURS
from views.club import access, replies, words
from views.club.seasons import title_race
from views.club.tonights_tables import Seating, all_open, game_tonight, seasons_tonight
from views.http.request_body import wants_fragment
from views.words.language import _
from views.words.names import isolated, name_of

blueprint = replies.club_routes("screen")
#: The chart's size by the number of tables. Tables stand two abreast, and the chart fills what is left.
CHART_SIZES = {0: (420, 270), 1: (272, 360), 3: (290, 170)}
#: More standings or tables than this are shown a page at a time, each page for this many seconds.
ROWS_A_PAGE, TABLES_A_PAGE, SECONDS_A_PAGE = 16, 6, 10
#: How many lines of each size fit under each other, at the tables and in the standings.
LARGE_LINES, MEDIUM_LINES = 6, 12

T = TypeVar("T")
Size = Literal["large", "medium", "small"]


@dataclass(frozen=True)
class Line:
    """A driver at a table."""

    name: str
    rank: int | None = None
    figure: str = ""
    note: str = ""
    #: The car's colour. It is empty if the driver has not sat down, or the table played without phones.
    car: str = ""
    is_missing: bool = False


def _lines(club: Club, seating: Seating) -> list[Line]:
    if seating.by_hand:
        return [
            Line(isolated(person.name), at.place, words.time(at) if at.place else _("DNF"))
            for person, at in club.places(seating.by_hand)
        ]
    missing = [] if seating.has_begun else seating.missing
    lines = [Line(isolated(person.name), is_missing=True) for person in missing]
    if seating.table is None:
        return lines
    game = seating.table.game
    return [
        Line(name_of(game, at.car), at.rank, at.figure, at.note, at.car) for at in seating.positions
    ] + lines


def page_of(items: Sequence[T], most: int, tick: int) -> tuple[int, Sequence[T]]:
    """The number and the items of the page whose turn it is. The pages are about equally long."""
    pages = -(-len(items) // most) or 1
    page, each = tick % pages, -(-len(items) // pages)
    return page, items[page * each :][:each]


def size_for(lines: int) -> Size:
    return "large" if lines <= LARGE_LINES else "medium" if lines <= MEDIUM_LINES else "small"


def layout(panels: int, most_lines: int) -> tuple[int, Size]:
    """How many panels stand abreast, and the largest size of line that fits them."""
    across, down = (1, 1) if panels < 2 else (2, 1) if panels == 2 else (2, 2) if panels < 5 else (3, 2)
    size = size_for(most_lines * down)
    return across, "medium" if size == "large" and across == 3 else size


@blueprint.get("/screen")
def screen(club: str) -> ResponseReturnValue:
    """The big screen. It polls with a `mark` of what it shows, and gets 204 while that is unchanged."""
    saved_club, tick = up_to_date(club), int(time() / SECONDS_A_PAGE)
    tables = [one for one in all_open(saved_club) if one.number or one.positions]
    game, counts_for = game_tonight(saved_club, tables), seasons_tonight(saved_club, tables)
    season = next(iter(counts_for), None) or seasons.current(saved_club.club, saved_club.today, game)
    standings = seasons.standings(saved_club.club, season) if season else None
    page_of_rows, rows = page_of(standings.rows if standings else [], ROWS_A_PAGE, tick)
    page_of_tables, seatings = page_of(tables, TABLES_A_PAGE, tick)
    shows_night_code = bool(saved_club.tonight) and access.is_admitted(saved_club)
    versions = sum(one.table.version for one in tables if one.table)
    pages = (page_of_rows, page_of_tables)
    mark = "-".join(
        map(str, (saved_club.version, saved_club.today, len(tables), versions, *pages, shows_night_code))
    )
    if wants_fragment() and request.args.get("mark") == mark:
        return "", 204
    chart_size = CHART_SIZES.get(len(tables))
    chart = title_race(standings, *chart_size) if standings and chart_size else None
    panels = [(seating, _lines(saved_club.club, seating)[: len(COLOURS)]) for seating in seatings]
    across, size = layout(len(panels) + bool(chart), max((len(lines) for _one, lines in panels), default=0))
    return replies.page(
        "screen/_view" if wants_fragment() else "screen",
        saved_club,
        mark=mark,
        panels=panels,
        across=across,
        size=size,
        chart=chart,
        standings=standings,
        rows=rows,
        size_of_rows=size_for(len(rows)),
        shows_night_code=shows_night_code,
        lacks_night_code=bool(saved_club.tonight) and not shows_night_code,
        is_under_way=bool(tables) and all(one.has_begun or one.by_hand for one in tables),
        counts_for_nothing=bool(game and not counts_for),
    )
