"""The browser's Back closes the open sheet, and a sheet that is closed leaves nothing in the history."""

import pytest
from playwright.sync_api import expect

MENU = "[aria-label=Menu]"


@pytest.fixture
def anna(driving):
    """She came to the table from the home page."""
    anna, host = driving()
    anna.visit("/").visit(f"/t/{host.code}").link_is("live")
    return anna


def back(hand):
    hand.page.evaluate("history.back()")


def has_sheet(hand, is_open):
    expect(hand.page.locator("dialog[open]")).to_have_count(int(is_open))
    hand.until(lambda: hand.page.evaluate("Boolean(history.state?.dialog)") == is_open, "the history follows")


def one_back_leaves(hand):
    has_sheet(hand, False)
    assert hand.page.url != f"{hand.server.name}/"
    back(hand)
    expect(hand.page).to_have_url(f"{hand.server.name}/")


def test_back_closes_a_fetched_dialog_and_one_that_is_on_the_page(anna):
    for key in (MENU, 'a[href="#crash"]'):
        anna.tap(key)
        has_sheet(anna, True)
        back(anna)
        has_sheet(anna, False)
    one_back_leaves(anna)


def test_a_dialog_that_is_closed_in_any_other_way_leaves_no_entry(anna):
    closings = (
        lambda: anna.tap("#dialog [data-close]"),
        lambda: anna.page.keyboard.press("Escape"),
        anna.reload,
        lambda: anna.page.evaluate("document.getElementById('dialog').remove()"),
    )
    for close in closings:
        anna.tap(MENU)
        has_sheet(anna, True)
        close()
        has_sheet(anna, False)
    one_back_leaves(anna)


def test_a_dialog_that_opens_another_shares_its_entry(anna):
    anna.tap(MENU)
    anna.press("Get my car back")
    anna.sees("How to be host again", "#dialog")
    anna.page.evaluate("""async () => {
      document.getElementById("dialog").close();
      await null;
      document.getElementById("crash").showModal();
      await new Promise((resume) => addEventListener("popstate", resume));
    }""")
    has_sheet(anna, True)
    back(anna)
    one_back_leaves(anna)


def test_back_from_a_page_that_a_dialog_led_to_returns_to_the_table(anna):
    table = anna.page.url
    anna.tap(MENU)
    anna.tap('#dialog a:text-is("Log")')
    anna.sees("Newest first")
    back(anna)
    expect(anna.page).to_have_url(table)
    anna.sees("Anna", ".dashboard")
    one_back_leaves(anna)


def test_back_does_not_dismiss_the_question_about_a_refused_tap(driving, hand):
    _anna, host = driving()
    other = hand().visit("/").visit(f"/t/{host.code}")
    other.page.fill("#join-name", "Anna")
    other.tap("#join-green")
    has_sheet(other, True)
    other.page.evaluate(
        "new Promise((resume) => (addEventListener('popstate', () => resume()), history.back()))"
    )
    has_sheet(other, True)
    other.press("No, it is another driver")
    one_back_leaves(other)


def test_back_closes_a_dialog_on_a_clubs_page(hand):
    keeper = hand().visit("/clubs")
    keeper.page.fill("#new-club [name=name]", "Tuesdays")
    keeper.press("Start the club")
    keeper.page.wait_for_url("**/c/*")
    club = keeper.page.url
    keeper.visit("/").visit(club).tap('a[href="#invite"]')
    has_sheet(keeper, True)
    back(keeper)
    one_back_leaves(keeper)
