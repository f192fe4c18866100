"""The address that phones can reach this machine at."""

import socket
from dataclasses import dataclass

from flask import current_app

from models.table import Table

EVERYWHERE = ("0.0.0.0", "::", "")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def addresses() -> list[Address]:
    """A server that listens on one of them can be reached only there."""
    found: list[Address] = current_app.extensions["addresses"]()
    return [address for address in found if address.ip == current_app.config["HOST"]] or found


def to_pick_from() -> list[Address]:
    return [] if current_app.config["PUBLIC_URL"] else addresses()


def listens_only_locally() -> bool:
    host = current_app.config["HOST"]
    return not current_app.config["PUBLIC_URL"] and (host in ("localhost", "::1") or host.startswith("127."))


def public_url(picked: str | None = None) -> str:
    if current_app.config["PUBLIC_URL"]:
        return str(current_app.config["PUBLIC_URL"]).rstrip("/")
    ips = [address.ip for address in addresses()]
    host = picked if picked in ips else ips[0] if ips else f"{socket.gethostname().partition('.')[0]}.local"
    return f"http://{host}:{current_app.config['PORT']}"


def join_url(table: Table) -> str:
    return f"{public_url(table.address)}/t/{table.code}"
