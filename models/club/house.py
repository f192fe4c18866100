"""A club at one moment: its book, and which device may do what."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.club.book import Club, Member
from rules.refusal import Forbidden, Invalid

MAX_DEVICES = 5000


@dataclass(frozen=True, slots=True)
class Device:
    keeper: bool = False
    #: Who last drove with it at one of the club's tables.
    member: int | None = None


def new_key() -> str:
    return secrets.token_urlsafe(18)


@dataclass(frozen=True)
class Clubhouse:
    code: str
    club: Club
    keeper_key: str
    devices: Mapping[str, Device] = field(default_factory=dict)
    version: int = 1

    def is_keeper(self, phone: str) -> bool:
        return self.devices.get(phone, Device()).keeper

    def member_at(self, phone: str) -> Member | None:
        member = self.devices.get(phone, Device()).member
        person = self.club.who(member) if member and member in self.club.members else None
        return person if person and not person.removed else None

    def belongs(self, phone: str) -> bool:
        return self.is_keeper(phone) or self.member_at(phone) is not None

    @property
    def keepers(self) -> list[str]:
        return [phone for phone, device in self.devices.items() if device.keeper]

    def require_keeper(self, phone: str) -> None:
        if not self.is_keeper(phone):
            raise Forbidden("keeper_only")

    def require_member(self, phone: str) -> None:
        if not self.belongs(phone):
            raise Forbidden("members_only")

    def with_device(self, phone: str, **changes: Any) -> Clubhouse:
        """Past the limit a new phone is not remembered, and its driver taps their name each time."""
        device = replace(self.devices.get(phone, Device()), **changes)
        if phone not in self.devices and len(self.devices) >= MAX_DEVICES and not device.keeper:
            return self
        return replace(self, devices={**self.devices, phone: device})

    def with_keeper(self, phone: str, key: str) -> Clubhouse:
        if not hmac.compare_digest(key.encode(), self.keeper_key.encode()):
            raise Forbidden("wrong_key")
        return self.with_device(phone, keeper=True)

    def kept_only_by(self, phone: str) -> Clubhouse:
        """The private link stops working too."""
        self.require_keeper(phone)
        devices = {other: replace(device, keeper=other == phone) for other, device in self.devices.items()}
        return replace(self, devices=devices, keeper_key=new_key())

    def without_keeper(self, phone: str) -> Clubhouse:
        if self.keepers == [phone]:
            raise Invalid("last_keeper")
        return self.with_device(phone, keeper=False) if self.is_keeper(phone) else self
