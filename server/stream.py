"""The open event streams. Each costs no thread and keeps only the newest view."""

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

# A comment would keep the connection open too, but no script would hear it.
HEARTBEAT = b"event: beat\ndata: 1\n\n"
HEARTBEAT_SECONDS = 2
#: A crowded table draws this many views, and then lets another table have the thread.
VIEWS_AT_A_TIME = 12

T = TypeVar("T")


@dataclass(eq=False)
class Stream:
    code: str
    viewer: Viewer
    version: int
    seated: bool
    place: Slot
    unsent: bytes = b""
    ended: bool = False
    due: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, event: bytes) -> None:
        self.unsent = event
        self.due.set()

    def end(self) -> None:
        self.ended = True
        self.due.set()


class Hub:
    """`admit`, `changed` and `wake` are for any thread. The rest runs on the event loop."""

    def __init__(self, app: Flask, room: StreamLimits) -> None:
        self.app = app
        self.closed = False
        self._streams: dict[str, set[Stream]] = {}
        self._room = room
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._pushing: dict[str, asyncio.Task[None]] = {}
        self._changed: set[str] = set()
        # Drawing is bound by the interpreter lock, so more threads would only take turns.
        self._drawing = ThreadPoolExecutor(1, thread_name_prefix="push")

    def admit(self, table: Table, viewer: Viewer, network: str) -> Stream:
        seated = table.seat(viewer.phone).seated
        with self._lock:
            place = self._room.take(table.code, viewer.phone if seated else None, network)
            stream = Stream(table.code, viewer, table.version, seated, place, ended=self.closed)
            self._streams.setdefault(table.code, set()).add(stream)
        return stream

    def drop(self, stream: Stream) -> None:
        with self._lock:
            self._room.leave(stream.place)
            self._streams[stream.code].discard(stream)
            if not self._streams[stream.code]:
                del self._streams[stream.code]

    def changed(self, code: str, table: Table | None) -> None:
        """The thread that made a change draws its first views, which spares two trips between threads."""
        if table and self._loop and not self.closed:
            # The change is saved, so a view that fails is not its sender's fault. The push thread retries.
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
        """Send heartbeats, and catch any change that nobody announced."""
        self._loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._beat(self._open())
            # With the database out of reach no heartbeat goes out, as the phones are not live then.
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
        """Ends once the streams have had their turn, so that making the tap's reply does not hold them up."""
        self._offer(version, events)
        await asyncio.sleep(0)

    def _offer(self, version: int, events: dict[Stream, bytes]) -> None:
        for stream, event in events.items():
            # Two threads' views can pass each other.
            if stream.version < version:
                stream.version = version
                stream.offer(event)

    def _draw(self, table: Table) -> tuple[dict[Stream, bytes], bool]:
        """Some of the views that are behind the table, and whether there are more."""
        behind = [stream for stream in self._open(table.code) if stream.version < table.version]
        behind.sort(key=lambda stream: (not stream.seated, stream.version))
        events = {
            stream: live.as_event(live.draw(table, stream.viewer)) for stream in behind[:VIEWS_AT_A_TIME]
        }
        return events, len(behind) > VIEWS_AT_A_TIME

    def _in_app(self, work: Callable[[], T]) -> T:
        with self.app.app_context():
            return work()
