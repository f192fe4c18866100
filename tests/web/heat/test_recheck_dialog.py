"""What the recheck dialog and the notices say about a Heat payment."""

import re

import pytest

from tests.web.heat.test_tables import words

FIX = "Fix the payment"


@pytest.fixture
def anna(phone):
    anna = phone().open("heat", depth="corners").join("red")
    anna.log("start")
    return anna


def dialog(anna, entry, query=""):
    return anna.page(f"/recheck?entry={entry}{query}")


def main_buttons(page):
    return re.findall(r'<button[^>]*class="primary"[^>]*>([^<]+)', page.text)


@pytest.mark.parametrize(
    ("waive", "told"),
    [
        (False, r"pays 3 heat\. .* It has been put right"),
        (True, r"pays 2 heat\. .* That costs 3 heat\. The host let it go"),
    ],
)
def test_a_difference_that_is_settled_or_waived_reads_so_and_has_no_main_button(anna, waive, told):
    turn = anna.log("turn", corners=[1], speed=9)["entry"]
    anna.log("amend", entry=turn, speed=10)
    assert "1 heat too little" in words(dialog(anna, turn))
    assert main_buttons(dialog(anna, turn)) == [FIX]
    anna.log("settle", car="red", waive=waive)
    for page in (dialog(anna, turn), anna.page()):
        assert re.search(told, words(page))
        assert "too little" not in words(page)
    assert main_buttons(dialog(anna, turn)) == []
    faster = words(dialog(anna, turn, "&speed=11&paid=2&corners=1"))
    assert (
        f"1 heat too little. {'The host let the rest go' if waive else 'The rest has been put right'}"
        in faster
    )


def test_a_later_spin_is_told_with_the_way_to_play_it(anna):
    first, second = (anna.log("turn", corners=[at], speed=speed)["entry"] for at, speed in ((1, 8), (2, 7)))
    anna.log("amend", entry=first, speed=10, apply=True)
    assert "Anna should have spun at corner 2 Let it go Play the spin" in words(anna.page())
    assert "That costs 4 heat, and the engine had 3. It should have been a spin." in words(
        dialog(anna, second)
    )
    assert "Which gear were you in?" in words(dialog(anna, second))


def test_a_boost_in_a_turn_with_corners_only_is_refused_with_what_to_send(anna):
    reply = anna.send("turn", corners=[1], speed=6, boost=2)
    assert (reply.status_code, reply.json["error"]) == (422, "invalid")
    assert "(kind: engine, why: boost), and add its card to speed" in reply.json["message"]


def test_a_game_log_with_fixes_and_a_driver_who_entered_is_imported_as_it_was(anna, phone):
    bo = phone(anna.code).join("blue")
    bo.log("leave")
    bo.log("return", car="blue")
    for each in (anna, bo):
        assert "Bo is back, and is not in this race." in words(each.page())
    bo.log("enter", car="blue")
    assert "joins the race from the grid" in words(anna.page("/log"))
    first, _second = (anna.log("turn", corners=[at], speed=7, gear=3)["entry"] for at in (1, 2))
    anna.log("amend", entry=first, speed=9)
    anna.log("settle", car="red")
    anna.log("amend", entry=first, speed=10, apply=True)
    reply = anna.client.post(
        "/import", data=anna.page("/export.json").data, headers={"Accept": "application/json"}
    )
    assert reply.json["cars"] == anna.state["cars"]
    assert (anna.car["engine"], anna.car["stress"]) == (0, 2)


@pytest.mark.parametrize("apply", [False, True])
def test_a_full_race_offers_the_spin_of_a_car_that_has_not_driven_on(phone, apply):
    anna = phone().open("heat", depth="full").join("red")
    anna.log("start")
    anna.log("turn", gear=2, speed=8)
    boosted = anna.log("turn", gear=3, speed=8, boost=3)["entry"]
    anna.log("turn", gear=3, speed=13)
    last = anna.log("turn", gear=2, speed=4)["entry"]
    anna.log("amend", entry=boosted, speed=9, boost=3, apply=apply)
    assert "should have spun at corner 2 Let it go Play the spin" in words(anna.page())
    anna.log("amend", entry=last, speed=4, apply=True)
    assert [anna.state["cars"]["red"][key] for key in ("gear", "engine", "stress")] == [1, 0, 1]
    assert "Play the spin" not in words(anna.page())


@pytest.mark.parametrize(
    ("speed", "to_do", "effect"),
    [(9, "Put 3 heat back in the engine.", "pays 3 heat less"), (13, "Pay 1 more heat.", "pays 1 heat more")],
)
def test_with_engines_off_a_fixed_payment_says_what_heat_moves(phone, speed, to_do, effect):
    anna = phone().open("heat", depth="corners", engines=False).join("red")
    anna.log("start")
    turn = anna.log("turn", corners=[1], speed=12)["entry"]
    asked = words(dialog(anna, turn, f"&speed={speed}&paid=5&corners=1"))
    assert f"Anna, race 1: {effect}. {FIX} {to_do}" in asked
    anna.log("amend", entry=turn, speed=speed, apply=True)
    assert effect in words(anna.page())
    assert "No change" not in words(anna.page())


def test_a_driver_who_tapped_finish_second_is_offered_another_place(phone):
    anna = phone().open("heat", engines=False).join("red")
    bo, _cleo = phone(anna.code).join("blue"), phone(anna.code).join("green")
    anna.log("start")
    anna.log("finish")
    bo.log("finish")
    assert ["Change place" in words(driver.page()) for driver in (anna, bo)] == [False, True]


def test_the_hosts_own_payment_has_her_name_while_she_looks_at_another_car(phone):
    anna = phone().open("heat", engines=False).join("red")
    bo = phone(anna.code).join("blue")
    anna.log("start")
    anna.log("turn", corners=[1], speed=12)
    bo.log("finish")
    assert "Anna · Speed 12, limit 7." in words(anna.page("?car=blue"))
