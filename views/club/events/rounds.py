"""A tournament's rounds: the keeper's draws and moves, and each table's race and result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from heavy.spreadsheet import cells
from models.club import event_tables, events
from models.club.saved_club import SavedClub
from models.time_zones import current_playing_day
from rules.club.club import Club
from rules.club.events import rounds, table_results
from rules.club.events.forms import Draw, Move, OfADraw, TableResult
from rules.club.events.standings import standings
from rules.club.stored_events import Event, Tournament
from rules.colours import COLOURS
from rules.fields import parse
from rules.refusal import Forbidden, Invalid
from views.club.events import replies
from views.club.events.pages import event_page
from views.club.events.people import people_page
from views.club.events.tournament_page import TableView, seconds_since_1970
from views.club.results import NameAndPlace, place_of, typed_places
from views.http.form_errors import FormError
from views.http.phone import opener, phone
from views.http.request_body import read_body
from views.table import replies as table_replies
from views.table.games import presenters
from views.words.shared import colour_name

blueprint = replies.event_routes("rounds")
A_TABLE = "/rounds/<int:number>/tables/<int:table>"


def _organise(
    club: str, event_id: int, edit: Callable[[Club, Tournament], Club | Tournament]
) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        events.organise(club, phone(), lambda now: edit(now, events.of_kind(now, event_id, Tournament)))
        return replies.done(club, event_id)

    return replies.change_or_show(club, event_id, work, event_page)


def _draw_seen() -> int | None:
    return parse(OfADraw, read_body()).draw


@blueprint.post("/rounds")
def draw(club: str, event_id: int) -> ResponseReturnValue:
    return _organise(
        club,
        event_id,
        lambda now, event: rounds.draw(now, event, parse(Draw, read_body()), current_playing_day(now.zone)),
    )


@blueprint.post("/rounds/<int:number>/start")
def start(club: str, event_id: int, number: int) -> ResponseReturnValue:
    return _organise(
        club, event_id, lambda _now, event: rounds.start(event, number, _draw_seen(), seconds_since_1970())
    )


@blueprint.post("/rounds/<int:number>/stop")
def stop(club: str, event_id: int, number: int) -> ResponseReturnValue:
    return _organise(club, event_id, lambda _now, event: rounds.stop(event, number, _draw_seen()))


@blueprint.post("/rounds/<int:number>/take-back")
def take_back(club: str, event_id: int, number: int) -> ResponseReturnValue:
    return _organise(club, event_id, lambda _now, event: rounds.take_back(event, number, _draw_seen()))


@blueprint.post("/rounds/<int:number>/move")
def move(club: str, event_id: int, number: int) -> ResponseReturnValue:
    def moved(now: Club) -> Club | Tournament:
        return rounds.move(now, events.of_kind(now, event_id, Tournament), number, parse(Move, read_body()))

    def work() -> ResponseReturnValue:
        events.organise(club, phone(), moved)
        return replies.done(club, event_id, "/entrants")

    return replies.change_or_show(club, event_id, work, people_page)


def _own_table(number: int, at: int, saved_club: SavedClub, event: Event) -> TableView:
    """A table whose result this phone may enter."""
    event = events.of_kind(saved_club.club, event.id, Tournament)
    table = TableView(standings(saved_club.club, event), number, at, rounds.table_of(event, number, at))
    if not (
        saved_club.is_keeper(phone()) or events.entrant_at(saved_club, event, phone()) in table.drawn.seats
    ):
        raise Forbidden("not_your_table")
    return table


def _form(number: int, at: int, saved_club: SavedClub, event: Event, fault: FormError | None = None) -> str:
    table = _own_table(number, at, saved_club, event)
    # The names start with no places, also for a fix. Tapping them all again is quicker than reordering.
    typed = {driver.name: driver.place for driver in typed_places()}
    drivers = [NameAndPlace(line.person.name, typed.get(line.person.name, "")) for line in table.grid]
    return replies.page("result", saved_club, event, fault, table=table, drivers=drivers)


@blueprint.get(A_TABLE)
def result_form(club: str, event_id: int, number: int, table: int) -> str:
    return _form(number, table, *replies.found(club, event_id))


def _result_sent() -> dict[str, Any]:
    """The posted result. A form's `_name` and `_place` fields become `places`."""
    if "_name" not in request.form:
        return read_body()
    if not (tapped := [driver for driver in typed_places() if not cells.is_absent(driver.place)]):
        raise Invalid("nobody_tapped", "places")
    return {"places": [{"name": driver.name, "place": place_of(driver)} for driver in tapped]}


@blueprint.post(A_TABLE)
def enter_result(club: str, event_id: int, number: int, table: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        _own_table(number, table, *replies.found(club, event_id))
        events.enter_result(club, event_id, number, table, phone(), parse(TableResult, _result_sent()))
        return replies.done(club, event_id)

    form = event_page if "_confirms" in request.form else partial(_form, number, table)
    return replies.change_or_show(club, event_id, work, form)


@blueprint.post(f"{A_TABLE}/clear")
def clear_result(club: str, event_id: int, number: int, table: int) -> ResponseReturnValue:
    return _organise(club, event_id, lambda now, event: table_results.clear(now, event, number, table))


@blueprint.post(f"{A_TABLE}/race")
def race(club: str, event_id: int, number: int, table: int) -> ResponseReturnValue:
    """Lead a driver to the app's table for their race."""

    def work() -> ResponseReturnValue:
        event = events.of_kind(replies.found(club, event_id)[0].club, event_id, Tournament)
        rounds.round_of(event, number, _draw_seen())
        presenter = presenters().get(event.game)
        track = presenter.settings_for_track(event.format.track(number)) if presenter else {}
        names = {colour: colour_name(colour) for colour in COLOURS}
        set_up = event_tables.RaceSetUp({"title": event.name, **track}, names)
        return table_replies.entered(
            event_tables.race(club, event_id, number, table, phone(), set_up, opener())
        )

    return replies.change_or_show(club, event_id, work, event_page)
