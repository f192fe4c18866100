"""Serving on Windows.

asyncio's default loop there closes the listening socket for good after one failed accept, which a phone that
drops off can cause (CPython issue 93821). The selector loop carries on. It rests on select(), which on
Windows raises an error past 512 sockets, so the server has to keep below that.
"""

import asyncio
import socket
import sys
from collections.abc import Callable, Coroutine
from typing import Any

IS_WINDOWS = sys.platform == "win32"
#: The listener and the event loop use a few of the 512 sockets themselves.
CONNECTIONS = 500
#: The other connections are for taps, pages, and phones that poll because their stream was refused.
STREAMS = CONNECTIONS // 2


class Listener(socket.socket):
    """Takes over a listening socket, and hangs up on any caller that there is no room for."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(listening.family, listening.type, listening.proto, listening.detach())
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        # ConnectionAbortedError is the one failure that the loop passes over without a traceback.
        try:
            connection, caller = super().accept()
        except ConnectionResetError as error:
            raise ConnectionAbortedError from error
        self._accepted = [one for one in self._accepted if one.fileno() != -1]
        if len(self._accepted) >= CONNECTIONS:
            connection.close()
            raise ConnectionAbortedError
        self._accepted.append(connection)
        return connection, caller


def run(serve: Callable[[list[socket.socket]], Coroutine[Any, Any, None]], listening: socket.socket) -> None:
    with Listener(listening) as listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve([listener]))
