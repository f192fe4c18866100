"""Both games, a correction and a waiting tap, in WebKit and in Firefox."""

import time

import pytest
from selenium.webdriver import ActionChains

from tests.browser.hand import NO_LONG_PRESS

FINISH = '[value^="kind=finish"]'


def card(gear):
    return f'.cards button[value$="gear={gear}"]'


def test_a_rally_is_hosted_driven_corrected_and_won_by_taps(phone, server):
    phone.press("Start a rally")
    phone.press("Open the table")
    phone.join("Anna", "red")
    assert phone.run("() => isSecureContext") is False
    bo = server.phone(phone.api().code).join("blue")
    phone.press("Start with 2 cars")
    phone.taps(card(3), '[href="#attack"]', '#rolled [value="5"]', card(5))
    phone.sees("0:35", ".clock")
    bo.log("turn", gear=1)
    phone.sees("0:50", ".timing")
    phone.check("rally-driving")

    phone.tap(".strip a", "Fix")
    phone.tap('#dialog [value*="crash=true"][value*="damage=0"]')
    phone.sees("Turn 2 changed: crash", ".strip.own")
    phone.sees("0:35 → 1:", "#notices .news")
    phone.tap(".own button", "Undo")
    phone.sees("0:35", ".clock")

    phone.taps(FINISH)
    bo.log("finish")
    for stage in (2, 3):
        phone.press(f"Start stage {stage}")
        # Until then the cards are those of the last stage's pile.
        phone.sees(f"Stage {stage} of 3", ".heading")
        phone.taps(card(4), FINISH)
        bo.log("tally", time=100)
    phone.sees("Anna", ".podium li:first-child")
    assert [car["total"] for car in bo.state["cars"].values()] == [75, 250]
    phone.check("rally-podium")


def test_a_heat_race_is_hosted_driven_rechecked_and_won_by_taps(phone, server):
    phone.tap('[href="/heat/new"]')
    phone.tap("[name=depth][value=corners]")
    phone.press("Open the table")
    phone.join("Anna", "red")
    bo = server.phone(phone.api().code).join("blue")
    phone.press("Start with 2 cars")
    phone.taps("#corner-2")
    phone.sees("pay 2", "#speed-5")
    phone.taps("#speed-5")
    phone.sees("Pay 2 heat Speed 5, limit 3. Engine 6 → 4.", "#verdict .own")
    phone.check("heat-driving")

    phone.press("Recheck")
    phone.tap('[aria-label="Speed: one more"]')
    phone.sees("1 heat too little", "#dialog .verdict")
    phone.press("Only save the numbers")
    phone.sees("Anna owes 1 heat", ".notice")
    phone.press("Put it right")
    phone.gone(".notice")
    assert bo.state["cars"]["red"]["engine"] == 3

    phone.press("Finish")
    phone.settled()
    bo.log("finish")
    phone.sees("Anna", ".podium li:first-child")


@pytest.mark.own_server
def test_a_tap_with_no_connection_waits_and_is_logged_once(phone, server):
    host = phone.api().open().join("red")
    host.log("start")
    phone.visit(f"/t/{host.code}").link_is("live")
    server.kill()
    phone.link_is("lost")
    phone.tap(card(2))
    phone.tap(card(4))
    phone.sees("2 waiting Anna: Gear 4, 0:20", "#waiting")
    server.start()
    phone.sees("Turn 2: gear 4")
    phone.settled()
    phone.visit(f"/t/{host.code}").link_is("live")
    phone.settled()
    assert (host.car["turns"], host.car["total"]) == (2, 60)


def test_a_piles_card_keeps_its_stage_when_the_next_starts_under_the_finger(phone):
    host = phone.api().open().join("red")
    host.log("start")
    host.log("turn", gear=3)
    host.log("finish")
    phone.visit(f"/t/{host.code}").link_is("live")
    phone.run(NO_LONG_PRESS)
    ActionChains(phone.driver, duration=0).click_and_hold(phone.find(card(4))).perform()
    host.log("start")
    # Time for the push to arrive, which leaves nothing to see.
    time.sleep(0.4)
    ActionChains(phone.driver).release().perform()
    phone.tap("#refusal button", "It belongs to stage 1")
    phone.sees("Stage 2 of 3", ".heading")
    phone.settled()
    assert (host.car["turns"], host.car["total"]) == (0, 50)
