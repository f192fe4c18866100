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
    guest.sees("You're in!")
    expect(bo.page.locator("#join-red")).to_be_disabled()
    bo.tap("#join-blue")
    bo.sees("You're in!")
    race(table, "red", "blue")
    assert club.places == [{"Anna (red)": 1, "Bo": 2}]


def test_the_season_on_a_phone_moves_as_a_table_finishes(keeping):
    phone, club = keeping
    table = club.table().join("red").join("blue")
    phone.visit(f"/c/{club.code}/seasons/{club.season()}").sees("This season has no results yet.")
    for rounds in (1, 2):
        race(table, "red", "blue")
        phone.sees(f"After {rounds} round")
    phone.sees("The title race")
    phone.page.evaluate(
        "addEventListener('animationstart', (event) => (window.marked = event.target.innerText))"
    )
    race(table, "red", "blue")
    phone.until(lambda: phone.page.evaluate("window.marked") in ("27", "18"), "the new points are marked")


@pytest.mark.parametrize("count", [11, 16])
def test_the_big_screen_shows_every_standing_whole(keeping, hand, count):
    _, club = keeping
    club.season(to="2026-03-06")
    club.enter({f"Member {at}": at for at in range(1, count + 1)})
    club.open_the_night(list("ABCD"))
    screen = hand(width=1280, height=720).visit(f"/c/{club.code}/screen")
    screen.sees("Tonight's races are not part of a season.")
    panel = screen.find("#standings").bounding_box()
    rows = [row.bounding_box() for row in screen.page.locator("#standings li").all()]
    assert len(rows) == count
    assert all(
        row["x"] == rows[0]["x"] and row["y"] + row["height"] <= panel["y"] + panel["height"] for row in rows
    )
    screen.check(f"club-screen-{count}")


@pytest.mark.parametrize(("tables", "drivers"), [(1, 9), (2, 6), (4, 3), (4, 6), (5, 9)])
def test_the_big_screen_shows_every_driver_whole_and_is_dark_until_light_is_chosen(
    keeping, hand, tables, drivers
):
    _, club = keeping
    club.open_the_night([f"Wolfeschlegelsteinhausen {at}" for at in range(tables * drivers)], most=drivers)
    screen = hand(width=1280, height=720, color_scheme="light").visit(f"/c/{club.code}/screen")
    screen.link_is("live")
    fits = "all => all.map(one => one.offsetHeight <= one.closest('li').offsetHeight)"
    assert screen.page.eval_on_selector_all(".tables .driver", fits) == [True] * tables * drivers
    page = screen.page.locator("body")
    expect(page).to_have_css("background-color", "rgb(17, 20, 26)")
    screen.tap(".choose-theme button")
    expect(page).to_have_css("background-color", "rgb(238, 241, 245)")


def test_a_night_with_a_namesake_a_new_deal_and_a_table_without_phones(keeping, hand):
    phone, club = keeping
    club.do("members", names="Anna, Bo, Cleo")
    phone.visit(f"/c/{club.code}/night")
    for name in club.members:
        phone.tap(f'#came label:has-text("{name}") input')
    phone.page.fill("[name=new]", "Anna")
    phone.tap("[name=by_standing][value=true]")
    phone.press("Draw the tables")
    phone.sees("Is this the Anna who is a member, or someone else?", ".namesake")
    phone.check("club-ticks-namesake")
    phone.tap('[name="who.1"][value="0"]')
    phone.press("Draw the tables")
    phone.sees("drawn at random")
    phone.press("Set up and open the tables")
    phone.press("Open the tables")
    phone.sees("Tonight's races are not part of a season.")
    phone.check("club-night-notices")

    waiting = hand().visit(phone.scan())
    waiting.tap(button("Bo"))
    waiting.sees("Not Bo?")
    club.do("night", came=list(club.members.values()), game="heat")
    waiting.sees("The organiser is about to open the tables.")
    (table,) = club.open_the_night(list(club.members), most=4)
    waiting.page.wait_for_url(f"**/t/{table}")

    phone.reload()
    phone.press("No phones? Enter the result")
    for name in ("Bo", "Anna (2)"):
        phone.tap(tile(name))
    phone.page.fill(f".tile:has({button('Cleo')}) [name=_place]", "12")
    phone.tap(button("Save"))
    phone.sees("The places 1, 2, 12 are not a finishing order")
    phone.check("club-odd-places")
    phone.tap(button("Save"))
    phone.sees("This race is not part of a season.")
    phone.visit(f"/c/{club.code}/night").sees("1. Bo", "#seatings")
    phone.press("End the club night")
    phone.check("club-put-away")
    assert "Find my table" in club.get().text
    phone.press("End it now")
    phone.sees("Start a club night")


def test_the_keeper_says_that_two_results_are_one_race_and_replaces_the_link(keeping):
    phone, club = keeping
    race(table := club.table().join("red").join("blue"), "red", "blue")
    club.enter({"Anna": 1, "Bo": 2}, club.state["results"][0]["date"], title="Friday")
    phone.visit(f"/c/{club.code}").press("Answer")
    phone.check("club-doubts")
    phone.tap(button("Count only this one"))
    phone.sees("Latest results")
    assert [result["title"] for result in club.state["results"]] == ["USA"]
    phone.press("USA")
    phone.sees("These are the same race")
    phone.check("club-result-twice")
    phone.tap(button("Remove"))
    phone.sees("so it does not count")
    phone.visit(f"/t/{table.code}/results").sees("organiser has removed this result")
    phone.check("club-table-removed")
    phone.visit(f"/c/{club.code}/keeper").press("Give the club a new link")
    phone.press("Replace the link")
    phone.sees("the old one no longer works")
    phone.check("club-new-link")
    assert club.get().status_code == 404
