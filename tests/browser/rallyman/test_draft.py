"""Whatever goes with the next card is on the screen, and a card logs exactly that."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.connection.test_waiting import offline, taps
from tests.browser.rallyman.test_corners import NOTES, corner, dice, red, way
from tests.browser.rallyman.test_rally import (
    ADD,
    ATTACK,
    CRASH,
    FINISH,
    card,
    check_a_corner,
    counted,
    has_chips,
)

UNDO = '.strip button:text("Undo")'


def chip(words):
    return f'.chip:has-text("{words}")'


def attack(count):
    return ATTACK, f'#rolled [value="{count}"]'


def test_the_flat_that_retired_a_car_comes_back_as_a_chip_and_can_be_taken_away(driving):
    anna, host = driving(stages=NOTES)
    host.log("turn", car="red", gear=1, punctures=2)
    anna.sees("2 flats")
    counted(anna, *corner(2, "shortcut", 2), "[data-outcome=flat]", 2)
    assert red(anna)["status"] == "retired"
    counted(anna, UNDO)
    has_chips(anna, "Corner 2: shortcut, 2nd", "Corner 2: flat tyre")
    anna.check("chips")
    counted(anna, chip("flat tyre"), 2)
    has_chips(anna)
    car = red(anna)
    assert (car["status"], car["flats"], car["splits"]) == ("racing", 2, [None, 90, None, None])


def test_a_marker_stays_when_its_corner_is_changed_to_another_gear(driving):
    anna, host = driving(stages=NOTES)
    counted(anna, *corner(3, "inner", 4), "#corner-3", "[data-lay]", *corner(3, "inner", 3))
    has_chips(anna, "Corner 3: inner, 3rd", "Corner 3: dirt marker")
    counted(anna, 3)
    assert [noted["dirt"] for noted in host.state["corners"]] == [0, 0, 1, 0]


def test_an_attack_from_a_drivers_page_goes_with_the_card_on_her_row_and_no_other(hand):
    scorer = hand().visit("/")
    host = scorer.api().open()
    for colour, name in (("red", "Anna"), ("blue", "Bo")):
        host.log("join", car=colour, name=name, no_phone=True)
    host.log("start", order=["red", "blue"])
    scorer.visit(f"/t/{host.code}?car=red")
    counted(scorer, *attack(4))
    scorer.press("Back to my table")
    expect(scorer.page.locator("#score-red .chip")).to_have_text(["Attack, 4 dice"])
    scorer.check("chips-on-a-row")
    counted(scorer, '#score-blue [value$="gear=4"]', '#score-red [value$="gear=4"]')
    assert [car["total"] for car in host.state["cars"].values()] == [16, 20]
    counted(scorer, '#score-red button:has-text("Undo")')
    expect(scorer.page.locator("#score-red .chip")).to_have_text(["Attack, 4 dice"])


def test_dice_and_their_corners_outlast_a_reload_a_change_of_view_and_finish(driving):
    anna, _ = driving(stages=NOTES)
    counted(anna, 1)
    anna.press("Tap dice")
    counted(anna, *dice("1 2"), "#corner-1", way("inner"), *dice("3"), "[name=attack]")
    anna.reload()
    expect(anna.page.locator(".line .die")).to_have_text(["1", "2", "3"])
    anna.sees("Take card 3")
    has_chips(anna, "Attack", "Corner 1: inner, 2nd")
    anna.check("chips-with-dice")
    counted(anna, '#actions a:text("Cards")', FINISH)
    has_chips(anna, "Dice: 1 2 3", "Attack", "Corner 1: inner, 2nd")
    counted(anna, 4)
    anna.press("The dice are right")
    anna.sees("gear 3 (1 2 3), +0:30, 3 tokens · corner 1", ".strip")


@pytest.mark.parametrize(
    "adding",
    [
        ("#corner-1", "[data-when=logged]", corner(1, "inner", 2)[1]),
        (ADD, "#more-corners summary", '#more-corners [value*="more_corners=1-2"]'),
    ],
)
def test_a_corner_that_is_added_to_the_last_turn_waits_no_longer(driving, adding):
    anna, _ = driving(stages=NOTES)
    counted(anna, 2, *corner(1, "inner", 2))
    for step in adding:
        anna.tap(step)
    has_chips(anna)
    counted(anna, 3)
    assert red(anna)["splits"][0] == 40


def test_undo_brings_the_chips_back_with_no_connection_and_put_back_takes_them_again(driving):
    anna, _ = driving(stages=NOTES)
    counted(anna, *attack(3), *corner(1, "inner", 2), 2)
    offline(anna)
    taps(anna, UNDO)
    has_chips(anna, "Attack, 3 dice", "Corner 1: inner, 2nd")
    card(anna, 3)
    anna.context.set_offline(False)
    anna.sees("0:27", ".clock")
    assert red(anna)["splits"][0] == 27
    counted(anna, UNDO)
    has_chips(anna, "Attack, 3 dice", "Corner 1: inner, 2nd")
    counted(anna, 'button:text("Put back")')
    has_chips(anna)
    counted(anna, 4)
    assert red(anna)["total"] == 47


def test_a_second_undo_leaves_only_the_earlier_turns_chips(driving):
    anna, _ = driving(stages=NOTES)
    counted(anna, *corner(1, "inner", 2), 2, *attack(3), 4, UNDO, UNDO)
    has_chips(anna, "Corner 1: inner, 2nd")


def test_a_crash_in_place_of_the_last_card_leaves_the_next_turns_chips_alone(driving):
    anna, _ = driving()
    counted(anna, 3, *attack(4), CRASH)
    anna.check("chips-in-the-crash-sheet")
    counted(anna, "#crash .instead input", '#crash [value*="kind=amend"][value*="damage=0"]')
    has_chips(anna, "Attack, 4 dice")
    assert red(anna)["total"] == 60


@pytest.mark.parametrize("edition", ["2009", "dirt"])
def test_the_dice_pad_shows_the_tokens_held_and_spends_them(driving, edition):
    anna, _ = driving(edition=edition)
    counted(anna, *attack(5), 3)
    anna.press("Tap dice")
    anna.sees("5 tokens", ".dashboard")
    counted(anna, *dice("3 4"), '[href="#secure"]', '#secure [data-step="1"]', '#secure [data-step="1"]')
    anna.press("Done")
    has_chips(anna, "2 tokens spent")
    anna.check(f"spending-with-dice-{edition}")
    counted(anna, "#dice .primary")
    assert [red(anna)[name] for name in ("tokens", "total")] == [3, 47]


def test_the_corner_check_says_now_only_of_the_gear_that_the_dice_have_reached(driving):
    anna, _ = driving()
    counted(anna, 2)
    check_a_corner(anna)
    anna.sees("2 at first", ".lines .in")
    counted(anna, "#dialog [data-close]", 'a:text("Tap dice")', *dice("3 4"))
    check_a_corner(anna)
    counted(anna, '[name=inner][value="3"]')
    anna.sees("4 now", ".lines .in")


def test_a_card_that_is_refused_and_discarded_gives_its_chips_back(driving):
    anna, host = driving()
    host.log("turn", car="red", crash=True, damage=1)
    anna.sees("1 damage")
    counted(anna, *attack(3), 5)
    anna.press("Don't log it")
    has_chips(anna, "Attack, 3 dice")


#: What is picked in the question, and how the car then stands.
LOSSES = {
    "2009": (['button:has-text("Forest or water")'], {"total": 60, "top_gear": 4}),
    "dirt": (
        ['[name=damage][value="2"]', '[name=lost_brake][value="1"]', 'button:has-text("I crashed")'],
        {"total": 60, "gear_dice": 4, "brake_dice": 0},
    ),
    "gt": (['[name=damage][value="1"]', 'button:has-text("Gear 00")'], {"total": 90, "gear_dice": 5}),
}


@pytest.mark.parametrize("edition", LOSSES)
def test_a_turn_that_lost_control_after_all_asks_what_it_cost(driving, edition):
    anna, _ = driving(edition=edition, stages=NOTES)
    counted(anna, *corner(1, "", 4), "#crash [data-close]", 4)
    anna.sees("Gear 4 is too fast for corner 1", "#refusal")
    anna.check(f"lost-control-{edition}")
    steps, expected = LOSSES[edition]
    for step in steps:
        anna.tap(f"#refusal {step}")
    anna.sees("Turn 1", ".strip")
    assert {name: red(anna)[name] for name in expected} == expected


def test_a_new_turn_with_sisu_takes_its_gear(driving):
    anna, _ = driving(edition="dirt")
    counted(anna, 2, '[href="#sisu"]')
    anna.check("sisu-gear")
    counted(anna, '#sisu [value*="kind=turn&sisu=true&gear=4"]')
    assert [red(anna)[name] for name in ("total", "gear")] == [50, 4]


def test_what_the_last_release_kept_for_the_next_card_becomes_chips(driving):
    anna, host = driving(stages=NOTES)
    corner_id = anna.find("#corner-2").get_attribute("data-corner")
    kept = {
        f"armed /t/{host.code}": {"armedFor": "red-1", "values": [["rolled", "4"], ["spent", ""]]},
        f"corners /t/{host.code} red 1": [
            {"corner": corner_id, "gear": "2", "line": "shortcut", "outcome": "dirt"}
        ],
    }
    anna.page.evaluate(
        "kept => Object.assign(sessionStorage, kept)",
        {name: json.dumps(value) for name, value in kept.items()},
    )
    anna.reload()
    has_chips(anna, "Attack, 4 dice", "Corner 2: shortcut, 2nd", "Corner 2: dirt marker")
    counted(anna, 2)
    anna.reload()
    has_chips(anna)
    assert (red(anna)["total"], host.state["corners"][1]["dirt"]) == (36, 1)


def test_a_flat_stays_when_another_phone_takes_its_corner_out_of_the_notes(driving):
    anna, host = driving(stages=NOTES)
    counted(anna, *corner(2, "shortcut", 2), "[data-outcome=flat]")
    host.log("notes", stage=1, corners=[])
    has_chips(anna, "flat tyre")
    counted(anna, 2)
    assert red(anna)["flats"] == 1
