"""With corners only, taps that waited on a driver's phone while the host ended that car's race."""

import pytest

from tests.rules.heat_table import HeatTable


@pytest.mark.parametrize(("ends", "ranks"), [("finish", [1, 2, None]), ("retire", [2, 1, None])])
def test_one_answer_logs_the_corners_the_engine_taps_and_the_drivers_own_finish(ends, ranks):
    table = HeatTable(("red", "blue", "green"), depth="corners")
    waited = {"seat": "anna", "car": "red", "race": 1, "seen": table.game_log.latest}
    table.log(ends, car="red")
    table.log("finish", car="blue")
    assert table.refuses("turn", corners=[1], speed=9, **waited) == ("stale", "logged_since")
    waited["answered"] = {"logged_since": table.game_log.latest}
    table.log("turn", corners=[1], speed=9, **waited)
    table.log("engine", why="cooldown", **waited)
    if ends == "retire":
        # No place has been given to this car, so it is asked for.
        assert table.refuses("finish", **waited) == ("stale", "finished_since")
        waited["answered"]["finished_since"] = table.game_log.latest
        waited["place"] = 2
    table.log("finish", **waited)
    assert (table.car()["engine"], table.column("rank")) == (5, ranks)
    assert not any(entry.marks for entry in table.game_log.entries)


def test_a_corner_after_the_drivers_own_finish_is_still_asked_about():
    table = HeatTable(depth="corners")
    waited = {"seat": "anna", "car": "red", "race": 1, "seen": table.game_log.latest}
    table.log("finish", **waited)
    assert table.refuses("turn", corners=[1], speed=9, **waited) == ("against_rules", "already_finished")
