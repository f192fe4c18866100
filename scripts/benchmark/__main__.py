"""Runs each comparison once, on loopback, and prints the ratios. Name some to run only those."""

import asyncio
import gc
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

import psutil

from rules.game_log import MAX_ENTRIES
from scripts.benchmark.best_line import best_line
from scripts.benchmark.club import seasons_page
from scripts.benchmark.events import draws
from scripts.benchmark.heavy import heavy_work
from scripts.benchmark.owner import owners_page
from scripts.benchmark.report import Report
from scripts.benchmark.routes import open_routes
from scripts.benchmark.tables import Players, Script
from scripts.benchmark.visit import first_visits
from scripts.benchmark.wire import Client
from server.launch import allow_many_connections
from tests.running import Server

RACES_A_NIGHT = 2
TURNS, WARM_UP, THINKING = 90, 10, 0.1
CORRECTIONS, IMPORTS = 40, 4
TABLES, TURN_SECONDS, HALL_TURNS = 100, 5, 12
SATURATED_MILLISECONDS = 1000
STEPS, TURNS_A_STEP = (25, 50, 75, 150, 200, 300, 400), 2


@cache
def night(times: int = 1) -> Script:
    """A normal night, or one that is so many times as long."""
    return Script.after(RACES_A_NIGHT) if times == 1 else Script.after(RACES_A_NIGHT * times + 1, seed=-1)


@contextmanager
def bare_app(folder: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "scripts.benchmark.bare", str(folder / "bare.sqlite3")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
        try:
            assert bare.stdout
            yield int(bare.stdout.readline())
        finally:
            bare.kill()


async def one_table_each(turns: int, *tables: Players) -> None:
    """They take turns, so that a busy moment on the machine falls on all of them alike."""
    for _ in range(turns):
        for table in tables:
            await table.take_a_turn(THINKING)


async def warmed_up(*tables: Players) -> None:
    await one_table_each(WARM_UP, *tables)
    for table in tables:
        table.milliseconds.clear()


async def single_tables(folder: Path, report: Report) -> None:
    scripts = night(), night(10)
    with Server(folder / "data") as server, bare_app(folder) as bare_port:
        bare = await Players(bare_port, night(), previews=False).follow()
        one, long = [await Players(server.port, script).sit_down() for script in scripts]
        await warmed_up(bare, one, long)
        await one_table_each(TURNS, bare, one, long)
        for table in (bare, one, long):
            table.leave()
    yardstick = report.times("the bare app", bare.milliseconds)
    usual, longer = (
        report.times(f"one table, {len(table.script.export['entries'])} entries", table.milliseconds)
        for table in (one, long)
    )
    report.times("a preview", one.preview_milliseconds)
    report.target("One table against the bare app, times", usual / yardstick, 3)
    report.target("Ten times the entries against a normal night, times", longer / usual, 1.5)


async def corrections(folder: Path, report: Report) -> None:
    scripts = night(), night(10)
    with Server(folder / "data") as server:
        one, long = [await Players(server.port, script).sit_down() for script in scripts]
        for _ in range(CORRECTIONS):
            for table in (one, long):
                await table.correct_a_turn(THINKING / 2)
        for table in (one, long):
            table.leave()
    for what, usual, longer in (
        ("undo", one.undo_milliseconds, long.undo_milliseconds),
        ("amendment", one.amend_milliseconds, long.amend_milliseconds),
    ):
        quick, slow = (
            report.times(f"an {what}", usual),
            report.times(f"an {what} at ten times the log", longer),
        )
        report.target(f"An {what} at ten times the log, times", slow / quick, 1.5)


async def imports(folder: Path, report: Report) -> None:
    file = json.dumps(night().repeated(MAX_ENTRIES)).encode()
    with Server(folder / "data") as server:
        table = await Players(server.port, night()).sit_down()
        await warmed_up(table)
        await one_table_each(TURNS // 3, table)
        quiet, table.milliseconds, began = table.milliseconds, [], time.monotonic()
        importing = asyncio.gather(*(Client(server.port).api("/import", file) for _ in range(IMPORTS)))
        # The taps are spread over the imports, as the race has only so many.
        while not importing.done() and len(table.milliseconds) < TURNS * 2 // 3:
            await table.take_a_turn(THINKING * 4)
        await importing
        table.leave()
    print(f"  {IMPORTS} imports of {len(file) / 1e6:.1f} MB each: {time.monotonic() - began:.1f} s")
    calm, busy = report.times("a quiet tap", quiet), report.times("a tap meanwhile", table.milliseconds)
    print(f"  the slowest tap meanwhile: {max(table.milliseconds):.0f} ms")
    report.target(f"A tap while {IMPORTS} large imports run, times", busy / calm, 5)


async def all_play(tables: list[Players], turns: int, server: Server) -> int:
    """Gives the server's peak memory."""
    random, began, peak = Random(1), time.monotonic(), 0

    async def play(table: Players) -> None:
        table.milliseconds.clear()
        table.preview_milliseconds.clear()
        # Every table is somewhere else in its five seconds, and drifts as people do.
        for turn in range(turns):
            await asyncio.sleep(began + (turn + random.random()) * TURN_SECONDS - time.monotonic())
            await table.take_a_turn(thinking=1)

    playing, process = asyncio.gather(*map(play, tables)), psutil.Process(server.process.pid)
    while not playing.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.wait([playing], timeout=0.1)
    playing.result()
    return peak


def medians(what: str, tables: list[Players], report: Report) -> tuple[float, float]:
    """Of the taps, and of the previews."""
    return (
        report.times(what, (time for table in tables for time in table.milliseconds)),
        report.times(
            f"a preview at {what}", (time for table in tables for time in table.preview_milliseconds)
        ),
    )


async def hall(folder: Path, report: Report) -> None:
    # Every table drives a race of its own, so that none finds its screens already drawn for another.
    tracks = cycle(("usa", "italy", "france", "great_britain"))
    scripts = [Script.after(RACES_A_NIGHT, seed, next(tracks)) for seed in range(1, TABLES + 1)]
    gc.freeze()
    with Server(folder / "data") as server:
        one = await Players(server.port, night()).sit_down()
        await warmed_up(one)
        # Half before the hall and half after it, as a shared machine's speed drifts.
        await one_table_each(TURNS // 2, one)
        tables = [await Players(server.port, script).sit_down() for script in scripts]
        peak = await all_play(tables, HALL_TURNS, server)
        await one_table_each(TURNS // 2, one)
        alone, found = (
            medians("one table", [one], report),
            {TABLES: medians(f"{TABLES} tables", tables, report)},
        )
        report.target(f"{TABLES} tables against one, times", found[TABLES][0] / alone[0], 2)
        report.target("Updates missed", sum(table.missed for table in (one, *tables)), 0)
        report.target(f"Peak memory with {TABLES * 6} phones, MB", peak / 1e6, 150)
        report.target("The largest update, kB", max(table.largest_update for table in tables) / 1e3, 15)
        for count in STEPS:
            # Drivers who wait this long for their previews slow down, so more tables would add no more load.
            so_far = (both for fewer, both in found.items() if fewer < count)
            if any(taps >= 2 * alone[0] or previews > SATURATED_MILLISECONDS for taps, previews in so_far):
                break
            while len(tables) < count:
                tables.append(await Players(server.port, scripts[len(tables) % TABLES]).sit_down())
            await all_play(tables[:count], TURNS_A_STEP, server)
            found[count] = medians(f"{count} tables", tables[:count], report)
        for at, what in enumerate(("A tap's", "A preview's")):
            doubled = min((count for count, both in found.items() if both[at] >= 2 * alone[at]), default=None)
            print(f"{what} median has doubled at {doubled or f'more than {max(found)}'} tables")
        for table in (one, *tables):
            table.leave()


PARTS: dict[str, Callable[[Path, Report], Awaitable[None]]] = {
    "single": single_tables,
    "visit": first_visits,
    "corrections": corrections,
    "imports": imports,
    "owner": owners_page,
    "club": seasons_page,
    "draw": draws,
    "line": best_line,
    "heavy": heavy_work,
    "routes": open_routes,
    "hall": hall,
}


async def measure(names: list[str], report: Report) -> None:
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            await asyncio.wait_for(PARTS[name](Path(folder), report), 1200)


def main() -> None:
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    allow_many_connections()
    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("Times are the median / 95th percentile. A tap's is from its POST to the last of six phones.")
    report = Report()
    asyncio.run(measure(sys.argv[1:] or list(PARTS), report))
    sys.exit(bool(report.missed))


main()
