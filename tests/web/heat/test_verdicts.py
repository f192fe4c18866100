"""What a phone tells a driver to do. The USA has limits 7, 3, 3 and 2, with corner 2 after space 33."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tests.web.heat.test_tables import words


@pytest.fixture
def racing(phone):
    def start(races_before=0, **settings):
        anna = phone().open("heat", **settings).join("red")
        for _ in range(races_before):
            anna.log("result", order=["red"])
        anna.log("start")
        return anna

    return start


def form(anna, query=""):
    return words(anna.page(f"/turn?car=red&{query}"))


def steps(page):
    listed = re.search(r'(?s)<ol class="steps">(.*?)</ol>', page.text)
    return [html.unescape(step) for step in re.findall(r'"instruction">([^<]+)', listed[1])] if listed else []


def test_a_corner_says_what_to_pay_and_why(racing):
    anna = racing()
    anna.log("turn", corners=[2], speed=7)
    assert "Pay 4 heat Speed 7, limit 3. Engine 6 → 2. Undo" in form(anna)
    assert "Anna pays 4 heat. Speed 7, limit 3. Recheck" in words(anna.page())
    assert "Anna pays 4 heat. Speed 7, limit 3 at corner 2." in words(anna.page("/log"))


def test_two_corners_are_each_named_with_their_cost(racing):
    anna = racing()
    anna.log("turn", corners=[3, 4], speed=4)
    assert "Pay 3 heat Speed 4, limit 3 at corner 3 (1 heat) and limit 2 at corner 4 (2 heat)." in form(anna)


def test_a_limit_below_zero_has_a_real_minus(racing):
    anna = racing()
    anna.log("turn", corners=[4], speed=1, adjust=-3)
    assert "Pay 2 heat Speed 1, limit −1 (cards −3)." in form(anna)


@pytest.mark.parametrize(
    ("engine", "gear", "pay", "rest"),
    [
        (2, 3, ["Pay your 2 heat"], ["Take 2 stress cards", "Shift down to 1st gear"]),
        (2, 2, ["Pay your 2 heat"], ["Take 1 stress card", "Shift down to 1st gear"]),
        (0, 1, [], ["Take 1 stress card", "Stay in 1st gear"]),
    ],
)
def test_a_spin_is_numbered_steps(racing, engine, gear, pay, rest):
    anna = racing()
    anna.log("correct", car="red", engine=engine)
    assert anna.send("turn", corners=[2], speed=7).json["message"] == "You spun! Which gear were you in?"
    anna.log("turn", corners=[2], speed=7, gear=gear)
    assert steps(anna.page()) == [*pay, "Go back to the first free space before the corner", *rest]


def test_a_spin_at_the_second_of_two_corners_names_it_and_counts_both(racing):
    anna = racing(weather="rain")
    anna.log("turn", corners=[3, 4], speed=5, gear=2)
    assert "That costs 5 heat, and you have only 3." in form(anna)
    assert steps(anna.page())[:2] == ["Pay your 3 heat", "Go back to the first free space before corner 4"]


def test_a_spin_in_a_full_race_names_the_space_and_counts_the_boosts_heat(racing):
    anna = racing(depth="full")
    anna.log("correct", car="red", space=28, gear=3, engine=3)
    anna.log("turn", gear=3, speed=6, boost=1)
    assert "Speed 7 (cards 6 + boost 1), limit 3. That costs 4 heat, and you have only 2." in form(anna)
    assert steps(anna.page()) == [
        "Pay your 3 heat",
        "Go back to the space marked 0 before corner 2",
        "Take 2 stress cards",
        "Shift down to 1st gear",
    ]


def test_where_a_spin_puts_a_car_out_that_is_the_only_step(racing, phone):
    anna = racing(races_before=3, season="1963")
    phone(anna.code).join("blue")
    anna.log("turn", corners=[2], speed=15, gear=4)
    assert steps(anna.page()) == ["Take your car off the track. It is out of this race"]


def test_a_rechecked_or_wrongly_paid_turn_is_not_shown_as_something_to_pay(racing):
    anna = racing()
    entry = anna.log("turn", corners=[2], speed=5, paid=1)["entry"]
    assert "Pay " not in form(anna)
    anna.log("amend", entry=entry, speed=4, paid=1)
    assert "Pay " not in form(anna)


def test_a_move_says_how_many_spaces(racing, phone):
    anna = racing(depth="full")
    phone(anna.code).join("blue")
    anna.log("correct", car="red", space=21, gear=3)
    assert "Move 7 spaces to the space marked 5 Speed 7." in form(anna, "gear=3&speed=7")
    assert "Move 9 spaces, to the space marked 3" in form(anna, "gear=3&speed=7&boost=2")
    anna.log("correct", car="blue", space=28)
    assert "Move 7 spaces to the space marked 5, on the outside" in form(anna, "gear=3&speed=7")
    anna.log("turn", gear=3, speed=7)
    assert "gear 3, speed 7, moves 7 spaces, to the space marked 5, on the outside." in form(anna)


def test_a_legend_that_moved_twice_is_moved_once_by_both_moves(phone):
    anna = phone().open("heat", depth="full", legends_deck="table").join("red")
    anna.log("legend", car="blue", name="Blue")
    anna.log("start", order=["red", "blue"])
    anna.log("turn", gear=1, speed=1)
    anna.log("legend_move", car="blue", top_speed=10)
    assert "Blue moves 10 spaces to the space marked 2" in words(anna.page())
    anna.log("legend_move", car="blue", top_speed=10)
    assert "Blue moves 17 spaces in 2 moves, to the space marked 16" in words(anna.page())


def test_the_corner_check_has_the_same_verdict_and_steps(phone):
    client = phone().client
    assert "Pay 4 heat Speed 7, limit 3. Engine 6 → 2." in words(client.get("/heat/corner?limits=3&speed=7"))
    assert steps(client.get("/heat/corner?limits=3&speed=7&engine=2&gear=4")) == [
        "Pay your 2 heat",
        "Go back to the first free space before the corner",
        "Take 2 stress cards",
        "Shift down to 1st gear",
    ]


def test_a_price_with_several_parts_names_each_on_the_card_and_in_the_feed(racing):
    anna = racing(depth="full")
    anna.log("correct", car="red", space=28, gear=1)
    parts = "3 for the corner, 1 for shifting two gears, 1 for the boost."
    assert f"Pay 5 heat {parts}" in form(anna, "gear=3&speed=5&boost=1")
    anna.log("turn", gear=3, speed=5, boost=1)
    assert f"Anna pays 5 heat: {parts}" in words(anna.page())


def test_a_legend_over_the_line_and_the_end_of_the_race_are_told_plainly(phone):
    anna = phone().open("heat", laps=1).join("red")
    bo = phone(anna.code).join("blue")
    anna.log("legend", car="green", name="Green")
    anna.log("start", order=["red", "blue", "green"])
    assert re.search("Anna Finish .* Bo Finish", words(anna.page("/cars")))
    while "over the finish line" not in words(bo.page()):
        anna.log("legends_round")
    assert re.search(r"Which place did you get\? .* 1st Ahead of Green .* 2nd Behind Green", words(bo.page()))
    bo.log("finish")
    assert re.search(r"You finished 1st! Waiting for Anna and Green\.", words(bo.page()))
    anna.log("finish", car="red")
    assert "Show the results" in words(anna.page())
    anna.log("end_race")
    assert "→" not in words(anna.page())
    assert "The race is over, and the Legends keep their places" in words(anna.page("/log"))


def test_on_the_last_straight_a_legend_counts_to_the_flag(phone):
    host = phone().open("heat", laps=1, legends_deck="table").join("red")
    host.log("legend", car="blue", name="Blue")
    host.log("start")
    host.log("correct", car="blue", space=59)
    host.log("legends_round", top_speeds={"blue": 10})
    assert "Blue moves 10 spaces to the space marked 12, 1 from the flag" in words(host.page())
    assert (
        "before corner 1"
        not in words(host.page("/log")).partition("The Legends move")[2].partition("(top")[0]
    )


def test_nothing_shows_where_a_leading_legend_will_go(phone):
    host = phone().open("heat", depth="full").join("red")
    host.log("legend", car="blue", name="Blue")
    host.log("start", order=["blue", "red"])
    for view in ("", "/screen", "/log", "/turn?car=red&gear=4&speed=12"):
        assert "Blue moves" not in words(host.page(view))
        assert " spaces, to " not in words(host.page(view)).replace("Move 12 spaces, to", "")
    assert (host.state["cars"]["blue"]["space"], host.state["next"]) == (0, "red")
    host.log("reveal")
    assert "Blue moves" in words(host.page())


def test_no_page_shows_an_engine_that_is_not_followed(phone):
    host = phone().open("heat", engines=False, odds=True).join("red")
    host.log("start")
    entry = host.log("turn", corners=[2], speed=7)["entry"]
    host.log("amend", entry=entry, speed=8)
    dialogs = ("/cars", "/ledger?car=red", "/correct?car=red", f"/entry?entry={entry}", "/match")
    for view in ("", "/screen", "/log", "/results", *dialogs):
        assert not re.search(r"[Ee]ngine \d(?! 1 2)|10000|999\d", words(host.page(view))), view
    assert "spin" not in words(host.page("/risk?car=red&corners=2&speed=5&stress=1"))


def test_a_shared_phone_asks_about_a_finished_legend_that_was_passed_over(phone):
    host = phone().open("heat", laps=1, engines=False).join("red").join("blue")
    host.log("legend", car="green", name="Green")
    host.log("start")
    host.log("correct", car="green", space=72)
    for colour in ("red", "blue"):
        host.log("finish", car=colour)
    page = words(host.page())
    assert "Green is past the flag too. Which place did it get? 1st 2nd 3rd" in page
    assert "Show the results" not in page
    host.log("finish", car="green", place=1)
    assert "→" not in words(host.page())


def test_a_late_finish_behind_the_others_also_stays_behind_the_legends_that_it_named(phone):
    anna = phone().open("heat", laps=1).join("red")
    bo = phone(anna.code).join("blue")
    anna.log("legend", car="green", name="Green")
    anna.log("start")
    seen = anna.log("correct", car="green", space=72)["entry"]
    bo.log("finish")
    tap = {"kind": "finish", "car": "red", "behind": "green", "race": 1, "seen": seen}
    headers = {"HX-Request": "true", "Accept": "text/html"}
    question = anna.client.post(f"/t/{anna.code}/actions", data=tap, headers=headers).text
    answer = re.findall(r'value="([^"]*answered[^"]*)"', question)[-1]
    anna.client.post(f"/t/{anna.code}/actions", data=tap | dict(parse_qsl(answer)), headers=headers)
    assert [car["rank"] for car in anna.state["cars"].values()] == [3, 1, 2]
