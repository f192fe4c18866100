"""Every stepper and field does something, and a narrow phone hides nothing that matters."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens import OPEN_DIALOG

FIELDS = "input:is([type=number], [type=text]), select"
OUTCOME = """(form) => [...form.querySelectorAll(".verdict, .effect, .lines, .odds, .pad, .footer, .fault")]
  .map((part) => part.textContent).join("|")"""


def exercised(hand, scope, outcome):
    """Change each field of a form in turn, see its outcome change, and put it back. Gives their names."""
    hand.page.evaluate("document.querySelectorAll('details').forEach((more) => { more.open = true; })")
    fields = hand.page.locator(scope).locator(FIELDS).locator("visible=true")
    names = fields.evaluate_all("all => all.map((field) => field.name)")
    for name in dict.fromkeys(names):
        field = hand.page.locator(f'{scope} [name="{name}"]').first
        steppers = hand.page.locator(f'{scope} .stepper:has([name="{name}"]) [data-step="1"]')
        before, value = outcome(), field.input_value()
        is_select = field.evaluate("field => field.tagName") == "SELECT"
        if steppers.count():
            steppers.first.click()
        elif is_select:
            field.select_option(index=(field.evaluate("field => field.selectedIndex") + 1))
        else:
            field.fill(str(int(value or 100) + 1) if (value or "0").isdigit() else f"{value} 1")
        assert field.input_value() not in (value, ""), name
        hand.until(lambda before=before: outcome() != before, name)
        field.select_option(value) if is_select else field.fill(value)
        hand.until(lambda before=before: outcome() == before, f"{name}, put back")
    return set(names)


def shown(hand, form):
    return lambda: hand.page.locator(form).first.evaluate(OUTCOME)


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("/rallyman/corner", {"shortcut", "dirt"}),
        ("/rallyman/odds?dice=1,2,3,4,5,G", {f"faces.{at}" for at in range(6)}),
        ("/heat/corner?speed=9&limits=6&engine=6", {"engine", "adjust", "limits.1"}),
    ],
)
def test_every_field_of_a_check_changes_its_answer(hand, path, names):
    phone = hand().visit(path)
    assert exercised(phone, "form", shown(phone, "form")) == names


@pytest.mark.parametrize(
    ("game", "settings", "dialogs"),
    [
        ("rallyman", {"edition": "dirt"}, ["corner?car=red", "entry?entry=4"]),
        ("heat", {"depth": "full"}, ["correct?car=red", "entry?entry=5"]),
    ],
)
def test_every_field_of_a_dialog_changes_what_it_shows(driving, game, settings, dialogs):
    anna, host = driving(game, shared_scoring=True, **settings)
    if game == "heat":
        host.log("correct", car="red", space=30)
        host.log("turn", car="red", gear=1, speed=5, paid=1)
    else:
        host.log("tally", car="red", cards={"1": 2})
    for panel in dialogs:
        anna.page.evaluate(OPEN_DIALOG, f"/t/{host.code}/{panel}")
        anna.find("#dialog form :is(.effect p, .lines)").wait_for()
        assert exercised(anna, "#dialog form", shown(anna, "#dialog form")), panel
        anna.page.keyboard.press("Escape")


def test_every_stepper_of_a_heat_turn_changes_its_verdict(driving):
    anna, host = driving("heat", depth="full", garage=True)
    host.log("correct", car="red", space=30, engine=5)
    host.log("correct", car="blue", space=35)
    for step in ("#speed-4", "[name=slipstream]", ".more"):
        anna.tap(step)
        anna.settled()
    assert len(exercised(anna, "#more", shown(anna, "#more"))) == 7


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_every_field_of_the_set_up_is_saved(hand, game):
    host = hand().visit("/")
    api = host.api().open(game)
    host.visit(f"/t/{api.code}/setup")

    def saved():
        form = host.page.evaluate("new URLSearchParams(new FormData(document.forms[0])).toString()")
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        assert api.client.post(f"/t/{api.code}/setup", content=form, headers=kind).status_code == 303
        return api.state["settings"]

    assert len(exercised(host, "form", saved)) > 4


def test_backspacing_a_figure_keeps_the_odds_page_and_an_illegal_line_is_named(hand):
    phone = hand().visit("/rallyman/odds?dice=3,5&tyres=snow")
    phone.sees("No car may roll this line. Gear 5 is more than one step from gear 3.")
    phone.press("How many sides of each die")
    phone.page.fill('[name="faces.3"]', "")
    phone.sees("this must be a whole number")
    expect(phone.page.locator(".line .die")).to_have_text(["3", "5"])
    expect(phone.page.locator("[name=tyres][value=snow]")).to_be_checked()
    expect(phone.page.locator('[name="faces.3"]')).to_have_value("")


def test_a_narrow_phone_keeps_the_total_the_clock_and_the_keys(hand):
    phone = hand(width=320, height=568).visit("/")
    host = phone.api().open(edition="dirt", stages=6).join("red", "Anna Mortensen").join("blue")
    host.log("start")
    host.log("turn", car="red", gear=3)
    phone.visit(f"/t/{host.code}").check("narrow-scorer")
    for _ in range(5):
        for car in ("red", "blue"):
            host.log("tally", car=car, time=640)
        host.log("start")
    phone.visit(f"/t/{host.code}/results")
    expect(phone.find(".course tbody td:last-child")).to_be_in_viewport(ratio=0.99)
    phone.check("narrow-results")

    host.open(odds=True).join("red").log("start")
    host.log("turn", gear=3)
    phone.visit(f"/t/{host.code}?mode=dice").tap('[data-die="3"]')
    phone.settled()
    expect(phone.find(".clock")).to_be_in_viewport(ratio=0.99)
    phone.check("narrow-dice")


def test_a_narrow_phone_shows_a_long_moves_landing_and_the_line_among_the_nudges(hand):
    phone = hand(width=320, height=568).visit("/")
    host = phone.api().open("heat", depth="full").join("red")
    host.log("start")
    host.log("correct", car="red", gear=4, space=16)
    phone.visit(f"/t/{host.code}").tap("#speed-16", scroll=False)
    expect(phone.find(".track .landing")).to_be_in_viewport(ratio=0.99)
    keys = [key.bounding_box() for key in phone.page.locator("#speeds span").all()]
    assert all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(keys) if a["y"] == b["y"])
    phone.check("narrow-heat")
    phone.tap(".more")
    phone.sees("0", "#nudge .before-line")
    phone.check("narrow-nudges")


def test_no_page_is_a_dead_end(hand, server):
    phone = hand().visit("/heat/tracks?_corners=9&name=Ours&first=3")
    phone.press("Save the track")
    expect(phone.find(".fault")).to_be_in_viewport(ratio=0.99)
    phone.visit("/").press("Tools")
    phone.page.set_input_files("[name=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": b"no"})
    phone.tap('button:text-is("Import")')
    phone.sees("not a table exported")
    phone.tap('[aria-label="Back"]')
    phone.press("English")
    phone.press("Dansk")
    phone.sees("Værktøjer")
    host = server.phone().open()
    phone.visit(f"/t/{host.code}/screen").tap(".way-back", scroll=False)
    phone.sees(host.code, ".heading")
