"""Exporting a club, a season or a result: as JSON, a spreadsheet, a page, a picture or a BG Stats play."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta

from flask import Response
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from heavy.write_workbook import Cell
from models.club.events import as_shown_to
from models.club.export import export, export_as_stored
from models.club.saved_club import SavedClub
from models.club.tables import up_to_date
from rules.club import seasons
from rules.club.club import Club
from rules.club.forms import SCALE
from rules.club.seasons import Standings
from rules.club.stored import FIRST_YEAR, LAST_YEAR, Result, Season
from rules.refusal import Damaged
from views.club import replies, words
from views.club.season_grid import season_grid
from views.club.seasons import title_race
from views.http.assets import STATIC, asset_text, style_sheets
from views.http.phone import phone
from views.http.slow_routes import slow
from views.sharing import bgstats, downloads, pictures
from views.table.games import presenters
from views.words.language import _, ngettext

blueprint = replies.club_routes("exports")
#: Standings have a column for this many of the latest rounds. The list of results is always whole.
MOST_ROUNDS = 100
#: Once a workbook has this many cells for rounds, older seasons get only their ranks and points.
MOST_ROUND_CELLS = 100_000


def _name(saved_club: SavedClub, suffix: str, what: str = "club") -> str:
    return f"codriver-{what}-{saved_club.today}.{suffix}"


@blueprint.get("/export.json")
@slow
def as_json(club: str) -> Response:
    try:
        saved_club = as_shown_to(club, phone())
        content = export(saved_club.club, phone())
        return downloads.download(_name(saved_club, "json"), content, "application/json")
    except Damaged:
        return downloads.download(f"codriver-damaged-{club}.json", export_as_stored(club), "application/json")


@blueprint.get("/export.csv")
@slow
def as_csv(club: str) -> Response:
    saved_club = up_to_date(club)
    return downloads.as_csv(_name(saved_club, "csv"), _results(saved_club.club, typed=False))


@blueprint.get("/export.xlsx")
@slow
def as_workbook(club: str) -> Response:
    current_club = (saved_club := up_to_date(club)).club
    sheets, room = [(_("Results"), _results(current_club, typed=True))], MOST_ROUND_CELLS
    for season in seasons.latest_first(current_club, saved_club.today):
        standings = seasons.standings(current_club, season)
        rounds = range(len(standings.rounds) if room > 0 else 0)[-MOST_ROUNDS:]
        sheets.append((season.name, _standings(standings, rounds)))
        room -= len(standings.rows) * len(rounds)
    return downloads.as_workbook(_name(saved_club, "xlsx"), sheets)


def _results(club: Club, typed: bool) -> Iterator[list[Cell]]:
    """The rows of all results. The result's id keeps two races of one day and name apart.

    Times are durations if `typed`, and otherwise seconds, for a CSV file.

    A race that scores nothing is left out, as it would score wherever the file is imported.
    """
    times = _("Time") if typed else _("Time (s)")
    yield [
        _("Date"),
        _("Game"),
        _("Race"),
        _("Driver"),
        _("Place"),
        times,
        _("Result id"),
        _("Own points"),
        _("Factor"),
    ]
    for result in filter(club.scores, club.history):
        game = words.game_with_its_edition(result)
        for person, at in club.places(result):
            seconds = timedelta(seconds=at.seconds) if typed and at.seconds and at.seconds > 0 else at.seconds
            race: list[Cell] = [result.day, game, result.title]
            factor = None if result.factor == 1 else result.factor
            yield [*race, person.name, at.place or _("DNF"), seconds, result.id, at.points, factor]


def _standings(standings: Standings, rounds: range) -> Iterator[list[Cell]]:
    """The rows of a season's sheet. The headings have no dates, so an import does not read them as races."""
    yield [_("Rank"), _("Name"), _("Points"), *(_("Round %(round)d", round=at + 1) for at in rounds)]
    for row in standings.rows:
        scores = (standings.scores(row).get(at) for at in rounds)
        yield [
            row.rank,
            row.member.name,
            row.points,
            *((score.place or _("DNF")) if score else None for score in scores),
        ]


@blueprint.get("/seasons/<int:season_id>/season.html")
@slow
def season_as_a_file(club: str, season_id: int) -> Response:
    saved_club = up_to_date(club)
    standings = seasons.standings(saved_club.club, saved_club.club.season(season_id))
    shown = range(len(standings.rounds))[-MOST_ROUNDS:]
    values = {
        "grid": season_grid(saved_club.club, standings, shown),
        "chart": title_race(standings),
        "style": _style(standings.season.game),
    }
    return downloads.download(
        _name(saved_club, "html", "season"),
        replies.page("season_file", saved_club, **values).encode(),
        "text/html",
    )


def _style(game: str) -> Markup:
    """The style sheets of a season's page, with the font in them."""
    themes = [presenters()[game].theme] if game in presenters() else []
    css = "".join(map(asset_text, style_sheets(["base", "club", *themes])))

    def inlined(link: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{b64encode((STATIC / link[1]).read_bytes()).decode()}")'

    return Markup(re.sub(r'url\("/static/(.+?)\?v=\w+"\)', inlined, css))


@blueprint.get("/card.png")
@slow
def club_as_a_card(club: str) -> Response:
    current_club = up_to_date(club).club
    members = ngettext("%(num)d member", "%(num)d members", len(current_club.people))
    return pictures.picture([], [current_club.name], [members], [], card=True)


@blueprint.get("/seasons/<int:season_id>/season.png", defaults={"card": False})
@blueprint.get("/seasons/<int:season_id>/card.png", defaults={"card": True})
@slow
def season_as_a_picture(club: str, season_id: int, card: bool) -> Response:
    current_club = up_to_date(club).club
    standings = seasons.standings(current_club, season := current_club.season(season_id))
    lines = [
        pictures.Line(
            row.rank,
            row.member.name,
            words.number(row.points),
            ngettext("%(num)d win", "%(num)d wins", row.wins) if row.wins else "",
        )
        for row in standings.rows
    ]
    above = [current_club.name, words.game_name(season.game)]
    return pictures.picture(above, [season.name], [words.so_far(standings)], lines, card)


@blueprint.get("/results/<int:result_id>/result.png", defaults={"card": False})
@blueprint.get("/results/<int:result_id>/card.png", defaults={"card": True})
@slow
def result_as_a_picture(club: str, result_id: int, card: bool) -> Response:
    current_club = up_to_date(club).club
    result = current_club.result(result_id)
    lines = [
        pictures.Line(at.place, person.name, words.time(at) if at.place else _("DNF"))
        for person, at in current_club.places(result)
    ]
    return pictures.picture(
        [current_club.name], [words.title(result)], words.when(result).split(" · "), lines, card
    )


@blueprint.get("/results/<int:result_id>/bgstats")
def to_bgstats(club: str, result_id: int) -> ResponseReturnValue:
    current_club = up_to_date(club).club
    return as_a_play(current_club, current_club.result(result_id))


def as_a_play(club: Club, result: Result) -> ResponseReturnValue:
    """Hand a result over to BG Stats. The scores are the times, or else the points that the result gave."""
    timed = all(at.seconds is not None for at in result.places if at.place)
    season = next(iter(seasons.of_result(club, result)), Season(0, "", "", None, None, SCALE))
    players = [
        bgstats.Player(
            bgstats.member_id(club, person),
            person.name,
            at.place,
            at.seconds if timed else season.score(result.finish(at)),
        )
        for person, at in club.places(result)
    ]
    played = result.played
    return bgstats.hand_over(
        bgstats.lasting_id(played.night, played.part) if played else bgstats.lasting_id(club.uid, result.id),
        _ended(club, result),
        club.zone,
        words.box(result),
        players,
        highest_wins=not timed,
        board=result.title,
        location=club.name,
    )


def _ended(club: Club, result: Result) -> datetime:
    """When a race ended by its table, or else noon of its day. An imported `ended` can be any text."""
    if result.played and not club.decision(result.id).day:
        with suppress(ValueError):
            if (ended := datetime.fromisoformat(result.played.ended)).year in range(FIRST_YEAR, LAST_YEAR):
                return ended.replace(tzinfo=None)
    return datetime.combine(result.day, time(12))
