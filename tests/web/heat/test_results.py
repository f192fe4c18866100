"""The podium, the points and the highlights. In the USA the limits are 7, 3, 3 and 2."""

import html
import re

import pytest

from tests.web.heat.test_tables import words

CARS = ["red", "blue", "green"]


@pytest.fixture
def racing(phone):
    def start(cars=CARS, **settings):
        host = phone().open("heat", **settings)
        for car in cars:
            host.join(car)
        host.log("start", order=cars)
        return host

    return start


def finish(host, cars=CARS):
    for car in cars:
        host.log("finish", car=car)


def highlights(host):
    found = re.findall(
        r'<li class="panel">\s*<small>(.*?)</small>\s*<b>(.*?)</b>', host.page("/results").text
    )
    return {title: html.unescape(told) for title, told in found}


def test_a_single_race_is_not_a_championship_until_a_second_one_starts(racing):
    host = racing()
    finish(host)
    for page in ("", "/results", "/screen"):
        assert "Championship" not in host.page(page).text
        assert "Anna 9 points" in words(host.page(page))
    host.log("result", order=["blue"])
    assert all("Championship" in words(host.page(page)) for page in ("", "/results", "/screen"))


def test_the_big_screen_shows_a_seasons_podium_points_and_next_race(racing):
    host = racing(season="1961")
    assert "qr.svg" not in host.page("/screen").text
    finish(host)
    screen = words(host.page("/screen"))
    for part in ("Anna wins!", "Championship Points 1 Anna 9 2 Bo 6 3 Clara 4", "race 2 of 3 USA"):
        assert part in screen


def test_the_highlights_count_only_what_was_paid_and_not_undone(racing):
    host = racing()
    host.log("turn", car="red", corners=[2], speed=6)
    host.log("turn", car="red", corners=[3], speed=5)
    host.log("turn", car="blue", corners=[2], speed=7)
    host.log("turn", car="green", corners=[2], speed=12, gear=4, paid=3)
    host.log("undo", entry=host.log("turn", car="blue", corners=[4], speed=9, gear=3)["entry"])
    finish(host)
    assert highlights(host) == {
        "Boldest corner": "Bo: speed 7, limit 3",
        "No spin logged": "Anna and Bo",
        "Most heat paid at corners": "Anna: 5 heat",
    }


def test_a_recheck_changes_the_boldest_corner_and_a_missed_spin_is_a_spin(racing):
    host = racing()
    slower = host.log("turn", car="red", corners=[2], speed=9)["entry"]
    spun = host.log("turn", car="blue", corners=[2], speed=8)["entry"]
    host.log("turn", car="green", corners=[2], speed=5)
    host.log("amend", entry=slower, speed=4, apply=True)
    host.log("amend", entry=spun, speed=10)
    finish(host)
    found = highlights(host)
    assert (found["Boldest corner"], found["No spin logged"]) == ("Clara: speed 5, limit 3", "Anna and Clara")


def test_a_tie_names_everyone_or_is_left_out(racing):
    cars = [*CARS, "yellow"]
    host = racing(cars)
    for car, corner, speed in (("red", 1, 9), ("blue", 2, 5), ("green", 4, 4)):
        host.log("turn", car=car, corners=[corner], speed=speed)
    finish(host, cars)
    assert highlights(host)["Boldest corner"] == "Anna, Bo and Clara: 2 over the limit"
    host.log("turn", car="yellow", corners=[3], speed=5, race=1, override=True)
    assert highlights(host) == {}


def test_a_driver_who_tapped_nothing_is_not_said_to_have_had_no_spin(racing):
    host = racing()
    host.log("turn", car="red", corners=[2], speed=12, gear=4)
    host.log("turn", car="blue", corners=[2], speed=3)
    finish(host)
    assert highlights(host)["No spin logged"] == "Bo"


@pytest.mark.parametrize(
    ("skips", "titles"),
    [(False, ["Not one spin", "Fastest turn without a spin"]), (True, ["No spin logged"])],
)
def test_only_a_race_with_every_turn_logged_knows_who_never_spun_and_who_was_fastest(racing, skips, titles):
    host = racing(["red", "blue"], depth="full", heat=1)
    host.log("turn", car="red", gear=2, speed=9)
    host.log("turn", car="blue", gear=2, speed=8)
    host.log("turn", car="red", gear=3, speed=13)
    host.log("skip", car="blue") if skips else host.log("turn", car="blue", gear=1, speed=1)
    host.log("end_race")
    found = highlights(host)
    assert list(found) == [*titles, "Most heat paid at corners"]
    assert [found[title] for title in titles] == ["Bo", "Anna: speed 9"][: len(titles)]
