"""A crowded server."""

import re

import pytest

from tests.phone import JSON


def opening(app, address):
    return app.test_client().post(
        "/tables", json={"game": "heat"}, headers=JSON, environ_base={"REMOTE_ADDR": address}
    )


def listed(owner, query=""):
    return re.findall(r'action="/owner/tables/(\w+)/host"', owner.client.get(f"/owner{query}").text)


@pytest.fixture
def app(make_app):
    return make_app(MAX_TABLES=100)


@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::{:x}"])
def test_one_address_cannot_take_every_table(app, owner, address):
    replies = [opening(app, address.format(at)) for at in range(40)]
    assert [reply.status_code for reply in replies] == [201] * 25 + [413] * 15
    assert "its share of the server" in replies[-1].json["message"]
    assert opening(app, "192.0.2.2").status_code == 201


def test_the_owner_has_no_share_and_the_server_still_has_a_limit(owner):
    statuses = [
        owner.client.post("/tables", json={"game": "heat"}, headers=JSON).status_code for _ in range(101)
    ]
    assert statuses == [201] * 100 + [413]


def test_the_owner_clears_every_empty_table_at_once(app, owner, anna):
    empty = [opening(app, "192.0.2.1").json["code"] for _ in range(25)]
    assert anna.client.post("/owner/empty-tables/delete").status_code == 403
    assert "Delete all empty tables" in owner.client.get("/owner").text
    owner.client.post("/owner/empty-tables/delete")
    assert (listed(owner), owner.client.get(f"/t/{empty[0]}").status_code) == ([anna.code], 404)
    assert "Delete all empty tables" not in owner.client.get("/owner").text
    assert opening(app, "192.0.2.1").status_code == 201


def test_the_owners_tables_come_a_page_at_a_time(owner):
    codes = [owner.open().code for _ in range(45)]
    pages = [listed(owner, f"?page={page}") for page in (1, 2, 3, 4)]
    assert [len(page) for page in pages] == [20, 20, 5, 0]
    assert [code for page in pages for code in page] == codes[::-1]


def test_the_records_follow_a_correction_a_race_in_play_and_a_deletion(owner, phone):
    def winners():
        return re.findall(
            r'clipped">(\w+)</th>\s*<td>\d+</td><td><b>([1-9])', owner.client.get("/owner").text
        )

    host = phone().open("heat").join("red").join("blue")
    result = host.log("result", order=["red", "blue"])["entry"]
    assert winners() == [("Anna", "1")]
    host.log("start")
    host.log("amend", entry=result, order=["blue", "red"])
    assert winners() == [("Bo", "1")]
    owner.client.post(f"/owner/tables/{host.code}/delete")
    assert winners() == []


def test_the_third_place_is_a_podium_and_the_fourth_is_not(owner, phone):
    host, order = phone().open("heat"), ["red", "blue", "green", "yellow"]
    for colour in order:
        host.join(colour)
    host.log("result", order=order)
    assert re.findall(r"</b></td><td>(\d)</td>", owner.client.get("/owner").text) == ["1", "1", "1", "0"]


def test_a_track_that_the_owner_shares_is_the_owners_to_delete(owner, phone):
    form = {"name": "Club", "first": "9", "_corners": "1", "corners.0.limit": "5", "corners.0.then": "30"}
    track, guest = owner.client.post("/heat/tracks", data=form).location.partition("=")[2], phone().client
    guest.post("/heat/tracks/delete", data={"track": track})
    assert track in guest.get("/heat/new").text
    owner.client.post("/heat/tracks/delete", data={"track": track})
    assert track not in guest.get("/heat/new").text
