"""Only play stops the host from undoing a start, or anyone from removing a car that joined by mistake."""

from random import Random

import pytest

from rules.heat.game import Championship
from rules.import_checks import contradictions
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.tyres_and_weather import tyres_of
from rules.refusal import Refusal
from tests.rules.table import Table

END_OF_A_PART = {Rally: "end_stage", Championship: "end_race"}
A_TURN = {Rally: {"gear": 3}, Championship: {"corners": [1], "speed": 2}}
RETURN = ("return", {"car": "green"})
JOIN = ("join", {"car": "yellow", "name": "Dan"})
AT_THE_TABLE = [
    RETURN,
    JOIN,
    ("leave", {"car": "blue"}),
    ("rename", {"car": "red", "name": "Annie"}),
    ("configure", {"settings": {"shared_scoring": True}}),
]


@pytest.fixture(params=[Rally, Championship])
def game(request):
    return request.param


def about_to_start(game, parts_over):
    """Clara has gone home."""
    table = Table(game, cars=("red", "blue", "green"), start=False)
    for _ in range(parts_over):
        table.log("start", as_listed=True)
        for car in ("red", "blue", "green"):
            table.log("turn", car=car, **A_TURN[game])
            table.log("finish", car=car)
    table.log("leave", car="green")
    return table


@pytest.mark.parametrize("parts_over", [0, 1])
@pytest.mark.parametrize(("kind", "fields"), AT_THE_TABLE)
def test_what_happens_at_the_table_outlasts_an_undone_start(game, parts_over, kind, fields):
    table, never_started = about_to_start(game, parts_over), about_to_start(game, parts_over)
    start = table.log("start")
    for each in (table, never_started):
        each.log(kind, **fields)
    started = table.state
    undo = table.log("undo", entry=start)
    assert table.state == never_started.state
    assert table.replayed() == table.game
    table.log("undo", entry=undo)
    assert table.state == started


def test_a_driver_who_came_back_and_entered_takes_the_start_when_it_is_given_again(game):
    table = about_to_start(game, 1)
    start = table.log("start")
    table.log("return", car="green")
    table.log("enter", car="green")
    table.log("undo", entry=start)
    assert table.state["phase"] == "between"
    table.log("start")
    assert table.car("green")["status"] == "racing"


def test_tyres_and_notes_outlast_an_undone_start():
    table = Table(Rally)
    table.log("tyres", car="red", tyres="snow")
    table.log("notes", corners=[{"inner": 2}])
    table.log("undo", entry=3)
    assert (table.state["phase"], tyres_of(table.game, "red"), len(notes_of(table.game, 1))) == (
        "lobby",
        "snow",
        1,
    )


def test_a_late_card_for_the_stage_before_outlasts_an_undone_start():
    table = Table(Rally)
    start = table.log("start", override=True)
    table.log("turn", car="red", gear=3, stage=1, override=True)
    table.log("undo", entry=start, override=True)
    assert (table.game.parts, table.game.run("red").time) == (1, 30)


def test_a_turn_or_the_end_of_the_night_keeps_the_start(game):
    for kind, fields in (("turn", {"car": "red", **A_TURN[game]}), (END_OF_A_PART[game], {}), ("end", {})):
        table = Table(game)
        table.log(kind, **fields)
        assert table.refuses("undo", entry=3) == ("invalid", "start_has_entries")


def test_a_car_that_was_only_retired_can_be_removed_and_put_back(game):
    table = Table(game)
    joined = table.log(JOIN[0], **JOIN[1])
    table.log("retire", car="yellow")
    before = table.state
    removal = table.log("undo", entry=joined)
    assert table.state == Table(game).state
    table.log("undo", entry=removal)
    assert table.state == before


def test_a_car_whose_turn_was_only_skipped_can_be_removed():
    table = Table(Championship, depth="full")
    table.log("skip", car="red")
    table.log("undo", entry=1)
    assert table.state == Table(Championship, cars=("blue",), depth="full").state


def test_a_car_that_only_chose_its_tyres_can_be_removed():
    table = Table(Rally, start=False)
    table.log("tyres", car="blue", tyres="snow")
    table.log("undo", entry=2)
    assert list(table.game.drivers) == ["red"]


@pytest.mark.parametrize("seed", range(20))
def test_any_coming_going_and_undoing_leaves_a_log_that_reads_back_the_same(game, seed):
    random, table = Random(seed), Table(game)
    for _ in range(80):
        car, latest = random.choice(["red", "blue", "green"]), table.game_log.latest
        kind, fields = random.choice(
            [
                *((kind, {"car": car}) for kind in ("leave", "return", "enter", "retire", "finish")),
                ("join", {"car": car, "name": car}),
                ("turn", {"car": car, **A_TURN[game]}),
                *[("start", {})] * 2,
                *[("undo", {"entry": random.randint(max(1, latest - 5), latest)})] * 6,
            ]
        )
        try:
            table.log(kind, override=True, **fields)
        except Refusal:
            continue
        assert table.replayed().summary() == table.game.summary()
        assert list(contradictions(table.game_log.opening, table.game_log.entries)) == []
