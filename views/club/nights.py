"""A club night: the deal, and finding one's table."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from models.club import nights
from models.club.house import Clubhouse
from models.club.store import clubs
from models.club.tables import up_to_date
from rules.club import evenings
from rules.club.forms import Deal, Move
from rules.club.stored import Member
from rules.fields import parse
from rules.refusal import Invalid, Refusal
from views.bodies import read_body
from views.club import door, replies
from views.club.seatings import as_dealt, seasons_tonight
from views.faults import Fault
from views.games import presenters
from views.phone import phone

blueprint = replies.club_routes("nights")


def _page(house: Clubhouse, fault: Fault | None = None) -> str:
    seatings = as_dealt(house)
    counts_for = seasons_tonight(house, seatings)
    return replies.page("night", house, fault, evening=house.tonight, seatings=seatings, seasons=counts_for)


def _ticks(house: Clubhouse, fault: Fault | None = None) -> str:
    before = house.club.evening
    came = {str(person.id) for seating in as_dealt(house) for person in seating.people}
    game = next((game for game in (before and before.game, *house.club.games) if game in presenters()), None)
    usual = {"game": game or next(iter(presenters())), "most": before.most if before else 6}
    ticked = set(request.form.getlist("came")) if request.form else came
    values = {"form": request.form or usual, "ticked": ticked, "namesakes": _namesakes(house)}
    return replies.page("deal", house, fault, evening=house.tonight, **values)


def _namesakes(house: Clubhouse) -> list[tuple[int, str, list[Member]]]:
    """Each typed name that may be a member's, with its place in the list and those members."""
    with suppress(Refusal):
        given = _deal_sent() if request.form else None
        found = evenings.namesakes(house.club, given).items() if given else ()
        return [(at, given.new[at - 1], people) for at, people in found if given]
    return []


def _deal_sent() -> Deal:
    """The form's answers about names hold only for the list that they were asked about."""
    body: dict[str, Any] = read_body()
    if isinstance(body.get("new"), str):
        body["new"] = replies.with_commas(body["new"])
    if request.form.get("_asked_about") not in (None, request.form.get("new")):
        body.pop("who", None)
    return parse(Deal, body)


@blueprint.get("/night")
def show(club: str) -> str:
    house = replies.kept(club)
    return _page(house) if house.tonight and "again" not in request.args else _ticks(house)


@blueprint.post("/night")
def deal(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given = _deal_sent()
        if given.game not in presenters():
            raise Invalid("field_not_choice", "game", choices=", ".join(presenters()))
        return replies.done(nights.deal(club, phone(), given), "/night")

    return replies.or_its_form(club, work, _ticks)


@blueprint.post("/night/move")
def move(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given, house = parse(Move, read_body()), up_to_date(club)
        person = house.club.member(given.member)
        for seating in as_dealt(house):
            if person in seating.seated and seating.number != given.table:
                raise Invalid("already_seated", "member", name=person.name, number=seating.number)
        return replies.done(replies.edit(club, lambda book: evenings.move(book, given)), "/night")

    return replies.or_its_form(
        club, work, lambda house, fault: (_page if house.tonight else _ticks)(house, fault)
    )


@blueprint.post("/night/close")
def close(club: str) -> ResponseReturnValue:
    return replies.done(replies.edit(club, lambda book: replace(book, evening=None)))


@blueprint.get("/table")
def my_table(club: str) -> ResponseReturnValue:
    """Where the night's QR code leads. A phone that the club knows goes straight on."""
    house = up_to_date(club)
    if not (tables := as_dealt(house)):
        return redirect(f"/c/{club}", 303)
    if not door.is_admitted(house):
        return replies.page("night_code", house), 403
    person = None if "pick" in request.args else house.member_at(phone())
    opened = [(seating.people, seating.table) for seating in tables if seating.table]
    driving = (table for _people, table in opened if person and table.seat(phone()).cars)
    for table in (*(table for people, table in opened if person in people), *driving):
        return redirect(f"/t/{table.code}", 303)
    return replies.page("find_table", house, seatings=tables, is_open=bool(opened), person=person)


@blueprint.post("/table")
def say_who_i_am(club: str) -> ResponseReturnValue:
    """The phone is that member's from now on."""
    door.require_admitted(house := up_to_date(club))
    person = house.club.member(request.form.get("member", 0, type=int))
    clubs().change(club, lambda latest: latest.with_device(phone(), member=person.id))
    tables = (one.table for one in as_dealt(house) if one.table and person in one.people)
    return redirect(next((f"/t/{table.code}" for table in tables), f"/c/{club}/table"), 303)
