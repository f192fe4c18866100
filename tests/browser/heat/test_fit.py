"""With corners only, a whole turn fits a phone, however many Legends race."""

import pytest
from playwright.sync_api import expect

from tests.browser.heat.test_corners import LEGENDS, OWN, taps

SLICED_ROWS = """() => [...document.querySelectorAll(".board .payment, .car-chips")].filter((row) => {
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


@pytest.mark.parametrize(("legends", "is_host"), [(1, False), (3, True), (5, False)])
def test_a_turn_needs_no_scrolling(hand, server, legends, is_host):
    anna = hand()
    bo = racing(anna, server, legends, is_host)
    last_move = ".legend-move:last-of-type label" if legends < 5 else ".legend-move label"
    taps(anna, "#next-round")
    # One Legend has no list under its move.
    fits(anna, ".heat-buttons", ".chosen-move", *[last_move] * (legends > 1), "#next-round")
    taps(anna, "#corner-2")
    fits(anna, ".heat-buttons", "#speeds", last_move, "#next-round")
    taps(anna, "#speed-5")
    fits(anna, ".heat-buttons", ".verdict", last_move, "#next-round")
    anna.check(f"heat-engines-and-{legends}-legends-pay")
    taps(anna, f"{OWN} button")
    anna.sees("Put back", "#notices")
    fits(anna, ".heat-buttons", ".chosen-move")
    taps(anna, "#corner-2")
    fits(anna, ".heat-buttons", "#speeds")
    taps(anna, "#speed-5")
    bo.log("legends_round")
    fits(anna, ".chosen-move", f"{OWN} button")
    anna.check(f"heat-engines-and-{legends}-legends")
    taps(anna, "#corner-3", "#speed-9", '#refusal [value="gear=3"]')
    fits(anna, ".heat-buttons", "#verdict .steps", "#next-round")


@pytest.mark.parametrize("locale", ["da", "fr"])
def test_the_speeds_and_the_payment_fit_the_smallest_phone(hand, server, locale):
    anna = hand(width=320, height=568, locale=locale)
    racing(anna, server, 2, is_host=False)
    taps(anna, "#next-round", "#corner-2")
    fits(anna, ".heat-buttons", "#speeds")
    taps(anna, "#speed-5")
    fits(anna, ".heat-buttons", f"{OWN} button")
