"""A club night: the deal, finding one's table, and the big screen."""

from dataclasses import replace
from random import SystemRandom

from flask import redirect, request
from flask.typing import ResponseReturnValue

from models.club.house import Clubhouse
from models.club.tables import up_to_date
from models.days import evening_of
from models.rows import now
from rules.club import evenings, seasons
from rules.club.book import Member
from rules.club.forms import Deal, Move
from rules.fields import parse
from rules.refusal import Invalid
from views.bodies import read_body, wants_fragment
from views.club import replies
from views.club.seasons import title_race
from views.club.seatings import all_open, as_dealt, tonight
from views.days import today
from views.faults import Fault
from views.games import presenters
from views.phone import phone, remember, remembered, zone
from views.regulars import recognised

blueprint = replies.club_routes("nights")
#: By the number of tables. They stand two abreast, and the chart takes the place that is left over.
CHART_SIZES = {0: (700, 480), 1: (380, 480), 3: (400, 230)}


def _page(house: Clubhouse, fault: Fault | None = None) -> str:
    return replies.page("night", house, fault, evening=tonight(house), seatings=as_dealt(house))


def _ticks(house: Clubhouse, fault: Fault | None = None) -> str:
    evening, before = tonight(house), house.club.evening
    came = {str(person.id) for seating in as_dealt(house) for person in seating.people}
    game = next((game for game in (before and before.game, *house.club.games) if game in presenters()), None)
    usual = {"game": game or next(iter(presenters())), "most": before.most if before else 6}
    ticked = set(request.form.getlist("came")) if request.form else came
    return replies.page("deal", house, fault, form=request.form or usual, ticked=ticked, evening=evening)


@blueprint.get("/night")
def show(club: str) -> str:
    house = replies.kept(club)
    return _page(house) if tonight(house) and "again" not in request.args else _ticks(house)


@blueprint.post("/night")
def deal(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        body = read_body()
        if isinstance(body.get("new"), str):
            body["new"] = replies.with_commas(body["new"])
        given, day = parse(Deal, body), evening_of(now(), zone())
        if given.game not in presenters():
            raise Invalid("field_not_choice", "game", choices=", ".join(presenters()))
        return replies.done(
            replies.edit(club, lambda book: evenings.deal(book, given, day, SystemRandom())), "/night"
        )

    return replies.or_its_form(club, work, _ticks)


@blueprint.post("/night/move")
def move(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given, house = parse(Move, read_body()), up_to_date(club)
        for seating in as_dealt(house):
            if (
                person := house.club.member(given.member)
            ) in seating.seated and seating.number != given.table:
                raise Invalid("already_seated", "member", name=person.name, number=seating.number)
        return replies.done(replies.edit(club, lambda book: evenings.move(book, given)), "/night")

    return replies.or_its_form(
        club, work, lambda house, fault: (_page if tonight(house) else _ticks)(house, fault)
    )


@blueprint.post("/night/close")
def close(club: str) -> ResponseReturnValue:
    return replies.done(replies.edit(club, lambda book: replace(book, evening=None)))


@blueprint.route("/table", methods=["GET", "POST"])
def my_table(club: str) -> ResponseReturnValue:
    """Where the night's QR code leads. A phone that the club knows goes straight on."""
    house = up_to_date(club)
    if not (tables := as_dealt(house)):
        return redirect(f"/c/{club}", 303)
    if request.method == "POST":
        person: Member | None = house.club.member(request.form.get("member", 0, type=int))
        remember("name", person.name if person else "")
    else:
        person = None if "pick" in request.args else recognised(house, phone(), remembered("name"))
    opened = [(seating.people, seating.table) for seating in tables if seating.table]
    driving = (table for _dealt, table in opened if table.seat(phone()).cars and person and not request.form)
    for table in (*driving, *(table for dealt, table in opened if person in dealt)):
        return redirect(f"/t/{table.code}", 303)
    if request.method == "POST":
        return redirect(f"/c/{club}/table", 303)
    return replies.page("find_table", house, seatings=tables, is_open=bool(opened), person=person)


@blueprint.get("/screen")
def screen(club: str) -> ResponseReturnValue:
    """It asks again every few seconds, with the mark of what it shows."""
    house = up_to_date(club)
    tables = [one for one in all_open(house) if one.number or one.positions]
    mark = "-".join(
        map(str, (house.version, len(tables), sum(one.table.version for one in tables if one.table)))
    )
    if wants_fragment() and request.args.get("mark") == mark:
        return "", 204
    playing = next((one.table.game.id for one in tables if one.table), None)
    season = seasons.current(house.club, today(), playing) or seasons.current(house.club, today())
    standings = seasons.standings(house.club, season) if season else None
    return replies.page(
        "_screen" if wants_fragment() else "screen",
        house,
        mark=mark,
        seatings=tables,
        is_a_night=bool(tonight(house)),
        table=standings,
        chart=standings and len(tables) in CHART_SIZES and title_race(standings, *CHART_SIZES[len(tables)]),
        tonight=evening_of(now(), zone()),
    )
