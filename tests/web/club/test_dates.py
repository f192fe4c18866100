"""A club has one day, whoever is looking and wherever the server is."""

import re

import pytest

from tests.club import Keeper, race, sheet
from tests.phone import JSON, Phone

LOS_ANGELES = "America/Los_Angeles"


def dates(club):
    return [result["date"] for result in club.state["results"]]


def imported(club, file):
    return Phone(club.client, club.client.post("/import", json=file, headers=JSON).json["code"])


@pytest.fixture
def file_of_march(phone, at):
    """Two races, on 6 and 13 March, in a file that is read in December."""
    at("2026-03-06 19:00")
    host = phone()
    host.client.set_cookie("zone", "Europe/Copenhagen")
    race(host.open("heat").join("red").join("blue"), "red", "blue")
    at("2026-03-13 19:30")
    race(host, "blue", "red")
    at("2026-12-30 12:00")
    return host.page("/export.json").json


def test_a_club_gets_the_zone_that_is_given_or_else_the_devices(phone):
    client = phone().client
    client.set_cookie("zone", "Asia/Tokyo")
    found = [
        client.post("/clubs", json={"name": "A", **more}, headers=JSON) for more in ({}, {"zone": "UTC"})
    ]
    assert [reply.json["zone"] for reply in found] == ["Asia/Tokyo", "UTC"]
    for zone in ("Mars/Olympus", "../../etc/passwd", 7):
        refused = client.post("/clubs", json={"name": "A", "zone": zone}, headers=JSON)
        assert (refused.status_code, refused.json["field"]) == (422, "zone")


def test_an_export_carries_its_times_so_each_race_keeps_its_day(club, file_of_march):
    times = (file_of_march["opened"], file_of_march["entries"][-1]["logged"])
    assert times == ("2026-03-06T20:00:00+01:00", "2026-03-13T20:30:00+01:00")
    club.do("tables", table=imported(club, file_of_march).code)
    assert dates(club) == ["2026-03-06", "2026-03-13"]


def test_the_day_is_asked_for_a_file_with_no_times_also_after_another_export(club, file_of_march):
    del file_of_march["opened"]
    for entry in file_of_march["entries"]:
        del entry["logged"]
    table = imported(club, imported(club, file_of_march).page("/export.json").json)
    assert 'type="date"' in club.get(f"/tables?table={table.code}").text
    assert (club.post("tables", table=table.code).json["field"], table.state["club"]) == ("date", None)
    club.do("tables", table=table.code, date="2026-03-06")
    race(table, "red", "blue")
    assert dates(club) == ["2026-03-06", "2026-03-06", "2026-12-30"]


@pytest.mark.parametrize(
    "time", [0, "2026-03-06", "2026-03-06T19:00:00", "0001-01-01T00:00:00+09:00", [], "x"]
)
def test_a_time_that_is_none_is_refused_by_its_entry(club, file_of_march, time):
    file_of_march["entries"][1]["logged"] = time
    for file, where in ((file_of_march, "logged"), (file_of_march | {"opened": time}, "opened")):
        refused = club.client.post("/import", json=file, headers=JSON)
        assert (refused.status_code, where in refused.json["message"]) == (422, True)


@pytest.mark.parametrize("utc", ["2026-03-07 05:10", "2026-03-07 08:05", "2026-03-07 12:59"])
def test_an_evening_in_los_angeles_is_one_day_for_everyone_until_five(phone, at, utc):
    keeper = phone()
    code = keeper.client.post("/clubs", json={"name": "A", "zone": LOS_ANGELES}, headers=JSON).json["code"]
    club = Keeper(keeper, code)
    at(utc)
    (table,) = club.open_the_night(["Anna", "Bo"])
    for zone in ("", "Pacific/Auckland"):
        guest = phone()
        guest.client.set_cookie("zone", zone)
        assert "Tap your name" in guest.client.get(club.night_link, follow_redirects=True).text
    keeper.client.set_cookie("zone", "Pacific/Auckland")
    race(Phone(keeper.client, table).join("red").join("blue"), "red", "blue")
    assert (dates(club), 'value="2026-03-06"' in club.get("/results/new").text) == (["2026-03-06"], True)
    link = club.night_link
    at("2026-03-07 13:00")
    assert ("Find my table" in club.get().text, phone().client.get(link).status_code) == (False, 404)


@pytest.mark.parametrize(
    ("last", "to"), [("2026-02-27", ""), ("2025-12-19", ""), ("2025-04-03", "2025-04-03")]
)
def test_a_season_that_may_be_running_is_left_open(club, at, last, to):
    at("2026-03-06 19:00")
    club.upload(sheet("Anna Bo", last))
    assert re.search(r"seasons/new\?.*to=([\d-]*)", club.get("/import?added=1&known=0").text)[1] == to
