"""No single tap in the track editor destroys a saved board, or what has been typed."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from models import saved_tracks
from tests.web.heat.test_figures import fields_of
from tests.web.heat.test_tables import words


def save(phone, name, limit=4, **more):
    board = {"name": name, "first": "9", "_corners": "1", "corners.0.limit": limit, "corners.0.then": "39"}
    return phone.client.post("/heat/tracks", data=board | more)


def id_of(saved):
    assert saved.status_code == 303
    return re.search(r"[?&]track=([\w-]+)", saved.location)[1]


def boards(phone):
    """Each saved board's name and first limit, as the editor opens it."""
    listed = re.findall(r"edit=(own-\w+)", phone.client.get("/heat/tracks").text)
    pages = (phone.client.get(f"/heat/tracks?edit={board}").text for board in listed)
    return [(typed(page, "name"), int(typed(page, "corners.0.limit"))) for page in pages]


def typed(page, name):
    return re.search(rf'name="{re.escape(name)}"[^>]*? value="([^"]*)"', page)[1]


@pytest.mark.parametrize("name", ["Åby ring", "åBY  RING", "A\u030aby ring"])
def test_a_name_in_use_asks_first_and_keeps_what_was_typed(phone, name):
    host = phone()
    first = id_of(save(host, "Åby ring"))
    asked = save(host, name, 7)
    assert (asked.status_code, "is already saved" in words(asked)) == (422, True)
    assert (typed(asked.text, "name"), typed(asked.text, "corners.0.limit")) == (name, "7")
    assert (typed(asked.text, "_replace"), boards(host)) == (first, [("Åby ring", 4)])
    for _ in range(2):
        assert id_of(save(host, name, 7, _replace=first)) == first
    assert [limit for _name, limit in boards(host)] == [7]


def test_an_answer_about_one_board_replaces_no_other(phone):
    host = phone()
    first, _second = id_of(save(host, "A")), save(host, "B")
    assert save(host, "B", 7, _replace=first).status_code == 422
    save(host, "C", 7, _replace=first)
    assert boards(host) == [("A", 4), ("B", 4), ("C", 7)]


@pytest.mark.parametrize("name", ["Old", "OLD", "New"])
def test_an_edit_changes_that_board_whatever_it_is_now_called(phone, name):
    host = phone()
    board = id_of(save(host, "Old"))
    assert [id_of(save(host, name, 7, _edit=board)) for _ in range(2)] == [board, board]
    assert boards(host) == [(name, 7)]


def test_renaming_a_board_to_anothers_name_asks_first(phone):
    host = phone()
    first, second = id_of(save(host, "A")), id_of(save(host, "B"))
    assert save(host, "B", _edit=first).status_code == 422
    assert boards(host) == [("A", 4), ("B", 4)]
    for _ in range(2):
        save(host, "B", 7, _edit=first, _replace=second)
    assert boards(host) == [("B", 7)]


def test_a_save_that_is_sent_several_times_at_once_makes_one_board(phone):
    host = phone()
    save(host, "First")
    tabs = [phone() for _ in range(6)]
    for tab in tabs:
        tab.client._cookies.update(host.client._cookies)
    with ThreadPoolExecutor(len(tabs)) as pool:
        assert len(set(pool.map(lambda tab: id_of(save(tab, "Ours")), tabs))) == 1
    assert boards(host) == [("First", 4), ("Ours", 4)]


def test_an_edit_of_a_board_that_was_deleted_meanwhile_is_saved_afresh(phone):
    host = phone()
    board = id_of(save(host, "Ours"))
    host.client.post("/heat/tracks/delete", data={"track": board})
    save(host, "Ours", 7, _edit=board)
    assert boards(host) == [("Ours", 7)]


def test_a_guest_can_copy_the_owners_board_but_not_replace_or_rename_it(owner, phone):
    guest, board = phone(), id_of(save(owner, "Club"))
    listed = words(guest.client.get("/heat/tracks"))
    assert ("Make a copy" in listed, "Delete" in listed) == (True, False)
    refused = save(guest, "club", 7, _edit=board, _replace=board)
    assert (refused.status_code, "Give yours another name" in words(refused)) == (422, True)
    save(guest, "Mine", 7, _edit=board)
    assert (boards(owner), boards(guest)) == ([("Club", 4)], [("Club", 4), ("Mine", 7)])


def test_a_board_stays_editable_when_the_owner_shares_one_of_its_name(owner, phone):
    guest = phone()
    board = id_of(save(guest, "Club"))
    save(owner, "Club", 5, _edit=board)
    save(guest, "Club", 7, _edit=board)
    assert (boards(owner), sorted(boards(guest))) == ([("Club", 5)], [("Club", 5), ("Club", 7)])


def test_a_damaged_board_is_told_of_and_can_be_deleted(phone, stored):
    host = phone()
    damaged, _sound = id_of(save(host, "A")), save(host, "B")
    assert "damaged" not in words(host.client.get("/heat/new"))
    stored("UPDATE tracks SET track = replace(track, 'spaces', 'x') WHERE id = ?", damaged)
    assert "1 saved track is damaged, so it is not in this list." in words(host.client.get("/heat/new"))
    editor = host.client.get("/heat/tracks")
    assert ("This track is damaged." in words(editor), f'value="{damaged}"' in editor.text) == (True, True)
    host.client.post("/heat/tracks/delete", data={"track": damaged})
    assert "damaged" not in words(host.client.get("/heat/new"))
    assert boards(host) == [("B", 4)]


def test_a_full_list_still_takes_an_edit(phone, monkeypatch):
    monkeypatch.setattr(saved_tracks, "MAX_TRACKS", 1)
    host = phone()
    board = id_of(save(host, "Old"))
    assert (save(host, "Other").status_code, save(host, "New", _edit=board).status_code) == (413, 303)


def test_a_resent_edit_reaches_its_table_once(phone):
    host = phone()
    board = id_of(save(host, "Ours"))
    host.code = host.client.post("/heat/new", data={"track": board, "_track": board}).location[-6:]
    entries = host.state["entry"]
    for _ in range(2):
        save(host, "Renamed", 7, _edit=board, _table=host.code)
    assert (host.state["entry"], host.state["settings"]["track"]["name"]) == (entries + 1, "Renamed")


def test_a_corner_that_is_stepped_away_comes_back_as_it_was_typed(phone):
    page = phone().client.get("/heat/tracks?_corners=1&corners.0.limit=4&corners.1.limit=6").text
    assert fields_of(page)["corners.1.limit"] == "6"


def test_the_editors_back_button_returns_to_the_set_up_as_it_was_filled_in(phone):
    client = phone().client
    chosen = "track=italy&_track=italy&laps=5&press=1&press=3&_road=enter&road.0=overheat&title=Cup"
    page = client.get(f"/heat/new?{chosen}").text
    for link in (r'href="(/heat/tracks[^"]*)"', r'href="([^"]*)" aria-label="Back"'):
        page = client.get(html.unescape(re.search(link, page)[1])).text
    assert (typed(page, "laps"), typed(page, "title")) == ("5", "Cup")
    assert re.findall(r'name="press" value="(\d)" checked', page) == ["1", "3"]
    assert {"italy", "overheat"} <= set(re.findall(r'value="(\w+)" selected', page))
