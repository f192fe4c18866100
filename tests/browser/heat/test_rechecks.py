"""A Heat recheck and a late start, tapped on a phone."""

import pytest
from playwright.sync_api import expect

FIX = "Fix the payment"


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568)])
def test_a_fix_finds_a_later_spin_which_is_played_from_its_notice(driving, width, height):
    anna, host = driving("heat")
    anna.page.set_viewport_size({"width": width, "height": height})
    first = host.log("turn", car="red", corners=[1], speed=9)["entry"]
    host.log("turn", car="red", corners=[2], speed=7)
    host.log("amend", entry=first, speed=10, apply=True)
    anna.sees("Anna should have spun at corner 2", ".notice")
    anna.check(f"spin-owed-{width}")
    anna.press("Play the spin")
    anna.tap('#dialog [name=gear][value="3"]')
    anna.sees("stress 0 → 2", "#recheck-apply")
    anna.check(f"spin-to-play-{width}")
    anna.press(FIX)
    expect(anna.page.locator(".notice")).to_have_count(0)
    anna.sees("spins and takes 2 stress cards", ".payment")
    assert [host.state["cars"]["red"][key] for key in ("engine", "owes", "stress")] == [0, 0, 2]


def test_a_recheck_that_is_settled_says_so_and_takes_nothing_more(driving):
    anna, host = driving("heat")
    host.log("turn", car="red", corners=[1], speed=9)
    anna.press("Recheck")
    anna.tap('[aria-label="Speed: one more"]')
    anna.sees("1 heat too little", "#dialog .verdict")
    anna.press("Only save the numbers")
    anna.press("Put it right")
    anna.sees("It has been put right.", ".payment")
    anna.press("Recheck")
    anna.sees("pays 3 heat. Speed 10, limit 7 at corner 1. It has been put right.", "#dialog .verdict")
    expect(anna.page.locator("#dialog .primary")).to_have_count(0)
    anna.check("recheck-settled")
    anna.press("Only save the numbers")
    anna.settled()
    assert [host.state["cars"]["red"][key] for key in ("engine", "owes")] == [3, 0]


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568)])
def test_a_driver_who_comes_back_after_the_start_joins_the_race(hand, server, width, height):
    host = server.phone().open("heat", depth="full").join("blue")
    anna = hand(width=width, height=height).join(f"/t/{host.code}", "Anna", "red")
    anna.api().log("leave", car="red")
    host.log("start")
    anna.press("Come back")
    anna.sees("Anna is back, and is not in this race.")
    anna.check(f"heat-back-{width}")
    anna.press("Join the race")
    anna.sees("Anna", ".cockpit")
    anna.check(f"heat-entered-{width}")
    assert host.state["order"] == ["blue", "red"]


def test_a_full_turn_that_waited_keeps_its_boost_when_the_race_drops_to_corners_only(driving):
    anna, host = driving("heat", depth="full")
    for button in ("#speed-3", '[href="#boost"]', '#boost [value="2"]'):
        anna.tap(button)
        anna.settled()
    anna.context.set_offline(True)
    anna.press("Confirm")
    host.log("corners_only")
    anna.context.set_offline(False)
    anna.press("Log it with its boost")
    anna.until(lambda: host.state["cars"]["red"]["engine"] == 5, "The boost is paid once.")
