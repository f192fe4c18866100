"""The open event streams. A stream needs no thread, and keeps only its newest unsent view."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from flask import Flask

from models.table.store import store
from models.table.table import Table
from rules.refusal import Damaged, NotFound, Unavailable
from server.stream_limits import Slot, StreamLimits
from views.table import live
from views.table.viewer import Viewer

# The heartbeat is a named event. An SSE comment would keep the connection open, but scripts cannot see one.
HEARTBEAT = b"event: beat\ndata: 1\n\n"
HEARTBEAT_SECONDS = 2
#: After drawing this many views for one table, the thread goes on to another table.
VIEWS_AT_A_TIME = 12

T = TypeVar("T")


@dataclass(eq=False)
class Stream:
    code: str
    viewer: Viewer
    version: int
    seated: bool
    slot: Slot
    unsent: bytes = b""
    ended: bool = False
    due: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, event: bytes) -> None:
        self.unsent = event
        self.due.set()

    def end(self) -> None:
        self.ended = True
        self.due.set()


class Streams:
    """All open streams of this process, by table.

    Any thread may call `admit`, `changed` and `wake`. The other methods run on the event loop.
    """

    def __init__(self, app: Flask, limits: StreamLimits) -> None:
        self.app = app
        self.closed = False
        self._streams: dict[str, set[Stream]] = {}
        self._limits = limits
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._pushing: dict[str, asyncio.Task[None]] = {}
        self._changed: set[str] = set()
        # Drawing is bound by the interpreter lock, so more threads would only take turns.
        self._drawing = ThreadPoolExecutor(1, thread_name_prefix="push")

    def admit(self, table: Table, viewer: Viewer, network: str) -> Stream:
        seated = table.seat(viewer.phone).seated
        with self._lock:
            slot = self._limits.take(table.code, viewer.phone if seated else None, network)
            stream = Stream(table.code, viewer, table.version, seated, slot, ended=self.closed)
            self._streams.setdefault(table.code, set()).add(stream)
        return stream

    def drop(self, stream: Stream) -> None:
        with self._lock:
            self._limits.release(stream.slot)
            self._streams[stream.code].discard(stream)
            if not self._streams[stream.code]:
                del self._streams[stream.code]

    def changed(self, code: str, table: Table | None) -> None:
        """Push a change. The thread that made it draws the first views, which saves two thread switches."""
        if table and self._loop and not self.closed:
            # The change is saved, so a failure to draw must not fail the tap. The push thread tries again.
            with suppress(Exception):
                events, more = self._draw(table)
                if events:
                    asyncio.run_coroutine_threadsafe(self._send(table.version, events), self._loop).result(1)
                if not more:
                    return
        self.wake(code)

    def wake(self, code: str) -> None:
        if self._loop and code in self._streams and not self.closed:
            self._loop.call_soon_threadsafe(self._schedule, code)

    def close(self) -> None:
        self.closed = True
        for stream in self._open():
            stream.end()

    async def run(self) -> None:
        """Send heartbeats, and push any change that this process was not told about."""
        self._loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._beat(self._open())
            # While the database is out of reach no heartbeat is sent, so phones stop showing "Live".
            except Unavailable:
                pass
            except Exception:
                self.app.logger.exception("A heartbeat failed")

    async def _beat(self, streams: list[Stream]) -> None:
        if not streams:
            return
        codes = {stream.code for stream in streams}
        versions = await asyncio.to_thread(self._in_app, lambda: store().versions(codes))
        for stream in streams:
            if stream.code in versions and stream.version >= versions[stream.code]:
                stream.due.set()
            else:
                self._schedule(stream.code)

    def _open(self, code: str | None = None) -> list[Stream]:
        with self._lock:
            tables = self._streams.values() if code is None else [self._streams.get(code, set())]
            return [stream for streams in tables for stream in streams]

    def _schedule(self, code: str) -> None:
        self._changed.add(code)
        if code not in self._pushing:
            self._pushing[code] = asyncio.create_task(self._push(code))

    async def _push(self, code: str) -> None:
        def draw_latest() -> tuple[int, dict[Stream, bytes], bool]:
            table = store().load(code)
            return table.version, *self._draw(table)

        loop = asyncio.get_running_loop()
        try:
            while code in self._changed:
                self._changed.remove(code)
                version, events, more = await loop.run_in_executor(self._drawing, self._in_app, draw_latest)
                self._offer(version, events)
                if more:
                    self._changed.add(code)
        except (NotFound, Damaged):
            for stream in self._open(code):
                stream.end()
        except Unavailable:
            pass
        finally:
            del self._pushing[code]

    async def _send(self, version: int, events: dict[Stream, bytes]) -> None:
        """Lets the streams send before it returns, so that drawing the tap's reply does not delay them."""
        self._offer(version, events)
        await asyncio.sleep(0)

    def _offer(self, version: int, events: dict[Stream, bytes]) -> None:
        for stream, event in events.items():
            # A newer view from another thread may have arrived first.
            if stream.version < version:
                stream.version = version
                stream.offer(event)

    def _draw(self, table: Table) -> tuple[dict[Stream, bytes], bool]:
        """New views for some of the streams that are out of date, and whether more streams need one."""
        behind = [stream for stream in self._open(table.code) if stream.version < table.version]
        behind.sort(key=lambda stream: (not stream.seated, stream.version))
        events = {
            stream: live.as_event(live.draw(table, stream.viewer)) for stream in behind[:VIEWS_AT_A_TIME]
        }
        return events, len(behind) > VIEWS_AT_A_TIME

    def _in_app(self, work: Callable[[], T]) -> T:
        with self.app.app_context():
            return work()
