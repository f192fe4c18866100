"""The app's tables for an event: an entrant's rally, or the race at a tournament's table."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from models.club import events
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import up_to_date
from models.table.play import new_seed, played
from models.table.store import Opener, store
from models.table.table import Seat, Table
from rules.club.events import entrants, rally, rounds, table_results
from rules.club.events.forms import WhoAmI
from rules.club.events.standings import standings
from rules.club.seats import people_at
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.colours import COLOURS, Colour
from rules.game_log import GameLog
from rules.log_json import from_opening_record
from rules.names import normalised
from rules.refusal import Damaged, Forbidden, Invalid, NotFound, Stale


@dataclass(frozen=True)
class RaceSetUp:
    settings: Mapping[str, Any]
    #: What to call an automatic driver that gets each colour.
    names: Mapping[Colour, str]


def _opened(saved_club: SavedClub, event: Event, game_log: GameLog, opener: Opener, *which: int) -> Table:
    """An empty table for an event. Whoever asks again for the same `which` gets the same table."""
    once = hashlib.sha256(repr((event.key, which)).encode()).hexdigest()
    return store().create(
        game_log,
        {},
        replace(opener, once=once, zone=saved_club.club.zone or None),
        club=saved_club.code,
        keepers=frozenset(saved_club.keepers),
        event=event.id,
        attempt=isinstance(event, WeeklyRally),
    )


def _car_of(saved_club: SavedClub, table: Table, member: int) -> Colour | None:
    people = people_at(saved_club.club, table.game_log, table.members)
    return next((car for car, person in people.items() if person == saved_club.club.who(member)), None)


def _joined(saved_club: SavedClub, table: Table, host: str, member: int) -> Table:
    """The table with a member in the first free car, which no phone has yet."""
    car = next((colour for colour in COLOURS if colour not in table.game.drivers), COLOURS[0])
    name = saved_club.club.who(member).name
    table = played(
        table, host, {"kind": "join", "car": car, "name": name, "no_phone": True, "override": True}
    )
    return replace(table, members={**table.members, table.game.drivers[car].joined: member})


def drive(code: str, event_id: int, phone: str, given: WhoAmI, opener: Opener) -> Table:
    """An entrant's table, started and with this phone in their car.

    The attempt is first claimed in the club, so of two phones that give one name at once, one is refused.
    """
    member = 0

    def claimed(saved_club: SavedClub) -> SavedClub:
        nonlocal member
        club, member = entrants.check_in(
            saved_club.club, events.of_kind(saved_club.club, event_id, WeeklyRally), given
        )
        event = rally.claim(club, events.of_kind(club, event_id, WeeklyRally), member, phone)
        return replace(saved_club, club=club.with_event(event))

    saved_club = events.change(code, claimed)
    table = _table_of(saved_club, events.of_kind(saved_club.club, event_id, WeeklyRally), member, opener)

    def seated(table: Table) -> Table:
        car = _car_of(saved_club, table, member)
        holder = table.phone_of(car) if car else None
        if holder == phone or (car and not holder and table.seat(phone).host):
            return table
        if holder is None or table.seat(holder).host:
            table = table.with_seat(phone, host=True)
        if car is None:
            table = _joined(saved_club, table, phone, member)
            car = _car_of(saved_club, table, member)
        assert car
        table = table.with_car_at(phone, car)
        if holder and not table.seat(holder).cars:
            table = table.with_seat(holder, host=False)
        return played(table, phone, {"kind": "start"}) if table.game.phase == "lobby" else table

    table = store().change(table.code, seated)
    up_to_date(code)
    return table


def _table_of(saved_club: SavedClub, event: WeeklyRally, member: int, opener: Opener) -> Table:
    attempt = event.attempt(member)
    if attempt and (attempt.table or attempt.is_over):
        with suppress(NotFound):
            table = store().load(attempt.table)
            if (table.club, table.event) == (saved_club.code, event.id):
                return table
        raise Invalid("attempt_lost")
    if event.closed:
        raise Invalid("rally_closed")
    game = from_opening_record(store().games[event.game], {**event.opening, "seed": new_seed()})
    return _opened(saved_club, event, GameLog(game, game), opener, member, event.earlier_attempts(member))


def race(
    code: str, event_id: int, number: int, at: int, phone: str, set_up: RaceSetUp, opener: Opener
) -> Table:
    """The app's table for a drawn table, with this phone in its driver's car. The first to ask opens it."""
    saved_club = up_to_date(code)
    event = events.of_kind(saved_club.club, event_id, Tournament)
    drawn, driver = rounds.table_of(event, number, at), events.entrant_at(saved_club, event, phone)
    if driver not in drawn.seats and not saved_club.is_keeper(phone):
        raise Forbidden("not_your_table")
    table_code = drawn.code or _open_race(saved_club, event, number, at, phone, set_up, opener)

    def seated(table: Table) -> Table:
        if driver is None or driver not in drawn.seats or table.seat(phone).cars:
            return table
        car, was_host = _car_of(saved_club, table, driver), table.seats.get(phone, Seat()).host
        if car is None and table.game.phase != "finished":
            # The keeper has moved this driver here since the table was opened.
            table = _joined(saved_club, table.with_seat(phone, host=True), phone, driver)
            table, car = table.with_seat(phone, host=was_host), _car_of(saved_club, table, driver)
        if car is None or table.phone_of(car):
            return table
        is_first = not any(seat.host and seat.cars for seat in table.seats.values())
        return table.with_car_at(phone, car).with_seat(phone, host=was_host or is_first)

    return store().change(table_code, seated)


def _open_race(
    saved_club: SavedClub,
    event: Tournament,
    number: int,
    at: int,
    phone: str,
    set_up: RaceSetUp,
    opener: Opener,
) -> str:
    drawn, draw = rounds.table_of(event, number, at), rounds.round_of(event, number).draw
    if event.game not in store().games:
        raise Invalid("not_for_this_event")
    if event.closed or not drawn.seats or standings(saved_club.club, event).result_at(drawn):
        raise Invalid("table_has_result", table=at)
    game_log = GameLog.open(store().games[event.game], set_up.settings, new_seed())
    code = _opened(saved_club, event, game_log, opener, draw, at, *drawn.seats).code

    def with_its_grid(table: Table) -> Table:
        if table.game_log.latest:
            return table
        table = table.with_seat(phone, host=True)
        for member in drawn.seats:
            table = _joined(saved_club, table, phone, member)
        if "fill_grid" in table.game.action_types and event.format.grid > len(drawn.seats):
            taken = {normalised(driver.name) for driver in table.game.drivers.values()}
            names = {car: name for car, name in set_up.names.items() if normalised(name) not in taken}
            table = played(table, phone, {"kind": "fill_grid", "cars": event.format.grid, "names": names})
        table = played(table, phone, {"kind": "line_up", "order": list(table.game.drivers)})
        return table.with_seat(phone, host=False)

    def linked(latest: SavedClub) -> SavedClub:
        now = events.of_kind(latest.club, event.id, Tournament)
        rounds.round_of(now, number, draw)
        if rounds.table_of(now, number, at).seats != drawn.seats:
            raise Stale("drawn_again")
        return replace(latest, club=latest.club.with_event(rounds.with_table(now, number, at, code=code)))

    store().change(code, with_its_grid)
    events.change(saved_club.code, linked)
    return code


def log_action(code: str, phone: str, raw: Mapping[str, Any]) -> Table:
    """Log an action at any table. A tournament's race begins only at a table that is still in the draw."""

    def logged(table: Table) -> Table:
        after = played(table, phone, raw)
        if table.is_in_a_tournament and after.game.parts > table.game.parts:
            _require_in_the_draw(table)
        return after

    return store().change(code, logged)


def _require_in_the_draw(table: Table) -> None:
    # A table plays on if its club cannot be read.
    with suppress(Damaged, NotFound):
        event = clubs().stored(table.club).club.events.get(table.event or 0) if table.club else None
        if isinstance(event, Tournament) and not table_results.place_of(event, table.code):
            raise Invalid("table_drawn_again")
