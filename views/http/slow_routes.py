"""Routes that can take seconds. The gateway runs them on threads of their own, behind a short queue."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Flask, request
from werkzeug.exceptions import HTTPException

from rules.refusal import Unavailable

#: The gateway sets this in the scope of a request that found the queue full.
QUEUE_IS_FULL = "codriver.queue_is_full"

P = ParamSpec("P")
T = TypeVar("T")


def slow(route: Callable[P, T]) -> Callable[P, T]:
    """Mark a route as slow. It raises `Unavailable` when the queue for slow routes is full.

    Every route that waits for a worker process needs this, or it would hold a thread that taps need.
    """

    @wraps(route)
    def unless_busy(*values: P.args, **named: P.kwargs) -> T:
        if request.environ.get("asgi.scope", {}).get(QUEUE_IS_FULL):
            raise Unavailable("server_busy")
        return route(*values, **named)

    vars(unless_busy)["is_slow"] = True
    return unless_busy


def is_slow(app: Flask, method: str, path: str) -> bool:
    try:
        endpoint, _values = app.url_map.bind("").match(path, method)
    except HTTPException:
        return False
    return hasattr(app.view_functions[endpoint], "is_slow")
