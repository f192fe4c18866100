"""Taps that waited on a phone while the table went on."""

import pytest

from rules.rallyman.game import Rally
from tests.rules.table import Table


def anna_has_driven_1_30():
    """The table, and the fields that Anna's phone adds to its taps once it goes offline."""
    table = Table(Rally)
    for gear in (1, 2):
        table.log("turn", "anna", car="red", gear=gear)
    table.log("tally", car="blue", time=100)
    return table, {"seat": "anna", "car": "red", "stage": 1, "seen": table.game_log.latest}


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("turn", {"gear": 2}), ("missed_card", {"gear": 2}), ("puncture", {}), ("spare", {})],
)
def test_a_card_after_finish_is_in_doubt_once_the_next_stage_has_started_unseen(kind, fields):
    table, offline = anna_has_driven_1_30()
    table.log("start", override=True)
    table.log("finish", **offline)
    assert table.refuses(kind, **fields, **offline) == ("stale", "after_finish")
    assert table.car()["stages"] == [90, 0, None]


def test_a_card_is_in_doubt_too_when_finish_got_through_and_only_the_card_waited():
    table, offline = anna_has_driven_1_30()
    offline["seen"] = table.log("finish", **offline)
    table.log("start")
    assert table.refuses("turn", gear=2, **offline) == ("stale", "after_finish")
    table.log("turn", gear=2, **offline | {"stage": 2})
    assert table.car()["stages"] == [90, 40, None]


@pytest.mark.parametrize("answer", [{"override": True}, {"answered": {"after_finish": 99}}, {"seen": 99}])
def test_a_last_card_that_is_meant_for_the_closed_stage_goes_there(answer):
    table, offline = anna_has_driven_1_30()
    table.log("finish", **offline)
    table.log("start")
    card = table.log("turn", gear=2, **offline | answer)
    assert (table.car()["stages"], table.game_log.current(card).marks) == ([130, 0, None], ())


def test_a_tally_takes_in_the_cards_before_finish_but_not_those_after_it():
    table, offline = anna_has_driven_1_30()
    table.log("tally", car="red", time=120)
    table.log("start")
    table.log("turn", gear=3, **offline)
    table.log("finish", **offline)
    assert table.refuses("turn", gear=2, **offline) == ("stale", "after_finish")


def test_a_card_after_the_crash_that_retired_the_car_is_in_doubt():
    table, offline = anna_has_driven_1_30()
    table.log("start", override=True)
    table.log("turn", gear=2, punctures=3, **offline)
    assert table.refuses("turn", gear=1, **offline) == ("stale", "after_finish")


@pytest.mark.parametrize("for_her", ["finish", "retire"])
def test_one_answer_logs_all_that_was_tapped_before_the_host_closed_the_run(for_her):
    table, offline = anna_has_driven_1_30()
    table.log(for_her, car="red")
    table.log("start")
    assert table.refuses("turn", gear=3, followed=True, **offline) == ("stale", "logged_since")
    offline["answered"] = {"logged_since": table.game_log.latest}
    late = [table.log("turn", gear=gear, followed=True, **offline) for gear in (3, 4, 5, 5)]
    late.append(table.log("finish", **offline))
    assert table.car()["stages"] == [160, 0, None]
    assert [table.game_log.current(number).marks for number in late] == [()] * 5
    assert table.refuses("turn", gear=1, **offline) == ("stale", "after_finish")


def test_an_answer_does_not_cover_what_is_logged_after_the_question():
    table, offline = anna_has_driven_1_30()
    asked_about = table.log("turn", car="red", gear=3)
    table.log("turn", car="red", gear=4)
    refusal = table.refuses("turn", gear=4, answered={"logged_since": asked_about}, **offline)
    assert refusal == ("stale", "logged_since")


def test_a_finish_from_a_phone_that_never_saw_the_stage_does_not_end_it_in_no_time():
    table, offline = anna_has_driven_1_30()
    table.log("finish", **offline)
    table.log("start")
    assert table.refuses("finish", **offline | {"stage": 2}) == ("stale", "finish_without_cards")


@pytest.mark.parametrize("closed_by", [None, "end_stage", "tally"])
def test_a_card_with_no_finish_is_in_doubt_only_if_it_was_tapped_after_the_next_start(closed_by):
    table, offline = anna_has_driven_1_30()
    if closed_by:
        table.log(closed_by, **{"car": "red", "time": 120} if closed_by == "tally" else {})
    start = table.log("start", override=True)
    table.log("turn", gear=3, made_after=start - 1, **offline)
    assert table.refuses("turn", gear=2, made_after=start, **offline) == ("stale", "after_start")
    table.log("finish", made_after=start, **offline)
    table.log("turn", gear=2, made_after=start, **offline | {"stage": 2})
    assert table.car()["stages"] == [120, 40, None]
