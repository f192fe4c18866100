"""A table at one moment: its night, and which phone may do what."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, lru_cache
from typing import Any

from models.time_zones import evening_of, this_evening
from rules.actions import Role
from rules.colours import Colour
from rules.game import Game
from rules.game_log import GameLog
from rules.log import Author, author_of
from rules.refusal import Forbidden, TooLarge

MAX_SEATS = 100


@dataclass(frozen=True, slots=True)
class Seat:
    host: bool = False
    cars: tuple[Colour, ...] = ()
    #: The car that this phone has asked to have back.
    wants: Colour | None = None
    #: The car that it asked for in vain.
    refused: Colour | None = None
    #: The cars that other phones have taken over from this one.
    lost: tuple[Colour, ...] = ()
    #: Its cars that have been disputed, which only it or a host can give away.
    guarded: tuple[Colour, ...] = ()
    #: The entry with which another phone removed its car from the table.
    removed: int | None = None

    @property
    def seated(self) -> bool:
        return self.host or bool(self.cars)


NO_SEAT = Seat()


@lru_cache(4096)
def _tag(code: str, phone: str) -> str:
    return hashlib.sha256(f"{code}{phone}".encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Table:
    code: str
    game_log: GameLog
    host_key: str
    created: datetime
    seats: Mapping[str, Seat] = field(default_factory=dict)
    version: int = 0
    locked: bool = False
    #: The address that the host picked for the QR code.
    address: str | None = None
    #: The table that "Play again" led to.
    next_code: str | None = None
    #: The time zone of its club, or else of the device that opened it.
    zone: str | None = None
    #: The code of the club that its results count for.
    club: str | None = None
    #: A club night opened it, so the first driver to sit down is made a host.
    dealt: bool = False
    #: The phones that keep its club. Each is a host for as long as it does.
    keepers: frozenset[str] = frozenset()
    #: The member that a join or a rename stands for, by its entry. See `rules.club.seats`.
    members: Mapping[int, int] = field(default_factory=dict)
    #: When a host last let new phones in, after its evening.
    reopened: datetime | None = None
    #: How many of its entries came from a file with no times, and the day that a keeper has given them.
    undated: int = 0
    played_on: date | None = None

    @property
    def game(self) -> Game[Any]:
        return self.game_log.game

    @property
    def is_closed(self) -> bool:
        """A club's table takes no new phone after its evening, unless a host lets it in."""
        if not self.club:
            return False
        if self.reopened:
            return evening_of(self.reopened, self.zone) < this_evening(self.zone)
        return (self.played_on or evening_of(self.created, self.zone)) < this_evening(self.zone)

    @property
    def needs_a_date(self) -> bool:
        return bool(self.undated and self.game.parts and not self.played_on)

    def next_code_for(self, phone: str) -> str | None:
        """An old table's code must not lead anyone to a club's new one."""
        return None if self.next_code and self.is_closed and not self.seat(phone).seated else self.next_code

    def seat(self, phone: str) -> Seat:
        seat = self.seats.get(phone, NO_SEAT)
        return replace(seat, host=True) if phone in self.keepers else seat

    def tag(self, phone: str) -> str:
        """Tells a phone apart at this table, and gives away nothing that would let anyone act as it."""
        return _tag(self.code, phone)

    def author(self, phone: str) -> Author:
        cars = self.seat(phone).cars
        return author_of(self.tag(phone), cars[0] if len(cars) == 1 else None)

    @cached_property
    def cars_without_a_phone(self) -> tuple[Colour, ...]:
        held = {car for seat in self.seats.values() for car in seat.cars}
        return tuple(
            car for car, driver in self.game.drivers.items() if not (car in held or driver.automatic)
        )

    def is_guarded(self, car: Colour) -> bool:
        return any(car in seat.guarded for seat in self.seats.values())

    def phone_of(self, car: Colour) -> str | None:
        return next((phone for phone, seat in self.seats.items() if car in seat.cars), None)

    def has_gone_home(self, phone: str) -> bool:
        seat, drivers = self.seat(phone), self.game.drivers
        return (
            bool(seat.cars)
            and not seat.host
            and all(drivers[car].left for car in seat.cars if car in drivers)
        )

    def is_shut_out(self, phone: str) -> bool:
        """A driver whom someone else has sent home has no say at a locked table."""
        if not (self.locked and self.has_gone_home(phone)):
            return False
        cars = self.seat(phone).cars
        return all(
            driver.sent_by != self.tag(phone) for car, driver in self.game.drivers.items() if car in cars
        )

    def may(self, phone: str, role: Role, car: Colour | None = None) -> bool:
        seat = self.seat(phone)
        if seat.host or role == "anyone":
            return True
        if role == "host" or not seat.seated or self.is_shut_out(phone):
            return False
        return (
            role == "seated" or self.game.settings.shared_scoring or (role == "driver" and car in seat.cars)
        )

    def require(self, phone: str, role: Role, car: Colour | None = None) -> None:
        if self.may(phone, role, car):
            return
        if not self.seat(phone).seated:
            raise Forbidden("not_seated")
        if self.is_shut_out(phone):
            raise Forbidden("shut_out")
        raise Forbidden("not_your_car" if role == "driver" and car else "host_only")

    def with_seat(self, phone: str, **changes: Any) -> Table:
        seat = replace(was := self.seats.get(phone, NO_SEAT), **changes)
        if seat == was:
            return self
        seats = {key: held for key, held in {**self.seats, phone: seat}.items() if held != NO_SEAT}
        if len(seats) > MAX_SEATS:
            raise TooLarge("too_many_phones", most=MAX_SEATS)
        return replace(self, seats=seats)

    def with_car_at(self, phone: str | None, car: Colour) -> Table:
        """A car has one phone at most, so any other gives it up, and every request for it is settled."""
        table = self
        for other, seat in self.seats.items():
            table = table.with_seat(
                other,
                cars=tuple(held for held in seat.cars if held != car),
                guarded=tuple(held for held in seat.guarded if held != car),
                wants=None if seat.wants == car else seat.wants,
                refused=None if seat.refused == car and phone in (None, other) else seat.refused,
                lost=tuple(lost for lost in seat.lost if lost != car or phone not in (None, other)),
            )
        return table.with_seat(phone, cars=(*table.seat(phone).cars, car), removed=None) if phone else table
