import os
import signal
import subprocess
import sys

import pytest

from server import demo_folder
from tests.running import ROOT, Server, until
from tests.server.following import Following

STOPS = pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda how: how.name
)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder for temporary files, for the servers that the test starts."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    # A signal that the test run ignores would be ignored by the server too.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield tmp_path / "tmp"
    signal.signal(signal.SIGHUP, before)


def demo_with(function, first):
    """Run a demo that does `first` whenever it calls that function."""
    script = f"""
import app, os, shutil, tempfile
real = {function}
def instead(*args, **named):
    {first}
    return real(*args, **named)
{function} = instead
app.main(["--demo", "--host", "127.0.0.1", "--port", "0", "--no-browser"])
"""
    return subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=60
    )


@STOPS
def test_it_goes_when_the_demo_is_stopped(temporary, tmp_path, how):
    with Server(tmp_path / "data", "--demo") as server:
        Following(server.phone().open())
        assert len(list(temporary.glob("*/codriver.sqlite3"))) == 1
        assert server.kill(how) == 0
    assert os.listdir(temporary) == []


def test_it_goes_however_often_ctrl_c_is_pressed(temporary, tmp_path):
    with Server(tmp_path / "data", "--demo") as server:
        Following(server.phone().open())
        until(lambda: server.process.send_signal(signal.SIGINT) or server.process.poll() is not None)
    assert os.listdir(temporary) == []


@STOPS
@pytest.mark.parametrize("function", ["app.create_app", "app.demo.install"])
def test_it_goes_after_a_signal_during_the_start(temporary, function, how):
    run = demo_with(function, f"os.kill(os.getpid(), {how.value})")
    assert (run.returncode, run.stdout, run.stderr, os.listdir(temporary)) == (0, "", "", [])


@pytest.mark.parametrize("function", ["app.launch.listen", "app.create_app", "app.demo.install"])
def test_it_goes_after_a_failed_start(temporary, function):
    run = demo_with(function, "raise OSError(f'failed beside {len(os.listdir(tempfile.gettempdir()))}')")
    assert (run.returncode, "failed beside 1" in run.stderr, os.listdir(temporary)) == (1, True, [])


def test_a_killed_demos_is_swept_by_the_next_start_and_no_other(temporary, tmp_path):
    starting, unrelated = (
        temporary / f"{demo_folder.PREFIX}starting",
        temporary / f"{demo_folder.PREFIX}notes",
    )
    for folder in (starting, unrelated):
        folder.mkdir()
    (starting / demo_folder.LOCK).touch()
    with Server(tmp_path / "running", "--demo") as running:
        kept = set(temporary.iterdir())
        with Server(tmp_path / "killed", "--demo"):
            pass
        assert (len(kept), len(os.listdir(temporary))) == (3, 4)
        with Server(tmp_path / "next"):
            assert set(temporary.iterdir()) == kept
        assert running.phone().open().join("red").car["name"] == "Anna"


def test_under_nohup_a_closed_terminal_stops_nothing(temporary, tmp_path):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with Server(tmp_path / "data", "--demo") as server:
        server.process.send_signal(signal.SIGHUP)
        stream = Following(server.phone().open())
        until(lambda: stream.beats or stream.ended)
        assert (stream.ended, len(os.listdir(temporary))) == (False, 1)
