"""Changes to a table that stay out of its log: hosts, cars taken back, the lock and the address."""

import hmac
from dataclasses import replace

from models.table import Table
from rules.fields import Colour
from rules.refusal import Forbidden, Invalid


def make_host(table: Table, phone: str, key: str) -> Table:
    if not hmac.compare_digest(key.encode(), table.host_key.encode()):
        raise Forbidden("wrong_key")
    return table.with_seat(phone, host=True)


def ask_for_car(table: Table, phone: str, car: Colour | None) -> Table:
    """No car withdraws the request. A host needs nobody's approval."""
    if car is None or car in table.seat(phone).cars:
        return table.with_seat(phone, wants=None)
    if car not in table.game.drivers or table.game.drivers[car].automatic:
        raise Invalid("car_unknown", "car")
    if table.seat(phone).host:
        return table.with_car_at(phone, car)
    # Only the newest request for a car stands, so that the table is asked one question about it.
    for other in [key for key, seat in table.seats.items() if seat.wants == car and key != phone]:
        table = table.with_seat(other, wants=None)
    return table.with_seat(phone, wants=car)


def answer(table: Table, phone: str, asker: str, approved: bool) -> Table:
    """`asker` is the asking phone's tag. A request that is already answered needs nothing more."""
    table.require(phone, "seated")
    for other, seat in table.seats.items():
        if seat.wants and table.tag(other) == asker:
            if other == phone:
                raise Forbidden("own_request")
            return table.with_car_at(other, seat.wants) if approved else table.with_seat(other, wants=None)
    return table


def lock(table: Table, phone: str, locked: bool) -> Table:
    table.require(phone, "host")
    return replace(table, locked=locked)


def pick_address(table: Table, phone: str, address: str) -> Table:
    table.require(phone, "host")
    return replace(table, address=address)
