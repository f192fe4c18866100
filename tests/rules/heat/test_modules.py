from collections import Counter

import pytest

from rules.heat.decide import legends
from rules.heat.facts import LegendMoved
from tests.rules.heat_table import HeatTable


@pytest.mark.parametrize(
    ("track", "space", "top_speed", "boost", "stops"),
    [
        ("italy", 16, 15, 0, 21),  # past the line: limit 3 with its token, and diamond 2
        ("italy", 11, 18, 0, 16),  # before the line: printed number 3
        ("italy", 15, 10, 5, 18),
        ("usa", 13, 15, 5, 33),
        ("usa", 130, 12, 2, 144),  # no corner left
        ("great_britain", 29, 19, 0, 37),  # stops before a second line
        ("great_britain", 30, 19, 0, 39),  # unless it stands on a chevron
        ("netherlands", 8, 19, 0, 16),
        ("netherlands", 9, 19, 0, 17),  # a double chevron
    ],
)
def test_a_legend_moves_by_the_next_corner(track, space, top_speed, boost, stops):
    settings = HeatTable(
        start=False, track=track, road=[None, "limit_up", None] if track == "italy" else []
    ).game.settings
    assert legends.destination(settings, space, top_speed, boost) == stops


def test_the_worked_legend_moves():
    track = {"spaces": 60, "corners": [{"after": 19, "limit": 3, "legend_line_after": 14}]}
    settings = HeatTable(start=False, track=track).game.settings
    assert (legends.destination(settings, 5, 15, 0), legends.destination(settings, 15, 11, 0)) == (17, 18)
    assert [legends.diamond(speed) for speed in legends.TOP_SPEEDS] == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3]


def against_a_legend(cars=("red",), **settings):
    table = HeatTable(cars, start=False, **settings)
    table.log("legend", car="black")
    table.log("start", order=["red", "black", *cars[1:]])
    return table


def test_legends_go_back_with_the_turn_that_set_them_off_and_draw_the_same_again():
    table = against_a_legend()
    before = table.game
    turn = table.log("turn", car="red", gear=1, speed=1)
    after = table.column("space")
    assert [move.round for move in table.game.race.instructions] == [1]
    assert table.refuses("undo", entry=turn + 1) == ("invalid", "undo_the_cause")
    table.log("undo", entry=turn)
    assert table.game == before
    table.turn(speed=1)
    assert table.column("space") == after


def test_legends_stay_when_a_driver_has_moved_since():
    table = against_a_legend(("red", "blue"))
    turn = table.log("turn", car="red", gear=1, speed=1)
    table.turn("blue", speed=1)
    legend = table.car("black")["space"]
    table.log("undo", entry=turn)
    assert (table.car("black")["space"], table.car()["space"], table.state["next"]) == (legend, 0, "red")


def test_legends_go_back_when_only_a_retirement_has_come_since():
    table = against_a_legend(("red", "blue"))
    turn = table.log("turn", car="red", gear=1, speed=1)
    table.log("retire", car="blue")
    table.log("undo", entry=turn)
    assert (table.car("black")["space"], table.state["round"], table.state["next"]) == (0, 1, "red")


def test_a_legend_draws_every_top_speed_once_in_ten_rounds_and_finishes_alone():
    table = against_a_legend()
    table.log("retire", car="red")
    draws = [entry.fact.top_speed for entry in table.game_log.entries if isinstance(entry.fact, LegendMoved)]
    assert sorted(draws[:10]) == list(range(10, 20))
    assert (table.state["phase"], table.car("black")["rank"]) == ("between", 1)


def test_a_table_can_turn_the_legends_cards_itself():
    table = against_a_legend(legends_deck="table")
    table.turn(speed=1)
    assert table.state["next"] == "black"
    table.log("legend_move", car="black", top_speed=18)
    assert table.car("black")["space"] == 9


@pytest.mark.parametrize(
    ("weather", "engine", "stress"),
    [("sun", 3, 3), ("cloud", 6, 2), ("rain", 3, 3), ("storm", 6, 4), ("fog", 7, 3), ("snow", 5, 3)],
)
def test_weather_changes_the_set_up(weather, engine, stress):
    table = HeatTable(weather=weather)
    assert (table.car()["engine"], table.game.race.settings.stress_cards) == (engine, stress)


def in_sector(token, weather=None):
    table = HeatTable(road=[token, None, None, None], weather=weather)
    table.put(space=14, engine=1)
    table.put("blue", space=16)
    return table


@pytest.mark.parametrize(
    ("token", "weather", "space"),
    [("slipstream", None, 18), ("weather", "sun", 19), ("weather", "storm", 19), (None, "sun", 17)],
)
def test_a_sector_can_lengthen_the_slipstream(token, weather, space):
    assert in_sector(token, weather).turn(speed=1, slipstream=True).spot.space == space


def test_a_sector_can_change_cooling_boost_and_slipstream():
    turn = {"car": "red", "gear": 1, "speed": 1}
    assert in_sector("weather", "fog").refuses("turn", **turn, slipstream=True)[1] == "slipstream_in_fog"
    assert in_sector("weather", "cloud").refuses("turn", **turn, cooldown=1)[1] == "cooling_in_cloud"
    assert in_sector("weather", "rain").turn(speed=1, cooldown=4).effects == ("rain",)
    assert in_sector("free_boost").turn(speed=1, boost=3).engine_after == 1


def test_a_press_corner_with_a_token_pays_two_and_earns_a_sponsor():
    table = HeatTable(depth="corners", road=[None, "limit_up", None, None], press=[2])
    turn = table.turn(corners=[2], speed=6)
    assert (turn.paid, turn.sponsors, turn.bills[0].token) == (2, 1, "limit_up")
    assert table.turn(corners=[2], speed=5, adjust=-1).sponsors == 0
    assert table.turn(corners=[2], speed=1, slipstream=True).sponsors == 1
    assert table.turn(corners=[2], speed=12).sponsors == 0


@pytest.mark.parametrize(("lands_on", "sponsors"), [(11, 1), (12, 1), (13, 0)])
def test_a_press_corner_earns_a_sponsor_only_if_the_slipstream_itself_crosses_it(lands_on, sponsors):
    table = HeatTable(press=[1])
    table.put(space=10)
    table.put("blue", space=lands_on)
    assert table.turn(speed=lands_on - 10, slipstream=True).sponsors == sponsors


def test_a_chicane_shares_its_token_and_its_sector_starts_after_both_lines():
    table = HeatTable(track="japan", road=["overheat", None, None, None, None])
    table.put(space=9, gear=2)
    assert [bill.owed for bill in table.turn(gear=2, speed=5).bills] == [2, 2]
    settings = HeatTable(
        start=False, track="japan", road=["free_boost", None, None, None, None]
    ).game.settings
    assert [settings.sector(space).free_boost for space in (10, 12, 13, 18, 19)] == [
        False,
        False,
        True,
        True,
        False,
    ]


def test_a_downshift_on_a_flooded_space_costs_one_more():
    table = HeatTable(track="japan")
    table.put(space=6, gear=3)
    assert table.turn(gear=1, speed=1).engine_after == 7 - 2


def test_garage_cards_add_speed_or_only_distance():
    table = HeatTable()
    table.put(space=28, gear=3, engine=4)
    turn = table.turn(
        gear=3, speed=4, extra_speed=2, extra_move=1, adjust=1, heat_cost=1, extra_cooling=1, cooldown=1
    )
    assert (turn.total_speed, turn.paid, table.shows("red", "space", "engine")) == (6, 2, (35, 2))


def test_the_app_draws_from_twelve_tokens_and_none_for_a_chicanes_second_line():
    race = HeatTable(track="spain", weather="draw", draw_road=True).game.race
    assert race.settings.weather != "draw"
    assert [at for at, token in enumerate(race.settings.road, 1) if token is None] == [4, 10]
    assert max(Counter(race.settings.road).values()) == 2


def test_the_worked_championship():
    table = HeatTable(("yellow", "blue", "green", "red"), depth="corners")
    for car in ("red", "yellow", "green", "blue"):
        table.log("finish", car=car)
    table.log("result", order=["green", "red", "yellow", "blue"])
    table.log("start", settings={"track": "italy", "heat": 5, "points": [2, 1]})
    assert (table.column("points"), table.state["order"]) == (
        [10, 6, 13, 15],
        ["red", "green", "yellow", "blue"],
    )
    assert (table.state["race"], table.car()["engine"]) == (3, 5)
    for car in ("green", "blue", "yellow", "red"):
        table.log("finish", car=car)
    assert (table.column("points"), list(table.game.standings)[:2]) == ([10, 7, 15, 15], ["green", "red"])
