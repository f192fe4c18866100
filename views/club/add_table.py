"""Adding a table that was opened without the club, and taking one out."""

from dataclasses import dataclass
from functools import partial

from flask import request
from flask.typing import ResponseReturnValue

from models.club import tables
from models.club.saved_club import SavedClub
from models.codes import find_code, read_code
from models.table.listings import tables_of
from models.table.store import store
from models.table.table import Table
from rules.club import members
from rules.club.club import Club
from rules.club.forms import AddedTable
from rules.club.seats import people_at
from rules.club.stored import Member
from rules.colours import Colour
from rules.fields import parse
from rules.refusal import Forbidden, NotFound
from views.club import replies
from views.http.form_errors import FormError
from views.http.guards import require_not_guessing
from views.http.phone import is_owner, phone
from views.http.request_body import read_body
from views.site.errors import count_wrong_code
from views.words.days import day

blueprint = replies.club_routes("add_table")
TABLES_OFFERED = 100


@dataclass(frozen=True)
class Match:
    car: Colour
    name: str
    #: `found` is the member that the driver is or has the name of. `lookalike` is a member with a similar
    #: name.
    found: Member | None
    lookalike: Member | None

    @property
    def may_be_new(self) -> bool:
        return self.found is None or self.found.removed

    @property
    def likely_name(self) -> str:
        return self.found.name if self.found else self.name


def _matches(club: Club, table: Table, is_in_it: bool) -> list[Match]:
    people = table.game.people.items()
    known = people_at(club, table.game_log, table.members if is_in_it else {})
    return [Match(car, one.name, known.get(car), members.lookalike_of(club, one.name)) for car, one in people]


def _table(typed: str) -> Table:
    require_not_guessing(code := find_code(typed))
    return store().load(code)


def _page(table: Table | None, saved_club: SavedClub, fault: FormError | None = None) -> str:
    if table:
        may_add = is_owner() or table.seat(phone()).host
        matches = _matches(saved_club.club, table, table.club == saved_club.code)
        played = day(table.played_on or table.created, table.zone or saved_club.club.zone)
        return replies.page(
            "add_table", saved_club, fault, table=table, played=played, matches=matches, may_add=may_add
        )
    own = set(tables.tables_of_the_club(saved_club.code))
    listed = tables_of(None if is_owner() else phone(), TABLES_OFFERED)
    offered = [
        one for one in listed if one.digest and one.digest.drivers and one.hosted and one.code not in own
    ]
    return replies.page("tables", saved_club, fault, tables=offered)


@blueprint.get("/tables")
def choose(club: str) -> ResponseReturnValue:
    saved_club = replies.club_for_keeper(club)
    try:
        return _page(_table(request.args["table"]) if "table" in request.args else None, saved_club)
    except NotFound as refusal:
        fault = FormError(count_wrong_code(refusal))
        return _page(None, saved_club, fault), fault.status


@blueprint.post("/tables")
def add(club: str) -> ResponseReturnValue:
    replies.club_for_keeper(club)
    given = parse(AddedTable, read_body())
    table = _table(given.table)
    if not (is_owner() or table.seat(phone()).host):
        raise Forbidden("host_only")

    def work() -> ResponseReturnValue:
        return replies.done(tables.add_table(club, table.code, given, phone()), "/results")

    return replies.change_or_show_form(club, work, partial(_page, table))


@blueprint.post("/tables/<table>/remove")
def take_out(club: str, table: str) -> ResponseReturnValue:
    return replies.done(tables.take_out(club, read_code(table), phone()), "/results")
