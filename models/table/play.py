"""Opening a table, logging actions at it, and "Play again".

Every tap comes through `played`, which checks that the tap is new and that the phone may send it, and then
hands it to the rules. `Store.change` saves the result.
"""

import secrets
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce
from typing import Any

from sqlalchemy import func, select

from models.database.connection import connected
from models.database.rows import EntryRow, now
from models.table import seating
from models.table.store import Opener, store
from models.table.table import Seat, Table
from rules.actions import Action, Configure, Join, Undo
from rules.colours import Colour
from rules.game_log import GameLog
from rules.log import Author, Entry, Fact, Joined
from rules.refusal import Damaged, Forbidden, Invalid, NotFound

#: `latest_table` follows at most this many "Play again" links.
LONGEST_CHAIN = 20


def new_seed() -> int:
    # 48 bits are exact even in JSON tools that hold numbers as floats.
    return secrets.randbits(48)


def open_table(game: object, settings: object, phone: str, opener: Opener, **fields: Any) -> Table:
    """Open a table with `phone` as its host.

    `game` and `settings` are unchecked input. Raises a `Refusal`.
    """
    return store().create(_new_game_log(game, settings), {phone: Seat(host=True)}, opener, **fields)


def _new_game_log(game: object, settings: object) -> GameLog:
    games = store().games
    if not isinstance(game, str) or game not in games:
        raise Invalid("field_not_choice", "game", choices=", ".join(games))
    return GameLog.open(games[game], settings, new_seed())


def open_and_log(
    game: str, settings: object, actions: Sequence[Mapping[str, Any]], phone: str, opener: Opener
) -> Table:
    """Open a table and log its first actions. If any of them is refused, no table is opened.

    The actions get ids, so a request that is repeated logs nothing twice.
    """
    taps = [{**action, "id": f"opening-{at}"} for at, action in enumerate(actions)]
    trial = Table("", _new_game_log(game, settings), "", now(), {phone: Seat(host=True)})
    reduce(lambda so_far, raw: played(so_far, phone, raw), taps, trial)
    return log_actions(store().create(trial.game_log, trial.seats, opener).code, phone, *taps)


def log_actions(code: str, phone: str, *actions: Mapping[str, Any]) -> Table:
    """Log actions, given as the fields that were sent, and return the saved table.

    If any action is refused, the `Refusal` is raised and none is logged.
    """
    return store().change(
        code, lambda table: reduce(lambda so_far, raw: played(so_far, phone, raw), actions, table)
    )


def withdraw(code: str, phone: str, action_id: str) -> Table:
    """Undo this phone's tap if it was logged, and otherwise do nothing.

    A phone that takes back a waiting tap cannot know whether the tap reached the server.
    """

    def without_it(table: Table) -> Table:
        entry = table.game_log.logged_as(action_id)
        if entry is None or entry.author.seat != table.tag(phone) or entry.number in table.game_log.undone:
            return table
        return played(table, phone, {"kind": "undo", "entry": entry.number})

    return store().change(code, without_it)


def played(table: Table, phone: str, raw: Mapping[str, Any]) -> Table:
    """The table as it would be with one action logged, or else raise a `Refusal`. Nothing is saved.

    An action whose id is already in the log returns the table unchanged. A join or an undo can also change
    the seats.
    """
    game_log = table.game_log
    # A phone sends a tap again when the first reply was lost.
    if game_log.logged_as(raw.get("id")):
        return table
    action = game_log.parse(raw)
    table.require(phone, game_log.role_for(action), game_log.car_of(action))
    if table.attempt and _changes_the_course(table, action):
        raise Forbidden("course_is_fixed")
    if isinstance(action, Join) and not table.may(phone, "organiser"):
        game_log.game.require_new_name(action)
        if table.locked:
            raise Forbidden("table_locked")
        if table.is_closed:
            raise Forbidden("table_closed")
        if table.seat(phone).cars and action.car not in game_log.game.drivers:
            raise Forbidden("one_car_each")
    # The phone says how long the tap waited and not when it was made, so its clock need not be right.
    if action.waited is not None and action.part and action.part < game_log.game.parts:
        tapped = now() - timedelta(milliseconds=action.waited)
        action = action.model_copy(update={"made_after": _latest_entry_at(table, tapped)})
    author = table.author(phone)
    if isinstance(action, Join) and not (action.no_phone or table.seat(phone).cars):
        author = replace(author, car=action.car)
    after = replace(table, game_log=game_log.play(action, author))
    if table.is_in_a_tournament and after.game.parts > max(1, table.game.parts):
        raise Invalid("one_race_a_table")
    if isinstance(action, Undo):
        after = seating.after_undo(after, after.game_log.entries[game_log.latest], phone)
    if isinstance(action, Join) and not action.no_phone:
        after = after.with_car_at(phone, action.car).with_seat(phone, wants=None)
        if table.dealt and not any(seat.host and seat.cars for seat in after.seats.values()):
            after = after.with_seat(phone, host=True)
    return after


def _changes_the_course(table: Table, action: Action) -> bool:
    """Friends at one board may share the scoring. Everything else is the same at all of a rally's tables."""
    if isinstance(action, Configure):
        return bool(action.settings.keys() - {"shared_scoring"})
    return action.kind in table.game.course_kinds


def as_it_was(table: Table, moment: datetime) -> Table:
    """The table with only the entries that were logged by a moment."""
    opening, entries = table.game_log.opening, table.game_log.entries[: _latest_entry_at(table, moment)]
    return replace(table, game_log=GameLog(opening, opening).extended(entries))


def _latest_entry_at(table: Table, moment: datetime) -> int:
    by_then = (EntryRow.code == table.code) & (EntryRow.logged <= moment)
    with connected() as connection:
        return connection.scalar(select(func.max(EntryRow.number)).where(by_then)) or 0


def milliseconds_since(table: Table, entry: int) -> int:
    """How long ago the entry with this number was logged."""
    query = select(EntryRow.logged).where(EntryRow.code == table.code, EntryRow.number == entry)
    with connected() as connection:
        return (now() - (connection.scalar(query) or now())) // timedelta(milliseconds=1)


def play_again(code: str, phone: str, opener: Opener, members: Mapping[Colour, int] | None = None) -> Table:
    """Open a new table with the same settings, seats and lock, unless that has been done already.

    Returns the old table, whose `next_code` is the new one's code. `members` gives each car's club member.
    """
    table = store().load(code)
    table.require(phone, "organiser")
    if table.next_code:
        return table
    if table.game.phase != "finished":
        raise Invalid("night_not_over")
    if table.event:
        raise Invalid("table_of_an_event")
    staying = {car: driver for car, driver in table.game.drivers.items() if not driver.left}
    joins: dict[object, Fact] = {
        entry.fact.car: replace(entry.fact, name=staying[entry.fact.car].name, under_way=False)
        for entry in table.game_log.standing()
        if isinstance(entry.fact, Joined) and entry.fact.car in staying
    }
    game_log = GameLog.open(type(table.game), table.game.set_up_again(), new_seed())
    game_log = game_log.extended(
        Entry(at, fact, Author(table.tag(phone))) for at, fact in enumerate(joins.values(), 1)
    )
    seats = {holder: _seat_again(seat, staying) for holder, seat in table.seats.items()}
    seats = {holder: seat for holder, seat in seats.items() if seat.seated}
    inherited = {name: getattr(table, name) for name in ("address", "club", "keepers", "locked")}
    member_by_join = {
        driver.joined: (members or {}).get(car) for car, driver in game_log.game.drivers.items()
    }
    again = store().create(
        game_log, seats, opener, **inherited, members={at: who for at, who in member_by_join.items() if who}
    )
    table = store().change(code, lambda old: old if old.next_code else replace(old, next_code=again.code))
    # Two phones tapped at once, and the other one's table won.
    if table.next_code != again.code:
        store().delete(again.code)
    return table


def _seat_again(seat: Seat, staying: Container[Colour]) -> Seat:
    cars = tuple(car for car in seat.cars if car in staying)
    return Seat(seat.host, cars, guarded=tuple(car for car in seat.guarded if car in cars))


def latest_table(table: Table) -> Table:
    """The newest readable table that "Play again" has led to from this one, or else this table."""
    with suppress(Damaged, NotFound):
        for _ in range(LONGEST_CHAIN):
            table = store().load(table.next_code) if table.next_code else table
    return table
