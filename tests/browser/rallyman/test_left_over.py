"""Chips whose card will not come from this phone are asked about, and never dropped or moved in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.connection.test_waiting import offline
from tests.browser.rallyman.test_corners import NOTES, corner, red
from tests.browser.rallyman.test_draft import attack
from tests.browser.rallyman.test_rally import FINISH, card, counted, has_chips
from tests.running import until

QUESTION = "#left-over[open]"
A_FLAT = (*corner(2, "shortcut", 2), "[data-outcome=flat]")
NO_REPAIRS = {"corners": "2/3/2 3/4/2", "assistance": False}


def answer(anna, words):
    counted(anna, f'{QUESTION} button:has-text("{words}")')
    is_not_asked(anna)


def is_not_asked(anna):
    anna.settled()
    expect(anna.page.locator(QUESTION)).to_have_count(0)


def drops_its_drafts(anna):
    until(lambda: anna.page.evaluate("!Object.keys(localStorage).some((key) => key.startsWith('draft'))"))


@pytest.mark.parametrize(
    ("words", "total", "chips"),
    [("Add to turn 1", 26, ()), ("Keep for my next card", 30, ("Attack, 4 dice",)), ("Don't log it", 30, ())],
)
def test_chips_are_asked_about_when_another_phone_logs_their_card(driving, words, total, chips):
    anna, host = driving()
    counted(anna, *attack(4))
    host.log("turn", car="red", gear=3)
    anna.sees("Attack, 4 dice", QUESTION)
    anna.reload()
    anna.sees("Another phone", QUESTION)
    anna.check("left-over")
    answer(anna, words)
    host.log("turn", gear=1)
    anna.reload()
    has_chips(anna, *chips)
    is_not_asked(anna)
    assert red(anna)["total"] == total


def test_chips_that_the_other_phone_logged_too_just_go(driving):
    anna, host = driving(stages=NOTES)
    counted(anna, *attack(4), *corner(1, "inner", 2))
    host.log("turn", car="red", gear=2, rolled=4, corners="1-2-inner")
    has_chips(anna)
    is_not_asked(anna)


def test_a_flat_is_asked_about_when_the_other_phone_logged_only_its_corner(driving):
    anna, host = driving(stages=NOTES)
    counted(anna, *A_FLAT)
    host.log("turn", car="red", gear=2, corners="2-2-shortcut-clear")
    anna.sees("Corner 2: flat tyre", QUESTION)
    answer(anna, "Add to turn 1")
    assert red(anna)["flats"] == 1


def test_chips_for_the_card_after_a_waiting_one_are_not_asked_about(driving):
    anna, _ = driving()
    offline(anna)
    card(anna, 3)
    for step in attack(4):
        anna.tap(step)
    anna.context.set_offline(False)
    anna.sees("0:30", ".clock")
    has_chips(anna, "Attack, 4 dice")
    is_not_asked(anna)


def test_the_question_goes_when_the_other_phone_undoes_its_card(driving):
    anna, host = driving()
    counted(anna, *attack(4))
    turn = host.log("turn", car="red", gear=3)["entry"]
    anna.sees("Attack, 4 dice", QUESTION)
    host.log("undo", entry=turn)
    is_not_asked(anna)
    has_chips(anna, "Attack, 4 dice")


@pytest.mark.parametrize(
    ("button", "first_stage"), [(':has-text("Add to turn 1")', 36), ('[value*="gear=3"]', 66)]
)
def test_chips_that_were_left_at_finish_are_asked_about_in_the_next_stage(driving, button, first_stage):
    anna, host = driving(stages=[NO_REPAIRS, {"corners": "4/5"}])
    counted(anna, 2, *attack(4), *A_FLAT, FINISH)
    is_not_asked(anna)
    host.log("start", override=True)
    anna.sees("Corner 2: flat tyre", QUESTION)
    anna.check("left-over-from-a-stage")
    counted(anna, f"{QUESTION} button{button}")
    is_not_asked(anna)
    has_chips(anna)
    assert (red(anna)["stages"], red(anna)["flats"]) == ([first_stage, 0], 1)


def test_a_flat_that_waited_is_asked_about_after_a_tally_and_an_attack_is_not(driving):
    anna, host = driving(stages=[NO_REPAIRS, {}, {}])
    counted(anna, *attack(4), *A_FLAT)
    for car in ("red", "blue"):
        host.log("tally", car=car, time=100)
    answer(anna, "Log the flat tyre")
    host.log("start")
    assert (red(anna)["stages"][0], red(anna)["flats"]) == (100, 1)
    anna.sees("Stage 2 of 3", "h1")
    counted(anna, *attack(4))
    host.log("tally", car="red", time=100)
    host.log("start", override=True)
    anna.sees("Stage 3 of 3", "h1")
    drops_its_drafts(anna)
    is_not_asked(anna)


def test_an_attack_like_the_last_turns_is_asked_about_when_another_phone_ends_the_rally(driving):
    anna, host = driving(stages=1)
    counted(anna, *attack(4), 3, *attack(4), FINISH)
    host.log("tally", time=100)
    anna.sees("Is the last card missing too?", QUESTION)
    expect(anna.page.locator(f'{QUESTION} button:has-text("Add to turn")')).to_have_count(0)
    counted(anna, f'{QUESTION} [value*="gear=4"]')
    assert red(anna)["total"] == 42


def test_the_chips_of_a_last_card_that_was_undone_and_put_back_are_not_asked_about(driving):
    anna, host = driving()
    counted(anna, 2, *attack(4), FINISH, 3, '.strip button:text("Undo")', 'button:text("Put back")')
    host.log("start", override=True)
    anna.sees("Stage 2 of 3", "h1")
    drops_its_drafts(anna)
    is_not_asked(anna)


@pytest.mark.parametrize("stages", [1, 2])
def test_the_last_car_home_is_asked_about_its_chips_at_once(driving, stages):
    anna, host = driving(stages=stages)
    host.log("tally", time=100)
    counted(anna, 2, *attack(4), FINISH)
    answer(anna, "Add to turn 1")
    assert red(anna)["stages"][0] == 36
