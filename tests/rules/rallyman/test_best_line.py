from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest

from rules.rallyman.driving.road import MOST_SPACES, read_road
from rules.refusal import Invalid
from views.rallyman.calculators.best_line import Drive

FIVE, SIX = (50, 40, 30, 20, 10), (50, 40, 30, 20, 15, 10)
#: The cards, and the gear, coast and brake dice, as the rules give them.
CARS = [
    ({"edition": "2009"}, (FIVE, 5, 2, 0)),
    ({"edition": "dirt"}, (SIX, 6, 2, 1)),
    ({"edition": "dirt", "surface": "snow"}, (SIX, 5, 2, 0)),
    ({"edition": "gt"}, (SIX, 6, 2, 3)),
    ({"edition": "gt", "tyres": "rain"}, (SIX, 6, 1, 2)),
]


def best(road, **conditions):
    return Drive(road=road, **conditions).along(read_road(road))


def seconds(turns):
    return turns and sum(turn.seconds for turn in turns)


@pytest.mark.parametrize(
    ("road", "edition", "gear", "time"),
    [
        ("......", "2009", 0, 10),
        ("....2....", "2009", 0, 40),
        ("....[2|333]....", "2009", 0, 40),
        ("....[2|333]....", "dirt", 0, 30),
        ("........1........", "2009", 0, 70),
        ("........1........", "gt", 0, 35),
        (".1", "2009", 5, None),
        (".1", "gt", 5, 40),
    ],
)
def test_the_worked_roads(road, edition, gear, time):
    assert seconds(best(road, edition=edition, gear=gear)) == time


def test_the_worked_line_comes_turn_by_turn():
    assert [" ".join(turn.dice) for turn in best("....2....")] == ["1 2 3 G", "2 3 4 5 G G"]


def every_turn(gear, gear_dice, coast, brakes, top, used=()):
    """Each line as (its dice, the gear on each space), written out without the app's dice rules."""
    moves = [(("C",), gear, 1, 0)] if gear and coast else []
    for to in range(1, top + 1) if len(used) < gear_dice else ():
        skipped = max(0, gear - to - 1)
        if to not in used and to <= gear + 1 and skipped <= brakes:
            moves.append((("B",) * skipped + (str(to),), to, 0, skipped))
    for dice, to, coasted, braked in moves:
        yield dice, (to,)
        now_used = used if coasted else (*used, to)
        for more, gears in every_turn(to, gear_dice, coast - coasted, brakes - braked, top, now_used):
            yield dice + more, (to, *gears)


def brute_force(road, gear, car, odds):
    """The least (seconds, −the chance of no crash), over every choice of lines and every turn."""
    cards, *dice = car
    turns = cache(lambda gear: list(every_turn(gear, *dice, len(cards))))
    safe = cache(lambda line: 1 - odds.crash(line))

    @cache
    def home(limits, gear):
        if not limits:
            return 0, -1
        ways = (
            (cards[gears[-1] - 1] + rest[0], rest[1] * safe(tuple(sorted(line))))
            for line, gears in turns(gear)
            if len(gears) <= len(limits) and all(map(int.__le__, gears, limits))
            if (rest := home(limits[len(gears) :], gears[-1]))
        )
        return min(ways, default=None)

    paths = ("".join(lines).replace(".", "9") + "9" for lines in product(*read_road(road)))
    return min(filter(None, (home(tuple(map(int, path)), gear) for path in paths)), default=None)


def some_road(random):
    def line(most):
        return "".join(random.choices(".....12345", k=random.randint(1, most)))

    return "".join(f"[{line(2)}|{line(3)}]" if random.random() < 0.4 else line(5) for _ in range(4))


@pytest.mark.parametrize(("conditions", "car"), CARS)
def test_the_best_line_is_as_fast_and_as_safe_as_brute_force_finds(conditions, car):
    random = Random(str(car))
    for _ in range(15):
        road, gear = some_road(random), random.randint(0, len(car[0]))
        drive = Drive(road=road, gear=gear, **conditions)
        turns, found = drive.along(read_road(road)), brute_force(road, gear, car, drive.odds)
        assert seconds(turns) == (found and found[0]), (road, gear)
        if turns:
            assert float(prod(1 - turn.crash for turn in turns)) == pytest.approx(-found[1], abs=1e-5)
            assert_can_be_driven(turns, road, gear, car)


def assert_can_be_driven(turns, road, gear, car):
    stretches, driven = (*read_road(road), (".",)), {}
    for turn in turns:
        dice = tuple("C" if die == "G" else die for die in turn.dice)
        gears = dict(every_turn(gear, *car[1:], len(car[0])))[dice]
        for step, gear in zip(turn.steps, gears, strict=True):
            sign = stretches[step.stretch][step.line][step.space]
            assert sign == "." or gear <= int(sign)
            driven[step.stretch] = driven.get(step.stretch, "") + sign
    assert all(driven[at] in lines for at, lines in enumerate(stretches))


def test_the_leader_takes_the_same_time_at_more_risk():
    (coasting,), (leading,) = (best(".......", edition="dirt", leader=leader) for leader in (False, True))
    assert (" ".join(leading.dice), leading.seconds) == ("1 2 3 4 5 6 L L", coasting.seconds)
    assert leading.crash > coasting.crash


@pytest.mark.parametrize(
    ("road", "reason"),
    [
        ("", "field_missing"),
        ("..x", "road_unreadable"),
        ("..0", "road_unreadable"),
        *((road, "road_fork_unclear") for road in ("[2|3", "2|3", "[2|]", "[[2|3]|4]", "..]", "[]")),
        ("[2|3]" * (MOST_SPACES // 2) + ".", "road_too_long"),
    ],
)
def test_a_road_that_cannot_be_read_says_why(road, reason):
    with pytest.raises(Invalid) as refusal:
        read_road(road)
    assert (refusal.value.reason, refusal.value.field) == (reason, "road")


def test_a_phones_ellipsis_and_spaces_are_read_as_they_were_meant():
    assert read_road("… [2 | 333] .") == (("...",), ("2", "333"), (".",))
