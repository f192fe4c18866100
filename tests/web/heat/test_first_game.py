"""A first game: its one tap, and what its guide says."""

import re

import pytest


@pytest.fixture
def host(phone):
    found = phone()
    found.code = found.client.post("/heat/first-game").location.removeprefix("/t/")
    return found


def step(player, number=""):
    return " ".join(
        re.sub("<.*?>", " ", player.page(f"/guide?step={number}", **{"HX-Request": "1"}).text).split()
    )


def guide(player):
    return " ".join(step(player, number) for number in range(1, 12))


def test_one_tap_opens_one_lap_of_the_usa_with_no_modules(host):
    settings = host.state["settings"]
    assert (host.state["phase"], settings["track"]["id"], settings["laps"]) == ("lobby", "usa", 1)
    assert not any(settings[name] for name in ("weather", "road", "draw_road", "press", "garage", "season"))


def test_a_double_tap_opens_one_table(host):
    tables = {host.client.post("/heat/first-game", data={"_once": "a"}).location for _ in range(2)}
    assert len(tables) == 1


def test_what_to_take_from_the_box_follows_the_set_up(host):
    assert "6 more heat cards 3 stress cards" in step(host)
    host.log("configure", settings={"heat": 4, "stress": 1})
    assert "4 more heat cards 1 stress card" in step(host)
    assert "Put 4 heat face up" in step(host, 2)


def test_each_seated_phone_is_offered_the_box_and_then_the_round(host, anna, bo, phone):
    assert "guide-box" in anna.page().text
    assert "guide-" not in phone(host.code).page().text
    host.log("start", order=["blue", "red"])
    assert "guide-round" in anna.page().text
    assert "Put the cars on the grid The grid, from the front: Bo, Anna." in step(anna)
    assert "The first corner&#39;s limit is 7." in guide(anna)


@pytest.mark.parametrize(
    ("settings", "told"),
    [({}, "t pay that"), ({"engines": True}, "Tap Cool or Boost"), ({"depth": "full"}, "After every turn")],
)
def test_the_guide_names_only_the_taps_that_this_race_has(host, anna, settings, told):
    host.log("start", settings=settings)
    words = guide(anna)
    taps = ("t pay that", "Tap Cool or Boost", "After every turn", "Cards chosen")
    assert [tap for tap in taps if tap in words] == [told]


@pytest.mark.parametrize(("asked", "shown"), [("0", 1), ("99", 2), ("x", 1)])
def test_a_step_that_does_not_exist_gives_the_nearest(host, asked, shown):
    assert f"{shown} of 2" in step(host, asked)


def test_each_part_counts_its_own_steps_and_the_drawing_has_the_first_corners_limit(host, anna):
    host.log("start")
    assert "Setting up, 2 of 2" in step(anna, 2)
    assert "First round, 1 of 9" in step(anna, 3)
    assert re.search(r"corner line\? 7 .* limit is 7\.", step(anna, 9))


def test_the_guide_is_only_for_the_first_race(host, anna):
    host.log("start")
    anna.log("finish")
    host.log("start")
    assert "guide" not in anna.page(**{"HX-Request": "1"}).text + anna.page("/menu").text
    host.log("end", override=True)
    assert host.post("again").json["settings"]["first_game"] is False


@pytest.mark.parametrize("module", [{"weather": "draw"}, {"garage": True}, {"season": "1961"}])
def test_a_module_puts_the_guide_away_since_it_would_be_wrong(host, module):
    host.log("configure", settings=module)
    assert "guide-box" not in host.page().text


def test_no_other_table_loads_or_offers_the_guide(host, phone):
    assert "first-game.css" in host.page().text
    other = phone().open("heat").join("red")
    assert not re.search("first-game|guide|solo", other.page().text + other.page("/menu").text)
