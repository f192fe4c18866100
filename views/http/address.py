"""The address that phones can reach this machine at."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

from flask import current_app

from models.table.table import Table

EVERYWHERE = ("0.0.0.0", "::", "")
#: On a network with only IPv6, such as some phones' hotspots, a machine gives itself one of these (RFC 7335).
ONLY_ITS_OWN = ip_network("192.0.0.0/29")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def addresses() -> list[Address]:
    """A server that listens on one of them can be reached only there."""
    found: list[Address] = current_app.extensions["addresses"]()
    listening = _only_at()
    if listening:
        found = [address for address in found if address.ip == listening] or [Address(listening, "")]
    return [address for address in found if ip_address(address.ip) not in ONLY_ITS_OWN]


def _only_at() -> str | None:
    try:
        ip = ip_address(current_app.config["HOST"])
    except ValueError:
        return None
    return None if ip.is_unspecified or ip.is_loopback else str(ip)


def to_pick_from() -> list[Address]:
    return [] if current_app.config["PUBLIC_URL"] else addresses()


def listens_only_locally() -> bool:
    host = current_app.config["HOST"]
    return not current_app.config["PUBLIC_URL"] and (host in ("localhost", "::1") or host.startswith("127."))


def none_is_usable() -> bool:
    """QR codes then hold the machine's `.local` name, as a last hope."""
    return not current_app.config["PUBLIC_URL"] and not addresses()


def is_https() -> bool:
    """Then it is a server on the internet, and no laptop on the table's Wi-Fi."""
    return str(current_app.config["PUBLIC_URL"]).lower().startswith("https:")


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_url(picked: str | None = None) -> str:
    if current_app.config["PUBLIC_URL"]:
        return str(current_app.config["PUBLIC_URL"]).rstrip("/")
    ips = [address.ip for address in addresses()]
    host = picked if picked in ips else ips[0] if ips else f"{socket.gethostname().partition('.')[0]}.local"
    return url_at(host, current_app.config["PORT"])


def join_url(table: Table) -> str:
    return f"{public_url(table.address)}/t/{table.code}"
