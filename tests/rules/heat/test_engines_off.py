"""With engines off, the heat cards stay on the table and the app only checks corners."""

import pytest

from tests.rules.heat_table import HeatTable

#: The limit of the USA's second corner is 3.
TOO_FAST = {"car": "red", "corners": [2], "speed": 7}


def checking(**settings):
    return HeatTable(depth="corners", engines=False, **settings)


def test_no_engine_is_followed_so_every_corner_is_paid_in_full():
    table = checking()
    turns = [table.turn(corners=[2], speed=9) for _ in range(3)]
    assert [(turn.paid, turn.spun_at) for turn in turns] == [(6, None)] * 3
    assert table.shows("red", "engine", "owes", "stress") == (None, 0, 0)
    assert table.game.car("red").heat_by_corner == {2: 18}


@pytest.mark.parametrize(("engine", "gear", "paid", "stress"), [(2, 2, 2, 1), (0, 3, 0, 2), (4, 3, 4, 0)])
def test_a_turn_spins_if_its_own_engine_held_too_little(engine, gear, paid, stress):
    table = checking()
    turn = table.turn(**TOO_FAST, gear=gear, engine=engine)
    assert (turn.paid, table.car()["stress"]) == (paid, stress)
    assert table.turn(**TOO_FAST).paid == 4
    assert table.shows("red", "engine", "owes") == (None, 0)


def test_a_driver_who_cannot_pay_turns_the_logged_corner_into_a_spin():
    table = checking()
    entry = table.log("turn", **TOO_FAST)
    spin = {"entry": entry, "speed": 7, "engine": 2, "apply": True}
    assert table.refuses("amend", **spin) == ("invalid", "spin_needs_gear")
    amendment = table.log("amend", **spin, gear=3)
    turn = table.game_log.current(entry).fact
    assert (turn.paid, turn.spun_at, table.shows("red", "stress", "owes", "owes_spins")) == (2, 2, (2, 0, []))
    table.log("undo", entry=amendment)
    assert (table.game.car("red").heat_by_corner, table.car()["stress"]) == ({2: 4}, 0)


def test_a_recheck_leaves_the_difference_owed_and_it_can_be_settled_after_a_spin():
    table = checking()
    entry = table.log("turn", **TOO_FAST)
    table.turn(**TOO_FAST, engine=0)
    table.log("amend", entry=entry, speed=9)
    assert table.car()["owes"] == 2
    table.log("settle", car="red")
    assert (table.shows("red", "owes", "engine"), table.game.debts) == ((0, None), {})


def test_nothing_can_be_logged_on_an_engine():
    table = checking()
    assert table.refuses("engine", car="red", why="boost") == ("invalid", "engines_are_off")
    assert table.refuses("correct", car="red", engine=3) == ("invalid", "engines_are_off")


def test_a_full_race_follows_engines_until_it_drops_to_corners_only():
    table = HeatTable(engines=False)
    assert table.car()["engine"] == 6
    table.log("corners_only")
    assert table.car()["engine"] is None


@pytest.mark.parametrize("depth", ["corners", "full"])
def test_a_race_can_drop_its_engines_at_any_moment_and_keeps_its_debts(depth):
    table = HeatTable(depth=depth)
    if depth == "full":
        table.put(space=30)
    table.turn(speed=5, paid=0, **({"corners": [2]} if depth == "corners" else {}))
    drop = table.log("corners_only", engines=False)
    assert table.shows("red", "engine", "owes") == (None, 2)
    table.log("undo", entry=drop)
    assert table.car()["engine"] == 6


def test_the_set_up_switches_engines_off_at_once_and_on_from_the_next_race():
    table = HeatTable(depth="corners")
    off = table.log("configure", settings={"engines": False})
    assert (table.car()["engine"], table.remarks(off)) == (None, [])
    table.turn(corners=[2], speed=20)
    assert table.refuses("undo", entry=off) == ("invalid", "settings_not_undone")
    table.log("configure", settings={"engines": True})
    table.log("join", car="green", name="Clara")
    assert table.column("engine") == [None] * 3
    table.log("start", override=True)
    assert (table.column("engine"), table.replayed()) == ([6] * 3, table.game)


def test_matching_the_board_needs_every_engine_and_then_follows_them():
    table = checking()
    table.turn(**TOO_FAST)
    cars = {"red": {"space": 40, "engine": 1}, "blue": {"space": 30}}
    assert table.refuses("match", cars=cars) == ("invalid", "engine_needed")
    table.log("match", cars={**cars, "blue": {"space": 30, "engine": 5}})
    assert (table.column("engine"), table.column("owes")) == ([1, 5], [0, 0])


def test_a_shared_phone_checks_a_corner_for_nobody_in_particular():
    table = checking(press=[2])
    before = table.state

    def checked(**fields):
        entry = table.log("corner", corners=[2], speed=7, **fields)
        check = table.game_log.current(entry).fact
        return check.paid, check.stress, check.sponsors

    assert (checked(), checked(engine=1, gear=4), checked(adjust=4)) == ((4, 0, 1), (1, 2, 0), (0, 0, 1))
    table.log("amend", entry=table.game_log.latest - 2, engine=3, gear=1)
    assert table.game_log.current(table.game_log.latest - 3).fact.spins
    assert (table.state, table.replayed()) == (before, table.game)
    assert table.refuses("corner", corners=[5], speed=7) == ("invalid", "field_too_high")
    assert HeatTable(depth="corners").refuses("corner", corners=[2], speed=7)[1] == "corner_needs_a_car"


def test_one_phones_finishes_keep_their_order_even_if_they_waited():
    table = checking()
    seen = table.game_log.latest
    for colour in ("blue", "red"):
        table.log("finish", car=colour, race=1, seen=seen)
    assert table.column("rank") == [2, 1]
