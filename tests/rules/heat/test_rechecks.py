"""A recheck is judged against the table as earlier corrections have left it. All of these race in the USA."""

from dataclasses import replace

import pytest

from rules.game_log import GameLog
from rules.heat.fact_parts import HeatMove
from tests.rules.heat_table import HeatTable

each_button = pytest.mark.parametrize("apply", [False, True])


def engine_and_debts(table, car="red"):
    return table.shows(car, "engine", "owes", "stress", "owes_stress")


def corner(table, number, speed, **fields):
    return table.log("turn", car="red", corners=[number], speed=speed, **fields)


@pytest.fixture
def table():
    return HeatTable(depth="corners")


@pytest.fixture
def full():
    """Red stands 6 before corner 1, whose limit is 7."""
    table = HeatTable(["red"])
    table.put(space=6, gear=3)
    return table


def test_a_faster_move_crosses_the_corner_that_it_now_reaches(full):
    turn = full.log("turn", car="red", gear=3, speed=6)
    full.log("amend", entry=turn, speed=10)
    assert full.shows("red", "space", "engine", "owes") == (12, 6, 3)
    full.log("amend", entry=turn, speed=10, apply=True)
    assert full.shows("red", "space", "engine", "owes") == (16, 3, 0)


def test_a_slower_move_leaves_its_corner_to_the_next_turn(full):
    turn = full.log("turn", car="red", gear=3, speed=10)
    full.log("amend", entry=turn, speed=6)
    assert full.car()["owes"] == -3
    full.turn(gear=3, speed=8)
    assert full.car()["owes"] == -2


@each_button
def test_a_corner_that_a_recheck_reaches_is_not_paid_again_by_the_next_turn(full, apply):
    turn = full.log("turn", car="red", gear=3, speed=6)
    full.turn(gear=3, speed=8)
    full.log("amend", entry=turn, speed=10, apply=apply)
    assert engine_and_debts(full) == ((3, 0, 0, 0) if apply else (5, 2, 0, 0))


@each_button
def test_a_landing_that_the_table_saw_stands_for_the_same_cards(full, apply):
    turn = full.log("turn", car="red", gear=3, speed=8, space=12)
    full.log("amend", entry=turn, speed=10)
    full.log("amend", entry=turn, speed=8, apply=apply)
    assert full.shows("red", "space", "engine", "owes") == (12, 6, 0)


def test_a_rechecked_gear_changes_what_the_next_shift_costs(full):
    turn = full.log("turn", car="red", gear=2, speed=3)
    full.turn(gear=4, speed=3)
    full.log("amend", entry=turn, gear=3, speed=3, apply=True)
    assert engine_and_debts(full) == (6, 0, 0, 0)


@each_button
def test_a_turn_that_an_earlier_car_pushed_back_is_rechecked_as_it_came_out(apply):
    table = HeatTable(("red", "blue", "green"))
    for car, space in (("red", 30), ("blue", 30), ("green", 29)):
        table.put(car, space=space)
    table.turn("blue", speed=4)
    turn = table.log("turn", car="green", gear=1, speed=5)
    table.turn("red", speed=4)
    table.log("amend", entry=turn, speed=5, apply=apply)
    assert table.shows("green", "space", "engine", "owes") == ((33, 6, 0) if apply else (33, 4, -2))
    table.log("amend", entry=turn, gear=2, speed=6, apply=True)
    assert table.shows("green", "space", "engine", "owes") == (35, 3, 0)


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 0, 1), (1, 0, 1)])
def test_two_fixes_find_the_spin_in_any_order(table, order):
    turns = [(corner(table, 1, 8), 10), (corner(table, 2, 4), 7)]
    for at in order:
        table.log("amend", entry=turns[at][0], speed=turns[at][1], gear=3, apply=True)
    assert engine_and_debts(table) == (0, 0, 2, 0)


def test_a_spin_that_is_logged_owes_its_stress_until_it_is_settled(table):
    table.log("amend", entry=corner(table, 2, 4), speed=12, gear=3)
    assert engine_and_debts(table) == (5, 5, 0, 2)
    settled = table.log("settle", car="red")
    assert engine_and_debts(table) == (0, 0, 2, 0)
    table.log("undo", entry=settled)
    assert engine_and_debts(table) == (5, 5, 0, 2)


def test_a_later_spin_whose_gear_is_unknown_waits_for_it(table):
    first, second = corner(table, 1, 8), corner(table, 2, 7)
    table.log("amend", entry=first, speed=10, apply=True)
    assert (engine_and_debts(table), table.car()["owes_spins"]) == ((0, 0, 0, 0), [second])
    assert table.refuses("settle", car="red") == ("invalid", "spin_to_play")
    assert table.refuses("amend", entry=second, speed=7, apply=True) == ("invalid", "spin_needs_gear")
    waived = table.log("settle", car="red", waive=True)
    assert not table.game.debts
    table.log("undo", entry=waived)
    table.log("amend", entry=second, speed=7, gear=2, apply=True)
    assert (engine_and_debts(table), table.game.debts) == ((0, 0, 1, 0), {})


@each_button
@pytest.mark.parametrize(("waive", "engine"), [(False, 3), (True, 4)])
def test_a_difference_that_is_settled_or_waived_is_not_taken_again(table, apply, waive, engine):
    turn = corner(table, 1, 9)
    table.log("amend", entry=turn, speed=10)
    table.log("settle", car="red", waive=waive)
    table.log("amend", entry=turn, speed=10, apply=apply)
    assert engine_and_debts(table) == (engine, 0, 0, 0)
    table.log("amend", entry=turn, speed=11, apply=apply)
    assert engine_and_debts(table) == ((engine - 1, 0, 0, 0) if apply else (engine, 1, 0, 0))


def test_a_short_payment_that_is_settled_is_not_taken_again(table):
    turn = corner(table, 1, 10, paid=1)
    table.log("settle", car="red")
    table.log("amend", entry=turn, speed=10, apply=True)
    assert engine_and_debts(table) == (3, 0, 0, 0)


@pytest.mark.parametrize(("waive", "left"), [(False, (3, -1, 0, 0)), (True, (4, 0, 0, 0))])
def test_undoing_a_recheck_gives_back_only_what_was_paid_for_it(table, waive, left):
    recheck = table.log("amend", entry=corner(table, 1, 9), speed=10)
    table.log("settle", car="red", waive=waive)
    table.log("undo", entry=recheck)
    assert engine_and_debts(table) == left


def test_heat_that_is_waived_stays_with_the_car_for_its_later_corners(table):
    first, second = corner(table, 1, 8), corner(table, 2, 4)
    table.log("amend", entry=first, speed=10)
    table.log("settle", car="red", waive=True)
    table.log("amend", entry=second, speed=7, apply=True)
    assert engine_and_debts(table) == (1, 0, 0, 0)


def test_a_waiver_of_heat_does_not_cover_a_spin_that_is_found_later(table):
    turn = corner(table, 1, 9)
    table.log("amend", entry=turn, speed=10)
    table.log("settle", car="red", waive=True)
    table.log("amend", entry=turn, speed=14)
    assert table.shows("red", "owes", "owes_spins") == (3, [turn])


def test_a_spin_that_is_waived_stays_waived_when_its_gear_is_given(table):
    turn = corner(table, 1, 9)
    table.log("amend", entry=turn, speed=14)
    table.log("settle", car="red", waive=True)
    table.log("amend", entry=turn, speed=14, gear=4)
    assert (engine_and_debts(table), table.game.debts) == ((4, 0, 0, 0), {})


def test_undoing_a_fix_takes_back_the_spin_that_it_led_to(table):
    fix = table.log("amend", entry=corner(table, 1, 8), speed=10, apply=True)
    corner(table, 2, 7, gear=1)
    table.log("undo", entry=fix)
    assert engine_and_debts(table) == (2, 1, 1, -1)


def test_a_fix_leaves_another_turns_difference_open(table):
    first, second = corner(table, 1, 8), corner(table, 2, 4, paid=0)
    table.log("amend", entry=first, speed=9, apply=True)
    assert (
        engine_and_debts(table),
        [found.entry for found in table.game.car("red").engine_history.open],
    ) == (
        (4, 1, 0, 0),
        [second],
    )


@pytest.mark.parametrize(("settles", "engine"), [(False, 2), (True, 4)])
def test_a_fix_moves_its_heat_after_a_correction_unless_that_settled_it(table, settles, engine):
    turn = corner(table, 1, 8)
    table.log("amend", entry=turn, speed=10)
    table.put(engine=4, settles=settles)
    table.log("amend", entry=turn, speed=10, apply=True)
    assert engine_and_debts(table) == (engine, 0, 0, 0)


@pytest.mark.parametrize("boost", [{"boost": 2}, {"boost_paid": True}, {"boost": 2, "boost_paid": True}])
def test_with_corners_only_a_boost_is_logged_on_the_engine_alone(table, boost):
    refused = ("invalid", "boost_on_the_engine")
    assert table.refuses("turn", car="red", corners=[1], speed=6, **boost) == refused
    assert table.refuses("amend", entry=corner(table, 1, 6), speed=6, **boost) == refused


@each_button
@pytest.mark.parametrize("tapped", [False, True])
@pytest.mark.parametrize(
    "sent", [{"speed": 10}, {"speed": 8, "boost": 2}, {"speed": 8, "boost": 2, "boost_paid": True}]
)
def test_a_stored_turn_with_a_boost_is_rechecked_and_pays_for_it_once(table, tapped, sent, apply):
    if tapped:
        table.log("engine", car="red", why="boost")
    turn = corner(table, 1, 9)
    *before, last = table.game_log.entries
    heat = () if tapped else (HeatMove("boost", -1),)
    stored = replace(last, fact=replace(last.fact, speed=7, boost=2, boost_paid=tapped, heat=heat))
    table.game_log = GameLog(table.game_log.opening, table.game_log.opening).extended([*before, stored])
    for _ in range(2):
        table.log("amend", entry=turn, apply=apply, **sent)
        assert engine_and_debts(table) == ((2, 0, 0, 0) if apply else (3, 1, 0, 0))


def test_playing_a_spin_also_moves_the_earlier_heat_that_caused_it(table):
    first, second = corner(table, 2, 5), corner(table, 3, 6)
    table.log("amend", entry=first, speed=8)
    table.log("amend", entry=second, speed=6, gear=3, apply=True)
    assert engine_and_debts(table) == (0, 0, 2, 0)
    assert not table.game.debts


def test_taking_back_a_spin_also_returns_the_earlier_heat_that_spares_it(table):
    first, second = corner(table, 2, 8), corner(table, 3, 6, gear=3)
    table.log("amend", entry=first, speed=5)
    table.log("amend", entry=second, speed=6, apply=True)
    assert engine_and_debts(table) == (1, 0, 0, 0)
    assert not table.game.debts
