"""Changes to a table that stay out of its log: who hosts, which phone has a car, the lock and the address.

Each public function that returns a table is an edit for `Store.change`, and saves nothing itself.
"""

import hmac
from dataclasses import replace

from models.database.rows import now
from models.table.table import Table
from rules.colours import Colour
from rules.log import Entry
from rules.refusal import Forbidden, Invalid

#: At most this many phones are remembered as having lost one car, so that passing a car from phone to phone
#: cannot use up the table's seats.
MAX_FORMER_HOLDERS = 5


def make_host(table: Table, phone: str, key: str) -> Table:
    """Make a phone a host, if `key` is the table's host key."""
    if not hmac.compare_digest(key.encode(), table.host_key.encode()):
        raise Forbidden("wrong_key")
    return table.with_seat(phone, host=True)


def ask_for_car(table: Table, phone: str, car: Colour | None) -> Table:
    """Ask for a car to be moved to this phone.

    A host gets the car at once, and so does a phone that may take it back. Any other request waits for
    `answer`. With `car` None, the phone withdraws its request and dismisses its notices of lost cars.
    """
    if car is None:
        return table.with_seat(phone, wants=None, refused=None, lost=(), removed=None)
    if car in table.seat(phone).cars:
        return table.with_seat(phone, wants=None)
    if car not in table.game.drivers or table.game.drivers[car].automatic:
        raise Invalid("car_unknown", "car")
    if table.is_shut_out(phone):
        raise Forbidden("shut_out")
    if may_take_back(table, phone, car):
        return _taken_back(table, phone, car)
    if table.seat(phone).host:
        return _handed_over(table, car, phone, by=phone)
    # Only the newest request for a car stands, so that the table is asked one question about it.
    for other in [asker for asker, seat in table.seats.items() if seat.wants == car and asker != phone]:
        table = _turned_down(table, other, car)
    return table.with_seat(phone, wants=car, refused=None)


def may_take_back(table: Table, phone: str, car: Colour) -> bool:
    """Whether a phone may take back, without asking, a car that was given away from it.

    It may do so once. If the car has been disputed before, or a host has it, a host decides.
    """
    settled = table.is_guarded(car) or table.seat(table.phone_of(car) or "").host
    return car in table.seat(phone).lost and not (settled or table.is_shut_out(phone))


def may_answer(table: Table, phone: str, car: Colour) -> bool:
    """Whether a phone may approve or refuse another phone's request for a car."""
    holder = table.phone_of(car)
    if table.is_closed:
        return table.seat(phone).host
    if table.seat(phone).host or (phone == holder and not table.is_shut_out(phone)):
        return True
    return table.seat(phone).seated and not (table.has_gone_home(phone) or table.is_guarded(car))


def answer(table: Table, phone: str, asker: str, approved: bool) -> Table:
    """Approve or refuse the request of the phone whose tag is `asker`.

    If the request has been answered already, nothing changes, except that a refusal from the car's former
    phone takes the car back.
    """
    other = next((known for known in table.seats if table.tag(known) == asker), "")
    for car in table.seat(other).cars:
        if not approved and may_take_back(table, phone, car):
            return _taken_back(table, phone, car)
    table.require(phone, "seated")
    if (wanted := table.seat(other).wants) is None:
        return table
    if other == phone:
        raise Forbidden("own_request")
    if table.is_closed and not table.seat(phone).host:
        raise Forbidden("table_closed")
    if not may_answer(table, phone, wanted):
        raise Forbidden("answer_from_home" if table.has_gone_home(phone) else "car_guarded")
    if approved:
        return _handed_over(table, wanted, other, by=phone)
    table = _turned_down(table, other, wanted)
    # A holder's refusal guards the car, unless the holder took it over from a phone that may want it back.
    return (
        _guarded(table, phone, wanted)
        if table.phone_of(wanted) == phone and not _former_holders(table, wanted)
        else table
    )


def _turned_down(table: Table, phone: str, car: Colour) -> Table:
    """Refuse a request.

    Only the latest refusal for a car is kept, so that requests cannot use up the seats.
    """
    for other in [asker for asker, seat in table.seats.items() if seat.refused == car]:
        table = table.with_seat(other, refused=None)
    return table.with_seat(phone, wants=None, refused=car)


def _handed_over(table: Table, car: Colour, to: str, by: str) -> Table:
    """Move a car to the phone `to`. A guarded car stays guarded.

    The phone that had the car gets a notice, unless it is `by`, the phone that gave the car away.
    """
    holder, moved = table.phone_of(car), table.with_car_at(to, car)
    moved = _guarded(moved, to, car) if table.is_guarded(car) else moved
    if holder is None or holder == by or _former_holders(moved, car) >= MAX_FORMER_HOLDERS:
        return moved
    return moved.with_seat(holder, lost=(*moved.seat(holder).lost, car))


def _taken_back(table: Table, phone: str, car: Colour) -> Table:
    return _guarded(_handed_over(table, car, phone, by=phone), phone, car)


def _guarded(table: Table, phone: str, car: Colour) -> Table:
    return (
        table if table.is_guarded(car) else table.with_seat(phone, guarded=(*table.seat(phone).guarded, car))
    )


def _former_holders(table: Table, car: Colour) -> int:
    return sum(car in seat.lost for seat in table.seats.values())


def after_undo(table: Table, undo: Entry, phone: str) -> Table:
    """Update the seats after `phone` has logged an undo that removes a car or puts one back.

    A phone whose car was removed gets a notice, and gets the car again if it is put back.
    """
    car, entries = undo.fact.car, table.game_log.entries
    if car is None:
        return table
    for other, seat in table.seats.items():
        if seat.removed and seat.removed == undo.corrects:
            return table.with_car_at(other, car)
    if car in table.game.drivers:
        return table
    holder = table.phone_of(car)
    # Only a colour's latest phone keeps its notice, so that repeated removals cannot use up the seats.
    for other, seat in table.seats.items():
        if seat.removed and entries[seat.removed - 1].fact.car == car:
            table = table.with_seat(other, removed=None)
    table = table.with_car_at(None, car)
    return table.with_seat(holder, removed=undo.number) if holder and holder != phone else table


def lock(table: Table, phone: str, locked: bool) -> Table:
    """Lock or unlock a table. Unlocking a club's table that has closed reopens it for the current day."""
    table.require(phone, "host")
    return replace(table, locked=locked, reopened=now() if table.is_closed and not locked else table.reopened)


def pick_address(table: Table, phone: str, address: str) -> Table:
    """Choose which of the server's addresses the table's QR code holds."""
    table.require(phone, "host")
    return replace(table, address=address)
