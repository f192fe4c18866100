"""Taps go before previews. Threads share one interpreter, so a preview beside a tap doubles its wait."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

#: A preview waits no longer than this for the taps, and holds up the next preview no longer either.
PATIENCE_SECONDS = 0.05

T = TypeVar("T")


class TapsFirst:
    """For the event loop only."""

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
        """Previews queue for each other, so that on a busy server it is they who wait."""
        async with self._one_preview:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._no_taps.wait()
            running = asyncio.ensure_future(work())
            await asyncio.wait([running], timeout=PATIENCE_SECONDS)
        return await running
