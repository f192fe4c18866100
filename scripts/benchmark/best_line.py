"""How long the best line takes to answer, in the edition with the most ways to drive a turn."""

import time
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from rules.rallyman.driving.road import MOST_SPACES
from scripts.benchmark.report import Report
from scripts.benchmark.wire import Client
from tests.running import Server

ROADS, USUAL_SPACES, AT_ONCE_MILLISECONDS = 10, 200, 500


async def best_line(folder: Path, report: Report) -> None:
    random, medians = Random(1), {}
    with Server(folder / "data") as server:
        for spaces in (USUAL_SPACES, MOST_SPACES):
            times = []
            for _ in range(ROADS):
                query = urlencode({"edition": "gt", "road": "".join(random.choices("......234", k=spaces))})
                began = time.perf_counter()
                await Client(server.port).ask(f"/rallyman/plan?{query}", headers="")
                times.append((time.perf_counter() - began) * 1000)
            medians[spaces] = report.times(f"a road of {spaces} spaces", times)
    report.target("The best line's page for a usual road, ms", medians[USUAL_SPACES], AT_ONCE_MILLISECONDS)
