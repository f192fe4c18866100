import pytest
from playwright.sync_api import expect

from tests.browser.rallyman.test_rally import ADD, ATTACK, CRASH, FINISH, counted, has_chips

NOTES = [{"corners": "2/3 3/4/2 4/5 1/2"}]


def corner(number, line, gear):
    return f"#corner-{number}", f'[data-step-of=grid] [data-way="{line}"] [data-gear="{gear}"]'


def dice(line):
    return [f'[data-die="{die}"]' for die in line.split()]


def way(line):
    return f'[data-step-of=one] [data-way="{line}"] button'


def red(hand):
    return hand.api().state["cars"]["red"]


#: Each edition's fourth turn, and its seconds.
MISHAPS = {
    "2009": (['#crash [value*="kind=turn"][value*="damage=1"]'], 60),
    "dirt": (['#crash [value*="kind=turn"][value*="damage=1"]'], 60),
    "gt": (
        ['#damage [name=lost_brake][value="1"]', '#crash [value*="kind=turn"][value*="gear_00=true"]'],
        90,
    ),
}


@pytest.mark.parametrize("edition", MISHAPS)
def test_a_stage_with_notes_is_set_up_and_driven_by_taps(edition, hand):
    anna = hand().visit("/")
    anna.press("Start a rally")
    anna.tap(f'[name=edition][value="{edition}"]')
    anna.press("Routes and repairs")
    anna.sees({"2009": "Asphalt", "dirt": "Gravel", "gt": "Wet"}[edition])
    anna.page.fill("#route-0", "201a 214b")
    anna.press("Open the table")
    anna.page.fill("#join-name", "Anna")
    anna.tap("#join-red")
    anna.sees("Say how many dice")

    before = anna.taps
    anna.press("Pace notes")
    for inner in "243215":
        anna.tap(f'#adding [value$="inner={inner}"]', scroll=False)
    expect(anna.page.locator("#noted a")).to_have_count(6)
    anna.check(f"notes-{edition}")
    anna.press("Done")
    noting = anna.taps - before
    anna.press("Start with 1 car")
    anna.sees("Tap a corner as you take it", "#first-turn")

    crash, lost = MISHAPS[edition]
    turns = [
        counted(anna, *corner(1, "inner", 2), 4),
        counted(anna, 5),
        counted(anna, *corner(2, "inner", 4), *corner(3, "outer", 4), 4),
        counted(anna, *corner(4, "", 4), *crash),
        counted(anna, *corner(5, "inner", 1), 3),
        counted(anna, *corner(6, "inner", 4), 4),
    ]
    anna.sees("corner 6, 5/6: inner line in 4th", ".strip")
    anna.check(f"corners-{edition}")
    fifth = 10 if edition == "2009" else 15
    assert red(anna)["splits"] == [20, *[40 + fifth] * 2, *(40 + fifth + lost + more for more in (0, 30, 50))]
    assert red(anna).get("brake_dice") == {"dirt": 1, "gt": 2}.get(edition)
    counted(anna, FINISH)
    print(f"{edition}: {noting} taps for six notes, and {turns} for six turns")
    assert (noting, turns) == (8, [3, 1, 5, 2 + len(crash), 3, 3])

    anna.visit(f"/rallyman/new?edition={edition}").press("Routes and repairs")
    anna.page.fill("#route-0", "201A 214b")
    anna.sees("Use the saved notes: 6 corners")


def test_a_corner_among_the_dice_offers_the_lines_of_that_gear_and_goes_back_with_its_die(driving):
    anna, _ = driving(edition="dirt", stages=NOTES)
    anna.press("Tap dice")
    counted(anna, *dice("1 2 3"), "#corner-1")
    expect(anna.page.locator("[data-step-of=one] [data-gear]:visible")).to_have_text(["Outer line"])
    anna.check("corner-among-dice")
    counted(anna, way("outer"), '[data-die=""]')
    expect(anna.page.locator("#corner-1")).to_have_attribute("aria-pressed", "false")
    counted(anna, "#corner-1", way("inner"), *dice("3 4 5"), "#dice .primary")
    anna.sees("(1 2 3 4 5), +0:15 · corner 1, 2/3: inner line in 2nd")
    counted(anna, *dice("B 3"), "#corner-2", way("inner"), *dice("4 5 6"), "#corner-3")
    expect(anna.page.locator("[data-step-of=one] [data-gear]:visible")).to_have_text(["Too fast"])
    counted(anna, way(""))
    anna.sees("Corner 3, 4/5: too fast in gear 6", "#crash")
    expect(anna.page.locator('#crash [value*="kind=amend"]:visible')).to_have_count(0)
    counted(anna, '#crash [value*="kind=turn"][value*="damage=0"]')
    assert red(anna)["splits"] == [15, 75, 75, None]


def test_a_marker_from_another_phone_closes_a_line_in_the_open_dialog(driving):
    anna, host = driving(stages=NOTES)
    anna.tap("#corner-1")
    expect(anna.page.locator(corner(1, "inner", 2)[1])).to_have_class("open")
    host.log("dirt", car="blue", corner=1)
    expect(anna.page.locator(corner(1, "inner", 2)[1])).to_have_class("closed")
    anna.check("corner-sheet")
    counted(anna, corner(1, "inner", 2)[1], 3)
    anna.tap('#refusal button:text("Outer line")')
    anna.sees("corner 1, dirty, 1/2: outer line in 2nd", ".strip")


def test_corners_tapped_offline_wait_with_their_cards(driving):
    anna, _ = driving(stages=NOTES)
    anna.context.set_offline(True)
    for step in (*corner(1, "inner", 2), "#corner-1", "[data-lay]", '[value$="gear=3"]'):
        anna.tap(step, scroll=False)
    expect(anna.page.locator("#corner-1")).to_be_hidden()
    for step in (*corner(2, "shortcut", 2), "[data-outcome=flat]", '[value$="gear=2"]'):
        anna.tap(step, scroll=False)
    for step in ("#waiting", "[data-take-back]", "#waiting-list [data-close]", '[value$="gear=2"]'):
        anna.tap(step, scroll=False)
    anna.context.set_offline(False)
    anna.sees("1:10", ".clock")
    state = anna.api().state
    assert (red(anna)["splits"][:2], red(anna)["flats"], state["corners"][0]["dirt"]) == ([30, 70], 1, 1)


def test_a_corner_can_be_kept_through_a_reload_dropped_or_added_afterwards(driving):
    anna, _ = driving(stages=NOTES)
    counted(anna, *corner(1, "inner", 2), *corner(2, "inner", 3), "#corner-2", "[data-untake]")
    counted(anna, *corner(3, "", 5)[:1], "#corner [data-close]", *corner(4, "", 5), "#crash [data-close]")
    anna.reload()
    has_chips(anna, "Corner 1: inner, 2nd", "Corner 4: too fast, 5th")
    counted(anna, '.chip:has-text("too fast")', 3)
    assert red(anna)["splits"] == [30, None, None, None]
    counted(anna, "#corner-2", "[data-when=logged]", corner(2, "outer", 4)[1])
    assert red(anna)["splits"] == [30, 30, None, None]
    counted(anna, ADD)
    anna.check("amend-with-corners")
    anna.tap('#dialog button:text("Not in this turn")')
    anna.settled()
    assert red(anna)["splits"] == [None, 30, None, None]


def test_a_corner_that_waits_for_its_card_stays_that_corner_when_the_notes_move(driving):
    anna, host = driving(stages=NOTES)
    counted(anna, *corner(1, "inner", 2), *corner(2, "inner", 3))
    host.log("note", corner=1, remove=True)
    for _ in range(2):
        host.log("note", corner=1, inner=5, insert=True)
    anna.sees("5/6", "#corner-2")
    counted(anna, 3)
    assert red(anna)["splits"] == [None, None, 30, None, None]


def test_a_corner_outlasts_a_switch_to_cards_an_undo_of_its_card_and_an_early_finish(driving):
    anna, host = driving(stages=NOTES)
    anna.press("Tap dice")
    counted(
        anna, *dice("1 2"), "#corner-1", way("inner"), "#corner-1", "[data-lay]", '#actions a:text("Cards")'
    )
    counted(anna, 2, '.strip button:text("Undo")')
    expect(anna.page.locator("#corner-1")).to_have_attribute("aria-pressed", "true")
    counted(anna, '.chip:has-text("Dice")', 3, *corner(2, "inner", 3), FINISH)
    has_chips(anna, "Corner 2: inner, 3rd")
    counted(anna, 5)
    assert (red(anna)["splits"][:2], host.state["corners"][0]["dirt"]) == ([30, 40], 1)


def test_a_corner_is_noted_as_it_is_met_and_put_right_later(driving):
    anna, host = driving(stages=[{"corners": "2"}])
    assert counted(anna, "#ahead > a", '#adding [value$="inner=4"]') == 2
    anna.sees("4/5", "#corner-2")
    counted(anna, '#ahead a:text("All corners")', "#noted a >> nth=1")
    anna.sees("What is printed on corner 2?")
    counted(anna, '#put-right [value$="shortcut=3"]')
    anna.sees("shortcut 3", "#noted")
    anna.check("notes-put-right")
    anna.press("Take it out")
    expect(anna.page.locator("#corner-2")).to_have_count(0)
    assert len(host.state["corners"]) == 1


def test_gt_has_focus_weather_and_pit_stops(driving):
    anna, host = driving(edition="gt", odds=True)
    counted(anna, ATTACK, '#rolled [value="6"]', 6)
    assert counted(anna, ATTACK, '#spend [value="2"]', 5) == 3
    anna.sees("2 dice secured for 3 focus", ".strip")
    counted(anna, CRASH, "[name=weather_change]", '#damage [name=damage][value="1"]')
    anna.check("gt-crash")
    counted(anna, '#crash [value*="kind=turn"][value*="gear_00=false"]')
    anna.sees("Wet", ".heading")
    counted(anna, 1, '[href="#pit"]')
    anna.check("gt-pit")
    counted(anna, "#pit .instead input", '#pit [value*="kind=amend"][value*="pit=repairs&tyres=rain"]')
    anna.press("Dice and odds")
    counted(anna, *dice("1 2 C"), '[href="#secure"]', '#secure [value="1"]')
    anna.check("gt-dice")
    counted(anna, "#dice .primary", CRASH, '#crash [value*="kind=turn"][value*="gear_00=false"]')
    car = host.state["cars"]["red"]
    assert (car["total"], car["tyres"], car["gear_dice"]) == (10 + 15 + 60 + 90 + 40 + 60 - 2, "rain", 6)


def test_the_best_line_is_drawn_as_the_road_is_tapped_in(hand):
    anna = hand().visit("/tools")
    anna.press("The best line")
    for sign in [*"....[2|333]", ".....", ""]:
        anna.tap(f'[data-sign="{sign}"]', scroll=False)
    anna.sees("0:40 in 3 turns")
    anna.tap("#conditions summary")
    anna.tap('[name=edition][value="dirt"]')
    anna.sees("0:30 in 2 turns")
    anna.reload()
    expect(anna.page.locator(".turns .rolled")).to_have_text(["1 2 3 4", "B 2 3 4 5 6 C"])
    anna.check("best-line")
    anna.visit("/rallyman/plan?road=" + "." * 150).tap('[data-sign="2"]')
    expect(anna.page.locator(".road small:text('2')")).to_be_in_viewport()
