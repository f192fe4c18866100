"""The owner's page on a server with few tables, and on one with many."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from models.table.export import export_game_log
from rules.rallyman.game import Rally
from scripts.benchmark.report import Report
from scripts.benchmark.wire import Client
from tests.running import Server
from views.table import demo

FEW, MANY, VISITS = 20, 2000, 40


def _nights(count: int) -> Iterator[object]:
    """Finished rallies of a club of 40, on 30 routes."""
    random, cars = Random(1), list(demo.DRIVERS)[:4]
    for seed in range(count):
        night = demo.seated(Rally, {"stages": [{"route": f"Route {random.randrange(30)}"}]}, cars)
        for car, member in zip(cars, random.sample(range(40), len(cars)), strict=True):
            night = demo.play(night, "rename", car=car, name=f"Member {member}")
            night = demo.play(night, "tally", car=car, time=random.randint(200, 400))
        yield {**json.loads(export_game_log(night)), "seed": seed}


async def owners_page(folder: Path, report: Report) -> None:
    with Server(folder / "few") as few, Server(folder / "many") as many:
        owners = {FEW: Client(few.port), MANY: Client(many.port)}
        for (count, owner), server in zip(owners.items(), (few, many), strict=True):
            await owner.ask(server.owner_path)
            for night in _nights(count):
                await owner.api("/import", night)
        times: dict[int, list[float]] = {count: [] for count in owners}
        for _ in range(VISITS):
            for count, owner in owners.items():
                asked = time.perf_counter()
                await owner.ask("/owner", headers="")
                times[count].append((time.perf_counter() - asked) * 1000)
    quick, slow = (report.times(f"the owner's page, {count} tables", times[count]) for count in owners)
    print(f"  its first visit, which adds up the records: {times[FEW][0]:.0f} and {times[MANY][0]:.0f} ms")
    report.target(f"The owner's page with {MANY} tables against {FEW}, times", slow / quick, 2)
