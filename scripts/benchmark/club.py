"""A season's page in a club with few results, and in one with many."""

import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

from scripts.benchmark.report import Report
from scripts.benchmark.wire import Client
from tests.running import Server

FEW, MANY, VISITS = 200, 2000, 40
MEMBERS, TABLES, DRIVERS = 40, 4, 6
LAST_NIGHT = date(2026, 12, 18)
A_YEAR, ALL_TIME = 10**6, 10**6 + 1


def _club(count: int) -> dict[str, Any]:
    """Four tables a week. One season is its latest 50 weeks, and the other takes every result."""
    random, results = Random(1), list[object]()
    for week in range(count // TABLES):
        came, day = random.sample(range(1, MEMBERS + 1), TABLES * DRIVERS), LAST_NIGHT - timedelta(weeks=week)
        for table in range(TABLES):
            places = [{"member": member, "place": at} for at, member in enumerate(came[table::TABLES], 1)]
            results.append(
                {"id": 100 + len(results), "day": str(day), "game": "heat", "title": "", "places": places}
            )
    season = {"game": "heat", "last": None, "points": [9, 6, 4, 3, 2, 1], "best": 20}
    year = {"id": A_YEAR, "name": "A year", "first": str(LAST_NIGHT - timedelta(weeks=49))}
    seasons = [season | year, season | {"id": ALL_TIME, "name": "All time", "first": None}]
    members = [{"id": at, "name": f"Member {at}"} for at in range(1, MEMBERS + 1)]
    book = {"name": "Club", "uid": str(count), "members": members, "seasons": seasons, "results": results}
    return {"format": "codriver-club", "version": 1, **book}


async def seasons_page(folder: Path, report: Report) -> None:
    with Server(folder / "data") as server:
        keeper = Client(server.port)
        codes = {count: (await keeper.api("/import", _club(count)))["code"] for count in (FEW, MANY)}
        for what, season, changed, is_a_target in (
            ("A year's season", A_YEAR, False, True),
            ("A year's season, just after a change", A_YEAR, True, True),
            ("A season of all results", ALL_TIME, False, True),
            ("A season of all results, just after a change", ALL_TIME, True, False),
        ):
            times: dict[int, list[float]] = {count: [] for count in codes}
            for visit in range(VISITS):
                for count, code in codes.items():
                    if changed:
                        await keeper.ask(f"/c/{code}/results/100", {"title": f"{season} {visit}"}, headers="")
                    asked = time.perf_counter()
                    await keeper.ask(f"/c/{code}/seasons/{season}", headers="")
                    times[count].append((time.perf_counter() - asked) * 1000)
            quick, slow = (report.times(f"{what}, {count} results", times[count]) for count in codes)
            if is_a_target:
                report.target(f"{what}, with {MANY} results against {FEW}, times", slow / quick, 2)
