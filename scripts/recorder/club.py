"""An untidy club, kept with its export and its state."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask

from scripts.recorder import folder

JSON = {"Accept": "application/json"}
LAST_YEAR = "Kører;6.3.2025;13.3.2025\nSøren;1;3\nBo;2;DNF\nAnna;;1\nAna;3;-\n"


def _events(post: Callable[..., Any], club: str) -> None:
    """A tournament that is over, one that is under way, and a closed rally with a retirement."""
    for name, raced in (("Winter cup", 3), ("Spring cup", 1)):
        plan = {"rounds": 1, "table_size": 3, "cuts": [4, 2], "minutes": 45, "tracks": ["Italy"]}
        event = (
            f"{club}/events/{post(f'{club}/events', kind='tournament', name=name, game='heat', **plan)['id']}"
        )
        people = post(f"{event}/entrants", names=["Soren", "Bo", "Dan", "Eva", "Fie", "Gus", "Hal"])[
            "entrants"
        ]
        for number in range(1, raced + 1):
            for table in post(f"{event}/rounds", lots=True)["rounds"][-1]["tables"]:
                places = [{"name": one, "place": at} for at, one in enumerate(sorted(table["names"]), 1)]
                post(f"{event}/rounds/{number}/tables/{table['number']}", places=places)
        post(f"{event}/entrants/{people[1]['id']}", left=True)
    post(f"{event}/rounds", lots=True)
    settings = {"stages": [{"route": "J0", "corners": [{"inner": 2}]}]}
    rally = post(f"{club}/events", kind="rally", name="Week 1", settings=settings, closes="2199-01-01")
    event = f"{club}/events/{rally['id']}"
    for name, action in (("Bo", {"kind": "tally", "time": 70}), ("Dan", {"kind": "retire"}), ("Eva", None)):
        table = post(f"{event}/drive", name=name, key=rally["key"])["code"]
        if action:
            post(f"/t/{table}/actions", car="red", **action)
    post(f"{event}/close")


def record(app: Flask, data: Path, into: Path) -> Path:
    client = app.test_client()

    def post(path: str, **body: Any) -> Any:
        reply = client.post(path, json=body, headers=JSON)
        assert reply.status_code < 300, reply.text
        return reply.json

    code = post("/clubs", name="Friday Racers")["code"]
    club = f"/c/{code}"
    for text in (LAST_YEAR, LAST_YEAR.replace("DNF", "2")):
        client.post(f"{club}/import?game=heat&differing=replace", data=text.encode())
    places = [{"name": "Soren", "place": 1, "seconds": 344}, {"name": "Cleo", "place": None}]
    state = post(
        f"{club}/results", date="2025-04-01", game="Rallyman GT", title="J0", places=places, id="once"
    )
    ids = {member["name"]: member["id"] for member in state["members"]}
    post(f"{club}/merge", keep=ids["Søren"], drop=ids["Soren"])
    post(f"{club}/members/{ids['Anna']}", name="Anna K", not_same_as=ids["Ana"])
    post(f"{club}/members/{ids['Cleo']}", removed=True)
    rally = [{"kind": "start"}, *({"kind": "tally", "car": car, "time": 300} for car in ("red", "blue"))]
    for game, settings, play in (
        ("rallyman", {"edition": "gt", "stages": [{"route": "J0"}]}, rally),
        ("heat", {}, [{"kind": "result", "order": order} for order in (["blue", "red"], ["red"])]),
    ):
        table = post("/tables", game=game, settings=settings, club=code)["code"]
        joins = [
            {"kind": "join", "car": car, "name": name} for car, name in (("red", "Anna"), ("blue", "Bo"))
        ]
        for action in (*joins, *play):
            post(f"/t/{table}/actions", **action)
    for game in ("heat", "Rallyman GT"):
        state = post(
            f"{club}/seasons", name="All", game=game, best=2, points=[10, 6, 1], **{"from": "2025-01-01"}
        )
    post(f"{club}/results/{state['results'][-1]['id']}", title="The final", date="2025-05-01")
    post(f"{club}/results/{state['results'][0]['id']}", removed=True)
    _events(post, club)
    state = post(f"{club}/night", came=list(ids.values()), game="heat", most=2)
    export = client.get(f"{club}/export.json")
    kept = {name: value for name, value in state.items() if name not in ("url", "you")}
    events = [client.get(f"{club}/events/{event['id']}", headers=JSON).json for event in state["events"]]
    own = ("club", "url", "key", "link", "you")
    kept_events = [{name: value for name, value in (one or {}).items() if name not in own} for one in events]
    files = {"state.json": json.dumps(kept).encode(), "events.json": json.dumps(kept_events).encode()}
    target = into / f"club-{json.loads(export.data)['version']}"
    folder.keep(target, data, {"club.json": export.data, **files})
    return target
