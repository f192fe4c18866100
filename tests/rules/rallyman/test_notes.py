import pytest

from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import corners_in, notes_of
from rules.rallyman.stage.splits import Win, common_split, where_won
from tests.rules.table import Table

FOUR = ("red", "blue", "green", "yellow")


def noted(corners="3/4 2/3/2 4/5", cars=FOUR[:2], **settings):
    return Table(Rally, cars, stages=[{"corners": corners}, {}], **settings)


def inner(table, stage=1):
    return [note["inner"] for note in table.state["notes"][stage - 1]]


@pytest.mark.parametrize("edition", ["2009", "dirt", "gt"])
def test_a_dirt_marker_closes_the_inner_line_for_the_next_car(edition):
    table = noted([{"inner": 3}], edition=edition)
    table.log("turn", car="red", gear=3, corners=[{"corner": 1, "gear": 3, "line": "inner"}])
    table.log("dirt", car="red", corner=1)
    assert table.state["corners"] == [{"inner": 3, "outer": 4, "shortcut": None, "dirt": 1}]
    assert table.refuses("turn", car="blue", gear=3, corners="1-3-inner") == (
        "against_rules",
        "corner_line_closed",
    )
    table.log("turn", car="blue", gear=3, corners="1-3-outer")
    assert table.car("blue")["next_corner"] is None


@pytest.mark.parametrize(
    ("turn", "refusal"),
    [
        ({"gear": 5, "corners": "1-5"}, ("against_rules", "corner_too_fast")),
        ({"gear": 3, "corners": "1-3-shortcut"}, ("against_rules", "corner_has_no_shortcut")),
        ({"gear": 3, "corners": "2-3-shortcut"}, ("against_rules", "corner_line_closed")),
        ({"dice": "1 2", "corners": "1-3-inner"}, ("against_rules", "corner_not_in_dice")),
        ({"dice": "1 2 3", "corners": "1-3,2-1"}, ("against_rules", "corner_not_in_dice")),
        ({"gear": 3, "corners": "4-3"}, ("invalid", "corner_unknown")),
        ({"gear": 3, "corners": "1-3,1-2"}, ("invalid", "corner_taken_twice")),
        ({"gear": 3, "corners": "1-6"}, ("invalid", "field_too_high")),
    ],
)
def test_a_corner_that_cannot_have_been_taken_so_says_why(turn, refusal):
    assert noted().refuses("turn", car="red", **turn) == refusal


def test_a_crash_explains_a_closed_line_for_as_long_as_it_is_a_crash():
    table = noted()
    crash = table.log("turn", car="red", crash=True, corners="1-5-inner")
    assert (table.game_log.entries[-1].marks, table.car()["next_corner"]) == ((), 2)
    assert table.refuses("amend", entry=crash, merge=True, crash=False, gear=5)[1] == "corner_too_fast"


def test_a_shortcut_has_three_outcomes_and_undo_takes_them_back():
    table = noted(cars=FOUR[:3])
    table.log("turn", car="red", gear=2, corners="2-2-shortcut-clear")
    dirt = table.log("turn", car="blue", gear=2, corners="2-2-shortcut-dirt")
    flat = table.log("turn", car="green", gear=2, corners="2-2-shortcut-flat")
    table.log("amend", entry=flat, merge=True, rolled=2)
    assert [car["flats"] for car in table.state["cars"].values()] == [0, 0, 1]
    assert [corner["dirt"] for corner in table.state["corners"]] == [0, 1, 0]
    table.log("undo", entry=dirt)
    table.log("amend", entry=flat, merge=True, corners="none")
    assert (table.state["corners"][1]["dirt"], table.car("green")["flats"]) == (0, 0)


def test_a_marker_that_a_turn_lays_does_not_close_its_own_line_even_when_it_is_amended():
    table = noted()
    turn = table.log("turn", car="red", gear=3, corners="1-3-inner-dirt")
    table.log("amend", entry=turn, gear=4, corners="1-3-inner-dirt")
    assert (table.game_log.current(turn).marks, table.state["corners"][0]["dirt"]) == ((), 1)


def test_dirt_lasts_for_its_stage():
    table = Table(Rally, stages=[{"corners": "3"}] * 2)
    table.log("dirt", car="red", corner=1)
    table.log("start", override=True)
    table.log("dirt", car="red", corner=1, stage=1)
    assert (table.state["corners"][0]["dirt"], corners_in(table.game, 1)[0].dirt) == (0, 2)


def test_a_note_sets_a_corner_or_adds_the_next():
    table = Table(Rally, start=False)
    table.log("note", corner=1, inner=2)
    table.log("start")
    table.log("note", corner=2, inner=3, outer=5, shortcut=2)
    table.log("note", inner=1)
    table.log("note", merge=True, shortcut=1)
    table.log("note", corner=1, inner=4)
    assert [tuple(corner.values()) for corner in table.state["corners"]] == [
        (4, 5, None, 0),
        (3, 5, 2, 0),
        (1, 2, 1, 0),
    ]
    assert table.refuses("note", corner=5, inner=2) == ("invalid", "corner_unknown")
    assert table.refuses("note", corner=2, merge=True, outer=2) == ("invalid", "outer_below_inner")
    assert table.refuses("note", corner=2) == ("invalid", "field_missing")


def test_a_note_goes_to_the_stage_that_it_names_or_else_the_one_about_to_be_driven():
    table = Table(Rally, ["red"])
    table.log("note", stage=3, inner=3)
    seen = table.log("finish", car="red")
    table.log("note", inner=2)
    table.log("start")
    table.log("note", stage=1, inner=1, seen=seen)
    assert [inner(table, stage) for stage in (1, 2, 3)] == [[1], [2], [3]]
    assert table.refuses("note", stage=4, inner=1) == ("invalid", "field_too_high")


def test_dirt_and_splits_stay_with_their_corner_when_one_before_it_comes_or_goes():
    table = noted()
    table.log("turn", car="red", gear=2, corners="2-2-shortcut-dirt")
    put_in = table.log("note", corner=1, inner=1, insert=True)
    assert (inner(table), table.car()["splits"], table.car()["next_corner"]) == (
        [1, 3, 2, 4],
        [None, None, 40, None],
        4,
    )
    table.log("note", corner=2, remove=True)
    table.log("undo", entry=put_in)
    assert (inner(table), [corner["dirt"] for corner in table.state["corners"]]) == ([2, 4], [1, 0])
    assert table.replayed() == table.game


def test_a_corner_noted_after_a_turn_can_be_added_to_it_and_meets_the_dirt_of_that_time():
    table = noted("3")
    turn = table.log("turn", car="red", gear=3, corners="1-3-inner")
    table.log("note", inner=2)
    table.log("dirt", car="blue", corner=2)
    table.log("amend", entry=turn, merge=True, more_corners="2-2-inner")
    assert table.car()["splits"] == [30, 30]


def test_two_phones_that_note_at_once_are_asked_but_one_phone_is_not():
    table = noted()
    seen = table.game_log.latest
    table.log("note", seat="anna", stage=1, seen=seen, inner=1)
    table.log("note", seat="anna", stage=1, seen=seen, inner=2)
    assert table.refuses("note", seat="bo", stage=1, seen=seen, inner=1) == ("stale", "noted_since")
    table.log("note", seat="bo", stage=2, seen=seen, inner=1)
    table.log("turn", seat="bo", car="blue", stage=1, seen=seen, gear=2, corners="1-2")
    table.log("note", seat="anna", corner=1, remove=True)
    waiting = {"seat": "bo", "car": "blue", "stage": 1, "seen": seen, "gear": 2}
    assert table.refuses("turn", **waiting, corners="2-2") == ("stale", "noted_since")
    table.log("turn", **waiting)


def test_a_change_of_set_up_keeps_the_notes_unless_it_gives_others():
    table = noted("3")
    table.log("note", inner=2)
    table.log("dirt", car="red", corner=2)
    table.log("configure", settings={"odds": True, "stages": [{"corners": "3", "route": "J0"}]})
    assert inner(table) == [3, 2]
    table.log("configure", settings={"stages": [{"corners": "1 2 5"}]})
    assert [(corner["inner"], corner["dirt"]) for corner in table.state["corners"]] == [
        (1, 0),
        (2, 1),
        (5, 0),
    ]


def test_stages_that_are_sent_without_corners_keep_their_notes_and_a_route_takes_its_own_along():
    table = Table(Rally, start=False, stages=[{"route": "A", "corners": "3"}, {"route": "B"}])
    table.log("note", inner=2)
    table.log("configure", settings={"stages": [{"route": "B"}, {"route": "A"}]})
    assert (inner(table), inner(table, 2)) == ([], [3, 2])
    table.log("configure", settings={"stages": 3})
    assert (inner(table), inner(table, 2)) == ([], [3, 2])


def test_a_marker_that_two_phones_log_at_once_is_asked_about():
    table = noted()
    seen = table.game_log.latest
    table.log("turn", seat="anna", car="red", gear=2, corners="2-2-shortcut-dirt")
    marker = {"seat": "bo", "car": "blue", "stage": 1, "seen": seen}
    assert table.refuses("dirt", **marker, corner=2) == ("stale", "dirt_since")
    undo = table.log("undo", entry=table.log("dirt", **marker, corner=1))
    assert [(c.name, c.before, c.after) for c in table.game_log.entries[undo - 1].effect.changes] == [
        ("dirt", 2, 1)
    ]


def test_an_amended_turns_corners_are_in_todays_order():
    table = noted()
    turn = table.log("turn", car="red", gear=2, corners="2-2")
    table.log("note", corner=1, inner=1, insert=True)
    table.log("amend", entry=turn, merge=True, more_corners="2-3")
    assert [(one.corner, one.gear) for one in table.game_log.current(turn).fact.corners] == [(2, 3), (3, 2)]


def test_a_stage_has_room_for_60_corners():
    assert noted("2 " * 60).refuses("note", inner=2) == ("invalid", "field_too_many")


def drive(table, car, *turns):
    for gear, corners in turns:
        table.log("turn", car=car, gear=gear, corners=corners)


def test_cars_are_compared_at_the_furthest_corner_that_they_share():
    table = noted(cars=FOUR[:3])
    table.log("turn", car="red", gear=3, rolled=4, corners="1-3")
    drive(table, "red", (2, "2-2"), (5, "3-4"))
    drive(table, "blue", (5, "1-3,2-2"))
    split = common_split(table.game.stages[0], notes_of(table.game))
    assert (table.car()["splits"], split.corner, split.gap("red"), split.gap("blue")) == (
        [26, 66, 76],
        2,
        56,
        0,
    )
    table.log("retire", car="blue")
    assert common_split(table.game.stages[0], notes_of(table.game)).corner == 3


def test_a_car_that_stops_logging_corners_does_not_hold_the_comparison_back():
    table = noted(cars=FOUR[:3])
    for car, corners in zip(FOUR, ("1-2,2-2,3-2", "1-2,2-2", "1-2"), strict=False):
        drive(table, car, (2, corners))
    assert common_split(table.game.stages[0], notes_of(table.game)).corner == 2


def test_a_sisu_card_explains_too_high_a_gear_but_no_closed_line():
    table = noted(edition="dirt")
    assert table.refuses("turn", car="red", sisu=True, corners="1-4-inner")[1] == "corner_line_closed"
    table.log("turn", car="red", sisu=True, corners="1-6")
    assert table.car()["splits"][0] == 10


def test_a_stage_is_won_where_the_winner_gained_most_on_the_second():
    table = noted()
    drive(table, "red", (2, "1-2"), (5, "2-2"), (5, "3-4"), (3, ""))
    drive(table, "blue", (3, "1-3"), (1, "2-1"), (4, ""), (5, ""))
    for car in FOUR[:2]:
        table.log("finish", car=car)
    assert where_won(table.game.stages[0], notes_of(table.game)) == Win("red", "blue", 20, 1, 2, 40)
    table.log("tally", car="blue", time=100)
    assert where_won(table.game.stages[0], notes_of(table.game)) is None


def test_a_tie_was_won_nowhere():
    table = noted()
    drive(table, "red", (2, "1-2"), (4, ""))
    drive(table, "blue", (3, "1-3"), (3, ""))
    for car in FOUR[:2]:
        table.log("finish", car=car)
    assert where_won(table.game.stages[0], notes_of(table.game)) is None


def test_undoing_a_note_takes_the_changes_to_it_along_and_a_later_corner_stays_last():
    table = noted("1 2")
    removal = table.log("note", corner=1, remove=True)
    added = table.log("note", inner=3)
    table.log("note", merge=True, inner=4)
    table.log("undo", entry=removal)
    assert [(corner["inner"], corner["outer"]) for corner in table.state["corners"]] == [
        (1, 2),
        (2, 3),
        (4, 5),
    ]
    table.log("note", corner=3, merge=True, inner=1)
    assert table.state["corners"][2]["outer"] == 2
    table.log("undo", entry=added)
    assert inner(table) == [1, 2]


def test_a_corner_that_is_put_in_leaves_another_phones_waiting_turn_in_doubt():
    table = noted()
    seen = table.game_log.latest
    table.log("note", seat="anna", corner=1, inner=1, insert=True)
    assert table.refuses("turn", car="blue", stage=1, seen=seen, gear=2, corners="1-2")[1] == "noted_since"


def test_a_stage_that_has_begun_keeps_its_notes_unless_a_note_names_it():
    table = Table(Rally, stages=[{"route": "A", "corners": "3"}, {"route": "B"}])
    table.log("configure", settings={"stages": [{"route": "B"}, {"route": "C"}]})
    table.log("end")
    assert (inner(table), table.refuses("note", remove=True)) == ([3], ("invalid", "night_over"))
