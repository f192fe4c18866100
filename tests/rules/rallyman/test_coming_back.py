"""A driver who goes home and comes back scores each missed stage as a retirement, like a latecomer."""

from rules.log import Entry
from rules.rallyman.facts import CameBack
from rules.rallyman.game import Rally
from tests.rules.table import Table


def anna_misses_stage_two(**settings):
    table = Table(Rally, **settings)
    table.log("tally", car="red", time=100)
    table.log("tally", car="blue", time=200)
    table.log("leave", car="red")
    table.log("start")
    return table


def last_stage(table):
    table.log("start")
    table.log("tally", car="red", time=100)
    table.log("tally", car="blue", time=200)
    return table.car()["stages"], table.car()["rank"]


def test_a_missed_stage_gets_the_slowest_time_and_a_minute():
    table = anna_misses_stage_two()
    table.log("tally", car="blue", time=200)
    back = table.log("return", car="red")
    assert ("missed_as_retired", {}) in table.remarks(back)
    assert last_stage(table) == ([100, 260, 100], 1)
    assert table.replayed() == table.game


def test_so_does_the_running_stage_if_the_driver_sits_it_out():
    table = anna_misses_stage_two()
    table.log("return", car="red")
    table.log("tally", car="blue", time=200)
    assert last_stage(table) == ([100, 260, 100], 1)


def test_a_driver_who_enters_the_running_stage_gets_their_own_time():
    table = anna_misses_stage_two()
    table.log("return", car="red")
    table.log("enter", car="red")
    table.log("turn", car="red", gear=1)
    table.log("finish", car="red")
    table.log("tally", car="blue", time=200)
    assert table.car()["stages"] == [100, 50, None]


def test_a_stage_that_was_left_half_way_is_a_retirement():
    table = Table(Rally, stages=2)
    table.log("turn", car="red", gear=1)
    table.log("leave", car="red")
    table.log("tally", car="blue", time=200)
    table.log("return", car="red")
    assert last_stage(table) == ([260, 100], 1)


def test_a_driver_who_goes_home_again_ranks_as_out():
    table = anna_misses_stage_two(stages=2)
    table.log("return", car="red")
    table.log("leave", car="red")
    table.log("tally", car="blue", time=200)
    assert (table.car()["stages"], table.car()["rank"]) == ([100, None], 2)


def test_coming_back_after_the_finish_changes_no_result():
    table = anna_misses_stage_two(stages=2)
    table.log("tally", car="blue", time=200)
    table.log("return", car="red")
    assert (table.car()["stages"], table.car()["rank"]) == ([100, None], 2)


def test_a_return_that_was_stored_before_this_rule_keeps_its_result():
    table = anna_misses_stage_two()
    table.log("tally", car="blue", time=200)
    table.game_log = table.game_log.extended([Entry(table.game_log.latest + 1, CameBack(car="red"))])
    assert last_stage(table) == ([100, None, 100], 2)


def test_the_round_does_not_skip_for_a_driver_who_comes_back_to_their_cards():
    table = Table(Rally)
    for _ in range(2):
        table.log("turn", car="blue", gear=2)
    assert table.game.turn_order.round == 3
    for kind in ("leave", "return", "enter"):
        table.log(kind, car="blue")
    table.log("turn", car="blue", gear=2)
    assert table.game.turn_order.round == 4


def test_a_driver_who_comes_back_between_rounds_is_due_in_the_next_and_is_no_card_short():
    table = Table(Rally, ("red", "blue", "green"))
    for car in ("red", "red", "blue", "red", "blue", "green"):
        table.log("turn", car=car, gear=2)
    table.log("leave", car="blue")
    for car in ("red", "green") * 2:
        table.log("turn", car=car, gear=2)
    for kind in ("return", "enter"):
        table.log(kind, car="blue")
    for car in ("red", "blue", "green"):
        assert (table.game.turn_order.round, table.game.turn_order.due[0], table.game.turn_order.behind) == (
            6,
            car,
            (),
        )
        table.log("turn", car=car, gear=2)
    assert (table.game.turn_order.round, table.game.turn_order.behind) == (7, ())
