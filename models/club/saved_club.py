"""`SavedClub`: a club with its code and version, and which device may do what."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from models.time_zones import current_playing_day
from rules.club.club import Club
from rules.club.stored import ClubNight, Member
from rules.refusal import Forbidden, Invalid

MAX_DEVICES = 5000


@dataclass(frozen=True, slots=True)
class Device:
    keeper: bool = False
    #: The member who last used this device at one of the club's tables, or picked their name on it at a club
    #: night.
    member: int | None = None


def new_key() -> str:
    return secrets.token_urlsafe(18)


@dataclass(frozen=True)
class SavedClub:
    code: str
    club: Club
    keeper_key: str
    devices: Mapping[str, Device] = field(default_factory=dict)
    version: int = 1
    #: The code of the latest club night. It lets a phone sit down at a table that evening.
    night_code: str | None = None
    #: The club's rows are stored in the first format, so the next change rewrites all of them.
    is_outdated: bool = field(default=False, compare=False)

    @property
    def today(self) -> date:
        return current_playing_day(self.club.zone)

    @property
    def tonight(self) -> ClubNight | None:
        club_night = self.club.club_night
        return club_night if club_night and club_night.day >= self.today else None

    def is_keeper(self, phone: str) -> bool:
        return self.devices.get(phone, Device()).keeper

    def member_at(self, phone: str) -> Member | None:
        member = self.devices.get(phone, Device()).member
        person = self.club.who(member) if member and member in self.club.members else None
        return person if person and not person.removed else None

    def belongs(self, phone: str) -> bool:
        return self.is_keeper(phone) or self.member_at(phone) is not None

    def has_lost_access(self, phone: str) -> bool:
        """Whether the phone once belonged to a keeper or a member, and no longer does."""
        member = self.devices[phone].member if phone in self.devices else 0
        return not self.belongs(phone) and (member is None or member in self.club.members)

    @property
    def keepers(self) -> list[str]:
        return [phone for phone, device in self.devices.items() if device.keeper]

    def require_keeper(self, phone: str) -> None:
        if not self.is_keeper(phone):
            raise Forbidden("keeper_only")

    def require_member(self, phone: str) -> None:
        if not self.belongs(phone):
            raise Forbidden("members_only")

    def with_device(self, phone: str, **changes: Any) -> SavedClub:
        """Change a device.

        Past `MAX_DEVICES` a new phone is not remembered, so its driver must pick a name.
        """
        device = replace(self.devices.get(phone, Device()), **changes)
        if phone not in self.devices and len(self.devices) >= MAX_DEVICES and not device.keeper:
            return self
        return replace(self, devices={**self.devices, phone: device})

    def with_keeper(self, phone: str, key: str) -> SavedClub:
        if not hmac.compare_digest(key.encode(), self.keeper_key.encode()):
            raise Forbidden("wrong_key")
        return self.with_device(phone, keeper=True)

    def with_only_keeper(self, phone: str) -> SavedClub:
        """Make this phone the only keeper, and replace the key so that the old private link stops working."""
        self.require_keeper(phone)
        devices = {other: replace(device, keeper=other == phone) for other, device in self.devices.items()}
        return replace(self, devices=devices, keeper_key=new_key())

    def without_keeper(self, phone: str) -> SavedClub:
        if self.keepers == [phone]:
            raise Invalid("last_keeper")
        return self.with_device(phone, keeper=False) if self.is_keeper(phone) else self
