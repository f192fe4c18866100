import httpx
import psutil
import pytest

from tests.caddy import behind_caddy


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
