"""The routes that share a table's results: as a picture for a group chat, and as a play for BG Stats."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from models.club.tables import up_to_date
from models.table.dates import dated
from models.table.store import store
from models.table.table import Table
from rules.club import tables
from rules.club.club import Club
from rules.club.seats import game_log_id_of
from rules.colours import Colour
from rules.game import Game
from rules.names import normalised
from rules.refusal import Damaged, NotFound
from views.club.exports import as_a_play
from views.http.phone import zone
from views.http.slow_routes import slow
from views.sharing import bgstats, pictures
from views.table import replies
from views.table.games import presenter_of
from views.words.days import day
from views.words.language import _
from views.words.names import name_of

blueprint = replies.table_routes("sharing")


@blueprint.get("/results.png", defaults={"card": False})
@blueprint.get("/card.png", defaults={"card": True})
@slow
def picture(code: str, card: bool) -> ResponseReturnValue:
    table = store().load(code)
    game, presenter, club = table.game, presenter_of(table), _club(table)
    positions, finished = presenter.standings(game), game.outcomes()
    names = [outcome.title for outcome in finished if outcome.title != game.settings.title]
    below = [day(table.created, table.zone or zone()), ", ".join(names)]
    if game.phase == "racing":
        positions = positions if game.parts_over else presenter.running_order(game)
        below[1] = _("%(part)s is under way", part=presenter.title_of(game.parts))
    if not (positions or card):
        raise NotFound("no_result_yet")
    if game.phase == "lobby":
        below[1] = _("Table %(code)s", code=code)
    box = presenter.box(finished[-1].box).name if finished else _(presenter.name)
    above = [part for part in (club.name if club else "", game.settings.title and box) if part]
    if table.is_in_a_tournament:
        positions = [replace(at, figure="") for at in positions]
    lines = [pictures.Line(at.rank, name_of(game, at.car), at.figure, at.note, at.car) for at in positions]
    heading = _("Join") if game.phase == "lobby" else _("Results")
    return pictures.picture(above or [heading], [game.settings.title, box], below, lines, card)


@blueprint.get("/bgstats")
def to_bgstats(code: str) -> ResponseReturnValue:
    table, race = store().load(code), request.args.get("race", "")
    game, club = table.game, _club(table)
    wanted = [one for one in dated(table, zone()) if race in ("", str(one.outcome.part))]
    if not (wanted and (places := (outcome := wanted[-1].outcome).among(game.people))):
        raise NotFound("no_result_yet", "race")
    # A club's result is preferred, as it has the members' ids and the keeper's fixes.
    if club and (result := tables.results_of(club, code).get(outcome.part)):
        return as_a_play(club, result)
    ids, scores = _player_ids(game), outcome.seconds or outcome.points
    players = [
        bgstats.Player(ids[car], game.drivers[car].name, at, scores.get(car)) for car, at in places.items()
    ]
    return bgstats.hand_over(
        bgstats.lasting_id(game_log_id_of(game), outcome.part),
        datetime.fromisoformat(wanted[-1].ended),
        table.zone or zone(),
        presenter_of(table).box(outcome.box),
        players,
        highest_wins=bool(outcome.points),
        board=outcome.title,
        location="",
    )


def _club(table: Table) -> Club | None:
    with suppress(Damaged, NotFound):
        return up_to_date(table.club).club if table.club else None
    return None


def _player_ids(game: Game[Any]) -> dict[Colour, str]:
    """Ids for BG Stats at a table with no club. They come from the name, and for namesakes the join order."""
    ids, earlier = dict[Colour, str](), Counter[str]()
    for car, driver in game.people.items():
        ids[car] = bgstats.lasting_id(normalised(driver.name), earlier[normalised(driver.name)])
        earlier[normalised(driver.name)] += 1
    return ids
