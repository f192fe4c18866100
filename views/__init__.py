"""Everything that speaks HTTP. Routes parse, call and render; the rules are elsewhere."""

from flask import Flask

from views import (
    assets,
    checks,
    errors,
    guards,
    home,
    language,
    owner,
    phone,
    seats,
    setup,
    tables,
    templating,
    transfer,
)
from views.heat import editor


def init_app(app: Flask) -> None:
    for part in (assets, phone, language, guards, errors, templating):
        part.init_app(app)
    for routes in (home, setup, tables, seats, checks, editor, transfer, owner):
        app.register_blueprint(routes.blueprint)
