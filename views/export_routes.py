"""The routes that download a table as JSON, CSV or a workbook, and that import a table or a club."""

import hashlib
from datetime import date

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from heavy.pool import in_a_worker
from heavy.read_export import ExportedTable, read_export
from heavy.write_workbook import Rows
from models.club.export import import_club
from models.table.export import export, export_as_stored, import_table
from models.table.store import store
from models.table.table import Table
from rules.refusal import Damaged, Refusal
from views.club import replies as club_replies
from views.http import passphrase
from views.http.guards import IMPORT_PATH
from views.http.phone import opener, phone, zone
from views.http.request_body import wants_json
from views.http.slow_routes import slow
from views.sharing import downloads
from views.site.home import tools
from views.table import replies
from views.table.games import presenter_of
from views.words.days import local_day
from views.words.language import _

blueprint = Blueprint("transfer", __name__)
exports = replies.table_routes("exports")
blueprint.register_blueprint(exports)


def _day(table: Table) -> date:
    return local_day(table.created, table.zone or zone())


def _file_name(table: Table, suffix: str) -> str:
    return f"codriver-{table.game.id}-{_day(table)}.{suffix}"


@exports.get("/export.json")
@slow
def as_json(code: str) -> Response:
    try:
        table = store().load(code)
    except Damaged:
        return downloads.download(f"codriver-damaged-{code}.json", export_as_stored(code), "application/json")
    return downloads.download(_file_name(table, "json"), export(table), "application/json")


@exports.get("/export.csv")
def as_csv(code: str) -> Response:
    table = store().load(code)
    return downloads.as_csv(_file_name(table, "csv"), presenter_of(table).result_rows(table.game))


@exports.get("/export.xlsx")
@slow
def as_workbook(code: str) -> Response:
    table = store().load(code)
    headings, *rows = presenter_of(table).result_rows(table.game)
    # The heading is not the one for a result's date, or a club would import a championship as one race.
    dated: Rows = [[*headings, _("Played on")], *([*row, _day(table)] for row in rows)]
    return downloads.as_workbook(_file_name(table, "xlsx"), [(_("Results"), dated)])


@blueprint.post(IMPORT_PATH)
@slow
def upload() -> ResponseReturnValue:
    try:
        passphrase.require_given()
        content = downloads.uploaded()
        request_to_open = opener(request.args.get("once"), hashlib.sha256(content).digest())
        read = in_a_worker(read_export, content, store().games)
        if isinstance(read, ExportedTable):
            return replies.created(import_table(read, phone(), request_to_open))
        return club_replies.founded(import_club(read, phone(), request_to_open))
    except Refusal as refusal:
        if wants_json():
            raise
        return tools(refusal)
