"""Taking results away: spreadsheets, pictures, BG Stats and the whole club."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from urllib.parse import unquote

import pytest
from openpyxl import load_workbook
from PIL import Image

from tests.club import Keeper, as_places
from tests.phone import JSON, Phone
from tests.running import ROOT
from tests.web.storage.test_storage import assert_holds
from views.words.language import LANGUAGES

TYPED = [
    "=1+1",
    "+45 Bo",
    "a;@b",
    "{=A1}",
    "http://x.example",
    "007",
    "<r><t>x</t></r>",
    'Sø "ren", Jr',
    "_x0041_",
    "Total",
    "Driver",
]
STORED = sorted((ROOT / "tests" / "recorded").glob("club-*"))


@pytest.fixture
def full(club):
    """Two tables on one track, a merge, a removed result, a rally, and names that look like other things."""
    club.with_the_example().enter({name: at for at, name in enumerate(TYPED, 1)}, title="=HYPERLINK(1)")
    for places in ({"Søren": 1, "Dan": 2}, {"Soren": 1, "Eva": 1}, {"Dan": 1}):
        state = club.enter(places, "2026-03-20", title="USA")
    club.do(f"results/{state['results'][-1]['id']}", removed=True)
    club.do("merge", keep=club.members["Søren"], drop=club.members["Soren"])
    rally = club.table("rallyman", stages=[{"route": "J0-J4"}], edition="gt").join("red").join("blue")
    rally.log("start")
    for car, time in (("red", 344), ("blue", 300)):
        rally.log("tally", car=car, time=time)
    club.season("a/b: [2026]'", best=2)
    return club


def without_ids(club):
    return [
        {name: value for name, value in result.items() if name != "id"} for result in club.state["results"]
    ]


def play(reply):
    address, _, data = reply.location.partition("?data=")
    assert (reply.status_code, address) == (302, "https://app.bgstatsapp.com/createPlay.html")
    assert not set("+ &#") & set(data)
    return json.loads(unquote(data))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_clubs_spreadsheet_imports_to_the_same_results_and_standings(full, phone, suffix, language):
    content, copy = full.get(f"/export.{suffix}", **{"Accept-Language": language}).data, Keeper(phone())
    assert (full.upload(content, "").json, copy.upload(content, "").json["known"]) == (
        {"added": 0, "known": 7},
        0,
    )
    copy.season(best=2)
    assert (without_ids(copy), copy.standings) == (without_ids(full), full.standings)


def test_what_people_typed_stays_text_in_a_workbook_and_dates_and_places_are_typed(full):
    table = full.table().join("red", "=1+1")
    table.log("result", order=["red"])
    for content in (table.page("/export.xlsx").data, full.get("/export.xlsx").data):
        workbook = load_workbook(io.BytesIO(content))
        found = [cell for sheet in workbook for row in sheet for cell in row]
        assert {cell.data_type for cell in found} == {"s", "n", "d"}
        assert "=1+1" in [cell.value for cell in found]
        assert not any(cell.hyperlink for cell in found)
    assert [cell.value for cell in workbook.active[2]][:5:4] == [datetime(2026, 3, 6), 1]
    assert workbook.sheetnames == ["Results", "a b 2026", "2026"]
    assert ",'=HYPERLINK(1),'=1+1," in full.get("/export.csv").text


def test_the_whole_club_imports_on_another_machine_with_no_code_or_key(full, make_app):
    file, client = full.get("/export.json"), make_app("elsewhere").test_client()
    reply = client.post("/import", data=file.text.encode("utf-16"), headers=JSON)
    assert (reply.status_code, reply.json["you"]["keeper"]) == (201, True)
    copy = Keeper(Phone(client), reply.json["code"])
    for part in ("name", "members", "results", "seasons"):
        assert copy.state[part] == full.state[part]
    assert copy.get("/export.json").json == file.json
    assert not any(secret in file.text for secret in (full.code, '"table', "keeper"))
    assert copy.enter({"Soren": 1}, "2030-01-01")["results"][-1]["places"] == as_places({"Søren": 1})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda file: file.update(version=4), "newer Codriver"),
        (lambda file: file.pop("results"), "at “results”"),
        (lambda file: file["members"].pop(0), "at “member: 1”"),
        (lambda file: file["members"][0].update(same_as=1), "at “members.0.same_as”"),
        (lambda file: file["members"][0].update(name="bo"), "at “members.1.name”"),
        (lambda file: (file.update(version=1), file["members"][0].update(same_as=2)), "“results.0.places”"),
        (lambda file: file["results"][1].update(day=0), "at “results.1.day”"),
        (lambda file: (file.update(version=1), file["results"][1].update(day=0)), "at “results.1.day”"),
        (lambda file: file["seasons"][0].update(first=86400), "at “seasons.0.first”"),
        (lambda file: file.update(latest=10**9), "at “latest”"),
        (lambda file: file["results"][1].update(id=10**9), "at “results.1.id”"),
        (lambda file: file.update(zone="Mars/Olympus"), "at “zone”"),
        (lambda file: file["results"][0].update(decision={"race": 77}), "at “results.0.decision.race”"),
        (lambda file: file["results"][1].update(day="2026-02-30"), "at “results.1.day”"),
        (lambda file: file["results"][1].update(id=4), "at “results.1.id”"),
        (lambda file: file["results"][1].update(weather="sun"), "“results.1.weather”, which"),
        (lambda file: file["seasons"][0].update(points=[]), "at “seasons.0.points”"),
    ],
)
def test_a_clubs_file_that_is_damaged_says_where(club, change, said):
    file = club.with_the_example().get("/export.json").json
    change(file)
    reply = club.client.post("/import", json=file, headers=JSON)
    assert (reply.status_code, said in reply.json["message"]) == (422, True), reply.text


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_the_club_that_each_format_stored_opens_and_imports_unchanged(folder, make_app, tmp_path):
    def stored(name):
        return gzip.decompress((folder / f"{name}.gz").read_bytes())

    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "codriver.sqlite3").write_bytes(stored("codriver.sqlite3"))
    expected, client = json.loads(stored("state.json")), make_app().test_client()
    copy = client.post("/import", data=stored("club.json"), headers=JSON).json
    club = Keeper(Phone(client), expected.pop("code"))
    assert_holds(copy, expected)
    assert_holds(club.state, expected)
    for event in json.loads(stored("events.json")) if expected.get("events") else ():
        for code in (club.code, copy["code"]):
            assert_holds(client.get(f"/c/{code}/events/{event['id']}", headers=JSON).json, event)
    # A change rewrites the club in the current format, and the club takes in each of its tables again.
    with closing(sqlite3.connect(tmp_path / "data" / "codriver.sqlite3")) as database, database:
        database.execute("UPDATE tables SET reported = 0")
    assert_holds(club.state, expected)
    assert_holds(Keeper(Phone(make_app().test_client()), club.code).state, expected)


def test_a_race_goes_to_bg_stats_with_its_people_and_lasting_ids(phone):
    table = phone().open("heat").join("red", "Anna & Co").join("blue").join("green")
    assert table.page("/bgstats").status_code == 404
    table.log("legend", car="yellow")
    table.log("result", order=["yellow", "blue", "red"])
    table.log("start")
    table.log("retire", car="green")
    for car in ("red", "blue", "yellow"):
        table.log("finish", car=car)
    first, latest = play(table.page("/bgstats?race=1")), play(table.page("/bgstats"))
    assert [
        (one["name"], one["rank"], one["winner"], one["score"])
        for one in first["players"] + latest["players"]
    ] == [
        *(("Bo", 1, True, 6), ("Anna & Co", 2, False, 4), ("Clara", 3, False, 0)),
        *(("Anna & Co", 1, True, 9), ("Bo", 2, False, 6), ("Clara", 3, False, 0)),
    ]
    assert (first["sourceName"], first["game"]["bggId"], first["game"]["highestWins"]) == (
        "Codriver",
        366013,
        True,
    )
    assert datetime.strptime(first["playDate"], "%Y-%m-%d %H:%M:%S")
    assert (
        latest["sourcePlayId"] != first["sourcePlayId"] == play(table.page("/bgstats?race=1"))["sourcePlayId"]
    )
    assert [table.page(f"/bgstats?race={race}").status_code for race in (3, "x")] == [404, 404]
    other = phone().open("heat").join("red", "BO").join("blue", "Bo")
    other.log("result", order=["red", "blue"])
    ids = [one["sourcePlayerId"] for one in play(other.page("/bgstats"))["players"]]
    assert ids[0] == first["players"][0]["sourcePlayerId"] != ids[1]


def test_a_clubs_result_and_its_table_are_one_play_in_bg_stats(full):
    rally = next(result for result in full.state["results"] if result["game"] == "rallyman")
    code = full.get(f"/results/{rally['id']}").text.partition('href="/t/')[2][:6]
    from_the_club = play(full.get(f"/results/{rally['id']}/bgstats"))
    assert from_the_club == play(Phone(full.client, code).page("/bgstats"))
    assert (from_the_club["game"]["bggId"], from_the_club["game"]["highestWins"]) == (256589, False)
    assert [one["score"] for one in from_the_club["players"]] == [300, 344]
    full.do(f"members/{full.members['Bo']}", name="Bo K")
    by_hand = play(full.get(f"/results/{full.state['results'][0]['id']}/bgstats"))
    assert (by_hand["playDate"], by_hand["players"][1]["score"]) == ("2026-03-06 12:00:00", 6)
    assert by_hand["players"][1]["sourcePlayerId"] == from_the_club["players"][0]["sourcePlayerId"]


def test_a_picture_has_a_row_for_each_driver_in_any_script(club):
    def drawn(reply):
        assert (reply.status_code, reply.mimetype) == (200, "image/png")
        return Image.open(io.BytesIO(reply.data))

    table = club.table().join("red", "Łukasz 🏎").join("blue", "李" * 40)
    assert table.page("/results.png").status_code == 404
    table.log("start")
    under_way = drawn(table.page("/results.png"))
    table.join("green", "שרה").log("end_race")
    table.log("result", order=["blue", "red", "green"])
    three = drawn(table.page("/results.png"))
    assert (three.width, three.height - under_way.height) == (1080, 108)
    assert drawn(club.get(f"/seasons/{club.season()}/season.png")).size == three.size
    assert drawn(club.get(f"/results/{club.state['results'][-1]['id']}/result.png")).size == three.size


@pytest.mark.parametrize(
    ("zone", "moment"),
    [("America/Los_Angeles", "2026-03-07 05:10:00"), ("Europe/Copenhagen", "2026-03-29 01:30:00")],
)
def test_a_play_has_every_field_that_the_android_app_needs_and_its_time_in_utc(club, at, zone, moment):
    at(moment)
    club.do("zone", zone=zone)
    table = club.table("rallyman", stages=1).join("red").join("blue")
    table.log("start")
    table.log("retire", car="blue")
    table.log("tally", car="red", time=100)
    assert play(table.page("/bgstats"))["playDate"] == moment
    by_hand = club.do("results", date="2026-03-06", game="Chess", places=[{"name": "Bo", "place": None}])
    for result in by_hand["results"]:
        sent = play(club.get(f"/results/{result['id']}/bgstats"))
        assert sent.keys() >= {"durationMin", "location", "board", "comments"}
        assert (type(sent["game"]["bggId"]), sent["game"]["noPoints"]) == (int, result["game"] == "Chess")
        assert {(one["startPlayer"], one["role"], type(one["score"])) for one in sent["players"]} == {
            (False, "", int)
        }
