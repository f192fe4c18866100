"""Taps go before previews.

Threads share one interpreter, so a preview that runs beside a tap slows the tap. docs/performance.md has the
measurement.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

#: The longest that a preview waits for taps. It is also the longest that one preview holds up the next.
PATIENCE_SECONDS = 0.05

T = TypeVar("T")


class TapsFirst:
    """Makes previews wait while any tap is being answered. Use it only from the event loop."""

    def __init__(self) -> None:
        self._taps = 0
        self._no_taps = asyncio.Event()
        self._no_taps.set()
        self._one_preview = asyncio.Lock()

    @contextmanager
    def tap(self) -> Iterator[None]:
        self._taps += 1
        self._no_taps.clear()
        try:
            yield
        finally:
            self._taps -= 1
            if not self._taps:
                self._no_taps.set()

    async def preview(self, work: Callable[[], Awaitable[T]]) -> T:
        """Run a preview. Previews go one at a time, so on a busy server they wait and taps do not."""
        async with self._one_preview:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._no_taps.wait()
            running = asyncio.ensure_future(work())
            await asyncio.wait([running], timeout=PATIENCE_SECONDS)
        return await running
