"""Starting a club, and its front page."""

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from models.club import manage
from models.club.store import clubs
from models.club.tables import up_to_date, waiting_for_room
from rules.club import members, seasons
from rules.club.forms import NewClub
from rules.fields import parse
from rules.refusal import Refusal
from views.club import access, replies
from views.club.events.listing import listed_events
from views.club.leaders import leaders
from views.club.tonights_tables import all_open, seating_of
from views.http import passphrase, qr
from views.http.address import public_url
from views.http.phone import opener, phone
from views.http.request_body import read_body, wants_json
from views.site.home import your_clubs

founding = Blueprint("founding", __name__)
blueprint = replies.club_routes("front")
SEASONS_SHOWN, RESULTS_SHOWN = 3, 4


@founding.post("/clubs")
def found_club() -> ResponseReturnValue:
    try:
        passphrase.require_given()
        given = parse(NewClub, read_body())
        return replies.founded(
            manage.found_club(given.name, given.zone, phone(), opener(given.id, given.name))
        )
    except Refusal as refusal:
        if wants_json():
            raise
        return your_clubs(refusal)


@blueprint.get("")
def show(club: str) -> ResponseReturnValue:
    saved_club = up_to_date(club)
    if wants_json():
        return jsonify(replies.state(saved_club))
    current_club, you = saved_club.club, saved_club.member_at(phone())
    listed = seasons.latest_first(current_club, saved_club.today)
    running = [season for season in listed if season.covers(saved_club.today)][:SEASONS_SHOWN] or listed[:1]
    seatings = all_open(saved_club) if access.is_admitted(saved_club) else []
    return replies.page(
        "front",
        saved_club,
        club_night=saved_club.tonight,
        your_table=seating_of(you, seatings),
        open_tables=[seating for seating in seatings if seating.table],
        running_seasons=[leaders(current_club, season, you) for season in running],
        latest_results=current_club.history[-RESULTS_SHOWN:][::-1],
        other_seasons=[season for season in listed if season not in running],
        events=listed_events(saved_club, phone()),
        belongs=saved_club.belongs(phone()),
        lookalikes=members.lookalikes(current_club) if saved_club.is_keeper(phone()) else [],
        waiting=len(waiting_for_room(saved_club)),
    )


@blueprint.get("/qr.svg")
def qr_code(club: str) -> Response:
    saved_club = clubs().stored(club)
    if "night" in request.args:
        access.require_admitted(saved_club)
    link = access.night_link(saved_club) if "night" in request.args else f"{public_url()}/c/{saved_club.code}"
    return Response(qr.as_svg(link), mimetype="image/svg+xml")
