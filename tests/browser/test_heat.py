import re
from collections import Counter
from random import Random

from playwright.sync_api import expect

from models.transfer import read_night
from rules.heat.championship import Championship
from rules.log import Author
from rules.night import Night
from tests.games import GAMES
from tests.rules.table import NAMES
from views.demo import play
from views.heat.demo import heat_turn

CONFIRM = "#confirm .primary"


def shadow(cars, **settings):
    """The same race played straight through the rules, which also picks each hand."""
    night = Night.open(Championship, {"depth": "full", **settings}, seed=1)
    for colour in cars:
        night = play(night, "join", car=colour, name=NAMES[colour])
    return play(night, "start", order=cars)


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


def test_a_full_race_takes_at_most_four_and_a_half_taps_a_turn(hand, server):
    cars = ["red", "blue", "green", "yellow", "black", "silver"]
    host, drivers = seated(hand, server, cars, depth="full", laps=1)
    night, random, used, turns = shadow(cars, laps=1), Random(3), Counter(), 0
    before = sum(driver.taps for driver in drivers.values())
    while colour := night.game.race.next:
        turn, driver = heat_turn(night.game, colour, random), drivers[colour]
        driver.sees(f"{NAMES[colour]}'s turn", ".cockpit")
        driver.settled()
        enter(driver, turn, night.game.race.cars[colour].gear)
        if turn["gear"] == 4 and not used["fourth"]:
            used["fourth"] += 1
            assert driver.page.evaluate("document.documentElement.scrollHeight") <= 640
            expect(driver.find(".track")).to_be_in_viewport(ratio=0.99)
            driver.check("heat-full-gear-4")
        driver.tap(CONFIRM, scroll=False)
        driver.settled()
        night, turns = play(night, **turn), turns + 1
        used.update(turn.keys())
    assert all(used[option] for option in ("fourth", "cooldown", "boost", "adrenaline", "slipstream"))
    assert host.state["cars"] == night.game.summary()["cars"]
    taps = (sum(driver.taps for driver in drivers.values()) - before) / turns
    print(f"{taps:.2f} taps a turn over {turns} turns")
    assert taps <= 4.5
    drivers["red"].sees("Championship")
    drivers["red"].check("heat-after-race")


def test_corners_only_takes_at_most_three_and_a_half_taps_a_corner(hand, server):
    cars = ["red", "blue", "green", "yellow", "black", "silver"]
    host, drivers = seated(hand, server, cars)
    night, random, corner_taps = shadow(cars), Random(5), []
    while colour := night.game.race.next:
        turn, driver = heat_turn(night.game, colour, random), drivers[colour]
        fact = night.decide(night.parse(turn), Author()).fact
        for move in fact.heat:
            for _ in range(abs(move.change)):
                driver.tap(f'[value$="why={move.why}"]', scroll=False)
                driver.settled()
        if fact.due or fact.should_spin:
            before = driver.taps
            for step in (*(f"#corner-{corner}" for corner in fact.crossed), f"#speed-{fact.total_speed}"):
                driver.tap(step, scroll=False)
            driver.settled()
            if fact.should_spin:
                driver.tap(f'#spin-gear [value="{fact.gear}"]', scroll=False)
            if not corner_taps:
                driver.check("heat-corners")
            driver.tap(CONFIRM, scroll=False)
            driver.settled()
            corner_taps.append(driver.taps - before)
            drivers["silver"].sees(
                f"{NAMES[colour]} Corner {fact.crossed[0]}: speed {fact.total_speed}", ".payment"
            )
        night = play(night, **turn)
    for colour in night.game.race.running_order:
        drivers[colour].press("Finish")
        drivers[colour].settled()
    for colour, car in night.game.summary()["cars"].items():
        assert [host.state["cars"][colour][key] for key in ("engine", "stress", "rank")] == [
            car["engine"],
            car["stress"],
            car["rank"],
        ]
    print(f"{sum(corner_taps) / len(corner_taps):.2f} taps a corner over {len(corner_taps)} corners")
    assert len(corner_taps) > 10
    assert sum(corner_taps) / len(corner_taps) <= 3.5


def test_a_turn_is_filled_in_while_others_move_and_its_prices_follow(driving):
    anna, host = driving("heat", depth="full")
    host.join("green")
    for colour, space in (("red", 29), ("blue", 32), ("green", 32)):
        host.log("correct", car=colour, space=space)
        host.log("skip", car=colour)
    anna.sees("pay 2", "#speeds")
    anna.tap("#speed-5")
    anna.sees("Corner 2: speed 5, limit 3: pays 2", "#verdict")
    lit = anna.page.locator("#gear-1 + span").evaluate("key => getComputedStyle(key).backgroundColor")
    expect(anna.page.locator("#speed-5 + span")).to_have_css("background-color", lit)
    for colour in ("blue", "green"):
        host.log("turn", car=colour, gear=1, speed=2)
    anna.sees("Move to 0, before corner 2", "#verdict")
    expect(anna.page.locator("#speed-5")).to_be_checked()
    anna.tap(".more")
    anna.tap('#nudge [value="35"]')
    anna.press("Done")
    anna.press("Pay 2 heat and move")
    anna.sees("Anna Corner 2", ".payment")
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


def test_a_spin_offers_my_engine_shows_and_a_recheck_is_settled(driving):
    anna, host = driving("heat")
    host.log("correct", car="red", engine=2)
    anna.tap("#corner-2")
    anna.tap("#speed-7")
    anna.sees("Spin: go back to the first free space before corner 2")
    anna.tap('#spin-gear [value="3"]')
    anna.sees("Take 2 stress and drop to first gear")
    anna.check("heat-spin")
    anna.press("My engine shows")
    anna.tap('[name=engine][value="5"]')
    anna.press("Pay 4 heat")
    anna.press("Recheck")
    anna.tap('[aria-label="Speed: one more"]')
    anna.sees("1 short", "#sheet .verdict")
    anna.press("Log the recheck")
    anna.sees("Anna owes 1 heat", ".notice")
    anna.check("heat-owes")
    anna.press("Settle")
    expect(anna.page.locator(".notice")).to_have_count(0)
    assert [host.state["cars"]["red"][key] for key in ("engine", "owes", "stress")] == [0, 0, 0]


def test_one_person_races_five_legends(hand):
    anna = hand().visit("/heat/new")
    anna.page.select_option("[name=track]", "italy")
    anna.sees("Limits: 5, 2, 3")
    anna.page.fill("[name=laps]", "1")
    anna.tap("[name=depth][value=full]")
    anna.settled()
    anna.press("Open the table")
    anna.press("Drive from this device")
    anna.page.fill("#join-name", "Anna")
    anna.tap("#join-red")
    for colour in ("blue", "green", "yellow", "black", "silver"):
        anna.press("Add a Legend")
        anna.tap(f"#sheet .{colour}")
        anna.settled()
    anna.press("Start with 6 cars")
    anna.sees("Anna's turn")
    api, random = anna.api(), Random(2)
    while (game := read_night(api.page("/export.json").content, GAMES).game).phase == "racing":
        anna.settled()
        expect(anna.page.locator(".moves li")).to_have_count(len(game.race.legends_to_move))
        if game.race.round == 2:
            anna.check("heat-legends")
        enter(anna, heat_turn(game, "red", random), game.race.cars["red"].gear)
        anna.tap(CONFIRM, scroll=False)
        anna.settled()
    assert sorted(car["rank"] for car in api.state["cars"].values()) == [1, 2, 3, 4, 5, 6]


def test_a_race_comes_back_from_corners_only_by_matching_the_board(driving):
    anna, host = driving("heat", shared_scoring=True)
    anna.tap("[aria-label=Menu]")
    anna.press("Match the board")
    anna.page.fill('[name="cars.red.number"]', "99")
    anna.page.fill('[name="cars.blue.number"]', "7")
    anna.press("Start a fresh round")
    anna.sees("The numbers before corner 1 go up to 23.", "#sheet")
    anna.page.fill('[name="cars.red.number"]', "2")
    anna.press("Start a fresh round")
    anna.sees("Anna's turn")
    assert [car["space"] for car in host.state["cars"].values()] == [10, 5]


def test_the_set_up_survives_a_visit_to_the_track_editor(hand):
    host = hand().visit("/heat/new")
    host.tap("[name=depth][value=full]")
    host.page.fill("[name=title]", "Club night")
    expect(host.find('a:text("Another board")')).to_have_attribute("href", re.compile("Club"))
    host.press("Another board")
    for name, typed in {
        "name": "Ours",
        "_corners": "1",
        "first": "9",
        "corners.0.limit": "4",
        "corners.0.then": "39",
    }.items():
        host.page.fill(f'[name="{name}"]', typed)
        host.settled()
    host.sees("40 spaces a lap")
    host.press("Save the track")
    host.press("Open the table")
    host.sees("Club night", "h1")
    host.sees("Ours 2 laps · Full race", "#plan")
