"""A club's link only reads. Sitting down takes tonight's code or a table's own."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.club import Keeper, race
from tests.phone import JSON, Phone

MARCH, MAY = "2026-03-06 19:00", "2026-05-05 19:00"


@pytest.fixture
def raced(club, phone, at):
    """Anna and Bo have raced from their own phones at a table of the keeper's, on 6 March."""
    at(MARCH)
    table = club.table()
    anna, bo = phone(table.code).join("red"), phone(table.code).join("blue")
    race(table, "red", "blue")
    club.season()
    return table, anna, bo


def second_keeper(club, phone):
    other = Keeper(phone(), club.code)
    other.client.get(re.search(r"/c/\w+/keeper/[\w-]{24}", club.get("/keeper").text)[0])
    return other


def test_no_page_that_the_link_opens_holds_the_code_of_a_table_or_of_the_night(club, raced, phone):
    codes = [raced[0].code, *club.open_the_night(list("ABCD")), club.night_link[3:]]
    reader, state = Keeper(phone(), club.code), club.state
    paths = ["", "/table", "/table?pick", "/screen", "/members", "/members/1", "/results", "/export.json"]
    paths += [f"/results/{state['results'][0]['id']}", f"/seasons/{state['seasons'][0]['id']}"]
    for page in (*map(reader.get, paths), reader.get(**JSON)):
        assert [code for code in codes if code in page.text.replace(" ", "")] == [], page.request.path
    assert reader.get("/qr.svg?night").status_code == 403
    assert reader.client.post(f"/c/{club.code}/table", data={"member": 1}).status_code == 403
    assert reader.state["you"] == {"keeper": False, "member": None}
    assert raced[0].code in Keeper(raced[1], club.code).get(paths[-2]).text


def test_a_watcher_of_a_table_is_not_told_its_club(club, raced, phone):
    table, anna, _ = raced
    table.log("end")
    watcher = phone(table.code)
    assert (watcher.state["club"], anna.state["club"]) == (None, club.code)
    for path in ("", "/results", "/menu", "/log", "/screen", "/events", "/export.json"):
        assert club.code not in watcher.page(path).text, path
    assert club.code in anna.page("/results").text


def test_after_its_evening_a_table_takes_no_new_phone_unless_a_host_lets_it_in(club, raced, phone, at):
    table, anna, _ = raced
    at(MAY)
    stranger = phone(table.code)
    assert stranger.post("actions", kind="join", car="green", name="Eve").status_code == 403
    assert ("evening is over" in stranger.page().text, 'id="join"' in stranger.page().text) == (True, False)
    tag = stranger.post("claim", car="red").json["you"]["tag"]
    assert anna.post("answer", tag=tag, approve=True).status_code == 403
    table.log("start")
    anna.log("finish")
    assert table.post("answer", tag=tag, approve=True).status_code == 200
    stranger.log("rename", car="red", name="Eve")
    assert stranger.post("actions", kind="rename", car="red", member=club.members["Bo"]).status_code == 403
    assert club.standings == [("Anna", 9, 1), ("Bo", 6, 2)]
    table.post("lock", locked=False)
    assert phone(table.code).join("green").state["you"]["cars"] == ["green"]
    at("2026-05-06 19:00")
    assert phone(table.code).post("actions", kind="join", car="black", name="Late").status_code == 403


def test_an_old_tables_code_does_not_lead_to_the_table_that_followed_it(raced, phone, at):
    table, anna, _ = raced
    table.log("end")
    at(MAY)
    new, watcher = table.post("again").json["code"], phone(table.code)
    assert (anna.state["next_table"], watcher.state["next_table"]) == (new, None)
    assert (new in watcher.page().text, watcher.page("/screen").status_code) == (False, 200)


@pytest.mark.parametrize("shared_scoring", [False, True])
def test_a_member_who_is_removed_is_no_host_and_opens_no_table_through_play_again(
    club, phone, shared_scoring
):
    (code,) = club.open_the_night(["Anna"])
    stranger = phone(code).join("red", "Stranger")
    race(stranger, "red")
    stranger.log("configure", settings={"shared_scoring": shared_scoring})
    stranger.log("end")
    club.do(f"members/{club.members['Stranger']}", removed=True)
    assert (stranger.post("again").status_code, stranger.state["club"]) == (403, None)
    assert not stranger.state["you"]["host"]
    assert list(club.members) == ["Anna"]


def test_a_new_link_ends_the_old_one_and_only_those_who_belong_are_told(club, raced, phone):
    table, anna, bo = raced
    club.open_the_night(["Anna"])
    club.do(f"members/{club.members['Bo']}", removed=True)
    before, night = club.state, club.night_link
    assert Keeper(anna, club.code).post("link").status_code == 403
    moved = Keeper(club.phone, club.do("link")["code"])
    assert [club.get().status_code, phone().client.get(night).status_code] == [404, 404]
    assert moved.state == before | {"code": moved.code, "url": before["url"].replace(club.code, moved.code)}
    race(table, "blue", "red")
    assert (anna.state["club"], bo.state["club"], len(moved.places)) == (moved.code, None, 2)
    assert [moved.code in one.client.get("/").text for one in (anna, bo)] == [True, False]


def test_a_keeper_hosts_every_table_for_as_long_as_it_is_one(club, phone):
    codes = [*club.open_the_night(list("ABCD")), club.table().code]
    new = second_keeper(club, phone)

    def hosts(keeper):
        return {Phone(keeper.client, code).state["you"]["host"] for code in codes}

    assert (hosts(club), hosts(new)) == ({True}, {True})
    new.do("keeper/only")
    assert (hosts(club), hosts(new)) == ({False}, {True})
    assert Phone(club.client, codes[0]).post("lock", locked=True).status_code == 403
    Phone(new.client, codes[0]).join("red", "A").log("start")
    second_keeper(new, phone)
    new.do("keeper/leave")
    assert hosts(new) == {False}


def test_a_keeper_hosts_a_table_that_a_member_opened(club, raced):
    table = Keeper(raced[1], club.code).table()
    assert Phone(club.client, table.code).state["you"]["host"]


def test_a_damaged_clubs_export_holds_no_tables_code(club, raced, make_app, tmp_path):
    codes = [raced[0].code, *club.open_the_night(list("ABCD"))]
    with closing(sqlite3.connect(tmp_path / "data" / "codriver.sqlite3")) as stored, stored:
        stored.execute("UPDATE club_results SET record = substr(record, 2)")
    file = make_app().test_client().get(f"/c/{club.code}/export.json").text
    assert ("Anna" in file, [code for code in codes if code in file]) == (True, [])
