"""Founding a club, the keeper's changes to it, and lists of clubs."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import select, true

from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.database.connection import connected
from models.database.rows import ClubDeviceRow, ClubRow
from models.table.store import Opener
from models.time_zones import servers_zone, zone_called
from rules.club.club import Club
from rules.refusal import Damaged, Invalid, NotFound

#: This many clubs of a list are read to check for damage. In the rest, damage shows once they are opened.
CHECKED_FOR_DAMAGE = 10


@dataclass(frozen=True)
class ClubListing:
    code: str
    name: str
    is_damaged: bool
    #: Whether the asker keeps the club or owns the server, and so may delete the club if it is damaged.
    is_kept: bool


def found_club(name: str, zone: str | None, phone: str, opener: Opener) -> SavedClub:
    """Create a club. With no `zone` it gets the device's time zone, or else the server's."""
    return clubs().create(empty_club(name, zone, opener), phone, opener)


def empty_club(name: str, zone: str | None, opener: Opener) -> Club:
    usual = opener.zone if opener.zone and zone_called(opener.zone) else servers_zone()
    return Club(name, secrets.token_hex(8), known_zone(zone) if zone else usual)


def known_zone(name: str) -> str:
    if not (zone := zone_called(name)):
        raise Invalid("zone_unknown", "zone")
    return str(zone)


def edit(code: str, phone: str, change: Callable[[Club], Club]) -> SavedClub:
    def as_keeper(saved_club: SavedClub) -> SavedClub:
        saved_club.require_keeper(phone)
        return replace(saved_club, club=change(saved_club.club))

    return clubs().change(code, as_keeper)


def clubs_of(phone: str | None) -> list[ClubListing]:
    """The clubs that a phone keeps or has driven for, or all clubs for None. The latest changed is first."""
    query = select(ClubRow.code, ClubRow.name, true() if phone is None else ClubDeviceRow.keeper).order_by(
        ClubRow.changed.desc()
    )
    if phone is not None:
        query = query.join_from(ClubRow, ClubDeviceRow).where(ClubDeviceRow.phone == phone)
        query = query.where(ClubDeviceRow.keeper | ClubDeviceRow.member.is_not(None))
    with connected() as connection:
        rows = connection.execute(query).all()
    for code, _name, _is_kept in rows[:CHECKED_FOR_DAMAGE]:
        with suppress(Damaged, NotFound):
            if code not in clubs().readable:
                clubs().stored(code)
    return [
        ClubListing(code, name, not clubs().readable.get(code, True), is_kept) for code, name, is_kept in rows
    ]


def is_a_club(code: str) -> bool:
    with connected() as connection:
        return connection.scalar(select(ClubRow.code).where(ClubRow.code == code)) is not None
