"""Runs each comparison once, on loopback, and prints the ratios."""

import asyncio
import gc
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from scripts.benchmark.tables import Players, Script
from scripts.benchmark.wire import Client
from server.launch import allow_many_connections
from tests.running import Server

RACES_A_NIGHT = 2
TURNS, WARM_UP, THINKING = 90, 10, 0.1
TABLES, TURN_SECONDS, HALL_TURNS = 100, 5, 12


async def one_table_each(turns: int, *tables: Players) -> None:
    """They take turns, so that a busy moment on the machine falls on all of them alike."""
    for _ in range(turns):
        for table in tables:
            await table.take_a_turn(THINKING)


async def hall(port: int, scripts: list[Script], server: psutil.Process) -> tuple[list[Players], int]:
    tables = [await Players(port, script).sit_down() for script in scripts]
    random, began, peak = Random(1), time.monotonic(), 0

    async def play(table: Players) -> None:
        # Every table is somewhere else in its five seconds, and drifts as people do.
        for turn in range(HALL_TURNS):
            await asyncio.sleep(began + (turn + random.random()) * TURN_SECONDS - time.monotonic())
            await table.take_a_turn(thinking=1)

    playing = asyncio.gather(*map(play, tables))
    while not playing.done():
        peak = max(peak, server.memory_info().rss)
        await asyncio.wait([playing], timeout=0.1)
    playing.result()
    return tables, peak


async def first_visit(port: int, path: str) -> int:
    """A new phone's page with everything that it loads, and the first view of its stream."""
    phone = Client(port)
    page = await phone.ask(path, headers="")
    linked = {url.decode() for url in re.findall(rb'(?:src|href)="(/static/[^"]+)"', page.body)}
    files = [await phone.ask(url, headers="") for url in (*linked, "/static/vendor/inter-latin.woff2")]
    return sum(reply.on_the_wire for reply in (page, *files)) + len(
        await anext(phone.events(f"{path}/events"))
    )


def spread(*tables: Players) -> tuple[float, str]:
    times = [time for table in tables for time in table.milliseconds]
    return median(times), f"{median(times):.1f} / {quantiles(times, n=20)[-1]:.1f} ms over {len(times)} turns"


async def measure(port: int, bare_port: int, server: psutil.Process) -> bool:
    script, long_script = Script.after(RACES_A_NIGHT), Script.after(RACES_A_NIGHT * 10 + 1, seed=-1)
    # Every table plays races of its own, so that none finds its screens already drawn for another.
    tracks = cycle(("usa", "italy", "france", "great_britain"))
    scripts = [Script.after(RACES_A_NIGHT, seed, next(tracks)) for seed in range(1, TABLES + 1)]
    gc.freeze()
    bare = await Players(bare_port, script, previews=False).follow()
    one, long = [await Players(port, night).sit_down() for night in (script, long_script)]
    await one_table_each(WARM_UP, bare, one, long)
    for table in (bare, one, long):
        table.milliseconds.clear()
    # Half before the hall and half after it, as a shared machine's speed drifts.
    await one_table_each(TURNS // 2, bare, one, long)
    visit = await first_visit(port, one.path)
    many, peak = await hall(port, scripts, server)
    for table in many:
        table.leave()
    await one_table_each(TURNS // 2, bare, one, long)
    everyone = [bare, one, long, *many]

    entries = [len(night.export["entries"]) for night in (script, long_script)]
    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("From the POST to the last of six phones (median / 95th percentile):")
    print(f"  bare app: {spread(bare)[1]}")
    print(f"  one table, {entries[0]} entries: {spread(one)[1]}")
    print(f"  one table, {entries[1]} entries: {spread(long)[1]}")
    print(f"  {TABLES} tables: {spread(*many)[1]}")
    previews = [
        median(time for table in tables for time in table.preview_milliseconds) for tables in ([one], many)
    ]
    print(f"A preview's median: {previews[0]:.1f} ms at one table, {previews[1]:.1f} ms at {TABLES}")
    results = (
        ("One table against the bare app, times", spread(one)[0] / spread(bare)[0], 4),
        (f"{TABLES} tables against one, times", spread(*many)[0] / spread(one)[0], 2),
        ("Updates missed", sum(table.missed for table in everyone), 0),
        ("Ten times the entries against a normal night, times", spread(long)[0] / spread(one)[0], 1.5),
        (f"Peak memory with {TABLES * 6} phones, MB", peak / 1e6, 150),
        ("A phone's first visit, kB", visit / 1e3, 100),
        ("The largest update, kB", max(table.largest_update for table in everyone[1:]) / 1e3, 15),
    )
    for name, figure, target in results:
        print(f"{name}: {figure:.3g} (at most {target}){'' if figure <= target else '  MISSED'}")
    return all(figure <= target for _name, figure, target in results)


def main() -> None:
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        command = [sys.executable, "-m", "scripts.benchmark.bare", str(Path(folder) / "bare.sqlite3")]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
            try:
                assert bare.stdout
                run = measure(server.port, int(bare.stdout.readline()), psutil.Process(server.process.pid))
                met = asyncio.run(asyncio.wait_for(run, 600))
            finally:
                bare.kill()
    sys.exit(not met)


main()
