"""What a driver's phone and the big screen say during a stage."""

import pytest

from tests.web.rallyman.test_pace_notes import FRAGMENT, words


def test_only_the_car_that_is_due_wears_its_colour(host, anna, bo):
    host.log("start", order=["red", "blue"])
    assert ("Your turn, Anna" in words(anna.page()), "in-car-colour" in anna.page().text) == (True, True)
    assert ("Waiting for Anna" in words(bo.page()), "in-car-colour" in bo.page().text) == (True, False)


@pytest.fixture
def last_stage(phone):
    """Anna had 1:40 and Bo 2:10 in the first stage. Anna is home in 1:00, and Bo has 0:40 less 3 tokens."""
    host = phone().open(stages=2).join("red").join("blue")
    host.log("start")
    host.log("tally", car="red", time=100)
    host.log("tally", car="blue", time=130)
    host.log("start")
    host.log("tally", car="red", time=60)
    host.log("turn", car="blue", gear=2, rolled=3)
    return host


@pytest.mark.parametrize("view", ["?car=red", "?car=blue", "?car=all", "/screen"])
def test_everyone_sees_what_a_car_has_to_spare_in_the_stage_and_the_rally(last_stage, view):
    page = words(last_stage.page(view))
    assert ("0:23 to spare" in page, "0:07 too slow for the rally" in page) == (True, True)


def test_the_big_screen_has_the_times_to_beat_the_piles_and_the_overall_line(last_stage):
    last_stage.log("turn", car="blue", crash=True)
    screen = words(last_stage.page("/screen"))
    assert "Time to beat Anna 1:00 Rally time to beat Anna 2:40 Bo 2 ! 0:37 too slow" in screen
    assert "After stage 1 1 Anna 1:40 2 Bo +0:30" in screen


def test_the_big_screen_ends_on_the_podium_with_highlights(last_stage):
    last_stage.log("finish", car="blue")
    screen = words(last_stage.page("/screen"))
    assert ("Anna wins!" in screen, "Anna won by 0:07" in screen) == (True, True)


@pytest.mark.parametrize(
    ("turn", "is_offered"), [({"gear": 1}, True), ({"gear": 2}, False), ({"crash": True}, True)]
)
def test_the_pit_dialog_and_the_edit_dialog_agree_on_which_turn_can_pit(phone, turn, is_offered):
    anna = phone().open(edition="gt").join("red")
    anna.log("start")
    entry = anna.log("turn", **turn)["entry"]
    for page in (anna.page(), anna.page(f"/entry?entry={entry}", **FRAGMENT)):
        assert ("kind=amend&pit=tyres" in page.text) is is_offered


def test_the_lobby_explains_attack_and_offers_pace_notes_once(anna):
    lobby = words(anna.page())
    assert ("Tap Attack first" in lobby, lobby.count("Pace notes")) == (True, 1)


def test_my_car_shows_the_dice_that_are_left_and_the_sum(host, anna):
    host.log("start")
    anna.log("turn", gear=3, rolled=4, punctures=1)
    anna.log("turn", crash=True, damage=1)
    page = anna.page("/my-car?car=red", **FRAGMENT)
    assert "cards 1:30, tokens −0:04 = 1:26 Latest cards: 3, crash" in words(page)
    assert "Top gear 4, gear dice 4, gas dice 1." in page.text


def test_the_final_standings_name_the_winner_and_fold_every_pile_but_the_last_cars(phone):
    host = phone().open(stages=1).join("red").join("blue")
    host.log("start")
    for car, gear in (("red", 4), ("blue", 3)):
        host.log("turn", car=car, gear=gear)
        host.log("finish", car=car)
    pages = [host.page(f"?car={car}") for car in ("red", "blue")]
    assert [("Anna wins!" in words(page), 'id="pile"' in page.text) for page in pages] == [
        (True, True),
        (True, False),
    ]


def test_between_stages_a_guest_is_told_to_wait_and_which_stage_a_card_would_go_to(host, anna):
    host.log("start")
    anna.log("turn", gear=3)
    anna.log("finish")
    page = words(anna.page())
    assert "Wait for the host to start stage 2." in page
    assert "Missed a card in stage 1? Tap it." in page
    # A driver who is alone has beaten nobody.
    assert "Stage 1 is over" in page


def test_a_car_whose_only_card_is_undone_is_not_said_to_be_in_first_gear(host, anna):
    host.log("start")
    host.log("undo", entry=anna.log("turn", gear=2)["entry"])
    assert "gear 2 → 0" in words(anna.page())


def test_the_big_screen_shows_a_flat_tyre_and_then_who_won_the_stage(host, anna, bo):
    host.log("start")
    anna.log("turn", gear=3, punctures=1)
    assert "1 flat tyre" in words(host.page("/screen"))
    anna.log("finish")
    bo.log("tally", time=100)
    assert "Anna wins stage 1!" in words(host.page("/screen"))


def test_a_typed_time_is_not_called_cards(last_stage):
    last_stage.log("finish", car="blue")
    assert "Bo 2:47 cards 0:40 time typed 2:10 tokens −0:03" in words(last_stage.page("/results"))


def is_told_of_a_correction(phone, page=""):
    return 'id="news-' in phone.page(page).text


@pytest.mark.parametrize("page", ["", "/results"])
def test_counting_the_cards_is_no_correction_for_anyone(host, anna, bo, page):
    host.log("start")
    bo.log("turn", gear=3)
    anna.log("tally", time=20)
    assert [is_told_of_a_correction(phone, page) for phone in (anna, bo)] == [False, False]
    assert "kind=undo" in anna.page().text


@pytest.mark.parametrize("before", [("turn", {"gear": 3}), ("tally", {"time": 90})])
def test_a_count_that_replaces_what_was_logged_is_a_correction(host, anna, bo, before):
    host.log("start")
    anna.log(before[0], **before[1])
    anna.log("tally", time=100)
    assert is_told_of_a_correction(anna)


def test_a_count_after_the_stage_has_ended_is_a_correction(host, anna, bo):
    host.log("start")
    bo.log("tally", time=90)
    host.log("end_stage")
    anna.log("tally", time=80)
    assert [is_told_of_a_correction(phone) for phone in (anna, bo)] == [True, True]
