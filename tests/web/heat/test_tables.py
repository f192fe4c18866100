"""Who may do what at a Heat table, its set-up form, and what its screens say."""

import re
from itertools import combinations

import pytest
from pydantic import TypeAdapter
from werkzeug.datastructures import MultiDict

from rules.colours import COLOURS
from rules.heat.board.track import boxed_tracks
from rules.heat.facts import Turned
from rules.heat.game import Championship
from tests.rules.heat_table import EVENTS
from views.heat.maps.corner_picker import COLUMNS, ROWS, SPAN, picker
from views.heat.maps.track_map import LARGE_SIGN, SIGN, picture

CROWDED = {"spaces": 300, "corners": [{"after": after, "limit": 3} for after in range(1, 21)]}
TINY = {"spaces": 10, "corners": [{"after": 10, "limit": 3}]}
each_track = pytest.mark.parametrize(
    "track", [*boxed_tracks(), CROWDED, TINY], ids=lambda track: str(track)[:14]
)


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def with_a_legend(phone, **settings):
    host = phone().open("heat", **settings)
    anna = phone(host.code).join("red")
    host.log("legend", car="blue")
    host.log("start")
    return host, anna


def test_with_corners_only_any_seated_phone_moves_the_legends_and_a_stranger_does_not(phone):
    host, anna = with_a_legend(phone)
    stranger, moves = phone(host.code), []
    for kind, fields in [
        ("legends_round", {}),
        ("legend_blocked", {"car": "blue"}),
        ("correct", {"car": "blue", "space": 3}),
        ("finish", {"car": "blue"}),
    ]:
        assert stranger.refusal(kind, **fields) == (403, "forbidden")
        moves.append(anna.log(kind, **fields)["entry"])
    assert anna.refusal("retire", car="blue") == (403, "forbidden")
    bo = phone(host.code).join("green")
    for entry in reversed(moves):
        bo.log("undo", entry=entry)
    assert host.state["cars"]["blue"]["space"] == 0


def test_in_a_full_race_a_legend_is_still_the_hosts_to_correct(phone):
    _host, anna = with_a_legend(phone, depth="full")
    assert anna.refusal("correct", car="blue", space=3) == (403, "forbidden")


def test_the_odds_are_for_a_cars_own_phone_once_the_host_has_switched_them_on(phone):
    host, anna = with_a_legend(phone)
    bo, asked = phone(host.code).join("green"), "/risk?car=red&corners=2&speed=3&stress=1&boost=true"
    assert (anna.page(asked).status_code, "/risk" in anna.page().text) == (422, False)
    host.log("configure", settings={"odds": True})
    assert "spin 36% 4/11" in words(anna.page(asked))
    assert bo.page(asked).status_code == 403


@pytest.mark.parametrize(("settings", "rounds"), [({"season": "1961"}, 1), ({"garage": True}, 3), ({}, 0)])
def test_the_draft_runs_from_the_back_of_the_grid_without_the_legends(phone, settings, rounds):
    host = phone().open("heat", **settings).join("red").join("blue").join("green")
    host.log("legend", car="white")
    host.log("line_up", order=["blue", "white", "red", "green"])
    picks = ["Clara , Anna , Bo", "Bo , Anna , Clara", "Clara , Anna , Bo"][:rounds]
    found = re.search(r"out (\d+) upgrades.*order: ((?:\w+ , \w+ , \w+ ?)+)", words(host.page()))
    assert (found and (found[1], found[2].strip())) == (("6", " ".join(picks)) if rounds else None)


@pytest.mark.parametrize("depth", ["corners", "full"])
@pytest.mark.parametrize("event", EVENTS)
def test_every_event_has_its_card_and_what_the_app_cannot_see_stays_in_view(phone, event, depth):
    year, number = event.split(".")
    host = phone().open("heat", season=year, depth=depth).join("red")
    for _ in range(int(number) - 1):
        host.log("result", order=["red"])
    card = words(host.page())
    assert f"Season {year} · race {number} of" in card
    rule = re.search(r'<b class="best">([^<]+)</b> <span class="dim">That is up to', host.page().text)
    host.log("start")
    assert rule is None or rule[1] in host.page().text
    assert rule is None or rule[1] in host.page("/screen").text


def set_up(host, **fields):
    form = MultiDict({"depth": "corners", "points": "9 6", "_track": fields.get("track"), **fields})
    return host.client.post(f"/t/{host.code}/setup", data=form)


def test_the_set_up_keeps_a_season_apart_from_a_race_that_is_run_outside_it(phone):
    host = phone().open("heat").join("red")
    set_up(host, track="season-1961", **{"_ours.1": "2", "_press.1": ["3"], "_ours.2": "3"})
    assert host.state["settings"]["season_press"] == [None, [3], []]
    host.log("result", order=["red"])
    set_up(host, track="germany", depth="full", odds="true", _start=host.state["entry"])
    state = host.state
    assert (state["race_settings"]["track"]["id"], state["depth"]) == ("germany", "corners")
    assert (state["settings"]["season"], state["settings"]["odds"]) == ("1961", True)
    host.log("end_race")
    road = {f"road.{at}": "overheat" for at in range(4)}
    set_up(host, track="season-1961", _road="enter", _next="usa", _start=host.state["entry"], **road)
    race = host.state["race_settings"]
    assert (race["event"]["number"], race["press"], race["road"]) == (2, [3], ["overheat"] * 4)


def test_a_drawn_season_needs_four_tracks_and_the_form_keeps_the_choice(phone):
    host = phone().open("heat")
    page = set_up(host, track="season-draw", _pool="true", _tracks=["spain", "japan"])
    assert (page.status_code, "drawn from 4 tracks or more" in page.text) == (422, True)
    assert re.findall(r'name="_tracks" value="(\w+)" checked', page.text) == ["japan", "spain"]


def test_playing_again_begins_the_season_afresh(phone):
    host = phone().open("heat", season="1962", season_press=[[1]]).join("red")
    host.log("result", order=["red"])
    host.log("end")
    season = host.post("again").json["season"]
    assert (season["started"], season["calendar"][0]["press"]) == (0, [1])


@each_track
def test_the_pickers_buttons_lie_on_its_grid_and_clear_of_each_other(track):
    buttons = picker(Championship.set_up({"track": track}, Championship.rulebook)).buttons
    assert all(0 <= button.column <= COLUMNS - SPAN and 0 <= button.row <= ROWS - SPAN for button in buttons)
    assert all(max(abs(a.column - b.column), abs(a.row - b.row)) >= SPAN for a, b in combinations(buttons, 2))


@pytest.mark.parametrize("track", boxed_tracks().values(), ids=list(boxed_tracks()))
@pytest.mark.parametrize("large", [False, True])
def test_no_sign_covers_another_or_the_middle_of_the_road(track, large):
    drawn, radius = picture(track, large=large), LARGE_SIGN if large else SIGN
    signs, road = (
        [complex(*map(int, at.split(","))) for at in each]
        for each in ([s.at for s in drawn.signs], picture(track).spaces.split())
    )
    assert min(abs(a - b) for a, b in combinations(signs, 2)) >= 2 * radius
    assert min(abs(sign - space) for sign in signs for space in road) >= radius


@pytest.mark.parametrize("depth", ["corners", "full"])
def test_an_update_of_a_season_with_nine_cars_stays_under_15_kb(phone, depth):
    host = phone().open("heat", season="1965", depth=depth, draw_road=True, odds=True).join("red")
    for colour in COLOURS[1:]:
        host.log("legend", car=colour)
    for kind, fields in [("line_up", {}), *[("result", {"order": ["red"]})] * 2, ("start", {})]:
        host.log(kind, **fields)
        for view in ("", "?page=screen", "?page=results"):
            assert len(host.page(f"/events{view}").data) <= 15_000, (kind, view)


def test_tokens_entered_for_one_race_of_a_season_are_not_filled_in_for_the_next(phone):
    host = phone().open("heat", season="1964", track="japan", road=["overheat"] * 5).join("red")
    assert 'value="overheat" selected' in host.page("/setup").text
    host.log("result", order=["red"])
    assert 'value="overheat" selected' not in host.page("/setup").text


def test_a_host_who_logs_for_a_car_is_not_told_that_it_is_theirs(phone):
    host = phone().open("heat", depth="full", press=[1])
    anna = phone(host.code).join("red")
    host.log("start")
    host.log("correct", car="red", space=8)
    assert re.search("Your turn .*?You are Anna", words(anna.page()))
    assert "Anna's turn You tap for Anna" in words(host.page())
    assert "7★" in words(anna.page())


def test_turns_that_are_read_from_storage_share_their_equal_parts():
    stored = {"car": "red", "race": 1, "speed": 4, "engine": 6, "spot": {"space": 4}}
    stored |= {"bills": [{"corner": 1, "limit": 3, "owed": 1, "paid": 1}]}
    one, other = (TypeAdapter(Turned).validate_python(stored) for _ in range(2))
    assert (one.spot is other.spot, one.bills is other.bills) == (True, True)
