"""A club night's pages: dealing the tables, and finding one's own table."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from models.club import night_tables
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import tables_of_the_club, up_to_date
from models.codes import find_code
from models.database.rows import now
from models.table.store import store
from models.table.table import Table
from rules.club import club_nights
from rules.club.forms import Deal, Move
from rules.club.stored import Member
from rules.fields import parse
from rules.refusal import Damaged, Invalid, NotFound, Refusal
from views.club import access, replies, words
from views.club.tonights_tables import as_dealt, seasons_tonight
from views.http.form_errors import FormError
from views.http.phone import phone
from views.http.request_body import read_body
from views.http.urls import url_for
from views.table.games import presenters

blueprint = replies.club_routes("nights")


def _page(saved_club: SavedClub, fault: FormError | None = None) -> str:
    seatings = as_dealt(saved_club)
    counts_for = seasons_tonight(saved_club, seatings)
    return replies.page(
        "night",
        saved_club,
        fault,
        club_night=saved_club.tonight,
        seatings=seatings,
        seasons=counts_for,
        earlier_setup=_earlier_setup(saved_club),
    )


def _earlier_setup(saved_club: SavedClub) -> dict[str, list[str]]:
    """The set-up form's fields as tonight's earlier tables had them, where they are not the usual ones.

    The link to the form carries them, so that dealing again does not mean setting up again.
    """
    club_night = saved_club.tonight
    if not club_night or club_night.tables or not (table := _latest_dealt_table(saved_club, club_night.game)):
        return {}
    presenter = presenters()[club_night.game]
    usual = presenter.settings_to_form(presenter.rules.set_up({}, presenter.rules.rulebook))
    earlier = presenter.settings_to_form(table.game.settings)
    return {name: values for name, values in earlier.lists() if values != usual.getlist(name)}


def _latest_dealt_table(saved_club: SavedClub, game: str) -> Table | None:
    """The table of this game that an earlier deal opened last, if that was this evening."""
    for code in reversed(tables_of_the_club(saved_club.code)):
        with suppress(Damaged, NotFound):
            table = store().load(code)
            if table.created < now() - night_tables.IDLE:
                return None
            if table.dealt and table.game.id == game:
                return table
    return None


def _deal_form(saved_club: SavedClub, fault: FormError | None = None) -> str:
    before = saved_club.club.club_night
    came = {str(person.id) for seating in as_dealt(saved_club) for person in seating.people}
    game = next(
        (game for game in (before and before.game, *saved_club.club.games) if game in presenters()), None
    )
    usual = {"game": game or next(iter(presenters())), "most": before.most if before else 6}
    ticked = set(request.form.getlist("came")) if request.form else came
    games = [(game, name) for game, name in words.games(saved_club.club) if game in presenters()]
    values = {"form": request.form or usual, "ticked": ticked, "namesakes": _namesakes(saved_club)}
    return replies.page("draw", saved_club, fault, club_night=saved_club.tonight, games=games, **values)


def _namesakes(saved_club: SavedClub) -> list[tuple[int, str, list[Member]]]:
    """Each typed name that may be a member's, with its index from 1 and the members that it may be."""
    with suppress(Refusal):
        given = _deal_sent() if request.form else None
        found = club_nights.namesakes(saved_club.club, given).items() if given else ()
        return [(at, given.new[at - 1], people) for at, people in found if given]
    return []


def _deal_sent() -> Deal:
    """The deal that was posted. Answers about names are dropped if the list of names has changed since."""
    body: dict[str, Any] = read_body()
    if isinstance(body.get("new"), str):
        body["new"] = replies.split_names(body["new"])
    if request.form.get("_asked_about") not in (None, request.form.get("new")):
        body.pop("who", None)
    return parse(Deal, body)


@blueprint.get("/night")
def show(club: str) -> str:
    saved_club = replies.club_for_keeper(club)
    return _page(saved_club) if saved_club.tonight and "again" not in request.args else _deal_form(saved_club)


@blueprint.post("/night")
def deal(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given = _deal_sent()
        if given.game not in presenters():
            raise Invalid("field_not_choice", "game", choices=", ".join(presenters()))
        return replies.done(night_tables.deal(club, phone(), given), "/night")

    return replies.change_or_show_form(club, work, _deal_form)


@blueprint.post("/night/move")
def move(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given, saved_club = parse(Move, read_body()), up_to_date(club)
        person = saved_club.club.member(given.member)
        for seating in as_dealt(saved_club):
            if person in seating.seated and seating.number != given.table:
                raise Invalid("already_seated", "member", name=person.name, number=seating.number)
        return replies.done(
            replies.edit(club, lambda current_club: club_nights.move(current_club, given)), "/night"
        )

    return replies.change_or_show_form(
        club, work, lambda saved_club, fault: (_page if saved_club.tonight else _deal_form)(saved_club, fault)
    )


@blueprint.post("/night/close")
def close(club: str) -> ResponseReturnValue:
    return replies.done(replies.edit(club, lambda current_club: replace(current_club, club_night=None)))


def _ask_for_tonights_code(saved_club: SavedClub) -> ResponseReturnValue:
    """The club's own code would only lead back here. Any other is taken as it is on the home page."""
    typed = request.args.get("code", "")
    if typed and find_code(typed) != saved_club.code:
        return redirect(url_for("home.join", code=typed), 303)
    return replies.page("night_code", saved_club, typed_club_code=bool(typed)), 403


@blueprint.get("/table")
def my_table(club: str) -> ResponseReturnValue:
    """The page that the club night's QR code leads to. A member's phone goes straight on to its table."""
    saved_club = up_to_date(club)
    if not (tables := as_dealt(saved_club)):
        return redirect(f"/c/{club}", 303)
    if not access.is_admitted(saved_club):
        return _ask_for_tonights_code(saved_club)
    person = None if "pick" in request.args else saved_club.member_at(phone())
    opened = [(seating.people, seating.table) for seating in tables if seating.table]
    driving = (table for _people, table in opened if person and table.seat(phone()).cars)
    for table in (*(table for people, table in opened if person in people), *driving):
        return redirect(f"/t/{table.code}", 303)
    return replies.page("find_table", saved_club, seatings=tables, is_open=bool(opened), person=person)


@blueprint.post("/table")
def say_who_i_am(club: str) -> ResponseReturnValue:
    """Remember which member this phone belongs to, and send it to that member's table."""
    access.require_admitted(saved_club := up_to_date(club))
    person = saved_club.club.member(request.form.get("member", 0, type=int))
    clubs().change(club, lambda latest: latest.with_device(phone(), member=person.id))
    tables = (one.table for one in as_dealt(saved_club) if one.table and person in one.people)
    return redirect(next((f"/t/{table.code}" for table in tables), f"/c/{club}/table"), 303)
