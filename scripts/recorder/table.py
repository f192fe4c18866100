"""One table, through the HTTP interface alone, and what it answered along the way."""

import sys
from collections import Counter
from typing import Any, cast

from flask import Flask
from flask.testing import FlaskClient

Json = dict[str, Any]
JSON = {"Accept": "application/json"}
ENTRIES_BETWEEN_POINTS = 50
#: An export does not hold these, so an imported table has its own.
NOT_EXPORTED = ("code", "url", "you", "locked", "next_table")


class Table:
    def __init__(self, host: FlaskClient, game: str, settings: Json) -> None:
        opened = host.post("/tables", json={"game": game, "settings": settings}, headers=JSON)
        assert opened.status_code == 201, opened.text
        self.host, self.state = host, cast(Json, opened.json)
        self.path = f"/t/{self.state['code']}"
        #: The phones of the drivers who brought one, by car.
        self.phones: dict[str, FlaskClient] = {}
        #: The actions that were logged, by entry number.
        self.logged: dict[int, Json] = {}
        self.points: list[Json] = []

    @property
    def latest(self) -> int:
        return int(self.state["entry"])

    @property
    def cars(self) -> dict[str, Json]:
        return cast(dict[str, Json], self.state["cars"])

    def having(self, status: str) -> list[str]:
        return [colour for colour, car in self.cars.items() if car["status"] == status]

    def send(self, action: Json, phone: FlaskClient | None = None) -> str | None:
        """Gives the error, if the action is refused."""
        before = self.state
        reply = (phone or self.host).post(f"{self.path}/actions", json=action, headers=JSON)
        if reply.status_code >= 500:
            print(f"{reply.status_code} after entry {self.latest}: {action}", file=sys.stderr)
        if reply.status_code != 200:
            return str(cast(Json, reply.json)["error"])
        self.state = cast(Json, reply.json)
        self.logged[before["entry"] + 1] = action
        since = self.latest - (self.points[-1]["entry"] if self.points else 0)
        if since >= ENTRIES_BETWEEN_POINTS or _is_fleeting(before, self.state):
            self.points.append(_exported(self.state))
        return None

    def export(self, suffix: str) -> bytes:
        reply = self.host.get(f"{self.path}/export.{suffix}")
        assert reply.status_code == 200, reply.text
        return reply.get_data()

    def results(self) -> Json:
        state = cast(Json, self.host.get(self.path, headers=JSON).json)
        sent = Counter(
            f"{action['kind']} {name}"
            for action in self.logged.values()
            for name, value in action.items()
            if value and name not in ("kind", "car")
        )
        return {
            "code": state["code"],
            "you": state["you"],
            "state": _exported(state),
            "csv": self.export("csv").decode(),
            "points": self.points,
            "fields_sent": dict(sorted(sent.items())),
        }


def format_of(app: Flask) -> int:
    table = Table(app.test_client(), "rallyman", {})
    return int(cast(Json, table.host.get(f"{table.path}/export.json").json)["version"])


def _exported(state: Json) -> Json:
    kept = {name: value for name, value in state.items() if name not in NOT_EXPORTED}
    if "due" not in kept:
        return kept
    # Who is due in a rally is advice, which a later release may better.
    del kept["due"], kept["round"]
    cars = state["cars"].items()
    return kept | {"cars": {colour: {k: v for k, v in car.items() if k != "behind"} for colour, car in cars}}


def _is_fleeting(before: Json, now: Json) -> bool:
    """The next taps wipe out a race's first and last engines, and the next stage a retired car's damage."""
    if now["game"] == "heat":
        return bool(before["phase"] != now["phase"])
    was, retired = ({c for c, car in s["cars"].items() if car["status"] == "retired"} for s in (before, now))
    return bool(retired - was) or before["phase"] == "racing" != now["phase"]
