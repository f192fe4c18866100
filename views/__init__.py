"""Everything that speaks HTTP. Routes parse, call and render; the rules are elsewhere."""

from collections.abc import Sequence

from flask import Flask

from views import (
    assets,
    club,
    errors,
    games,
    guards,
    home,
    language,
    owner,
    phone,
    seats,
    setup,
    sharing,
    tables,
    templating,
    transfer,
)
from views.presenter import Presenter


def init_app(app: Flask, presenters: Sequence[Presenter]) -> None:
    for part in (templating, assets, phone, language, guards, errors):
        part.init_app(app)
    games.init_app(app, presenters)
    for routes in (home, setup, tables, seats, transfer, sharing, owner, club):
        app.register_blueprint(routes.blueprint)
