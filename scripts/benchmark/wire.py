"""Just enough of an HTTP client to be 600 phones, so that the benchmark's own cost stays small."""

import asyncio
import gzip
import json
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reply:
    body: bytes
    #: Headers included, as compressed.
    on_the_wire: int


class Client:
    def __init__(self, port: int, address: str = "127.0.0.1") -> None:
        """The server takes `address` for the phone's own, as it would from a proxy."""
        self.port, self.address, self.cookies = port, address, f"phone={secrets.token_urlsafe(24)}"
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    def _head(self, method: str, path: str, more: str) -> bytes:
        sender = f"Cookie: {self.cookies}\r\nX-Forwarded-For: {self.address}\r\n"
        return f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{sender}{more}\r\n".encode()

    async def ask(self, path: str, body: object = None, headers: str = "HX-Request: true\r\n") -> Reply:
        """A POST if there is a body. Connections are kept and used again, as a browser does."""
        content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        headers += (
            f"Accept-Encoding: gzip\r\nContent-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        )
        request = self._head("POST" if content else "GET", path, headers) + content
        while True:
            reused = bool(self._idle)
            reader, writer = (
                self._idle.pop() if reused else await asyncio.open_connection("127.0.0.1", self.port)
            )
            try:
                writer.write(request)
                head = await reader.readuntil(b"\r\n\r\n")
                break
            except (asyncio.IncompleteReadError, ConnectionError):
                writer.close()
                if not reused:
                    raise
        length = int(head.lower().partition(b"content-length:")[2].split()[0])
        received = await reader.readexactly(length)
        self._idle.append((reader, writer))
        text = gzip.decompress(received) if b"content-encoding: gzip" in head.lower() else received
        for cookie in re.findall(rb"set-cookie: (owner=\w+)", head):
            self.cookies += f"; {cookie.decode()}"
        if head[9:10] not in b"23":
            raise RuntimeError(f"{path}: {head.splitlines()[0]!r} {text[:300]!r}")
        return Reply(text, len(head) + length)

    async def api(self, path: str, body: object = None) -> Any:
        return json.loads((await self.ask(path, body, "Accept: application/json\r\n")).body)

    async def events(self, path: str) -> AsyncIterator[bytes]:
        """Each chunk of a stream, which the server sends one event at a time."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self._head("GET", path, ""))
            await reader.readuntil(b"\r\n\r\n")
            while size := int(await reader.readline(), 16):
                yield await reader.readexactly(size + 2)
        finally:
            writer.close()
