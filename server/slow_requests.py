"""Requests that can take seconds wait for each other, and never for the threads that taps need."""

import asyncio
from typing import IO

from flask import Flask

from heavy.pool import WORKERS, stop_workers
from server.wsgi_threads import FlaskThreads, Message
from views.http.slow_routes import QUEUE_IS_FULL

#: This many slow requests may wait, besides those that are being answered.
QUEUE = 8
#: A refusal is held back this long, so that callers who try again at once cost next to nothing.
REFUSAL_SECONDS = 1.0


class SlowRequests:
    """The queue of slow requests. Use it only from the event loop."""

    def __init__(self, app: Flask, for_refusals: FlaskThreads) -> None:
        self._threads, self._for_refusals = FlaskThreads(app, WORKERS), for_refusals
        self._admitted = 0

    async def ask(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        if self._is_full():
            await asyncio.sleep(REFUSAL_SECONDS)
        if self._is_full():
            return await self._for_refusals.ask({**scope, QUEUE_IS_FULL: True}, body)
        self._admitted += 1
        try:
            return await self._threads.ask(scope, body)
        finally:
            self._admitted -= 1

    def close(self) -> None:
        stop_workers()
        self._threads.close()

    def _is_full(self) -> bool:
        return self._admitted >= WORKERS + QUEUE
