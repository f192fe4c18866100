import signal

import pytest
from playwright.sync_api import expect

from tests.browser.rallyman.test_rally import card
from tests.running import until

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def turns(host):
    return host.state["cars"]["red"]["turns"]


def test_taps_with_no_connection_wait_survive_a_reload_and_are_logged_once_in_order(driving):
    anna, host = driving()
    anna.context.set_offline(True)
    anna.link_is("lost")
    card(anna, 2)
    card(anna, 4)
    anna.sees("2 waiting Anna: Gear 4, 0:20", "#waiting")
    anna.context.route("**/actions*", lambda route: route.abort())
    anna.context.set_offline(False)
    anna.reload()
    anna.tap("#waiting")
    anna.sees("Anna: Gear 2, 0:40 Anna: Gear 4, 0:20", "#waiting-list")
    assert turns(host) == 0
    anna.context.unroute("**/actions*")
    anna.sees("Turn 2: gear 4")
    expect(anna.page.locator("#waiting")).to_be_hidden()
    assert host.state["cars"]["red"]["total"] == 60


def test_a_tap_whose_reply_is_lost_or_is_not_ours_counts_once(driving):
    anna, host = driving()
    replies = [
        lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"),
        lambda route: route.fulfill(status=502),
        lambda route: (
            route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"), headers=sent(route)),
            route.abort(),
        ),
    ]

    def sent(route):
        return {
            name: value
            for name, value in route.request.all_headers().items()
            if name in ("cookie", "content-type")
        }

    anna.context.route("**/actions*", lambda route: replies.pop(0)(route) if replies else route.continue_())
    card(anna, 3)
    anna.sees("Turn 1")
    anna.settled()
    assert (replies, turns(host)) == ([], 1)


def test_a_waiting_tap_that_is_then_refused_is_shown_until_it_is_dealt_with(driving):
    anna, host = driving()
    anna.context.set_offline(True)
    card(anna, 3)
    host.log("turn", car="red", gear=2)
    anna.context.set_offline(False)
    anna.sees("Another phone has just tapped for Anna", "#refusal")
    anna.page.keyboard.press("Escape")
    anna.reload()
    anna.sees("You tapped: Anna: Gear 3", "#refusal")
    anna.press("Log it anyway")
    anna.sees("Turn 2: gear 3")


def test_a_heat_turn_can_be_entered_with_no_connection(driving):
    anna, host = driving("heat")
    anna.context.set_offline(True)
    for step in ("#corner-2", "#speed-5"):
        anna.tap(step)
    anna.sees("Anna: corner 2, speed 5", "#waiting")
    anna.context.set_offline(False)
    anna.sees("pays 2 heat. Speed 5, limit 3.", ".payment")
    assert host.state["cars"]["red"]["engine"] == 4


def test_a_nudge_is_dropped_when_the_speed_is_changed_with_no_connection(driving):
    anna, host = driving("heat", depth="full")
    for step in ("#speed-2", ".more", '#nudge [value="1"]', "#more .primary"):
        anna.tap(step)
        anna.settled()
    anna.context.set_offline(True)
    for step in ("#speed-4", "#confirm .primary"):
        anna.tap(step)
    anna.context.set_offline(False)
    anna.sees("speed 4", "#verdict .own")
    assert host.state["cars"]["red"]["space"] == 4


def test_a_double_tap_logs_one_turn_even_across_a_redraw_and_steppers_count_every_tap(driving):
    anna, host = driving()
    # Each event's own time is set, so that a slow machine cannot stretch the pause between the two.
    tap_at = """([selector, time]) => {
      const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: time });
      addEventListener("submit", stamp, { capture: true, once: true });
      document.querySelector(selector).click();
    }"""
    third = '.cards [value$="gear=3"]'
    anna.page.evaluate(tap_at, [third, 1e6])
    anna.sees("Turn 1")
    anna.page.evaluate(tap_at, [third, 1e6 + 450])
    anna.settled()
    assert turns(host) == 1
    anna.page.evaluate(tap_at, [third, 1e6 + 600])
    anna.sees("Turn 2")

    anna, host = driving("heat")
    host.log("correct", car="red", engine=1)
    anna.find('[value$="why=cooldown"]').click(click_count=3)
    anna.sees("4", ".cockpit .engine")


@pytest.mark.own_server
def test_a_phone_catches_up_after_sleep_and_after_a_server_restart(driving, server):
    anna, host = driving()
    anna.link_is("live")
    anna.page.evaluate(HIDE, True)
    anna.link_is("connecting")
    host.log("turn", gear=1)
    anna.page.evaluate(HIDE, False)
    anna.sees("0:50", ".timing")

    server.kill()
    anna.link_is("lost")
    anna.sees("Offline", ".link")
    card(anna, 5)
    server.start()
    anna.link_is("live")
    anna.sees("Turn 1: gear 5")
    assert turns(host) == 1


@pytest.mark.own_server
def test_a_stream_that_goes_silent_is_not_called_live(driving, server):
    anna, host = driving()
    server.process.send_signal(signal.SIGSTOP)
    try:
        anna.link_is("lost")
    finally:
        server.process.send_signal(signal.SIGCONT)
    host.log("turn", gear=2)
    anna.sees("0:40", ".timing")
    anna.link_is("live")


@pytest.mark.own_server
def test_a_page_whose_table_is_deleted_says_so_and_stops_asking(driving, server):
    anna, host = driving()
    host.client.get(server.owner_path)
    host.client.post(f"/owner/tables/{host.code}/delete")
    anna.sees("No table has that code")


def test_a_phone_whose_streams_are_blocked_still_follows(driving):
    anna, host = driving()
    anna.context.route("**/events*", lambda route: route.abort())
    anna.reload()
    host.log("turn", gear=2)
    anna.sees("0:40", ".timing")


def test_eight_tabs_in_one_browser_all_load_post_and_follow(driving):
    anna, host = driving()
    tabs = [anna.page, *(anna.new_tab() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(tabs[0].url)
    for number, tab in enumerate(tabs, 1):
        tab.bring_to_front()
        tab.locator('.cards [value$="gear=5"]').tap()
        until(lambda number=number: turns(host) == number)
    for tab in tabs:
        expect(tab.locator(".clock")).to_have_text("1:20")


def test_a_lost_cookie_scans_again_and_gets_the_car_back(driving, hand):
    anna, host = driving()
    anna.tap("[aria-label='QR code']")
    anna.sees("Scan the code")
    borrowed = hand().visit(anna.scan())
    anna.tap("[data-close]")
    borrowed.press("Bo")
    borrowed.sees("Ask a friend to tap Allow")
    anna.sees("A phone asks for Bo's car")
    anna.check("request")
    anna.press("Allow")
    card(borrowed, 4)
    borrowed.sees("Turn 1")
    assert host.state["cars"]["blue"]["total"] == 20


def test_the_screens_switch_is_on_only_while_something_holds_the_screen(driving):
    """That the video does hold it is in tests/engines/test_awake.py."""
    anna, _ = driving()
    switch = anna.page.locator("#stay-awake")
    anna.context.route("**/static/awake.*", lambda route: route.abort())
    anna.reload()
    anna.tap("[aria-label=Menu]")
    anna.tap("#stay-awake")
    anna.sees("This browser cannot")
    expect(switch).not_to_be_checked()

    anna.context.unroute("**/static/awake.*")
    anna.tap("#stay-awake")
    anna.sees("A silent video is playing")
    expect(switch).to_be_checked()
    anna.page.evaluate(HIDE, True)
    assert anna.page.evaluate("awake.paused")
    expect(switch).not_to_be_checked()

    anna.page.evaluate("window.lock = { release() {} }; navigator.wakeLock = { request: async () => lock }")
    anna.page.evaluate(HIDE, False)
    anna.sees("It stays on while you can see this page")
    expect(switch).to_be_checked()
    anna.page.evaluate("() => { lock.released = true; lock.onrelease(); }")
    expect(switch).not_to_be_checked()


def test_an_iphones_home_screen_app_plays_the_video_beside_its_lock(driving):
    anna, _ = driving()
    anna.page.add_init_script(
        "navigator.standalone = true; navigator.wakeLock = { request: async () => ({ release() {} }) };"
    )
    anna.reload()
    anna.tap("[aria-label=Menu]")
    anna.tap("#stay-awake")
    anna.sees("It stays on while you can see this page")
    anna.until(lambda: not anna.page.evaluate("awake.paused"), "the video plays")
