import pytest

from rules.colours import COLOURS
from rules.fields import parse
from rules.heat.board.track import Printed, boxed_tracks
from rules.heat.previews.corner_check import Check
from tests.rules.heat_table import HeatTable

THREE = ("red", "blue", "green")


@pytest.mark.parametrize(
    ("move", "paid", "spins", "stress"),
    [
        ({"gear": 3, "speed": 9, "limits": "6", "engine": 2}, 2, True, 2),
        ({"speed": 5, "limits": "2", "engine": 6}, 3, False, 0),
        ({"speed": 5, "limits": "2", "engine": 3}, 3, False, 0),
        ({"gear": 2, "speed": 9, "limits": "6,3,1", "engine": 5}, 5, True, 1),
        ({"speed": 5, "limits": "5,4", "engine": 6, "overheat": "1,2"}, 2, False, 0),
        ({"speed": 5, "limits": "3", "engine": 6, "adjust": 1}, 1, False, 0),
    ],
)
def test_a_corner_costs_speed_less_limit(move, paid, spins, stress):
    check = parse(Check, move)
    assert (check.paid, check.spins, check.stress_taken) == (paid, spins, stress)


def test_a_spin_leaves_later_corners_unchecked():
    table = HeatTable()
    table.put(space=48, gear=4)
    turn = table.turn(gear=4, speed=10)
    assert [(bill.corner, bill.owed, bill.paid) for bill in turn.bills] == [(3, 7, 6)]
    assert table.shows("red", "space", "engine", "stress", "gear") == (49, 0, 2, 1)


def test_several_corners_in_one_move_are_paid_in_order():
    table = HeatTable(track="italy")
    table.put(space=18, gear=3, engine=7)
    turn = table.turn(gear=3, speed=9)
    assert [(bill.corner, bill.paid, bill.spins) for bill in turn.bills] == [(2, 7, False), (3, 0, True)]
    assert table.shows("red", "space", "stress") == (26, 2)


def test_a_corner_crossed_by_slipstream_is_billed_at_the_speed_without_it():
    table = HeatTable(track="france")
    table.put(space=11)
    table.put("blue", space=13)
    turn = table.turn(speed=1, slipstream=True)
    assert ([(bill.corner, bill.owed) for bill in turn.bills], table.car()["space"]) == ([(1, 0)], 14)


def test_a_double_shift_is_paid_before_any_cooling():
    table = HeatTable()
    assert table.refuses("turn", car="red", gear=4, speed=5) == ("against_rules", "shift_too_far")
    table.turn(gear=3, speed=5)
    assert table.car()["engine"] == 5
    table.put("blue", gear=3, engine=0)
    assert table.refuses("turn", car="blue", gear=1, speed=1, cooldown=3) == ("against_rules", "engine_empty")


def test_heat_cooled_now_pays_for_the_boost_and_the_corner():
    table = HeatTable()
    table.put(space=30, engine=0)
    table.turn(speed=3, cooldown=3, boost=2)
    assert table.shows("red", "space", "engine", "stress") == (35, 0, 0)
    assert [(line.why, line.change) for line in table.game.car("red").ledger[2:]] == [
        ("cooldown", 3),
        ("boost", -1),
        ("corner", -2),
    ]


def test_cooling_is_bounded_by_gear_adrenaline_and_the_heat_in_the_deck():
    table = HeatTable()
    assert table.refuses("turn", car="red", gear=1, speed=1, cooldown=2) == ("against_rules", "engine_full")
    table.put(engine=2)
    table.put("blue", engine=2)
    assert table.refuses("turn", car="red", gear=2, speed=2, cooldown=2) == (
        "against_rules",
        "cooling_too_much",
    )
    table.turn("blue", gear=2, speed=2, cooldown=2)
    assert table.car("blue")["engine"] == 4


@pytest.mark.parametrize(("cars", "allowed"), [(4, ["yellow"]), (5, ["yellow", "black"])])
def test_adrenaline_goes_to_the_last_car_or_the_last_two_of_five(cars, allowed):
    table = HeatTable(COLOURS[:cars])
    assert [car for car in COLOURS[:cars] if table.game.race.turn_order.has_adrenaline(car)] == allowed
    assert table.refuses("turn", car="red", gear=1, speed=1, adrenaline=True)[1] == "no_adrenaline"
    assert table.turn("yellow", speed=1, adrenaline=True).total_speed == 2


def test_the_grid_fills_two_by_two():
    table = HeatTable(COLOURS)
    assert table.column("space") == [0, 0, -1, -1, -2, -2, -3, -3, -4]
    assert table.column("race_line") == [True, False] * 4 + [True]


def test_a_blocked_car_stops_behind_and_the_race_line_moves_first():
    table = HeatTable(THREE)
    table.turn("red", speed=3)
    table.turn("blue", speed=3)
    turn = table.turn("green", speed=4)
    assert (table.column("space"), turn.total_speed) == ([3, 3, 2], 4)
    assert (table.state["round"], table.state["order"], table.state["next"]) == (2, list(THREE), "red")


def test_lapped_cars_block_and_give_slipstream():
    table = HeatTable(THREE)
    table.put(space=70)
    table.put("blue", space=4)
    table.put("green", space=4)
    table.turn(speed=3, slipstream=True)
    assert table.car()["space"] == 74


def test_a_spin_into_a_full_space_goes_further_back():
    table = HeatTable(THREE)
    table.put(space=30, gear=2, engine=1)
    table.put("blue", space=33)
    table.put("green", space=33)
    table.turn(gear=2, speed=8)
    assert table.shows("red", "space", "stress") == (32, 1)


def test_slipstream_needs_a_car_unless_the_turn_is_out_of_order():
    table = HeatTable()
    assert table.refuses("turn", car="red", gear=1, speed=4, slipstream=True)[1] == "slipstream_alone"
    table.turn("blue", speed=4, slipstream=True)
    assert (table.car("blue")["space"], table.state["next"]) == (6, "red")


def test_slipstream_may_end_on_the_last_space_before_the_flag():
    table = HeatTable()
    table.put(space=135)
    table.put("blue", space=137)
    assert table.turn(speed=1, slipstream=True).spot.space == table.game.race.settings.finish == 138


def test_slipstream_may_cross_the_line_on_any_lap_but_the_last():
    table = HeatTable()
    table.put(space=136)
    table.put("blue", space=68)
    assert table.refuses("turn", car="red", gear=1, speed=1, slipstream=True)[1] == "slipstream_at_finish"
    table.turn(speed=1)
    table.turn("blue", speed=0, slipstream=True)
    assert table.car("blue")["space"] == 70


def test_a_cluttered_hand_stays_put_in_first_gear():
    table = HeatTable()
    table.turn(gear=3, cluttered=True)
    assert table.shows("red", "space", "gear", "engine", "race_line") == (0, 1, 5, True)


def test_finishers_are_ranked_when_the_round_ends_and_pay_nothing_past_the_line():
    table = HeatTable(THREE, laps=1)
    table.put(space=68, gear=4)
    table.put("blue", space=67, gear=4)
    table.turn(gear=4, speed=15)
    assert table.shows("red", "status", "rank", "engine") == ("finished", None, 6)
    table.turn("blue", gear=4, speed=17)
    table.turn("green", speed=1)
    assert (table.column("rank"), table.state["order"]) == ([2, 1, None], ["green"])
    table.log("retire", car="green")
    assert (table.state["phase"], table.column("points")) == ("between", [6, 9, 0])


@pytest.mark.parametrize("logged", [("red", "blue"), ("blue", "red")])
def test_a_dead_heat_goes_to_the_race_line_whichever_phone_was_quicker(logged):
    table = HeatTable(laps=1)
    table.put(space=66)
    table.put("blue", space=66)
    for car in logged:
        table.turn(car, speed=4)
    assert table.column("rank") == [1, 2]


def test_a_car_that_stays_keeps_its_spot_from_one_that_was_logged_too_early():
    table = HeatTable()
    table.put(space=5)
    table.put("blue", space=2)
    table.turn("blue", speed=3)
    table.turn(cluttered=True)
    assert (table.column("race_line"), table.state["order"]) == ([True, False], ["red", "blue"])


def test_amending_what_was_paid_makes_no_heat():
    table = HeatTable(depth="corners")
    first = table.log("turn", car="red", corners=[2], speed=5)
    table.log("turn", car="red", corners=[2], speed=7)
    table.log("amend", entry=first, speed=5, paid=4)
    assert table.shows("red", "engine", "owes") == (0, 0)


def test_a_latecomer_opens_no_second_adrenaline_place():
    table = HeatTable(COLOURS[:4])
    table.log("join", car="black", name="Eva")
    assert [car for car in COLOURS[:5] if table.game.race.turn_order.has_adrenaline(car)] == ["black"]


def test_a_spin_on_the_finishing_move_leaves_the_car_unfinished():
    table = HeatTable(laps=1)
    table.put(space=56, gear=4)
    table.turn(gear=4, speed=15)
    assert table.shows("red", "status", "space") == ("racing", 57)


def test_a_nudged_landing_decides_which_corners_are_billed():
    table = HeatTable()
    table.put(space=29)
    assert table.turn(speed=5, space=33).bills == ()
    assert table.refuses("turn", car="blue", gear=1, speed=1, space=-3)[0] == "invalid"


def test_a_second_turn_in_a_round_logged_anyway_starts_the_next():
    table = HeatTable(THREE)
    table.turn(speed=1)
    table.log("skip", car="blue")
    assert table.refuses("turn", car="red", gear=1, speed=1) == ("against_rules", "second_turn")
    table.turn(speed=1, override=True)
    assert (table.state["round"], table.state["next"]) == (2, "blue")


def test_an_undo_across_the_end_of_a_round_leaves_the_others_where_they_are():
    table = HeatTable()
    first = table.log("turn", car="red", gear=1, speed=2)
    table.turn("blue", speed=4)
    table.turn("blue", speed=1)
    table.log("undo", entry=first)
    assert (table.state["round"], table.state["next"], table.column("space")) == (1, "red", [0, 5])
    table.turn(speed=5)
    assert (table.state["round"], table.state["order"], table.state["next"]) == (2, ["red", "blue"], "red")
    assert table.refuses("undo", entry=first + 1) == ("invalid", "not_latest")


def test_a_verdict_that_no_longer_holds_is_stale():
    table = HeatTable(THREE)
    action = {"kind": "turn", "car": "green", "gear": 1, "speed": 4}
    shown = table.game_log.decide(table.game_log.parse(action), None).fact.verdict
    table.turn("red", speed=3)
    table.turn("blue", speed=3)
    assert table.refuses(**action, verdict=shown) == ("stale", "verdict_changed")


def test_a_short_payment_is_owed_until_it_is_settled_and_never_saves_a_spin():
    table = HeatTable(depth="corners")
    table.log("engine", car="red", why="boost")
    table.turn(corners=[2], speed=8, paid=3)
    assert table.shows("red", "engine", "owes") == (2, 2)
    table.log("settle", car="red")
    assert table.shows("red", "engine", "owes") == (0, 0)
    assert table.refuses("turn", car="blue", corners=[2], speed=9, paid=7) == ("invalid", "paid_too_much")
    table.turn("blue", gear=3, corners=[2], speed=10, paid=1)
    assert table.shows("blue", "engine", "owes", "stress") == (5, 5, 2)
    table.log("settle", car="blue", waive=True)
    assert table.shows("blue", "engine", "owes") == (5, 0)


def test_a_recheck_rounds_later_moves_no_car_and_no_heat():
    table = HeatTable(["red"])
    table.put(space=30, gear=2)
    disputed = table.log("turn", car="red", gear=2, speed=5)
    table.turn(gear=2, speed=2)
    table.log("amend", entry=disputed, gear=2, speed=7)
    assert table.shows("red", "space", "engine", "owes") == (37, 4, 2)
    table.log("amend", entry=disputed, gear=2, speed=4)
    assert table.car()["owes"] == -1
    table.log("amend", entry=disputed, gear=2, speed=9, boost=1)
    fact = table.game_log.current(disputed).fact
    assert (fact.should_spin, fact.spun_at, table.shows("red", "owes", "stress")) == (True, None, (4, 0))


def test_corners_only_needs_a_gear_just_for_a_spin_and_places_finishers_as_tapped():
    table = HeatTable(depth="corners")
    table.log("engine", car="red", why="boost")
    assert table.refuses("turn", car="red", corners=[3, 4], speed=6) == ("invalid", "spin_needs_gear")
    table.log("turn", car="red", corners=[4, 3], speed=6, engine=7)
    assert (table.car()["engine"], table.game.car("red").next_corner, table.state["next"]) == (0, 1, None)
    table.log("finish", car="blue")
    table.log("finish", car="red")
    assert table.column("rank") == [2, 1]


def test_a_race_drops_to_corners_and_comes_back_by_matching_the_board():
    table = HeatTable()
    table.log("corners_only")
    table.turn(corners=[1], speed=8)
    red = {"lap": 1, "corner": 1, "number": 20, "gear": 3, "engine": 2}
    blue = {"lap": 1, "corner": 1, "number": 20, "gear": 2, "engine": 6}
    assert table.refuses("match", cars={"red": red, "blue": blue}) == ("invalid", "spot_taken")
    assert table.refuses("match", cars={"red": red | {"number": 24}, "blue": blue})[1] == "number_not_printed"
    table.log("match", cars={"red": red, "blue": blue | {"race_line": True}})
    assert (table.column("space"), table.column("engine")) == ([61, 61], [2, 6])
    assert (table.state["round"], table.state["order"]) == (2, ["blue", "red"])


def test_players_find_a_space_by_its_printed_number():
    assert boxed_tracks()["usa"].printed(34) == Printed(number=15, corner=3, lap=1)
