"""Drawing the live part of a page. A page, a reply to a tap and a push all show this same view."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from flask import current_app
from markupsafe import Markup

from models.table.store import Store, store
from models.table.table import Table
from views.http.request_body import Form
from views.table import recent_entries
from views.table.games import presenter_of
from views.table.log_page import log_page
from views.table.narrator import Narrator
from views.table.notices import notices_for
from views.table.viewer import Viewer, ViewerAtTable
from views.words import language

#: The key in the ASGI scope under which a route finds the function that admits a stream.
ADMISSION = "codriver.admit"
RETRY = b"retry: 1000\n"
VERSIONS_KEPT = 16
VIEWS_KEPT = 64

#: The views and parts that have been drawn of one version of a table, which its phones then share.
Drawn = dict[Hashable, str]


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
        "helpers": presenter.helpers,
        "narrator": Narrator(table.game_log, presenter),
        "shared": partial(_shared, table, _drawn(table)),
    }


def viewer_values(table: Table, viewer: Viewer) -> dict[str, Any]:
    values, me = table_values(table), ViewerAtTable(table, viewer)
    return {
        **values,
        "me": me,
        "recent_entries": recent_entries,
        "log_page": log_page,
        "foresee": lambda kind, **fields: recent_entries.foresee(
            me, values["presenter"], {"kind": kind, **fields}
        ),
    }


def draw(table: Table, viewer: Viewer, whole: bool = False) -> str:
    """Only a `whole` view holds the turn form. A push leaves it empty, so it cannot disturb an entry."""
    # Every phone that has no place at the table sees the same, unless a club may know it.
    is_known = viewer.phone in table.seats or table.club
    drawn, key = _drawn(table), viewer if is_known else replace(viewer, phone="")
    if whole:
        # The machine's address can have changed since the table last did.
        drawn.clear()
    elif kept := drawn.get(key):
        return kept
    with language.speaking(viewer.language):
        values = viewer_values(table, viewer)
        inline = partial(_inline, values) if whole else None
        notices = notices_for(values["me"], values["presenter"])
        view = render("live/_view.html", **values, inline=inline, notices=notices)
    return view if whole else _keep(drawn, key, view)


def as_event(view: str) -> bytes:
    one_line = view.replace("\n", " ").replace("\r", " ")
    return f"data: {one_line}\n\n".encode()


def _inline(values: dict[str, Any], name: str, car: str) -> Markup:
    panel = values["presenter"].panels[name](values["me"], Form({"car": car}))
    return Markup(render(f"{values['game'].id}/{name}.html", **values, **vars(panel)))


def _shared(table: Table, drawn: Drawn, template: str, **values: Hashable) -> str:
    """A part that is the same on many phones is drawn once for each language."""
    key = (template, language.current(), *values.items())
    return drawn.get(key) or _keep(drawn, key, Markup(render(template, **table_values(table), **values)))


def _keep(drawn: Drawn, key: Hashable, html: str) -> str:
    if len(drawn) < VIEWS_KEPT:
        drawn[key] = html
    return html


def _drawn(table: Table) -> Drawn:
    return _drawn_of_a_version(store(), table.host_key, table.version)


@lru_cache(VERSIONS_KEPT)
def _drawn_of_a_version(_store: Store, _host_key: str, _version: int) -> Drawn:
    return {}
