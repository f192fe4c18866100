"""An event's big screen: who sits where, the clock and the standings, and at the end the podium."""

from itertools import groupby
from time import time
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from models.club.saved_club import SavedClub
from models.club.tables import up_to_date
from rules.club.events import organising
from rules.club.events.standings import standings
from rules.club.stored_events import Event, Tournament
from views.club.big_screen import ROWS_A_PAGE, SECONDS_A_PAGE, TABLES_A_PAGE, layout, page_of, size_for
from views.club.events import replies, sharing
from views.club.events.rally_page import RallyPage
from views.club.events.tournament_page import TournamentPage
from views.http.request_body import wants_fragment
from views.sharing.pictures import Line

blueprint = replies.event_routes("screen")
#: A rally's names each have a second line.
NAMES_A_PAGE = {"tournament": 30, "rally": 21}
BESIDE_THE_PODIUM = 10
NAMES_ACROSS = 3


def pages_by_rank(lines: list[Line]) -> list[list[Line]]:
    """The pages that take turns beside the podium. People who share a rank are on one page, if they fit."""
    pages: list[list[Line]] = [[]]
    for _rank, group in groupby(lines, key=lambda line: line.rank):
        level = list(group)
        for start in range(0, len(level), BESIDE_THE_PODIUM):
            together = level[start : start + BESIDE_THE_PODIUM]
            if len(pages[-1]) + len(together) > BESIDE_THE_PODIUM:
                pages.append([])
            pages[-1] += together
    return pages


def _values(saved_club: SavedClub, event: Event, tick: int) -> tuple[object, dict[str, Any]]:
    """Which pages are showing, and the template's values."""
    club = saved_club.club
    page = TournamentPage(standings(club, event)) if isinstance(event, Tournament) else RallyPage(club, event)
    if organising.phase(club, event) == "finished":
        podium = sharing.on_the_podium(saved_club, event)
        pages = pages_by_rank(sharing.lines(saved_club, event, "")[len(podium) :])
        others = pages[number := tick % len(pages)]
        return number, {"shows": "podium", "page": page, "podium": podium, "others": others}
    if isinstance(page, RallyPage) or not page.round:
        people = (
            page.people(brief=True)
            if isinstance(page, RallyPage)
            else [(row.person, "") for row in page.now.rows]
        )
        number, shown = page_of(people, NAMES_A_PAGE[event.kind], tick)
        size = size_for(sum(2 if how_far else 1 for _person, how_far in shown[::NAMES_ACROSS]))
        return number, {"shows": "entrants", "page": page, "people": shown, "size": size}
    page_of_rows, rows = page_of(page.now.rows, ROWS_A_PAGE, tick)
    page_of_tables, tables = page_of(page.tables, TABLES_A_PAGE, tick)
    across, size = layout(len(tables), max(len(table.drawn.seats) for table in tables))
    sizes = {"across": across, "size": size, "size_of_rows": size_for(len(rows))}
    values = {"shows": "round", "page": page, "rows": rows, "tables": tables, **sizes}
    return f"{page_of_rows}-{page_of_tables}", values


@blueprint.get("/screen")
def screen(club: str, event_id: int) -> ResponseReturnValue:
    """It is for a whole room, so it shows no times of an open rally, whoever has opened it."""
    event = (saved_club := up_to_date(club)).club.event(event_id)
    pages, values = _values(saved_club, event, int(time() / SECONDS_A_PAGE))
    mark = f"{saved_club.version}-{saved_club.today}-{pages}"
    if wants_fragment() and request.args.get("mark") == mark:
        return "", 204
    return replies.page("screen", saved_club, event, mark=mark, **values)
