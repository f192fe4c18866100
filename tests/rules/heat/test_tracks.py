import pytest

from rules.fields import parse
from rules.heat.board.track import boxed_tracks
from rules.heat.printed_track import PrintedBoard
from rules.refusal import Refusal
from tests.rules.heat_table import WHOLE_TRACKS, HeatTable

ITALY = {
    "name": "Mine",
    "first": 9,
    "corners": [{"limit": 5, "then": 8}, {"limit": 2, "then": 6}, {"limit": 3, "then": 37}],
}


def edited(board):
    return parse(PrintedBoard, board).track()


@pytest.mark.parametrize("track", WHOLE_TRACKS)
def test_a_track_can_be_rebuilt_from_what_is_printed_on_it(track):
    track = boxed_tracks()[track]
    assert PrintedBoard.of(track).track() == track.model_copy(update={"id": "", "box": ""})
    assert all(track.space(track.printed(space)) == space for space in range(-4, track.spaces * 2))


def test_the_editor_builds_a_lap_from_limits_and_printed_numbers():
    track = edited(ITALY)
    assert (track.spaces, [corner.after for corner in track.corners]) == (54, [10, 19, 26])


def test_a_stretch_over_the_start_line_is_flooded_on_both_sides_of_it():
    track = edited(ITALY | {"stretches": [{"kind": "flooded", "start": 11, "start_corner": 1, "end": 8}]})
    assert [space for space in range(1, 55) if track.is_flooded(space)] == [1, 2, 53, 54]


@pytest.mark.parametrize(
    ("change", "reason", "field"),
    [
        (
            {"stretches": [{"kind": "tunnels", "start": 9, "start_corner": 2, "end": 1}]},
            "number_not_printed",
            "stretches.0.start",
        ),
        (
            {"stretches": [{"kind": "tunnels", "start": 1, "start_corner": 2, "end": 5}]},
            "stretch_backwards",
            "stretches.0.end",
        ),
        (
            {"stretches": [{"kind": "tunnels", "start": 1, "start_corner": 4, "end": 0}]},
            "field_too_high",
            "stretches.0.start_corner",
        ),
        (
            {"corners": [{"limit": 5, "then": 30, "chevrons": 1, "double_chevrons": 2}]},
            "field_too_high",
            "corners.0.double_chevrons",
        ),
        ({"corners": [{"limit": 5, "then": 30}, {"limit": 2}]}, "field_missing", "corners.1.then"),
        ({"first": None}, "field_missing", "first"),
    ],
)
def test_the_editor_names_the_figure_that_cannot_be(change, reason, field):
    with pytest.raises(Refusal) as refusal:
        edited(ITALY | change)
    assert (refusal.value.reason, refusal.value.field) == (reason, field)


def test_limits_alone_make_a_board_for_corners_only_that_can_be_edited_again():
    track = edited({"name": "Mine", "corners": [{"limit": 4}, {"limit": 2, "chicane": True}]})
    assert (track.corners_only, PrintedBoard.of(track).track()) == (True, track)
    table = HeatTable(depth="corners", track=track.model_dump())
    assert table.turn(corners=[1, 2], speed=5).paid == 4


@pytest.mark.parametrize(
    ("track", "engine", "limits"),
    [("germany", 5, [5, 2, 2, 6, 4, 4]), ("south_africa", 7, [4, 3, 2, 9, 5, 2, 4])],
)
def test_two_tracks_are_for_corners_only_and_no_legends(track, engine, limits):
    table = HeatTable(depth="corners", track=track)
    settings = table.game.race.settings
    assert [settings.limit(corner) for corner in range(1, len(settings.track.corners) + 1)] == limits
    assert (table.car()["engine"], settings.race_laps, settings.stress_cards) == (engine, 2, 3)
    assert table.refuses("legend") == ("invalid", "legends_need_lines")
    assert table.refuses("match", cars={"red": {"space": 3}, "blue": {"space": 4}})[1] == "track_corners_only"
    assert table.refuses("configure", settings={"depth": "full"}) == ("invalid", "track_corners_only")


def test_a_result_by_hand_can_be_on_a_track_that_the_tables_depth_cannot():
    table = HeatTable(start=False)
    table.log("result", order=["blue"], settings={"track": "germany"})
    assert (table.state["race_settings"]["track"]["id"], table.column("points")) == ("germany", [0, 9])


def test_germanys_chicane_shares_one_token():
    table = HeatTable(depth="corners", track="germany", road=[None, "limit_up", None, None, None, None])
    assert [bill.limit for bill in table.turn(corners=[2, 3], speed=4).bills] == [3, 3]


def test_a_match_by_spaces_gives_the_race_line_to_the_first_car_that_does_not_say():
    table = HeatTable(("red", "blue", "green"))
    table.put("blue", gear=3, engine=2)
    table.log(
        "match", cars={"red": {"space": 75}, "blue": {"space": 75, "race_line": True}, "green": {"space": 9}}
    )
    assert (table.column("space"), table.column("race_line")) == ([75, 75, 9], [False, True, True])
    assert table.shows("blue", "gear", "engine") == (3, 2)
    crowd = {colour: {"space": 9} for colour in ("red", "blue", "green")}
    assert table.refuses("match", cars=crowd) == ("invalid", "spot_taken")
    assert table.refuses("match", cars=crowd | {"red": {"lap": 1, "corner": 1}})[1] == "field_missing"


def test_a_driver_is_left_behind_once_all_after_them_are_in_or_a_round_goes_by():
    table = HeatTable(("red", "blue", "green"))
    table.turn("blue", speed=1)
    assert table.game.race.turn_order.left_behind == ()
    table.turn("green", speed=1)
    assert table.game.race.turn_order.left_behind == ("red",)
    table.turn("blue", speed=1, override=True)
    assert (table.state["round"], table.game.race.turn_order.left_behind) == (2, ("red",))
    table.turn("red", speed=1)
    assert table.game.race.turn_order.left_behind == ()


def test_a_car_that_was_skipped_is_not_left_behind():
    table = HeatTable()
    table.log("skip", car="red")
    table.turn("blue", speed=1)
    assert table.game.race.turn_order.left_behind == ()


def test_cooling_three_is_one_entry_and_cannot_overfill_the_engine():
    table = HeatTable(depth="corners")
    table.put(engine=2)
    entry = table.log("engine", car="red", why="cooldown", heat=3)
    assert table.car()["engine"] == 5
    assert table.refuses("engine", car="red", why="cooldown", heat=3) == ("against_rules", "engine_full")
    table.log("undo", entry=entry)
    assert table.car()["engine"] == 2


@pytest.mark.parametrize(
    ("settings", "near"),
    [({}, [3]), ({"garage": True}, [1, 2, 3, 4]), ({"track": "germany"}, [1, 2, 3, 4, 5, 6])],
)
def test_which_corners_one_move_can_cross_with_the_next(settings, near):
    race = HeatTable(depth="corners", **settings).game.race.settings
    assert [at for at in range(1, len(race.track.corners) + 1) if race.may_cross_with_the_next(at)] == near


@pytest.mark.parametrize("listed", [("red", "blue", "green"), ("green", "blue", "red")])
@pytest.mark.parametrize(("space", "on_the_line"), [(20, "blue"), (30, "red")])
def test_the_race_line_goes_to_the_car_that_stood_there_or_was_ahead_however_they_are_listed(
    listed, space, on_the_line
):
    table = HeatTable(("red", "blue", "green"))
    table.put("blue", space=20)
    table.put("red", space=22)
    table.log("match", cars={colour: {"space": 5 if colour == "green" else space} for colour in listed})
    assert table.state["order"][0] == on_the_line


def test_only_a_turn_that_asks_for_it_is_checked_for_reaching_its_corners():
    table = HeatTable(depth="corners")
    far = {"car": "red", "corners": [2, 3], "speed": 3}
    assert table.refuses("turn", **far, check_reach=True) == ("stale", "corners_far_apart")
    assert table.turn(**far).crossed == (2, 3)
    assert table.turn(corners=[4, 3], speed=5, check_reach=True).crossed == (3, 4)
