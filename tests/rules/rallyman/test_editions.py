from fractions import Fraction

import pytest

from rules.game_log import GameLog
from rules.log_json import from_opening_record, opening_record
from rules.rallyman.driving.dice import split_line
from rules.rallyman.game import Rally
from rules.rallyman.tyres_and_weather import hand_of, kit_of
from rules.refusal import Invalid
from tests.rules.table import Table


def car_in(edition, gear=0, **settings):
    table = Table(Rally, edition=edition, **settings)
    if gear:
        table.log("turn", car="red", gear=gear)
    return table


def dice_of(table, car="red"):
    return [table.car(car)[name] for name in ("gear_dice", "gas_dice", "brake_dice")]


@pytest.mark.parametrize(
    ("edition", "gear", "dice", "card", "tokens"),
    [
        ("dirt", 5, "B 3", 3, 1),
        ("dirt", 5, "5 B 3 C", 3, 3),
        ("dirt", 5, "5 B 3 L L", 3, 4),
        ("dirt", 0, "1 2 G c 3 4 5 6", 6, 8),
        ("gt", 6, "B B B 2 1", 1, 2),
        ("gt", 6, "B 4 B 2 C 3", 3, 4),
    ],
)
def test_a_brake_skips_a_gear_on_the_way_down_and_earns_no_token(edition, gear, dice, card, tokens):
    table = car_in(edition, gear)
    table.log("turn", car="red", dice=dice, attack=True)
    assert (table.car()["gear"], table.car()["tokens"]) == (card, tokens)
    assert "G" not in table.game_log.entries[-1].fact.dice


@pytest.mark.parametrize(
    ("edition", "gear", "dice", "reason"),
    [
        ("dirt", 5, "3", "dice_skip"),
        ("dirt", 5, "B 2", "dice_brake_skip"),
        ("dirt", 5, "B 4", "dice_brake_skip"),
        ("dirt", 3, "B 5", "dice_brake_skip"),
        ("dirt", 5, "B B 2", "dice_no_brake"),
        ("dirt", 5, "B 3 B 1", "dice_no_brake"),
        ("dirt", 5, "5 B", "dice_brake_alone"),
        ("dirt", 5, "B C 3", "dice_brake_alone"),
        ("dirt", 5, "C C C", "dice_no_coast"),
        ("dirt", 5, "L L L", "dice_no_leader"),
        ("dirt", 5, "L C", "dice_leader_and_coast"),
        ("dirt", 0, "L", "dice_standstill"),
        ("gt", 5, "L", "dice_no_leader"),
        ("gt", 6, "B B B B 1", "dice_no_brake"),
    ],
)
def test_an_illegal_line_with_brakes_or_leader_dice_says_why(edition, gear, dice, reason):
    assert car_in(edition, gear).refuses("turn", car="red", dice=dice) == ("against_rules", reason)


@pytest.mark.parametrize("dice", ["1 B", "6", "1 C", "1 L"])
def test_the_first_edition_has_none_of_the_later_dice(dice):
    assert car_in("2009").refuses("turn", car="red", dice=dice) == ("invalid", "dice_unreadable")


def test_a_brake_is_lit_only_when_a_gear_die_can_follow_it():
    assert hand_of(car_in("dirt", 5).game, "red").next_dice(()) == ("4", "5", "6", "C", "L", "B")
    assert hand_of(car_in("dirt", 5).game, "red").next_dice(("B",)) == ("3",)
    assert "B" not in hand_of(car_in("dirt", 2).game, "red").next_dice(())
    assert hand_of(car_in("gt", 5).game, "red").next_dice(("B",)) == ("3", "B")


def test_the_worked_odds_with_a_brake():
    rally = car_in("dirt").game
    odds = rally.settings.odds_for(kit_of(rally, "red"))
    assert odds.crash(split_line("5 B 3 C")) == Fraction(2, 27)
    assert odds.crash(split_line("5 B 3 L")) == Fraction(1, 9)
    assert odds.attack_worth(split_line("5 B 3 L"), 30) == 3 - Fraction(30, 9)


def test_dirt_is_on_gravel_with_one_brake_unless_the_stage_says_otherwise():
    table = Table(Rally, ["red"], edition="dirt", stages=[{}, {"surface": "snow"}])
    assert (table.game.plan.surface, dice_of(table)) == ("gravel", [6, 2, 1])
    table.log("finish", car="red")
    table.log("start")
    assert dice_of(table) == [5, 2, 0]
    assert table.refuses("turn", car="red", dice="1 2 3 4 5 6") == ("against_rules", "dice_too_many_gears")


def test_a_change_of_edition_moves_the_usual_surface_and_takes_the_new_dice():
    table = Table(Rally, start=False, stages=[{}, {"surface": "snow"}])
    table.log("configure", settings={"edition": "dirt"})
    assert [plan.surface for plan in table.game.settings.stages] == ["gravel", "snow"]
    table.log("tyres", car="red", tyres="snow")
    table.log("configure", settings={"edition": "gt", "weather": "wet"})
    assert (table.car()["tyres"], dice_of(table)) == ("rain", [6, 2, 2])
    table.log("configure", settings={"edition": "2009"})
    assert (table.game.settings.weather, table.car()["gear_dice"]) == ("dry", 5)


@pytest.mark.parametrize("surface", ["gravel", "asphalt", "snow", "mixed"])
def test_a_dirt_turn_by_its_card_alone_is_never_held_to_the_cars_dice(surface):
    table = car_in("dirt", stages=[{"surface": surface}])
    table.log("turn", car="red", crash=True, damage=5, lost_coast=2, lost_brake=3)
    table.log("turn", car="red", gear=6, rolled=11)
    table.log("turn", car="red", gear=1)
    table.log("turn", car="red", sisu=True)
    table.log("turn", car="red", sisu=True)
    assert (table.car()["status"], table.car()["total"]) == ("racing", 60 + 10 + 50 + 20 - 11)


def test_a_table_from_before_the_dice_were_settings_keeps_its_own_through_a_change_of_set_up():
    record = opening_record(
        GameLog.open(Rally, {"edition": "dirt", "stages": [{"surface": "asphalt"}]}, 1).game
    )
    del record["settings"]["dice"]
    table, opening = Table(Rally, [], start=False), from_opening_record(Rally, record)
    table.game_log = GameLog(opening, opening)
    table.log("join", car="red", name="Anna")
    table.log("configure", settings={"odds": True})
    assert dice_of(table) == [6, 2, 3]
    again = Table(Rally, **table.game.set_up_again())
    assert (again.game.plan.surface, dice_of(again)) == ("gravel", [6, 2, 1])
    table.log("configure", settings={"dice": {"asphalt": {"brake": 1}}})
    assert dice_of(table) == [6, 2, 1]


def test_settings_can_be_sent_back_with_another_edition():
    table = Table(Rally, start=False)
    sent = table.game.settings.model_dump(mode="json") | {"edition": "gt", "cards": None}
    table.log("configure", settings=sent)
    assert dice_of(table) == [6, 2, 3]


def test_a_late_turn_has_the_tyres_of_its_own_stage():
    table = car_in("gt", 6)
    table.log("start", override=True)
    table.log("tyres", car="red", tyres="rain")
    table.log("turn", car="red", stage=1, dice="C C")
    table.log("turn", car="red", stage=1, pit="tyres", tyres="asphalt")
    assert table.car()["tyres"] == "rain"


def test_each_figure_of_a_kit_is_a_setting():
    table = car_in("dirt", 6, dice={"gravel": {"brake": 2}}, leader_dice=1)
    table.log("configure", settings={"dice": {"gravel": {"coast": 1}}})
    assert dice_of(table) == [6, 1, 2]
    assert table.refuses("turn", car="red", dice="L L")[1] == "dice_no_leader"
    assert table.refuses("configure", settings={"dice": {"ice": {}}}) == ("invalid", "field_not_choice")


def test_flats_and_lost_coast_dice_take_leader_dice_too():
    table = car_in("dirt")
    table.log("turn", car="red", gear=2, punctures=1)
    assert table.refuses("turn", car="red", dice="L L") == ("against_rules", "dice_no_leader")


@pytest.mark.parametrize(("per", "left"), [("rally", 0), ("stage", 1)])
def test_the_sisu_token_is_used_once_and_costs_no_time(per, left):
    table = Table(Rally, ["red"], edition="dirt", sisu_per=per)
    table.log("sisu_token", car="red")
    assert (table.car()["sisu_tokens"], table.car()["total"]) == (0, 0)
    assert table.refuses("sisu_token", car="red") == ("against_rules", "sisu_token_used")
    table.log("turn", car="red", sisu=True)
    table.log("finish", car="red")
    table.log("start")
    assert table.car()["sisu_tokens"] == left


def test_a_crash_that_is_amended_to_00_takes_its_time():
    table = car_in("gt")
    table.log("amend", entry=table.log("turn", car="red", crash=True), merge=True, gear_00=True)
    assert table.car()["total"] == 90


def test_a_route_can_have_200_characters():
    assert len(car_in("dirt", stages=[{"route": "x" * 200}]).game.plan.route) == 200
    with pytest.raises(Invalid, match="field_too_long"):
        car_in("dirt", stages=[{"route": "x" * 201}])


def test_a_gt_time_is_its_cards_less_its_focus():
    table = car_in("gt")
    for gear in range(1, 7):
        table.log("turn", car="red", gear=gear, rolled=2)
    table.log("turn", car="red", crash=True)
    table.log("turn", car="red", crash=True, gear_00=True)
    assert (table.car()["total"], table.car()["stopped"]) == (165 + 60 + 90 - 12, True)
    assert table.refuses("turn", car="red", dice="2") == ("against_rules", "dice_standstill")


@pytest.mark.parametrize(("dice", "price"), [(1, 1), (2, 3), (3, 6), (4, 10)])
def test_each_die_secured_costs_one_focus_more(dice, price):
    table = car_in("gt")
    table.log("turn", car="red", gear=3, rolled=8)
    table.log("turn", car="red", gear=3, rolled=4)
    turn = table.log("turn", car="red", gear=3, secured=dice)
    table.log("amend", entry=turn, merge=True, gear=4)
    assert (table.car()["tokens"], table.game_log.current(turn).fact.secured) == (12 - price, dice)
    table.log("amend", entry=turn, merge=True, secured=0)
    assert table.car()["tokens"] == 12


def test_focus_is_spent_only_at_its_price():
    table = car_in("gt")
    table.log("turn", car="red", gear=3, rolled=5)
    assert table.refuses("turn", car="red", gear=3, spent=2) == ("against_rules", "focus_price")
    assert table.refuses("turn", car="red", dice="4", secured=2) == ("against_rules", "secured_not_rolled")
    assert table.refuses("turn", car="red", gear=3, secured=3) == ("against_rules", "tokens_not_held")
    table.log("configure", settings={"focus_step": 0})
    table.log("turn", car="red", gear=3, secured=3)
    assert table.car()["tokens"] == 2


@pytest.mark.parametrize(
    ("tyres", "weather", "dice", "warnings"),
    [
        ("asphalt", "dry", [6, 2, 3], 3),
        ("asphalt", "wet", [6, 2, 1], 2),
        ("rain", "dry", [6, 1, 2], 3),
        ("rain", "wet", [6, 2, 2], 3),
    ],
)
def test_gt_dice_go_by_tyres_and_weather(tyres, weather, dice, warnings):
    table = car_in("gt", weather=weather)
    table.log("tyres", car="red", tyres=tyres)
    assert (dice_of(table), kit_of(table.game, "red").warnings) == (dice, warnings)


def test_a_damage_token_changes_the_weather_for_everyone_until_the_next_stage():
    table = car_in("gt")
    crash = table.log("turn", car="red", crash=True, weather_change=True, lost_coast=1)
    assert (table.state["weather"], dice_of(table), dice_of(table, "blue")) == ("wet", [6, 1, 1], [6, 2, 1])
    amended = table.log("amend", entry=crash, merge=True, gear=2, crash=False)
    assert "wet" in [change.name for change in table.game_log.entries[amended - 1].effect.changes]
    assert (table.state["weather"], dice_of(table)) == ("dry", [6, 2, 3])
    table.log("turn", car="red", crash=True, weather_change=True)
    table.log("start", override=True)
    assert table.state["weather"] == "dry"


def test_weather_that_the_host_sets_stands_and_leaves_the_tyres_on():
    table = car_in("gt", 2)
    table.log("turn", car="blue", crash=True, weather_change=True)
    table.log("join", car="green", name="Clara")
    table.log("configure", settings={"weather": "wet"})
    assert (table.state["weather"], table.car()["tyres"], table.car("green")["tyres"]) == (
        "wet",
        "asphalt",
        "asphalt",
    )
    assert table.refuses("tyres", car="red", tyres="rain") == ("against_rules", "tyres_need_pit")


def test_a_pit_stop_replaces_a_first_gear_card():
    table = car_in("gt")
    table.log("turn", car="red", crash=True, damage=1, lost_brake=1)
    table.log("turn", car="red", dice="1", pit="tyres", tyres="rain")
    assert (table.car()["total"], table.car()["stopped"], dice_of(table)) == (120, True, [5, 1, 1])
    card = table.log("turn", car="red", gear=1)
    table.log("amend", entry=card, merge=True, pit="repairs", tyres="asphalt")
    assert (table.car()["total"], dice_of(table)) == (210, [6, 2, 3])
    table.log("amend", entry=card, merge=True, gear=2, pit=None)
    assert (table.car()["total"], table.car()["tyres"], dice_of(table)) == (160, "rain", [5, 1, 1])
    assert table.refuses("turn", car="red", gear=2, pit="tyres") == ("against_rules", "pit_too_fast")


def test_repairs_in_the_pits_also_mend_what_a_late_card_adds_to_the_stage_before():
    table = Table(Rally, ["red"], edition="gt", stages=[{"assistance": False}, {}])
    table.log("finish", car="red")
    table.log("start")
    table.log("turn", car="red", pit="repairs")
    table.log("turn", car="red", stage=1, crash=True, damage=2)
    assert dice_of(table) == [6, 2, 3]


def test_a_gt_card_alone_must_be_within_reach_of_the_dice_left():
    table = car_in("gt")
    table.log("turn", car="red", crash=True, damage=4)
    assert table.refuses("turn", car="red", gear=3) == ("against_rules", "gear_out_of_reach")
    for gear in (2, 4, 6, 1):
        table.log("turn", car="red", gear=gear)
    assert table.refuses("turn", car="red", gear=1, rolled=5) == ("against_rules", "too_many_dice")


def test_a_gt_pile_is_tallied_with_its_00s():
    table = car_in("gt")
    table.log("tally", car="red", cards={"6": 3}, crashes=1, crashes_00=1, tokens=4)
    table.log("missed_card", car="red", card="gear_00")
    assert table.car()["total"] == 30 + 60 + 90 - 4 + 90


@pytest.mark.parametrize(
    ("edition", "kind", "fields"),
    [
        ("gt", "turn", {"gear": 2, "punctures": 1}),
        ("gt", "turn", {"sisu": True}),
        ("gt", "spare", {}),
        ("gt", "puncture", {}),
        ("gt", "sisu_token", {}),
        ("gt", "tally", {"spares": 1}),
        ("dirt", "turn", {"crash": True, "gear_00": True}),
        ("dirt", "turn", {"pit": "tyres"}),
        ("2009", "turn", {"gear": 2, "secured": 1}),
        ("2009", "missed_card", {"card": "gear_00"}),
    ],
)
def test_what_an_edition_lacks_cannot_be_logged(edition, kind, fields):
    assert car_in(edition).refuses(kind, car="red", override=True, **fields) == ("invalid", "not_in_edition")
