"""The largest inputs that the limits allow, or a share of them."""

import io
import json
from datetime import date, timedelta
from random import Random
from typing import Any

from xlsxwriter import Workbook

from models.table.export import export_game_log
from rules.club.stored import MAX_MEMBERS, MAX_PLACES_IN_ALL, MAX_RESULTS, MAX_SEASONS
from rules.heat.game import Championship
from rules.rallyman.driving.road import MOST_SPACES
from views.table import demo

FIRST_DAY = date(2000, 1, 1)
MANY_RACES = 500


def road(random: Random, share: float = 1) -> str:
    return "".join(random.choices("......234", k=round(MOST_SPACES * share)))


def club(share: float = 1) -> dict[str, Any]:
    """Every season takes nearly every result, and member 1 has driven in all of them."""
    random, members, results = Random(1), round(MAX_MEMBERS * share), round(MAX_RESULTS * share)

    def result(at: int) -> dict[str, Any]:
        came = random.sample(range(2, members + 1), MAX_PLACES_IN_ALL // MAX_RESULTS - 1)
        came.insert(random.randrange(len(came)), 1)
        places = [{"member": member, "place": place} for place, member in enumerate(came, 1)]
        day = str(FIRST_DAY + timedelta(at))
        return {"id": 10_000 + at, "day": day, "game": "heat", "title": "", "places": places}

    season = {"game": "heat", "last": None, "points": [9, 6, 4, 3, 2, 1]}
    return {
        **{"format": "codriver-club", "version": 2, "name": "Club", "uid": f"largest {share}"},
        "members": [{"id": at, "name": f"Member {at}"} for at in range(1, members + 1)],
        "seasons": [
            season | {"id": 5000 + at, "name": f"Season {at}", "first": str(FIRST_DAY + timedelta(at))}
            for at in range(round(MAX_SEASONS * share))
        ],
        "results": [result(at) for at in range(results)],
    }


def championship(share: float = 1) -> bytes:
    """Many races, each on a track with a long name of its own."""
    game_log = demo.seated(Championship, {}, list(demo.DRIVERS))
    for car in demo.DRIVERS:
        game_log = demo.play(game_log, "finish", car=car)
    file = json.loads(export_game_log(game_log))
    first = next(at for at, entry in enumerate(file["entries"]) if entry["kind"] == "start")
    entries, (start, *finishes) = file["entries"][:first], file["entries"][first:]
    settings = start["fact"]["settings"]
    for race in range(1, round(MANY_RACES * share) + 1):
        track = {**settings["track"], "id": f"own-{race}", "name": f"{race} ".ljust(40, "W")}
        renamed = {**start, "fact": {**start["fact"], "settings": {**settings, "track": track}}}
        entries += ({**entry, "fact": {**entry["fact"], "race": race}} for entry in (renamed, *finishes))
    numbered = [{**entry, "number": at} for at, entry in enumerate(entries, 1)]
    return json.dumps({**file, "entries": numbered}).encode()


def workbook(sheets: int, drivers: int = 6) -> bytes:
    """Each small sheet has a race of its own."""
    content = io.BytesIO()
    with Workbook(content) as book:
        for at in range(sheets):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Date", "Driver", "Place"])
            for place in range(1, drivers + 1):
                sheet.write_row(
                    place, 0, [str(FIRST_DAY + timedelta(at)), f"Member {(at + place) % 60}", place]
                )
    return content.getvalue()
