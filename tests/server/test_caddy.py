import httpx
import psutil
import pytest

from tests.caddy import behind_caddy
from tests.running import until
from tests.server.following import Following


@pytest.fixture
def caddy(tmp_path):
    with behind_caddy(tmp_path) as running:
        yield running


def test_the_tests_caddy_keeps_to_one_loopback_port_and_comes_back_on_it(caddy):
    host = caddy.phone().open()
    sockets = psutil.Process(caddy.process.pid).net_connections()
    assert [tuple(one.laddr) for one in sockets if not one.raddr] == [("127.0.0.1", caddy.port)]
    assert {one.raddr.ip for one in sockets if one.raddr} == {"127.0.0.1"}
    caddy.kill()
    with pytest.raises(httpx.TransportError):
        host.page()
    caddy.start()
    assert host.state["you"]["host"]


@pytest.mark.parametrize(
    ("game", "settings", "turn", "figure"),
    [
        ("rallyman", {"stages": 1}, {"gear": 3}, ("total", 30)),
        ("heat", {"track": "italy"}, {"corners": [2], "speed": 5}, ("engine", 3)),
    ],
)
def test_a_game_is_played_over_https_and_each_tap_reaches_every_stream(caddy, game, settings, turn, figure):
    anna = caddy.phone().open(game, **settings).join("red")
    bo, watcher = caddy.phone(anna.code).join("blue"), caddy.phone(anna.code)
    assert anna.state["url"] == f"{caddy.url}/t/{anna.code}"
    assert {cookie.secure for cookie in bo.client.cookies.jar} == {True}
    streams = [Following(phone) for phone in (anna, bo, watcher)]

    def tap(phone, kind, **fields):
        entry = phone.log(kind, **fields)["entry"]
        for stream in streams:
            assert f'data-entry="{entry}"' in stream.wait_for_entry(entry)

    tap(anna, "start", order=["red", "blue"])
    for driver in (anna, bo):
        tap(driver, "turn", **turn)
    name, value = figure
    assert [car[name] for car in watcher.state["cars"].values()] == [value, value]
    for driver in (anna, bo):
        tap(driver, "finish")
    assert [car["status"] for car in watcher.state["cars"].values()] == ["finished"] * 2
    # A heartbeat is a few bytes, which any buffer would hold back.
    until(lambda: all(stream.beats for stream in streams))
    assert [stream.ended for stream in streams] == [False] * 3


def test_while_codriver_restarts_a_tap_is_told_to_wait_and_is_then_logged_once(caddy):
    anna = caddy.phone().open().join("red")
    anna.log("start")
    stream = Following(anna)
    caddy.server.kill()
    until(lambda: stream.ended)
    assert anna.send("turn", gear=3, id="waiting").status_code == 502
    caddy.server.start()
    assert [anna.log("turn", gear=3, id="waiting")["cars"]["red"]["total"] for _ in range(2)] == [30, 30]
