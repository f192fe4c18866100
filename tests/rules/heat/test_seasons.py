from itertools import permutations

import pytest

from rules.refusal import Refusal
from tests.rules.heat_table import EVENTS, HeatTable

FOUR = ("red", "blue", "green", "yellow")
USUAL = [9, 6, 4, 3, 2, 1]
#: Each printed race's track, laps, heat, stress, sponsor cards and press corners.
CALENDAR = {
    "1961.1": ("great_britain", 2, 6, 3, 2, [1]),
    "1961.2": ("usa", 2, 6, 3, 1, [2]),
    "1961.3": ("italy", 2, 6, 3, 1, [3]),
    "1962.1": ("italy", 3, 7, 3, 2, [2]),
    "1962.2": ("great_britain", 3, 6, 3, 1, [3, 5]),
    "1962.3": ("france", 2, 6, 3, 1, [3]),
    "1963.1": ("usa", 2, 6, 3, 3, [1]),
    "1963.2": ("great_britain", 2, 6, 3, 1, [2, 4]),
    "1963.3": ("france", 2, 4, 2, 1, [4]),
    "1963.4": ("italy", 3, 6, 4, 0, [1]),
    "1964.1": ("japan", 2, 7, 3, 0, [3, 4]),
    "1964.2": ("france", 2, 6, 3, 1, [2]),
    "1964.3": ("mexico", 3, 6, 2, 1, [4]),
    "1964.4": ("japan", 2, 7, 3, 1, []),
    "1965.1": ("great_britain", 2, 6, 3, 2, [4]),
    "1965.2": ("usa", 2, 6, 3, 0, [3]),
    "1965.3": ("spain", 1, 6, 3, 0, [2, 6]),
    "1965.4": ("netherlands", 4, 6, 3, 1, [3]),
    "1966.1": ("france", 2, 6, 3, 1, [5]),
    "1966.2": ("germany", 2, 5, 3, 1, [4]),
    "1966.3": ("italy", 3, 6, 3, 1, [3]),
    "1966.4": ("south_africa", 2, 7, 3, 1, [2]),
}
POINTS = {"1961.3": [11, 6, 4, 3, 2, 1], "1962.3": [10, 7, 5, 3, 2, 1]}


def lined_up(table, **spaces):
    table.log("match", cars={colour: {"space": space, "gear": 3} for colour, space in spaces.items()})
    return table


@pytest.mark.parametrize("event", EVENTS)
def test_each_start_takes_the_seasons_next_race(event):
    table = HeatTable.at_event(event)
    race = table.state["race_settings"]
    figures = (
        race["track"]["id"],
        race["laps"],
        race["heat"],
        race["stress"],
        race["event"]["sponsors"],
        race["press"],
    )
    assert (figures, race["points"]) == (CALENDAR[event], POINTS.get(event, USUAL))
    assert (table.car()["engine"], table.game.race.settings.stress_cards) == CALENDAR[event][2:4]
    assert table.state["depth"] == ("corners" if event in ("1966.2", "1966.4") else "full")


def test_a_season_ends_and_an_undone_start_is_offered_again():
    table = HeatTable(start=False, season=1961)
    table.log("undo", entry=table.log("start"))
    for track in ("great_britain", "usa", "italy"):
        table.log("result", order=["red", "blue"])
        assert table.state["race_settings"]["track"]["id"] == track
    assert table.refuses("start") == ("against_rules", "season_over")
    table.log("start", settings={"season": None, "track": "france"})
    assert table.state["race_settings"]["event"] is None


def test_a_race_outside_the_season_leaves_its_calendar_where_it_was():
    table = HeatTable(start=False, season="1963")
    table.log("result", order=["red"])
    table.log("result", order=["red"], settings={"season": None})
    table.log("start")
    assert table.state["race_settings"]["event"]["number"] == 2


def test_an_events_points_go_on_top_of_the_tables_own_and_of_a_rescoring():
    table = HeatTable(start=False, season="1961", points=[5, 1])
    entries = [table.log("result", order=["red", "blue"]) for _ in range(3)]
    assert table.column("points") == [17, 3]
    table.log("configure", settings={"points": [20, 10]})
    assert table.column("points") == [17, 3]
    table.log("configure", settings={"points": [10, 2]}, rescore=True)
    assert table.column("points") == [32, 6]
    table.log("amend", entry=entries[2], order=["blue", "red"])
    assert table.column("points") == [22, 16]


def test_the_host_can_change_the_press_corners_for_the_season_or_at_a_start():
    table = HeatTable(start=False, season="1961", season_press=[None, [3, 4]])
    assert [race["press"] for race in table.state["season"]["calendar"]] == [[1], [3, 4], [3]]
    assert table.refuses("configure", settings={"season_press": [None, None, [4]]})[1] == "field_too_high"
    table.log("start", settings={"press": [5], "laps": 1})
    assert [table.state["race_settings"][key] for key in ("press", "laps")] == [[5], 1]
    table.log("configure", settings={"season": "1962"})
    assert table.game.settings.season_press == ()


@pytest.mark.parametrize("seed", range(60))
def test_a_drawn_season_has_four_tracks_keeps_its_calendar_and_leaves_spain_its_lap(seed):
    pool = ["usa", "italy", "japan", "spain", "germany"]
    table = HeatTable(start=False, seed=seed, season="draw", season_tracks=pool)
    calendar = table.state["season"]["calendar"]
    assert len({race["track"] for race in calendar} & set(pool)) == len(calendar) == 4
    assert len({race["event"]["special"] for race in calendar}) == 4
    assert ("spain", "short_race") not in [(race["track"], race["event"]["special"]) for race in calendar]
    for _ in calendar:
        table.log("result", order=["red"])
        assert table.state["season"]["calendar"] == calendar
    assert table.game.season_is_over


def test_a_season_is_drawn_from_the_base_game_unless_four_tracks_are_named():
    calendars = [
        HeatTable(start=False, seed=seed, season="draw").state["season"]["calendar"] for seed in (1, 2)
    ]
    assert {race["track"] for race in calendars[0]} == {"usa", "italy", "france", "great_britain"}
    assert calendars[0] != calendars[1]
    with pytest.raises(Refusal, match="too_few_tracks"):
        HeatTable(season="draw", season_tracks=["usa", "italy", "spain"])


@pytest.mark.parametrize(("points", "champions"), [([9, 3], ["red"]), ([10, 4], [])])
def test_the_title_is_decided_when_nobody_can_even_draw_level(points, champions):
    table = HeatTable(start=False, season="1961", points=points)
    table.log("result", order=["red", "blue"])
    assert table.state["season"]["champions"] == []
    table.log("result", order=["red", "blue"])
    assert table.state["season"]["champions"] == champions
    table.log("start")
    assert table.state["season"]["champions"] == champions


def test_a_last_race_that_levels_the_points_gives_its_winner_the_title():
    table = HeatTable(start=False, season="1961", points=[10, 4])
    for order in (["red", "blue"], ["red", "blue"], ["blue"]):
        table.log("result", order=order)
    assert (table.column("points"), table.state["season"]["champions"]) == ([20, 20], ["blue"])


def test_the_first_three_cars_to_finish_lap_one_take_a_sponsor_and_a_legend_uses_up_a_place():
    table = HeatTable.at_event("1961.1", FOUR[:3], legends=["black"], legends_deck="table")
    lined_up(table, black=64, red=62, blue=61, green=60)
    table.log("legend_move", car="black", top_speed=10)
    for colour in ("green", "blue", "red"):
        table.turn(colour, 3, speed=5)
    assert table.column("sponsors") == [1, 1, 0, 0]


def test_each_lap_the_first_two_through_corner_two_take_a_sponsor_unless_they_spin():
    table = lined_up(HeatTable.at_event("1966.3", FOUR), red=73, blue=72, green=71, yellow=70)
    for colour, speed in (("red", 9), ("blue", 2), ("green", 3), ("yellow", 4)):
        table.turn(colour, 3, speed=speed)
    assert (table.column("sponsors"), table.column("stress")) == ([0, 1, 1, 0], [2, 0, 0, 0])


@pytest.mark.parametrize(("speed", "sponsors"), [(4, 0), (5, 1)])
def test_passing_three_cars_takes_a_sponsor(speed, sponsors):
    table = lined_up(HeatTable.at_event("1963.2", FOUR), red=1, blue=3, green=4, yellow=5)
    for colour in ("yellow", "green", "blue"):
        table.log("skip", car=colour)
    assert table.turn("red", 3, speed=speed).sponsors == sponsors


@pytest.mark.parametrize(
    ("event", "turn", "sponsors"),
    [
        ("1961.2", {"corners": [1], "speed": 15, "engine": 9}, 1),
        ("1961.2", {"corners": [1], "speed": 14, "engine": 9}, 0),
        ("1961.2", {"corners": [1], "speed": 15}, 0),
        ("1964.1", {"corners": [3], "speed": 4}, 2),
        ("1965.2", {"corners": [3], "speed": 2}, 1),
        ("1965.2", {"corners": [3], "speed": 3, "slipstream": True}, 0),
        ("1965.2", {"corners": [3], "speed": 5}, 0),
    ],
)
def test_sponsors_that_a_logged_corner_shows(event, turn, sponsors):
    assert HeatTable.at_event(event, depth="corners").turn(**turn).sponsors == sponsors


def test_a_spin_puts_the_car_out_until_it_is_undone():
    table = lined_up(HeatTable.at_event("1963.4"), red=18, blue=2)
    table.turn("red", 3, speed=9)
    assert (table.car()["status"], table.state["next"]) == ("retired", "blue")
    table.log("undo", entry=table.game_log.latest)
    assert (table.car()["status"], table.state["next"]) == ("racing", "red")


def test_a_spin_that_is_logged_after_the_flag_takes_the_place_away():
    table = HeatTable.at_event("1963.4", depth="corners")
    before = table.column("points")
    for colour in ("red", "blue"):
        table.log("finish", car=colour)
    table.turn(corners=[3], speed=12, override=True)
    assert (table.column("rank"), table.column("points")) == ([None, 1], [before[0], before[1] + 9])


def test_a_car_that_spun_out_of_turn_races_on_when_an_earlier_car_blocks_it():
    table = lined_up(HeatTable.at_event("1963.4", FOUR[:3]), blue=20, green=19, red=11)
    table.log("skip", car="blue")
    table.turn("red", 3, speed=9)
    assert table.car()["status"] == "retired"
    table.turn("green", 2, speed=1)
    assert table.shows("red", "status", "space", "stress", "owes") == ("racing", 19, 0, -6)


def test_events_that_limit_slipstream_and_adrenaline():
    table = HeatTable.at_event("1964.2")
    table.turn("red", 2, speed=3)
    refused = table.refuses("turn", car="blue", gear=2, speed=3, slipstream=True)
    assert refused == ("against_rules", "slipstream_in_low_gear")
    assert table.turn("blue", 3, speed=3, slipstream=True).spot.space == 5

    table = HeatTable.at_event("1966.1")
    table.turn("red", speed=3)
    assert table.turn("blue", speed=3, slipstream=True).spot.space == 4

    table = HeatTable.at_event("1964.4")
    table.put("blue", engine=1)
    assert table.refuses("turn", car="blue", gear=1, speed=1, adrenaline=True)[1] == "adrenaline_is_off"
    assert table.refuses("turn", car="blue", gear=2, speed=2, cooldown=2)[1] == "cooling_too_much"


@pytest.mark.parametrize(
    ("space", "engine", "left", "effects"),
    [(54, 6, 5, ("wear",)), (164, 0, 0, ("wear_from_hand",)), (219, 6, 6, ()), (0, 6, 6, ())],
)
def test_each_lap_but_the_last_takes_a_heat(space, engine, left, effects):
    table = HeatTable.at_event("1965.4")
    table.put(space=space, engine=engine)
    assert (table.turn(speed=3).effects, table.car()["engine"]) == (effects, left)
    table.log("amend", entry=table.game_log.latest, speed=3)
    assert table.shows("red", "engine", "owes") == (left, 0)


def test_each_driver_picks_a_load_once_and_it_moves_the_engines_limit():
    table = HeatTable.at_event("1966.4")
    table.log("load", car="red", more=True)
    table.log("load", car="blue", more=False)
    assert table.column("engine") == [8, 6]
    assert table.refuses("load", car="red", more=False) == ("invalid", "load_is_picked")
    table.log("engine", car="red", why="cooldown")
    assert table.refuses("engine", car="blue", why="cooldown", heat=2)[1] == "engine_full"
    assert HeatTable().refuses("load", car="red", more=True) == ("invalid", "no_load_to_pick")


def test_legends_stay_in_a_season_on_a_track_where_the_table_must_move_them():
    table = HeatTable.at_event("1966.2", legends=["black"])
    assert (table.car("black")["space"], table.refuses("legends_round")[1]) == (None, "no_legend_to_move")
    table.log("finish", car="black")
    assert table.car("black")["points"] == 9


def test_a_leader_takes_the_first_laps_sponsor_only_once():
    table = lined_up(HeatTable.at_event("1961.1"), red=64, blue=1)
    assert table.turn(gear=3, speed=3).sponsors == 0


def test_a_car_that_has_retired_is_not_one_that_is_passed():
    table = lined_up(HeatTable.at_event("1963.2", FOUR), red=1, blue=3, green=4, yellow=5)
    table.log("retire", car="yellow")
    assert table.turn("red", 3, speed=9).sponsors == 0


def test_tokens_that_were_entered_for_one_track_do_not_follow_the_season_to_the_next():
    table = HeatTable(start=False, season="1963", track="usa", road=["limit_up"] * 4)
    roads = []
    for _ in range(2):
        table.log("result", order=["red"])
        roads.append(table.state["race_settings"]["road"])
    assert roads == [["limit_up"] * 4, []]


@pytest.mark.parametrize("order", list(permutations(FOUR)))
def test_a_car_that_spins_out_blocks_nobody_whenever_its_turn_is_logged(order):
    table = lined_up(HeatTable.at_event("1963.4", FOUR), red=17, blue=16, green=15, yellow=14)
    speeds = {"red": 2, "blue": 9, "green": 4, "yellow": 4}
    for colour in order:
        table.turn(colour, 3, speed=speeds[colour], round=2)
    assert table.column("status") == ["racing", "retired", "racing", "racing"]
    assert [table.car(colour)["space"] for colour in ("red", "green", "yellow")] == [19, 19, 18]


def test_a_spin_that_a_recheck_finds_puts_out_a_car_that_has_since_finished():
    table = HeatTable.at_event("1963.4", depth="corners")
    entry = table.log("turn", car="red", corners=[2], speed=3)
    for colour in ("red", "blue"):
        table.log("finish", car=colour)
    table.log("amend", entry=entry, speed=12, gear=4, apply=True)
    assert (table.column("status"), table.column("rank")) == (["retired", "finished"], [None, 1])


def test_only_a_seasons_own_races_count_for_its_standings_and_title():
    table = HeatTable(start=False)
    for _ in range(4):
        table.log("result", order=["red"])
    table.log("configure", settings={"season": "1962"})
    assert (table.column("points"), table.state["season"]["champions"]) == ([0, 0], [])
    for _ in range(3):
        table.log("result", order=["blue", "red"])
    table.log("start", override=True)
    assert (table.column("points"), table.state["season"]["champions"]) == ([19, 28], ["blue"])


def test_the_title_is_decided_in_the_last_race_once_the_win_is_taken():
    table = HeatTable(depth="corners", start=False, season="1961")
    for order in (["red", "blue"], ["blue", "red"]):
        table.log("result", order=order)
    table.log("start")
    assert table.state["season"]["champions"] == []
    table.log("finish", car="red")
    assert (table.column("points"), table.state["season"]["champions"]) == ([26, 15], ["red"])


def test_an_amended_result_stays_in_its_season_and_keeps_its_bonus():
    table = HeatTable(start=False, season="1961")
    entry = [table.log("result", order=["red"], settings={"points": [10, 5]}) for _ in range(3)][-1]
    table.log("amend", entry=entry, settings={"points": [10, 5], "season": "1962"})
    assert (table.car()["points"], table.state["season"]["started"]) == (32, 3)


@pytest.mark.parametrize(("was", "now", "sponsors"), [(2, 5, 0), (5, 2, 1)])
def test_a_corner_that_is_played_again_counts_its_sponsors_again(was, now, sponsors):
    table = HeatTable.at_event("1965.2", depth="corners")
    table.log("amend", entry=table.log("turn", car="red", corners=[3], speed=was), speed=now, apply=True)
    assert table.car()["sponsors"] == sponsors


@pytest.mark.parametrize("depth", ["corners", "full"])
def test_heat_that_has_worn_out_cannot_be_cooled_back(depth):
    table = HeatTable.at_event("1965.4", depth=depth)
    if depth == "full":
        table.put(space=54)
        table.turn(speed=3)
    else:
        table.log("engine", car="red", why="worn")
    assert (table.car()["engine"], table.game.race.fullest_engine("red")) == (5, 6)
