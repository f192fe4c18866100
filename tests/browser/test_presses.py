"""What the server says between a key's press and its release does not change what that key does."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.hand import NO_LONG_PRESS
from tests.browser.heat.test_race import CONFIRM
from tests.club import Keeper

FOURTH = '.cards button[value$="gear=4"]'


@pytest.fixture(params=["touch", "mouse"])
def pressing(request):
    """Keeps a key down, by touch and then by mouse."""

    @contextmanager
    def press(phone, selector, long=False):
        box = phone.find(selector).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        screen = phone.context.new_cdp_session(phone.page)
        if not long:
            phone.page.evaluate(NO_LONG_PRESS)
        if request.param == "touch":
            screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        else:
            phone.page.mouse.move(x, y)
            phone.page.mouse.down()
        yield
        # Time for the answer to arrive, which leaves nothing to see.
        phone.page.wait_for_timeout(400)
        if request.param == "touch":
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            phone.page.mouse.up()

    return press


def held_back(phone, pattern):
    """Gives a function that lets those requests go."""
    held, gone = [], []
    phone.context.route(pattern, lambda route: route.continue_() if gone else held.append(route))

    def let_go():
        phone.until(lambda: held, pattern)
        gone.extend(held)
        for route in gone:
            route.continue_()

    return let_go


@pytest.fixture
def between_stages(hand, server):
    """Anna hosts, and looks at her pile of one card."""
    anna = hand().visit("/")
    host = anna.api().open().join("red", "Anna")
    bo = server.phone(host.code).join("blue")
    host.log("start")
    host.log("turn", gear=3)
    host.log("finish")
    bo.log("tally", time=100)
    anna.visit(f"/t/{host.code}").link_is("live")
    return anna, host


def the_card_is_in_stage_one(anna, host):
    anna.tap('#refusal button:has-text("It belongs to stage 1")')
    anna.sees("Stage 2 of 3")
    anna.settled()
    assert (host.car["turns"], host.car["total"]) == (0, 50)


def test_a_piles_card_keeps_its_stage_when_the_next_is_pushed(between_stages, pressing):
    anna, host = between_stages
    with pressing(anna, FOURTH):
        host.log("start")
    the_card_is_in_stage_one(anna, host)


def test_a_piles_card_keeps_its_stage_when_the_next_is_a_taps_reply(between_stages, pressing):
    anna, host = between_stages
    let_go = held_back(anna, "**/actions*")
    anna.press("Start stage 2")
    with pressing(anna, FOURTH):
        let_go()
    the_card_is_in_stage_one(anna, host)


def test_a_piles_card_keeps_its_stage_when_the_next_is_polled(between_stages, pressing):
    anna, host = between_stages
    anna.context.route("**/events*", lambda route: route.abort())
    let_go = held_back(anna, re.compile("version="))
    anna.reload()
    host.log("start")
    with pressing(anna, FOURTH):
        let_go()
    the_card_is_in_stage_one(anna, host)


def test_a_speed_is_picked_though_the_gears_preview_arrives(driving, pressing):
    anna, _ = driving("heat", depth="full")
    let_go = held_back(anna, "**/turn*")
    anna.tap("#gear-2")
    with pressing(anna, "#speed-4"):
        let_go()
    anna.settled()
    expect(anna.page.locator("#speed-4")).to_be_checked()


def test_a_resting_finger_does_not_stop_the_table(driving, pressing):
    anna, host = driving()
    with pressing(anna, FOURTH, long=True):
        host.log("turn", gear=1)
        anna.sees("0:50", ".timing")


def test_a_long_press_on_a_button_that_has_gone_does_not_tap_the_one_in_its_place(between_stages, pressing):
    anna, host = between_stages
    with pressing(anna, FOURTH, long=True):
        host.log("start")
        anna.sees("Stage 2 of 3")
    anna.tap(FOURTH.replace("4", "1"))
    anna.sees("gear 1", "#strip")
    assert (host.car["turns"], host.car["total"]) == (1, 80)


def test_a_disabled_button_holds_nothing_back(driving, pressing):
    anna, host = driving("heat", depth="full")
    anna.api().log("turn", car="red", gear=1, speed=2)
    anna.sees("Bo's turn")
    anna.tap("#speed-3")
    with pressing(anna, f"{CONFIRM}:disabled"):
        host.log("turn", gear=1, speed=2)
        expect(anna.find(CONFIRM)).to_be_enabled()


def test_a_press_that_ends_with_no_click_holds_nothing_back(driving):
    anna, host = driving()
    anna.page.evaluate(NO_LONG_PRESS)
    screen = anna.context.new_cdp_session(anna.page)
    boxes = [anna.find(FOURTH.replace("4", gear)).bounding_box() for gear in "14"]
    fingers = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": number} for number, box in enumerate(boxes)]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    host.log("turn", gear=1)
    anna.sees("0:50", ".timing")


def test_a_second_tap_on_a_slow_dialogs_link_does_not_say_offline(driving):
    anna, _ = driving()
    let_go = held_back(anna, "**/rules")
    anna.tap('[aria-label="Rules reminder"]')
    anna.tap('[aria-label="Rules reminder"]')
    anna.page.wait_for_timeout(200)
    assert anna.page.locator("#dialog[open]").count() == 0
    let_go()
    anna.sees("Rules", "#dialog[open] h2")


def test_a_club_nights_link_outlasts_the_lists_refresh(hand, server, pressing):
    keeper = hand().visit("/")
    club = Keeper(keeper.api())
    club.do("night", new=list("ABCD"), game="heat", most=2)
    night = re.search(r"_night=(\d+)", club.get("/night").text)[1]
    club.client.post("/heat/new", data={"_club": club.code, "_night": night, "track": "italy"})
    code = re.search(r'href="/t/(\w+)"', club.get("/night").text)[1]
    keeper.visit(f"/c/{club.code}/night")
    let_go = held_back(keeper, "**/night")
    server.phone(code).join("red", "Zoe")
    with pressing(keeper, "#seatings a"):
        let_go()
    expect(keeper.page).to_have_url(f"{server.name}/t/{code}")
