"""The addresses at which phones can reach this server, for links and QR codes."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from flask import current_app

from models.table.table import Table

EVERYWHERE = ("0.0.0.0", "::", "")
#: On a network with only IPv6, such as some phones' hotspots, a machine gives itself an address in this range
#: (RFC 7335). No other device can reach it there.
UNREACHABLE_RANGE = ip_network("192.0.0.0/29")
LOCAL_NAMES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test", ".fritz.box")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def addresses() -> list[Address]:
    """The machine's usable addresses. If the server listens on only one, that is the only one given."""
    found: list[Address] = current_app.extensions["addresses"]()
    listening = _listening_ip()
    if listening:
        found = [address for address in found if address.ip == listening] or [Address(listening, "")]
    return [address for address in found if ip_address(address.ip) not in UNREACHABLE_RANGE]


def _listening_ip() -> str | None:
    try:
        ip = ip_address(current_app.config["HOST"])
    except ValueError:
        return None
    return None if ip.is_unspecified or ip.is_loopback else str(ip)


def to_pick_from() -> list[Address]:
    """The addresses that a host can choose from for the QR code. There are none if a public URL is set."""
    return [] if current_app.config["PUBLIC_URL"] else addresses()


def listens_only_locally() -> bool:
    host = current_app.config["HOST"]
    return not current_app.config["PUBLIC_URL"] and (host in ("localhost", "::1") or host.startswith("127."))


def none_is_usable() -> bool:
    """Whether there is no address for phones. QR codes then fall back on the machine's `.local` name."""
    return not current_app.config["PUBLIC_URL"] and not addresses()


def is_https() -> bool:
    """Whether the public URL is HTTPS, which means a server on the internet and not a laptop on the Wi-Fi."""
    return str(current_app.config["PUBLIC_URL"]).lower().startswith("https:")


def reaches_homes() -> bool:
    """Whether the address in a link can be opened from outside the server's own network."""
    host = urlsplit(public_url()).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(LOCAL_NAMES)


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_url(picked: str | None = None) -> str:
    """The server's URL for phones: the configured one, or else at the `picked` or the first address."""
    if current_app.config["PUBLIC_URL"]:
        return str(current_app.config["PUBLIC_URL"]).rstrip("/")
    ips = [address.ip for address in addresses()]
    host = picked if picked in ips else ips[0] if ips else f"{socket.gethostname().partition('.')[0]}.local"
    return url_at(host, current_app.config["PORT"])


def join_url(table: Table) -> str:
    return f"{public_url(table.address)}/t/{table.code}"
