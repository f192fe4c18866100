import itertools
from fractions import Fraction

import pytest

from rules.rallyman.decide.times import read_time
from rules.rallyman.driving.corners import Corner
from rules.rallyman.driving.dice import Hand, split_line
from rules.rallyman.driving.odds import Odds
from rules.rallyman.game import Rally
from rules.rallyman.settings_input import FACES
from rules.refusal import Invalid
from tests.rules.table import Table


def in_gear(gear, **settings):
    table = Table(Rally, **settings)
    if gear:
        table.log("turn", car="red", gear=gear)
    return table


@pytest.mark.parametrize(
    ("gear", "dice", "card", "seconds"),
    [
        (3, "4 5 G G", 5, 10),
        (3, "3 G G 2 1", 1, 50),
        (0, "1 2 3 G G", 3, 30),
        (3, "G", 3, 30),
        (3, "2 3 4 5", 5, 10),
    ],
)
def test_a_legal_line_takes_the_card_of_its_last_gear(gear, dice, card, seconds):
    table = in_gear(gear)
    before = table.car()["total"]
    table.log("turn", car="red", dice=dice)
    assert (table.car()["gear"], table.car()["total"] - before) == (card, seconds)


@pytest.mark.parametrize(
    ("gear", "dice", "reason"),
    [
        (3, "5", "dice_skip"),
        (3, "3 4 3", "dice_twice"),
        (3, "3 G G G", "dice_no_gas"),
        (0, "2", "dice_standstill"),
        (0, "G 1", "dice_standstill"),
    ],
)
def test_an_illegal_line_is_refused_but_can_be_logged_anyway(gear, dice, reason):
    table = in_gear(gear)
    assert table.refuses("turn", car="red", dice=dice) == ("against_rules", reason)
    table.log("turn", car="red", dice=dice, override=True)
    assert [mark.reason for mark in table.game_log.entries[-1].marks] == [reason]


def test_the_lit_dice_are_the_legal_next_ones():
    assert Hand().next_dice(()) == ("1",)
    assert Hand(3, False).next_dice(()) == ("2", "3", "4", "G")
    assert Hand(3, False, gas_dice=1).next_dice(("3", "G", "4")) == ("5",)


def test_a_time_attack_earns_a_token_a_die_even_in_a_crash():
    table = in_gear(0)
    table.log("turn", car="red", dice="1 2 3 G 4 5", attack=True)
    assert (table.car()["tokens"], table.car()["gear"], table.car()["total"]) == (6, 5, 4)
    table.log("turn", car="red", attack=True, rolled=3, crash=True)
    assert (table.car()["tokens"], table.car()["gear"], table.car()["total"]) == (9, 1, 61)


def test_the_worked_stage_comes_to_3_29():
    table = in_gear(0)
    table.log("turn", car="red", gear=3, attack=True, rolled=5)
    table.log("turn", car="red", gear=5, attack=True, rolled=6)
    table.log("turn", car="red", gear=2, punctures=1)
    table.log("turn", car="red", gear=4, crash=True)
    table.log("spare", car="red")
    table.log("turn", car="red", gear=4)
    assert (table.car()["total"], table.car()["flats"], table.car()["spare"]) == (209, 0, False)


def test_only_tokens_held_can_be_spent():
    table = in_gear(0)
    table.log("turn", car="red", gear=3, attack=True, rolled=3)
    assert table.refuses("turn", car="red", gear=3, spent=4) == ("against_rules", "tokens_not_held")
    table.log("turn", car="red", gear=3, spent=2)
    assert (table.car()["tokens"], table.car()["total"]) == (1, 59)


def test_damage_takes_the_top_gear():
    table = in_gear(0)
    table.log("turn", car="red", crash=True, damage=1)
    assert (table.car()["top_gear"], table.car()["gear_dice"]) == (4, 4)
    assert table.refuses("turn", car="red", gear=5) == ("against_rules", "gear_lost")


def test_damage_can_take_one_of_the_dice_instead():
    table = in_gear(0, damage="dice_count")
    table.log("turn", car="red", crash=True, damage=1)
    assert (table.car()["top_gear"], table.car()["gear_dice"]) == (5, 4)
    assert table.refuses("turn", car="red", dice="1 2 3 4 5") == ("against_rules", "dice_too_many_gears")
    table.log("turn", car="red", dice="1")
    table.log("turn", car="red", dice="2 3 4 5")
    assert table.car()["gear"] == 5


def test_five_damage_or_a_third_flat_retires_the_car():
    table = in_gear(0)
    for damage in (2, 2, 1):
        assert table.car()["status"] == "racing"
        table.log("turn", car="red", crash=True, damage=damage)
    table.log("turn", car="blue", gear=1, punctures=2)
    table.log("spare", car="blue")
    table.log("puncture", car="blue")
    assert table.car("blue")["status"] == "racing"
    table.log("puncture", car="blue")
    assert [car["status"] for car in table.state["cars"].values()] == ["retired", "retired"]


def test_a_flat_takes_a_gas_die_from_the_next_turn_on():
    table = in_gear(0)
    table.log("puncture", car="red", mid_turn=True)
    table.log("turn", car="red", dice="1 2 G G")
    assert table.refuses("turn", car="red", dice="G G") == ("against_rules", "dice_no_gas")
    assert table.refuses("spare", car="red") == ("against_rules", "spare_needs_first")


@pytest.mark.parametrize(
    "fields",
    [
        {"gear": 9},
        {"gear": 6},
        {"gear": True},
        {},
        {"gear": 3, "attack": True},
        {"gear": 3, "attack": False, "rolled": 4},
        {"gear": 3, "damage": 1},
        {"crash": True, "damage": 3},
        {"dice": "1 X"},
        {"dice": "1 2", "gear": 3},
        {"gear": 3, "sisu": True},
        {"gear": 3, "nitro": 1},
    ],
)
def test_a_turn_that_cannot_be_is_invalid_even_with_override(fields):
    assert in_gear(0).refuses("turn", car="red", override=True, **fields)[0] == "invalid"


def test_dirt_has_six_gears_sisu_and_dice_lost_by_kind():
    table = in_gear(0, edition="dirt")
    table.log("turn", car="red", gear=6, attack=True, rolled=8)
    table.log("turn", car="red", gear=5)
    table.log("turn", car="red", sisu=True)
    table.log("turn", car="red", crash=True, damage=1, lost_coast=1, lost_brake=2)
    car = table.car()
    assert (car["total"], car["top_gear"]) == (10 + 15 + 10 + 60 - 8, 6)
    assert (car["gear_dice"], car["gas_dice"], car["brake_dice"]) == (5, 1, 0)


def test_house_card_times_count_from_when_they_are_set():
    table = in_gear(1, cards=[60, 40, 30, 20, 10])
    table.log("configure", settings={"cards": "45,40,30,20,10", "spare_time": 30})
    table.log("turn", car="red", gear=1, punctures=1)
    table.log("spare", car="red")
    assert table.car()["total"] == 60 + 45 + 30


def test_dirt_markers_close_lines_but_not_the_shortcut():
    corner = Corner(inner=3, outer=4, dirt=1)
    assert [corner.lines(gear) for gear in (2, 3, 4)] == [["inner", "outer"], ["outer"], []]
    assert Corner(inner=1, outer=2, shortcut=3, dirt=5).limits == {"inner": 1, "outer": 1, "shortcut": 3}


@pytest.mark.parametrize(
    "typed",
    [
        "6:16",
        "6.16",
        "6,16",
        "6'16\"",
        "6m16s",
        "376",
        376,
        " 6 min 16 sek ",
        "6’16”",
        "06:16",
        "6 16",
        "6′16″",
    ],
)
def test_a_time_can_be_written_many_ways(typed):
    assert read_time(typed) == 376


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("6.5", "time_one_digit"),
        ("6:7", "time_two_digits"),
        ("6", "time_bare"),
        ("6:75", "time_seconds"),
        ("1.016", "time_seconds"),
        ("6:16:20", "time_unreadable"),
        ("1 2 3", "time_unreadable"),
        ("-376", "time_unreadable"),
        ("0", "time_out_of_range"),
    ],
)
def test_an_unclear_time_is_never_guessed(typed, reason):
    with pytest.raises(Invalid) as refusal:
        read_time(typed)
    assert (refusal.value.reason, refusal.value.field) == (reason, "time")


def test_the_worked_time_attack_crashes_12_times_in_162():
    line, odds = split_line("3,4,G,5"), Odds(3, FACES)
    assert odds.crash(line) == Fraction(12, 162)
    assert odds.attack_worth(line, at_stake=50) == 4 - Fraction(12, 162) * 50


@pytest.mark.parametrize("dice", ["1", "G G", "1 2 3", "3 4 G 5", "1 2 G 3 4 5"])
@pytest.mark.parametrize("faces", [(1, 1, 1, 2, 2, 2), (0, 1, 2, 3, 4, 6)])
def test_odds_equal_a_count_of_every_roll(dice, faces):
    line = split_line(dice)
    marked = [faces[0 if die == "G" else int(die)] for die in line]
    rolls = [sum(map(int.__lt__, roll, marked)) for roll in itertools.product(range(6), repeat=len(line))]
    for limit, showing in itertools.product((2, 3), (0, 1, 2)):
        crashes = sum(warnings + showing >= limit for warnings in rolls)
        assert Odds(limit, faces).crash(line, showing) == Fraction(crashes, len(rolls))


def test_two_warnings_are_enough_on_snow_with_asphalt_tyres():
    kit = in_gear(0).game.settings.kit
    assert kit("asphalt", "snow").warnings == 2
    assert kit("snow", "snow").warnings == kit("snow", "asphalt").warnings == 3
