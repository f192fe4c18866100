"""Building the URL of a route, also where there is no request."""

from functools import lru_cache

from flask import current_app
from werkzeug.routing import Map, MapAdapter


def url_for(endpoint: str, /, _anchor: str = "", **values: object) -> str:
    """Like Flask's `url_for`, which cannot be used in a push because that is rendered outside any request."""
    path = _adapter(current_app.url_map).build(endpoint, values)
    return f"{path}#{_anchor}" if _anchor else path


@lru_cache(1)
def _adapter(routes: Map) -> MapAdapter:
    return routes.bind("")
