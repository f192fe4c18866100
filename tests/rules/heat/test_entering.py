"""A driver who comes back during a race joins it from the grid."""

import pytest

from tests.rules.heat_table import HeatTable

THREE = ("red", "blue", "green")
each_depth = pytest.mark.parametrize("depth", ["full", "corners"])
SHOWN = ("status", "space", "race_line", "engine", "gear")


def back_after_the_start(depth):
    table = HeatTable(THREE, depth, start=False)
    table.log("leave", car="green")
    start = table.log("start", order=["red", "blue"])
    table.log("return", car="green")
    return table, start


@each_depth
def test_a_driver_who_is_back_enters_as_a_latecomer_would(depth):
    (table, _start), late = back_after_the_start(depth), HeatTable(depth=depth)
    for each in (table, late):
        each.turn("red", speed=3, **({} if depth == "full" else {"corners": [1]}))
    table.log("enter", car="green")
    late.log("join", car="green", name="Clara")
    assert table.state == late.state
    assert table.replayed() == table.game


def test_a_driver_who_left_this_race_starts_it_again_once_in_the_order():
    table = HeatTable()
    turn = table.log("turn", car="red", gear=3, speed=9)
    table.log("leave", car="red")
    table.log("return", car="red")
    table.log("enter", car="red")
    assert (table.shows("red", *SHOWN), table.state["order"]) == (("racing", 0, True, 6, 1), ["blue", "red"])
    table.log("amend", entry=turn, speed=13, apply=True)
    assert table.shows("red", "space", "engine", "owes") == (0, 6, 0)


def test_only_a_driver_who_is_back_and_sits_out_can_enter():
    table = HeatTable(THREE)
    table.log("retire", car="blue")
    table.log("leave", car="green")
    refusals = [table.refuses("enter", car=car)[1] for car in THREE]
    assert refusals == ["cannot_join_race", "cannot_join_race", "gone_home"]
    table.log("return", car="green")
    table.log("end_race")
    assert table.refuses("enter", car="green") == ("invalid", "cannot_join_race")


def test_entering_is_undone_until_the_car_has_driven():
    table, _start = back_after_the_start("full")
    before = table.game
    undo = table.log("undo", entry=(entered := table.log("enter", car="green")))
    assert table.game == before
    table.log("undo", entry=undo)
    table.turn("green", speed=1)
    assert table.refuses("undo", entry=entered) == ("invalid", "not_latest")


@each_depth
def test_undoing_the_start_takes_the_entering_with_it_and_the_driver_stays(depth):
    table, start = back_after_the_start(depth)
    table.log("enter", car="green")
    entered = table.state
    undo = table.log("undo", entry=start)
    assert (table.state["phase"], table.state["order"]) == ("lobby", list(THREE))
    table.log("undo", entry=undo)
    assert table.state == entered
