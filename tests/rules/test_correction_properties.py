from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.colours import COLOURS
from rules.rallyman.game import Rally
from rules.refusal import NotYet, Refusal
from tests.rules.heat_table import EVENTS, HeatTable
from tests.rules.table import Table
from tests.rules.untidy import CARS, SET_UPS, SMALL_TRACK, heat_turn, untidy


def logged(table, action):
    try:
        return table.log(**action)
    except Refusal:
        return None


@pytest.mark.parametrize("set_up", SET_UPS)
def test_any_act_can_be_undone_at_once_and_that_undo_undone(set_up):
    kinds = Counter()
    for table, action in untidy(set_up):
        before = table.game
        if entry := logged(table, action):
            after = table.game_log
            undo = table.log("undo", entry=entry)
            assert table.game == before, action
            again = table.log("undo", entry=undo)
            assert table.game == after.game, action
            table.log("undo", entry=again)
            assert table.game == before, action
            table.game_log = after
            kinds[action["kind"]] += 1
    assert all(kinds[kind] for kind in ("undo", "amend", "turn", "return", "configure", "start")), kinds


@pytest.mark.parametrize("set_up", SET_UPS)
def test_an_untidy_night_reads_the_same_from_disk(set_up):
    for table in {table for table, action in untidy(set_up) if logged(table, action)}:
        assert table.replayed() == table.game


def results(game):
    """Each car's result in each stage or race that is over, read without the corrections' own figures."""
    if isinstance(game, Rally):
        over = enumerate(game.stages[: game.parts - (game.phase == "racing")], 1)
        return {(n, car): game.classification[car].times[n - 1] for n, stage in over for car in stage.runs}
    races = ((n, race) for n, race in enumerate(game.races, 1) if race.over)
    return {(n, c): (car.rank, game.points_in(race, c)) for n, race in races for c, car in race.cars.items()}


def named_by(action, night, logged_in):
    """The parts that an action names. `logged_in` has them for each earlier entry."""
    if "entry" in action:
        return logged_in.get(action["entry"], {0, 1})
    if action.get("rescore"):
        return set(range(100))
    if action["kind"] in ("start", "result"):
        return {night.game.parts + 1} | ({night.game.parts} if night.game.phase == "racing" else set())
    if action["kind"] in ("configure", "return", "join"):
        return {night.game.parts} if night.game.phase == "racing" else set()
    return {action.get("stage") or action.get("race") or night.game.parts}


def about_coming_back(table, entry):
    """Like a latecomer, a driver who comes back gets results of their own for what they missed."""
    return table.game_log.subject(table.game_log.entries[entry - 1]).fact.kind == "return"


@pytest.mark.parametrize("set_up", SET_UPS)
def test_no_action_changes_a_finished_stage_or_race_that_it_does_not_name(set_up):
    named, compared = {}, 0
    for table, action in untidy(set_up, nights=16):
        before, parts = table.game_log, named.setdefault(table, {})
        if entry := logged(table, action):
            parts[entry] = named_by(action, before, parts)
            was, now = results(before.game), results(table.game)
            others = [key for key in was if key[0] not in parts[entry] and key[1] in table.game.drivers]
            if about_coming_back(table, entry):
                others = [key for key in others if key[1] != table.game_log.entries[entry - 1].fact.car]
            assert {key: now.get(key) for key in others} == {key: was[key] for key in others}, action
            compared += len(others)
    assert compared > 500


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_result_that_is_in_never_changes_without_its_effect_saying_so(set_up):
    told = 0
    for table, action in untidy(set_up):
        was = results(table.game)
        if entry := logged(table, action):
            now, effect = results(table.game), table.game_log.entries[entry - 1].effect
            changed = {key for key in was.keys() & now.keys() if was[key] != now[key]}
            if changed:
                assert changed <= {(change.part, change.car) for change in effect.changes}, action
                told += 1
    assert told > 3


@pytest.mark.parametrize("retirement", ["penalty", "out"])
@pytest.mark.parametrize(("seed", "edition"), [*enumerate(["2009", "dirt", "gt"] * 6)])
def test_a_rally_phones_waiting_taps_give_the_result_that_they_would_have_given_live(
    seed, edition, retirement
):
    random, stages = Random(seed), [{"assistance": False, "corners": "2 3 4 5"}] * 3
    settings = {"edition": edition, "retirement": retirement, "stages": stages}
    live, patchy = Table(Rally, CARS, **settings), Table(Rally, CARS, **settings)
    for stage in (1, 2, 3):
        offline, waiting = random.choice(CARS), []
        for car in live.game.order:
            turns = [
                {"kind": "turn", "gear": random.randint(1, 3), "rolled": random.choice([0, 3])}
                | {"corners": f"{corner}-2-inner"}
                for corner in range(1, 5)
            ]
            other = (
                {"kind": "turn", "pit": "repairs", "tyres": "rain"}
                if edition == "gt"
                else {"kind": "puncture"}
            )
            mishap = random.choice([{"kind": "turn", "crash": True, "damage": stage % 2}, other])
            taps = [
                *turns[:3],
                *[mishap] * (stage < 3),
                {"kind": "finish"},
                *turns[3:] * random.randint(0, 1),
            ]
            drops = random.randrange(len(taps) - 1) if car == offline else len(taps)
            for at, tap in enumerate(taps):
                live.log(seat=car, car=car, **tap)
                if at < drops:
                    patchy.log(seat=car, car=car, stage=stage, **tap)
                else:
                    waiting.append(
                        {"seat": car, "car": car, "stage": stage, "seen": patchy.game_log.latest, **tap}
                    )
        patchy.log("start" if stage < 3 else "end", override=True)
        for tap in waiting:
            # Asked about a card after Finish, the driver says that it was the stage's last.
            patchy.log(**tap, answered={"after_finish": patchy.game_log.latest})
        if stage < 3:
            live.log("start")
        assert patchy.state["cars"] == live.state["cars"]
    assert not any(entry.marks for entry in patchy.game_log.entries if entry.fact.car)


def on_the_table(table):
    """Once the heat that is owed has changed hands."""
    for car in table.game.debts:
        table.log("settle", car=car)
    return table.state


@pytest.mark.parametrize(("seed", "event"), [*product(range(40), [None]), *enumerate(EVENTS * 2)])
def test_heat_turns_sent_in_any_order_give_the_race_that_was_driven(seed, event):
    random, cars, own = Random(seed), COLOURS[: 3 + seed % 4], {"track": SMALL_TRACK, "laps": 2}
    live, patchy = (
        HeatTable.at_event(event, cars, own=own) if event else HeatTable(cars, **own) for _ in range(2)
    )
    while live.game.phase == "racing":
        number, taps = live.state["round"], []
        for car in live.game.race.waiting:
            taps.append(
                {
                    "car": car,
                    "race": live.game.parts,
                    "round": number,
                    "override": True,
                    **heat_turn(random, True),
                }
            )
            live.log("turn", **taps[-1])
        random.shuffle(taps)
        for tap in taps:
            with pytest.raises(NotYet):
                patchy.log("turn", **tap | {"round": number + 1})
            patchy.log("turn", **tap)
        assert on_the_table(patchy) == live.state


@pytest.mark.parametrize("depth", ["corners", "full"])
@pytest.mark.parametrize("seed", range(10))
def test_heat_taps_that_arrive_after_their_race_was_cut_short_count_in_it(seed, depth):
    random = Random(seed)
    live, patchy = (HeatTable(CARS, depth=depth) for _ in range(2))
    taps = [
        {"kind": "turn", "car": car, "override": True, **heat_turn(random, depth == "full")} for car in CARS
    ]
    taps += [{"kind": "finish", "car": car} for car in CARS[1:] if depth == "corners"]
    for tap in taps:
        live.log(**tap)
        if tap["car"] != "green":
            patchy.log(**tap)
    for table in (live, patchy):
        table.log("end_race")
        table.log("start", order=CARS)
    for tap in (tap for tap in taps if tap["car"] == "green"):
        patchy.log(**tap, race=1, round=1) if depth == "full" else patchy.log(**tap, race=1)
    assert (patchy.state, results(patchy.game)) == (live.state, results(live.game))
    assert patchy.game.points["green"] > 0
