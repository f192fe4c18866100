"""Running Flask on a few threads, for requests whose bodies have already arrived."""

import asyncio
import io
from collections.abc import MutableMapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.test import run_wsgi_app

Message = MutableMapping[str, Any]
THREADS = 4


class Threads:
    """a2wsgi's own middleware streams a reply, which takes four trips between threads. This takes one."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="flask")

    async def ask(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        """The reply's `http.response.start` message, and its whole body."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, scope, body)

    def _answer(self, scope: Any, body: bytes) -> tuple[Message, bytes]:
        environ = cast(dict[str, Any], build_environ(scope, cast(Any, io.BytesIO(body))))
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ["CONTENT_LENGTH"] = str(len(body))
        parts, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}, b"".join(parts)
