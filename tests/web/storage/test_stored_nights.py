"""What is stored keeps its result, whatever a later release checks or scores otherwise."""

import json
from datetime import UTC, datetime

import pytest

from rules.heat.game import Championship
from rules.rallyman.game import Rally
from tests.phone import JSON, Phone
from tests.web.nights import played


def close_rally(host):
    """Anna retires from stage 1, and wins by five seconds if that costs her a minute."""
    host.open(stages=2).join("red").join("blue").log("start")
    host.log("retire", car="red")
    host.log("tally", car="blue", time=200)
    host.log("start")
    host.log("tally", car="red", time=135)
    return host.log("tally", car="blue", time=200)


def winner(state):
    return next(car["name"] for car in state["cars"].values() if car["rank"] == 1)


def test_a_corrected_penalty_is_for_new_nights_only(phone, restarted, monkeypatch):
    host = phone()
    assert winner(close_rally(host)) == "Anna"
    file = host.page("/export.json").data
    monkeypatch.setattr(Rally, "rulebook", Rally.rulebook.model_copy(update={"retirement_penalty": 90}))
    host = restarted(host)
    assert winner(host.state) == winner(host.client.post("/import", data=file, headers=JSON).json) == "Anna"
    assert winner(host.log("configure", settings={"title": "Still the same night"})) == "Anna"
    host.code = host.post("again").json["code"]
    assert host.page("/export.json").json["rulebook"]["retirement_penalty"] == 90
    assert winner(close_rally(host)) == "Bo"


def test_a_night_from_before_rulebooks_keeps_the_first_one(phone, restarted, stored, monkeypatch):
    host = phone()
    close_rally(host)
    stored("UPDATE tables SET rulebook = NULL, checksum = NULL")
    monkeypatch.setattr(Rally, "rulebook", Rally.rulebook.model_copy(update={"retirement_penalty": 90}))
    assert winner(restarted(host).state) == "Anna"


def test_a_corrected_weather_tile_leaves_a_stored_engine_alone(phone, restarted, monkeypatch):
    host = phone().open("heat", weather="sun").join("red")
    assert host.log("start")["cars"]["red"]["engine"] == 3
    monkeypatch.setattr(
        Championship, "rulebook", Championship.rulebook.model_copy(update={"weather_heat": ()})
    )
    host = restarted(host)
    assert host.state["cars"]["red"]["engine"] == 3
    assert host.open("heat", weather="sun").join("red").log("start")["cars"]["red"]["engine"] == 6


def test_what_todays_checks_refuse_still_opens_from_the_database_and_plays_on(phone, restarted, stored):
    host = phone().open("heat", laps=20).join("red")
    host.log("start")
    stored("UPDATE tables SET checksum = NULL, settings = replace(settings, '\"laps\": 20', '\"laps\": 50')")
    stored("UPDATE entries SET checksum = NULL, record = replace(record, 'Anna', ?)", "A" * 70 + "\\ud800")
    host = restarted(host)
    assert (host.state["settings"]["laps"], host.state["cars"]["red"]["name"]) == (50, "A" * 70 + "?")
    assert {host.page(path).status_code for path in ("", "/log", "/export.json")} == {200}
    assert host.log("turn", car="red", corners=[1], speed=8)["cars"]["red"]["engine"] == 5


@pytest.mark.parametrize(
    ("path", "named"),
    [
        (("entries", 5, "fact"), "Entry 6 in the file has “nitro”"),
        (("entries", 5, "fact", "spot"), "Entry 6 in the file has “spot.nitro”"),
        (("entries", 5, "fact", "bills", 0), "“bills.0.nitro”"),
        (("entries", 4, "fact", "settings", "track"), "“settings.track.nitro”"),
        (("entries", 5), "Entry 6 in the file has “nitro”"),
        (("entries", 9, "effect"), "“effect.nitro”"),
        (("settings",), "“settings.nitro”"),
        (("rulebook",), "“rulebook.nitro”"),
    ],
)
def test_a_field_from_a_newer_release_is_refused_by_name(phone, path, named):
    host = played("heat", phone())
    holder = file = host.page("/export.json").json
    for step in path:
        holder = holder[step]
    holder["nitro"] = 1
    response = host.client.post("/import", json=file, headers=JSON)
    assert response.status_code == 422
    assert named in response.json["message"]
    assert "a newer one" in response.json["message"]


def in_utc(entry):
    return {**entry, "logged": datetime.fromisoformat(entry["logged"]).astimezone(UTC)}


DAMAGE = {
    "not JSON": "UPDATE entries SET record = replace(record, '\"fact\":', '\"fact\";') WHERE number = 7",
    "an unknown field": "UPDATE entries SET record = replace(record, 'seconds', 'secondz') WHERE number = 7",
    "no such stage": "UPDATE entries SET record = replace(record, 'ge\": 1', 'ge\": 9') WHERE number = 7",
    "not UTF-8": "UPDATE entries SET record = CAST(x'ff' || substr(record, 2) AS TEXT) WHERE number = 7",
    "a missing entry": "DELETE FROM entries WHERE number = 7",
    "its settings": "UPDATE tables SET settings = substr(settings, 2)",
    "its game": "UPDATE tables SET game = 'rallymen'",
    "its date": "UPDATE tables SET created = 'x' || created",
    "a seat": "UPDATE seats SET cars = '[\"rod\"]'",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_table_is_listed_with_its_export_and_costs_no_other(
    damage, phone, owner, restarted, stored, make_app
):
    host = played("rallyman", phone())
    code, entries = host.code, host.page("/export.json").json["entries"]
    stored(damage)
    later = make_app()
    host, owner = restarted(host, later), restarted(owner, later)
    sound = Phone(host.client).open(title="Sound").code
    for page in (host.client.get("/"), owner.client.get("/owner")):
        assert (page.status_code, page.text.count("Damaged, and cannot be opened")) == (200, 1)
        assert all(part in page.text for part in (f"/t/{code}/export.json", f"{code}/delete", f"/t/{sound}"))
    assert host.refusal("end") == (409, "damaged")
    assert "This table is damaged" in host.page().text
    raw = host.page("/export.json").json["entries"]
    assert [*map(in_utc, (*raw[:6], raw[-1]))] == [*map(in_utc, (*entries[:6], entries[-1]))]
    assert later.test_client().post(f"/damaged/{code}/delete").status_code == 403
    for gone in (code, sound):
        host.client.post(f"/damaged/{gone}/delete")
    assert [row[0] for row in stored("SELECT code FROM tables")] == [sound]


def test_a_damaged_digest_is_rebuilt_and_a_damaged_track_left_out(phone, owner, restarted, stored):
    host = phone()
    close_rally(host)
    form = {"name": "Home", "first": "9", "_corners": "1", "corners.0.limit": "5", "corners.0.then": "30"}
    host.client.post("/heat/tracks", data=form)
    stored("UPDATE tables SET digest = substr(digest, 2)")
    stored("UPDATE tracks SET track = replace(track, 'spaces', 'spacez')")
    host = restarted(host)
    assert "Anna, Bo" in host.client.get("/").text
    assert json.loads(stored("SELECT digest FROM tables")[0][0])["places"] == [["Anna", 1], ["Bo", 2]]
    assert [host.client.get(path).status_code for path in ("/heat/new", "/heat/tracks")] == [200, 200]
