"""The machine's network addresses, the likeliest first."""

import re
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address, ip_network

import ifaddr

from views.http.address import Address

FRESH_SECONDS = 5
DISCARD_PORT = 9
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|podman|cni|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw|bridge\d)"
    r"|vpn|virtual|vmware|vethernet|hyper-v|wsl|tailscale|zerotier|wireguard|wintun|nordlynx|anyconnect|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def has_a_route(ip: str) -> bool:
    """Whether the system would send from this address. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((ip, DISCARD_PORT))
        return bool(probe.getsockname()[0] == ip)
    return False


def best_first(found: Iterable[Address]) -> list[Address]:
    """Sort addresses for the QR code: Wi-Fi, then cable, then containers and tunnels. Loopback is left out.

    An address with no route comes last, since Windows keeps the address of a disconnected adapter.
    """

    def doubt(address: Address) -> tuple[bool, bool, bool, bool, int]:
        # Windows gives an unplugged adapter a link-local address, so one is a last resort.
        ip = ip_address(address.ip)
        network = next((at for at, home in enumerate(_HOME_NETWORKS) if ip in home), len(_HOME_NETWORKS))
        return (
            not has_a_route(address.ip),
            ip.is_link_local,
            bool(_VIRTUAL.search(address.adapter)),
            not _WIRELESS.search(address.adapter),
            network,
        )

    usable = (address for address in found if not ip_address(address.ip).is_loopback)
    return sorted(usable, key=doubt)


@lru_cache(maxsize=1)
def _adapters(_moment: int) -> list[Address]:
    found = (
        Address(ip.ip, a.nice_name) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)
    )
    return best_first(found)


def found() -> list[Address]:
    return _adapters(int(time.monotonic() / FRESH_SECONDS))
