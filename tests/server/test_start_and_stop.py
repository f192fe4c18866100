import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from server import folder, launch
from tests.running import ROOT, Server, until
from tests.server.following import Following


def test_a_busy_port_is_announced_and_the_next_is_remembered(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with Server(tmp_path / "data", port=busy) as server:
            assert f"Port {busy} is busy" in server.output
            assert busy < server.port == folder.last_port(server.folder)
            assert "▄▄▄▄▄" in server.output
            assert (server.folder / "secret").stat().st_mode & 0o077 == 0


def test_ctrl_c_stops_it_with_streams_open(server):
    stream = Following(server.phone().open())
    assert server.kill(signal.SIGINT) == 0
    assert until(lambda: stream.ended)
    assert "timeout" not in server.output


def test_kill_9_during_writes_loses_no_confirmed_action_and_no_seat(server):
    host = server.phone().open()
    drivers = [server.phone(host.code).join(colour) for colour in ("red", "blue", "green")]
    host.log("start")
    owner, confirmed = server.owner_path, set()

    def drive(driver, life):
        with suppress(httpx.HTTPError):
            for turn in range(2000):
                driver.log("turn", gear=5, id=(tap := f"{driver.colour}-{life}-{turn}"))
                confirmed.add(tap)

    for life in (1, 2):
        threads = [threading.Thread(target=drive, args=(driver, life)) for driver in drivers]
        for thread in threads:
            thread.start()
        until(lambda life=life: len(confirmed) > 60 * life)
        server.kill()
        for thread in threads:
            thread.join()
        server.start()
        assert confirmed <= {entry.get("id") for entry in host.page("/export.json").json()["entries"]}
    assert (drivers[0].state["you"]["cars"], host.state["you"]["host"], server.owner_path) == (
        ["red"],
        True,
        owner,
    )


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--port", "high"], "a port is a number"),
        (["--public-url", "example.org"], "give a whole address"),
        (["--database-url", "nonsense"], "must start with sqlite:///"),
        (["--database-url", "sqlite:////no/such/folder/x.db"], "cannot be opened"),
    ],
)
def test_a_wrong_option_gets_a_sentence(tmp_path, options, sentence):
    usual = [sys.executable, ROOT / "app.py", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    run = subprocess.run([*usual, *options], capture_output=True, text=True, timeout=60)
    assert (run.returncode > 0, sentence in run.stderr, "Traceback" in run.stderr) == (True, True, False)


@pytest.mark.parametrize("refuses", [False, True])
def test_the_laptop_is_kept_awake_where_it_can_be(monkeypatch, refuses):
    happened = []

    @contextmanager
    def running(**_):
        if refuses:
            raise RuntimeError("no power manager")
        happened.append("held")
        yield
        happened.append("released")

    monkeypatch.setattr("wakepy.keep.running", running)
    with launch.awake():
        happened.append("served")
    assert happened == (["served"] if refuses else ["held", "served", "released"])


def test_the_demo_has_both_games_under_way_and_keeps_nothing(tmp_path):
    with Server(tmp_path / "data", "--demo") as server:
        visitor = server.phone()
        for game, turn in (("rallyman", {"gear": 2}), ("heat", {"cluttered": True})):
            visitor.code = visitor.client.get(f"/demo/{game}").headers["Location"][-6:]
            assert visitor.state["entry"] > 20
            assert visitor.log("turn", car="red", **turn)["phase"] == "racing"
        assert server.kill(signal.SIGINT) == 0
        assert list(server.folder.iterdir()) == []
