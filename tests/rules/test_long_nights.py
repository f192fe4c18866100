import pytest

from rules import game_log
from rules.heat.game import Championship
from rules.rallyman.game import Rally
from rules.refusal import Refusal
from tests.rules.heat_table import HeatTable
from tests.rules.table import Table
from tests.rules.untidy import SET_UPS, untidy


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_replay_from_a_checkpoint_equals_one_from_the_start(set_up):
    corrections = 0
    for table, action in untidy(set_up, nights=3, steps=250):
        try:
            entry = table.log(**action)
        except Refusal:
            continue
        if action["kind"] in ("undo", "amend"):
            corrections += 1
            game = table.game_log.opening
            for standing in table.game_log.standing():
                if standing.number % 7 == 0:
                    assert table.game_log.before(standing.number) == game
                game = game.apply(standing)
            assert table.game == game, entry
    assert corrections > 20


@pytest.mark.parametrize("turns", [200, 2000])
def test_an_undo_replays_what_it_reaches_however_long_the_night(turns, monkeypatch):
    table, folded = Table(Rally), []
    for _ in range(turns):
        last = table.log("turn", car="red", gear=1)
    apply = Rally.apply
    monkeypatch.setattr(Rally, "apply", lambda game, entry: folded.append(entry) or apply(game, entry))
    table.log("undo", entry=last - 5)
    assert (len(folded) < 5 + game_log.CHECKPOINT_GAP, len(table.game_log.checkpoints) < 20) == (True, True)


@pytest.mark.parametrize(("game", "ends_its_part"), [(Rally, "end_stage"), (Championship, "end_race")])
def test_a_full_log_always_has_room_for_the_end_of_the_night(game, ends_its_part, monkeypatch):
    monkeypatch.setattr(game_log, "MAX_ENTRIES", 3)
    table = Table(game)
    assert table.refuses("rename", car="red", name="Ann") == ("too_large", "log_full")
    assert table.refuses("undo", entry=3) == ("too_large", "log_full")
    table.log("undo", entry=table.log("end"))
    latest = table.log(ends_its_part)
    while table.game_log.latest < 3 + game_log.ROOM_TO_END - 1:
        latest = table.log("undo", entry=latest)
    assert table.refuses("undo", entry=latest) == ("too_large", "log_full")
    table.log("end")
    assert (table.game.phase, table.game_log.latest) == ("finished", 3 + game_log.ROOM_TO_END)


@pytest.mark.parametrize("legend_line", [10, -10])
def test_a_legend_crosses_a_corner_whose_legends_line_lies_on_it(legend_line):
    track = {
        "spaces": 20,
        "laps": 1,
        "corners": [{"after": 10, "limit": 4, "legend_line_after": legend_line}],
    }
    table = HeatTable(["red"], start=False, track=track)
    table.log("legend", car="black")
    table.log("start", order=["red", "black"])
    table.log("retire", car="red")
    assert (table.state["phase"], table.car("black")["rank"]) == ("between", 1)


def test_the_legends_moves_never_cost_a_driver_a_tap_at_the_logs_limit(monkeypatch):
    table = HeatTable(["red"], start=False)
    table.log("legend", car="black")
    table.log("start", order=["red", "black"])
    monkeypatch.setattr(game_log, "MAX_ENTRIES", 6)
    table.log("retire", car="red")
    assert (table.game_log.latest, table.car("red")["status"]) == (6, "retired")
