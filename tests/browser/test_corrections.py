"""Corrections on a phone: nothing is guessed, each says what it does, and whatever is true can be logged."""

from playwright.sync_api import expect

from tests.browser.rallyman.test_rally import ADD, ATTACK, CRASH, FINISH, card, counted, has_chips

NEWS = "#notices .news"


def open_own_dialog(hand, words):
    hand.tap("[aria-label=Menu]")
    hand.press("fix, retire, go home")
    hand.press(words)


def test_a_boost_pays_its_heat_and_a_corner_takes_the_whole_speed(driving):
    anna, host = driving("heat")
    for step in ('[value$="why=boost"]', '[value$="why=boost"]', "#corner-1", "#speed-9"):
        anna.tap(step, scroll=False)
        anna.settled()
    assert host.state["cars"]["red"]["engine"] == 2
    expect(anna.page.locator("[name=boost], [name=boost_paid]")).to_have_count(0)
    anna.press("Recheck")
    anna.sees("pays 2 heat. Speed 9, limit 7 at corner 1.", "#dialog .verdict")
    expect(anna.page.locator("[name=boost], [name=boost_paid]")).to_have_count(0)


def test_undo_takes_back_the_last_act_and_can_itself_be_undone(driving):
    anna, host = driving()
    counted(anna, 4, ADD, '#dialog [value*="crash=true"][value*="damage=0"]')
    anna.sees("Anna, stage 1: 0:20 → 1:00", NEWS)
    anna.sees("Turn 1 changed: crash", ".strip.own")
    anna.check("news-amended")
    anna.tap('.own button:text("Undo")', scroll=False)
    anna.sees("Turn 1: gear 4", ".strip.own")
    anna.sees("1:00 → 0:20", NEWS)
    anna.check("news-undone")
    anna.press("Put back")
    anna.sees("1:00", ".clock")

    counted(anna, FINISH)
    host.log("tally", time=100)
    host.log("start")
    counted(anna, 5)
    expect(anna.page.locator(NEWS)).to_have_count(0)
    open_own_dialog(anna, "Add a missed card")
    anna.tap('#dialog [name=stage][value="1"]')
    anna.check("missed-card")
    anna.tap("#dialog [value=crash]")
    anna.sees("Anna, stage 1: 1:00 → 2:00. Falls to 2nd.", NEWS)
    anna.tap('.own button:text("Undo")')
    anna.sees("2:00 → 1:00", NEWS)
    assert host.state["cars"]["red"]["stages"] == [60, 10, None]


def test_an_old_entry_is_found_from_its_time_and_its_undo_shows_its_effect_first(driving):
    anna, host = driving(stages=2)
    counted(anna, 3, FINISH)
    host.log("tally", time=100)
    host.log("start")
    counted(anna, 5)
    anna.visit(f"/t/{host.code}/results").tap('.course a:has-text("0:30")')
    expect(anna.page.locator(".log .row")).to_contain_text(["finishes stage 1", "Turn 1"])
    anna.check("log-narrowed")
    anna.press("Fix")
    anna.sees("Anna, stage 1: 0:30 → 2:40, retired. Falls to 2nd.", "#dialog")
    anna.check("undo-foreseen")
    anna.tap("#dialog .danger")
    anna.sees("Bo rises to 1st.", NEWS)
    anna.check("log-after-undo")
    anna.press("Put back")
    anna.sees("Rises to 1st.", NEWS)
    assert host.state["cars"]["red"]["stages"] == [30, 10]


def test_a_tally_shows_how_it_was_read_and_what_it_replaces(driving):
    anna, host = driving()
    counted(anna, ATTACK, '#rolled [value="4"]', 3, ATTACK)
    anna.tap("#attack .instead input")
    anna.sees("In place of its 4 tokens", "#attack")
    anna.tap("#attack [data-close]")
    open_own_dialog(anna, "Count my cards")
    anna.page.fill("[name=time]", "616")
    anna.sees("This count replaces the cards logged in this stage: 1. Anna, stage 1: 0:26 → 10:16", "#dialog")
    anna.page.fill("[name=time]", "0:02:55")
    anna.sees("0:26 → 2:55", "#dialog")
    anna.check("tally-foreseen")
    anna.press("Save the stage time")
    anna.sees("2:55", ".clock")
    anna.visit(f"/t/{host.code}/log").sees("The cards were counted later", ".log")
    anna.tap('[href$="entry=4"]')
    anna.tap('#dialog [value$="gear=1"]')
    anna.sees("No change: this stage's cards were counted afterwards.", NEWS)


def test_an_attack_waits_for_the_card_after_finish_but_not_for_the_next_stage(driving):
    anna, host = driving()
    counted(anna, 3, ATTACK, '#rolled [value="6"]', FINISH)
    has_chips(anna, "Attack, 6 dice")
    anna.check("pile-with-attack")
    card(anna, 5)
    anna.sees("0:34", ".clock")
    host.log("tally", time=100)
    host.log("start")
    counted(anna, 3, ATTACK, '#rolled [value="6"]', FINISH)
    host.log("start", override=True)
    anna.sees("Attack, 6 dice", "#left-over")
    counted(anna, '#left-over button:text("Don\'t log it")', 3)
    assert host.state["cars"]["red"]["stages"] == [34, 30, 30]


def test_dirt_takes_sisu_in_place_of_a_card_and_any_number_of_lost_dice(driving):
    anna, host = driving(edition="dirt")
    counted(anna, 4, CRASH)
    anna.check("dirt-crash")
    anna.press("I got a SISU card")
    anna.tap("#sisu .latest")
    anna.sees("0:10", ".clock")
    counted(anna, CRASH, '#crash [value*="kind=turn"][value*="damage=4"]')
    assert [host.state["cars"]["red"][key] for key in ("turns", "total", "gear_dice")] == [2, 70, 2]


def test_a_payment_is_moved_to_its_corner_and_the_spin_that_it_finds_is_played(driving):
    anna, host = driving("heat")
    host.log("correct", car="red", engine=3)
    for step in ("#corner-1", "#speed-8"):
        anna.tap(step)
    anna.press("Recheck")
    anna.tap('#dialog [name=corners][value="2"]')
    anna.tap('#dialog [name=corners][value="1"]')
    anna.sees("It should have been a spin.", "#dialog .verdict")
    anna.tap('#dialog [name=gear][value="3"]')
    anna.sees("engine 2 → 0, stress 0 → 2", "#recheck-apply")
    anna.check("recheck-spin")
    anna.press("Fix the payment")
    anna.sees("stress 0 → 2", NEWS)
    assert [host.state["cars"]["red"][key] for key in ("engine", "owes", "stress")] == [0, 0, 2]


def test_a_result_by_hand_keeps_its_gap_is_confirmed_and_is_fixed_later(hand):
    host = hand().visit("/")
    api = host.api().open("heat").join("red").join("blue")
    board = {"name": "Ours", "first": "9", "_corners": "1", "corners.0.limit": "4", "corners.0.then": "39"}
    api.client.post("/heat/tracks", data=board)
    host.visit(f"/t/{api.code}/host").press("Enter a result by hand")
    host.find("[name='settings.track']").select_option(label="Ours")
    for place, car in ((0, "red"), (2, "blue")):
        host.page.locator("[name=order]").nth(place).select_option(car)
    host.sees("Bo, race 1: 3rd place, points 0 → 4.", "#dialog")
    host.check("result-by-hand")
    host.press("Save the result")
    host.sees("Race 1 was played without the app: Anna, –, Bo", NEWS)
    api.log("start")
    host.visit(f"/t/{api.code}/results").sees("OUR", ".course")
    host.tap('.course a:has-text("3rd")')
    host.press("Fix")
    host.page.locator("[name=order]").nth(1).select_option("blue")
    host.page.locator("[name=order]").nth(2).select_option("none")
    host.press("Save the result")
    host.sees("3rd → 2nd", NEWS)
    assert [car["points"] for car in api.state["cars"].values()] == [9, 6]


def test_new_points_say_which_races_they_reach_and_coming_back_reopens_nothing(hand):
    host = hand().visit("/")
    api = host.api().open("heat").join("red").join("blue")
    api.log("result", order=["red", "blue"])
    api.log("leave", car="blue")
    api.log("result", order=["red"])
    host.visit(f"/t/{api.code}").press("Come back")
    host.sees("The driver is back.", NEWS)
    host.press("Pick another track")
    host.press("Cards, press corners and points")
    host.page.fill("[name=points]", "20 10")
    host.sees("The new set-up applies from race 3.", ".footer")
    host.tap("[name=_rescore][type=checkbox]")
    host.sees("Anna, race 1: points 9 → 20.", ".footer")
    host.check("setup-foreseen")
    host.tap("[name=_rescore][type=checkbox]")
    host.page.fill("[name=title]", "Winter cup")
    host.press("Start race 3 like this")
    host.sees("Race 3", ".heading")
    state = api.state
    assert (state["settings"]["title"], state["order"]) == ("Winter cup", ["red", "blue"])
    assert [car["points"] for car in state["cars"].values()] == [18, 6]
