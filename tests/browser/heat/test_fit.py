"""With corners only, a whole turn fits a phone, however many Legends race."""

import pytest
from playwright.sync_api import expect

from tests.browser.heat.test_corners import LEGENDS, OWN, taps

SLICED_ROWS = """() => [...document.querySelectorAll(".payment, .field-of-cars li")].filter((row) => {
  const box = row.getBoundingClientRect();
  const shows = (y) => row.contains(document.elementFromPoint(box.x + box.width / 2, y));
  return shows(box.top + 3) !== shows(box.bottom - 3);
}).length"""


def fits(phone, *parts):
    for part in parts:
        expect(phone.find(part)).to_be_in_viewport(ratio=0.99)
    assert phone.page.evaluate("document.documentElement.scrollHeight") <= phone.page.viewport_size["height"]
    phone.until(lambda: not phone.page.evaluate(SLICED_ROWS), "every row is whole or left out")


def racing(anna, server, legends, is_host):
    host = (anna.visit("/").api() if is_host else server.phone()).open("heat")
    anna.join(f"/t/{host.code}", "Anna", "red")
    bo = server.phone(host.code).join("orange")
    for colour in LEGENDS[:legends]:
        host.log("legend", car=colour, name=colour.title())
    host.log("start")
    return bo


@pytest.mark.parametrize(
    ("legends", "is_host"), [(1, False), (2, False), (2, True), (3, True), (5, False), (5, True)]
)
def test_a_turn_needs_no_scrolling(hand, server, legends, is_host):
    anna = hand()
    bo = racing(anna, server, legends, is_host)
    taps(anna, "#legends button")
    anna.sees("Tap your corner on the map", OWN)
    fits(anna, ".heat-buttons", ".moves", "#legends button")
    taps(anna, "#corner-2")
    expect(anna.page.locator(".moves")).to_be_hidden()
    fits(anna, ".heat-buttons", "#speeds", "#legends button")
    taps(anna, "#speed-5")
    fits(anna, ".heat-buttons", ".verdict", "#legends button")
    taps(anna, f"{OWN} button")
    anna.sees("Put back", "#notices")
    fits(anna, ".heat-buttons", ".moves")
    taps(anna, "#corner-2")
    fits(anna, ".heat-buttons", "#speeds")
    taps(anna, "#speed-5")
    bo.log("legends_round")
    fits(anna, ".moves", f"{OWN} button")
    taps(anna, "#corner-3", "#speed-9", '#refusal [value="gear=3"]')
    fits(anna, ".heat-buttons", "#verdict .steps", "#legends button")


@pytest.mark.parametrize("locale", ["da", "fr"])
def test_the_speeds_and_the_payment_fit_the_smallest_phone(hand, server, locale):
    anna = hand(width=320, height=568, locale=locale)
    racing(anna, server, 2, is_host=False)
    taps(anna, "#legends button", "#corner-2")
    fits(anna, ".heat-buttons", "#speeds")
    taps(anna, "#speed-5")
    fits(anna, ".heat-buttons", f"{OWN} button")
