import pytest

from rules.rallyman.decide.times import read_time
from rules.rallyman.game import Rally
from rules.refusal import Invalid
from tests.rules.table import Table


def driven(table, *cars, gear=3):
    """Log one card and Finish for each car, and return the entry number of the last Finish."""
    for car in cars:
        table.log("turn", car=car, gear=gear)
        finish = table.log("finish", car=car)
    return finish


def test_undoing_an_old_finish_says_what_it_does_and_can_be_put_back():
    table = Table(Rally)
    driven(table, "blue", gear=2)
    finish = driven(table, "red")
    table.log("start")
    undo = table.log("undo", entry=finish)
    assert table.changes(undo) == {
        ("red", 1, "time"): (30, 100),
        ("red", 1, "status"): ("finished", "retired"),
        ("red", 0, "rank"): (1, 2),
        ("blue", 0, "rank"): (2, 1),
    }
    table.log("turn", car="red", gear=1)
    table.log("undo", entry=undo)
    assert table.car()["stages"] == [30, 50, None]


def test_an_undo_is_not_put_back_over_what_replaced_it_or_without_what_it_rests_on():
    table = Table(Rally)
    turn = table.log("undo", entry=table.log("turn", car="red", gear=3))
    start = table.log("undo", entry=3)
    assert table.refuses("undo", entry=turn) == ("invalid", "put_back_in_order")
    again = table.log("start")
    assert table.refuses("undo", entry=start) == ("invalid", "logged_in_its_place")
    for undo in (again, start, turn):
        table.log("undo", entry=undo)
    assert table.car()["total"] == 30


def test_a_removed_driver_is_not_put_back_into_a_colour_that_is_taken():
    table = Table(Rally, start=False)
    removal = table.log("undo", entry=1)
    table.log("join", car="red", name="Mara")
    assert table.refuses("undo", entry=removal) == ("invalid", "logged_in_its_place")


@pytest.mark.parametrize("comes_back", ["return", "undo"])
def test_a_driver_who_comes_back_takes_the_next_start_and_reopens_nothing(comes_back):
    table = Table(Rally)
    driven(table, "red", "blue")
    left = table.log("leave", car="red")
    table.log("start")
    driven(table, "blue")
    table.log(comes_back, **({"car": "red"} if comes_back == "return" else {"entry": left}))
    assert (table.state["phase"], table.car()["stages"]) == ("between", [30, 90, None])
    table.log("start")
    assert (table.state["order"], table.car()["status"]) == (["blue", "red"], "racing")


def test_a_driver_who_returns_during_a_stage_is_not_waited_for_in_it():
    table = Table(Rally)
    table.log("leave", car="red")
    table.log("end_stage")
    table.log("start")
    table.log("return", car="red")
    driven(table, "blue")
    assert table.state["phase"] == "between"
    assert table.refuses("return", car="red") == ("invalid", "not_gone_home")


def test_a_tally_says_what_it_replaces_and_a_replaced_card_says_that_it_does_not_count():
    table = Table(Rally)
    turns = [table.log("turn", car="red", gear=3) for _ in range(5)]
    tally = table.log("tally", car="red", time=140)
    assert table.remarks(tally) == [("replaces_cards", {"cards": 5})]
    amendment = table.log("amend", entry=turns[0], gear=1)
    assert (table.remarks(amendment), table.car()["total"]) == ([("replaced_by_tally", {})], 140)


def test_a_car_that_a_tally_puts_back_in_the_rally_drives_the_running_stage():
    table = Table(Rally, retirement="out")
    table.log("retire", car="red")
    driven(table, "blue")
    table.log("start")
    tally = table.log("tally", car="red", stage=1, time=25)
    assert (table.state["order"], table.car()["status"]) == (["blue", "red"], "racing")
    table.log("undo", entry=tally)
    assert table.state["order"] == ["blue"]


def test_an_amended_card_takes_todays_time_and_added_dice_leave_its_time_alone():
    table = Table(Rally)
    first, second = table.log("turn", car="red", gear=3), table.log("turn", car="red", gear=4)
    table.log("configure", settings={"cards": [50, 40, 30, 25, 10]})
    table.log("amend", entry=first, gear=4, merge=True)
    table.log("amend", entry=second, rolled=2, merge=True)
    assert table.car()["total"] == 25 + 20 - 2


def test_lowering_an_attack_below_the_tokens_since_spent_is_marked():
    table = Table(Rally)
    attack = table.log("turn", car="red", gear=3, rolled=5)
    spend = table.log("turn", car="red", gear=3, spent=4)
    assert table.refuses("amend", entry=attack, gear=3, rolled=2) == ("against_rules", "tokens_since_spent")
    table.log("amend", entry=attack, gear=3, rolled=2, override=True)
    assert [mark.figures for mark in table.game_log.current(attack).marks] == [{"tokens": 2}]
    assert table.game.run("red").overspent == ((spend, 2),)


def test_a_correction_that_would_wreck_a_car_in_a_later_finished_stage_is_asked_about():
    table = Table(Rally, ["red"], stages=[{"assistance": False}] * 3)
    turn = table.log("turn", car="red", gear=3)
    table.log("finish", car="red")
    table.log("start")
    table.log("turn", car="red", gear=3, punctures=2)
    table.log("finish", car="red")
    assert table.refuses("amend", entry=turn, gear=3, punctures=1) == ("against_rules", "changes_finished")


@pytest.mark.parametrize(("card", "seconds"), [("crash", 60), ("spare", 45), ("sisu", 10)])
def test_any_card_can_be_the_missed_one(card, seconds):
    table = Table(Rally, edition="dirt", spare_time=45)
    table.log("turn", car="red", gear=4)
    table.log("missed_card", car="red", card=card)
    assert [table.car()[name] for name in ("total", "gear", "spare")] == [20 + seconds, 4, card != "spare"]


def test_taps_that_name_their_stage_land_in_it_after_the_next_has_started():
    table = Table(Rally)
    driven(table, "blue")
    table.log("turn", seat="anna", car="red", gear=1)
    seen = table.game_log.latest
    table.log("start", override=True)
    table.log("turn", car="red", gear=2)
    for tap in ({"kind": "turn", "gear": 2}, {"kind": "turn", "gear": 5}, {"kind": "finish"}):
        table.log(seat="anna", car="red", stage=1, seen=seen, **tap)
    assert table.car()["stages"] == [100, 40, None]
    assert table.refuses("turn", seat="anna", car="red", gear=3, seen=seen) == ("stale", "started_since")
    assert table.refuses("end_stage", stage=1) == ("stale", "started_since")
    assert table.refuses("finish", car="red", stage=3) == ("invalid", "stage_not_started")


def test_a_late_tap_is_asked_about_when_another_phone_has_logged_in_its_stage():
    table = Table(Rally)
    seen = table.game_log.latest
    table.log("turn", car="red", gear=2)
    table.log("start", override=True)
    assert table.refuses("turn", seat="anna", car="red", gear=2, stage=1, seen=seen) == (
        "stale",
        "logged_since",
    )


def test_a_time_is_read_as_the_spreadsheet_writes_it():
    assert [read_time(typed) for typed in ("0:02:55", "00.02.55", "1:02:55")] == [175, 175, 3775]
    with pytest.raises(Invalid):
        read_time("2:55:00")


def test_cards_that_arrive_after_a_tally_has_counted_them_add_no_time():
    table = Table(Rally)
    table.log("turn", seat="anna", car="red", gear=3)
    waited = {"seat": "anna", "car": "red", "stage": 1, "seen": table.game_log.latest}
    tally = table.log("tally", car="red", time=60)
    late = [
        table.log("turn", gear=4, **waited),
        table.log("turn", gear=5, **waited),
        table.log("finish", **waited),
    ]
    assert (table.car()["total"], table.remarks(late[-1])) == (60, [("replaced_by_tally", {})])
    table.log("undo", entry=tally)
    assert [table.car()[name] for name in ("total", "turns", "status")] == [60, 3, "finished"]


def test_a_late_card_after_finish_is_asked_about_when_more_taps_follow_it():
    table = Table(Rally)
    driven(table, "red", "blue")
    table.log("start")
    assert table.refuses("turn", car="red", gear=2, stage=1, followed=True) == ("stale", "after_finish")
    assert table.changes(table.log("turn", car="red", gear=2, stage=1))["red", 1, "time"] == (30, 70)


def test_a_driver_who_comes_back_can_still_enter_the_running_stage():
    table = Table(Rally)
    driven(table, "red", "blue")
    table.log("leave", car="red")
    table.log("start")
    table.log("return", car="red")
    table.log("enter", car="red")
    driven(table, "red", "blue")
    assert table.car()["stages"] == [30, 30, None]
    assert table.refuses("enter", car="red") == ("invalid", "not_sitting_out")


def test_a_change_of_the_retirement_rule_names_who_it_puts_out():
    table = Table(Rally)
    table.log("retire", car="red")
    assert table.remarks(table.log("configure", settings={"retirement": "out"})) == [
        ("now_out", {"name": "Anna"})
    ]
