"""Founding a club, the keeper's changes to it, and lists of clubs."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy import select

from models.club.house import Clubhouse
from models.club.store import clubs
from models.database import connected
from models.rows import ClubDeviceRow, ClubRow
from models.store import Opener
from rules.club.book import Club


@dataclass(frozen=True)
class ClubListing:
    code: str
    name: str


def found(name: str, phone: str, opener: Opener) -> Clubhouse:
    return clubs().create(Club(name, secrets.token_hex(8)), phone, opener)


def edit(code: str, phone: str, change: Callable[[Club], Club]) -> Clubhouse:
    def as_keeper(house: Clubhouse) -> Clubhouse:
        house.require_keeper(phone)
        return replace(house, club=change(house.club))

    return clubs().change(code, as_keeper)


def clubs_of(phone: str | None) -> list[ClubListing]:
    """Those that a phone keeps or has driven for, or all of them for None. The latest changed is first."""
    query = select(ClubRow.code, ClubRow.name).order_by(ClubRow.changed.desc())
    if phone is not None:
        query = query.join(ClubDeviceRow).where(ClubDeviceRow.phone == phone)
    with connected() as connection:
        return [ClubListing(*row) for row in connection.execute(query)]


def is_a_club(code: str) -> bool:
    with connected() as connection:
        return connection.scalar(select(ClubRow.code).where(ClubRow.code == code)) is not None
