"""The list of members, each one's page, and the keeper's changes to them."""

from functools import partial, reduce

from flask import request
from flask.typing import ResponseReturnValue

from models.club.saved_club import SavedClub
from models.club.tables import up_to_date
from rules.club import careers, members, seasons
from rules.club.forms import MemberFix, Merge, Named
from rules.fields import parse
from views.club import replies
from views.http.form_errors import FormError
from views.http.request_body import read_body

blueprint = replies.club_routes("members")
RESULTS_AT_FIRST, SEASONS_A_PAGE = 15, 8


def _list(saved_club: SavedClub, fault: FormError | None = None) -> str:
    club = saved_club.club
    gone = [member for member in club.members.values() if member.removed and not member.same_as]
    game = next(iter(club.games), "")
    ratings = careers.ratings(club, game)
    return replies.page(
        "members",
        saved_club,
        fault,
        lookalikes=members.lookalikes(club),
        gone=gone,
        game=game,
        ratings=ratings,
    )


def _one(member: int, saved_club: SavedClub, fault: FormError | None = None) -> str:
    club, person = saved_club.club, saved_club.club.member(member)
    driven, skipped = (
        seasons.of_member(club, person, saved_club.today),
        max(0, request.args.get("seasons", 0, type=int)),
    )
    shown = slice(skipped, skipped + SEASONS_A_PAGE)
    records = careers.route_records(club)
    all_standings = (seasons.standings(club, season) for season in driven[shown])
    return replies.page(
        "member",
        saved_club,
        fault,
        person=person,
        careers=careers.careers(club, person),
        standings=[
            (one.season, row) for one in all_standings for row in one.rows if row.member.id == person.id
        ],
        routes=[(own, records[route]) for route, own in careers.route_records(club, person).items()],
        others=[other for other in club.people if other != person],
        merged=members.merged_into(club, person),
        most=None if "all" in request.args else RESULTS_AT_FIRST,
        earlier_seasons=shown.stop if shown.stop < len(driven) else None,
    )


@blueprint.get("/members")
def index(club: str) -> str:
    return _list(up_to_date(club))


@blueprint.get("/members/<int:member>")
def show(club: str, member: int) -> str:
    return _one(member, up_to_date(club))


@blueprint.post("/members")
def add(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        body = read_body()
        typed = replies.split_names(body.pop("names", None))
        names = [parse(Named, one).name for one in [{"name": name} for name in typed] or [body]]
        return replies.done(
            replies.edit(club, lambda current_club: reduce(members.add, names, current_club)),
            "/members?added",
            201,
        )

    return replies.change_or_show_form(club, work, _list)


@blueprint.post("/members/<int:member>")
def change(club: str, member: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given = parse(MemberFix, read_body())
        saved_club = replies.edit(club, lambda current_club: members.fix(current_club, member, given))
        return replies.done(saved_club, "/members" if given.not_same_as else f"/members/{member}")

    return replies.change_or_show_form(club, work, partial(_one, member))


@blueprint.post("/merge")
def merge(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given = parse(Merge, read_body())
        saved_club = replies.edit(
            club, lambda current_club: members.merge(current_club, given.keep, given.drop)
        )
        return replies.done(saved_club, f"/members/{given.keep}")

    keep = request.form.get("keep", 0, type=int)
    return replies.change_or_show_form(club, work, partial(_one, keep) if keep else _list)
