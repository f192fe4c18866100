"""Nothing that is sent to an event, or imported with one, makes the server fail."""

import json
from random import Random

import pytest

from tests.events import AtEvent
from tests.phone import JSON

pytestmark = pytest.mark.sweep
ODD = [
    None,
    True,
    0,
    1,
    2,
    3,
    -1,
    10**30,
    1.5,
    "",
    "1",
    "²",
    "Ada",
    "rally",
    "2199-01-01",
    "\0",
    [],
    [1],
    ["Ada"],
    [[]],
    {},
]
TOURNAMENT = ("name", "game", "expected", "rounds", "table_size", "cuts", "points", "best", "tracks", "grid")
FIELDS = {
    "": (*TOURNAMENT, "closes", "_form", "_final", "_expected"),
    "/entrants": ("names", "members"),
    "/entrants/3": ("left", "removed", "attempt", "new_phone"),
    "/check-in": ("name", "member", "asks", "key", "id"),
    "/drive": ("name", "member", "asks", "key", "id"),
    "/rounds": ("round", "advance", "lots"),
    **{f"/rounds/{number}/move": ("member", "table", "draw") for number in (0, 1, 2)},
    **{f"/rounds/2/{what}": ("draw",) for what in ("start", "stop", "take-back", "tables/1/race")},
    **{f"/rounds/{at}": ("places", "_name", "_place") for at in ("1/tables/1", "1/tables/0", "9/tables/1")},
    "/rounds/1/tables/2/clear": (),
    "/close": ("closed",),
}
PAGES = ("", "/screen", "/entrants", "/settings", "/who", "/rounds/1/tables/1")


@pytest.fixture
def events(club, phone):
    cup, rally = AtEvent.tournament(club, rounds=1, cuts=[4, 2]), AtEvent.rally(club)
    cup.do("rounds")
    cup.finish_round()
    cup.do("rounds")
    cup.on(phone()).check_in(cup.tables[0][0]).result(2, 1, cup.tables[0])
    rally.drive("Ada", 10, None)
    rally.on(phone()).drive("Ben", 5)
    return cup, rally


def test_no_body_makes_an_events_route_fail(club, events):
    random = Random(1)
    posts = [(f"{event.path}{path}", names) for event in events for path, names in FIELDS.items()]
    posts += [(f"/c/{club.code}/events", ("kind", "settings", "_name", "_stages", *FIELDS[""]))] * 6
    for url, names in posts * 4:
        body = {
            name: random.choice(ODD) for name in random.sample(names, min(len(names), random.randint(0, 3)))
        }
        if url.endswith("events"):
            body = {"kind": "tournament", "name": "Cup", "game": "heat", **body}
        form = {name: json.dumps(value).strip('"') for name, value in body.items()}
        sent = random.choice(({"data": form}, {"json": body, "headers": JSON}))
        assert club.client.post(url, **sent).status_code < 500, (url, sent)
    assert all(event.get(page).status_code < 500 for event in events for page in PAGES)
    assert club.client.post("/import", data=club.get("/export.json").data, headers=JSON).status_code == 201


def places_in(value):
    for key in (
        range(len(value)) if isinstance(value, list) else list(value) if isinstance(value, dict) else ()
    ):
        yield value, key
        if key != "settings":
            yield from places_in(value[key])


def test_an_edited_export_is_refused_or_can_be_shown(club, events):
    export, random = club.get("/export.json").json, Random(1)
    for holder, key in list(places_in(export["events"])):
        was, holder[key] = holder[key], random.choice((0, 1, 3, 99, [], None))
        reply = club.client.post("/import", json=export, headers=JSON)
        assert reply.status_code in (201, 422), key
        for event in reply.json.get("events", ()):
            path = f"/c/{reply.json['code']}/events/{event['id']}"
            assert [club.client.get(f"{path}{page}").status_code for page in PAGES[:3]] == [200] * 3, key
            assert club.client.post(f"{path}/close", headers=JSON).status_code == 200, key
        holder[key] = was
