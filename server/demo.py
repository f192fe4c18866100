"""`--demo`: a table of each game, a club and its events, and the pages that let a visitor in."""

from collections.abc import Mapping

from flask import Flask, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from models.club.store import clubs
from models.table.store import Opener, store
from models.table.table import Seat
from models.time_zones import current_playing_day
from server.demo_club import half_way
from server.demo_events import open_rally, tournament_before_its_final
from views.http.phone import phone
from views.table.demo import Demo
from views.table.games import presenters


def _opened(demo: Demo, club: str | None) -> str:
    seats = {"demo": Seat(cars=demo.other_phones_cars)} if demo.other_phones_cars else {}
    return store().create(demo.game_log, seats, Opener(), club=club).code


def _club(game: str, demo: Demo) -> str:
    return (
        clubs().create(half_way(game, demo.season_tracks, current_playing_day(None)), "demo", Opener()).code
    )


def _events(club: str, game: str, demos: Mapping[str, Demo]) -> dict[str, int]:
    """The id of each kind of event in the demo's club."""
    events = {"tournament": tournament_before_its_final(club, game, demos[game].season_tracks)}
    has_a_timed_game = any(rules.is_timed for rules in store().games.values())
    return {**events, "rally": open_rally(club)} if has_a_timed_game else events


def install(app: Flask) -> str:
    """Open the tables and the club, and give the path of the page that lists them."""
    with app.app_context():
        demos = {game: demo for game, presenter in presenters().items() if (demo := presenter.demo())}
        club_of = {game: _club(game, demo) for game, demo in demos.items() if demo.season_tracks}
        tables = {game: _opened(demo, club_of.get(game)) for game, demo in demos.items()}
        club = next(iter(club_of.values()), None)
        events = _events(club, next(iter(club_of)), demos) if club else {}

    @app.get("/demo")
    def overview() -> str:
        return render_template("site/demo.html", tables=tables, club=club, events=events)

    @app.get("/demo/club", defaults={"kind": None})
    @app.get("/demo/events/<kind>")
    def keep_the_club(kind: str | None) -> ResponseReturnValue:
        then = f"/events/{events.get(kind) or abort(404)}" if kind else ""
        saved_club = clubs().change(
            club or abort(404), lambda saved_club: saved_club.with_device(phone(), keeper=True)
        )
        return redirect(f"/c/{saved_club.code}{then}")

    @app.get("/demo/<game>")
    def take_a_seat(game: str) -> ResponseReturnValue:
        code = tables.get(game) or abort(404)
        store().change(code, lambda table: table.with_seat(phone(), host=True).with_car_at(phone(), "red"))
        return redirect(f"/t/{code}")

    return "/demo"
