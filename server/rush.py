"""Taps go before previews. Threads share one interpreter, so a preview beside a tap doubles its wait."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress

#: However many taps there are, a preview is held back no longer than this.
PATIENCE_SECONDS = 0.05


class Rush:
    """For the event loop only."""

    def __init__(self) -> None:
        self._urgent = 0
        self._calm = asyncio.Event()
        self._calm.set()
        self._one_at_a_time = asyncio.Lock()

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._urgent += 1
        self._calm.clear()
        try:
            yield
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._calm.set()

    @asynccontextmanager
    async def giving_way(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await stack.enter_async_context(self._one_at_a_time)
                    await self._calm.wait()
            yield
