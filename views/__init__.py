"""Everything that speaks HTTP. Routes parse, call and render; the rules are elsewhere."""

from collections.abc import Sequence

from flask import Flask

from views import club, export_routes, share_routes, templating
from views.http import assets, guards, passphrase, passphrase_page, phone
from views.site import errors, home, offline, owner
from views.table import games, seats, setup, solo_page
from views.table import routes as table_routes
from views.table.presenter import AnyPresenter
from views.words import language


def init_app(app: Flask, presenters: Sequence[AnyPresenter]) -> None:
    for part in (templating, assets, phone, language, guards, passphrase, errors):
        part.init_app(app)
    games.init_app(app, presenters)
    for routes in (home, passphrase_page, offline, owner, export_routes, share_routes):
        app.register_blueprint(routes.blueprint)
    for routes in (setup, solo_page, table_routes, seats, club):
        app.register_blueprint(routes.blueprint)
