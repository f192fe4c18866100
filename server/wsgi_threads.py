"""Running Flask on a few threads, for requests whose bodies have already arrived."""

import asyncio
import io
import sys
from collections.abc import Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from flask import Flask

Message = MutableMapping[str, Any]
THREADS = 4


class FlaskThreads:
    """A WSGI adapter that hands over each reply whole, in one switch between threads.

    General adapters stream a reply, which takes more switches. docs/performance.md measures the difference.
    """

    def __init__(self, app: Flask, count: int = THREADS) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="flask")

    async def ask(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        """The reply's `http.response.start` message, and its whole body."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, scope, body)

    def close(self) -> None:
        """Drop the requests that are still queued, and wait for those that have begun."""
        self._threads.shutdown(cancel_futures=True)

    def _answer(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}
        parts: list[bytes] = []

        def start_response(
            status: str, headers: list[tuple[str, str]], _error: object = None
        ) -> Callable[[bytes], None]:
            encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
            start.update(status=int(status[:3]), headers=encoded)
            return parts.append

        reply = self._app(_environ(scope, body), start_response)
        try:
            parts.extend(reply)
        finally:
            if hasattr(reply, "close"):
                reply.close()
        return start, b"".join(parts)


def _environ(scope: Message, body: IO[bytes]) -> dict[str, Any]:
    """An ASGI request as a WSGI environment (PEP 3333)."""
    host, port = scope.get("server") or ("localhost", 80)
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # WSGI spells "-" as "_", so a header with an underscore could pose as X-Forwarded-For.
        if b"_" in name or name in (b"content-length", b"transfer-encoding"):
            continue
        key = "CONTENT_TYPE" if name == b"content-type" else f"HTTP_{name.decode().upper().replace('-', '_')}"
        before = environ[key] + ("; " if name == b"cookie" else ",") if key in environ else ""
        environ[key] = before + value.decode("latin-1")
    length = body.seek(0, io.SEEK_END)
    body.seek(0)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "asgi.scope": scope,
    }
