"""Finding a table, being told why there is no seat at it, and following it after Play again."""

import html
from urllib.parse import quote

import pytest

from rules.colours import COLOURS
from tests.phone import Phone

FULL = "This table is full."
REMOVED = "The host has removed Anna from this table."


def reads(phone, path=""):
    return html.unescape(phone.page(path).text)


def play_again(host):
    host.log("end")
    host.code = host.post("again").json["code"]


@pytest.fixture(params=["rallyman", "heat"])
def host(phone, request):
    return phone().open(request.param)


@pytest.mark.parametrize(
    "pasted",
    [
        "http://192.168.1.5:8000/t/{}",
        "  https://example.org/t/{}/ \n",
        "example.org/t/{}?car=red#top",
        "https://example.org/t/{}/results?part=2",
        "[19:02] Bo: come and play! https://example.org/t/{}. See you",
        "<https://example.org/t/{}>",
        "https://chat.example/open?u=" + quote("https://example.org/t/", safe="") + "{}",
        "//example.org/t/{}",
        "\u200e{}\u200b",
    ],
)
def test_a_pasted_link_leads_to_that_table_on_this_server(host, phone, pasted):
    for code in (host.code, host.code.lower(), f"{host.code[:3]} {host.code[3:]}"):
        found = phone().client.get("/join", query_string={"code": pasted.format(code)})
        assert found.location == f"/t/{host.code}"


@pytest.mark.parametrize("pasted", ["https://example.org/", "https://example.org/t/{}X", "//example.org/t/"])
def test_a_link_with_no_code_leads_nowhere(host, phone, pasted):
    found = phone().client.get("/join", query_string={"code": pasted.format(host.code)})
    assert (found.status_code, found.location) == (404, None)


def test_a_club_is_found_by_its_link_and_finds_a_table_by_its_link(club, phone):
    pasted = f"Our club: https://example.org/c/{club.code}/seasons/1"
    assert phone().client.get("/join", query_string={"code": pasted}).location == f"/c/{club.code}"
    table = Phone(club.client).open().join("red")
    assert "Anna" in club.get(f"/tables?table=https://example.org/t/{table.code}").text


def test_a_full_table_says_so(host, phone):
    late = phone(host.code)
    for colour in COLOURS:
        assert FULL not in reads(late)
        host.log("join", car=colour, name=colour, no_phone=True, override=True)
    assert all(FULL in page for page in (reads(late), reads(host), reads(host, "/host")))
    assert FULL in late.send("join", car="red", name="Jo").json["message"]
    host.log("start")
    assert FULL in reads(late)


def test_a_driver_is_told_that_the_host_removed_her_until_she_joins_again(host, anna, bo, phone):
    host.log("undo", entry=1)
    phone(host.code).join("red", "Rita")
    assert [REMOVED in reads(one) for one in (anna, bo, host)] == [True, False, False]
    anna.join("green")
    assert REMOVED not in reads(anna)


def test_a_driver_who_came_along_with_play_again_is_told_and_can_close_the_notice(host, anna, started):
    play_again(host)
    anna.code = host.code
    host.log("undo", entry=1)
    assert REMOVED in reads(anna, "/log")
    anna.post("claim")
    assert REMOVED not in reads(anna)


def test_a_car_that_is_put_back_returns_to_its_phone(host, anna, started):
    removal = host.log("undo", entry=1)["entry"]
    for _ in range(2):
        assert (anna.state["you"]["cars"], REMOVED in reads(anna)) == ([], True)
        put_back = host.log("undo", entry=removal)["entry"]
        assert (anna.state["you"]["cars"], REMOVED in reads(anna)) == (["red"], False)
        removal = host.log("undo", entry=put_back)["entry"]


def test_the_notice_does_not_blame_the_host_for_what_a_driver_did(host, anna, bo):
    host.log("configure", settings={"shared_scoring": True})
    bo.log("undo", entry=1)
    assert "Another driver has removed Anna from this table." in reads(anna)
    bo.log("undo", entry=2)
    assert "has removed" not in reads(bo)


def test_a_big_screen_on_an_old_table_is_sent_to_the_latest(host, anna, started, phone):
    screen = phone(host.code)
    for _ in range(3):
        play_again(host)
    assert screen.page("/screen").location == f"/t/{host.code}/screen"
    assert (screen.page("/results").status_code, host.page("/screen").status_code) == (200, 200)


@pytest.mark.parametrize("locked", [True, False])
def test_play_again_keeps_the_lock(host, anna, started, phone, locked):
    host.post("lock", locked=locked)
    play_again(host)
    assert phone(host.code).send("join", car="green", name="Clara").status_code == (403 if locked else 200)


def test_play_again_keeps_a_car_guarded_once_its_phone_has_said_no(host, anna, bo, started, phone):
    stranger = phone(host.code)
    anna.post("answer", tag=stranger.post("claim", car="red").json["you"]["tag"], approve=False)
    play_again(host)
    stranger.code = bo.code = host.code
    tag = stranger.post("claim", car="red").json["you"]["tag"]
    assert bo.post("answer", tag=tag, approve=True).status_code == 403


def test_a_play_again_tap_that_waited_on_a_phone_is_confirmed_and_opens_nothing(host, anna, started):
    host.log("end")
    reply = host.client.post(f"/t/{host.code}/again", data={"id": "old"}, headers={"HX-Request": "true"})
    assert (reply.status_code, 'id="view"' in reply.text, host.state["next_table"]) == (200, True, None)
