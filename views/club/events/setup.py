"""Starting an event, with or without a club, and changing, closing or deleting one."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.club import events
from models.club.saved_club import SavedClub
from models.time_zones import current_playing_day
from rules.club.club import Club
from rules.club.events import organising
from rules.club.events.forms import Closing, NewRally, RallyChange, TournamentForm
from rules.club.stored_events import Event, Tournament
from rules.fields import parse
from rules.refusal import Invalid, Refusal
from views.club import replies as club_replies
from views.club import words as club_words
from views.club.events import format_form, replies
from views.club.events.state import state
from views.http import passphrase, passphrase_page
from views.http.form_errors import FormError
from views.http.phone import opener, phone, zone
from views.http.request_body import Form, read_body, wants_fragment, wants_json
from views.table.games import presenters
from views.words.language import _

without_a_club = Blueprint("new", __name__)
blueprint = club_replies.club_routes("setup")
AN_EVENT = "/events/<int:event_id>"
KINDS = ("tournament", "rally")
DAYS_TO_DRIVE = 6


def _is_the_form() -> bool:
    """Whether the request comes from our own form, whose fields differ from the interface's."""
    return "_form" in request.values


def _games(saved_club: SavedClub | None) -> list[tuple[str, str]]:
    """The games to choose from. Those that are raced against other cars come first."""
    own = sorted(presenters().values(), key=lambda presenter: presenter.rules.is_timed)
    games = [*(presenter.id for presenter in own), *(saved_club.club.games[:10] if saved_club else ())]
    return [(game, club_words.game_name(game)) for game in dict.fromkeys(games)]


def _tournament_values(saved_club: SavedClub | None, form: Form) -> dict[str, Any]:
    presenter = presenters().get(form.get("game", ""))
    return {
        "form": form,
        "games": _games(saved_club),
        "preview": format_form.preview(form),
        "tracks": presenter.titles if presenter else (),
        "has_legends": bool(presenter and "fill_grid" in presenter.rules.action_types),
    }


def _new_form(kind: object, saved_club: SavedClub | None, fault: FormError) -> str:
    sent: Form | None = (request.form or request.args) if _is_the_form() else None
    values: dict[str, Any] = {"saved_club": saved_club, "fault": fault}
    if kind != "rally":
        form = format_form.following(sent) if sent else format_form.blank(_games(saved_club)[0][0])
        return render_template(
            "club/events/new_tournament.html", **values, **_tournament_values(saved_club, form)
        )
    presenter = presenters()[events.timed_game().id]
    today = current_playing_day(saved_club.club.zone if saved_club else zone())
    form = sent or presenter.settings_to_form(presenter.rules.set_up({}, presenter.rules.rulebook))
    if not sent:
        form.update({"_name": _("Rally of the week"), "_closes": str(today + timedelta(days=DAYS_TO_DRIVE))})
    values |= {"presenter": presenter, "table": None, "form": form, "today": today}
    return render_template("club/events/new_rally.html", **values, **vars(presenter.setup_values(form, None)))


@without_a_club.get("/events/new", defaults={"club": None})
@blueprint.get("/events/new")
def form(club: str | None) -> ResponseReturnValue:
    if club is None and passphrase.is_locked_out() and not wants_fragment():
        return passphrase_page.page(request.full_path.rstrip("?"))
    saved_club = None if club is None else club_replies.club_for_keeper(club)
    return _new_form(request.args.get("_form") or request.args.get("kind"), saved_club, FormError())


def _new_event() -> TournamentForm | NewRally:
    if request.form.get("_form") == "rally":
        settings = presenters()[events.timed_game().id].settings_from_form(request.form, None)
        own = {name: value for name in ("name", "closes", "id") if (value := request.form.get(f"_{name}"))}
        return parse(NewRally, {"kind": "rally", "settings": settings, **own})
    if _is_the_form():
        return format_form.parsed(format_form.from_form(format_form.following(request.form)))
    if (body := read_body()).get("kind") not in KINDS:
        raise Invalid("field_not_choice", "kind", choices=", ".join(KINDS))
    return parse(NewRally, body) if body["kind"] == "rally" else format_form.parsed(body)


@without_a_club.post("/events", defaults={"club": None})
@blueprint.post("/events")
def create(club: str | None) -> ResponseReturnValue:
    known = None if club is None else club_replies.club_for_keeper(club)
    try:
        if club is None:
            passphrase.require_given()
        given = _new_event()
        saved_club, event = events.create(club, given, phone(), opener(given.id, given))
    except Refusal as refusal:
        if wants_json() or not _is_the_form():
            raise
        fault = FormError(refusal)
        return _new_form(request.form.get("_form"), known, fault), fault.status
    path = f"/c/{saved_club.code}/events/{event.id}"
    return (
        (jsonify(state(saved_club, event)), 201, {"Location": path}) if wants_json() else redirect(path, 303)
    )


def _settings_page(saved_club: SavedClub, event: Event, fault: FormError | None = None) -> str:
    sent: Form | None = (request.form or request.args) if _is_the_form() else None
    if isinstance(event, Tournament):
        values = _tournament_values(
            saved_club, sent or format_form.to_form(event.name, event.game, event.format)
        )
    else:
        values = {"form": sent or {"name": event.name, "closes": str(event.closes)}}
    is_over = organising.phase(saved_club.club, event) == "finished"
    return replies.page("settings", saved_club, event, fault, is_over=is_over, **values)


@blueprint.get(f"{AN_EVENT}/settings")
def settings(club: str, event_id: int) -> str:
    return _settings_page(*replies.for_keeper(club, event_id))


def _changed(now: Club, event: Event) -> Event:
    if isinstance(event, Tournament):
        body = format_form.from_form(request.form) if _is_the_form() else read_body()
        return organising.changed_tournament(now, event, format_form.parsed(body, event))
    given = parse(RallyChange, {"name": event.name, "closes": event.closes, **read_body()})
    return organising.changed_rally(event, given, current_playing_day(now.zone))


def _organise(club: str, event_id: int, edit: Callable[[Club, Event], Event]) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        events.organise(club, phone(), lambda now: edit(now, now.event(event_id)))
        return replies.done(club, event_id)

    return replies.change_or_show(club, event_id, work, _settings_page)


@blueprint.post(AN_EVENT)
def change(club: str, event_id: int) -> ResponseReturnValue:
    return _organise(club, event_id, _changed)


@blueprint.post(f"{AN_EVENT}/close")
def close(club: str, event_id: int) -> ResponseReturnValue:
    def closed(now: Club, event: Event) -> Event:
        return organising.close(event, parse(Closing, read_body()).closed, current_playing_day(now.zone))

    return _organise(club, event_id, closed)


@blueprint.post(f"{AN_EVENT}/delete")
def delete(club: str, event_id: int) -> ResponseReturnValue:
    return club_replies.done(events.organise(club, phone(), lambda now: organising.delete(now, event_id)))
