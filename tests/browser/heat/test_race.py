import re
from collections import Counter
from random import Random

from playwright.sync_api import expect

from heavy.read_export import read_export
from rules.game_log import GameLog
from rules.heat.board.track import boxed_tracks
from rules.heat.game import Championship
from tests.games import GAMES
from tests.rules.table import NAMES
from views.heat.demo import heat_turn
from views.table.demo import play

CONFIRM = "#confirm .primary"
RED_CAR = "rgb(255, 90, 82)"
LARGEST_TEXT = """() => {
  const size = (element) => parseFloat(getComputedStyle(element).fontSize);
  const shown = [...document.querySelectorAll("#view *")].filter((element) => element.checkVisibility());
  const largest = Math.max(...shown.map(size));
  return shown.filter((element) => size(element) === largest).map((element) => element.innerText).join();
}"""


def shadow(cars, **settings):
    """The same race played straight through the rules, which also picks each hand."""
    game_log = GameLog.open(Championship, {"depth": "full", **settings}, seed=1)
    for colour in cars:
        game_log = play(game_log, "join", car=colour, name=NAMES[colour])
    return play(game_log, "start", order=cars)


def seated(hand, server, cars, **settings):
    host = server.phone().open("heat", **settings)
    drivers = {colour: hand().join(f"/t/{host.code}", NAMES[colour], colour) for colour in cars}
    host.log("start", order=cars)
    return host, drivers


def enter(driver, turn, gear_now):
    """Tap a full turn, never scrolling."""
    steps = [f"#gear-{turn['gear']}"] * (turn["gear"] != gear_now) + [f"#speed-{turn['speed']}"]
    for step in steps:
        driver.tap(step, scroll=False)
        driver.settled()
    if turn.get("cooldown"):
        driver.tap('[href="#cool"]', scroll=False)
        if driver.page.locator("#cool[open]").count():
            driver.tap(f"#cool-{turn['cooldown']}", scroll=False)
    if turn.get("boost"):
        driver.tap('[href="#boost"]', scroll=False)
        driver.tap(f'#boost [value="{turn["boost"]}"]', scroll=False)
    for option in ("adrenaline", "slipstream"):
        if turn.get(option):
            driver.tap(f"[name={option}]", scroll=False)
    driver.settled()


def test_a_full_race_takes_under_four_taps_a_turn(hand, server):
    cars = ["red", "blue", "green", "yellow", "black", "silver"]
    host, drivers = seated(hand, server, cars, depth="full", laps=1)
    game_log, random, used, turns = shadow(cars, laps=1), Random(3), Counter(), 0
    before = sum(driver.taps for driver in drivers.values())
    while colour := game_log.game.race.next:
        turn, driver = heat_turn(game_log.game, colour, random), drivers[colour]
        driver.sees(f"Your turn You are {NAMES[colour]}", ".cockpit")
        driver.settled()
        enter(driver, turn, game_log.game.race.cars[colour].gear)
        if turn["gear"] == 4 and not used["fourth"]:
            used["fourth"] += 1
            assert driver.page.evaluate("document.documentElement.scrollHeight") <= 640
            expect(driver.find(".track")).to_be_in_viewport(ratio=0.99)
            driver.check("heat-full-gear-4")
        driver.tap(CONFIRM, scroll=False)
        driver.settled()
        game_log, turns = play(game_log, **turn), turns + 1
        used.update(turn.keys())
    assert all(used[option] for option in ("fourth", "cooldown", "boost", "adrenaline", "slipstream"))
    assert host.state["cars"] == game_log.game.summary()["cars"]
    taps = (sum(driver.taps for driver in drivers.values()) - before) / turns
    print(f"{taps:.2f} taps a turn over {turns} turns")
    assert taps < 4
    drivers["red"].sees(" wins!")
    drivers["red"].check("heat-after-race")


def test_a_turn_is_filled_in_while_others_move_and_its_prices_follow(driving):
    anna, host = driving("heat", depth="full")
    host.join("green")
    for colour, space in (("red", 29), ("blue", 32), ("green", 32)):
        host.log("correct", car=colour, space=space)
        host.log("skip", car=colour)
    anna.tap("#gear-1")
    anna.sees("pay 2", "#speeds")
    anna.tap("#speed-5")
    anna.sees("Pay 2 heat Speed 5, limit 3.", "#verdict")
    assert anna.page.evaluate(LARGEST_TEXT) == "Pay 2 heat"
    lit = anna.page.locator("#gear-1 + span").evaluate("key => getComputedStyle(key).backgroundColor")
    expect(anna.page.locator("#speed-5 + span")).to_have_css("background-color", lit)
    for colour in ("blue", "green"):
        host.log("turn", car=colour, gear=1, speed=2)
    anna.sees("Move 4 spaces to the space marked 0", "#verdict")
    expect(anna.page.locator("#speed-5")).to_be_checked()
    anna.tap(".more")
    anna.tap('#nudge [value="35"]')
    anna.press("Done")
    anna.press("Pay 2 heat and move")
    anna.sees("Anna pays 2 heat. Speed 5, limit 3.", ".payment")
    assert host.state["cars"]["red"]["space"] == 35
    expect(anna.page.locator("[name=speed]:checked")).to_have_count(0)


def test_a_turn_filled_in_too_early_waits_and_undo_is_in_reach(driving):
    anna, host = driving("heat", depth="full")
    for step in ("#speed-4", CONFIRM):
        anna.tap(step)
    expect(anna.find('#verdict button:text("Undo")')).to_be_in_viewport()
    anna.tap("#speed-3")
    anna.sees("Waiting for Bo", CONFIRM)
    expect(anna.find(CONFIRM)).to_be_disabled()
    host.log("turn", gear=1, speed=1)
    anna.sees("Move", CONFIRM)
    anna.tap(CONFIRM)
    anna.sees("speed 3", "#verdict .own")
    anna.press("Undo")
    anna.sees("speed 4", "#verdict .own")
    assert host.state["cars"]["red"]["space"] == 4


def test_one_person_races_five_legends(hand):
    anna = hand().visit("/heat/new")
    anna.page.select_option("[name=track]", "italy")
    anna.sees("Limits: 5, 2, 3")
    anna.page.fill("[name=laps]", "1")
    anna.tap("[name=depth][value=full]")
    anna.settled()
    anna.press("Open the table")
    anna.page.fill("#join-name", "Anna")
    anna.tap("#join-red")
    anna.press("Add a Legend")
    anna.tap("#dialog .silver")
    anna.sees("with 4 Legends")
    anna.press("Fill the grid to six")
    anna.press("Start with 6 cars")
    anna.sees("Your turn You are Anna")
    api, random = anna.api(), Random(2)
    while (game := read_export(api.page("/export.json").content, GAMES).game_log.game).phase == "racing":
        anna.settled()
        if game.race.awaits_reveal:
            anna.tap("#reveal", scroll=False)
            anna.sees("Your turn")
            continue
        expect(anna.page.locator(".moves li")).to_have_count(len(game.race.legends_to_move))
        if game.race.round == 2:
            anna.check("heat-full-legends")
        enter(anna, heat_turn(game, "red", random), game.race.cars["red"].gear)
        anna.tap(CONFIRM, scroll=False)
        anna.settled()
    assert sorted(car["rank"] for car in api.state["cars"].values()) == [1, 2, 3, 4, 5, 6]


def test_a_newcomer_is_told_what_to_do_and_whose_turn_it_is_and_the_form_waits_to_be_touched(hand, server):
    host = server.phone().open("heat", depth="full").join("blue")
    anna = hand().join(f"/t/{host.code}", "Anna", "red")
    expect(anna.page.locator("#briefing li")).to_have_count(3)
    expect(anna.find("#briefing")).to_be_in_viewport(ratio=0.99)
    anna.check("heat-briefing")
    host.log("start", order=["blue", "red"])
    host.log("correct", car="red", space=31)
    anna.sees("Bo's turn You are Anna", ".cockpit")
    anna.check("heat-not-my-turn")
    assert not re.search("free|pay|heat|up to", anna.page.inner_text("form.turn"))
    expect(anna.find(".driver")).not_to_have_css("background-color", RED_CAR)
    host.log("turn", gear=1, speed=1)
    anna.sees("Your turn You are Anna", ".cockpit")
    expect(anna.find(".driver")).to_have_css("background-color", RED_CAR)
    anna.check("heat-my-turn")
    assert re.findall("free|pay|up to", anna.page.inner_text("form.turn")) == ["pay"] * 2
    anna.tap("#gear-1")
    anna.sees("up to 1", "#options")
    anna.tap('[aria-label="Rules reminder"]')
    anna.sees("Draw up to seven cards", "#dialog .steps")


def test_a_spin_in_a_full_race_lets_the_driver_say_that_the_engine_has_more(driving):
    anna, host = driving("heat", depth="full")
    host.log("correct", car="red", space=30, engine=1)
    anna.tap("#speed-5")
    anna.sees("You spin! Speed 5, limit 3. That costs 2 heat, and you have only 1.", "#verdict")
    anna.sees("Go back to the space marked 0 before corner 2.", "#verdict")
    anna.press("I have more heat")
    anna.tap('[name=engine][value="5"]')
    anna.press("Pay 2 heat and move")
    anna.sees("3", ".cockpit .engine")


def test_a_long_notice_and_a_spin_leave_the_turn_in_sight_and_the_steps_follow(driving):
    anna, host = driving("heat", depth="full")
    host.log("correct", car="red", space=27, gear=4, engine=2, stress=1)
    anna.sees("engine 6 → 2", "#notices")
    anna.page.wait_for_selector("#gear-4:checked", state="attached")
    anna.settled()
    before = anna.find("#speed-12").bounding_box()
    anna.tap("#speed-12", scroll=False)
    anna.sees("You spin!", "#verdict")
    expect(anna.find(".cockpit")).to_be_in_viewport(ratio=0.99)
    assert anna.find("#speed-12").bounding_box() == before
    anna.check("heat-spin-preview")
    anna.tap(CONFIRM, scroll=False)
    anna.sees("You spun!", "#verdict")
    anna.check("heat-full-spun")
    for part in ("#verdict .steps", ".driver", CONFIRM):
        expect(anna.find(part)).to_be_in_viewport(ratio=0.99)


def test_five_cars_come_back_from_corners_only_in_three_taps_each(hand):
    anna = hand().visit("/")
    host = anna.api().open("heat", track="spain")
    spaces = {"red": 64, "blue": 66, "green": 66, "yellow": 90, "black": 108}
    for colour in spaces:
        host.join(colour)
    host.log("start", order=list(spaces))
    host.log("turn", car="red", corners=[5], speed=4)
    track = boxed_tracks()["spain"]
    anna.visit(f"/t/{host.code}").tap("[aria-label=Menu]")
    anna.press("Match the board")
    before = anna.taps
    for colour, space in spaces.items():
        for step in (f"#match-{colour}", f"#ahead-{track.printed(space).corner}", f"#space-{colour}-{space}"):
            if not anna.page.locator(f"{step}:checked").count():
                anna.tap(step)
                anna.settled()
    print(f"{(anna.taps - before) / len(spaces):.2f} taps a car to match the board")
    assert anna.taps - before <= 3 * len(spaces)
    anna.check("heat-match")
    anna.press("Start a new round")
    anna.sees("Your turn You are Eva")
    cars = host.state["cars"]
    assert {colour: car["space"] for colour, car in cars.items()} == spaces
    assert [(car["engine"], car["race_line"]) for car in cars.values()][:3] == [
        (4, True),
        (6, True),
        (6, False),
    ]


def test_a_forgotten_turn_offers_the_match_and_only_what_is_touched_changes(driving):
    anna, host = driving("heat", depth="full", shared_scoring=True)
    host.log("correct", car="red", space=60, gear=3, engine=4)
    host.log("turn", gear=1, speed=4)
    anna.sees("Did Anna forget to log a turn?", "#notices")
    anna.check("heat-forgotten")
    anna.tap("#notices [data-dialog]")
    for step in (
        "#space-red-72",
        "#match-lap [value='1']",
        "#match-lap [value='-1']",
        "#dialog summary",
        "#dialog [name$=engine][value='2']",
    ):
        anna.tap(step)
        anna.settled()
    anna.sees("space 9, before corner 1, lap 2", "#match-cars")
    anna.sees("engine 4 → 2", "#match-effect")
    anna.press("Start a new round")
    anna.sees("round 2", ".heading")
    figures = [[car[key] for key in ("space", "gear", "engine")] for car in host.state["cars"].values()]
    assert figures == [[72, 3, 2], [4, 1, 6]]
    expect(anna.page.locator("#notices [data-dialog]")).to_have_count(0)


def test_the_odds_wait_for_the_host_begin_from_the_turn_and_log_nothing(driving):
    anna, host = driving("heat", depth="full")
    host.log("correct", car="red", space=28, gear=2, engine=3)
    expect(anna.page.locator(".cockpit .odds")).to_have_count(0)
    latest = host.log("configure", settings={"odds": True})["entry"]
    anna.tap("#speed-3")
    anna.settled()
    anna.press("Odds")
    anna.tap('#dialog [name=stress][value="1"]')
    expect(anna.page.locator("#dialog .chances li")).to_have_text(["free50%1/2", "pay 325%1/4", "spin25%1/4"])
    anna.sees("Any of your twelve basic speed cards", "#dialog")
    anna.check("heat-odds")
    anna.press("I know which cards are left")
    anna.tap('[name="deck.3"][value="0"]')
    expect(anna.page.locator("#dialog .chances small")).to_have_text(["2/3", "1/3", "0"])
    anna.sees("can turn up: 3 × 1, 3 × 2, 3 × 3.", "#dialog")
    anna.tap("#dialog [data-close]")
    expect(anna.page.locator("#speed-3")).to_be_checked()
    assert host.state["entry"] == latest


def test_a_number_cannot_be_tapped_for_the_car_or_corner_that_was_shown_before(driving):
    anna, _host = driving("heat", shared_scoring=True)
    anna.tap("[aria-label=Menu]")
    anna.press("Match the board")
    anna.find("#match-number").wait_for()
    anna.page.route("**/match?*", lambda route: "_corner=3" in route.request.url and route.continue_())
    anna.tap("#match-blue")
    expect(anna.page.locator("#match-number input").first).to_be_hidden()
    anna.tap("#ahead-3")
    anna.tap("#space-blue-46")
    anna.sees("space 3, before corner 3, lap 1", "label:has(#match-blue)")
