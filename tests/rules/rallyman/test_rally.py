import contextlib

from hypothesis import given
from hypothesis import strategies as st

from rules.rallyman.facts import CardAdded, SpareFitted, Turned
from rules.rallyman.game import Rally
from rules.refusal import Refusal
from tests.rules.table import Table

FOUR = ("red", "blue", "green", "yellow")


def tally(table, **times):
    for car, time in times.items():
        table.log("tally", car=car, time=time)


def column(table, name):
    return [car[name] for car in table.state["cars"].values()]


def test_three_stages_add_up_and_ties_share_a_rank():
    table = Table(Rally, FOUR)
    tally(table, red="5:44", blue="5:32", green="5:32", yellow="5:58")
    assert (table.state["phase"], column(table, "rank")) == ("between", [3, 1, 1, 4])
    table.log("start")
    assert table.state["order"] == ["blue", "green", "red", "yellow"]
    tally(table, red="4:00")
    assert column(table, "rank") == [3, 1, 1, 4]
    tally(table, blue="5:10", green="5:02", yellow="6:20")
    table.log("start")
    tally(table, red=300, blue=300, green=300, yellow=300)
    assert (table.state["phase"], column(table, "total")) == ("finished", [884, 942, 934, 1038])
    assert table.refuses("start")[0] == "invalid"


def test_the_first_order_is_drawn_unless_it_is_agreed():
    orders = set()
    for seed in range(8):
        table = Table(Rally, FOUR, start=False, seed=seed)
        table.log("start")
        orders.add(tuple(table.state["order"]))
    assert len(orders) > 1
    table = Table(Rally, FOUR, start=False)
    assert table.refuses("line_up", order=["red"]) == ("invalid", "order_incomplete")
    table.log("line_up", order=FOUR[::-1])
    table.log("start")
    assert table.state["order"] == list(FOUR[::-1])


def test_a_retired_car_takes_the_slowest_time_plus_a_minute_once_the_stage_is_over():
    table = Table(Rally, FOUR[:3], stages=[{"assistance": False}, {}])
    table.log("turn", car="red", crash=True, damage=2)
    table.log("retire", car="red")
    tally(table, blue=300)
    assert table.car()["stages"] == [None, None]
    tally(table, green=320)
    assert table.car()["stages"] == [380, None]
    table.log("start")
    assert (table.car()["status"], table.car()["top_gear"]) == ("racing", 5)


def test_when_nobody_finishes_all_take_the_highest_time_plus_a_minute():
    table = Table(Rally)
    table.log("turn", car="red", gear=1)
    table.log("end_stage")
    assert column(table, "total") == [110, 110]


def test_a_car_that_is_out_or_gone_home_ranks_below_cars_with_more_stages():
    table = Table(Rally, FOUR[:3], retirement="out")
    table.log("retire", car="red")
    tally(table, blue=100, green=500)
    table.log("start")
    assert table.state["order"] == ["blue", "green"]
    table.log("leave", car="blue")
    tally(table, green=500)
    assert column(table, "rank") == [3, 2, 1]
    assert column(table, "status") == ["retired", "left", "finished"]
    assert table.car("blue")["stages"] == [100, None, None]


def test_a_latecomer_scores_missed_stages_as_retirements():
    table = Table(Rally)
    tally(table, red=300, blue=310)
    table.log("start")
    table.log("join", car="green", name="Clara")
    table.log("turn", car="green", gear=2)
    assert (table.car("green")["stages"], table.state["order"][-1]) == ([370, 40, None], "green")


def test_damage_carries_over_only_without_assistance():
    table = Table(Rally, ["red"], stages=[{"assistance": False}, {}, {}])
    table.log("turn", car="red", crash=True, damage=1, punctures=2, attack=True, rolled=4)
    table.log("spare", car="red")
    table.log("finish", car="red")
    assert table.refuses("tyres", car="red", tyres="snow") == ("against_rules", "tyres_need_assistance")
    table.log("start")
    assert [table.car()[name] for name in ("top_gear", "flats", "spare", "tokens")] == [4, 1, False, 0]
    table.log("finish", car="red")
    table.log("tyres", car="red", tyres="snow")
    table.log("start")
    assert [table.car()[name] for name in ("top_gear", "flats", "spare", "tyres")] == [5, 0, True, "snow"]


def test_one_last_card_is_accepted_just_after_the_finish():
    table = Table(Rally, ["red"], stages=1)
    table.log("turn", car="red", gear=3)
    table.log("finish", car="red")
    table.log("turn", car="red", gear=5)
    assert (table.state["phase"], table.car()["total"]) == ("finished", 40)
    assert table.refuses("turn", car="red", gear=5) == ("against_rules", "already_finished")


def test_a_missed_card_adds_to_an_earlier_stage_and_leaves_the_gear():
    table = Table(Rally, ["red"])
    table.log("tally", car="red", cards={"1": 2, "5": 4}, crashes=1, spares=1, tokens=7)
    table.log("start")
    table.log("turn", car="red", gear=4)
    table.log("missed_card", car="red", gear=2, stage=1)
    assert (table.car()["stages"], table.car()["gear"]) == ([253 + 40, 20, None], 4)


def test_an_earlier_stage_follows_undo_and_amend():
    table = Table(Rally)
    turn = table.log("turn", car="red", gear=3)
    finish = table.log("finish", car="red")
    tally(table, blue=100)
    table.log("start")
    table.log("amend", entry=turn, gear=5)
    second = table.log("amend", entry=turn, merge=True, rolled=6)
    assert table.car()["stages"][0] == 4
    table.log("undo", entry=second)
    assert table.car()["stages"][0] == 10
    table.log("undo", entry=finish)
    assert (table.car()["stages"][0], table.state["stage"]) == (160, 2)
    assert table.refuses("undo", entry=finish) == ("invalid", "entry_undone")
    table.log("tally", car="red", time=90, stage=1)
    assert table.car()["stages"][0] == 90


def test_a_start_or_a_join_is_undone_only_while_nothing_rests_on_it():
    table = Table(Rally)
    turn = table.log("turn", car="red", gear=3)
    assert table.refuses("undo", entry=3) == ("invalid", "start_has_entries")
    assert table.refuses("undo", entry=1) == ("invalid", "car_has_played")
    table.log("undo", entry=2)
    assert table.state["order"] == ["red"]
    table.log("undo", entry=turn)
    table.log("undo", entry=3)
    assert table.state["phase"] == "lobby"


def test_ending_the_rally_drops_a_stage_that_nobody_finished():
    table = Table(Rally)
    tally(table, red=300, blue=310)
    table.log("start")
    table.log("turn", car="red", gear=1)
    table.log("end")
    assert (table.state["phase"], column(table, "total"), column(table, "rank")) == (
        "finished",
        [300, 310],
        [1, 2],
    )


def test_an_action_is_stale_after_another_phone_logs_for_its_car_or_a_stage_starts():
    table = Table(Rally)
    seen = table.game_log.latest
    table.log("turn", seat="bo", car="blue", gear=1, seen=seen)
    table.log("turn", seat="anna", car="red", gear=1, seen=seen)
    table.log("turn", seat="anna", car="red", gear=2, seen=seen)
    assert table.refuses("turn", car="red", gear=3, seen=seen) == ("stale", "logged_since")
    assert table.refuses("turn", seat="bo", car="blue", gear=3, seen=seen - 1) == ("stale", "started_since")


cars = st.sampled_from(FOUR[:3])
gears = st.integers(1, 5)
editions = st.sampled_from(["2009", "dirt", "gt"])
turn_fields = st.one_of(
    st.fixed_dictionaries({"gear": gears}, optional={"rolled": st.integers(1, 7), "punctures": st.just(1)}),
    st.fixed_dictionaries({"gear": gears, "spent": st.integers(0, 3)}),
    st.fixed_dictionaries(
        {"gear": gears, "corners": st.sampled_from(["1-2-shortcut-dirt", "1-3,2-2-inner"])}
    ),
    st.fixed_dictionaries({"crash": st.just(True), "damage": st.integers(0, 2)}),
)
turns = st.builds(lambda car, fields: {"kind": "turn", "car": car, **fields}, cars, turn_fields)
actions = st.one_of(
    turns,
    turns,
    st.fixed_dictionaries(
        {"kind": st.sampled_from(["spare", "puncture", "finish", "retire", "leave"]), "car": cars}
    ),
    st.fixed_dictionaries(
        {"kind": st.just("missed_card"), "car": cars, "gear": gears, "stage": st.integers(1, 2)}
    ),
    st.fixed_dictionaries({"kind": st.just("tally"), "car": cars, "time": st.integers(60, 400)}),
    st.fixed_dictionaries({"kind": st.sampled_from(["start", "end_stage"]), "override": st.booleans()}),
    st.fixed_dictionaries(
        {"kind": st.just("note"), "corner": gears, "inner": gears, "insert": st.booleans()}
    ),
    st.just({"kind": "join", "car": "green", "name": "Clara"}),
    st.fixed_dictionaries({"kind": st.just("undo"), "entry": st.integers(1, 20)}),
    st.builds(
        lambda entry, fields: {"kind": "amend", "entry": entry, **fields}, st.integers(1, 20), turn_fields
    ),
)
tap_lists = st.lists(actions, min_size=15, max_size=50)


def played(taps, edition, **settings):
    table = Table(Rally, edition=edition, stages=[{"corners": "3/4/2 2 4"}] * 3, **settings)
    for action in taps:
        with contextlib.suppress(Refusal):
            table.log(**action)
    return table


@given(tap_lists, editions, st.sampled_from(["penalty", "out"]))
def test_replay_equals_the_live_state(taps, edition, retirement):
    table = played(taps, edition, retirement=retirement)
    assert table.replayed() == table.game
    assert table.replayed().summary() == table.game.summary()


@given(tap_lists, editions)
def test_an_undo_restores_the_state_before(taps, edition):
    table = played([], edition)
    for action in taps:
        before = table.game_log
        try:
            entry = table.log(**action)
        except Refusal:
            continue
        if action["kind"] != "undo":
            after = table.game_log
            table.log("undo", entry=entry)
            assert table.game == before.game
            table.game_log = after


@given(
    st.lists(actions.filter(lambda action: action["kind"] not in ("tally", "amend", "undo")), max_size=50),
    editions,
)
def test_a_stage_time_is_its_cards_minus_its_tokens(taps, edition):
    table = played(taps, edition)
    facts = [entry.fact for entry in table.game_log.standing()]
    for number, stage in enumerate(table.game.stages, 1):
        for car, run in stage.runs.items():
            own = [
                f
                for f in facts
                if isinstance(f, Turned | CardAdded | SpareFitted) and (f.car, f.stage) == (car, number)
            ]
            tokens = sum(f.earned - f.spent for f in own if isinstance(f, Turned))
            if run.status in ("racing", "finished"):
                assert table.car(car)["stages"][number - 1] == sum(f.seconds for f in own) - tokens


def test_putting_an_earlier_stage_right_leaves_a_latecomer_out_of_it():
    table = Table(Rally, retirement="out")
    table.log("tally", car="red", time=300)
    slip = table.log("tally", car="blue", time=3100)
    table.log("join", car="green", name="Clara")
    table.log("undo", entry=slip)
    table.log("tally", car="blue", time=310)
    table.log("start")
    assert table.state["order"] == ["red", "blue", "green"]


def test_a_late_tally_carries_damage_into_the_stage_under_way():
    table = Table(Rally, ["red"], stages=[{"assistance": False}, {}])
    table.log("turn", car="red", crash=True, damage=2, punctures=1)
    table.log("start", override=True)
    table.log("turn", car="red", crash=True, damage=1)
    assert table.car()["top_gear"] == 4
    table.log("tally", car="red", stage=1, crashes=1, spares=1)
    assert [table.car()[name] for name in ("top_gear", "flats", "spare")] == [2, 1, False]


def test_a_car_that_is_out_is_tallied_only_anyway():
    table = Table(Rally, retirement="out")
    table.log("retire", car="blue")
    tally(table, red=300)
    table.log("start")
    assert table.refuses("tally", car="blue", time=100) == ("against_rules", "stage_not_driven")


def test_a_tally_whose_tokens_cancel_its_cards_is_no_time():
    table = Table(Rally)
    assert table.refuses("tally", car="red", cards={"5": 1}, tokens=10) == ("invalid", "tally_tokens")
    table.log("tally", car="red", cards={"5": 1}, tokens=9)
    assert table.car()["total"] == 1


def test_house_card_times_stay_through_other_changes_but_not_a_change_of_edition():
    table = Table(Rally, start=False, cards=[55, 45, 35, 25, 15])
    table.log("configure", settings={"stages": 2})
    assert table.game.settings.cards == (55, 45, 35, 25, 15)
    table.log("configure", settings={"edition": "dirt"})
    assert table.game.settings.cards == (50, 40, 30, 20, 15, 10)
