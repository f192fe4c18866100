"""A club night: the deal, finding one's table, and the big screen."""

from dataclasses import dataclass, replace
from random import SystemRandom

from flask import redirect, request
from flask.typing import ResponseReturnValue

from models.club.house import Clubhouse
from models.club.tables import open_now, tables_tonight, up_to_date
from models.days import evening_of
from models.rows import now
from models.table import Table
from rules.club import evenings, seasons
from rules.club.book import Evening, Member
from rules.club.forms import Deal, Move
from rules.fields import parse
from rules.refusal import Invalid
from views.bodies import read_body, wants_fragment
from views.club import replies
from views.club.seasons import title_race
from views.days import today
from views.faults import Fault
from views.games import presenter_of, presenters
from views.phone import phone, remember, remembered, zone
from views.presenter import Position
from views.regulars import recognised

blueprint = replies.club_routes("nights")
#: By the number of tables. They stand two abreast, and the chart takes the place that is left over.
CHART_SIZES = {0: (700, 480), 1: (380, 480), 3: (400, 230)}


@dataclass(frozen=True)
class Seating:
    """One of the night's tables."""

    number: int
    dealt: list[Member]
    #: None until it is opened, and once it is gone.
    table: Table | None
    #: Those who have not sat down at any of the night's tables.
    missing: list[Member]

    @property
    def positions(self) -> list[Position]:
        if self.table is None:
            return []
        game, presenter = self.table.game, presenter_of(self.table)
        found = presenter.running(game) if game.phase == "racing" else presenter.standings(game)
        return found or [Position(car, None) for car in game.drivers]


def tonight(house: Clubhouse) -> Evening | None:
    evening = house.club.evening
    return evening if evening and evening.day >= evening_of(now(), zone()) else None


def seatings(house: Clubhouse) -> list[Seating]:
    club, evening = house.club, tonight(house)
    if evening is None:
        return []
    tables = tables_tonight(house, evening) or [None] * len(evening.deal)
    seated = {club.find(driver.name) for table in tables if table for driver in table.game.people.values()}
    deal = (list(dict.fromkeys(map(club.who, dealt))) for dealt in evening.deal)
    return [
        Seating(number, dealt, table, [person for person in dealt if person not in seated])
        for number, (dealt, table) in enumerate(zip(deal, tables, strict=True), 1)
    ]


def _page(house: Clubhouse, fault: Fault | None = None) -> str:
    return replies.page("night", house, fault, evening=tonight(house), seatings=seatings(house))


def _ticks(house: Clubhouse, fault: Fault | None = None) -> str:
    evening, before = tonight(house), house.club.evening
    came = (
        {str(house.club.who(member).id) for dealt in evening.deal for member in dealt} if evening else set()
    )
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
        if isinstance(new := body.get("new"), str):
            body["new"] = [name.strip() for name in new.split(",") if name.strip()]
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
        given = parse(Move, read_body())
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
    if not (tables := seatings(house)):
        return redirect(f"/c/{club}", 303)
    if request.method == "POST":
        person: Member | None = house.club.member(request.form.get("member", 0, type=int))
        remember("name", person.name if person else "")
    else:
        person = None if "pick" in request.args else recognised(house, phone(), remembered("name"))
    opened = [(seating.dealt, seating.table) for seating in tables if seating.table]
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
    dealt = seatings(house)
    known = {seating.table.code for seating in dealt if seating.table}
    others = (table for table in open_now(club) if table.code not in known and table.game.drivers)
    tables = [
        *dealt,
        *(Seating(number, [], table, []) for number, table in enumerate(others, len(dealt) + 1)),
    ]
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
        is_a_night=bool(dealt),
        table=standings,
        chart=standings and len(tables) in CHART_SIZES and title_race(standings, *CHART_SIZES[len(tables)]),
        tonight=evening_of(now(), zone()),
    )
