"""Taking a table away as a file, and bringing one back."""

import csv
import hashlib
import io
import re

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from models.store import store
from models.table import Table
from models.transfer import export, export_as_stored, import_table
from rules.refusal import Damaged, Refusal
from views import replies
from views.bodies import wants_json
from views.days import local_day
from views.errors import too_large
from views.games import presenter_of
from views.guards import IMPORT_PATH
from views.home import home_page
from views.phone import opener, phone, zone
from views.presenter import Cell

blueprint = Blueprint("transfer", __name__)
exports = replies.table_routes("exports")
blueprint.register_blueprint(exports)
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")  # noqa: RUF001


def _name(table: Table, suffix: str) -> str:
    return f"codriver-{table.game.id}-{local_day(table.created, zone())}.{suffix}"


def _download(name: str, content: bytes, mimetype: str) -> Response:
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


@exports.get("/export.json")
def as_json(code: str) -> Response:
    try:
        table = store().load(code)
    except Damaged:
        return _download(f"codriver-damaged-{code}.json", export_as_stored(code), "application/json")
    return _download(_name(table, "json"), export(table.night), "application/json")


@exports.get("/export.csv")
def as_csv(code: str) -> Response:
    table = store().load(code)
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in presenter_of(table).rows(table.game))
    return _download(_name(table, "csv"), text.getvalue().encode("utf-8-sig"), "text/csv")


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


@blueprint.post(IMPORT_PATH)
def upload() -> ResponseReturnValue:
    try:
        content = _uploaded()
        return replies.created(
            import_table(content, phone(), opener(request.args.get("once"), hashlib.sha256(content).digest()))
        )
    except Refusal as refusal:
        if wants_json():
            raise
        return home_page(refusal)


def _uploaded() -> bytes:
    try:
        if request.mimetype != "multipart/form-data":
            return request.get_data()
        return request.files["file"].read() if "file" in request.files else b""
    except RequestEntityTooLarge:
        raise too_large() from None
