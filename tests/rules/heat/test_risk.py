from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from rules.fields import parse
from rules.heat.actions import TurnFields
from rules.heat.board.track import boxed_tracks
from rules.heat.previews.risk import Flips, Risk, chances_in_race
from rules.log import Author
from rules.refusal import Refusal
from tests.rules.heat_table import WHOLE_TRACKS, HeatTable


def by_brute_force(deck, flips, outcome):
    """Every order in which the cards themselves can turn up. An outcome is the heat paid, or "spin"."""
    cards = [speed for speed, count in enumerate(deck, 1) for _ in range(count)]
    orders, found = Counter(permutations(cards, flips)), Counter()
    for order, count in orders.items():
        found[outcome(order)] += Fraction(count, orders.total())
    return found


def as_outcomes(chances):
    return Counter({0: chances.free, **chances.payments, "spin": chances.spin})


@pytest.mark.parametrize(
    ("move", "spin", "free"),
    [
        ({"speed": 3, "stress": 1, "limits": "5", "engine": 1}, "1/4", "1/2"),
        ({"speed": 3, "stress": 2, "limits": "5", "engine": 2}, "7/11", "1/22"),
        ({"speed": 3, "stress": 2, "limits": "5", "engine": 2, "deck": "3,3,1,0"}, "1/7", "1/7"),
        ({"speed": 5, "boost": True, "limits": "7", "engine": 2}, "1/4", "1/2"),
        ({"speed": 5, "limits": "7", "engine": 0}, "0", "1"),
    ],
)
def test_worked_examples(move, spin, free):
    chances = parse(Risk, move).corner_chances
    assert (str(chances.spin), str(chances.free)) == (spin, free)


@pytest.mark.parametrize("seed", range(40))
def test_the_chances_are_those_of_every_order_of_the_cards(seed):
    random = Random(seed)
    deck, stress, boost = [random.randint(1, 3) for _ in range(4)], random.randint(0, 3), random.randint(0, 1)
    speed, engine = random.randint(0, 6), random.randint(1, 7)
    limits, overheat = [random.randint(2, 9) for _ in range(random.randint(1, 2))], random.randint(0, 1)

    def outcome(flipped):
        over = [max(0, speed + sum(flipped) - limit) for limit in limits]
        owed = sum(over) + (overheat and over[0] > 0)
        return "spin" if owed > engine - boost else owed

    move = {"speed": speed, "stress": stress, "boost": boost, "engine": engine, "limits": limits}
    chances = parse(Risk, {**move, "deck": deck, "overheat": [1] * overheat}).corner_chances
    assert as_outcomes(chances) == by_brute_force(deck, stress + boost, outcome)


@pytest.mark.parametrize("seed", range(16))
def test_in_a_full_race_the_flips_also_decide_which_lines_are_crossed(seed):
    random = Random(seed)
    track = boxed_tracks()[WHOLE_TRACKS[seed % len(WHOLE_TRACKS)]]
    table = HeatTable(("red", "blue", "green"), track=track.id, draw_road=True, seed=seed)
    line = random.choice(track.corners).after
    table.put("red", space=line - 6, gear=3, engine=random.randint(1, 5))
    for colour in ("blue", "green"):
        table.put(colour, space=line + 1)
    turn, stress, boost = {"gear": 3, "speed": random.randint(1, 4)}, random.randint(1, 2), seed % 2

    def outcome(flipped):
        cards = {"speed": turn["speed"] + sum(flipped[:stress]), "boost": sum(flipped[stress:])}
        fact = table.game_log.decide(
            table.game_log.parse({"kind": "turn", "car": "red", **turn, **cards}), Author()
        ).fact
        return "spin" if fact.spun_at else fact.paid

    chances = chances_in_race(table.game.race, "red", TurnFields(**turn), Flips(stress=stress, boost=boost))
    assert as_outcomes(chances) == by_brute_force((3, 3, 3, 3), stress + boost, outcome)


def test_slipstream_counts_only_for_the_flips_that_end_near_a_car():
    table = HeatTable()
    table.put("blue", space=33)
    table.log("skip", car="red")
    table.log("skip", car="blue")
    table.put("red", space=26, gear=2)
    table.log("skip", car="blue")
    turn = TurnFields(gear=2, speed=3, slipstream=True)
    chances = chances_in_race(table.game.race, "red", turn, Flips(stress=1))
    assert (chances.free, chances.payments) == (Fraction(1, 2), {3: Fraction(1, 4), 4: Fraction(1, 4)})


@pytest.mark.parametrize(
    ("move", "reason"),
    [({"boost": True, "engine": 0}, "engine_empty"), ({"stress": 2, "deck": "1,0,0,0"}, "too_few_cards")],
)
def test_flips_that_cannot_be_are_refused(move, reason):
    with pytest.raises(Refusal, match=reason):
        _ = parse(Risk, {"speed": 3, "limits": "5", "engine": 2, **move}).corner_chances


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ({"cooldown": 2}, "cooling_none"),
        ({"adrenaline": True}, "no_adrenaline"),
        ({"gear": 4}, "shift_too_far"),
    ],
)
def test_a_turn_that_is_against_the_rules_gets_its_reason_and_no_odds(turn, reason):
    with pytest.raises(Refusal, match=reason):
        chances_in_race(
            HeatTable().game.race, "red", TurnFields(**{"gear": 3, "speed": 3, **turn}), Flips(stress=1)
        )
