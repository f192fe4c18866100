"""Drawing every round of a large tournament."""

import time
from pathlib import Path

from scripts.benchmark.report import Report
from scripts.benchmark.wire import Client
from tests.running import Server

PEOPLE, ROUNDS, MOST_SECONDS = 120, 12, 1


async def draws(folder: Path, report: Report) -> None:
    """At tables of nine, people must soon meet again, so the search for the best draw runs to its limit."""
    with Server(folder / "data") as server:
        keeper, slowest = Client(server.port), 0.0
        for size in (5, 9):
            plan: dict[str, object] = {"rounds": ROUNDS, "table_size": size, "cuts": []}
            made = await keeper.api("/events", {"kind": "tournament", "name": "Cup", "game": "heat", **plan})
            event, times = f"/c/{made['club']}/events/{made['id']}", []
            await keeper.api(f"{event}/entrants", {"names": [f"Driver {at}" for at in range(PEOPLE)]})
            for number in range(1, ROUNDS + 1):
                asked = time.perf_counter()
                state = await keeper.api(f"{event}/rounds", {"round": number})
                times.append(time.perf_counter() - asked)
                for table in state["rounds"][-1]["tables"]:
                    places = [{"name": name, "place": at} for at, name in enumerate(table["names"], 1)]
                    await keeper.api(f"{event}/rounds/{number}/tables/{table['number']}", {"places": places})
            report.times(f"A round for {PEOPLE} people at tables of {size}", (1000 * one for one in times))
            slowest = max(slowest, *times)
        report.target(f"The slowest draw for {PEOPLE} people, seconds", slowest, MOST_SECONDS)
