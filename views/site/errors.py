"""Turning every failure into a response: JSON for a program, a fragment for the tap queue, or a page."""

from contextlib import suppress
from typing import NamedTuple

from flask import Flask, Response, g, jsonify, make_response, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from heavy.spreadsheet import files
from models.codes import read_code
from models.table.store import store
from rules.refusal import Invalid, NotFound, Refusal, SlowDown, TooLarge
from views.http import guards
from views.http.form_errors import STATUS
from views.http.request_body import form_fields, read_form, wants_fragment, wants_json
from views.table import refused_taps
from views.table.games import presenter_of
from views.table.questions import Answer, Question
from views.table.viewer import Viewer, ViewerAtTable
from views.words.language import _
from views.words.refusals import explain_all

#: The errors for which a refused tap's reply includes a question.
ANSWERABLE = ("invalid", "against_rules", "stale", "not_yet", "forbidden", "unavailable")
RETRY_SECONDS = {"slow_down": guards.GUESS_SECONDS, "unavailable": 1}
NO_TABLE_TO_OPEN = ("table_unknown", "too_many_guesses", "table_damaged", "dealt_again_scan")
NO_CLUB_TO_OPEN = ("club_unknown", "too_many_guesses", "club_damaged")


class Link(NamedTuple):
    url: str
    label: str


class Failure(Refusal):
    error = "server_error"


def count_wrong_code(refusal: Refusal) -> Refusal:
    """Count a refusal for an unknown code as a wrong guess. Returns it, or `SlowDown` after too many."""
    if refusal.reason in ("table_unknown", "club_unknown", "night_unknown") and guards.note_wrong_code():
        return SlowDown("too_many_guesses", "code")
    return refusal


def refuse(refusal: Refusal, status: int | None = None) -> Response:
    """The response for a refusal, in the form that the sender asked for."""
    refusal = count_wrong_code(refusal)
    message = " ".join(explain_all(refusal))
    if wants_json():
        response = jsonify(error=refusal.error, message=message, field=refusal.field)
    else:
        is_a_tap = (
            request.endpoint == "tables.log_action"
            and refusal.error in ANSWERABLE
            and not g.get("from_another_site")
        )
        code, sent = (request.view_args or {}).get("code"), form_fields(request.form) if is_a_tap else {}
        values = {"refusal": refusal, "message": message, "code": code, "sent": sent}
        values["club_code"] = club_code = read_code((request.view_args or {}).get("club") or "")
        values["way_back"] = _way_back(refusal, code, club_code, (request.view_args or {}).get("event_id"))
        template = "_refusal.html" if wants_fragment() else "site/error.html"
        response = make_response(
            render_template(template, **values, question=sent and _question(refusal, code))
        )
    response.status_code = status or STATUS[refusal.error]
    if refusal.error in RETRY_SECONDS:
        response.headers["Retry-After"] = str(RETRY_SECONDS[refusal.error])
    return response


def _way_back(refusal: Refusal, code: str | None, club_code: str, event_id: int | None) -> Link:
    """The link to the event, club or table that the request was about if that can be opened, or else home."""
    if club_code and event_id and refusal.reason not in (*NO_CLUB_TO_OPEN, "event_unknown"):
        event = url_for("club.events.pages.show", club=club_code, event_id=event_id)
        return Link(event, _("Back to the event"))
    if club_code and refusal.reason not in NO_CLUB_TO_OPEN:
        return Link(url_for("club.front.show", club=club_code), _("Back to the club"))
    if code and refusal.reason not in NO_TABLE_TO_OPEN:
        return Link(url_for("tables.show", code=code), _("Back to the table"))
    return Link(url_for("home.home"), _("To the home page"))


def _question(refusal: Refusal, code: str | None) -> Question:
    if code and refusal.error != "unavailable":
        with suppress(Refusal):
            me = ViewerAtTable(store().load(code), Viewer.asking())
            return refused_taps.ask_about(me, presenter_of(me.table), refusal, read_form(request.form))
    return Question([Answer(_("Try again"))])


def _refuse_request(error: HTTPException) -> Response:
    """The response for one of Flask's own errors. Flask has already logged the cause of a 500."""
    match error.code:
        case 404 | 405:
            return refuse(NotFound("page_unknown"), error.code)
        case 413:
            return refuse(too_large())
        case 500:
            return refuse(Failure("server_error"))
        case _:
            return refuse(Invalid("body_unreadable"), error.code)


def too_large() -> TooLarge:
    most = guards.body_limit(request.path)
    if guards.is_an_upload(request.path) and request.path != guards.IMPORT_PATH:
        return files.too_large()
    if most > guards.MAX_BODY_BYTES:
        return TooLarge("file_too_large", "file", most=most // 2**20)
    return TooLarge("body_too_large", most=most // 2**10)


def init_app(app: Flask) -> None:
    app.register_error_handler(Refusal, refuse)
    app.register_error_handler(HTTPException, _refuse_request)
