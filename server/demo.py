"""`--demo`: a table of each game part-way through, and the pages that seat a visitor at them."""

from flask import Flask, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from models.store import Opener, store
from models.table import Seat
from views.demo import Demo
from views.games import presenters
from views.phone import phone


def _opened(demo: Demo) -> str:
    seats = {"demo": Seat(cars=demo.other_phones_cars)} if demo.other_phones_cars else {}
    return store().create(demo.night, seats, Opener()).code


def install(app: Flask) -> str:
    """Open the tables, and give the path of the page that lists them."""
    with app.app_context():
        tables = {game: _opened(shown.demo()) for game, shown in presenters().items() if shown.demo}

    @app.get("/demo")
    def overview() -> str:
        return render_template("demo.html", tables=tables)

    @app.get("/demo/<game>")
    def take_a_seat(game: str) -> ResponseReturnValue:
        code = tables.get(game) or abort(404)
        store().change(code, lambda table: table.with_seat(phone(), host=True).with_car_at(phone(), "red"))
        return redirect(f"/t/{code}")

    return "/demo"
