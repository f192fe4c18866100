"""Starting a club, and its front page."""

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from models.club import keeping
from models.club.store import clubs
from models.club.tables import up_to_date, waiting_for_room
from rules.club import members, seasons
from rules.club.forms import NewClub
from rules.fields import parse
from rules.refusal import Refusal
from views import passphrase, qr
from views.address import public_url
from views.bodies import read_body, wants_json
from views.club import door, replies
from views.club.seatings import all_open
from views.home import home_page
from views.phone import opener, phone

founding = Blueprint("founding", __name__)
blueprint = replies.club_routes("front")


@founding.post("/clubs")
def found() -> ResponseReturnValue:
    try:
        passphrase.require_given()
        given = parse(NewClub, read_body())
        return replies.founded(keeping.found(given.name, given.zone, phone(), opener(given.id, given.name)))
    except Refusal as refusal:
        if wants_json():
            raise
        return home_page(refusal)


@blueprint.get("")
def show(club: str) -> ResponseReturnValue:
    house = up_to_date(club)
    if wants_json():
        return jsonify(replies.state(house))
    book, evening = house.club, house.tonight
    listed = seasons.latest_first(book, house.today)
    running = [season for season in listed if season.covers(house.today)][:3] or listed[:1]
    return replies.page(
        "front",
        house,
        evening=evening,
        seatings=[seating for seating in all_open(house) if seating.table] if door.is_admitted(house) else [],
        standings=[seasons.standings(book, season) for season in running],
        other_seasons=[season for season in listed if season not in running],
        belongs=house.belongs(phone()),
        lookalikes=members.lookalikes(book) if house.is_keeper(phone()) else [],
        waiting=len(waiting_for_room(house)),
    )


@blueprint.get("/qr.svg")
def qr_code(club: str) -> Response:
    house = clubs().stored(club)
    if "night" in request.args:
        door.require_admitted(house)
    link = door.night_link(house) if "night" in request.args else f"{public_url()}/c/{house.code}"
    return Response(qr.as_svg(link), mimetype="image/svg+xml")
