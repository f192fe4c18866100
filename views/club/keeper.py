"""The keeper's role, and the club's name, link and time zone."""

from dataclasses import replace

from flask import Response, redirect
from flask.typing import ResponseReturnValue

from models.club.manage import known_zone
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.time_zones import zone_names
from rules.club.forms import NewClub, NewZone
from rules.fields import parse
from views.club import replies
from views.http import qr
from views.http.address import public_url
from views.http.form_errors import FormError
from views.http.phone import phone
from views.http.request_body import read_body

blueprint = replies.club_routes("keeper")


def _link(saved_club: SavedClub) -> str:
    return f"{public_url()}/c/{saved_club.code}/keeper/{saved_club.keeper_key}"


def _page(saved_club: SavedClub, fault: FormError | None = None) -> str:
    return replies.page(
        "settings", saved_club, fault, link=_link(saved_club), zones=zone_names(saved_club.club.zone)
    )


@blueprint.get("/keeper")
def show(club: str) -> str:
    return _page(replies.club_for_keeper(club))


@blueprint.get("/keeper-qr.svg")
def qr_code(club: str) -> Response:
    return Response(qr.as_svg(_link(replies.club_for_keeper(club))), mimetype="image/svg+xml")


@blueprint.get("/keeper/<key>")
def become_keeper(club: str, key: str) -> ResponseReturnValue:
    """Make this device a keeper. The redirect takes the key out of the address bar."""
    clubs().change(club, lambda saved_club: saved_club.with_keeper(phone(), key))
    return redirect(f"/c/{club}")


@blueprint.post("/keeper/only")
def become_only_keeper(club: str) -> ResponseReturnValue:
    return replies.done(
        clubs().change(club, lambda saved_club: saved_club.with_only_keeper(phone())), "/keeper"
    )


@blueprint.post("/keeper/leave")
def step_down(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        return replies.done(clubs().change(club, lambda saved_club: saved_club.without_keeper(phone())))

    return replies.change_or_show_form(club, work, _page)


@blueprint.post("/link")
def new_link(club: str) -> ResponseReturnValue:
    return replies.done(clubs().with_a_new_code(club, phone()), "/keeper?relinked")


@blueprint.post("/zone")
def set_zone(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        zone = known_zone(parse(NewZone, read_body()).zone)
        return replies.done(
            replies.edit(club, lambda current_club: replace(current_club, zone=zone)), "/keeper"
        )

    return replies.change_or_show_form(club, work, _page)


@blueprint.post("/name")
def rename(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        name = parse(NewClub, read_body()).name
        return replies.done(replies.edit(club, lambda current_club: replace(current_club, name=name)))

    return replies.change_or_show_form(club, work, _page)
