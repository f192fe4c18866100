"""A club night: one code for everyone, the deal, and the big screen."""

import re

import pytest

from tests.club import race
from tests.phone import Phone


def scan(club, phone):
    return phone.client.get(club.night_link, follow_redirects=True)


def again(club, page):
    address = re.search(r'data-refresh="(.*?)"', page.text)[1]
    return club.client.get(address, headers={"HX-Request": "true"})


def test_one_code_takes_each_to_their_own_table_where_the_first_is_host(club, phone):
    codes, found = club.open_the_night(list("ABCD")), []
    for name, member in club.members.items():
        guest = phone()
        assert "Tap your name" in scan(club, guest).text
        guest.code = guest.client.post(f"/c/{club.code}/table", data={"member": member}).location[-6:]
        assert scan(club, guest).request.path == f"/t/{guest.code}"
        first = guest.code not in found
        assert guest.join("red" if first else "blue", name).state["you"]["host"] == first
        found.append(guest.code)
    assert (sorted(found), guest.state["settings"]["track"]["name"]) == (sorted(codes * 2), "Italy")


def test_the_nights_code_can_be_typed_and_next_week_a_member_needs_none(club, phone, at):
    at("2026-03-06 19:00")
    club.open_the_night(list("AB"))
    link, member, watcher = club.night_link, phone(), phone()
    for guest in (member, watcher):
        assert (
            "Tap your name" in guest.client.get(f"/join?code={link[3:].lower()}", follow_redirects=True).text
        )
    member.client.post(f"/c/{club.code}/table", data={"member": club.members["A"]})
    at("2026-03-13 19:00")
    (table,) = club.open_the_night(list("AB"))
    assert member.client.get(f"/c/{club.code}/table").location == f"/t/{table}"
    assert [watcher.client.get(path).status_code for path in (f"/c/{club.code}/table", link)] == [403, 404]


def test_a_phone_that_waits_at_a_table_follows_a_new_deal(club, phone, at):
    at("2026-03-06 19:00")
    club.open_the_night(list("ABCD"))
    link, waiting = club.night_link, phone()
    scan(club, waiting)
    old = waiting.code = waiting.client.post(f"/c/{club.code}/table", data={"member": 1}).location[-6:]
    (new,) = club.open_the_night(list("ABCD"), most=4)
    moved = re.search(r'data-moved="(.*?)"', waiting.page("/events").text)[1]
    assert (waiting.client.get(moved, follow_redirects=True).request.path, club.night_link) == (
        f"/t/{new}",
        link,
    )
    assert (phone().client.get(moved).status_code, old in club.get().text) == (403, False)
    at("2026-03-13 19:00")
    club.open_the_night(list("AB"))
    assert waiting.page().status_code == 404


def test_the_night_follows_where_people_sit(club, phone):
    first, _second = club.open_the_night(list("ABCD"))
    phone(first).join("red", "Ida")
    ida, night = club.members["Ida"], re.search(r'name="night" value="(\d+)"', club.get("/night").text)[1]
    assert f'value="{ida}" checked' in club.get("/night?again").text
    refused = club.post("night/move", night=night, member=ida, table=2)
    assert "Ida has a car at table 1" in refused.json["message"]
    assert "<h1>Table 1 · Heat · Friday Racers</h1>" in phone(first).page().text


@pytest.mark.parametrize(("has_raced", "is_said"), [(False, True), (True, False)])
def test_a_deal_by_standing_says_when_it_was_drawn_at_random(club, has_raced, is_said):
    club.season()
    club.enter({"A" if has_raced else "Z": 1})
    club.do("night", new=["A", "B"], game="heat", by_standing=True)
    assert ("drawn at random" in club.get("/night").text) == is_said


def test_the_nights_screens_say_when_it_counts_for_no_season_and_show_no_other_games(club):
    club.season("Rally year", "rallyman")
    club.open_the_night(list("AB"))
    assert all("not part of a season" in club.get(path).text for path in ("/night", "/screen"))
    assert "Rally year" not in club.get("/screen").text
    club.season("Heat year")
    assert not any("not part of a season" in club.get(path).text for path in ("/night", "/screen"))
    assert re.search(r"Heat year\W*<small>\W*Heat", club.get("/screen").text)


@pytest.mark.parametrize("page", ["/screen", "/seasons/1"])
def test_the_big_screen_and_the_season_are_sent_again_only_when_they_have_changed(club, page):
    club.season()
    table = club.table().join("red").join("blue")
    shown = club.get(page)
    assert again(club, shown).status_code == 204
    race(table, "red", "blue")
    assert re.search("data-figure[^>]*>9</b>", again(club, shown).text)


def test_the_big_screen_turns_the_pages_of_long_standings(club, monkeypatch):
    club.season()
    club.enter({f"N{at}.": at for at in range(1, 41)})
    seen = []
    for second in (0, 10, 20):
        monkeypatch.setattr("views.club.big_screen.time", lambda second=second: second)
        seen += re.findall(r"N(\d+)\.", club.get("/screen").text)
    assert seen == [str(at) for at in range(1, 41)]


def test_a_result_by_hand_stands_for_a_table_that_played_without_phones(club):
    first, _second = club.open_the_night(list("ABCD"))
    form = club.get("/results/new?table=1").text
    names = re.findall(r'name="_name" value="(\w)"', form)[:2]
    assert all(name in Phone(club.client, first).page().text.partition("Still to come")[2] for name in names)
    fields = dict(re.findall(r'name="(night|table|date)" value="(.*?)"', form))
    club.client.post(
        f"/c/{club.code}/results", data=fields | {"game": "heat", "_name": names, "_place": [2, 1]}
    )
    assert club.places == [{names[1]: 1, names[0]: 2}]
    assert club.get().text.count("No drivers yet") == 1
    for page in ("/night", "/screen"):
        assert re.findall(r"(?s)(Table \d).{0,30}?(finished|Lobby)", club.get(page).text) == [
            ("Table 1", "finished"),
            ("Table 2", "Lobby"),
        ]


def test_empty_tables_are_not_listed_once_their_deal_is_put_away(club):
    codes = club.open_the_night(["Anna", "Bo", "Cleo", "Dan"])
    club.do("night/close")
    assert [code for code in codes if f"/t/{code}" in club.get().text + club.client.get("/").text] == []


def test_the_clubs_code_is_told_apart_from_tonights_which_is_not_given_away(club, phone):
    club.open_the_night(list("AB"))
    guest, tonight = phone().client, club.night_link[3:]
    screen = guest.get(f"/c/{club.code}/screen").text
    assert ("only for watching" in screen, "ask the organiser" in screen) == (True, True)
    assert "scan to play" in club.get("/screen").text
    asked = guest.get(f"/c/{club.code}/table?code={club.code.lower()}")
    assert (asked.status_code, "only for watching" in asked.text) == (403, True)
    assert not any(tonight in page.replace(" ", "") for page in (screen, asked.text))
    assert "Tap your name" in guest.get(f"/c/{club.code}/table?code={tonight}", follow_redirects=True).text
