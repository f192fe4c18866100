"""What the shared pages lead with: the home page, the host's seat, the podium and the big screen."""

import re

import pytest


def text_of(page):
    return " ".join(re.sub(r"(?s)<[^>]*>", " ", page.text).split())


def rally_with_times(host, **gear_by_car):
    for car in gear_by_car:
        host.join(car)
    host.log("start", order=list(gear_by_car))
    for car, gear in gear_by_car.items():
        host.log("tally", car=car, cards={str(gear): 1})
    return host


@pytest.mark.parametrize(
    ("page", "link"),
    [("/tools", "/heat/corner"), ("/tools", "/rallyman/odds"), ("/tools", "/import?"), ("/clubs", "/clubs")],
)
def test_tools_clubs_and_import_are_one_tap_below_the_home_page(phone, page, link):
    client = phone().client
    assert f'href="{page}"' in client.get("/").text
    assert re.search(rf'(href|action)="{re.escape(link)}', client.get(page).text)


def test_the_hosts_own_seat_is_not_folded_away(phone):
    assert '<section id="own-car"' in phone().open().page().text


@pytest.mark.parametrize(
    ("gears", "headline"),
    [({"red": 3, "blue": 4}, "Bo wins!"), ({"red": 4, "blue": 4}, "Anna and Bo share the win!")],
)
def test_the_big_screen_names_the_winners(phone, gears, headline):
    assert headline in text_of(rally_with_times(phone().open(stages=1), **gears).page("/screen"))


def test_results_lead_with_the_podium_and_share(phone):
    page = rally_with_times(phone().open(stages=1), red=3, blue=4).page("/results").text
    assert page.index('class="podium"') < page.index("data-share") < page.index("<table")


def test_the_qr_code_shrinks_to_a_line_once_racing_starts(phone):
    host = phone().open().join("red")
    assert "qr.svg" in host.page("/screen").text
    host.log("start")
    screen = host.page("/screen")
    assert "qr.svg" not in screen.text
    assert f"{host.code[:3]} {host.code[3:]}" in text_of(screen)


def test_a_big_screen_is_dark_until_its_viewer_chooses_light(phone):
    host = phone().open()

    def is_dark(page):
        return bool(re.search(r'<html[^>]*class="dark"', host.page(page).text))

    assert (is_dark("/screen"), is_dark("")) == (True, False)
    host.client.post("/screen-theme", data={"theme": "light"})
    assert (is_dark("/screen"), "light-theme.css" in host.page("/screen").text) == (False, True)
    host.client.post("/screen-theme", data={"theme": "dark"})
    assert is_dark("/screen")
