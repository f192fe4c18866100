import pytest

from tests.rules.heat_table import HeatTable

THREE = ("red", "blue", "green")
CLOUD = {"weather": "cloud", "road": ["weather", None, None, None]}


def finish(table, *cars):
    return [table.log("finish", car=car) for car in cars]


@pytest.mark.parametrize("comes_back", ["return", "undo"])
def test_a_driver_who_comes_back_starts_the_next_race(comes_back):
    table = HeatTable(THREE, depth="corners")
    finish(table, *THREE)
    left = table.log("leave", car="green")
    table.log("start")
    finish(table, "red", "blue")
    table.log(comes_back, **({"car": "green"} if comes_back == "return" else {"entry": left}))
    assert (table.state["phase"], table.column("points")) == ("between", [18, 12, 4])
    table.log("start")
    assert table.column("status") == ["racing"] * 3


def test_coming_back_mid_race_leaves_the_round_alone_and_a_slip_is_simply_undone():
    table = HeatTable()
    table.turn("red", speed=1)
    table.log("undo", entry=table.log("leave", car="blue"))
    assert (table.state["round"], table.state["next"]) == (1, "blue")
    left = table.log("leave", car="blue")
    for _ in range(3):
        table.turn("red", speed=1)
    table.log("undo", entry=left)
    assert (table.state["round"], table.car("blue")["status"]) == (5, "retired")


def test_new_points_count_from_the_next_race_unless_all_are_rescored():
    table = HeatTable(depth="corners")
    finish(table, "red", "blue")
    table.log("start")
    change = table.log("configure", settings={"points": [18, 12]})
    finish(table, "red", "blue")
    assert (table.column("points"), table.remarks(change)) == ([18, 12], [("from_next_race", {"race": 3})])
    table.log("result", order=["blue", "red"])
    assert table.column("points") == [30, 30]
    rescoring = table.log("configure", settings={"points": [2, 1]}, rescore=True)
    assert (table.column("points"), table.remarks(rescoring)) == ([5, 4], [])
    table.log("undo", entry=rescoring)
    assert table.column("points") == [30, 30]


def test_a_race_that_ends_on_the_grid_gives_no_points():
    table = HeatTable()
    ended = table.log("end_race")
    assert (table.column("points"), table.game.final_places()) == ([0, 0], [])
    assert table.remarks(ended) == [("nobody_placed", {})]


def test_a_debt_that_a_new_race_drops_is_told_and_an_old_recheck_promises_nothing():
    table = HeatTable(depth="corners")
    turn = table.log("turn", car="red", corners=[2], speed=5, paid=1)
    finish(table, "red", "blue")
    start = table.log("start")
    assert (table.changes(start), table.remarks(start)) == (
        {("red", 1, "owes"): (1, 0)},
        [("debts_lapse", {})],
    )
    recheck = table.log("amend", entry=turn, speed=7)
    assert (table.changes(recheck), table.remarks(recheck)) == ({}, [("heat_of_past_race", {"race": 1})])


def test_a_recheck_can_be_played_out_as_the_spin_that_it_finds():
    table = HeatTable()
    table.put(space=30, gear=3, engine=2)
    turn = table.log("turn", car="red", gear=3, speed=5)
    assert table.shows("red", "space", "engine") == (35, 0)
    table.log("amend", entry=turn, speed=7, apply=True)
    assert table.shows("red", "space", "engine", "owes", "stress", "gear") == (33, 0, 0, 2, 1)
    table.log("amend", entry=turn, speed=4, apply=True)
    assert table.shows("red", "space", "engine", "owes", "stress", "gear") == (34, 1, 0, 0, 3)


def test_a_correction_can_set_the_stress_and_settle_what_was_owed():
    table = HeatTable(depth="corners")
    table.log("turn", car="red", corners=[2], speed=6, paid=1)
    table.put(engine=3, stress=2, settles=True)
    assert table.shows("red", "engine", "owes", "stress") == (3, 0, 2)


@pytest.mark.parametrize(("waive", "spent"), [(False, {2: 3}), (True, {2: 1})])
def test_a_settled_difference_counts_at_its_corner(waive, spent):
    table = HeatTable(depth="corners")
    table.log("turn", car="red", corners=[2], speed=6, paid=1)
    table.log("settle", car="red", waive=waive)
    assert table.game.car("red").heat_by_corner == spent


def test_a_result_by_hand_keeps_an_empty_place_and_is_fixed_during_the_next_race():
    table = HeatTable(THREE, start=False)
    result = table.log("result", order=["red", None, "blue", None], settings={"track": "italy"})
    assert (table.column("rank"), table.column("points")) == ([1, 3, None], [9, 4, 0])
    table.log("start")
    table.turn("red", speed=3)
    table.log("amend", entry=result, order=["green", "red"])
    assert (table.column("points"), table.car()["space"]) == ([6, 0, 9], 3)
    assert table.game.races[0].settings.track.id == "italy"
    assert table.refuses("amend", entry=result, speed=3) == ("invalid", "field_unknown")


def test_a_finish_that_waited_asks_for_its_place_and_a_finish_can_be_moved_up():
    table = HeatTable(THREE, depth="corners")
    waited = {"seat": "anna", "car": "red", "race": 1, "seen": table.game_log.latest}
    _, green = finish(table, "blue", "green")
    assert table.refuses("finish", **waited) == ("stale", "finished_since")
    table.log("finish", place=2, **waited | {"seen": table.game_log.latest})
    assert table.column("rank") == [2, 1, 3]
    table.log("amend", entry=green, place=1)
    assert table.column("rank") == [2, 3, 1]


def test_cooling_may_follow_a_boost_that_leaves_the_cloud():
    table = HeatTable(**CLOUD)
    table.put(space=31, engine=4)
    assert table.refuses("turn", car="red", gear=1, speed=2, cooldown=2) == (
        "against_rules",
        "cooling_in_cloud",
    )
    table.turn(speed=2, boost=1, cooldown=2)
    assert table.shows("red", "space", "engine") == (34, 5)


def test_a_boost_cannot_be_paid_from_the_cooling_that_it_leads_to():
    table = HeatTable(**CLOUD)
    table.put(space=31, engine=0)
    assert table.refuses("turn", car="red", gear=1, speed=2, boost=1, cooldown=2)[0] == "against_rules"


def test_a_full_engine_can_boost_and_then_cool():
    table = HeatTable()
    table.put(engine=7)
    assert table.turn(speed=2, boost=1, cooldown=1).engine_after == 7


def test_a_turn_for_a_round_that_has_not_begun_waits_even_when_logged_anyway():
    table = HeatTable()
    table.turn("red", speed=1, round=1)
    early = {"car": "red", "gear": 1, "speed": 2, "round": 2}
    assert table.refuses("turn", **early, override=True) == ("not_yet", "round_not_begun")
    table.turn("blue", speed=1, round=1)
    table.log("turn", **early)
    assert table.refuses("turn", **early) == ("stale", "round_driven")
    assert (table.state["round"], table.column("space")) == (2, [3, 1])


def test_turns_for_rounds_that_the_host_skipped_are_logged_in_them():
    table = HeatTable()
    seen = table.game_log.latest
    for _ in range(2):
        table.log("skip", car="red")
        table.turn("blue", speed=1)
    for number in (1, 2):
        table.turn("red", seat="anna", speed=3, race=1, round=number, seen=seen)
    assert (table.state["round"], table.column("space")) == (3, [6, 2])


def test_a_leader_who_logs_last_lands_as_in_order_and_the_displaced_car_is_told():
    table = HeatTable(THREE)
    table.turn("blue", speed=4)
    table.turn("green", speed=5)
    leader = table.log("turn", car="red", gear=1, speed=4)
    assert (table.column("space"), table.column("race_line")) == ([4, 4, 3], [True, False, True])
    assert table.changes(leader)["green", 1, "space"] == (4, 3)
    table.log("undo", entry=leader)
    assert table.column("space") == [0, 4, 4]


def test_a_car_that_is_displaced_back_over_a_corner_line_is_owed_its_heat():
    table = HeatTable(THREE)
    for car in THREE:
        table.put(car, space=29 if car == "green" else 30)
    table.turn("blue", speed=4)
    table.turn("green", speed=5)
    table.turn("red", speed=4)
    assert table.shows("green", "space", "engine", "owes") == (33, 4, -2)


def test_adrenaline_passes_on_when_the_last_car_retires():
    table = HeatTable(THREE)
    table.log("retire", car="green")
    table.turn("red", speed=1)
    assert table.turn("blue", speed=1, adrenaline=True).total_speed == 2


def test_an_engine_left_out_of_a_match_stays_as_it_was():
    table = HeatTable(["red"])
    table.put(engine=4, gear=2)
    table.log("match", cars={"red": {"lap": 1, "corner": 1, "number": 3}})
    assert table.shows("red", "engine", "gear") == (4, 2)


def test_a_last_turn_that_is_played_again_can_change_who_won_an_earlier_race():
    table = HeatTable(laps=1)
    for car in ("red", "blue"):
        table.put(car, space=66, gear=2)
    table.turn("red", gear=2, speed=6)
    turn = table.log("turn", car="blue", gear=2, speed=5)
    table.log("start")
    table.log("amend", entry=turn, speed=8, apply=True)
    assert (table.column("points"), table.state["race"]) == ([6, 9], 2)


def test_a_spin_that_is_taken_back_after_the_car_drove_on_says_that_it_stays():
    table = HeatTable(["red"])
    table.put(space=30, gear=2, engine=2)
    spin = table.log("turn", car="red", gear=2, speed=8)
    table.turn(speed=3)
    assert table.remarks(table.log("amend", entry=spin, speed=4, apply=True)) == [("stays_put", {})]


def test_a_turn_that_replaces_a_skip_decides_who_moves_first():
    table = HeatTable()
    table.turn("red", speed=2)
    table.log("skip", car="blue")
    table.turn("blue", speed=4, round=1)
    assert (table.state["round"], table.state["order"]) == (2, ["blue", "red"])


def test_a_match_and_a_turn_that_crossed_each_other_are_asked_about():
    table = HeatTable(["red"])
    waited = {"race": 1, "seen": table.game_log.latest, "seat": "anna"}
    board = {"red": {"lap": 1, "corner": 1, "number": 3}}
    table.log("match", cars=board)
    assert table.refuses("turn", car="red", gear=1, speed=1, round=2, **waited) == ("stale", "matched_since")
    assert table.refuses("match", cars=board, **waited) == ("stale", "moved_since")


def test_a_tap_from_a_race_whose_start_was_undone_is_asked_about():
    table = HeatTable(depth="corners")
    waited = {"race": 1, "seen": table.game_log.latest, "seat": "anna"}
    table.log("undo", entry=3)
    table.log("start", settings={"track": "italy"})
    assert table.refuses("turn", car="red", corners=[2], speed=5, **waited) == ("stale", "started_again")


def test_a_turn_that_waited_leaves_the_legends_moves_on_show():
    table = HeatTable(["red"], start=False)
    table.log("legend", car="black")
    seen = table.log("start", order=["red", "black"])
    for number in (1, 2):
        table.turn(speed=1, race=1, round=number, seen=seen)
    assert [move.round for move in table.game.race.instructions] == [1, 2]


def test_a_turn_that_is_played_again_is_refereed_again():
    table = HeatTable()
    table.put("red", space=30)
    table.put("blue", space=35)
    turn = table.log("turn", car="red", gear=1, speed=5, slipstream=True)
    again = {"entry": turn, "speed": 3, "apply": True}
    assert table.refuses("amend", slipstream=True, **again) == ("against_rules", "slipstream_alone")
    table.log("amend", **again)
    assert table.shows("red", "space", "engine") == (33, 6)
