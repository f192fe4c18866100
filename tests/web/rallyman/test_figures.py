"""The odds and the best line are worked out for the situation that the driver is in."""

import re
from html import unescape

import pytest

from tests.web.rallyman.test_pace_notes import FRAGMENT, words


def rally(phone, **settings):
    anna = phone().open(**settings).join("red")
    anna.log("start")
    return anna


@pytest.mark.parametrize(
    ("secured", "odds"),
    [
        ("", "Crash: 3.7%. On average"),
        ("1", "Crash: 0%. That is with the riskiest die secured."),
        ("3", "Crash: 0%. Every die is secured."),
    ],
)
def test_a_secured_die_is_not_rolled(phone, secured, odds):
    anna = rally(phone, edition="gt", odds=True)
    anna.log("turn", gear=3, rolled=6)
    assert odds in words(anna.page(f"/dice?car=red&dice=3+4+5&secured={secured}", **FRAGMENT))


def test_securing_leaves_the_safest_dice_to_roll_also_in_the_next_dies_odds(phone):
    """3 4 5 C without a gear die is 1/3 × 1/3 × 1/6. With the 6 it is three gear dice and a coast."""
    anna = rally(phone, edition="gt", odds=True)
    anna.log("turn", gear=3, rolled=6)
    pad = words(anna.page("/dice?car=red&dice=3+4+5+C&secured=1", **FRAGMENT))
    assert ("Crash: 1.9%." in pad, "6 7.4%" in pad) == (True, True)


def test_the_odds_say_that_they_leave_out_rolls_skipped_with_tokens(phone):
    anna = rally(phone, odds=True)
    anna.log("turn", gear=3, rolled=3)
    assert "if you roll every die" in words(anna.page("/dice?car=red&dice=3+4+5&spent=1", **FRAGMENT))


def best_line(anna, road):
    (link,) = re.findall(r'href="(/rallyman/plan[^"]+)"', anna.page("/results").text)
    return anna.client.get(f"{unescape(link)}&road={road}")


def test_the_best_line_of_a_wet_table_is_for_the_wet_and_leads_back_to_its_results(phone):
    anna = rally(phone, edition="gt", weather="wet")
    page = best_line(anna, "........1........")
    assert "0:40 in" in words(page)
    assert f'href="/t/{anna.code}/results" aria-label="Back"' in page.text


def test_the_best_line_follows_a_change_of_weather(phone):
    anna = rally(phone, edition="gt")
    assert "0:35 in" in words(best_line(anna, "........1........"))
    anna.log("turn", crash=True, weather_change=True)
    assert "Wet · Asphalt tyres" in words(best_line(anna, "........1........"))


def test_the_best_line_uses_the_tables_own_cards_and_dice_until_the_edition_is_changed(phone):
    anna = rally(phone, cards=[55, 44, 33, 22, 11], dice={"asphalt": {"coast": 0}})
    page = best_line(anna, "......")
    assert "0:22 in 2 turns" in words(page)
    kept = dict(re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page.text))
    for edition, time in (("2009", "0:22"), ("dirt", "0:10")):
        again = anna.client.get("/rallyman/plan", query_string=kept | {"edition": edition, "road": "......"})
        assert f"{time} in" in words(again)


def test_the_way_back_is_a_table_or_the_tools_page(phone):
    assert 'href="/tools" aria-label="Back"' in phone().client.get("/rallyman/plan?table=//a.example").text
