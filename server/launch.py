"""Starting and stopping the server: its socket, what the terminal says, and keeping the laptop awake."""

import ctypes
import errno
import gc
import os
import platform
import socket
import sys
import threading
import warnings
import webbrowser
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

import uvicorn
from flask import Flask, current_app

from heavy.pool import stop_workers
from models.database.connection import checkpointing
from server import windows
from server.gateway import Gateway
from server.stopping import StopSignal
from server.stream_limits import STREAMS_IN_ALL
from views.http import address, qr
from views.http.phone import owner_key

PORTS_TRIED = 50
SWITCH_SECONDS = 0.00025
#: glibc's number for the option that limits how many heaps malloc makes.
M_ARENA_MAX = -8
#: The addresses whose X-Forwarded headers are trusted. The last is 127.0.0.1 as `--host ::` sees it.
PROXIES = "127.0.0.1,::1,::ffff:127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    """A socket on this port, or on the next one that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # With `--host ::` we must listen on IPv4 too, since the addresses in QR codes are IPv4.
    both = host == "::"
    if both and not socket.has_dualstack_ipv6():
        raise OSError("This machine cannot listen on IPv6 and IPv4 together. Leave out --host.")
    for candidate in range(port, min(port + PORTS_TRIED, 2**16)):
        try:
            # macOS and Windows would let us listen everywhere beside a program that has only loopback.
            if host in address.EVERYWHERE:
                socket.create_server(("127.0.0.1", candidate)).close()
            listener = socket.create_server(
                (host, candidate), family=family, backlog=1024, dualstack_ipv6=both
            )
        except OSError as error:
            # Windows answers "no access" for the ports that Hyper-V keeps to itself.
            if error.errno != errno.EADDRINUSE and not (
                sys.platform == "win32" and error.errno == errno.EACCES
            ):
                raise
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if candidate != port:
                print(f"Port {port} is busy, so Codriver is on port {candidate}.")
            return listener
    raise OSError(errno.EADDRINUSE, f"ports {port} to {port + PORTS_TRIED - 1} are all busy")


class Server(uvicorn.Server):
    def __init__(self, app: Flask, stop: StopSignal) -> None:
        self.gateway, self._stop = (
            Gateway(app, windows.STREAMS if windows.IS_WINDOWS else STREAMS_IN_ALL),
            stop,
        )
        config = uvicorn.Config(
            self.gateway,
            log_level="warning",
            ws="none",
            access_log=False,
            server_header=False,
            lifespan="on",
            timeout_graceful_shutdown=2,
            forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", PROXIES),
        )
        super().__init__(config)

    def run_on(self, listener: socket.socket) -> None:
        if windows.IS_WINDOWS:
            windows.run(self.serve, listener)
        else:
            self.run([listener])

    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """Leave signals to `StopSignal`. Uvicorn would skip the orderly shutdown at a second Ctrl-C."""
        yield

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.asked

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every response to end, and a stream never would.
        self.gateway.streams.close()
        stop_workers()
        await super().shutdown(sockets)


@contextmanager
def awake() -> Iterator[None]:
    """Keep the machine from sleeping, where it lets us."""
    with ExitStack() as stack:
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            from wakepy import keep

            stack.enter_context(keep.running(on_fail="pass"))
        yield


def allow_many_connections() -> None:
    """Raise the limit on open files, which on macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = STREAMS_IN_ALL * 2 if hard == resource.RLIM_INFINITY else min(hard, STREAMS_IN_ALL * 2)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _welcome(local: str, path: str) -> str:
    public = address.public_url()
    if address.listens_only_locally():
        lines = [
            f"Codriver is running at {local}{path}",
            "Only this machine can reach it. Leave out --host to let phones in.",
        ]
    elif address.none_is_usable():
        lines = [
            f"Codriver is running at {local}{path}",
            "Phones cannot reach this computer. Put it on another Wi-Fi or hotspot.",
        ]
    else:
        phones = "Phones" if address.is_https() else "Phones on the same Wi-Fi"
        lines = [f"Codriver is running. {phones} can open {public}{path}"]
        # A terminal that cannot show block characters still gets the address.
        with suppress(UnicodeEncodeError):
            picture = qr.as_text(public + path)
            picture.encode(sys.stdout.encoding or "ascii")
            lines += ["", picture]
        lines.append(f"On this machine: {local}{path}")
    if current_app.config["PASSPHRASE"]:
        lines.append("A passphrase is set: opening a table or a club needs it, and joining does not.")
    if made := current_app.config.get("PASSPHRASE_FILE"):
        lines.append(f"The passphrase: {current_app.config['PASSPHRASE']}")
        lines.append(f"It is kept in {made}. To let anyone open tables, start with --open.")
    owner = local if address.listens_only_locally() or address.none_is_usable() else public
    lines += ["Your private link, to see every table or be host again:", f"{owner}/owner/key/{owner_key()}"]
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _has_a_screen() -> bool:
    """On Linux with no screen, Python would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(
        name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )


def _tune_the_interpreter() -> None:
    # Without this, each full garbage collection walks every imported module and pauses all tables.
    gc.collect()
    gc.freeze()
    # A tap makes thousands of short-lived objects but few cycles, so collections can be rare.
    gc.set_threshold(10_000)
    # A busy thread would keep the interpreter for 5 ms at a time, and a tap needs it dozens of times.
    sys.setswitchinterval(SWITCH_SECONDS)
    # glibc gives each thread a heap of its own, which wastes memory while only one runs Python at a time.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def serve(app: Flask, listener: socket.socket, stop: StopSignal, browser: bool, path: str = "") -> None:
    """Run until `stop`. The browser opens at `path`, or else on the home page as the machine's owner."""
    host = "127.0.0.1" if app.config["HOST"] in address.EVERYWHERE else app.config["HOST"]
    local = address.url_at(host, app.config["PORT"])
    with app.app_context():
        welcome = _welcome(local, path)
        opening = local + (path or f"/owner/key/{owner_key()}?home")
    if browser and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=(opening,), daemon=True).start()
    allow_many_connections()
    _tune_the_interpreter()
    server = Server(app, stop)
    with checkpointing(app), closing(server.gateway), awake():
        print(welcome, flush=True)
        server.run_on(listener)
