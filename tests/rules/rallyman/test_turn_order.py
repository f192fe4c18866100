import pytest

from rules.rallyman.game import Rally
from tests.rules.table import Table

FOUR = ("red", "blue", "green", "yellow")


def turns(table, cars):
    """Log a turn for each letter in `cars`, which is a colour's initial, and yield the state after it."""
    for initial in cars.replace(" ", ""):
        table.log("turn", car=next(car for car in FOUR if car[0] == initial), gear=3)
        yield table.state


def behind(state):
    return [colour for colour, car in state["cars"].items() if car["behind"]]


def test_cars_start_a_round_apart():
    table = Table(Rally, FOUR[:3])
    states = [table.state, *turns(table, "r rb rbg")]
    assert [(state["round"], "".join(car[0] for car in state["due"])) for state in states] == [
        *[(1, "r"), (2, "rb"), (2, "b")],
        *[(3, "rbg"), (3, "bg"), (3, "g"), (4, "rbg")],
    ]


@pytest.mark.parametrize("order", ["r rb rbg rbgy rbgy rbgy", "r br gbr ygbr ygbr ygbr"])
def test_nobody_is_behind_in_either_printings_order(order):
    assert not any(behind(state) for state in turns(Table(Rally, FOUR), order))


@pytest.mark.parametrize(("order", "car"), [("r rb rbg rb rb", "green"), ("r rb rbg bg", "red")])
def test_a_car_whose_card_was_never_logged_is_behind_until_it_is_added(order, car):
    table = Table(Rally, FOUR[:3])
    *before, state = turns(table, order)
    assert ([behind(earlier) for earlier in before if behind(earlier)], behind(state)) == ([], [car])
    table.log("missed_card", car=car, gear=2)
    assert behind(table.state) == []


def test_a_table_that_starts_all_at_once_is_followed_without_a_hint():
    states = list(turns(Table(Rally, FOUR), "rbgy rbgy rb"))
    assert (any(map(behind, states)), states[-1]["round"], states[-1]["due"]) == (
        False,
        3,
        ["green", "yellow"],
    )


def test_one_cars_extra_card_puts_nobody_else_behind():
    assert not any(behind(state) for state in turns(Table(Rally, FOUR[:3]), "r rb rbg rrbg rbg rbg"))


def test_a_car_three_rounds_ahead_puts_the_others_behind():
    *_, state = turns(Table(Rally, FOUR[:3]), "r rb ggg")
    assert behind(state) == ["red", "blue"]


def test_a_latecomer_is_due_from_the_round_that_it_joins():
    table = Table(Rally)
    list(turns(table, "r rb rb rb r"))
    table.log("join", car="green", name="Clara")
    states = list(turns(table, "bg rbg rb"))
    assert (any(map(behind, states)), states[-1]["round"], states[-1]["due"]) == (False, 7, ["green"])


def test_a_car_in_00_sits_out_a_round_and_a_spare_takes_one():
    table = Table(Rally, edition="gt", staggered=False)
    table.log("turn", car="red", crash=True, gear_00=True)
    states = [table.state, *turns(table, "b b rb")]
    assert [state["due"] for state in states] == [
        ["blue"],
        ["blue"],
        ["red", "blue"],
        ["blue"],
        ["red", "blue"],
    ]
    assert not any(map(behind, states))
    table = Table(Rally, staggered=False)
    table.log("spare", car="red", override=True)
    assert table.state["due"] == ["blue"]


def test_a_car_that_never_sets_off_leaves_no_gap_in_the_start():
    table = Table(Rally, FOUR[:3])
    table.log("leave", car="blue")
    assert next(turns(table, "r"))["due"] == ["red", "green"]


def test_the_turn_that_a_car_in_00_loses_moves_nobody_else_on():
    table = Table(Rally, edition="gt", staggered=False)
    list(turns(table, "rb"))
    table.log("turn", car="red", crash=True, gear_00=True)
    assert (table.state["round"], table.state["due"], behind(table.state)) == (2, ["blue"], [])
    assert not any(map(behind, turns(table, "b b b")))


def test_a_missed_00_counts_as_two_turns():
    table = Table(Rally, edition="gt", staggered=False)
    list(turns(table, "rb b b"))
    table.log("missed_card", car="red", card="gear_00")
    assert table.state["due"] == ["red", "blue"]
