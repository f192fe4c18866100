"""Taps that arrive after the table has moved on get one question, and land where they were meant."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.connection.test_waiting import offline, taps
from tests.browser.rallyman.test_corners import red
from tests.browser.rallyman.test_rally import FINISH, card, counted


@pytest.fixture
def at_1_30(driving):
    """Anna has logged 1:30, and Bo is home in 1:40."""
    anna, host = driving()
    counted(anna, 1, 2)
    host.log("tally", time=100)
    anna.sees("1:40", ".timing")
    return anna, host


def answer_once(anna, words):
    anna.context.set_offline(False)
    anna.tap(f'#refusal button:has-text("{words}")')
    expect(anna.page.locator("body.sending")).to_have_count(0)


@pytest.mark.parametrize("online", [(), (FINISH,), (FINISH, 5)])
def test_the_first_card_of_the_next_stage_is_asked_about(at_1_30, online):
    anna, host = at_1_30
    counted(anna, *online)
    offline(anna)
    taps(anna, *[FINISH] * (not online))
    host.log("start", override=True)
    card(anna, 2)
    anna.sees("Stage 1 · Offline", "#waiting")
    anna.check("waiting-in-a-stage", settled=False)
    answer_once(anna, "It belongs to stage 2")
    assert [red(anna)[name] for name in ("stages", "gear")] == [[90 + 10 * (5 in online), 40, None], 2]


@pytest.mark.parametrize(
    ("answer", "stages"),
    [("Only the first belongs to stage 1", [100, 70, None]), ("They all belong to stage 1", [170, 0, None])],
)
def test_one_answer_gives_the_stage_of_every_card_after_finish(at_1_30, answer, stages):
    anna, host = at_1_30
    offline(anna)
    taps(anna, FINISH)
    for gear in (5, 2, 3):
        card(anna, gear)
    host.log("start", override=True)
    answer_once(anna, answer)
    assert red(anna)["stages"] == stages


@pytest.mark.parametrize("next_stage_starts", [True, False])
def test_cards_and_a_finish_that_the_hosts_finish_overtook_get_one_question(at_1_30, next_stage_starts):
    anna, host = at_1_30
    offline(anna)
    for gear in (3, 4, 5, 4):
        card(anna, gear)
    taps(anna, FINISH)
    host.log("finish", car="red")
    if next_stage_starts:
        host.log("start")
    anna.context.set_offline(False)
    expect(anna.page.locator("#refusal li")).to_have_count(4)
    anna.check(f"one-question-{next_stage_starts}")
    answer_once(anna, "They all belong to stage 1" if next_stage_starts else "Log them all anyway")
    status = "racing" if next_stage_starts else "finished"
    assert (red(anna)["stages"][0], red(anna)["status"]) == (170, status)


def test_cards_that_the_host_has_logged_too_are_discarded_together(at_1_30):
    anna, host = at_1_30
    offline(anna)
    for gear in (3, 4):
        card(anna, gear)
        host.log("turn", car="red", gear=gear)
    answer_once(anna, "Don't log any")
    assert red(anna)["total"] == 140


def test_a_second_finish_is_never_offered_for_the_next_stage(at_1_30):
    anna, host = at_1_30
    offline(anna)
    taps(anna, FINISH, FINISH)
    host.log("start", override=True)
    anna.context.set_offline(False)
    anna.sees("Anna has already finished.", "#refusal")
    expect(anna.page.locator("#refusal button:visible")).to_have_text(["Don't log it"], use_inner_text=True)


def test_a_tap_that_waited_with_the_last_releases_question_is_asked_about_anew(at_1_30):
    anna, host = at_1_30
    seen = anna.api().log("finish", car="red")["entry"]
    host.log("start")
    # Leave the table page, which would otherwise open the old question as soon as it was stored.
    anna.visit("/")
    body = f"seen={seen}&stage=1&kind=turn&car=red&gear=2&id=old&followed=false"
    tap = {"id": "old", "number": 1, "body": body, "car": "red", "url": f"/t/{host.code}/actions"}
    tap |= {"label": "Anna: Gear 2, 0:40", "tried": True, "question": "<p>An old question</p>"}
    anna.page.evaluate(
        "([key, tap]) => localStorage[key] = tap", [f"tap /t/{host.code} old", json.dumps(tap)]
    )
    anna.visit(f"/t/{host.code}")
    answer_once(anna, "It belongs to stage 2")
    assert red(anna)["stages"] == [90, 40, None]


@pytest.mark.parametrize(
    ("answer", "cards"), [("They all belong to stage 2", [3, 2]), ("They all belong to stage 1", [5, 0])]
)
def test_a_driver_who_never_tapped_finish_is_asked_about_the_cards_after_the_start(at_1_30, answer, cards):
    anna, host = at_1_30
    offline(anna)
    card(anna, 3)
    host.log("start", override=True)
    for gear in (2, 3):
        card(anna, gear)
    anna.context.set_offline(False)
    anna.sees("The next stage or race had already started", "#refusal")
    anna.check("after-the-start")
    answer_once(anna, answer)
    log = json.loads(host.page("/export.json").content)["entries"]
    stages = [entry["fact"]["stage"] for entry in log if entry["kind"] == "turn"]
    assert [stages.count(1), stages.count(2)] == cards


def test_cards_from_both_sides_of_the_start_are_asked_about_apart_after_the_hosts_finish(at_1_30):
    anna, host = at_1_30
    offline(anna)
    for gear in (4, 5):
        card(anna, gear)
    anna.page.wait_for_timeout(600)
    host.log("finish", car="red")
    host.log("start")
    anna.page.wait_for_timeout(600)
    for gear in (1, 2):
        card(anna, gear)
    anna.context.set_offline(False)
    expect(anna.page.locator("#refusal li")).to_have_text(["Anna: Gear 5, 0:10"])
    anna.tap('#refusal button:has-text("They all belong to stage 1")')
    expect(anna.page.locator("#refusal li")).to_have_text(["Anna: Gear 2, 0:40"])
    answer_once(anna, "They all belong to stage 2")
    assert red(anna)["stages"] == [120, 90, None]


@pytest.mark.parametrize("finished_by", ["host", "driver"])
def test_cards_that_all_came_after_the_start_get_one_question(at_1_30, finished_by):
    anna, host = at_1_30
    offline(anna)
    if finished_by == "host":
        host.log("finish", car="red")
    else:
        taps(anna, FINISH)
    host.log("start", override=True)
    for gear in (3, 4):
        card(anna, gear)
    answer_once(anna, "They all belong to stage 1")
    assert red(anna)["stages"] == [140, 0, None]


def test_one_card_on_each_side_of_the_start_is_not_called_all(at_1_30):
    anna, host = at_1_30
    offline(anna)
    card(anna, 5)
    anna.page.wait_for_timeout(600)
    host.log("finish", car="red")
    host.log("start")
    anna.page.wait_for_timeout(600)
    card(anna, 1)
    anna.context.set_offline(False)
    expect(anna.page.locator("#refusal .answers button").first).to_have_text(
        "It belongs to stage 1", use_inner_text=True
    )
