"""Rendering the view, which is the live part of a table's page.

A page load, the reply to a tap and a push all show the same view. A push is rendered outside any request, so
a view depends only on a `Table` and a `Viewer`. Views are cached for each version of a table.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from flask import current_app
from markupsafe import Markup

from models.table.store import Store, store
from models.table.table import Table
from views.http.request_body import Form
from views.http.urls import url_for
from views.table import recent_entries
from views.table.games import presenter_of
from views.table.log_page import log_page
from views.table.narrator import Narrator
from views.table.notices import notices_for
from views.table.viewer import Viewer, ViewerAtTable
from views.words import language

#: The key in the ASGI scope under which a route finds the function that admits a stream.
ADMISSION = "codriver.admit"
#: Tells a browser to reconnect one second after its stream ends.
RETRY = b"retry: 1000\n"
CACHED_VERSIONS = 16
CACHED_VIEWS_PER_VERSION = 64

#: The HTML that has been rendered for one version of a table: views, and pieces that phones share.
ViewCache = dict[Hashable, str]


def render(template: str, **values: Any) -> str:
    """Render a template without Flask's signals and context processors, which a push has no use for."""
    return current_app.jinja_env.get_template(template).render(values)


def table_values(table: Table) -> dict[str, Any]:
    """The template values that are the same for everyone at a table."""
    presenter = presenter_of(table)
    return {
        "table": table,
        "game": table.game,
        "presenter": presenter,
        "helpers": presenter.helpers,
        "narrator": Narrator(table.game_log, presenter),
        "shared": partial(_render_shared, table, _cache_for(table)),
    }


def viewer_values(table: Table, viewer: Viewer) -> dict[str, Any]:
    """The template values for one viewer: `table_values`, `me`, and the functions that depend on `me`."""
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
    """The HTML of one viewer's view of a table.

    Only a `whole` view, which is for a page load, includes the turn form. Any other leaves it empty, so that
    a push cannot disturb what a driver is entering.
    """
    # All phones without a seat share one cached view, except at a club's table, where the club may know them.
    is_known = viewer.phone in table.seats or table.club
    cache = _cache_for(table)
    key = viewer if is_known else replace(viewer, phone="")
    if whole:
        # Views show the server's address, which can change while the table does not. A reload renews them.
        cache.clear()
    elif cached := cache.get(key):
        return cached
    with language.speaking(viewer.language):
        values = viewer_values(table, viewer)
        inline = partial(_render_panel, values) if whole else None
        notices, moved_to = notices_for(values["me"], values["narrator"]), _moved_to(values["me"])
        view = render("live/_view.html", **values, inline=inline, notices=notices, moved_to=moved_to)
    return view if whole else _add_to_cache(cache, key, view)


def _moved_to(me: ViewerAtTable) -> str:
    """The URL that this page should leave for, after Play again or a new draw of a club night's tables."""
    table, page = me.table, me.viewer.page
    if next_code := table.next_code_for(me.viewer.phone):
        return url_for("tables.show", code=next_code, page="screen" if page == "screen" else "table")
    is_unused = table.dealt and page == "table" and not table.game_log.latest
    if is_unused and me.club and me.club.is_left_from_earlier_deal:
        return url_for("club.access.table.on_to_the_new_deal", code=table.code)
    return ""


def as_event(view: str) -> bytes:
    """A view as one server-sent event."""
    one_line = view.replace("\n", " ").replace("\r", " ")
    return f"data: {one_line}\n\n".encode()


def _render_panel(values: dict[str, Any], name: str, car: str) -> Markup:
    """One of the game's panels for a car, as part of the view. Templates call this `inline`."""
    panel = values["presenter"].panels[name](values["me"], Form({"car": car}))
    return Markup(render(f"{values['game'].id}/{name}.html", **values, **vars(panel)))


def _render_shared(table: Table, cache: ViewCache, template: str, **values: Hashable) -> str:
    """A piece that is the same on many phones, rendered once for each language.

    Templates call this `shared`.
    """
    key = (template, language.current(), *values.items())
    if cached := cache.get(key):
        return cached
    return _add_to_cache(cache, key, Markup(render(template, **table_values(table), **values)))


def _add_to_cache(cache: ViewCache, key: Hashable, html: str) -> str:
    if len(cache) < CACHED_VIEWS_PER_VERSION:
        cache[key] = html
    return html


def _cache_for(table: Table) -> ViewCache:
    return _cache_for_version(store(), table.host_key, table.version)


@lru_cache(CACHED_VERSIONS)
def _cache_for_version(_store: Store, _host_key: str, _version: int) -> ViewCache:
    """A new, empty cache, which `lru_cache` returns again for the same version of the same table."""
    return {}
