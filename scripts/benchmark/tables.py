"""Six phones at a real Heat table, and how long a turn takes to reach the last of them."""

import asyncio
import json
import re
import secrets
import time
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, cast
from urllib.parse import urlencode

from models.table.export import export_game_log
from rules.game_log import GameLog
from rules.heat.game import Championship
from scripts.benchmark.wire import Client
from views.heat.demo import heat_turn
from views.table import demo

PATIENCE_SECONDS = 10
_VIEW = re.compile(rb'data-entry="(\d+)" data-draft="([^"]*)"')


@dataclass(frozen=True)
class Script:
    """A night so far, as an export, and the turns of the race that it has just started."""

    export: dict[str, Any]
    turns: list[dict[str, Any]]

    @classmethod
    def after(cls, races: int, seed: int = 0, track: str = "usa") -> "Script":
        game_log = _so_far(races, track)
        return cls(json.loads(export_game_log(game_log)), _raced(game_log, Random(seed))[1])

    def repeated(self, most_entries: int) -> dict[str, Any]:
        """The export, with its first race driven again and again."""
        entries = self.export["entries"]
        first, second = [at for at, entry in enumerate(entries) if entry["kind"] == "start"][:2]
        races = range(1, (most_entries - first) // (second - first) + 1)
        again = [{**e, "fact": {**e["fact"], "race": race}} for race in races for e in entries[first:second]]
        numbered = [{**entry, "number": at} for at, entry in enumerate([*entries[:first], *again], 1)]
        return {**self.export, "entries": numbered}


@cache
def _so_far(races: int, track: str) -> GameLog:
    random = Random(races)
    game_log = demo.seated(Championship, {"depth": "full", "track": track}, list(demo.DRIVERS))
    for _ in range(races):
        game_log = demo.play(_raced(game_log, random)[0], "start", order=list(demo.DRIVERS))
    return game_log


def _raced(game_log: GameLog, random: Random) -> tuple[GameLog, list[dict[str, Any]]]:
    turns = []
    while car := (game := cast(Championship, game_log.game)).race.next:
        turns.append(heat_turn(game, car, random))
        game_log = demo.play(game_log, **turns[-1])
    return game_log, turns


class Players:
    def __init__(self, port: int, script: Script, previews: bool = True) -> None:
        address = f"10.0.{secrets.randbelow(256)}.{secrets.randbelow(256)}"
        self.phones: dict[str, Client] = {car: Client(port, address) for car in demo.DRIVERS}
        self.script, self.previews, self.path = script, previews, "/t/BARE"
        self.turns = iter(script.turns)
        self.entry = self.missed = self.largest_update = 0
        self.milliseconds: list[float] = []
        self.preview_milliseconds: list[float] = []
        self.undo_milliseconds: list[float] = []
        self.amend_milliseconds: list[float] = []
        self._gears: dict[str, int] = {}
        self._seen: dict[str, int] = {}
        self._all_have_it: asyncio.Future[float] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    async def sit_down(self) -> "Players":
        """The first phone imports the night and is its host. Each then takes its car back."""
        host = self.phones["red"]
        state = await host.api("/import", self.script.export)
        self.path, self.entry = f"/t/{state['code']}", state["entry"]
        for car, phone in self.phones.items():
            tag = (await phone.api(f"{self.path}/claim", {"car": car}))["you"]["tag"]
            await host.api(f"{self.path}/answer", {"tag": tag, "approve": True})
        return await self.follow()

    async def follow(self) -> "Players":
        self._all_have_it = asyncio.get_running_loop().create_future()
        for car in self.phones:
            self._start(self._follow(car))
        await asyncio.wait_for(self._all_have_it, PATIENCE_SECONDS * 6)
        return self

    def leave(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def take_a_turn(self, thinking: float) -> None:
        """While thinking, the driver taps a gear, if it changes, and a speed. Each tap is a preview."""
        turn = next(self.turns)
        shifts = self._gears.get(turn["car"], 1) != turn["gear"]
        self._gears[turn["car"]] = turn["gear"]
        for fields in (["car", "gear"] if shifts else [], ["car", "gear", "speed"]):
            pause = asyncio.create_task(asyncio.sleep(thinking / 2))
            if fields:
                await self._preview(turn["car"], {name: turn[name] for name in fields})
            await pause
        await self._log(turn["car"], turn, self.milliseconds)

    async def correct_a_turn(self, thinking: float) -> None:
        """The driver logs a turn, undoes it, logs it again and amends it."""
        turn = next(self.turns)
        for action, times in (
            (turn, []),
            ({"kind": "undo", "entry": self.entry + 1}, self.undo_milliseconds),
            (turn, []),
            ({**turn, "kind": "amend", "entry": self.entry + 3}, self.amend_milliseconds),
        ):
            await asyncio.sleep(thinking)
            await self._log(turn["car"], action, times)

    async def _log(self, car: str, action: dict[str, Any], times: list[float]) -> None:
        action = {**action, "id": secrets.token_hex(8), "seen": self.entry}
        self.entry += 1
        self._all_have_it = asyncio.get_running_loop().create_future()
        sent = time.perf_counter()
        await self.phones[car].ask(f"{self.path}/actions?page=table", action)
        try:
            times.append((await asyncio.wait_for(self._all_have_it, PATIENCE_SECONDS) - sent) * 1000)
        except TimeoutError:
            self.missed += 1

    def _start(self, work: Any) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _preview(self, car: str, fields: dict[str, Any]) -> None:
        if self.previews:
            asked = time.perf_counter()
            await self.phones[car].ask(f"{self.path}/turn?{urlencode(fields)}")
            self.preview_milliseconds.append((time.perf_counter() - asked) * 1000)

    async def _follow(self, car: str) -> None:
        draft = None
        async for event in self.phones[car].events(f"{self.path}/events?page=table"):
            if not (view := _VIEW.search(event)):
                continue
            self._seen[car], self.largest_update = int(view[1]), max(self.largest_update, len(event))
            everyone = len(self._seen) == len(self.phones) and min(self._seen.values()) >= self.entry
            if everyone and self._all_have_it and not self._all_have_it.done():
                self._all_have_it.set_result(time.perf_counter())
            # As on a real phone, an empty turn form asks for new prices when the view says they may differ.
            if draft not in (None, view[2]):
                self._start(self._preview(car, {"car": car}))
            draft = view[2]
