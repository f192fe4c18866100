"""A club's own interface: who may do what, and what bad input gets."""

import re
import sqlite3
from contextlib import closing

import pytest

from rules.club import results
from tests.club import Keeper, as_places
from tests.events import AtEvent
from tests.phone import JSON, Phone

RESULT = {"date": "2026-03-06", "game": "heat", "places": as_places({"Anna": 1})}


def test_a_club_has_the_names_of_the_interface(phone):
    reply = phone().client.post("/clubs", json={"name": " Friday  Racers"}, headers=JSON)
    assert (reply.status_code, reply.json["name"], reply.json["you"]["keeper"]) == (
        201,
        "Friday Racers",
        True,
    )
    club = Keeper(phone()).with_the_example()
    state = Keeper(phone(), club.code.lower()).state
    assert [set(member) for member in state["members"]] == [{"id", "name", "ratings"}] * 3
    assert {name: state["results"][2][name] for name in ("date", "game", "title", "places")} == {
        "date": "2026-03-20",
        "game": "heat",
        "title": "",
        "places": [{"name": "Anna", "place": 2}, {"name": "Bo", "place": None}],
    }
    assert club.standings == [("Anna", 15, 1), ("Bo", 15, 2), ("Cleo", 13, 3)]
    assert [
        club.post("results", **RESULT).status_code,
        club.post("seasons", name="B", game="x").status_code,
    ] == [201] * 2
    assert phone().client.get(f"/join?code={club.code.lower()}").location == f"/c/{club.code}"


def test_only_the_keeper_changes_a_club_and_anyone_reads_it(app, club, phone):
    event = AtEvent.tournament(club).do("rounds")["id"]
    before, stranger = club.with_the_example().state, Keeper(phone(), club.code)
    ids = {
        "member": club.members["Bo"],
        "result_id": before["results"][0]["id"],
        "season_id": before["seasons"][0]["id"],
    }
    ids |= {"club": club.code, "table": "AAAAAA", "key": "wrong", "event_id": event, "number": 1}
    statuses = {}
    for rule in (rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/c/")):
        path = re.sub(
            r"<(?:\w+:)?(\w+)>", lambda name: str(ids[name[1]]), rule.rule.replace("<int:table>", "1")
        )
        for method in rule.methods & {"GET", "POST"}:
            name = f"{method} {re.sub('<.*?>', '_', rule.rule[9:])}"
            statuses[name] = stranger.client.open(path, method=method).status_code
            assert method == "POST" or "key" in rule.arguments or club.client.get(path).status_code < 400, (
                path
            )
    assert {name for name, status in statuses.items() if status != 403} == {
        *(
            "GET ",
            "GET /qr.svg",
            "GET /screen",
            "GET /table",
            "GET /members",
            "GET /members/_",
        ),
        *(
            "GET /results",
            "GET /results/_",
            "GET /results/_/result.png",
            "GET /results/_/bgstats",
            "GET /seasons/_",
        ),
        *("GET /seasons/_/season.html", "GET /seasons/_/season.png", "GET /export.csv", "GET /export.json"),
        "GET /export.xlsx",
        *("GET /card.png", "GET /results/_/card.png", "GET /seasons/_/card.png"),
        *("GET /events/_", "GET /events/_/screen", "GET /events/_/standings.png", "GET /events/_/card.png"),
    }
    assert max(statuses.values()) == 403
    assert club.state == before
    assert stranger.client.post("/tables", json={"game": "heat", "club": club.code}).status_code == 403


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("results", RESULT | {"date": "2026-02-30"}, "date"),
        ("results", RESULT | {"date": 86400}, "date"),
        ("results", RESULT | {"date": "0026-03-06"}, "date"),
        ("results", RESULT | {"game": ["heat"]}, "game"),
        ("results", RESULT | {"places": []}, "places"),
        ("results", RESULT | {"places": as_places({"New": 0})}, "places.0.place"),
        ("results", RESULT | {"places": [{"name": "New"}]}, "places.0.place"),
        ("results", RESULT | {"places": as_places({"New": 1, "NEW": 2})}, "places"),
        ("seasons", {"name": "B", "game": "heat", "from": "2026-02-02", "to": "2026-02-01"}, "to"),
        ("seasons", {"name": "B", "game": "heat", "best": 0}, "best"),
        ("seasons", {"name": "B", "game": "heat", "points": []}, "points"),
        ("seasons", {"name": "2026", "game": "Heat"}, "name"),
        ("merge", {"keep": 1, "drop": 1}, "drop"),
        ("merge", {"keep": 1, "drop": 2}, "drop"),
        ("merge", {"keep": 1, "drop": 999}, "drop"),
        ("members", {"name": " "}, "name"),
        ("members/1", {"name": "BO"}, "name"),
        ("night", {"game": "heat"}, "came"),
        ("night", {"game": "chess", "came": [1]}, "game"),
    ],
)
def test_bad_input_names_its_field_and_changes_nothing(club, path, body, field):
    before = club.with_the_example().state
    reply = club.post(path, **body)
    assert (reply.status_code, reply.json["field"], club.state) == (422, field, before)


def test_a_form_that_is_refused_comes_back_as_it_was_filled_in_and_a_double_tap_counts_once(club):
    form = {
        "id": "once",
        "date": "2026-03-06",
        "game": "heat",
        "title": "USA",
        "_name": ["Anna", "New", "Bo"],
    }
    page = club.client.post(f"/c/{club.code}/results", data=form | {"_place": ["1", "x", ""]})
    assert (page.status_code, "New: “x” is not a place" in page.text, 'value="USA"' in page.text) == (
        422,
        True,
        True,
    )
    sent = [
        club.client.post(f"/c/{club.code}/results", data=form | {"_place": ["1.", "dnf", ""]}) for _ in "12"
    ]
    assert (sent[0].location, club.places) == (sent[1].location, [{"Anna": 1, "New": None}])


def test_a_game_is_one_however_it_is_written(club):
    for game in ("Heat: Pedal to the Metal", "HEAT", "Flamme Rouge", "flamme-rouge"):
        state = club.enter({"Anna": 1}, game=game)
    assert [result["game"] for result in state["results"]] == ["heat", "heat", "Flamme Rouge", "Flamme Rouge"]
    club.season(game="FLAMME ROUGE")
    assert club.standings == [("Anna", 18, 1)]


def test_the_role_is_handed_on_withdrawn_and_got_back_by_the_owner(club, phone, owner):
    link, other = (
        re.search(r"/c/\w+/keeper/[\w-]{24}", club.get("/keeper").text)[0],
        Keeper(phone(), club.code),
    )
    assert club.post("keeper/leave").status_code == 422
    other.client.get(link)
    other.do("keeper/only")
    assert (club.state["you"]["keeper"], club.client.get(link).status_code) == (False, 403)
    assert club.client.post(f"/owner/clubs/{club.code}/keeper").status_code == 403
    assert "Friday Racers" in owner.client.get("/owner").text
    owner.client.post(f"/owner/clubs/{club.code}/keeper")
    table = Keeper(owner, club.code).table()
    owner.client.post(f"/owner/clubs/{club.code}/delete")
    assert (club.get().status_code, table.state["club"], table.page().status_code) == (404, None, 200)


def test_wrong_club_codes_are_slowed_except_at_ones_own_club(club, phone):
    theirs = Keeper(phone())
    statuses = [club.client.get("/c/AAAAAA").status_code for _ in range(16)]
    assert (statuses[0], statuses[-1], club.get().status_code) == (404, 429, 200)
    assert club.client.get(f"/c/{theirs.code}").status_code == 429


def test_what_people_typed_stays_text_on_every_page(club):
    typed = '<b id="x">&\''
    result = club.enter({typed: 1, "Bo": 2}, game=typed, title=typed)["results"][0]["id"]
    club.enter({typed: 1}, game=typed)
    season = club.season(typed, typed)
    club.do("name", name=typed)
    club.do("night", came=[1], game="heat")
    pages = [
        "",
        "/members",
        "/members/1",
        "/results",
        f"/results/{result}",
        f"/results/{result}/fix",
        "/screen",
    ]
    pages += [f"/seasons/{season}{page}" for page in ("", "/change", "/season.html")] + [
        "/night",
        "/table",
        "/import",
    ]
    for page in (*map(club.get, pages), club.table().page(), club.client.get("/")):
        assert (page.status_code, "<b id" in page.text, "&lt;b id" in page.text) == (200, False, True), (
            page.request.path
        )


def test_a_change_that_another_process_beats_is_made_again(club, make_app, app, monkeypatch):
    elsewhere, enter = Keeper(Phone(make_app().test_client()), club.code), results.enter
    elsewhere.client.set_cookie("phone", club.client.get_cookie("phone").value)

    def beaten(*request):
        monkeypatch.undo()
        elsewhere.enter({"Bo": 1})
        return enter(*request)

    monkeypatch.setattr(results, "enter", beaten)
    club.enter({"Anna": 1})
    assert club.places == elsewhere.places == [{"Bo": 1}, {"Anna": 1}]


def test_a_damaged_club_costs_only_itself_and_exports_as_stored(club, make_app, tmp_path):
    table = club.with_the_example().table()
    with closing(sqlite3.connect(tmp_path / "data" / "codriver.sqlite3")) as stored, stored:
        stored.execute("UPDATE club_results SET record = replace(record, 'places', 'plaices')")
    client = make_app().test_client()
    assert client.get(f"/c/{club.code}").status_code == 409
    assert "plaices" in client.get(f"/c/{club.code}/export.json").text
    assert Phone(client, table.code).join("red").page("/results").status_code == 200


def test_a_full_club_and_a_full_server_say_so(make_app, monkeypatch):
    club = Keeper(Phone(make_app(MAX_CLUBS=1).test_client())).with_the_example()
    monkeypatch.setattr("rules.club.stored.MAX_RESULTS", 3)
    assert (club.post("results", **RESULT).status_code, len(club.places)) == (413, 3)
    assert club.client.post("/clubs", json={"name": "Two"}, headers=JSON).status_code == 413
