"""Corners only: the two taps, the Legends, and a season."""

from random import Random

import pytest
from playwright.sync_api import expect

from rules.log import Author
from tests.browser.heat.test_race import LARGEST_TEXT, seated, shadow
from tests.rules.table import NAMES
from views.heat.demo import heat_turn
from views.table.demo import play

LEGENDS = ("blue", "green", "yellow", "black", "silver")
OWN = "#verdict .own"


def engine(host):
    return host.state["cars"]["red"]["engine"]


def taps(hand, *steps):
    for step in steps:
        hand.tap(step, scroll=False)
        hand.settled()


def test_a_logged_corner_takes_at_most_2_3_taps(hand, server):
    cars = ["red", "blue", "green", "yellow", "black", "silver"]
    host, drivers = seated(hand, server, cars)
    game_log, random, corner_taps = shadow(cars), Random(5), []
    while colour := game_log.game.race.next:
        turn, driver = heat_turn(game_log.game, colour, random), drivers[colour]
        fact = game_log.decide(game_log.parse(turn), Author()).fact
        for move in fact.heat:
            taps(driver, f'[value$="{f"heat={move.change}&" * (move.change > 0)}why={move.why}"]')
        if fact.due or fact.should_spin:
            before = driver.taps
            taps(driver, *(f"#corner-{corner}" for corner in fact.crossed), f"#speed-{fact.total_speed}")
            if fact.should_spin:
                taps(driver, f'#refusal [value="gear={fact.gear}"]')
            corner_taps.append(driver.taps - before)
            did = f"spins and takes {fact.stress} stress" if fact.should_spin else f"pays {fact.due} heat."
            drivers["silver"].sees(f"{NAMES[colour]} {did}", ".payment")
            said = f"Speed {fact.total_speed}, limit {fact.bills[0].limit}"
            drivers["silver"].sees(said, ".payment")
        game_log = play(game_log, **turn)
    for colour in game_log.game.race.running_order:
        drivers[colour].press("Finish")
        drivers[colour].settled()
    for colour, car in game_log.game.summary()["cars"].items():
        assert all(host.state["cars"][colour][key] == car[key] for key in ("engine", "stress", "rank"))
    print(f"{sum(corner_taps) / len(corner_taps):.2f} taps a corner over {len(corner_taps)} corners")
    assert len(corner_taps) > 10
    assert sum(corner_taps) / len(corner_taps) <= 2.3


def test_a_speed_needs_its_corner_and_then_logs_with_its_working_and_undo(driving):
    anna, host = driving("heat")
    # Numbered keys under "Which corner did you take?" would be taken for corners.
    expect(anna.page.locator("#speed-2")).to_be_hidden()
    taps(anna, "#corner-2")
    anna.sees("pay 2", "#speed-5")
    anna.check("heat-corner-picked")
    taps(anna, "#speed-5")
    anna.sees("Pay 2 heat Speed 5, limit 3. Engine 6 → 4.", OWN)
    anna.check("heat-corner-logged")
    assert (engine(host), anna.page.locator(".picker :checked").count()) == (4, 0)
    taps(anna, f"{OWN} button")
    assert engine(host) == 6


def test_a_corner_out_of_reach_takes_the_place_of_the_first_and_a_near_one_joins_it(driving):
    anna, host = driving("heat")
    taps(anna, "#corner-2", "#corner-3", "#corner-4")
    anna.sees("Corners 3 and 4, limit 3 and limit 2", "#verdict")
    taps(anna, "#speed-5")
    assert engine(host) == 1
    taps(anna, '[value$="heat=3&why=cooldown"]')
    assert engine(host) == 4


def test_enter_in_a_stepper_logs_nothing_and_an_adjustment_lasts_one_corner(driving):
    anna, host = driving("heat")
    taps(anna, "#corner-2", '[href="#more"]')
    anna.page.fill("[name=adjust]", "2")
    anna.page.keyboard.press("Enter")
    taps(anna, "#more .primary", "#speed-6", "#corner-2", "#speed-4")
    assert (engine(host), host.state["entry"]) == (4, 5)


def test_only_a_spin_asks_first_and_a_recheck_is_settled(driving):
    anna, host = driving("heat")
    host.log("correct", car="red", engine=2)
    taps(anna, "#corner-2", "#speed-7")
    anna.sees("You spun! Which gear were you in?", "#refusal")
    anna.sees("Speed 7, limit 3. That costs 4 heat, and you have only 2.", "#refusal")
    anna.check("heat-spin")
    assert engine(host) == 2
    taps(anna, '#refusal [value="engine=5"]')
    anna.press("Recheck")
    anna.tap('[aria-label="Speed: one more"]')
    anna.sees("1 heat too little", "#dialog .verdict")
    anna.press("Only save the numbers")
    anna.sees("Anna owes 1 heat", ".notice")
    anna.check("heat-owes")
    anna.press("Put it right")
    expect(anna.page.locator(".notice")).to_have_count(0)
    assert [host.state["cars"]["red"][key] for key in ("engine", "owes", "stress")] == [0, 0, 0]


def test_the_verdict_is_the_largest_text_and_the_next_corner_takes_no_extra_tap(driving):
    anna, host = driving("heat")
    before = anna.find(".picker").bounding_box()
    taps(anna, "#corner-2", "#speed-7")
    anna.sees("Pay 4 heat", OWN)
    assert anna.page.evaluate(LARGEST_TEXT) == "Pay 4 heat"
    assert anna.find(".picker").bounding_box() == before
    taps(anna, "#corner-3", "#speed-7", '#refusal [value="gear=3"]')
    expect(anna.page.locator("#verdict .steps li")).to_have_count(4)
    expect(anna.find("#verdict .steps")).to_be_in_viewport(ratio=0.99)
    assert anna.page.evaluate(LARGEST_TEXT) == "You spun!"
    anna.check("heat-spun")
    taps(anna, '[value$="heat=3&why=cooldown"]', "#corner-3", "#speed-4")
    assert engine(host) == 2


@pytest.mark.parametrize("locale", ["en", "da"])
def test_spain_with_an_event_odds_and_five_legends_fits_with_no_scrolling(hand, server, locale):
    host = server.phone().open("heat", season="1965", odds=True, draw_road=True)
    anna = hand(locale=locale).join(f"/t/{host.code}", "Anna", "red")
    for colour in LEGENDS:
        host.log("legend", car=colour, name=colour.title())
    for kind, fields in [*[("result", {"order": ["red"]})] * 2, ("start", {}), *[("legends_round", {})] * 3]:
        host.log(kind, **fields)
    anna.sees("4", "#race-buttons .primary")
    taps(anna, *(f"#corner-{corner}" for corner in (1, 5, 11, 7, 3, 9)), "#corner-10", "#speed-5")
    anna.check(f"heat-spain-{locale}")
    for part in ("#race-buttons", ".cockpit", "form.turn"):
        expect(anna.find(part)).to_be_in_viewport(ratio=0.99)
    assert anna.page.evaluate("document.documentElement.scrollHeight") <= 640


def test_a_guest_moves_the_legends_and_one_back_and_every_screen_lists_them(hand, server):
    host = server.phone().open("heat", legends_deck="table")
    anna, screen = hand().join(f"/t/{host.code}", "Anna", "red"), hand(width=1280, height=720)
    for colour in LEGENDS[:2]:
        host.log("legend", car=colour, name=colour.title())
    host.log("start", order=["green", "red", "blue"])
    screen.visit(f"/t/{host.code}/screen")
    taps(anna, "#race-buttons .primary", '[name="top_speeds.blue"][value="10"]', "#dialog .primary")
    anna.sees("Pick the top speed for Green.", "#dialog")
    anna.check("heat-top-speeds")
    taps(anna, '[name="top_speeds.green"][value="15"]', "#dialog .primary")
    expect(anna.page.locator("#legends label")).to_have_text(
        ["Green 10 spaces, to 2", "Blue 10 spaces, to 3"]
    )
    anna.sees("Green moves 10 spaces to the space marked 2", ".chosen-move")
    taps(anna, ".is-full", ".is-full")
    anna.check("heat-blocked")
    expect(screen.page.locator(".order")).to_have_text(["8 spaces, to 4", "9 spaces, to 4"])
    taps(anna, ".undo-legends", ".undo-legends")
    assert [car["space"] for car in host.state["cars"].values()] == [None, 9, 10]


def test_one_person_races_five_legends_through_a_season_on_one_tap_a_round(hand):
    anna = hand().visit("/heat/new")
    anna.page.select_option("[name=track]", "season-1961")
    anna.sees("3. Italy 2 laps")
    anna.tap("#race-1-usa-fast_sponsors summary")
    anna.tap('[name="_press.1"][value="4"]')
    anna.sees("Press corners: 2, 4")
    anna.check("heat-season-set-up")
    anna.press("Open the table")
    anna.page.fill("#join-name", "Anna")
    anna.tap("#join-red")
    anna.press("Fill the grid to six")
    anna.sees("Season 1961 · race 1 of 3", "#plan")
    anna.sees("Lay out 4 upgrades", "#plan")
    anna.press("Start with 6 cars")
    api, rounds = anna.api(), 0
    anna.sees("first three cars to finish lap 1", ".cockpit")
    before = anna.taps
    while not anna.page.locator('[href="#finish-place"]').count():
        rounds += 1
        taps(anna, "#next-round")
        anna.sees(f"round {rounds}", ".heading")
    taps(anna, '[href="#finish-place"]')
    anna.check("heat-solo-finish")
    taps(anna, "#finish-place button", "#race-buttons .primary")
    assert anna.taps - before == rounds + 3
    anna.sees("The title is open, with up to 20 points still to win.")
    anna.check("heat-season-between")
    anna.press("See what to lay out")
    anna.sees("Corner 4: press corner", "#next-race")
    anna.check("heat-season-card")
    for _ in range(2):
        anna.press("Start race")
        taps(anna, "#next-round", '#race-buttons [value*="finish"]')
        anna.press("Show the results")
    anna.sees("The title goes to Anna.")
    anna.press("End the season")
    anna.sees("Final standings")
    assert api.state["cars"]["red"]["points"] == 29


def held(hand, pattern):
    """The requests that match wait in the list until the test lets them go."""
    routes = []
    hand.page.route(pattern, lambda route: routes.append(route))
    return routes


def test_prices_that_arrive_after_the_speed_was_tapped_do_not_pick_the_corner_again(driving):
    anna, host = driving("heat")
    previews, sent = held(anna, "**/turn?*"), held(anna, "**/actions?*")
    anna.tap("#corner-2")
    anna.tap("#speed-5")
    anna.until(lambda: previews and sent, "both are on their way")
    anna.page.evaluate("addEventListener('htmx:finally:swap', () => { window.swapped = true; })")
    previews[0].continue_()
    anna.until(lambda: anna.page.evaluate("window.swapped"), "the prices arrive")
    assert anna.page.locator(".picker :checked").count() == 0
    anna.page.unroute("**/turn?*")
    sent[0].continue_()
    anna.sees("Pay 2 heat", OWN)
    assert engine(host) == 4


def test_no_button_works_for_the_old_car_while_another_cars_tab_loads(hand):
    phone = hand().visit("/")
    host = phone.api().open("heat").join("red").join("blue")
    host.log("start", order=["red", "blue"])
    phone.visit(f"/t/{host.code}").settled()
    under_the_thumb = phone.page.evaluate("""() => {
      const key = document.querySelector('[value$="why=boost"]'), box = key.getBoundingClientRect();
      const works = () => key.contains(document.elementFromPoint(box.x + 20, box.y + 20));
      const before = works();
      document.querySelector(".car-chips .blue").click();
      return [before, works()];
    }""")
    assert under_the_thumb == [True, False]
    phone.sees("Bo", ".cockpit")
    taps(phone, '[value$="why=boost"]')
    assert [car["engine"] for car in host.state["cars"].values()] == [6, 5]


def test_the_buttons_keep_still_at_a_press_corner_and_whole_on_a_small_phone(hand, server):
    host = server.phone().open("heat", season="1961", odds=True)
    anna = hand().join(f"/t/{host.code}", "Anna", "red")
    host.log("start")
    anna.sees("Anna", ".cockpit")
    anna.settled()
    before = anna.page.locator("#speed-1").bounding_box()
    taps(anna, "#corner-1")
    anna.sees("Slipstream", "#verdict")
    assert anna.find("#speed-1").bounding_box() == before
    anna.page.set_viewport_size({"width": 320, "height": 568})
    expect(anna.find(".cockpit .options")).to_be_in_viewport(ratio=0.99)
    anna.check("heat-corners-narrow")


def test_a_double_tap_leaves_the_corner_picked(driving):
    anna, _host = driving("heat")
    anna.find("#corner-2").dblclick()
    anna.sees("Corner 2, limit 3", "#verdict")


def test_a_speed_that_cannot_cover_both_corners_asks_which_was_meant(driving):
    anna, _host = driving("heat", track="great_britain")
    taps(anna, "#corner-1", "#corner-2", "#speed-7")
    anna.sees("16 spaces", "#refusal")
    anna.check("heat-which-corner")
    taps(anna, '#refusal button:has-text("Only corner 2")')
    anna.sees("Pay 1 heat Speed 7, limit 6. Engine 6 → 5.", OWN)


def test_a_tap_just_after_another_phones_asks_before_the_legends_move_again(driving):
    anna, host = driving("heat")
    host.log("legend")
    anna.sees("round 1", "#race-buttons .primary")
    # The page's clock stands still, so that a slow machine cannot stretch the pause.
    anna.page.evaluate("performance.now = () => window.now ?? 0")
    host.log("legends_round")
    anna.sees("round 2", "#race-buttons .primary")
    anna.tap("#race-buttons .primary")
    anna.sees("The Legends have just moved, in round 1.", "#refusal")
    expect(anna.page.locator("#refusal .primary")).to_have_text("Don't log it", use_inner_text=True)
    anna.press("Don't log it")
    anna.page.evaluate("window.now = 60000")
    taps(anna, "#race-buttons .primary")
    anna.sees("round 3", "#race-buttons .primary")
    taps(anna, "#race-buttons .primary")
    anna.sees("round 4", "#race-buttons .primary")


def test_the_news_of_an_undo_moves_no_button_and_covers_none(driving):
    anna, host = driving("heat", season="1961")
    for _ in range(5):
        host.log("legend")
    host.log("legends_round")
    anna.sees("round 2", "#race-buttons .primary")
    anna.settled()
    before = anna.find("#corner-1").bounding_box()
    taps(anna, "#corner-3", "#corner-4", "#speed-6", f"{OWN} button")
    anna.sees("Put back", "#notices")
    assert anna.find("#corner-1").bounding_box() == before
    expect(anna.find(".cockpit .options")).to_be_in_viewport(ratio=0.99)
    anna.check("heat-corner-undone")
