"""A club's tables: opening and adding them, and taking in their results."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import ColumnElement, select

from models import play
from models.club.house import Clubhouse
from models.club.store import Reported, clubs
from models.database import connected
from models.days import dated
from models.rows import TableRow
from models.store import Opener, store
from models.table import Table
from rules.club import tables
from rules.club.forms import AddedTable
from rules.club.seats import NEWCOMER, entrants, member_of, people_at
from rules.refusal import Damaged, Invalid, NotFound, TooLarge, Unavailable


def up_to_date(code: str) -> Clubhouse:
    """A tap writes nothing to the club. Whoever reads the club next takes in the tables that have changed."""
    try:
        return clubs().report(code, _with_its_tables)
    except Unavailable as refusal:
        if refusal.reason != "storage_full":
            raise
    # The tables stay ahead of the club, so their results are saved once the disk has room.
    return _with_its_tables(clubs().stored(code))[0]


def codes_where(condition: ColumnElement[bool]) -> list[str]:
    with connected() as connection:
        return list(connection.scalars(select(TableRow.code).where(condition).order_by(TableRow.created)))


def waiting_tables(code: str) -> list[str]:
    """Once the club is up to date, these are the tables whose results it has no room for."""
    return codes_where((TableRow.club == code) & (TableRow.reported != TableRow.version))


def waiting_for_room(house: Clubhouse) -> list[str]:
    """A table can also be ahead of the club because it has just been tapped."""
    found = []
    for code in waiting_tables(house.code):
        try:
            following(house, store().load(code))
        except TooLarge:
            found.append(code)
        except (Damaged, NotFound):
            continue
    return found


def _with_its_tables(house: Clubhouse) -> tuple[Clubhouse, Reported]:
    behind = waiting_tables(house.code)
    reported = store().versions(behind) if behind else {}
    for code in behind:
        try:
            table = store().load(code, keep=False)
            house, reported[code] = following(house, table), table.version
        except TooLarge:
            reported.pop(code, None)
        # The results that the club has from a table stay when it can no longer be read.
        except (Damaged, NotFound):
            continue
    return house, reported


def following(house: Clubhouse, table: Table) -> Clubhouse:
    """The club with a table as it now stands. Nothing is saved."""
    if table.club != house.code:
        return house
    club, members = tables.follow(
        house.club, tables.Report(table.code, table.night, table.members, dated(table))
    )
    if club != house.club:
        club.require_room()
        house = replace(house, club=club)
    # A correction to an old night says nothing about who has a phone today.
    is_over = table.game.phase == "finished" or table.is_closed
    for phone, seat in table.seats.items():
        member = members.get(seat.cars[0]) if len(seat.cars) == 1 else None
        if member and not (club.who(member).removed or (is_over and house.member_at(phone))):
            house = house.with_device(phone, member=member)
    return house


def report_again(code: str) -> None:
    with suppress(Damaged, NotFound):
        table = store().load(code)
        if table.club:
            clubs().change(table.club, lambda house: following(house, store().load(code)))


def open_for(
    code: str, game: object, settings: object, phone: str, opener: Opener, dealt: bool = False
) -> Table:
    house = up_to_date(code)
    house.require_member(phone)
    opener, keepers = replace(opener, zone=house.club.zone or None), frozenset(house.keepers)
    return play.open_table(game, settings, phone, opener, club=code, keepers=keepers, dealt=dealt)


def play_again(code: str, phone: str, opener: Opener) -> Table:
    """In a club it opens another of its tables, so it is for a member. Each car keeps its member."""
    table = store().load(code)
    table.require(phone, "steward")
    if not table.club or table.next_code:
        return play.play_again(code, phone, opener)
    house = up_to_date(table.club)
    house.require_member(phone)
    members = {car: person.id for car, person in people_at(house.club, table.night, table.members).items()}
    return play.play_again(code, phone, replace(opener, zone=house.club.zone or None), members)


def tables_of_the_club(code: str) -> list[str]:
    return codes_where(TableRow.club == code)


def add_table(code: str, table_code: str, given: AddedTable, phone: str) -> Clubhouse:
    """Sent again for a table that the club has, it puts right who was who."""
    house = up_to_date(code)
    house.require_keeper(phone)

    def in_the_club(table: Table) -> Table:
        if table.club not in (None, code):
            raise Invalid("table_of_another_club", "table")
        table = replace(table, played_on=given.date or table.played_on)
        if table.needs_a_date:
            raise Invalid("table_undated", "date")
        table = _with_its_members(house, table.with_seat(phone, host=True), given, phone)
        zone = table.zone if table.club else house.club.zone or None
        return replace(table, club=code, zone=zone, keepers=frozenset(house.keepers))

    store().change(table_code, in_the_club)
    return up_to_date(code)


def _with_its_members(house: Clubhouse, table: Table, given: AddedTable, phone: str) -> Table:
    """Drivers take their members' names at the table too."""
    club, names = house.club, {car: name for car, name in given.names.items() if car in table.game.people}
    people = [club.find(name) or name for name in names.values()]
    for name in (name for name, who in zip(names.values(), people, strict=True) if people.count(who) > 1):
        raise Invalid("in_it_twice", "names", name=name)
    members = dict(table.members) if table.club else {}
    for car, entrant in entrants(table.night, members).items():
        entry, member = entrant.entry, member_of(club, entrant)
        if car in names and not (member and club.find(names[car]) == club.who(member)):
            found = club.find(names[car])
            member = found.id if found else None
        if car in names and table.game.drivers[car].name != names[car]:
            table = play.played(table, phone, {"kind": "rename", "car": car, "name": names[car]})
            entry = table.night.latest
        if member or entry != entrant.entry:
            members[entry] = member or NEWCOMER
    return replace(table, members=members)


def take_out(code: str, table_code: str, phone: str) -> Clubhouse:
    house = up_to_date(code)
    house.require_keeper(phone)
    if not tables.sources_of(house.club, table_code) and store().load(table_code).club != code:
        return house

    def on_its_own(table: Table) -> Table:
        return replace(table, club=None, members={}, keepers=frozenset()) if table.club == code else table

    night = store().change(table_code, on_its_own).night
    clubs().change(code, lambda now: replace(now, club=tables.without(now.club, table_code, night)))
    return up_to_date(code)


def delete_table(table_code: str) -> None:
    """Its club first takes in its last results, which outlive it."""
    with connected() as connection:
        code = connection.scalar(select(TableRow.club).where(TableRow.code == table_code))
    with suppress(Damaged, NotFound):
        if code and table_code in waiting_for_room(up_to_date(code)):
            raise TooLarge("result_waits_for_room")
    store().delete(table_code)
    with suppress(Damaged, NotFound):
        if code:
            clubs().change(code, lambda house: replace(house, club=tables.outlive(house.club, table_code)))
