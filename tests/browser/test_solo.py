"""Solo and a first game, from the home page."""

from playwright.sync_api import expect

from tests.browser.test_languages import WORDS_THAT_DO_NOT_FIT

START = ".footer .primary"


def test_a_solo_race_runs_in_three_taps_and_the_next_in_two(hand):
    anna = hand().visit("/")
    anna.check("solo-home")
    anna.tap(".game-heat [href$=solo]", scroll=False)
    anna.tap("[name=_name]", scroll=False)
    anna.page.keyboard.type("Anna")
    anna.check("solo-heat")
    anna.tap(START, scroll=False)
    anna.sees("The grid, from the front", "#notices")
    assert (anna.taps, len(anna.api().state["cars"])) == (3, 6)
    anna.check("solo-heat-race")
    anna.api().log("finish", car="red")
    anna.visit("/").tap(".game-heat [href$=solo]", scroll=False)
    anna.sees("1st of 6", "#record")
    anna.check("solo-heat-record")
    anna.page.select_option("[name=track]", "season-1961")
    anna.sees("Great Britain, USA, Italy", "#calendar")
    anna.tap(START, scroll=False)
    anna.sees("Anna", "#notices")
    anna.check("solo-season")
    anna.press("See what to lay out", scroll=False)
    anna.sees("Each driver takes 2 sponsor cards.", "dialog[open]")
    assert anna.api().state["settings"]["season"] == "1961"


def test_a_solo_rally_ends_in_the_record(hand):
    anna = hand().visit("/")
    anna.tap(".game-rallyman [href$=solo]", scroll=False)
    anna.page.fill("#route-0", "J0-J4")
    anna.check("solo-rally")
    anna.tap(START, scroll=False)
    anna.sees("Stage 1", ".heading")
    anna.api().log("tally", car="red", time="3:10")
    anna.press("Play again")
    anna.sees("3:10", "#record")
    anna.check("solo-rally-record")


def test_a_first_game_leads_each_phone_and_can_be_dismissed(hand):
    host = hand().visit("/")
    host.press("First game", scroll=False)
    host.sees("6 more heat cards", "dialog[open]")
    host.check("first-game-box")
    host.press("Next", scroll=False)
    host.tap("[data-guide-ends=box]", scroll=False)
    expect(host.page.locator("#guide-box")).to_be_hidden()
    bo = hand().join(host.page.url, "Bo", "blue")
    bo.press("Skip the guide", scroll=False)
    host.api().join("red").log("start", order=["blue", "red"])
    host.sees("from the front: Bo, Anna", "dialog[open]")
    host.press("Next", scroll=False)
    host.sees("Everyone picks a gear", "dialog[open]")
    host.tap("dialog[open] header [data-close]")
    host.check("first-game-race")
    host.reload()
    host.tap("#guide-round a")
    host.sees("Everyone picks a gear", "dialog[open]")
    bo.sees("USA", ".heading")
    bo.reload()
    expect(bo.page.locator("dialog[open], #guide-round:not([hidden])")).to_have_count(0)


def test_the_pages_and_every_step_fit_the_narrowest_phone_in_french(hand):
    host = hand(width=320, height=568, locale="fr-FR")
    for name, path in (("heat", "/heat/solo"), ("rally", "/rallyman/solo"), ("home", "/")):
        host.visit(path).check(f"solo-fr-{name}")
        assert host.page.evaluate(WORDS_THAT_DO_NOT_FIT) == [], path
    host.tap(".game-heat button")
    host.sees("1 sur 2", "dialog[open]")
    host.api().join("red").log("start")
    for number in range(1, 12):
        host.sees(f"{number} sur 2" if number <= 2 else f"{number - 2} sur 9", "dialog[open]")
        assert host.page.evaluate(WORDS_THAT_DO_NOT_FIT) == [], number
        if number == 6:
            host.check("first-game-fr-step")
        host.tap("#guide .primary", scroll=False)
    expect(host.page.locator("dialog[open], #guide-round:not([hidden])")).to_have_count(0)
