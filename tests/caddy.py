"""The real Caddy with deploy/Caddyfile, serving HTTPS on loopback under the name table.test."""

import os
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.phone import Phone
from tests.running import ROOT, Server, program, reserved_port, until

NAME = "table.test"
# These keep Caddy to loopback, to one TCP port and to its own folder, with certificates that it signs itself.
WRAPPER = """{
	admin off
	default_bind 127.0.0.1
	auto_https disable_redirects
	local_certs
	skip_install_trust
	ocsp_stapling off
	servers {
		protocols h1 h2
	}
}

import "%s"
"""


class ToLoopback(httpx.HTTPTransport):
    """Dials 127.0.0.1 whatever the name, and still checks the certificate against the name."""

    def handle_request(self, request):
        return super().handle_request(
            httpx.Request(
                request.method,
                request.url.copy_with(host="127.0.0.1"),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": request.url.host},
            )
        )


class Caddy:
    """In front of `server`. After `kill`, `start` gives the same port and the same certificates."""

    def __init__(self, folder, server):
        self.program, self.folder, self.server = program("caddy"), Path(folder), server
        self.held = ExitStack()
        self.port = self.held.enter_context(reserved_port())
        self.url = self.name = f"https://{NAME}:{self.port}"
        self.root_certificate = self.folder / "caddy/pki/authorities/local/root.crt"
        self.log = self.folder / "caddy.log"
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "Caddyfile").write_text(WRAPPER % (ROOT / "deploy/Caddyfile"))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        with self.held:
            self.kill()

    def start(self):
        environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)) | {
            "PATH": os.environ["PATH"],
            "CODRIVER_DOMAIN": f"{NAME}:{self.port}",
            "CODRIVER_UPSTREAM": f"tcp4/127.0.0.1:{self.server.port}",
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.program, "run", "--config", "Caddyfile"],
                stdout=log,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=environment,
            )
        try:
            until(self._answers, 60)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """Cuts every connection, as a lost signal would."""
        self.process.kill()
        self.process.wait(20)

    def client(self):
        """It trusts this Caddy's root certificate and no other."""
        transport = ToLoopback(verify=ssl.create_default_context(cafile=self.root_certificate))
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)

    def phone(self, code=None):
        return Phone(self.client(), code)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError, httpx.TransportError), self.client() as client:
            return client.get("/healthz")
        return None


@contextmanager
def behind_caddy(folder, *options, **named):
    """A running Caddy, whose `server` is running too and has Caddy's address as its public URL."""
    server = Server(folder / "data", *options, **named)
    caddy = Caddy(folder / "proxy", server)
    server.options = ("--public-url", caddy.url, "--open", *options)
    with server, caddy:
        yield caddy
