"""A tap belongs to the moment that it was made, and a form keeps nothing from the move before."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.heat.test_race import CONFIRM, seated
from tests.browser.rallyman.test_rally import ATTACK, FINISH, card, has_chips
from tests.browser.test_corrections import NEWS
from tests.running import until

RED = "rgb(255, 90, 82)"


def offline(*hands):
    for hand in hands:
        hand.settled()
        hand.context.set_offline(True)
        hand.link_is("lost")


def taps(hand, *steps):
    for step in steps:
        hand.tap(step, scroll=False)


def test_taps_made_offline_land_in_their_stage_and_the_wrong_one_is_taken_back(driving):
    anna, host = driving()
    offline(anna)
    for gear in (1, 2, 5):
        card(anna, gear)
    anna.sees("Offline · 3 waiting Anna: Gear 5, 0:10", "#waiting")
    anna.tap("#waiting")
    anna.press("Take back the last one")
    expect(anna.page.locator("#waiting-list li")).to_have_count(2)
    anna.check("waiting-list", settled=False)
    anna.tap("#waiting-list [data-close]")
    anna.tap("[aria-label=Menu]")
    anna.sees("That needs a connection", "#dialog")
    anna.tap("#dialog [data-close]")
    anna.tap(ATTACK)
    taps(anna, '#rolled [value="3"]')
    card(anna, 4)
    anna.sees("Anna: Gear 4, 0:20, Attack, 3 dice", "#waiting")
    anna.check("waiting", settled=False)
    host.log("tally", time=300)
    host.log("start", override=True)
    anna.context.set_offline(False)
    anna.sees("Stage 2 of 3", "h1")
    anna.settled()
    has_chips(anna)
    assert host.state["cars"]["red"]["stages"][1] == 0
    assert host.log("finish", car="red", stage=1)["cars"]["red"]["stages"][0] == 107


@pytest.mark.parametrize(
    ("game", "settings", "turn"),
    [
        ("rallyman", {}, ['.cards button[value$="gear=2"]']),
        ("heat", {"depth": "full", "track": "usa"}, ["#gear-2", "#speed-4", CONFIRM]),
    ],
)
def test_a_phone_stops_saying_your_turn_while_that_turn_waits(driving, game, settings, turn):
    anna, _host = driving(game, **settings)
    banner = anna.page.locator(".banner.in-car-colour")
    offline(anna)
    anna.sees("Your turn", ".banner h2")
    expect(banner).to_have_css("background-color", RED)
    taps(anna, *turn)
    expect(banner.locator("h2")).to_have_text("Keep playing", use_inner_text=True)
    expect(banner).not_to_have_css("background-color", RED)
    anna.check(f"turn-waits-{game}", settled=False)
    anna.tap("#waiting")
    anna.press("Take back the last one")
    anna.sees("Your turn", ".banner h2")


def test_a_finish_tapped_offline_ends_its_own_stage(driving):
    anna, host = driving()
    offline(anna)
    card(anna, 1)
    card(anna, 2)
    taps(anna, FINISH)
    host.log("tally", time=300)
    host.log("start", override=True)
    anna.context.set_offline(False)
    anna.sees("Anna, stage 1: 6:00 → 1:30, finished. Rises to 1st.", NEWS)


def test_a_tap_that_got_through_is_undone_when_it_is_taken_back(driving):
    anna, host = driving()
    anna.context.route("**/actions*", lambda route: route.abort())
    card(anna, 3)
    anna.tap("#waiting")
    stored = anna.page.evaluate("({ ...localStorage })")
    (tap,) = (json.loads(text) for key, text in stored.items() if key.startswith("tap "))
    anna.api().log("turn", car="red", gear=3, id=tap["id"])
    anna.press("Take back the last one")
    until(lambda: host.state["cars"]["red"]["turns"] == 0)


def test_two_phones_that_each_play_two_rounds_offline_get_the_race_they_drove(hand, server):
    host, drivers = seated(hand, server, ["red", "blue"], depth="full")
    anna, bo = drivers.values()
    for driver in (anna, bo):
        driver.find("#speed-1").wait_for()
    offline(anna, bo)
    taps(anna, "#gear-2", "#speed-4", CONFIRM)
    expect(anna.page.locator("#gear-2")).to_be_checked()
    taps(anna, "#speed-5", CONFIRM)
    taps(bo, "#speed-3", CONFIRM, "#speed-2", CONFIRM)
    anna.context.set_offline(False)
    anna.sees("1 waiting for the round Anna: gear 2, speed 5", "#waiting")
    expect(anna.page.locator("#refusal")).to_be_hidden()
    anna.check("waiting-for-the-round", settled=False)
    bo.context.set_offline(False)
    until(lambda: host.state["round"] == 3)
    assert [(car["space"], car["gear"]) for car in host.state["cars"].values()] == [(9, 2), (5, 1)]


def test_a_spin_tapped_offline_asks_for_its_gear(driving):
    anna, host = driving("heat")
    offline(anna)
    taps(anna, "#corner-2", "#speed-12")
    anna.sees("Anna: corner 2, speed 12", "#waiting")
    engine, waiting = (anna.find(part).bounding_box() for part in (".cockpit .engine b", "#waiting"))
    assert waiting["y"] + waiting["height"] <= engine["y"]
    anna.context.set_offline(False)
    anna.sees("That costs 9 heat, and you have only 6.", "#refusal")
    anna.check("spin-asks")
    anna.tap('#refusal button:has-text("Gear 3")')
    anna.sees("spins and takes 2 stress cards", ".payment")
    assert host.state["cars"]["red"]["stress"] == 2


def test_a_time_typed_offline_that_cannot_be_read_is_asked_for_again(driving):
    anna, host = driving()
    anna.press("Count my cards")
    anna.page.fill("[name=time]", "6.5")
    offline(anna)
    anna.press("Save the stage time")
    anna.sees("Stage time 6.5", "#waiting")
    anna.context.set_offline(False)
    expect(anna.page.locator("#refusal [name=time]")).to_have_value("6.5")
    anna.page.fill("#refusal [name=time]", "6.50")
    anna.press("Try again")
    until(lambda: host.state["cars"]["red"]["total"] == 410)


def test_dice_tapped_offline_are_seen(driving):
    anna, _ = driving()
    anna.press("Tap dice")
    anna.find('[data-die="1"]').wait_for()
    offline(anna)
    taps(anna, '[data-die="1"]', '[data-die="2"]', '[data-die="G"]')
    expect(anna.page.locator(".line .die")).to_have_text(["1", "2", "G"])
    anna.press("Log the turn")
    expect(anna.page.locator(".line .die")).to_have_count(0)
    anna.context.set_offline(False)
    anna.sees("gear 2 (1 2 G)")


def test_the_heat_form_keeps_nothing_from_an_earlier_move(driving):
    anna, host = driving("heat", depth="full", garage=True)
    host.log("correct", car="red", space=30, engine=4)
    for step in (
        "#gear-2",
        "#speed-6",
        ".more",
        '[aria-label="Heat really paid: one less"]',
        "#more .primary",
    ):
        anna.tap(step)
        anna.settled()
    anna.sees("owes 1 heat", "#verdict")
    anna.tap("#speed-2")
    anna.tap(".more")
    expect(anna.page.locator("[name=paid]")).to_have_value("")
    anna.tap('[aria-label="Extra cooling: one more"]')
    anna.sees("Engine 4 → 5", "#more")
    anna.press("Cluttered hand")
    anna.sees("Cluttered hand", "#verdict .own")
    anna.settled()
    expect(anna.page.locator("#gear-1")).to_be_checked()

    host.log("turn", gear=1, speed=1)
    taps(anna, "#gear-2", "#speed-3")
    anna.settled()
    host.log("turn", car="red", gear=2, speed=3)
    expect(anna.page.locator("[name=speed]:checked")).to_have_count(0)
    assert [host.state["cars"]["red"][key] for key in ("space", "engine")] == [33, 4]


def test_a_car_that_the_leader_displaces_is_told(hand, server):
    host, drivers = seated(hand, server, ["red", "blue", "green"], depth="full")
    anna, _, clara = drivers.values()
    host.log("turn", car="blue", gear=1, speed=4)
    taps(clara, "#speed-5", CONFIRM)
    clara.settled()
    taps(anna, "#speed-4")
    anna.sees("Clara moved after this car, and goes to the space marked 9 before corner 1.", "#verdict")
    taps(anna, CONFIRM)
    clara.sees("Clara, race 1: space 8, before corner 1 → space 9, before corner 1", NEWS)
    clara.check("displaced")
    assert [car["space"] for car in host.state["cars"].values()] == [4, 4, 3]


def test_a_phone_that_lost_its_car_asks_for_it_and_keeps_its_taps(driving):
    anna, host = driving()
    offline(anna)
    card(anna, 4)
    card(anna, 5)
    host.post("claim", car="red")
    anna.context.set_offline(False)
    anna.press("Ask for Anna's car back")
    anna.sees("Ask a friend to tap Allow")
    host.post("answer", tag=anna.api().state["you"]["tag"], approve=True)
    anna.sees("0:30", ".clock")


def test_cards_tapped_offline_after_finish_can_go_to_the_next_stage(driving):
    anna, host = driving()
    card(anna, 3)
    offline(anna)
    taps(anna, FINISH)
    for gear in (2, 3, 4):
        card(anna, gear)
    host.log("start", override=True)
    anna.context.set_offline(False)
    anna.sees("Which stage is it for?", "#refusal")
    anna.check("which-stage")
    anna.press("They all belong to stage 2")
    anna.sees("1:30", ".clock")
    assert host.state["cars"]["red"]["stages"] == [30, 90, None]


def test_taps_that_arrive_after_play_again_show_their_effect_before_the_phone_moves_on(driving):
    anna, host = driving(stages=1)
    offline(anna)
    card(anna, 4)
    taps(anna, FINISH)
    host.log("tally", time=100)
    host.log("end")
    host.post("again")
    anna.context.set_offline(False)
    anna.sees("Rises to 1st", NEWS)
    anna.press("Go to the new table")
    anna.sees("Lobby")


def test_an_armed_attack_outlives_a_look_at_the_log_and_a_dialog_not_its_stage(driving):
    anna, host = driving()
    taps(anna, ATTACK, '#rolled [value="5"]')
    anna.visit(f"/t/{host.code}/log").press("Back to the table")
    has_chips(anna, "Attack, 5 dice")
    card(anna, 3)
    anna.sees("0:25", ".clock")
    anna.reload()
    has_chips(anna)
    anna.link_is("live")
    anna.press("Crash")
    host.log("start", override=True)
    expect(anna.page.locator("#crash")).to_be_hidden()


def test_a_turn_that_is_undone_or_taken_back_offline_gives_the_form_its_round_and_gear_back(driving):
    anna, host = driving("heat", depth="full")
    taps(anna, "#gear-2", "#speed-4", CONFIRM)
    anna.sees("speed 4", "#verdict .own")
    offline(anna)
    anna.press("Undo")
    expect(anna.page.locator("#gear-1")).to_be_checked()
    taps(anna, "#gear-3", "#speed-5", CONFIRM, "#waiting")
    anna.press("Take back the last one")
    anna.tap("#waiting-list [data-close]")
    taps(anna, "#speed-3", CONFIRM)
    anna.context.set_offline(False)
    anna.sees("Gear 1, speed 3", "#verdict .own")
    assert [host.state["cars"]["red"][key] for key in ("space", "engine")] == [3, 6]


def test_two_finishes_that_waited_find_their_places(hand, server):
    host, drivers = seated(hand, server, ["red", "blue", "green"])
    _, bo, clara = drivers.values()
    for driver in (bo, clara):
        driver.find(FINISH).wait_for()
        offline(driver)
        taps(driver, FINISH)
    host.log("finish", car="red")
    for driver in (bo, clara):
        driver.context.set_offline(False)
        driver.sees("Where did this one come?", "#refusal")
    bo.press("Ahead of Anna")
    bo.settled()
    clara.press("Ahead of Anna")
    clara.press("Ahead of Bo")
    until(lambda: [car["rank"] for car in host.state["cars"].values()] == [3, 2, 1])


def test_a_phone_that_logs_for_several_cars_keeps_its_page_and_its_turns_apart_offline(hand):
    phone = hand().visit("/")
    host = phone.api().open("heat", depth="full").join("red").join("blue")
    host.log("start", order=["red", "blue"])
    phone.visit(f"/t/{host.code}")
    taps(phone, "#speed-4", CONFIRM)
    phone.sees("Your turn You are Bo")
    offline(phone)
    phone.press("Undo")
    phone.sees("once the waiting taps have been sent")
    expect(phone.page.locator("#speed-3")).to_be_hidden()
    phone.tap(".car-chips .blue")
    phone.sees("That needs a connection", "#dialog")
    phone.tap("#dialog [data-close]")
    phone.context.set_offline(False)
    phone.sees("Your turn You are Anna")
    expect(phone.page.locator("#speed-3")).to_be_visible()


def test_cool_asks_how_much_when_the_gear_is_changed_offline(driving):
    anna, host = driving("heat", depth="full")
    anna.tap("#gear-2")
    host.log("correct", car="red", engine=2)
    anna.sees("up to 1", '[href="#cool"]')
    offline(anna)
    taps(anna, "#gear-1", "#speed-2", '[href="#cool"]', "#cool-3", CONFIRM)
    anna.context.set_offline(False)
    until(lambda: host.state["cars"]["red"]["engine"] == 5)
