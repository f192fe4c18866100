"""The ASGI application in front of Flask.

It reads each request to its end and keeps streams open, so a slow phone never holds one of Flask's few
threads. It also limits how many of those threads one table or club can use.
"""

import asyncio
import io
import threading
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import IO
from weakref import WeakValueDictionary

from flask import Flask

from models import db
from models.codes import read_code
from models.database import notify
from models.table.table import Table
from server.priority import TapsFirst
from server.slow_requests import SlowRequests
from server.stream import HEARTBEAT, Stream, Streams
from server.stream_limits import STREAMS_IN_ALL, StreamLimits
from server.wsgi_threads import FlaskThreads, Message
from views.http.guards import MAX_BODY_BYTES, body_limit
from views.http.slow_routes import is_slow
from views.table.live import ADMISSION
from views.table.viewer import Viewer

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

#: A request is given up if no more of its body arrives for this long.
PAUSE_SECONDS = 15
#: The threads that one table may use at once. Their sum leaves one thread free for other tables.
REQUESTS_A_TABLE, PREVIEWS_A_TABLE = 2, 1
#: The home page, the tools and all clubs share two threads, of which a club gets one.
REQUESTS_AWAY_FROM_TABLES, REQUESTS_A_CLUB = 2, 1


class Gateway:
    def __init__(self, app: Flask, most_streams: int = STREAMS_IN_ALL) -> None:
        self.app = app
        self.streams = Streams(app, StreamLimits(most_streams))
        self._flask, self._priority = FlaskThreads(app), TapsFirst()
        self._slow = SlowRequests(app, self._flask)
        self._thread_limits: WeakValueDictionary[tuple[str, int], asyncio.Semaphore] = WeakValueDictionary()
        self._away_from_tables = asyncio.Semaphore(REQUESTS_AWAY_FROM_TABLES)
        app.extensions["store"].listeners.append(self.streams.changed)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
        elif scope["method"] == "GET" and scope["path"].endswith("/events"):
            await self._stream(scope, receive, send)
        else:
            await self._request(scope, receive, send)

    def close(self) -> None:
        self._slow.close()
        self._flask.close()

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        beating, stop = asyncio.create_task(self.streams.run()), threading.Event()
        with self.app.app_context():
            if db.engine.dialect.name == "postgresql":
                threading.Thread(
                    target=notify.listen, args=(db.engine, self.streams.wake, stop), daemon=True
                ).start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        stop.set()
        beating.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _request(self, scope: Message, receive: Receive, send: Send) -> None:
        # Large bodies are kept in a temporary file, so that many uploads at once cost no memory.
        with SpooledTemporaryFile(2 * MAX_BODY_BYTES) as body:
            try:
                arrived = await self._read_body(scope, receive, body)
            except (TimeoutError, OSError) as error:
                status = 408 if isinstance(error, TimeoutError) else 503
                await send(
                    {"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]}
                )
                return await send({"type": "http.response.body"})
            if not arrived:
                return None
            try:
                start, content = await self._answer(scope, body)
            # Uvicorn cancels a request when the server stops and the request has not ended in time.
            except asyncio.CancelledError:
                start, content = {"type": "http.response.start", "status": 503}, b""
        await send(start)
        return await send({"type": "http.response.body", "body": content})

    async def _answer(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        path, is_fragment = scope["path"], (b"hx-request", b"true") in scope["headers"]
        if is_slow(self.app, scope["method"], path):
            return await self._slow.ask(scope, body)
        if not path.startswith(("/t/", "/static/")):
            async with self._thread_limit(path, REQUESTS_A_CLUB), self._away_from_tables:
                return await self._flask.ask(scope, body)
        if path.endswith("/preview") or (is_fragment and scope["method"] == "GET"):
            async with self._thread_limit(path, PREVIEWS_A_TABLE):
                return await self._priority.preview(lambda: self._flask.ask(scope, body))
        async with self._thread_limit(path, REQUESTS_A_TABLE):
            with self._priority.tap() if scope["method"] == "POST" else nullcontext():
                return await self._flask.ask(scope, body)

    def _thread_limit(self, path: str, threads: int) -> AbstractAsyncContextManager[object]:
        """A table that is slow to replay, or a club that is slow to read, must not take every thread."""
        if not path.startswith(("/t/", "/c/")):
            return nullcontext()
        return self._thread_limits.setdefault(
            (read_code(path.split("/")[2]), threads), asyncio.Semaphore(threads)
        )

    async def _read_body(self, scope: Message, receive: Receive, body: IO[bytes]) -> bool:
        """Copy the request's body into `body`. Returns False if the sender hung up first."""
        more = scope["method"] == "POST"
        # Reading stops just past the limit. Flask then sees that the body is too large, and says so.
        while more and body.tell() <= body_limit(scope["path"]):
            async with asyncio.timeout(PAUSE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        return True

    async def _stream(self, scope: Message, receive: Receive, send: Send) -> None:
        """Flask checks the request and draws the first view, exactly as for a page."""
        admitted: list[Stream] = []

        def admit(table: Table, viewer: Viewer, network: str) -> None:
            admitted.append(self.streams.admit(table, viewer, network))

        try:
            start, first = await self._answer({**scope, ADMISSION: admit}, io.BytesIO())
            stays_open = start["status"] == 200 and bool(admitted)
            headers = [(name, value) for name, value in start["headers"] if name != b"content-length"]
            await send({**start, "headers": headers})
            await send({"type": "http.response.body", "body": first, "more_body": stays_open})
            del start, first, headers
            if stays_open:
                await self._follow(admitted[0], receive, send)
        finally:
            for stream in admitted:
                self.streams.drop(stream)

    async def _follow(self, stream: Stream, receive: Receive, send: Send) -> None:
        async def until_hung_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.end()

        watching = asyncio.create_task(until_hung_up())
        # The table may have changed between the first view's reading and its admission.
        self.streams.wake(stream.code)
        # The task is cancelled at shutdown, which is no error for a stream.
        with suppress(asyncio.CancelledError):
            while not stream.ended:
                await stream.due.wait()
                stream.due.clear()
                event, stream.unsent = stream.unsent, b""
                await send({"type": "http.response.body", "body": event or HEARTBEAT, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        watching.cancel()
