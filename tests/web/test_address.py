import pytest

from server import addresses
from server.addresses import best_first
from tests.phone import Phone
from views.address import Address

DOCKER, VPN = Address("172.17.0.1", "docker0"), Address("10.8.0.2", "tun0")


@pytest.mark.parametrize(
    "wifi",
    [
        Address("192.168.1.20", "wlp3s0"),
        Address("172.20.10.2", "en0"),
        Address("10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz"),
    ],
)
def test_wifi_comes_before_cable_containers_and_tunnels(wifi):
    others = [
        *(
            Address("127.0.0.1", "lo"),
            DOCKER,
            VPN,
            Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ),
        *(Address("169.254.3.4", "Microsoft Wi-Fi Direct Virtual Adapter"), Address("192.168.0.9", "eth0")),
    ]
    ranked = best_first([*others, wifi])
    assert (ranked[0], ranked[1].adapter, len(ranked)) == (wifi, "eth0", len(others))


def test_the_host_can_pick_another_address_and_a_public_url_overrides_it(make_app, monkeypatch):
    monkeypatch.setattr(addresses, "_adapters", lambda _: [Address("192.168.1.20", "wlan0"), VPN])
    host = Phone(make_app(PORT=8123).test_client()).open()
    assert host.state["url"] == f"http://192.168.1.20:8123/t/{host.code}"
    assert host.post("address", address="203.0.113.9").status_code == 422
    assert host.post("address", address=VPN.ip).json["url"] == f"http://10.8.0.2:8123/t/{host.code}"
    public = Phone(make_app(PUBLIC_URL="https://rally.test/").test_client(), host.code)
    assert public.state["url"] == f"https://rally.test/t/{host.code}"
