import pytest

from server import addresses, launch
from server.addresses import best_first, has_a_route
from tests.club import Keeper
from tests.phone import Phone
from views.http.address import Address

DOCKER, VPN = Address("172.17.0.1", "docker0"), Address("10.8.0.2", "tun0")


@pytest.fixture(autouse=True)
def disconnected(monkeypatch):
    """These addresses are made up, so the system is not asked about them."""
    ips = set()
    monkeypatch.setattr(addresses, "has_a_route", lambda ip: ip not in ips)
    return ips


def test_an_adapter_that_has_kept_its_address_but_has_no_route_comes_last(disconnected):
    wifi, cable = Address("192.168.1.20", "Wi-Fi"), Address("10.0.0.7", "Ethernet")
    disconnected.add(wifi.ip)
    assert best_first([wifi, cable]) == [cable, wifi]
    assert has_a_route("127.0.0.1")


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


HOTSPOT, WIFI = Address("192.0.0.2", "en0"), Address("192.168.1.20", "wlan0")
NO_ADDRESS = "Phones cannot reach this computer"


@pytest.fixture
def machine(make_app, monkeypatch):
    """The host of a table, and what the terminal says, on a machine with these addresses."""

    def start(*found, **config):
        monkeypatch.setattr(addresses, "_adapters", lambda _: best_first(found))
        app = make_app(**config)
        with app.app_context():
            terminal = launch._welcome("http://127.0.0.1:8000", "")
        return Phone(app.test_client()).open(), terminal

    return start


@pytest.mark.parametrize("ip", ["192.0.0.0", "192.0.0.2", "192.0.0.7"])
def test_an_address_that_only_this_machine_knows_is_never_offered(machine, ip):
    host, terminal = machine(Address(ip, "en0"), Address("192.0.0.8", "eth0"))
    assert host.state["url"] == f"http://192.0.0.8:8000/t/{host.code}"
    assert host.post("address", address=ip).status_code == 422
    for said in (host.page().text, terminal):
        assert ("192.0.0.8" in said, ip in said, NO_ADDRESS in said) == (True, False, False)


@pytest.mark.parametrize(
    ("found", "listening"), [([], "0.0.0.0"), ([HOTSPOT], "0.0.0.0"), ([HOTSPOT, WIFI], HOTSPOT.ip)]
)
def test_with_no_usable_address_the_terminal_and_the_pages_say_so(machine, found, listening):
    host, terminal = machine(*found, HOST=listening)
    assert ".local:8000/" in host.state["url"]
    assert "http://127.0.0.1:8000/owner/key/" in terminal
    for said in (host.page().text, host.page("/invite").text, host.page("/screen").text, terminal):
        assert (NO_ADDRESS in said, HOTSPOT.ip in said) == (True, False)


def test_a_clubs_qr_codes_have_the_same_help(machine):
    club = Keeper(machine(HOTSPOT)[0])
    club.open_the_night(["Anna", "Bo"])
    for page in (club.get(path).text for path in ("", "/night")):
        assert (NO_ADDRESS in page, "Camera app" in page) == (True, True)
    assert NO_ADDRESS in club.get("/screen").text


def test_a_server_on_one_ipv6_address_names_that_one(machine):
    host, terminal = machine(WIFI, HOST="fd12::7")
    assert host.state["url"] == f"http://[fd12::7]:8000/t/{host.code}"
    assert ("http://[fd12::7]:8000" in terminal, WIFI.ip in terminal) == (True, False)


@pytest.mark.parametrize(("public", "on_wifi"), [("http://rally.test", True), ("https://rally.test", False)])
def test_a_server_on_the_internet_gives_no_advice_about_wifi(machine, public, on_wifi):
    host, terminal = machine(PUBLIC_URL=public, OPEN=True)
    help_ = host.page("/invite").text
    assert ("Camera app" in help_, NO_ADDRESS in help_ + terminal) == (True, False)
    assert ["Wi-Fi" in terminal, *(word in help_ for word in ("Wi-Fi", "firewall", "hotspot"))] == [
        on_wifi
    ] * 4
