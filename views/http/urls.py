"""Building the URL of a route, also where there is no request."""

from functools import lru_cache

from flask import current_app
from werkzeug.routing import Map, MapAdapter

CACHED_URLS, LONGEST_CACHED_VALUE = 2048, 20


def url_for(endpoint: str, /, _anchor: str = "", **values: object) -> str:
    """Like Flask's `url_for`, which cannot be used in a push because that is rendered outside any request."""
    # Every push builds the same few URLs again. Long or unusual values would only fill the cache.
    is_plain = all(isinstance(value, str) and len(value) <= LONGEST_CACHED_VALUE for value in values.values())
    path = (_cached_path if is_plain else _path)(current_app.url_map, endpoint, *values.items())
    return f"{path}#{_anchor}" if _anchor else path


def _path(routes: Map, endpoint: str, *values: tuple[str, object]) -> str:
    return _adapter(routes).build(endpoint, dict(values))


_cached_path = lru_cache(CACHED_URLS)(_path)


@lru_cache(1)
def _adapter(routes: Map) -> MapAdapter:
    return routes.bind("")
