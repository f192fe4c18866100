"""Over HTTPS, through the real Caddy: reloading with no signal, a new release, and the passphrase."""

import shutil
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests import programs
from tests.browser.hand import ARGUMENTS, Hand
from tests.browser.rallyman.test_rally import card
from tests.caddy import behind_caddy
from tests.running import ROOT

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      // The page may delete an entry while this reads them.
      const response = await cache.match(request);
      if (response) kept[request.url] = await response.text();
    }
  }
  return navigator.serviceWorker.controller ? kept : {};
}"""
FONT_STATUS = "[...document.fonts][0].status"
SOURCE = ("rules", "heavy", "models", "views", "server", "templates", "static", "translations")


@pytest.fixture(scope="module")
def trusting(browser):
    """A service worker needs a certificate that the whole browser accepts."""
    options = {"executable_path": programs.chromium(), "args": [*ARGUMENTS, "--ignore-certificate-errors"]}
    launched = browser.browser_type.launch(**options)
    yield launched
    launched.close()


@pytest.fixture
def server(tmp_path):
    with behind_caddy(tmp_path) as caddy:
        yield caddy


@pytest.fixture
def hand(trusting, server):
    hands = []

    def pick_up(**options):
        hands.append(Hand(trusting, server, first_visit=True, **options))
        return hands[-1]

    yield pick_up
    for used in hands:
        used.context.close()
    assert [error for used in hands for error in used.errors] == []


def kept(hand):
    return hand.page.evaluate(KEPT)


def has_kept(hand, words):
    hand.until(lambda: words in kept(hand).get(hand.page.url, ""), f"a page with {words} is kept")


def lose_the_signal(hand):
    """The browser's own cache is emptied, so that only what the app has kept can help."""
    hand.server.kill()
    hand.context.new_cdp_session(hand.page).send("Network.clearBrowserCache")
    hand.link_is("lost")


def test_a_rally_reloads_with_no_signal_as_last_seen_takes_taps_and_logs_them_once(driving, server):
    anna, host = driving()
    card(anna, 2)
    anna.sees("Turn 1")
    host.log("turn", gear=1)
    has_kept(anna, "0:50")
    lose_the_signal(anna)
    card(anna, 3)
    anna.page.reload()
    anna.sees("This is how it looked at ", "#old")
    anna.sees("0:50", ".timing")
    card(anna, 4)
    anna.page.reload()
    card(anna, 5)
    anna.sees("Offline · 3 waiting", "#waiting")
    assert anna.page.evaluate("document.fonts.ready.then(() => [...document.fonts][0].status)") == "loaded"
    anna.check("old-view", settled=False)
    server.start()
    anna.sees("Turn 4: gear 5")
    anna.link_is("live")
    expect(anna.page.locator("#old")).to_have_count(0)
    assert [host.state["cars"]["red"][name] for name in ("turns", "total")] == [4, 40 + 30 + 20 + 10]


def test_a_full_heat_turn_keeps_its_gear_and_round_through_a_reload(driving, server):
    anna, host = driving("heat", depth="full", track="usa")
    has_kept(anna, 'id="speed-4"')
    lose_the_signal(anna)
    for step in ("#gear-2", "#speed-4", "#confirm .primary"):
        anna.tap(step)
    anna.sees("1 waiting", "#waiting")
    anna.until(lambda: 'name="round" value="2"' in kept(anna)[anna.page.url], "the next round is kept")
    anna.page.reload()
    anna.sees("how it looked", "#old")
    anna.check("old-view-heat", settled=False)
    anna.tap("#speed-5")
    # The prices of a shift were worked out from the gear before the turn that waits.
    assert anna.page.locator("#gears small:visible, #options small:visible").all_inner_texts() == []
    anna.tap("#confirm .primary")
    server.start()
    anna.until(lambda: host.state["cars"]["red"]["space"] == 4, "the first turn is logged")
    host.log("turn", gear=1, speed=1)
    anna.until(lambda: host.state["cars"]["red"]["space"] == 9, "the second turn is logged")
    assert host.state["cars"]["red"]["gear"] == 2


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_so_it_does_behind_a_proxy_whose_server_is_down_or_hangs(driving, server, how):
    anna, _ = driving()
    has_kept(anna, "dashboard")
    server.server.process.send_signal(how)
    anna.page.reload()
    anna.sees("how it looked", "#old")
    anna.until(lambda: anna.page.evaluate(FONT_STATUS) == "loaded", "the font does not wait for the server")


def test_the_mark_goes_also_where_nothing_has_changed_and_streams_are_blocked(driving, server):
    anna, _ = driving()
    has_kept(anna, "dashboard")
    lose_the_signal(anna)
    anna.context.route("**/events*", lambda route: route.abort())
    anna.page.reload()
    anna.sees("how it looked", "#old")
    server.start()
    expect(anna.page.locator("#old")).to_have_count(0)


def test_chromium_finds_nothing_against_installing_it(browser, server, tmp_path):
    """It installs from no private window and no self-signed certificate. Loopback counts as secure."""
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = {"executable_path": programs.chromium(), "args": [*ARGUMENTS, only_loopback]}
    with browser.browser_type.launch_persistent_context(tmp_path / "profile", **options) as context:
        (page := context.new_page()).goto(server.server.url)
        faults = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert faults["installabilityErrors"] == []


def test_it_opens_from_the_home_screen_with_no_signal(driving, server):
    anna, host = driving(title="<b>Friday</b>")
    has_kept(anna, "dashboard")
    lose_the_signal(anna)
    anna.visit("/").sees(f"<b>Friday</b> {host.code}", "#kept")
    anna.check("no-signal")
    anna.press("Resume")
    anna.sees("how it looked", "#old")
    anna.visit("/heat/corner").sees("The server cannot be reached")
    server.start()
    anna.sees("Check a corner", "h1")


def test_a_tap_that_waits_is_mentioned_away_from_its_table(driving, server):
    anna, host = driving(title="Friday")
    has_kept(anna, "dashboard")
    lose_the_signal(anna)
    card(anna, 3)
    anna.visit("/").sees("Taps are waiting", "#kept")
    anna.check("no-signal-waiting")
    server.start()
    anna.sees("Friday", "[data-unsent]")
    anna.check("home-waiting")
    anna.tap("[data-unsent]")
    anna.sees("Turn 1: gear 3")
    anna.settled()
    assert host.state["cars"]["red"]["total"] == 30
    expect(anna.visit("/").page.locator("[data-unsent]")).to_be_hidden()


def test_a_link_to_a_kept_page_is_followed_with_no_signal(driving):
    anna, host = driving()
    has_kept(anna, "dashboard")
    has_kept(anna.visit(f"/t/{host.code}/results"), "Back to the table")
    lose_the_signal(anna)
    anna.press("Back to the table")
    anna.sees("Anna", ".dashboard")
    anna.sees("how it looked", "#old")


def test_no_page_of_an_earlier_stage_is_kept_to_be_tapped_by_mistake(driving):
    anna, host = driving()
    earlier = anna.visit(f"/t/{host.code}?car=red").page.url
    has_kept(anna, "dashboard")
    has_kept(anna.visit(f"/t/{host.code}"), "dashboard")
    assert earlier in kept(anna)
    host.log("start", override=True)
    has_kept(anna, 'data-part="2"')
    anna.until(lambda: earlier not in kept(anna), "the first stage's page is dropped")


@pytest.mark.parametrize("seen_online", [False, True])
def test_the_next_person_at_a_browser_never_gets_the_last_ones_view(driving, server, seen_online):
    anna, host = driving()
    has_kept(anna, "dashboard")
    anna.page.goto("about:blank")
    anna.context.clear_cookies(**{"name": "phone"} if seen_online else {})
    if seen_online:
        anna.visit("/")
        anna.until(lambda: not any("Anna" in page for page in kept(anna).values()), "her pages are dropped")
    server.kill()
    anna.visit(f"/t/{host.code}").sees("The server cannot be reached")
    assert "Anna" not in anna.page.content()
    assert [url for url, page in kept(anna).items() if "Anna" in page or host.code in page] == []


def test_a_deleted_table_is_not_kept(driving, server):
    anna, host = driving()
    has_kept(anna, "dashboard")
    host.client.get(server.server.owner_path)
    host.client.post(f"/owner/tables/{host.code}/delete")
    anna.sees("No table has that code")
    assert anna.page.url not in kept(anna)


def install_the_next_release(server, tmp_path):
    release = tmp_path / "release"
    for folder in SOURCE:
        shutil.copytree(ROOT / folder, release / folder)
    with (release / "static/css/base.css").open("a") as style:
        style.write(":root { --release: next; }")
    server.server.kill()
    server.server.command = (sys.executable, shutil.copy(ROOT / "app.py", release))
    server.server.start()


def stop_a_lingering_worker(hand):
    """A request can restart the old worker as it stops. Chromium then keeps it for up to five minutes."""
    if hand.page.evaluate("navigator.serviceWorker.getRegistration().then(({ waiting }) => !!waiting)"):
        browser = hand.context.new_cdp_session(hand.page)
        browser.send("ServiceWorker.enable")
        browser.send("ServiceWorker.stopAllWorkers")


def test_a_new_release_replaces_the_kept_files_and_loses_no_tap(driving, server, tmp_path):
    anna, host = driving()
    has_kept(anna, "dashboard")
    (old_style,) = (url for url in kept(anna) if "base.css" in url)
    lose_the_signal(anna)
    card(anna, 3)
    anna.page.reload()
    card(anna, 4)

    install_the_next_release(server, tmp_path)
    server.start()

    expect(anna.page.locator("html")).to_have_css("--release", "next")
    anna.sees("Turn 2: gear 4")

    def has_dropped_the_old_files():
        stop_a_lingering_worker(anna)
        return old_style not in kept(anna)

    anna.until(has_dropped_the_old_files, "the old files are dropped")
    assert [host.state["cars"]["red"][name] for name in ("turns", "total")] == [2, 50]
    has_kept(anna, "Turn 2")
    lose_the_signal(anna)
    anna.page.reload()
    anna.sees("how it looked", "#old")
    expect(anna.page.locator("html")).to_have_css("--release", "next")


def test_a_reload_for_a_new_release_that_finds_no_signal_is_tried_again(driving, server, tmp_path):
    anna, _ = driving()
    has_kept(anna, "dashboard")
    failed = []

    def fail_once(route):
        if failed or not route.request.service_worker:
            return route.continue_()
        failed.append(route)
        return route.abort()

    anna.context.route(anna.page.url, fail_once)
    install_the_next_release(server, tmp_path)
    anna.until(lambda: failed, "the reload")
    expect(anna.page.locator("html")).to_have_css("--release", "next")


def test_a_host_gives_the_passphrase_once_and_a_guest_only_scans(server, hand):
    server.server.environment["CODRIVER_PASSPHRASE"] = "hairpin"
    server.server.kill()
    server.server.start()
    host = hand().visit("/")
    host.check("home-locked")
    host.press("Start a rally")
    host.page.fill("[name=passphrase]", "hairpon")
    host.press("Go on")
    host.sees("That is not the passphrase")
    host.check("passphrase")
    host.page.fill("[name=passphrase]", "hairpin")
    host.press("Go on")
    host.press("Open the table")
    hand().join(host.scan(), "Anna", "red")
    host.sees("Anna")
    host.visit("/").press("Start a race")
    host.sees("Open the table")
