"""What an iPhone needs, as far as Chromium can imitate one."""

import pytest
from playwright.sync_api import expect

from tests.browser.club.test_club import tile
from tests.browser.rallyman.test_rally import card
from tests.club import Keeper
from tests.running import Server
from views.http.assets import asset_text

HOME_BAR = 34
NOTCH = 47
#: What the scripts and htmx use where they find it, and iOS 15.4 lacks.
AS_ON_IOS_15 = """
  delete HTMLFormElement.prototype.requestSubmit;
  delete AbortSignal.timeout;
  delete Document.parseHTMLUnsafe;
  delete Document.prototype.adoptedStyleSheets;
  delete Document.prototype.startViewTransition;
  delete Element.prototype.moveBefore;
  delete Navigator.prototype.connection;
  delete Navigator.prototype.vibrate;
  delete window.navigation;
"""
LOOK = "(key) => `${getComputedStyle(key).filter} ${getComputedStyle(key).transform}`"


def devtools(phone, command, **parameters):
    return phone.context.new_cdp_session(phone.page).send(command, parameters)


def test_the_footer_and_the_pages_end_keep_clear_of_the_home_bar(hand):
    phone = hand()
    devtools(phone, "Emulation.setSafeAreaInsetsOverride", insets={"bottom": HOME_BAR})
    box = phone.visit("/rallyman/new").find(".footer .primary").bounding_box()
    assert box["y"] + box["height"] <= 640 - HOME_BAR
    phone.visit("/heat/rules").page.evaluate("scrollTo(0, 1e6)")
    box = phone.find(".page > :last-child").bounding_box()
    assert box["y"] + box["height"] <= 640 - HOME_BAR + 1


def test_a_phone_on_its_side_keeps_the_big_screen_clear_of_the_notch(hand, server):
    phone = hand(width=844, height=390)
    devtools(phone, "Emulation.setSafeAreaInsetsOverride", insets={"left": NOTCH, "right": NOTCH})
    phone.visit(f"/t/{server.phone().open().code}/screen")
    for part in ("#view", ".way-back"):
        box = phone.find(part).bounding_box()
        assert NOTCH <= box["x"] < box["x"] + box["width"] <= 844 - NOTCH, part


@pytest.mark.parametrize("key", [".primary", ".choice > span"])
def test_a_button_shows_that_it_is_pressed(hand, key):
    phone = hand().visit("/rallyman/new")
    # An iPhone shows :active only on a page that listens for touches.
    script = "getEventListeners(document).touchstart?.map((listener) => listener.passive).join()"
    found = devtools(phone, "Runtime.evaluate", expression=script, includeCommandLineAPI=True)
    assert found["result"].get("value") == "true"
    at_rest = phone.find(key).evaluate(LOOK)
    phone.find(key).hover(force=True)
    phone.page.mouse.down()
    phone.until(lambda: phone.find(key).evaluate(LOOK) != at_rest, "it looks the same")


def test_the_passphrases_field_is_like_any_other(hand, tmp_path):
    with Server(tmp_path / "locked", environment={"CODRIVER_PASSPHRASE": "open the garage"}) as locked:
        field = hand().visit(f"{locked.name}/unlock").find("[type=password]")
        expect(field).to_have_css("font-size", "16px")
        assert field.bounding_box()["height"] >= 44


def test_a_turn_and_a_clubs_result_are_logged_with_only_what_ios_15_has(hand):
    phone = hand()
    phone.context.add_init_script(AS_ON_IOS_15)
    host = phone.visit("/").api().open().join("red")
    host.log("start")
    card(phone.visit(f"/t/{host.code}"), 3)
    phone.sees("Turn 1: gear 3")

    keeper = Keeper(host).with_the_example()
    phone.visit(f"/c/{keeper.code}/results/new")
    for name in ("Cleo", "Anna"):
        phone.tap(tile(name))
    phone.press("Save")
    phone.sees("Enter another")
    assert {"Cleo": 1, "Anna": 2} in keeper.places


def test_only_a_browser_below_the_floor_is_told_so(hand):
    expect(hand().visit("/").page.locator(".too-old")).to_have_css("display", "none")
    css = asset_text("css/base.css")
    for known, unknown in (("selector(:has(", "selector(:lacks("), ("1dvh", "1zvh")):
        old, older_css = hand(), css.replace(known, unknown)
        old.context.route(
            "**/base.css*", lambda route, _, css=older_css: route.fulfill(body=css, content_type="text/css")
        )
        expect(old.visit("/").page.get_by_text("iOS 15.4")).to_be_in_viewport()
