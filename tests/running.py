"""Real servers on loopback, for the tests and the benchmark."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.phone import Phone

ROOT = Path(__file__).parent.parent
CODRIVER = (sys.executable, str(ROOT / "app.py"))


@contextmanager
def reserved_port():
    """The kernel hands a bound port to nobody else, yet a server that asks for it by number may listen."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # BSD lets two sockets share a port only if their addresses differ.
        holder.bind(("127.0.0.1" if sys.platform == "linux" else "0.0.0.0", 0))
        yield holder.getsockname()[1]


def until(condition, seconds=20):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def missing(what):
    """CI must run every test. Elsewhere the summary says what was left out."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(name):
    """One that scripts/test-programs.sh has installed, or else the system's."""
    return shutil.which(name, path=ROOT / ".venv/hosting/bin") or shutil.which(name) or missing(name)


def newest_python():
    return shutil.which("python", path=ROOT / ".venv/hosting/python/bin") or missing("The newest Python")


def copy_of_the_checkout(folder):
    """What a clone would hold if everything were committed."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def run(*command, **named):
    """What it prints. A failure shows its complaint."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800, **named)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Server:
    def __init__(self, folder, *options, command=CODRIVER, port=None, environment=None):
        self.environment = environment or {}
        self.folder, self.command, self.options = Path(folder), command, options
        self.held = ExitStack()
        self.port = self.held.enter_context(reserved_port()) if port is None else port
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder.with_name(f"{self.folder.name}-{self.port}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        with self.held:
            self.kill()
        assert "Traceback" not in self.output, self.output

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def name(self):
        """Its address by name. At 127.0.0.1 a browser would allow all that it allows over HTTPS."""
        return f"http://table.test:{self.port}"

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def owner_path(self):
        return re.search(r"/owner/key/\w+", self.output)[0]

    def command_line(self):
        usual = ["--host", "127.0.0.1", "--port", str(self.port), "--public-url", self.name, "--no-browser"]
        return [*self.command, *usual, "--data-dir", str(self.folder), *self.options]

    def start(self):
        settings = ("DATABASE_URL", "CODRIVER_PASSPHRASE", "FORWARDED_ALLOW_IPS")
        environment = {name: value for name, value in os.environ.items() if name not in settings}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command_line(),
                stdout=log,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=environment | self.environment,
            )
        until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"On this machine: http://127.0.0.1:(\d+)", self.output)[1])
        httpx.get(f"{self.url}/healthz", trust_env=False, timeout=30).raise_for_status()
        return self

    def kill(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(20)

    def phone(self, code=None):
        return Phone.at(self.url, code)
