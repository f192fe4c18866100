"""Heat with engines off: checking corners, one phone for the table, and the Legends' screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.heat.test_corners import LEGENDS, OWN, held, taps
from tests.browser.heat.test_fit import fits
from tests.rules.table import NAMES

SIX = ("red", "blue", "green", "yellow", "black", "silver")
FONT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def on_one_phone(phone, drivers=("red",), legends=(), **settings):
    """The phone hosts, and has every driver's car."""
    host = phone.visit("/").api().open("heat", **{"engines": False, **settings})
    for colour in drivers:
        host.log("join", car=colour, name=NAMES[colour], no_phone=colour != "red")
    for colour in legends:
        host.log("legend", car=colour, name=colour.title())
    host.log("start", order=[*legends, *drivers])
    phone.visit(f"/t/{host.code}").link_is("live")
    return host


def test_a_corner_takes_two_taps_and_a_driver_who_cannot_pay_gets_the_spin(hand):
    anna = hand()
    host = on_one_phone(anna)
    expect(anna.page.locator(".engine, .heat-buttons")).to_have_count(0)
    anna.check("heat-check-empty")
    taps(anna, "#corner-2", "#speed-7")
    anna.sees("Pay 4 heat Speed 7, limit 3. I can't pay that Undo", OWN)
    anna.check("heat-check-pay")
    taps(anna, ".too-much", '#dialog [name=engine][value="2"]')
    anna.check("heat-check-cannot-pay")
    taps(anna, '#dialog [value*="gear=3"]')
    anna.sees("That costs 4 heat, and you have only 2.", OWN)
    expect(anna.page.locator(f"{OWN} .steps li")).to_contain_text(
        ["Pay your 2", "Go back", "2 stress", "1st gear"]
    )
    anna.check("heat-check-spun")
    assert [host.state["cars"]["red"][key] for key in ("engine", "stress", "owes")] == [None, 2, 0]
    taps(anna, f"{OWN} button")
    anna.sees("Pay 4 heat", OWN)


def test_with_no_connection_a_corner_still_gets_its_answer(hand):
    anna = hand()
    on_one_phone(anna)
    taps(anna, "#corner-2", "#speed-5")
    anna.context.set_offline(True)
    anna.link_is("lost")
    for key in ("#corner-4", "#speed-9"):
        anna.tap(key, scroll=False)
    anna.sees("Pay 7 heat", "#verdict")
    assert "2 heat" not in anna.page.inner_text("#view")
    anna.check("heat-offline-pay", settled=False)


def test_six_drivers_share_one_phone_and_finish_on_one_screen(hand):
    phone = hand()
    host = on_one_phone(phone, SIX)
    taps(phone, "#corner-3", "#corner-4", "#speed-5")
    phone.sees("Pay 5 heat", OWN)
    fits(phone, ".picker", OWN, "#race-buttons")
    phone.check("heat-shared-pay")
    taps(phone, ".too-much", '#dialog [name=engine][value="3"]', '#dialog [value*="gear=2"]')
    phone.sees("Go back to the first free space before corner 4", OWN)
    taps(phone, '[href="#finish-order"]', "#finisher-green", "#finisher-black")
    taps(phone, "#finish-order .finish-tools button", "#finisher-red")
    phone.check("heat-finish-order")
    phone.context.set_offline(True)
    for colour in ("silver", "blue", "black", "yellow"):
        phone.tap(f"#finisher-{colour}", scroll=False)
    expect(phone.find("#finisher-black")).to_have_attribute("data-place", "5")
    phone.context.set_offline(False)
    phone.sees("Clara wins")
    assert [car["rank"] for car in host.state["cars"].values()] == [2, 4, 1, 6, 5, 3]


@pytest.mark.parametrize("settings", [{"engines": True}, {"depth": "full"}])
def test_six_drivers_and_their_engines_fit_one_phone(hand, settings):
    phone = hand()
    on_one_phone(phone, SIX, **settings)
    expect(phone.page.locator(".car-chips > a")).to_have_count(6)
    fits(phone, ".car-chips", "form.turn")
    phone.check(f"heat-six-{'-'.join(settings)}")


def test_prices_show_before_the_server_answers_and_with_no_connection(hand):
    anna = hand()
    on_one_phone(anna, engines=True, road=["none", "none", "overheat", "none"])
    held(anna, "**/turn?*")
    anna.tap("#corner-3")
    prices = [anna.page.locator(f"#speed-{speed} small") for speed in (3, 5, 8, 9)]
    assert [price.inner_text() for price in prices] == ["free", "pay 3", "pay 6", "spin"]
    anna.context.set_offline(True)
    anna.link_is("lost")
    anna.tap("#corner-4")
    assert [price.inner_text() for price in prices] == ["pay 1", "pay 6", "spin", "spin"]
    anna.tap("#speed-3")
    anna.tap("#corner-2")
    expect(prices[3]).to_have_text("pay 6", use_inner_text=True)
    expect(anna.page.locator("#speed-16")).to_contain_text("pay 13")


def test_five_legends_take_one_tap_a_round_and_a_corner_hides_none_of_their_moves(hand, server):
    anna, screen = hand(), hand(width=1280, height=720)
    host = on_one_phone(anna, legends=LEGENDS)
    anna.check("heat-legends-before")
    taps(anna, "#next-round", "#next-round")
    rows = anna.page.locator(".legend-move label")
    expect(rows).to_have_count(5)
    assert rows.first.locator("span").evaluate(FONT_SIZE) >= 20
    fits(anna, ".chosen-move", ".legend-move:last-of-type label", ".picker", "#next-round")
    anna.check("heat-legends")
    screen.visit(f"/t/{host.code}/screen").check("heat-legends-screen")
    told = [" ".join(row.split()[1:]) for row in rows.all_inner_texts()]
    expect(screen.page.locator(".order")).to_have_text(told)
    before = host.state["cars"]["silver"]["space"]
    taps(anna, ".legend-move.silver input", ".legend-move.silver .is-full")
    assert host.state["cars"]["silver"]["space"] < before
    anna.sees("Silver moves", ".legend-move.silver")
    taps(anna, "#corner-2")
    fits(anna, "#speeds", ".legend-move:last-of-type label", "#next-round")
    anna.check("heat-legends-speeds")
    taps(anna, "#speed-7")
    fits(anna, OWN, ".legend-move:last-of-type label", "#next-round")
    anna.check("heat-legends-pay")
    taps(anna, ".undo-legends")
    assert host.state["cars"]["silver"]["space"] == before


def test_a_leading_legends_move_shows_only_once_the_cards_are_chosen(hand):
    anna = hand()
    on_one_phone(anna, legends=LEGENDS, depth="full")
    anna.sees("Choose cards", ".cockpit")
    expect(anna.page.locator(".moves")).to_have_count(0)
    anna.check("heat-choose-cards")
    taps(anna, "#reveal")
    anna.sees("Your turn", ".cockpit")
    fits(anna, ".moves", "#confirm")
    anna.check("heat-revealed")
    taps(anna, "#speed-2", "#confirm .primary")
    anna.sees("round 2", ".heading")
    taps(anna, "#speed-3", "#confirm .primary")
    anna.sees("round 3", ".heading")
    assert anna.api().state["cars"]["red"]["space"] == 3


def test_the_set_up_starts_with_checking_corners_and_then_remembers_the_last_choice(hand):
    anna = hand().visit("/heat/new")
    expect(anna.page.locator("[name=depth]:checked")).to_have_value("check")
    anna.check("heat-three-choices")
    anna.tap("[name=depth][value=full]")
    anna.press("Open the table")
    anna.page.fill("#join-name", "Anna")
    anna.tap("#join-red")
    anna.tap('#fill-grid [name=boost][value="2"]')
    anna.check("heat-fill-grid")
    anna.press("Fill the grid to six")
    anna.sees("Start with 6 cars")
    assert [car["name"] for car in anna.api().state["cars"].values()][1:] == [
        name.title() for name in LEGENDS
    ]
    expect(anna.visit("/heat/new").page.locator("[name=depth]:checked")).to_have_value("full")


def test_a_car_in_the_black_legends_close_up_keeps_its_own_lettering(hand):
    anna = hand()
    host = on_one_phone(anna, legends=("black", "green"), legends_deck="table")
    host.log("legends_round", top_speeds={"black": 10, "green": 10})
    expect(anna.find(".legend-move.black .close-up .green")).to_have_css("color", "rgb(17, 20, 26)")
