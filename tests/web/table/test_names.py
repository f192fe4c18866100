import html
import re
import time
from datetime import date, datetime

import pytest

from tests.web.table.test_corrections import words
from views.words.days import local_day

ARABIC = "مريم"


def copied(host):
    return html.unescape(
        re.search(r"<textarea[^>]*>(.*?)</textarea>", host.page("/results").text)[1]
    ).splitlines()


def test_drivers_who_share_a_name_are_told_apart(host, owner):
    host.log("configure", settings={"stages": 1})
    host.join("red", "Anna").join("blue", "anna").log("start")
    host.log("tally", car="red", time=100)
    assert (
        "Anna (rød) er"
        in host.client.post(
            f"/t/{host.code}/actions",
            json={"kind": "finish", "car": "red"},
            headers={"Accept-Language": "da"},
        ).text
    )
    host.log("tally", car="blue", time=110)
    assert copied(host)[1:] == ["1. Anna (red) 1:40 (1:40)", "2. anna (blue) 1:50 +0:10 (1:50)"]
    assert "Anna (red) 1 1 1 anna (blue) 1 0 1" in words(owner.client.get("/owner"))
    assert host.state["cars"]["red"]["name"] == "Anna"


def test_a_name_that_is_taken_is_asked_about_even_at_a_locked_table(host, anna, phone):
    host.post("lock", locked=True)
    assert phone(host.code).refusal("join", car="red", name="ANNA", namesake=False) == (409, "stale")


@pytest.mark.parametrize("names", [("Mara", "Maja"), ("Anna", "Anna", "Ann"), ("Bo", "Bob", "bo", "B")])
def test_no_two_cars_on_the_track_have_the_same_letters(phone, names):
    host = phone().open("heat", depth="full")
    for colour, name in zip(("red", "blue", "black", "green"), names, strict=False):
        host.join(colour, name)
    host.log("start")
    letters = re.findall(r'class="car [^>]*>\s*<circle[^>]*/><text>([^<]+)<', host.page("/screen").text)
    assert len({mark.upper() for mark in letters}) == len(names)


def test_a_name_that_is_written_from_the_right_leaves_the_figures_after_it_alone(host):
    host.join("red", ARABIC).log("start")
    host.log("tally", time=100)
    assert copied(host)[1] == f"1. \u2068{ARABIC}\u2069 1:40 (1:40)"
    log = host.page("/log").text
    assert log.count(ARABIC) == log.count(f"\u2068{ARABIC}\u2069") > 0
    assert f",{ARABIC}," in host.page("/export.csv").text


def test_the_log_keeps_each_entry_with_the_driver_who_made_it(host):
    host.log("join", car="red", name="Mara", no_phone=True)
    host.log("rename", car="red", name="Maja")
    host.log("undo", entry=1)
    host.log("join", car="red", name="Cleo", no_phone=True)
    host.log("rename", car="red", name="Clea")
    lines = re.findall(
        r'<b class="who red">([^<]+)</b>\s*(?:<s>)?([^<]+)', host.page("/log").text.partition("<ol")[2]
    )
    assert [(name, what.strip()) for name, what in lines][:5] == [
        ("Cleo", "changes name to Clea"),
        ("Clea", "joins"),
        ("Maja ·", "undone: joins"),
        ("Mara", "changes name to Maja"),
        ("Maja", "joins"),
    ]


def test_the_log_has_headings_and_turns_and_narrows_to_a_driver_and_a_stage(host, anna, bo, started):
    for driver in (anna, anna, bo):
        driver.log("turn", gear=2)
    host.log("start", override=True)
    anna.log("turn", gear=5)
    assert re.findall(r"<h2>([^<]+)</h2></li>", host.page("/log").text) == ["Stage 2", "Stage 1", "Lobby"]
    narrowed = words(host.page("/log?car=red&in=1"))
    assert (re.findall(r"Turn \d", narrowed), "gear 5" in narrowed) == (["Turn 2", "Turn 1"], False)


def test_results_copied_in_the_first_stage_or_race_say_how_it_stands(phone, host, anna, bo, started):
    anna.log("turn", gear=2)
    (date,) = re.findall(r"</h1><p>(\w+ \d+, \d{4})</p>", host.page("/results").text)
    assert copied(host) == [
        f"Rallyman · {date}",
        "Stage 1 so far:",
        "Anna 0:40 (1 turn)",
        "Bo 0:00 (0 turns)",
    ]
    heat = phone().open("heat").join("red")
    heat.log("start")
    assert copied(heat) == [f"Heat (USA) · {date}", "Race 1 so far:", "Anna"]


def test_a_driver_who_is_out_is_marked_and_is_not_on_the_podium(phone):
    host = phone().open(stages=2, retirement="out").join("red").join("blue")
    host.log("start")
    for car in ("red", "blue"):
        host.log("tally", car=car, time=40)
    host.log("start")
    host.log("retire", car="blue")
    host.log("tally", car="red", time=50)
    podium = re.search(r'(?s)class="podium">.*?</ol>', host.page().text)[0]
    assert ("Anna" in podium, "Bo" in podium, copied(host)[2]) == (True, False, "2. Bo out (0:40 + –)")


def test_a_day_is_the_phones_or_else_the_servers(monkeypatch, request):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        late = datetime(2026, 3, 7, 2, 30)
        zones = ("Europe/Copenhagen", "UTC", "", "No/Where", "../../etc/passwd")
        assert [local_day(late, zone) for zone in zones] == [date(2026, 3, 7)] * 2 + [date(2026, 3, 6)] * 3
