"""Importing a spreadsheet on a phone: the grid, its questions, and the file that is chosen once."""

import pytest
from playwright.sync_api import expect

from tests.browser.club.test_club import keeping as keeping

POINTS = "Pos,Driver,5.6.2026,12.6.2026,Total\n1,Ida,9,6,15\n2,Max,4,9,13\n3,Hélène Beaumont,6,4,10\n"
FOREIGN = (
    "Liiga 2026\nRata;Nimi;Sija;Kierrokset\nUSA;Ida;1;2\n;Max;2;2\nItalia;Max;1;3\n;Ida;2;3\n;vieras;?;\n"
)


@pytest.fixture
def importing(keeping):
    phone, club = keeping()
    phone.page.goto(f"{phone.page.url}/import")
    return phone, club


def choose(phone, text):
    file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": text.encode()}
    phone.page.set_input_files("[name=file]", file)
    expect(phone.page.locator(".cells")).to_be_visible()


def answered(phone, act):
    with phone.page.expect_response("**/import"):
        act()
    expect(phone.page.locator("#understood[aria-busy]")).to_have_count(0)


def test_a_sheet_of_points_takes_one_answer(importing):
    phone, club = importing
    choose(phone, POINTS)
    phone.sees("Probably points")
    phone.sees("Ida would lead with 15 points.")
    expect(phone.page.locator(".footer .primary")).to_have_count(0)
    phone.check("import-points")
    answered(phone, lambda: phone.tap("#cells label:has([value=points])"))
    phone.sees("All 3 totals match the sheet's own.")
    phone.press("Add 2 results")
    phone.sees("2 results were added.")
    assert club.places[-1] == {"Max": 1, "Ida": 2, "Hélène Beaumont": 3}


def test_a_sheet_in_another_language_with_no_dates_comes_in_through_a_lost_connection(importing):
    phone, club = importing
    choose(phone, FOREIGN)
    phone.check("import-foreign")
    page = phone.page
    for at, role in enumerate(("race", "driver", "place", "ignore")):
        answered(phone, lambda at=at, role=role: page.locator(".cells select").nth(at).select_option(role))
    phone.sees("“?” is not a place")
    answered(phone, lambda: phone.tap(".cells label:has([value='7'])"))
    phone.sees("When was the first?")
    phone.check("import-dates")
    answered(phone, lambda: page.fill("[name=first]", "2026-06-05"))
    phone.context.set_offline(True)
    phone.press("Add 2 results")
    phone.sees("There is no connection")
    phone.context.set_offline(False)
    phone.press("Check the file")
    phone.press("Add 2 results")
    phone.sees("2 results were added.")
    assert [(one["date"], one["title"]) for one in club.state["results"][-2:]] == [
        ("2026-06-05", "USA"),
        ("2026-06-12", "Italia"),
    ]


def test_a_result_gets_half_points_and_a_bonus(keeping):
    phone, club = keeping()
    result = club.state["results"][0]
    phone.page.goto(f"{phone.page.url}/results/{result['id']}")
    phone.tap("#own-points summary")
    phone.page.locator("#own-points [type=text]").first.fill("11")
    phone.page.fill("[name=factor]", "0,5")
    phone.check("own-points")
    phone.press("Save the points")
    phone.sees("+5.5")
