"""A club's tables: opening and adding them, and taking in their results."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import ColumnElement, select

from models.club.house import Clubhouse
from models.club.store import Reported, clubs
from models.database import connected
from models.days import dated
from models.history import EMPTY
from models.pace import paced
from models.play import latest_table, open_table, played
from models.rows import TableRow, now
from models.store import Opener, store
from models.table import Table
from rules.club import evenings, tables
from rules.club.book import Evening
from rules.colours import Colour
from rules.refusal import Damaged, Invalid, NotFound, TooLarge

IDLE = timedelta(hours=8)
MOST_OPEN = 40


def up_to_date(code: str) -> Clubhouse:
    """A tap writes nothing to the club. Whoever reads the club next takes in the tables that have changed."""
    return clubs().report(code, _with_its_tables)


def _codes(condition: ColumnElement[bool]) -> list[str]:
    with connected() as connection:
        return list(connection.scalars(select(TableRow.code).where(condition).order_by(TableRow.created)))


def _with_its_tables(house: Clubhouse) -> tuple[Clubhouse, Reported]:
    behind = _codes((TableRow.club == house.code) & (TableRow.reported != TableRow.version))
    reported = store().versions(behind) if behind else {}
    for code in paced(behind):
        # The results that the club has from a table stay when it can no longer be read.
        with suppress(Damaged, NotFound, TooLarge):
            table = store().load(code, keep=False)
            house, reported[code] = _following(house, table), table.version
    return house, reported


def _following(house: Clubhouse, table: Table) -> Clubhouse:
    if table.club != house.code:
        return house
    club, members = tables.follow(house.club, table.code, table.game, dated(table))
    club.require_room()
    house = house if club == house.club else replace(house, club=club)
    for phone, seat in table.seats.items():
        # A correction to an old night says nothing about who has a phone today.
        known = house.member_at(phone) and table.game.phase == "finished"
        if len(seat.cars) == 1 and seat.cars[0] in members and not known:
            house = house.with_device(phone, member=members[seat.cars[0]])
    return house


def report_again(code: str) -> None:
    with suppress(Damaged, NotFound):
        table = store().load(code)
        if table.club:
            clubs().change(table.club, lambda house: _following(house, store().load(code)))


def open_for(code: str, game: object, settings: object, phone: str, opener: Opener) -> Table:
    up_to_date(code).require_member(phone)
    return open_table(game, settings, phone, opener, club=code)


def open_evening(code: str, evening_id: int, settings: object, phone: str, opener: Opener) -> None:
    """Each table of a deal is opened once, also when the request is repeated after it broke off."""
    house = up_to_date(code)
    house.require_keeper(phone)
    evening = evenings.the_deal(house.club, evening_id)
    if evening.tables:
        return
    openers = (replace(opener, once=f"{code} {evening.id} {at}") for at in range(len(evening.deal)))
    opened = tuple(
        open_table(evening.game, settings, phone, one, club=code, dealt=True).code for one in openers
    )

    def with_tables(latest: Clubhouse) -> Clubhouse:
        dealt = replace(evenings.the_deal(latest.club, evening_id), tables=opened)
        return replace(latest, club=replace(latest.club, evening=dealt))

    clubs().change(code, with_tables)
    # Tables of an earlier deal that nobody sat down at would only mislead.
    store().delete_where(EMPTY & (TableRow.club == code) & TableRow.dealt & TableRow.code.not_in(opened))


def tables_tonight(house: Clubhouse, evening: Evening) -> list[Table | None]:
    """Each is the latest that "Play again" has led to, or None if it is gone."""
    found: list[Table | None] = []
    for code in evening.tables:
        table = None
        with suppress(Damaged, NotFound):
            table = latest_table(store().load(code))
        found.append(table if table and table.club == house.code else None)
    return found


def open_now(code: str) -> list[Table]:
    """The club's tables that are not over and were touched today, oldest first."""
    found = []
    for table in _codes((TableRow.club == code) & (TableRow.changed > now() - IDLE))[-MOST_OPEN:]:
        with suppress(Damaged, NotFound):
            found.append(store().load(table))
    return [table for table in found if table.game.phase != "finished"]


def tables_of_the_club(code: str) -> list[str]:
    return _codes(TableRow.club == code)


def add_table(code: str, table_code: str, names: Mapping[Colour, str], phone: str, zone: str) -> Clubhouse:
    """Drivers take their members' `names` at the table too, so that one name stands for one person."""
    house = up_to_date(code)
    house.require_keeper(phone)

    def in_the_club(table: Table) -> Table:
        if table.club not in (None, code):
            raise Invalid("table_of_another_club", "table")
        people = [house.club.find(name) or name for name in names.values()]
        for name in (
            name for name, person in zip(names.values(), people, strict=True) if people.count(person) > 1
        ):
            raise Invalid("in_it_twice", "names", name=name)
        table = table.with_seat(phone, host=True)
        for car, name in names.items():
            if car in table.game.people and table.game.drivers[car].name != name:
                table = played(table, phone, {"kind": "rename", "car": car, "name": name})
        return replace(table, club=code, zone=table.zone or zone or None)

    game = store().change(table_code, in_the_club).game
    # A night and its imported copies count once, as the one that was added last.
    copies = (TableRow.club == code) & (TableRow.game == game.id) & (TableRow.seed == game.seed)
    for copy in _codes(copies & (TableRow.code != table_code)):
        with suppress(Damaged, NotFound):
            store().change(copy, lambda table: replace(table, club=None))
    return up_to_date(code)


def take_out(code: str, table_code: str, phone: str) -> Clubhouse:
    house = up_to_date(code)
    house.require_keeper(phone)
    held = (result.played.table for result in house.club.results.values() if result.played)
    if table_code not in held and store().load(table_code).club != code:
        return house
    game = store().change(table_code, lambda t: replace(t, club=None) if t.club == code else t).game
    return clubs().change(code, lambda latest: replace(latest, club=tables.without(latest.club, game)))


def delete_table(table_code: str) -> None:
    """Its club first takes in its last results, which outlive it."""
    with connected() as connection:
        code = connection.scalar(select(TableRow.club).where(TableRow.code == table_code))
    with suppress(Damaged, NotFound):
        if code:
            up_to_date(code)
    store().delete(table_code)
    with suppress(Damaged, NotFound):
        if code:
            clubs().change(code, lambda house: replace(house, club=tables.outlive(house.club, table_code)))
