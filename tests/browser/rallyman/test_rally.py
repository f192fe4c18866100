from playwright.sync_api import expect

from tests.rules.table import NAMES

COLOURS = ("red", "blue", "green", "yellow")


def card(hand, gear):
    hand.tap(f'.cards button[value$="gear={gear}"]', scroll=False)


def counted(hand, *steps):
    before = hand.taps
    for step in steps:
        card(hand, step) if isinstance(step, int) else hand.tap(step, scroll=False)
        hand.settled()
    return hand.taps - before


def has_chips(hand, *labels):
    expect(hand.page.locator(CHIPS)).to_have_text(list(labels))


def check_a_corner(hand):
    hand.tap('[aria-label="Menu"]')
    hand.press("Check a corner")


CHIPS = ":is(.controls, .scorer) > .draft .chip"
ATTACK, CRASH, ADD, FINISH = (
    '[href="#attack"]',
    '[href="#crash"]',
    '.strip a:text("Fix")',
    'button:text-is("Finish")',
)


def test_four_people_score_a_three_stage_rally_by_taps(hand):
    laptop = hand(width=1280, height=720).visit("/")
    laptop.check("home-laptop")
    laptop.press("Start a rally")
    laptop.press("Routes and repairs")
    laptop.page.fill('[name="stages.0.route"]', "J0-J4")
    laptop.press("Open the table")
    address = laptop.scan()
    assert address.startswith("http://table.test:")

    anna = hand().visit(address)
    assert anna.page.evaluate("isSecureContext") is False
    anna.check("join")
    drivers = [anna, hand(), hand(), hand()]
    _, bo, clara, dan = (
        driver.join(address, NAMES[colour], colour) for driver, colour in zip(drivers, COLOURS, strict=True)
    )
    laptop.sees("Dan")
    laptop.check("lobby-laptop")
    laptop.press("Make another device a host")
    laptop.sees("Keep this one to yourself")
    anna.visit(laptop.scan()).check("lobby-host")
    anna.press("Start with 4 cars")

    for stage in (1, 2, 3):
        for driver in drivers:
            driver.sees(f"Stage {stage} of 3", "h1")
            assert counted(driver, 3) == 1
        assert counted(anna, ATTACK, '#rolled [value="5"]', 5) == 3
        assert counted(bo, 4, ADD, '#dialog [value^="kind=amend"][value$="rolled=4"]') == 3
        assert (
            counted(
                clara, ATTACK, '#rolled [value="3"]', CRASH, '#crash [value*="kind=turn"][value*="damage=1"]'
            )
            == 4
        )
        assert counted(dan, CRASH, '#crash [value*="kind=turn"][value*="damage=0"]') == 2
        if stage == 1:
            clara.check("rally-driving")
            laptop.check("rally-scorer-laptop")
        for driver in (anna, bo, clara):
            counted(driver, 2, FINISH)
        # Dan's last card comes after the finish that ends the stage.
        counted(dan, FINISH, 2)
        if stage < 3:
            anna.sees(f"Next: stage {stage + 1}")
            anna.check(f"rally-after-stage-{stage}")
            anna.press(f"Start stage {stage + 1}")

    for driver in (*drivers, laptop):
        driver.sees("6:30", ".course")
    assert [car["total"] for car in anna.api().state["cars"].values()] == [3 * 75, 3 * 86, 3 * 127, 3 * 130]
    expect(dan.page.locator(".podium b")).to_have_text(["Anna", "Bo", "Clara"])
    anna.check("rally-podium")
    anna.press("Play again")
    dan.sees("Lobby")
    assert (dan.page.url != address, dan.api().state["you"]["cars"]) == (True, ["yellow"])


def test_an_update_never_disturbs_a_half_made_entry(driving, hand):
    anna, host = driving()
    anna.tap(ATTACK)
    host.log("turn", gear=1)
    anna.sees("0:50", ".timing")
    anna.tap('#rolled [value="4"]')
    late = hand().visit(f"/t/{host.code}")
    late.page.fill("#join-name", "Cla")
    host.log("turn", gear=2)
    for phone in (anna, late):
        phone.sees("1:30", ".timing")
    expect(late.page.locator("#join-name")).to_have_value("Cla")
    expect(late.page.locator("#join-name")).to_be_focused()
    has_chips(anna, "Attack, 4 dice")
    counted(anna, 4, 3)
    assert (anna.api().state["cars"]["red"]["tokens"], anna.api().state["cars"]["red"]["total"]) == (4, 46)


def test_the_corner_check_logs_a_flat_or_a_crash_and_the_spare_is_offered(driving):
    anna, _ = driving()
    check_a_corner(anna)
    anna.tap('[name=inner][value="3"]')
    anna.tap('[aria-label="Dirt markers: one more"]')
    expect(anna.page.locator(".lines tbody tr")).to_contain_text(
        ["open", "open", "–", "too fast", "too fast"]
    )
    anna.press("The shortcut gave a flat")
    anna.sees("1 flat")
    check_a_corner(anna)
    anna.tap('#dialog [value*="damage=2"]')
    anna.sees("2 damage")
    anna.press("Fit the spare")
    anna.sees("2:00", ".clock")
    card(anna, 5)
    anna.sees("Your car is damaged, and has lost gear 5.", "#refusal")
    anna.check("refusal")
    anna.press("Log it anyway")
    anna.sees("against the rules", ".strip")


def test_dice_are_tapped_in_order_with_the_legal_ones_lit_and_their_odds(driving):
    anna, _ = driving(odds=True)
    counted(anna, 3)
    anna.press("Dice and odds")
    expect(anna.page.locator(".pad .lit b")).to_have_text(["2", "3", "4", "G"])
    for die in "34G5":
        anna.tap(f'[data-die="{die}"]', scroll=False)
    anna.sees("Crash: 7.4%")
    expect(anna.page.locator(".pad .lit b")).to_have_text(["G"])
    anna.tap("[name=attack]")
    anna.check("rally-dice")
    anna.press("Take card 5", scroll=False)
    anna.sees("Turn 2: gear 5 (3 4 G 5), +0:10, 4 tokens")
    anna.sees("Tap your dice")


def test_one_phone_keeps_score_for_the_table_and_tallies(hand):
    host = hand().visit("/rallyman/new")
    host.press("Open the table")
    host.press("Add a driver who has no phone")
    for colour in COLOURS:
        host.page.fill("#add-name", NAMES[colour])
        host.tap(f"#add-{colour}")
        host.sees(NAMES[colour], "#drivers")
    host.press("Start with 4 cars")
    for colour in COLOURS[:3]:
        host.tap(f'#score-{colour} [value$="gear=4"]', scroll=False)
    host.check("rally-scorer")
    host.tap('#score-yellow a:text("Count the cards")', scroll=False)
    host.page.fill("[name=time]", "6.5")
    host.press("Save the stage time")
    host.sees("could mean 6:05 or 6:50", "#dialog")
    expect(host.page.locator("[name=time]")).to_have_value("6.5")
    host.page.fill("[name=time]", "6'50\"")
    host.press("Save the stage time")
    host.sees("6:50", "#score-yellow")
    assert [car["total"] for car in host.api().state["cars"].values()] == [20, 20, 20, 410]


def test_without_javascript_the_cards_still_post(hand, server):
    host = server.phone().open()
    anna = hand(java_script_enabled=False).join(f"/t/{host.code}", "Anna", "red")
    host.log("start")
    anna.reload()
    card(anna, 4)
    anna.sees("Turn 1: gear 4")


def test_a_crash_shows_one_set_of_answers_and_opens_on_the_new_turn_again(driving):
    anna, host = driving()
    answers = anna.page.locator("#crash .crashes button:visible")
    counted(anna, 4, CRASH)
    expect(answers).to_have_count(3)
    counted(anna, "#crash .instead input")
    expect(answers).to_have_count(3)
    anna.check("crash-instead")
    counted(anna, '#crash [value*="kind=amend"][value*="damage=0"]', 3, CRASH, "#crash .instead input")
    counted(anna, "#crash [data-close]")
    assert counted(anna, CRASH, '#crash [value*="kind=turn"][value*="damage=0"]') == 2
    assert host.state["cars"]["red"]["total"] == 60 + 30 + 60


def test_an_attack_is_added_to_the_card_that_was_tapped_first(driving):
    anna, _ = driving()
    counted(anna, 3, ATTACK, "#attack .instead input", '#attack [value*="rolled=4"]')
    anna.sees("0:26", ".clock")
    counted(anna, ATTACK, '#rolled [value="2"]')
    has_chips(anna, "Attack, 2 dice")


def test_a_notice_over_the_dice_pad_leaves_the_banner_and_the_pad_whole(driving):
    anna, host = driving(edition="dirt", odds=True, stages=[{"corners": "2/3/2"}])
    host.log("amend", entry=host.log("turn", car="red", gear=1)["entry"], gear=2, merge=True)
    anna.press("Dice and odds")
    anna.sees("0:50 → 0:40", "#notices")
    for part in (".dashboard", "#dice .primary"):
        expect(anna.find(part)).to_be_in_viewport(ratio=0.99)
    expect(anna.page.locator(".timing")).to_be_hidden()


def test_three_stages_and_the_total_fit_the_narrowest_phone(hand, server):
    host = server.phone().open().join("red", "Anna Mortensen").join("blue")
    for _ in range(3):
        host.log("start")
        host.log("tally", car="red", time=640)
        host.log("retire", car="blue")
    phone = hand(width=320, height=568, locale="fr").visit(f"/t/{host.code}/results")
    phone.sees("35:00", ".course")
    assert phone.find(".wide").evaluate("table => table.scrollWidth <= table.clientWidth")


def test_an_attack_can_be_added_to_a_card_that_was_tapped_after_finish(driving):
    anna, _host = driving()
    counted(anna, 3, FINISH, 4, '[href="#late-attack"]')
    anna.check("late-attack")
    counted(anna, '#late-attack [value*="rolled=4"]')
    anna.sees("0:46", ".clock")


def test_counting_cards_needs_no_scrolling_and_says_how_a_number_alone_is_read(driving):
    anna, _host = driving()
    anna.press("Count my cards")
    for selector in ('[name="cards.1"]', "[name=tokens]", "[name=time]", ".foreseen", ".primary"):
        expect(anna.find(f"#dialog {selector}")).to_be_in_viewport(ratio=0.99)
    anna.page.fill("[name=time]", "130")
    anna.sees("130 seconds is 2:10. For 1:30, type 1.30.", "#time-hint")
    anna.page.fill("[name=time]", "1.30")
    anna.sees("and take off the tokens.", "#time-hint")
