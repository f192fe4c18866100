"""How Codriver serves on Windows, as far as another system can show it."""

import asyncio
import signal
import socket
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest

from server import launch, windows
from tests.running import ROOT, Server, until
from tests.server.following import Following


@pytest.fixture
def server(tmp_path):
    launch.allow_many_connections()
    command = (sys.executable, "-m", "tests.server.like_windows")
    with Server(tmp_path / "data", command=command, environment={"PYTHONPATH": str(ROOT)}) as running:
        yield running


def ask(server, held, request):
    """The status, or None if the server hangs up. The connection stays open."""
    connection = held.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
    with suppress(ConnectionError):
        connection.sendall(request.encode())
        return int(connection.recv(12)[9:] or 0) or None
    return None


def test_past_its_streams_it_refuses_more_and_phones_can_still_tap_and_poll(server):
    hosts = [server.phone().open().join("red") for _ in range(3)]
    with ExitStack() as held:

        def stream(host, cookie):
            request = f"GET /t/{host.code}/events HTTP/1.1\r\nHost: x\r\nCookie: phone={cookie}\r\n\r\n"
            return ask(server, held, request)

        watching = [stream(host, "") for host in hosts for _ in range(55)]
        seated = [stream(host, host.client.cookies["phone"]) for host in hosts for _ in range(40)]
        assert (watching, seated) == ([200] * 150 + [429] * 15, [200] * 100 + [429] * 20)
        entry = hosts[0].log("start")["entry"]
        assert f'data-entry="{entry}"' in hosts[0].page("?version=1", **{"HX-Request": "true"}).text


def test_more_callers_than_select_can_hold_are_hung_up_on_and_it_carries_on(server):
    host = server.phone().open()
    stream = Following(host)

    def has_room():
        with suppress(httpx.TransportError):
            return host.page().is_success
        return False

    with ExitStack() as held:
        for _ in range(600):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
        assert ask(server, held, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n") is None
        beats = stream.beats
        until(lambda: stream.beats > beats)
    until(has_room)
    assert "Anna" in stream.wait_for_entry(host.join("red").state["entry"])
    assert server.kill(signal.SIGINT) == 0


@pytest.mark.parametrize(
    ("failure", "logged"),
    [
        (ConnectionResetError(), False),
        (OSError(64, "The specified network name is no longer available"), True),
    ],
)
def test_a_failed_accept_does_not_end_the_listening(monkeypatch, caplog, failure, logged):
    accept, failures, heard = socket.socket.accept, [failure], []

    def fails_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    def greet(_reader, writer):
        writer.write(b"hello")
        writer.close()

    async def serve(sockets):
        async with await asyncio.start_server(greet, sock=sockets[0]), asyncio.timeout(20):
            reader, writer = await asyncio.open_connection(*sockets[0].getsockname())
            heard.append(await reader.read())
            writer.close()

    monkeypatch.setattr(socket.socket, "accept", fails_once)
    windows.run(serve, launch.listen("127.0.0.1", 0))
    assert (heard, failures, bool(caplog.records)) == ([b"hello"], [], logged)
