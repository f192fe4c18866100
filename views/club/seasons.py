"""A season's page with its chart, and setting one up."""

from functools import partial
from math import ceil

from flask import request
from flask.typing import ResponseReturnValue

from models.club.saved_club import SavedClub
from models.club.tables import up_to_date
from rules.club import seasons
from rules.club.forms import SCALE, NewSeason
from rules.club.seasons import Standings
from rules.club.stored import Season
from rules.colours import Colour
from rules.fields import parse
from views.club import changed_fields, replies, words
from views.club.season_grid import season_grid
from views.http.form_errors import FormError
from views.http.request_body import read_body, wants_fragment
from views.sharing import charts
from views.words.names import isolated, shortened

blueprint = replies.club_routes("seasons")
ROUNDS_A_PAGE, ROUNDS_IN_A_CHART = 16, 30
INKS: tuple[Colour, ...] = ("yellow", "blue", "red", "green", "purple", "orange")


def title_race(standings: Standings, width: int = 272, height: int = 220) -> charts.Lines | None:
    """The leaders' points round by round. A long season is drawn at even steps.

    The usual width is what the narrowest phone has room for, so the chart's text is never scaled down.
    """
    count = len(standings.rounds)
    if count < 2:
        return None
    steps = min(count, ROUNDS_IN_A_CHART)
    after = [count * step // steps for step in range(steps + 1)]
    # The points are negated, as a chart has its lowest value on top.
    values = {
        (ink, isolated(shortened(row.member.name))): [
            -max(0, round(standings.points_after(row, rounds))) for rounds in after
        ]
        for ink, row in zip(INKS, standings.rows, strict=False)
    }
    most = max(1, ceil(standings.rows[0].points))
    step = next(size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 5 >= most)
    ticks = range(-step * -(-most // step), 1, step)
    return charts.lines(
        values, [str(rounds or "") for rounds in after], ticks, lambda v: str(-v), width, height
    )


@blueprint.get("/seasons/<int:season_id>")
def show(club: str, season_id: int) -> ResponseReturnValue:
    """A season's page. It polls with the club's version as `mark`, and gets 204 while that is unchanged."""
    saved_club = up_to_date(club)
    if wants_fragment() and request.args.get("mark") == str(saved_club.version):
        return "", 204
    standings = seasons.standings(saved_club.club, saved_club.club.season(season_id))
    last = min(max(1, request.args.get("to", len(standings.rounds), type=int)), len(standings.rounds))
    shown = range(max(0, last - ROUNDS_A_PAGE), last)
    return replies.page(
        "season",
        saved_club,
        grid=season_grid(saved_club.club, standings, shown),
        chart=title_race(standings),
        step=ROUNDS_A_PAGE,
        last_asked_for=last if "to" in request.args else None,
    )


@blueprint.get("/seasons/new", defaults={"season_id": None})
@blueprint.get("/seasons/<int:season_id>/change")
def form(club: str, season_id: int | None) -> str:
    return _form(season_id, replies.club_for_keeper(club))


def _form(season_id: int | None, saved_club: SavedClub, fault: FormError | None = None) -> str:
    first, last = saved_club.today.replace(month=1, day=1), saved_club.today.replace(month=12, day=31)
    blank = Season(0, str(first.year), words.games(saved_club.club)[0][0], first, last, SCALE)
    season = saved_club.club.season(season_id) if season_id else blank
    shown = _fields(season)
    form, was = request.form or shown | request.args.to_dict(), changed_fields.opened_with(shown, fault)
    return replies.page("season_form", saved_club, fault, season_id=season_id, form=form, was=was)


def _fields(season: Season) -> dict[str, str]:
    return {
        "name": season.name,
        "game": season.game,
        "from": str(season.first or ""),
        "to": str(season.last or ""),
        "points": ", ".join(map(str, season.points)),
        "best": str(season.best or ""),
    }


@blueprint.post("/seasons", defaults={"season_id": None})
@blueprint.post("/seasons/<int:season_id>")
def save(club: str, season_id: int | None) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        body = replies.with_chosen_game(read_body())
        if season_id and "_was.name" in request.form:
            now = _fields(up_to_date(club).club.season(season_id))
            fields = changed_fields.merged({name: str(body.get(name, "")) for name in now}, now)
            body = {name: value for name, value in fields.items() if value}
        given = parse(NewSeason, body)
        saved_club = replies.edit(club, lambda current_club: seasons.save(current_club, given, season_id))
        return replies.done(
            saved_club, f"/seasons/{season_id or max(saved_club.club.seasons)}", 200 if season_id else 201
        )

    return replies.change_or_show_form(club, work, partial(_form, season_id))


@blueprint.post("/seasons/<int:season_id>/delete")
def delete(club: str, season_id: int) -> ResponseReturnValue:
    return replies.done(replies.edit(club, lambda current_club: seasons.delete(current_club, season_id)))
