"""A phone that has never opened a table."""

import pytest
from playwright.sync_api import expect

from tests.browser.rallyman.test_rally import card

BOXES = """() => [...document.querySelectorAll("main *")].map((one) => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return [one.tagName, x, y, width, height];
})"""


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_a_first_visit_fetches_no_style_sheet_and_ends_up_like_any_other(hand, server, game):
    host = server.phone().open(game).join("blue")
    anna, fetched = hand(first_visit=True), []
    anna.page.on("request", lambda request: fetched.append(request.resource_type))

    def drawn():
        anna.visit(f"/t/{host.code}").link_is("live")
        anna.check(f"first-visit-{game}")
        return anna.page.evaluate(BOXES)

    first = drawn()
    assert [kind for kind in fetched if kind in ("stylesheet", "script", "font")] == ["script"] * 2 + ["font"]
    assert drawn() == first
    assert "stylesheet" in fetched


def test_the_page_is_styled_and_asks_for_no_font_while_its_scripts_are_on_their_way(hand, server):
    host = server.phone().open()
    anna, held = hand(first_visit=True), []
    anna.context.route("**/*.js?*", lambda route: held.append(route))
    anna.page.goto(f"/t/{host.code}", wait_until="commit")
    expect(anna.page.locator("#join-red")).to_be_visible()
    expect(anna.page.locator("body")).to_have_css("background-color", "rgb(17, 20, 26)")
    assert anna.page.evaluate("[...document.fonts][0].status") == "unloaded"
    anna.until(lambda: len(held) == 2, "both scripts are asked for")
    for route in held:
        route.continue_()
    anna.until(lambda: anna.page.evaluate("[...document.fonts][0].status") == "loaded", "the font follows")


def test_a_font_that_cannot_be_fetched_stops_nothing(hand, server):
    host = server.phone().open()
    anna = hand(first_visit=True)
    anna.context.route("**/*.woff2?*", lambda route: route.abort())
    anna.join(f"/t/{host.code}", "Anna", "red")
    host.log("start")
    card(anna, 3)
    anna.sees("Turn 1: gear 3")
