"""Drawing the live part of a page. A page, a reply to a tap and a push all show this same view."""

from collections.abc import Hashable
from functools import partial
from typing import Any, cast

from flask import current_app
from markupsafe import Markup

from models.table import Table
from views import acts, language
from views.games import presenter_of
from views.log_page import log_page
from views.narrator import Narrator
from views.presenter import Form
from views.viewer import Place, Viewer

#: The key in the ASGI scope under which a route finds the function that admits a stream.
ADMISSION = "codriver.admit"
RETRY = b"retry: 1000\n"
VIEWS_KEPT = 64


def render(template: str, **values: Any) -> str:
    """Without Flask's signals and request values, which a push has no use for."""
    return current_app.jinja_env.get_template(template).render(values)


def table_values(table: Table) -> dict[str, Any]:
    presenter = presenter_of(table)
    return {
        "table": table,
        "game": table.game,
        "table_url": f"/t/{table.code}",
        "presenter": presenter,
        "show": presenter.show,
        "narrator": Narrator(table.night, presenter),
        "shared": partial(_shared, table),
    }


def viewer_values(table: Table, viewer: Viewer) -> dict[str, Any]:
    values, me = table_values(table), Place(table, viewer)
    return {
        **values,
        "me": me,
        "acts": acts,
        "log_page": log_page,
        "foresee": lambda kind, **fields: acts.foresee(me, values["presenter"], {"kind": kind, **fields}),
    }


def draw(table: Table, viewer: Viewer, whole: bool = False) -> str:
    """Only a `whole` view holds the turn form. A push leaves it empty, so it cannot disturb an entry."""
    key = (viewer, whole)
    if kept := _drawn(table).get(key):
        return kept
    with language.speaking(viewer.language):
        values = viewer_values(table, viewer)
        inline = partial(_inline, values) if whole else None
        return _keep(table, key, render("live/_view.html", **values, inline=inline))


def as_event(view: str) -> bytes:
    one_line = view.replace("\n", " ").replace("\r", " ")
    return f"data: {one_line}\n\n".encode()


def _inline(values: dict[str, Any], name: str, car: str) -> Markup:
    panel = values["presenter"].panels[name](values["me"], Form({"car": car}))
    return Markup(render(f"{values['game'].id}/{name}.html", **values, **vars(panel)))


def _shared(table: Table, template: str, **values: Hashable) -> Markup:
    """A part that is the same on many phones is drawn once for each language."""
    key = (template, language.current(), *values.items())
    return Markup(
        _drawn(table).get(key) or _keep(table, key, render(template, **table_values(table), **values))
    )


def _keep(table: Table, key: Hashable, html: str) -> str:
    if len(_drawn(table)) < VIEWS_KEPT:
        _drawn(table)[key] = html
    return html


def _drawn(table: Table) -> dict[Hashable, str]:
    return cast(dict[Hashable, str], table.__dict__.setdefault("drawn", {}))


def forget(table: Table) -> None:
    _drawn(table).clear()
