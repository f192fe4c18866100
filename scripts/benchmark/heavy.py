"""The heaviest requests that the limits allow, and a tap beside them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, repeat
from pathlib import Path
from random import Random
from statistics import median

import psutil

from heavy.spreadsheet.files import MAX_BYTES
from scripts.benchmark import largest
from scripts.benchmark.report import Report
from scripts.benchmark.tables import Players, Script
from scripts.benchmark.wire import Client
from tests.running import Server

CALLERS, TURNS, THINKING = 32, 20, 0.1
JSON = "Accept: application/json\r\n"


async def seconds(client: Client, path: str, body: object = None, headers: str = "") -> float:
    """A refusal counts as an answer."""
    began = time.perf_counter()
    with suppress(RuntimeError):
        await client.ask(path, body, headers)
    return time.perf_counter() - began


async def heavy_work(folder: Path, report: Report) -> None:
    for part in (_a_crowd, _a_picture, _a_members_page, _spreadsheets):
        with Server(folder / part.__name__) as server:
            await part(server, report)


async def _a_crowd(server: Server, report: Report) -> None:
    async def call(paths: Iterator[str], headers: str) -> None:
        caller = Client(server.port)
        for path in paths:
            await seconds(caller, path, None, headers)

    async def taps(what: str) -> float:
        table.milliseconds.clear()
        for _ in range(TURNS):
            await table.take_a_turn(THINKING)
        return report.times(what, table.milliseconds)

    club = f"/c/{(await Client(server.port).api('/import', largest.club()))['code']}"
    table, random = await Players(server.port, Script.after(2)).sit_down(), Random(1)
    await taps("a tap while warming up")
    quiet = await taps("a quiet tap")
    for what, paths, headers in (
        (
            "the longest best line",
            (f"/rallyman/plan?edition=gt&road={largest.road(random)}" for _ in count()),
            "",
        ),
        ("the largest club as JSON", repeat(club), JSON),
    ):
        callers = [asyncio.create_task(call(paths, headers)) for _ in range(CALLERS)]
        await asyncio.sleep(2)
        busy = await taps("a tap meanwhile")
        for caller in callers:
            caller.cancel()
        report.target(f"A tap while {CALLERS} callers ask for {what}, times", busy / quiet, 3)
    table.leave()


async def _a_picture(server: Server, report: Report) -> None:
    client = Client(server.port)
    path = f"/t/{(await client.api('/import', largest.championship()))['code']}/card.png"
    server.kill()
    server.start()
    print(f"  after a start, with no worker yet: {await seconds(client, path):.2f} s")
    await client.ask(path)
    took = median([await seconds(client, path) for _ in range(5)])
    report.target(f"The picture of {largest.MANY_RACES} races, s", took, 0.5)


async def _a_members_page(server: Server, report: Report) -> None:
    client = Client(server.port)
    club = f"/c/{(await client.api('/import', largest.club()))['code']}"
    server.kill()
    server.start()
    print(f"  reading the largest club after a start: {await seconds(client, f'{club}/qr.svg'):.2f} s")
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    print(
        f"  a first member's page, which rates all races: {await seconds(client, f'{club}/members/2'):.2f} s"
    )
    await client.ask(f"{club}/name", {"name": "Changed"}, headers="")
    report.target(
        "The busiest member's page after a change, s", await seconds(client, f"{club}/members/1"), 1
    )
    report.target("The memory that both pages added, MB", (process.memory_info().rss - before) / 1e6, 50)


async def _spreadsheets(server: Server, report: Report) -> None:
    keeper, took = Client(server.port), {}

    async def new_club() -> str:
        return f"/c/{(await keeper.api('/clubs', {'name': 'Club'}))['code']}/import?game=heat"

    for sheets in (1, 30, 300, 900):
        path, content, began = await new_club(), largest.workbook(sheets), time.perf_counter()
        assert (await keeper.api(path, content))["added"] == sheets
        took[sheets] = time.perf_counter() - began
        print(f"  a workbook of {sheets} sheets: {took[sheets]:.2f} s")
    report.target("A sheet among 900 against one among 300, times", took[900] / took[300] / 3, 1.5)
    blank = await seconds(keeper, await new_club(), b"Date" + b"\n" * (MAX_BYTES - 5) + b"x", JSON)
    report.target("8 MB of blank lines, s", blank, 2)
