"""What is updated, and what is asked, on a club's screens during a club night."""

import pytest
from playwright.sync_api import expect

from tests.browser.club.test_club import button, tile
from tests.club import Keeper, race


@pytest.fixture
def keeping(hand):
    phone = hand().visit("/")
    return phone, Keeper(phone.api())


def test_a_guest_who_types_a_members_name_is_asked_and_one_who_taps_it_is_not(keeping, hand):
    _, club = keeping
    club.do("members", names="Anna, Bo")
    table = club.table()
    guest, bo = (hand().visit(f"/t/{table.code}") for _ in range(2))
    bo.tap(button("Bo"))
    guest.page.fill("#join-name", "Anna")
    guest.tap("#join-red")
    guest.sees("Is this the Anna who is a member, or someone else?", "#refusal")
    guest.check("club-which-member")
    guest.press("Someone else")
    guest.sees("You are in.")
    expect(bo.page.locator("#join-red")).to_be_disabled()
    bo.tap("#join-blue")
    bo.sees("You are in.")
    race(table, "red", "blue")
    assert club.places == [{"Anna (red)": 1, "Bo": 2}]


def test_the_season_on_a_phone_moves_as_a_table_finishes(keeping):
    phone, club = keeping
    table = club.table().join("red").join("blue")
    phone.visit(f"/c/{club.code}/seasons/{club.season()}").sees("No result falls in this season yet.")
    for rounds in (1, 2):
        race(table, "red", "blue")
        phone.sees(f"After {rounds} round")
    phone.sees("The title race")


@pytest.mark.parametrize("count", [11, 16])
def test_the_big_screen_shows_every_standing_whole(keeping, hand, count):
    _, club = keeping
    club.season(to="2026-03-06")
    club.enter({f"Member {at}": at for at in range(1, count + 1)})
    club.open_the_night(list("ABCD"))
    screen = hand(width=1280, height=720).visit(f"/c/{club.code}/screen")
    screen.sees("Tonight counts for no season.")
    panel = screen.find(".side .panel.grow").bounding_box()
    rows = [row.bounding_box() for row in screen.page.locator(".leaders-now li").all()]
    assert len(rows) == count
    assert all(
        row["x"] == rows[0]["x"] and row["y"] + row["height"] <= panel["y"] + panel["height"] for row in rows
    )
    screen.check(f"club-screen-{count}")


def test_a_night_with_a_namesake_a_new_deal_and_a_table_without_phones(keeping, hand):
    phone, club = keeping
    club.do("members", names="Anna, Bo, Cleo")
    phone.visit(f"/c/{club.code}/night")
    for name in club.members:
        phone.tap(f'#came label:has-text("{name}") input')
    phone.page.fill("[name=new]", "Anna")
    phone.tap("[name=by_standing][value=true]")
    phone.press("Deal the tables")
    phone.sees("Is this the Anna who is a member, or someone else?", ".namesake")
    phone.check("club-ticks-namesake")
    phone.tap('[name="who.1"][value="0"]')
    phone.press("Deal the tables")
    phone.sees("drawn at random")
    phone.press("Set up and open the tables")
    phone.press("Open the tables")
    phone.sees("Tonight counts for no season.")
    phone.check("club-night-notices")

    waiting = hand().visit(phone.scan())
    waiting.tap(button("Bo"))
    waiting.sees("Not Bo?")
    club.do("night", came=list(club.members.values()), game="heat")
    waiting.sees("the keeper is about to open them")
    (table,) = club.open_the_night(list(club.members), most=4)
    waiting.page.wait_for_url(f"**/t/{table}")

    phone.reload()
    phone.press("No phones? Enter its result")
    for name in ("Bo", "Anna (2)"):
        phone.tap(tile(name))
    phone.page.fill(f".tile:has({button('Cleo')}) [name=_place]", "12")
    phone.tap(button("Save"))
    phone.sees("The places 1, 2, 12 are no finishing order")
    phone.check("club-odd-places")
    phone.tap(button("Save"))
    phone.sees("No season of this game covers that day.")
    phone.visit(f"/c/{club.code}/night").sees("1. Bo", "#seatings")
    phone.press("Put the deal away")
    phone.check("club-put-away")
    assert "Go to my table" in club.get().text
    phone.press("Put it away")
    phone.sees("deal the tables")


def test_the_keeper_says_that_two_results_are_one_race_and_replaces_the_link(keeping):
    phone, club = keeping
    race(table := club.table().join("red").join("blue"), "red", "blue")
    club.enter({"Anna": 1, "Bo": 2}, club.state["results"][0]["date"], title="Friday")
    phone.visit(f"/c/{club.code}").press("Answer")
    phone.check("club-doubts")
    phone.tap(button("Count only this"))
    phone.sees("Latest results")
    assert [result["title"] for result in club.state["results"]] == ["USA"]
    phone.press("USA")
    phone.sees("These are the same race")
    phone.check("club-result-twice")
    phone.tap(button("Remove"))
    phone.sees("counts for nothing")
    phone.visit(f"/t/{table.code}/results").sees("organiser has removed this result")
    phone.check("club-table-removed")
    phone.visit(f"/c/{club.code}/keeper").press("Give the club a new link")
    phone.press("Replace the link")
    phone.sees("the old one no longer works")
    phone.check("club-new-link")
    assert club.get().status_code == 404
