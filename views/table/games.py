"""The register of the games that this app plays. Shared code knows each game only by its presenter."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import cast

from flask import Flask, current_app, request

from models.table.table import Table
from views.table.presenter import AnyPresenter
from views.words import club_refusals, event_refusals, refusals


def load(packages: Iterable[str]) -> list[AnyPresenter]:
    """The `PRESENTER` of each of these packages."""
    return [import_module(package).PRESENTER for package in packages]


def presenters() -> dict[str, AnyPresenter]:
    """Every game's presenter, by the game's id."""
    return cast(dict[str, AnyPresenter], current_app.extensions["presenters"])


def presenter_of(table: Table) -> AnyPresenter:
    return presenters()[table.game.id]


def init_app(app: Flask, games: Sequence[AnyPresenter]) -> None:
    by_id = app.extensions["presenters"] = {presenter.id: presenter for presenter in games}
    of_clubs = (club_refusals.WORDING, event_refusals.WORDING)
    refusals.init_app(app, [*of_clubs, *(presenter.wording for presenter in games)])
    app.jinja_env.globals["PRESENTERS"] = by_id
    # A game's own pages get its presenter, from which the base template finds its styles and scripts.
    app.context_processor(lambda: {"presenter": by_id.get((request.blueprint or "").partition(".")[0])})
    for presenter in games:
        if presenter.pages:
            app.register_blueprint(presenter.pages, name=presenter.id, url_prefix=f"/{presenter.id}")
