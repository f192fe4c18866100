"""Every figure here is a sum on paper, with cards of 50, 40, 30, 20 and 10 seconds."""

import pytest

from rules.rallyman.game import Rally
from rules.rallyman.time_to_beat import TimeToBeat, for_the_rally, for_the_stage
from tests.rules.table import Table

CARS = ("red", "blue", "green")


def last_stage(first_times, **settings):
    """The second stage of two. A car with no first time retired from the first."""
    table = Table(Rally, CARS, stages=2, **settings)
    for car, time in zip(CARS, first_times, strict=True):
        table.log("tally", car=car, time=time) if time else table.log("retire", car=car)
    table.log("start")
    return table


def test_there_is_no_time_to_beat_until_a_car_is_home_or_once_all_are():
    table = Table(Rally)
    table.log("turn", car="red", gear=3)
    assert for_the_stage(table.game) is None
    table.log("finish", car="red")
    assert for_the_stage(table.game) == TimeToBeat(30, ("red",), {"blue": 30})
    table.log("tally", car="blue", time=100)
    assert for_the_stage(table.game) is None


@pytest.mark.parametrize("edition", ["2009", "dirt", "gt"])
def test_tokens_count_off_both_the_time_to_beat_and_a_racing_cars_time(edition):
    table = Table(Rally, edition=edition)
    table.log("turn", car="red", gear=1, rolled=3)
    table.log("turn", car="red", gear=2)
    table.log("finish", car="red")
    table.log("turn", car="blue", gear=3, rolled=5)
    assert for_the_stage(table.game) == TimeToBeat(50 + 40 - 3, ("red",), {"blue": 87 - (30 - 5)})


def test_a_car_can_be_level_or_already_too_slow():
    table = Table(Rally, CARS)
    table.log("tally", car="red", time=50)
    table.log("turn", car="blue", gear=1)
    table.log("turn", car="green", crash=True)
    assert for_the_stage(table.game).to_spare == {"blue": 0, "green": -10}


def test_cars_that_tie_share_the_time_to_beat():
    table = Table(Rally, CARS)
    for car in ("red", "green"):
        table.log("tally", car=car, time=90)
    assert for_the_stage(table.game).holders == ("red", "green")


def test_a_retired_car_neither_sets_the_time_nor_has_any_to_spare():
    table = Table(Rally, CARS)
    table.log("turn", car="red", gear=5)
    table.log("retire", car="red")
    assert for_the_stage(table.game) is None
    table.log("tally", car="blue", time=90)
    assert for_the_stage(table.game) == TimeToBeat(90, ("blue",), {"green": 90})


def test_the_last_card_that_is_tapped_after_finish_counts():
    table = Table(Rally)
    table.log("turn", car="red", gear=3)
    table.log("finish", car="red")
    table.log("turn", car="red", gear=4)
    assert for_the_stage(table.game).seconds == 30 + 20


@pytest.mark.parametrize("stages", [1, 3])
def test_the_rally_has_a_time_to_beat_only_in_the_last_of_several_stages(stages):
    table = Table(Rally, stages=stages)
    table.log("tally", car="red", time=90)
    assert for_the_rally(table.game) is None


def test_the_best_total_need_not_be_the_best_in_the_stage():
    table = last_stage([200, 100, 150])
    table.log("tally", car="red", time=60)
    table.log("tally", car="blue", time=120)
    table.log("turn", car="green", gear=2, rolled=2)
    assert for_the_stage(table.game) == TimeToBeat(60, ("red",), {"green": 60 - 38})
    assert for_the_rally(table.game) == TimeToBeat(100 + 120, ("blue",), {"green": 220 - (150 + 38)})


def test_an_earlier_penalty_is_part_of_the_total():
    table = last_stage([100, 130, None])
    table.log("tally", car="red", time=80)
    assert for_the_rally(table.game).to_spare == {"blue": 180 - 130, "green": 180 - (130 + 60)}


def test_a_car_with_no_time_for_a_stage_does_not_set_the_rallys_time():
    table = Table(Rally, stages=2, retirement="out")
    for car in ("red", "blue"):
        table.log("tally", car=car, time=100)
    table.log("start")
    table.log("join", car="green", name="Clara")
    table.log("tally", car="green", time=50)
    assert (for_the_stage(table.game).seconds, for_the_rally(table.game)) == (50, None)


@pytest.mark.parametrize(("first_time", "to_beat"), [(139, None), (140, 200 + 90)])
def test_there_is_no_rally_time_to_beat_while_a_retired_leader_could_still_win(first_time, to_beat):
    """Anna will score at least Bo's 90 seconds and a minute."""
    table = last_stage([first_time, 200, 210])
    table.log("retire", car="red")
    table.log("tally", car="blue", time=90)
    best = for_the_rally(table.game)
    assert (best and best.seconds) == to_beat
