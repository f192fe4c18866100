import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import httpx
import pytest

from app import create_app, main
from models.database.connection import close_database
from server import data_folder, launch
from tests.phone import JSON, Phone
from tests.running import CODRIVER, ROOT, Server, run, until
from tests.server.following import Following


def test_a_busy_port_is_announced_and_the_next_is_remembered(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with Server(tmp_path / "data", port=busy) as server:
            assert f"Port {busy} is busy" in server.output
            assert busy < server.port == data_folder.last_port(server.folder)
            assert "▄▄▄▄▄" in server.output
            assert (server.folder / "secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("host", ["::", "::0"])
def test_on_every_ipv6_address_it_also_answers_at_the_ipv4_ones_that_it_prints(tmp_path, host):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    with Server(tmp_path / "data", "--host", host, port=0) as server:
        for loopback in ("127.0.0.1", "[::1]"):
            proxy = Phone.at(f"http://{loopback}:{server.port}").client
            assert "Secure" in proxy.get("/", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]


@pytest.mark.parametrize(("passphrase", "lines"), [("left three long", 1), ("", 0), ("  ", 0)])
def test_the_terminal_says_that_a_passphrase_is_set_and_never_what_it_is(tmp_path, passphrase, lines):
    with Server(tmp_path / "data", environment={"CODRIVER_PASSPHRASE": passphrase}) as server:
        assert (server.output.count("A passphrase is set"), "three" in server.output) == (lines, False)


def test_ctrl_c_stops_it_with_streams_open(server):
    stream = Following(server.phone().open())
    assert server.kill(signal.SIGINT) == 0
    assert until(lambda: stream.ended)
    assert "timeout" not in server.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda how: how.name)
def test_the_database_file_alone_is_whole_after_a_clean_stop(tmp_path, how):
    # A signal that the test run ignores would be ignored by the server too.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with Server(tmp_path / "data") as server:
        signal.signal(signal.SIGHUP, before)
        host = server.phone().open().join("red")
        Following(host)
        assert server.kill(how) == 0
    with closing(sqlite3.connect(shutil.copy(server.folder / "codriver.sqlite3", tmp_path))) as copy:
        assert copy.execute("SELECT count(*) FROM entries").fetchone() == (1,)


@pytest.mark.parametrize("name", ["a%20b", "what?", "50% #1 æ"])
def test_a_data_folder_may_have_any_name(tmp_path, name):
    for tables in (1, 2):
        app = create_app({"DATA_DIR": tmp_path / name})
        Phone(app.test_client()).open()
        close_database(app)
        with closing(sqlite3.connect(tmp_path / name / "codriver.sqlite3")) as database:
            assert database.execute("SELECT count(*) FROM tables").fetchone() == (tables,)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "content", "sentence"),
    [("secret", b"\xff\xfe", "is not UTF-8"), ("codriver.sqlite3", b"", "is empty")],
)
def test_a_spoilt_file_in_the_data_folder_gets_one_sentence_and_is_left_alone(
    tmp_path, name, content, sentence
):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SystemExit, match=f"{name} {sentence}"):
        main(["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path), "--database-url", ""])
    assert (tmp_path / name).read_bytes() == content


def test_an_empty_file_that_is_named_as_the_database_is_used_and_said_to_be_empty(tmp_path, caplog):
    (tmp_path / "own.db").touch()
    app = create_app({"DATA_DIR": tmp_path, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{tmp_path}/own.db"})
    assert (Phone(app.test_client()).open().state["entry"], "own.db is empty" in caplog.text) == (0, True)
    close_database(app)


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
        (["--demo", "--backup", "copy"], "not allowed with"),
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


def test_a_server_on_the_internet_makes_a_passphrase_and_keeps_it(tmp_path):
    with Server(tmp_path / "data", "--public-url", "https://rally.test") as server:
        passphrase, client = (server.folder / "passphrase").read_text(), server.phone().client
        assert f"The passphrase: {passphrase}" in server.output
        assert client.post("/tables", json={"game": "heat"}, headers=JSON).status_code == 403
        server.kill()
        server.start()
        assert client.post("/unlock", json={"passphrase": passphrase}, headers=JSON).status_code == 200
        assert client.post("/tables", json={"game": "heat"}, headers=JSON).status_code == 201


def test_a_server_that_is_told_to_be_open_makes_no_passphrase(tmp_path):
    with Server(tmp_path / "data", "--public-url", "https://rally.test", "--open") as server:
        assert server.phone().open().code
        assert not (server.folder / "passphrase").exists()


def test_the_version_is_printed():
    assert re.fullmatch(r"codriver \d+\.\d+\.\d+\n", run(*CODRIVER, "--version"))
