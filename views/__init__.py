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
    offline,
    owner,
    passphrase,
    phone,
    seats,
    setup,
    sharing,
    tables,
    templating,
    transfer,
    unlock,
)
from views.presenter import Presenter


def init_app(app: Flask, presenters: Sequence[Presenter]) -> None:
    for part in (templating, assets, phone, language, guards, passphrase, errors):
        part.init_app(app)
    games.init_app(app, presenters)
    for routes in (home, unlock, offline, setup, tables, seats, transfer, sharing, owner, club):
        app.register_blueprint(routes.blueprint)
