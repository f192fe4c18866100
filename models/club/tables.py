"""A club's tables: opening and adding them, and taking in their results."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import ColumnElement, select

from models.club import attempts
from models.club.saved_club import SavedClub
from models.club.store import TableVersions, clubs
from models.database.connection import connected
from models.database.rows import TableRow
from models.table import play
from models.table.dates import dated
from models.table.store import Opener, store
from models.table.table import Table
from rules.club import tables
from rules.club.events import table_results
from rules.club.forms import AddedTable
from rules.club.seats import NEWCOMER, entrants, member_of, people_at
from rules.club.stored_events import Tournament
from rules.refusal import Damaged, Invalid, NotFound, TooLarge, Unavailable


def up_to_date(code: str) -> SavedClub:
    """A club with its tables' latest results. A tap writes nothing to a club, so reading it takes them in."""
    try:
        return clubs().report(code, with_its_tables)
    except Unavailable as refusal:
        if refusal.reason != "storage_full":
            raise
    # The disk is full, so answer without saving. The results are saved by a later read, once there is room.
    return with_its_tables(clubs().stored(code))[0]


def codes_where(condition: ColumnElement[bool]) -> list[str]:
    with connected() as connection:
        return list(connection.scalars(select(TableRow.code).where(condition).order_by(TableRow.created)))


def waiting_tables(code: str) -> list[str]:
    """The codes of the tables that have changed since the club last took them in."""
    return codes_where((TableRow.club == code) & (TableRow.reported != TableRow.version))


def waiting_for_room(saved_club: SavedClub) -> list[str]:
    """The codes of the changed tables whose results do not fit within the club's limits."""
    found = []
    for code in waiting_tables(saved_club.code):
        try:
            with_table_results(saved_club, store().load(code))
        except TooLarge:
            found.append(code)
        except (Damaged, NotFound):
            continue
    return found


def with_its_tables(saved_club: SavedClub) -> tuple[SavedClub, TableVersions]:
    """An edit for `Clubs.report`, which takes in every table that has changed."""
    behind = waiting_tables(saved_club.code)
    saved_club = attempts.with_deadlines_kept(saved_club, behind)
    reported = store().versions(behind) if behind else {}
    for code in behind:
        try:
            table = store().load(code, keep=False)
            saved_club, reported[code] = with_table_results(saved_club, table), table.version
        except TooLarge:
            reported.pop(code, None)
        # If a table cannot be read, the club keeps the results that it already has from it.
        except (Damaged, NotFound):
            continue
    return saved_club, reported


def with_table_results(saved_club: SavedClub, table: Table) -> SavedClub:
    """The club with a table's current results and members. Nothing is saved."""
    if table.club != saved_club.code:
        return saved_club
    if table.attempt:
        return attempts.with_attempts_at(saved_club, table)
    event = saved_club.club.events.get(table.event or 0)
    # A table that is left from an earlier draw is no part of the tournament.
    if not (isinstance(event, Tournament) and table_results.place_of(event, table.code)):
        event = None
    tournament = event.id if event else None
    report = tables.TableReport(table.code, table.game_log, table.members, dated(table), tournament)
    club, members = tables.follow(saved_club.club, report)
    if event:
        club = table_results.follow(club, event, table.code, is_under_way=table.game.parts > 0)
    if club != saved_club.club:
        club.require_room()
        saved_club = replace(saved_club, club=club)
    # A correction to an old table must not change which member a phone belongs to today.
    is_over = table.game.phase == "finished" or table.is_closed
    for phone, seat in table.seats.items():
        member = members.get(seat.cars[0]) if len(seat.cars) == 1 else None
        if member and not (club.who(member).removed or (is_over and saved_club.member_at(phone))):
            saved_club = saved_club.with_device(phone, member=member)
    return saved_club


def report_again(code: str) -> None:
    """Have a table's club take the table in again, even if the table has not changed."""
    with suppress(Damaged, NotFound):
        table = store().load(code)
        if table.club:
            clubs().change(table.club, lambda saved_club: with_table_results(saved_club, store().load(code)))


def open_for(
    code: str, game: object, settings: object, phone: str, opener: Opener, dealt: bool = False
) -> Table:
    saved_club = up_to_date(code)
    saved_club.require_member(phone)
    opener, keepers = replace(opener, zone=saved_club.club.zone or None), frozenset(saved_club.keepers)
    return play.open_table(game, settings, phone, opener, club=code, keepers=keepers, dealt=dealt)


def play_again(code: str, phone: str, opener: Opener) -> Table:
    """Open the next table. In a club only a member may do that, and each car keeps its member."""
    table = store().load(code)
    table.require(phone, "organiser")
    if not table.club or table.next_code:
        return play.play_again(code, phone, opener)
    saved_club = up_to_date(table.club)
    saved_club.require_member(phone)
    members = {
        car: person.id for car, person in people_at(saved_club.club, table.game_log, table.members).items()
    }
    return play.play_again(code, phone, replace(opener, zone=saved_club.club.zone or None), members)


def tables_of_the_club(code: str) -> list[str]:
    return codes_where(TableRow.club == code)


def add_table(code: str, table_code: str, given: AddedTable, phone: str) -> SavedClub:
    """Add a table to a club. For a table that the club already has, this corrects who was who."""
    saved_club = up_to_date(code)
    saved_club.require_keeper(phone)

    def in_the_club(table: Table) -> Table:
        if table.club not in (None, code):
            raise Invalid("table_of_another_club", "table")
        if table.attempt:
            raise Invalid("table_of_an_event", "table")
        table = replace(table, played_on=given.date or table.played_on)
        if table.needs_a_date:
            raise Invalid("table_undated", "date")
        table = _with_its_members(saved_club, table.with_seat(phone, host=True), given, phone)
        zone = table.zone if table.club else saved_club.club.zone or None
        return replace(table, club=code, zone=zone, keepers=frozenset(saved_club.keepers))

    store().change(table_code, in_the_club)
    return up_to_date(code)


def _with_its_members(saved_club: SavedClub, table: Table, given: AddedTable, phone: str) -> Table:
    """The table with each car's member set, and with its drivers renamed to their members' names."""
    club, names = (
        saved_club.club,
        {car: name for car, name in given.names.items() if car in table.game.people},
    )
    people = [club.find(name) or name for name in names.values()]
    for name in (name for name, who in zip(names.values(), people, strict=True) if people.count(who) > 1):
        raise Invalid("in_it_twice", "names", name=name)
    members = dict(table.members) if table.club else {}
    for car, entrant in entrants(table.game_log, members).items():
        entry, member = entrant.entry, member_of(club, entrant)
        if car in names and not (member and club.find(names[car]) == club.who(member)):
            found = club.find(names[car])
            member = found.id if found else None
        if car in names and table.game.drivers[car].name != names[car]:
            table = play.played(table, phone, {"kind": "rename", "car": car, "name": names[car]})
            entry = table.game_log.latest
        if member or entry != entrant.entry:
            members[entry] = member or NEWCOMER
    return replace(table, members=members)


def take_out(code: str, table_code: str, phone: str) -> SavedClub:
    saved_club = up_to_date(code)
    saved_club.require_keeper(phone)
    if not tables.sources_of(saved_club.club, table_code) and store().load(table_code).club != code:
        return saved_club

    def on_its_own(table: Table) -> Table:
        if table.event and table.club == code:
            raise Invalid("table_of_an_event", "table")
        return replace(table, club=None, members={}, keepers=frozenset()) if table.club == code else table

    game_log = store().change(table_code, on_its_own).game_log
    clubs().change(code, lambda now: replace(now, club=tables.without(now.club, table_code, game_log)))
    return up_to_date(code)


def delete_table(table_code: str) -> None:
    """Delete a table. Its club first takes in its last results, and keeps them."""
    with connected() as connection:
        code = connection.scalar(select(TableRow.club).where(TableRow.code == table_code))
    with suppress(Damaged, NotFound):
        if code and table_code in waiting_for_room(up_to_date(code)):
            raise TooLarge("result_waits_for_room")
    store().delete(table_code)
    with suppress(Damaged, NotFound):
        if code:
            clubs().change(code, lambda saved_club: _without_table(saved_club, table_code))


def _without_table(saved_club: SavedClub, code: str) -> SavedClub:
    return replace(saved_club, club=table_results.detach(tables.detach(saved_club.club, code), code))
