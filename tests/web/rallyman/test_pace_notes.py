import re

import pytest

from tests.phone import Phone

FRAGMENT = {"HX-Request": "true"}


def words(page):
    return " ".join(re.sub(r"<[^>]+>|[\u2068\u2069]", " ", page.text).split())


def opened_by_form(phone, **form):
    form = {"edition": "2009", "_edition": "2009", "_stages": "1", **form}
    return Phone(phone.client, phone.client.post("/rallyman/new", data=form).location[-6:])


def inner(table):
    return [corner["inner"] for corner in table.state["corners"]]


def test_any_seated_phone_takes_notes_and_puts_anothers_right(anna, bo, phone):
    entry = anna.log("note", corner=1, inner=2)["entry"]
    bo.log("note", corner=2, inner=3)
    bo.log("undo", entry=entry)
    stranger = phone()
    stranger.code = anna.code
    assert (inner(anna), stranger.refusal("note", inner=2)) == ([3], (403, "forbidden"))


def test_notes_are_offered_again_by_the_routes_name_to_those_who_were_there(phone):
    host, guest, stranger = phone().open(stages=[{"route": "J0-J4"}]), phone(), phone()
    guest.code = host.code
    guest.join("red")
    host.log("start")
    guest.log("notes", corners="2 3/5/2")
    guest.log("dirt", car="red", corner=1)
    again = opened_by_form(guest, **{"stages.0.route": "j0 - j4"})
    assert [tuple(corner.values()) for corner in again.state["corners"]] == [(2, 3, None, 0), (3, 5, 2, 0)]
    assert inner(opened_by_form(host, **{"stages.0.route": "J0-J4", "_notes.0": "false"})) == []
    assert inner(opened_by_form(host, edition="dirt", **{"stages.0.route": "J0-J4"})) == []
    assert inner(opened_by_form(stranger, **{"stages.0.route": "J0-J4"})) == []
    assert "J0-J4 Use the saved notes: 2 corners" in words(host.open().page("/notes"))


def test_saving_the_set_up_and_playing_again_keep_the_notes(phone):
    host = phone().open(stages=[{"corners": "2"}]).join("red")
    host.log("note", inner=4)
    form = {"edition": "2009", "_edition": "2009", "_stages": "1", "stages.0.route": "C8"}
    assert host.client.post(f"/t/{host.code}/setup", data=form).status_code == 303
    assert inner(host) == [2, 4]
    host.log("end")
    assert [corner["inner"] for corner in host.post("again").json["corners"]] == [2, 4]


def test_a_set_up_that_changes_edition_takes_its_surface_and_figures(phone):
    form = {"edition": "dirt", "stages.0.surface": "asphalt", "cards.0": "99", "weather": "wet"}
    settings = opened_by_form(phone(), **form).state["settings"]
    assert (settings["stages"][0]["surface"], settings["cards"][0], settings["weather"]) == (
        "gravel",
        50,
        "dry",
    )


def test_the_log_keeps_a_corners_working_and_a_closed_line_offers_the_open_one(phone):
    host = phone().open(stages=[{"corners": "1 2 3"}]).join("red")
    host.log("start")
    host.log("dirt", car="red", corner=3)
    tap = {"kind": "turn", "car": "red", "stage": 1, "gear": 4, "corners": "2-2-inner-,3-3-inner-"}
    asked = host.client.post(f"/t/{host.code}/actions", data=tap, headers=FRAGMENT)
    (answer,) = re.findall(r'value="corners=([^"]+)">Outer line', asked.text)
    host.client.post(f"/t/{host.code}/actions", data=tap | {"corners": answer})
    assert "corner 2, 2/3: inner line in 2nd · corner 3, dirty, 2/3: outer line in 3rd" in words(
        host.page("/log")
    )


def test_splits_show_at_the_table_on_the_big_screen_and_in_the_results(phone):
    host = phone().open(stages=[{"corners": "3 3"}]).join("red").join("blue")
    host.log("start", order=["red", "blue"])
    for car, gear, corners in (("red", 3, "1-3"), ("red", 5, "2-3"), ("blue", 2, "1-2")):
        host.log("turn", car=car, gear=gear, corners=corners)
    assert "corner 1 A Anna to drive 2 0:40 0:30 B Bo to drive 1 0:40 +0:10" in words(host.page("?car=red"))
    assert "At corner 1 Anna 0:30 Bo +0:10" in words(host.page("/screen"))
    host.log("turn", car="blue", gear=1, corners="2-1")
    for car in ("red", "blue"):
        host.log("finish", car=car)
    assert "Anna beat Bo by 0:50. The biggest gain was 0:40, from corner 1 to corner 2." in words(
        host.page("/results")
    )
    assert "1 0:30 +0:10 2 0:40 +0:50" in words(host.page("/splits"))


def test_only_the_car_that_is_behind_gets_the_hint(host, anna, bo):
    host.log("start", order=["red", "blue"])
    assert "You set off in round 2" in words(bo.page())
    for driver in (anna, anna, bo, anna, anna):
        driver.log("turn", gear=3)
    assert ("Missed a card?" in anna.page().text, "Missed a card?" in bo.page().text) == (False, True)


@pytest.mark.parametrize("wipe", [{"kind": "notes", "corners": []}, {"kind": "note", "remove": True}])
def test_every_phone_is_told_when_a_running_stages_corners_go(phone, wipe):
    anna = phone().open(stages=[{"corners": "2 3"}]).join("red")
    bo = phone(anna.code).join("blue")
    anna.log("start")
    anna.log(**wipe)
    assert "Corners noted in stage 1: 2 →" in words(bo.page())
    assert "Undo" in words(anna.page())


def test_clear_all_asks_first(phone):
    anna = phone().open(stages=[{"corners": "2 3"}]).join("red")
    anna.log("start")
    assert "corners=none" not in anna.page("/notes").text
    asked = anna.page("/clear-notes?in=1")
    assert "This takes 2 corners off every phone. Their dirt markers and splits go too." in words(asked)
    assert "kind=notes&stage=1&corners=none" in asked.text
