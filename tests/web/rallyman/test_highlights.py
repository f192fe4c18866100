"""A highlight is told only if the log proves it."""

import pytest

from rules.rallyman.game import Rally
from tests.rules.table import Table
from views.rallyman.highlights import highlights
from views.words.language import speaking

CARS = ("red", "blue", "green")
ATTACK = "Most dice at once, with no crash"


@pytest.fixture
def told(app):
    def tell(table):
        with app.app_context(), speaking("en"):
            return {found.title: found.words for found in highlights(table.game_log)}

    return tell


def finished(table):
    for car in table.game.order:
        table.log("finish", car=car)
    return table


def typed(*stages):
    table = Table(Rally, CARS, start=False, stages=len(stages))
    for times in stages:
        table.log("start")
        for car, time in zip(CARS, times, strict=True):
            table.log("tally", car=car, time=time)
    return table


def test_undone_and_amended_turns_count_as_they_now_stand(told):
    table = Table(Rally, CARS, stages=1)
    table.log("undo", entry=table.log("turn", car="red", gear=5, rolled=7))
    table.log("turn", car="red", gear=3, rolled=4)
    table.log("amend", entry=table.log("turn", car="blue", gear=5, rolled=6), crash=True, merge=True)
    table.log("amend", entry=table.log("turn", car="green", crash=True), gear=5, crash=False, merge=True)
    assert told(finished(table)) == {
        ATTACK: "Anna: 4 dice",
        "Not one crash": "Clara and Anna",
        "Most often in top gear": "Clara: 1 card",
    }


@pytest.mark.parametrize(("third", "words"), [(3, "Anna and Bo: 5 dice"), (5, None)])
def test_a_tie_names_everyone_in_it_unless_that_is_the_whole_table(told, third, words):
    table = Table(Rally, CARS, stages=1)
    for car, dice in zip(CARS, (5, 5, third), strict=True):
        table.log("turn", car=car, gear=3, rolled=dice)
    assert told(finished(table)).get(ATTACK) == words


def test_a_typed_time_may_hide_attacks_crashes_and_cards(told):
    table = Table(Rally, CARS, stages=1)
    table.log("turn", car="red", gear=5, rolled=5)
    table.log("turn", car="blue", crash=True)
    table.log("tally", car="green", time=100)
    for car in ("red", "blue"):
        table.log("finish", car=car)
    assert told(table) == {"Winning margin": "Anna won by 0:55"}


def test_a_car_that_retired_did_not_get_through_without_a_crash(told):
    table = Table(Rally, CARS, stages=1)
    table.log("turn", car="red", gear=3)
    table.log("turn", car="blue", crash=True)
    table.log("retire", car="green")
    for car in ("red", "blue"):
        table.log("finish", car=car)
    assert told(table)["Not one crash"] == "Anna"


def test_stage_times_alone_tell_a_comeback_a_close_stage_and_the_most_wins(told):
    assert told(typed((100, 103, 120), (150, 140, 100), (150, 140, 100))) == {
        "Best comeback": "Clara: from 3rd to 1st",
        "Closest stage": "Anna won stage 1 by 0:03",
        "Most stage wins": "Clara: 2 of 3",
    }


def test_a_shared_stage_is_closer_than_any_and_a_shared_win_has_no_margin(told):
    assert told(typed((100, 100, 120), (100, 103, 120), (103, 100, 120))) == {
        "Most stage wins": "Anna and Bo: 2 of 3"
    }


def test_a_stage_that_nobody_finished_tells_nothing(told):
    table = Table(Rally, CARS)
    table.log("turn", car="red", gear=5, rolled=5)
    table.log("end")
    assert told(table) == {}
