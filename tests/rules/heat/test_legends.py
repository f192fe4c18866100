"""Legends with corners only."""

from collections import Counter
from random import Random

import pytest

from rules.heat.decide.legends import TOP_SPEEDS
from tests.rules.heat_table import WHOLE_TRACKS, HeatTable

LEGENDS = ("blue", "green", "yellow", "black", "silver")


def racing(legends=LEGENDS[:3], depth="corners", order=None, **settings):
    table = HeatTable(("red",), depth, start=False, **settings)
    for colour in legends:
        table.log("legend", car=colour)
    table.log("start", order=order or ["red", *legends])
    return table


def standing(**spaces):
    """A race with Legends on these spaces, at a table that uses its own Legends deck."""
    table = racing(tuple(spaces), legends_deck="table")
    for colour, space in spaces.items():
        table.put(colour, space=space)
    return table


def spaces(table):
    return table.column("space")[1:]


def test_legends_start_on_their_grid_slots_and_move_only_at_a_tap():
    table = racing()
    table.turn(corners=[1], speed=8)
    assert (table.column("space"), table.state["round"]) == ([None, 0, -1, -1], 1)
    table.log("legends_round")
    assert (min(spaces(table)) > 8, table.state["round"]) == (True, 2)


def test_legends_block_each_other_front_car_first():
    table = standing(blue=20, green=22, yellow=21)
    entry = table.log("legends_round", top_speeds={"blue": 15, "green": 16, "yellow": 17, "white": 10})
    assert [move.car for move in table.game_log.current(entry).fact.moves] == ["green", "yellow", "blue"]
    assert (spaces(table), table.column("race_line")[1:]) == ([30, 31, 31], [True, True, False])


def test_a_drivers_grid_slot_blocks_no_legend_a_lap_later():
    table = HeatTable(("red", "white"), "corners", start=False, legends_deck="table")
    table.log("legend", car="blue")
    table.log("start", order=["red", "white", "blue"])
    table.put("blue", space=59)
    table.log("legends_round", top_speeds={"blue": 10})
    assert table.shows("blue", "space", "race_line") == (69, True)


def test_a_blocked_legend_goes_back_and_crowds_out_one_that_moved_after_it():
    table = standing(blue=22, green=21, yellow=20)
    table.log("legends_round", top_speeds={"blue": 15, "green": 18, "yellow": 19})
    assert spaces(table) == [31, 30, 30]
    entry = table.log("legend_blocked", car="blue")
    assert (spaces(table), table.column("race_line")[1:]) == ([30, 30, 29], [True, False, True])
    table.log("undo", entry=entry)
    assert spaces(table) == [31, 30, 30]
    assert table.refuses("legend_blocked", car="blue", spaces=10) == ("invalid", "not_that_far_back")
    assert table.refuses("legend_blocked", car="red") == ("invalid", "no_legend_to_move")


def test_a_legend_past_the_flag_waits_for_its_tap_and_moves_no_further():
    table = standing(blue=135, green=100)
    table.log("legends_round", top_speeds={"blue": 10, "green": 10})
    table.log("legends_round", top_speeds={"green": 10})
    assert table.shows("blue", "space", "status", "rank") == (145, "racing", None)
    for colour in ("red", "blue"):
        table.log("finish", car=colour)
    assert (table.column("rank"), table.state["phase"]) == ([1, 2, None], "racing")


@pytest.mark.parametrize(("driver_is_home", "ranks"), [(True, [1, 4, 2, 3]), (False, [None, None, 1, None])])
def test_ending_the_race_places_the_legends_whose_order_is_known(driver_is_home, ranks):
    table = standing(blue=60, green=135, yellow=100)
    table.log("legends_round", top_speeds=dict.fromkeys(LEGENDS, 10))
    if driver_is_home:
        table.log("finish", car="red")
    table.log("end_race")
    assert table.column("rank") == ranks


def test_a_round_and_a_drivers_corner_are_undone_apart_and_the_draw_repeats():
    table = racing()
    corner, first = table.log("turn", car="red", corners=[1], speed=9), table.log("legends_round")
    moved, second = spaces(table), table.log("legends_round")
    table.log("undo", entry=corner)
    table.log("engine", car="red", why="boost")
    assert table.refuses("undo", entry=first) == ("invalid", "not_latest")
    for entry in (second, first):
        table.log("undo", entry=entry)
    table.log("legends_round")
    assert (spaces(table), table.car()["engine"]) == (moved, 5)


def test_two_phones_that_tap_at_once_move_the_legends_once():
    table = racing()
    seen = table.game_log.latest
    table.turn(corners=[1], speed=8)
    table.log("legends_round", seen=seen, seat="anna")
    assert table.refuses("legends_round", seen=seen, seat="bo") == ("stale", "legends_have_moved")
    late = {"car": "blue", "seen": seen, "race": 1}
    assert table.refuses("legend_blocked", **late) == ("stale", "legends_moved_on")


def test_a_round_needs_corners_only_and_the_speeds_that_its_deck_asks_for():
    assert racing(depth="full").refuses("legends_round") == ("invalid", "only_corners")
    assert racing().refuses("legends_round", top_speeds={"blue": 12})[1] == "not_a_table_legend"
    table = racing(legends_deck="table")
    assert table.refuses("legends_round", top_speeds={"blue": 12}) == ("invalid", "top_speed_needed")


@pytest.mark.parametrize(("chevrons", "space"), [(True, 38), (False, 37)])
def test_chevrons_can_be_switched_off(chevrons, space):
    table = racing(("blue",), track="great_britain", legends_deck="table", chevrons=chevrons)
    table.put("blue", space=30)
    table.log("legends_round", top_speeds={"blue": 15})
    assert spaces(table) == [space]


def test_a_race_that_drops_to_corners_only_finishes_the_legends_round_and_can_come_back():
    table = racing(("blue", "green"), "full", order=["blue", "red", "green"])
    table.log("reveal")
    ahead = table.car("blue")["space"]
    entry = table.log("corners_only")
    assert (spaces(table)[0], spaces(table)[1] > 0, table.state["round"]) == (ahead, True, 2)
    table.log("undo", entry=entry)
    assert spaces(table) == [ahead, -1]
    table.log("corners_only")
    table.log("legends_round")
    table.log("match", cars={"red": {"space": 40}, "blue": {"space": 30}, "green": {"space": 31}})
    assert (table.state["depth"], table.state["next"], table.replayed()) == ("full", "red", table.game)


@pytest.mark.parametrize("track", WHOLE_TRACKS)
def test_legends_drive_the_same_race_at_both_depths(track):
    full = racing(LEGENDS, "full", track=track, draw_road=True, legends_deck="table", order=[*LEGENDS, "red"])
    full.log("retire", car="red")
    corners = racing(LEGENDS, track=track, draw_road=True, legends_deck="table", order=[*LEGENDS, "red"])
    random = Random(track)
    while full.state["phase"] == "racing":
        speeds = {colour: random.choice(TOP_SPEEDS) for colour in LEGENDS}
        for colour in full.game.race.waiting:
            full.log("legend_move", car=colour, top_speed=speeds[colour])
        corners.log("legends_round", top_speeds=speeds)
        assert spaces(corners) == spaces(full)
    for colour in corners.game.race.legends.home:
        corners.log("finish", car=colour)
    assert corners.column("rank") == full.column("rank")


def test_each_legend_draws_every_top_speed_once_in_ten_rounds():
    table = racing(laps=5)
    rounds = []
    for _ in range(10):
        entry = table.log("legends_round")
        rounds.append(table.game_log.current(entry).fact)
    drawn = Counter((move.car, move.top_speed) for fact in rounds for move in fact.moves)
    assert (len(drawn), max(drawn.values())) == (30, 1)


def test_a_drivers_late_finish_leaves_the_legends_their_places():
    table = standing(blue=135, green=100)
    table.log("legends_round", top_speeds=dict.fromkeys(LEGENDS, 10))
    table.log("end_race")
    table.log("finish", car="red", race=1)
    assert table.column("rank") == [1, 2, 3]


def test_a_legend_can_be_put_where_only_a_drivers_grid_slot_is():
    table = standing(blue=20, green=0)
    table.put("blue", space=69)
    assert spaces(table) == [69, 0]


def test_a_legend_that_was_crowded_out_and_then_corrected_keeps_the_move_back_standing():
    table = standing(blue=22, green=21, yellow=20)
    table.log("legends_round", top_speeds={"blue": 15, "green": 18, "yellow": 19})
    entry = table.log("legend_blocked", car="blue")
    table.put("yellow", space=28)
    assert table.refuses("undo", entry=entry) == ("invalid", "not_latest")


def test_a_legend_that_moves_after_a_driver_leaves_nobody_behind():
    table = racing(("blue",), "full", legends_deck="table")
    table.log("legend_move", car="blue", top_speed=10)
    assert (table.state["next"], table.game.race.turn_order.left_behind) == ("red", ())


def test_a_space_that_is_full_for_one_legend_is_full_for_those_after_it():
    table = standing(blue=22, green=21, yellow=20)
    table.log("legends_round", top_speeds=dict.fromkeys(LEGENDS, 15))
    table.log("legend_blocked", car="blue")
    assert spaces(table) == [30, 30, 29]


def test_a_legend_that_is_given_the_race_line_moves_the_other_outside():
    table = standing(blue=5, green=5)
    table.put("green", race_line=True)
    assert table.column("race_line")[1:] == [False, True]


def test_a_match_keeps_the_round_in_which_a_legend_finished_and_skips_none():
    table = standing(blue=129, green=127)
    for speed in (10, 19):
        table.log("legends_round", top_speeds=dict.fromkeys(LEGENDS, speed))
    table.log("match", cars={"red": {"space": 100}, "blue": {"space": 139}, "green": {"space": 156}})
    assert (table.column("rank"), table.state["round"], table.state["order"]) == ([None, 1, 2], 3, ["red"])


def test_with_its_own_deck_a_table_that_drops_to_corners_only_finishes_that_round_first():
    table = racing(("blue", "green"), "full", order=["blue", "red", "green"], legends_deck="table")
    table.log("legend_move", car="blue", top_speed=10)
    table.log("corners_only")
    table.log("legends_round", top_speeds={"green": 10})
    assert (spaces(table), table.state["round"]) == ([10, 9], 2)


def test_one_action_fills_the_grid_with_legends_that_can_each_be_removed():
    table = HeatTable(("red", "green", "white"), start=False)
    table.log("leave", car="white")
    first = table.log("fill_grid", cars=6, boost=2, names={"blue": "Bleu"})
    assert table.game.boosts == dict.fromkeys(("blue", "yellow", "black", "silver"), 2)
    assert table.column("name")[3:5] == ["Bleu", "Legend 2"]
    assert table.refuses("fill_grid", cars=6) == ("invalid", "grid_is_full")
    table.log("undo", entry=first)
    assert len(table.game.boosts) == 3


def test_a_driver_who_finishes_behind_legends_gives_them_their_places_first():
    table = standing(blue=135, green=133, yellow=131)
    table.log("legends_round", top_speeds=dict.fromkeys(LEGENDS, 10))
    entry = table.log("finish", car="red", behind=["blue", "green"])
    assert table.column("rank") == [3, 1, 2, None]
    table.log("undo", entry=entry)
    assert table.column("rank") == [None] * 4
    assert table.refuses("finish", car="blue", behind=["red"]) == ("invalid", "car_unknown")
