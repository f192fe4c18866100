"""`Table` and `Seat`: a table at one moment, with its game log and what each phone may do there."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, lru_cache
from typing import Any

from models.time_zones import current_playing_day, playing_day_of
from rules.actions import Role
from rules.colours import Colour
from rules.game import Game
from rules.game_log import GameLog
from rules.log import Author, author_of
from rules.refusal import Forbidden, TooLarge

MAX_SEATS = 100


@dataclass(frozen=True, slots=True)
class Seat:
    """What one phone is at a table: whether it hosts, which cars it has, and what it has yet to be told."""

    host: bool = False
    cars: tuple[Colour, ...] = ()
    #: The car that this phone has asked to have back.
    wants: Colour | None = None
    #: The car for which this phone's request was refused.
    refused: Colour | None = None
    #: The cars that other phones have taken over from this one.
    lost: tuple[Colour, ...] = ()
    #: This phone's cars that have been disputed. Only this phone or a host can give them away.
    guarded: tuple[Colour, ...] = ()
    #: The number of the entry with which another phone removed this phone's car from the table.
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
    """One version of a table. It is immutable; `Store.change` saves a changed copy.

    A `phone` is the id that `views.http.phone.phone` gives, a hash of the phone's cookie.
    """

    code: str
    game_log: GameLog
    #: The secret in the link that makes a phone a host.
    host_key: str
    created: datetime
    seats: Mapping[str, Seat] = field(default_factory=dict)
    version: int = 0
    #: The host has locked the table against new drivers.
    locked: bool = False
    #: The address that the host picked for the QR code.
    address: str | None = None
    #: The code of the table that "Play again" opened.
    next_code: str | None = None
    #: The time zone of the table's club, or else of the device that opened the table.
    zone: str | None = None
    #: The code of the club that the table's results count for.
    club: str | None = None
    #: A club night opened the table, so the first driver to sit down is made a host.
    dealt: bool = False
    #: The phones of the club's keepers. Each is a host here for as long as it is a keeper.
    keepers: frozenset[str] = frozenset()
    #: The club member that each join or rename stands for, by entry number. See `rules.club.seats`.
    members: Mapping[int, int] = field(default_factory=dict)
    #: When a host last reopened the table after it had closed. See `is_closed`.
    reopened: datetime | None = None
    #: The number of the last entry that was imported without a time, or 0.
    undated: int = 0
    #: The day that a keeper has given to the entries without times.
    played_on: date | None = None
    #: The id of the club's event that opened the table.
    event: int | None = None
    #: The table is for a rally of the week. Its course is fixed, and the club's keepers are not its hosts.
    attempt: bool = False

    @property
    def game(self) -> Game[Any]:
        return self.game_log.game

    @property
    def is_closed(self) -> bool:
        """Whether this is a club's table whose playing day is over.

        A new phone then needs a host's consent.
        """
        if not self.club:
            return False
        if self.reopened:
            return playing_day_of(self.reopened, self.zone) < current_playing_day(self.zone)
        return (self.played_on or playing_day_of(self.created, self.zone)) < current_playing_day(self.zone)

    @property
    def is_in_a_tournament(self) -> bool:
        """Such a table has one race, whose points the tournament gives."""
        return bool(self.event) and not self.attempt

    @property
    def needs_a_date(self) -> bool:
        return bool(self.undated and self.game.parts and not self.played_on)

    def next_code_for(self, phone: str) -> str | None:
        """`next_code`, if this phone may know it.

        A closed table must not lead strangers to the club's next.
        """
        return None if self.next_code and self.is_closed and not self.seat(phone).seated else self.next_code

    def seat(self, phone: str) -> Seat:
        seat = self.seats.get(phone, NO_SEAT)
        return replace(seat, host=True) if phone in self.keepers and not self.attempt else seat

    def tag(self, phone: str) -> str:
        """A public id for a phone at this table. Nobody can use it to act as that phone."""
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

    def may_go_home(self, car: Colour) -> bool:
        """Whether to offer that. At a rally of the week, nobody would be left to drive on after the last."""
        others = (driver for colour, driver in self.game.people.items() if colour != car)
        return not self.attempt or any(not driver.left for driver in others)

    def is_guarded(self, car: Colour) -> bool:
        return any(car in seat.guarded for seat in self.seats.values())

    def phone_of(self, car: Colour) -> str | None:
        return next((phone for phone, seat in self.seats.items() if car in seat.cars), None)

    def has_gone_home(self, phone: str) -> bool:
        """Whether all of a phone's drivers have gone home. A host never counts as gone."""
        seat, drivers = self.seat(phone), self.game.drivers
        return (
            bool(seat.cars)
            and not seat.host
            and all(drivers[car].left for car in seat.cars if car in drivers)
        )

    def is_shut_out(self, phone: str) -> bool:
        """Whether the table is locked and another phone sent this one's drivers home. It then has no say."""
        if not (self.locked and self.has_gone_home(phone)):
            return False
        cars = self.seat(phone).cars
        return all(
            driver.sent_by != self.tag(phone) for car, driver in self.game.drivers.items() if car in cars
        )

    def may(self, phone: str, role: Role, car: Colour | None = None) -> bool:
        """Whether a phone has a role. `car` is the car that the "driver" role is needed for."""
        seat = self.seat(phone)
        if seat.host or role == "anyone":
            return True
        if role == "host" or not seat.seated or self.is_shut_out(phone):
            return False
        return (
            role == "seated" or self.game.settings.shared_scoring or (role == "driver" and car in seat.cars)
        )

    def require(self, phone: str, role: Role, car: Colour | None = None) -> None:
        """Raise `Forbidden` unless the phone has the role. See `may`."""
        if self.may(phone, role, car):
            return
        if not self.seat(phone).seated:
            raise Forbidden("not_seated")
        if self.is_shut_out(phone):
            raise Forbidden("shut_out")
        raise Forbidden("not_your_car" if role == "driver" and car else "host_only")

    def with_seat(self, phone: str, **changes: Any) -> Table:
        """This table with some fields of a phone's seat changed. A seat that is left empty is dropped."""
        seat = replace(was := self.seats.get(phone, NO_SEAT), **changes)
        if seat == was:
            return self
        seats = {holder: held for holder, held in {**self.seats, phone: seat}.items() if held != NO_SEAT}
        if len(seats) > MAX_SEATS:
            raise TooLarge("too_many_phones", most=MAX_SEATS)
        return replace(self, seats=seats)

    def with_car_at(self, phone: str | None, car: Colour) -> Table:
        """This table with a car held by `phone` alone, or by no phone.

        Every request for the car is dropped.
        """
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
