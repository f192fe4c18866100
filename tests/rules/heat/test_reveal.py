"""In a full race, the Legends that lead a round wait until the drivers have chosen their cards."""

from rules.log import Author
from tests.rules.heat.test_legends import racing, spaces
from tests.rules.heat_table import HeatTable


def behind_two_legends(**settings):
    return racing(("blue", "green"), "full", order=["blue", "green", "red"], **settings)


def about_to_be_blocked():
    """Both Legends will land on one space, which Anna's cards also reach. It lies just past corner 1."""
    for seed in range(100):
        table = behind_two_legends(seed=seed)
        for colour, space in (("blue", 11), ("green", 11), ("red", 10)):
            table.put(colour, space=space)
        before = table.game_log
        table.log("reveal")
        (blue, green), table.game_log = spaces(table), before
        if blue == green:
            return table, blue - 10
    raise AssertionError("No seed gives both Legends the same move.")


def test_leading_legends_stay_on_the_grid_until_the_cards_are_chosen():
    table = behind_two_legends()
    assert (spaces(table), table.state["next"]) == ([0, 0], "red")
    table.log("reveal")
    assert (min(spaces(table)) > 8, table.state["next"]) == (True, "red")


def test_a_driver_on_pole_sees_one_round_of_moves_at_a_time():
    table = racing(("blue",), "full")
    table.turn(speed=1)
    assert (table.game.car("blue").moved, table.state["round"]) == (1, 2)
    table.log("reveal")
    assert [move.round for move in table.game.race.instructions] == [2]


def test_a_skip_says_that_the_cards_are_chosen():
    table = behind_two_legends()
    table.log("skip", car="red")
    assert (min(spaces(table)) > 8, table.state["round"]) == (True, 2)


def test_a_preview_ignores_the_secret_move_and_the_logged_turn_is_blocked_by_it():
    table, speed = about_to_be_blocked()
    turn = {"kind": "turn", "car": "red", "gear": 1, "speed": speed}
    preview = table.game_log.decide(table.game_log.parse(turn), Author()).fact
    assert preview.spot.space == 10 + speed
    assert table.refuses(**turn, verdict=preview.verdict) == ("stale", "verdict_changed")
    table.log(**turn)
    assert table.shows("red", "space", "owes") == (9 + speed, 0)


def test_a_recheck_of_the_turn_that_revealed_knows_where_the_legends_went():
    table, speed = about_to_be_blocked()
    entry = table.log("turn", car="red", gear=1, speed=1)
    table.log("amend", entry=entry, speed=speed, apply=True)
    assert table.car()["space"] == 9 + speed


def test_undoing_either_tap_makes_the_move_secret_again():
    for kind, fields in (("reveal", {}), ("turn", {"car": "red", "gear": 1, "speed": 2})):
        table = behind_two_legends()
        before = table.game
        table.log("undo", entry=table.log(kind, **fields))
        assert table.game == before


def test_the_last_turn_can_be_undone_after_the_next_cards_are_chosen():
    table = behind_two_legends()
    entry = table.log("turn", car="red", gear=1, speed=2)
    first_round = spaces(table)
    table.log("reveal", seat="bo")
    second_round = spaces(table)
    table.log("undo", entry=entry)
    assert (spaces(table), table.state["round"], table.car()["space"]) == (first_round, 1, -1)
    table.turn(speed=3)
    assert spaces(table) == second_round


def test_a_slow_phones_tap_gives_nothing_of_the_next_round_away():
    table = behind_two_legends()
    table.log("reveal", round=1)
    table.turn(speed=2)
    moved = spaces(table)
    table.log("reveal", round=1, seat="bo")
    assert (spaces(table), table.game.race.awaits_reveal) == (moved, True)


def test_a_legend_that_comes_to_lead_when_a_driver_retires_also_waits():
    table = HeatTable(("red", "blue"), start=False)
    table.log("legend", car="green")
    table.log("start", order=["red", "green", "blue"])
    table.log("retire", car="red")
    assert (table.car("green")["space"], table.state["next"]) == (0, "blue")


def test_with_no_driver_left_the_legends_race_to_the_flag():
    table = behind_two_legends()
    table.log("retire", car="red")
    assert table.state["phase"] == "between"


def test_a_start_can_be_undone_after_the_cards_are_chosen():
    table = behind_two_legends()
    start = table.game_log.latest
    table.log("reveal")
    table.log("undo", entry=start)
    assert table.state["phase"] == "lobby"


def test_corners_only_has_no_reveal():
    assert racing().refuses("reveal") == ("invalid", "only_full")
