"""The owner's page, which lists every table, club and record, and the routes that only the owner may use."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.club.manage import clubs_of
from models.club.store import clubs
from models.club.tables import delete_table
from models.codes import read_code
from models.table.driver_records import records
from models.table.listings import clear_empty_tables, has_empty_tables, tables_of
from models.table.store import store
from rules.refusal import Forbidden
from views.http.phone import become_owner, is_owner, phone

blueprint = Blueprint("owner", __name__, url_prefix="/owner")
TABLES_PER_PAGE = 20
RECORDS_AT_FIRST = 20


@blueprint.before_request
def admit() -> None:
    if request.endpoint != "owner.enter" and not is_owner():
        raise Forbidden("owner_only")


@blueprint.get("/key/<key>")
def enter(key: str) -> ResponseReturnValue:
    """Make this phone the owner's. The redirect takes the key out of the address bar."""
    if not become_owner(key):
        raise Forbidden("wrong_key")
    return redirect("/" if "home" in request.args else "/owner")


@blueprint.get("")
def overview() -> str:
    """One page of all the tables. The first page also has the clubs and the records."""
    page = min(max(1, request.args.get("page", 1, type=int)), 10**6)
    tables = tables_of(None, TABLES_PER_PAGE + 1, (page - 1) * TABLES_PER_PAGE)
    return render_template(
        "site/owner.html",
        page=page,
        clubs=clubs_of(None) if page == 1 else [],
        tables=tables[:TABLES_PER_PAGE],
        has_older=len(tables) > TABLES_PER_PAGE,
        has_empty_tables=has_empty_tables(),
        records=records() if page == 1 else None,
        most=None if "all" in request.args else RECORDS_AT_FIRST,
    )


@blueprint.post("/empty-tables/delete")
def delete_empty() -> ResponseReturnValue:
    clear_empty_tables()
    return redirect("/owner", 303)


@blueprint.post("/tables/<code>/host")
def become_host(code: str) -> ResponseReturnValue:
    table = store().change(read_code(code), lambda table: table.with_seat(phone(), host=True))
    return redirect(f"/t/{table.code}", 303)


@blueprint.post("/tables/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    delete_table(read_code(code))
    return redirect(
        f"/owner?page={page}" if (page := request.args.get("page", 1, type=int)) > 1 else "/owner", 303
    )


@blueprint.post("/clubs/<club_code>/keeper")
def become_keeper(club_code: str) -> ResponseReturnValue:
    saved_club = clubs().change(
        read_code(club_code), lambda saved_club: saved_club.with_device(phone(), keeper=True)
    )
    return redirect(f"/c/{saved_club.code}", 303)


@blueprint.post("/clubs/<club_code>/delete")
def delete_club(club_code: str) -> ResponseReturnValue:
    clubs().delete(read_code(club_code))
    return redirect("/owner", 303)
