from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from rules.club import careers, club_nights, imports, members, results, seasons
from rules.club.club import Club
from rules.club.club_json import club_from, club_record, result_record
from rules.club.forms import Deal, MemberFix, Move, NewResult, NewSeason, ResultFix
from rules.club.imports import FilePlace, FileResult
from rules.names import normalised, skeleton
from rules.refusal import Invalid, Stale
from tests.club import EXAMPLE, as_places

EMPTY = Club("Friday Racers", "uid")
FIRST = date(2026, 3, 6)


def entered(club, *races, game="heat", **more):
    for day, places in races:
        club = results.enter(club, NewResult(date=day, game=game, places=as_places(places), **more))
    return club


def table(club, **season):
    club = seasons.save(club, NewSeason.model_validate({"name": "S", "game": "heat", **season}))
    return seasons.standings(club, club.seasons[club.latest])


def standings(club, **season):
    return [(row.member.name, row.points, row.rank) for row in table(club, **season).rows]


def id_of(club, name):
    return club.by_name[normalised(name)]


def written(*races, title=""):
    return [
        FileResult(
            date.fromisoformat(str(day)), "heat", title, [FilePlace("1", *at) for at in places.items()]
        )
        for day, places in races
    ]


def test_the_worked_example():
    club = entered(EMPTY, *EXAMPLE)
    assert standings(club, best=2) == [("Anna", 15, 1), ("Bo", 15, 2), ("Cleo", 13, 3)]
    two = table(club, best=2)
    dropped = [[at for at, score in two.scores(row).items() if score.dropped] for row in two.rows]
    assert dropped == [[1], [2], []]


def test_a_season_takes_its_game_on_both_of_its_end_days():
    club = entered(entered(EMPTY, *EXAMPLE), ("2026-03-13", {"Cleo": 1}), game="rallyman")
    days = {"from": "2026-03-13", "to": "2026-03-20"}
    assert standings(club, **days) == [("Anna", 10, 1), ("Bo", 9, 2), ("Cleo", 9, 2)]
    assert standings(club, to="2026-03-06", points=[5, 1]) == [("Anna", 5, 1), ("Bo", 1, 2), ("Cleo", 0, 3)]


def test_a_tie_goes_to_wins_before_seconds_and_a_place_beyond_the_scale_still_counts():
    club = entered(EMPTY, (FIRST, {"Zoe": 1, "Anna": 2, "Bo": None, "Yan": 9}), (FIRST, {"Anna": 2}))
    assert standings(club, points=[2, 1]) == [("Zoe", 2, 1), ("Anna", 2, 2), ("Yan", 0, 3), ("Bo", 0, 4)]


def test_a_nights_tables_are_one_round_and_a_second_race_the_next():
    races = [(FIRST, {"A": 1, "B": 2}), (FIRST, {"A": 1}), (FIRST, {"C": 1}), ("2026-03-07", {"D": 1})]
    found = table(entered(EMPTY, *races), best=1)
    assert [len(one) for one in found.rounds] == [2, 1, 1]
    assert [found.points_after(found.rows[0], rounds) for rounds in range(4)] == [0, 9, 9, 9]
    assert [found.gained(row, date(2026, 3, 7)) for row in found.rows] == [0, 0, 9, 0]


@pytest.mark.parametrize("typed", ["åse  lund", " ÅSE LUND", "A\u030ase\u00a0Lund", "Åse Lund\u200b"])
def test_a_name_matches_whatever_its_case_spacing_or_form(typed):
    club = entered(EMPTY, (FIRST, {"Åse Lund": 1}), (FIRST, {typed: 1}))
    assert standings(club) == [("Åse Lund", 18, 1)]


def test_lookalikes_are_two_people_until_merged_and_can_be_parted_again():
    club = entered(EMPTY, (FIRST, {"Søren": 1}), (FIRST, {"Soren": 2}))
    keep, drop = id_of(club, "Søren"), id_of(club, "Soren")
    assert [(a.id, b.id) for a, b in members.lookalikes(club)] == [(keep, drop)]
    assert members.lookalikes(members.fix(club, keep, MemberFix(not_same_as=drop))) == []
    club = entered(members.merge(club, keep, drop), (FIRST, {"SOREN": 3}))
    assert standings(club) == [("Søren", 19, 1)]
    assert standings(members.rename(club, keep, "Soren")) == [("Soren", 19, 1)]
    assert standings(members.fix(club, drop, MemberFix(unmerge=True))) == [("Soren", 10, 1), ("Søren", 9, 2)]
    assert skeleton("Soeren") == skeleton("Søren") != skeleton("Karen")


def test_lookalikes_who_raced_each_other_hide_no_later_pair():
    rivals = [{f"Ana {letter}": 1, f"Anna {letter}": 2} for letter in "bcdfghjklmnpqrstvwxyz"]
    assert len(rivals) > members.LOOKALIKES_ASKED
    club = entered(EMPTY, *((FIRST, places) for places in (*rivals, {"Søren": 1}, {"Soren": 2})))
    assert [(a.name, b.name) for a, b in members.lookalikes(club)] == [("Søren", "Soren")]


def test_two_who_raced_each_other_are_not_merged_nor_put_back_as_one():
    club = entered(EMPTY, (FIRST, {"Ana": 1, "Anna": 2}))
    (result,), pair = club.results, list(club.members)
    assert members.lookalikes(club) == []
    with pytest.raises(Invalid, match="merge_raced"):
        members.merge(club, *pair)
    club = members.merge(results.fix(club, result, ResultFix(removed=True)), *pair)
    with pytest.raises(Invalid, match="in_it_twice"):
        results.fix(club, result, ResultFix(removed=False))


def test_an_old_name_finds_its_member_until_a_new_member_takes_it():
    club = entered(EMPTY, (FIRST, {"Anna": 1, "Bo": 2}))
    club = entered(members.rename(club, id_of(club, "Anna"), "Anna K"), (FIRST, {"anna": 1}))
    club = entered(members.add(club, "Anna"), (FIRST, {"Anna": 3}))
    assert standings(club) == [("Anna K", 18, 1), ("Bo", 6, 2), ("Anna", 4, 3)]
    with pytest.raises(Invalid, match="member_name_taken"):
        members.rename(club, id_of(club, "Bo"), "anna k")


def test_a_removed_member_keeps_their_results():
    club = entered(EMPTY, *EXAMPLE)
    without = members.fix(club, id_of(club, "Bo"), MemberFix(removed=True))
    assert ([person.name for person in without.people], standings(without)) == (
        ["Anna", "Cleo"],
        standings(club),
    )
    assert [one.id for one in members.add(without, "bo").people] == [one.id for one in club.people]


def test_a_file_knows_a_result_that_was_fixed_since_or_that_has_a_title():
    club = imports.import_results(EMPTY, [written(*EXAMPLE)], "keep").club
    club = results.fix(club, club.history[0].id, ResultFix(date="2026-01-01", places=as_places({"Dan": 1})))
    assert imports.import_results(club, [written(*EXAMPLE)], "add").already_known == 3
    by_hand = entered(EMPTY, *EXAMPLE, title="USA")
    assert [
        imports.import_results(by_hand, [written(*EXAMPLE, title=t)], "add").already_known
        for t in ("", "usa", "Italy")
    ] == [3, 3, 0]


def test_two_races_of_a_night_that_end_alike_are_two_but_two_sheets_of_them_are_not_four():
    twice = written(EXAMPLE[0], EXAMPLE[0])
    outcome = imports.import_results(entered(EMPTY, EXAMPLE[0]), [twice, twice], "keep")
    assert (len(outcome.added), outcome.already_known, len(outcome.club.history)) == (1, 3, 2)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("keep", {"Anna": 9, "Bo": 6}),
        ("replace", {"Bo": 9, "Dan": 6}),
        ("add", {"Anna": 9, "Bo": 15, "Dan": 6}),
    ],
)
def test_a_race_that_a_file_has_otherwise_is_kept_replaced_or_added(choice, expected):
    club = entered(EMPTY, (FIRST, {"Anna": 1, "Bo": 2}))
    outcome = imports.import_results(club, [written((FIRST, {"Bo": 1, "Dan": 2}))], choice)
    assert (len(outcome.differing), {name: points for name, points, _ in standings(outcome.club)}) == (
        1,
        expected,
    )
    assert (outcome.club.find("Dan") in outcome.club.people) == ("Dan" in expected)


def test_an_import_is_taken_back_with_the_names_that_only_it_had():
    club = imports.import_results(members.add(EMPTY, "Anna"), [written(*EXAMPLE)], "keep").club
    club = imports.take_back(entered(club, ("2026-04-01", {"Bo": 1})), min(imports.files_of(club.history[0])))
    assert ([person.name for person in club.people], standings(club)) == (["Anna", "Bo"], [("Bo", 9, 1)])
    assert imports.take_back(club, 999) == club


def test_head_to_head_and_the_rating_by_openskill():
    club = entered(EMPTY, *EXAMPLE)
    (career,) = careers.careers(club, club.find("Bo"))
    assert [(d.rival.name, d.ahead, d.level, d.behind) for d in career.head_to_heads] == [
        ("Anna", 1, 0, 2),
        ("Cleo", 1, 1, 0),
    ]
    assert (len(career.results), career.wins, career.podiums) == (3, 1, 2)
    model = BradleyTerryFull()
    anna, bo, cleo = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 3])
    anna, bo, cleo = model.rate([anna, bo, cleo], ranks=[3, 1, 1])
    anna, bo = model.rate([anna, bo], ranks=[1, 2])
    assert career.rating == round(1000 + 40 * bo[0].ordinal())


def test_ratings_that_go_on_from_earlier_ones_are_those_of_a_club_rated_whole():
    club = EMPTY
    for race in (*EXAMPLE, ("2026-01-01", {"Cleo": 1, "Bo": 2}), ("2026-04-01", {"Dan": 1, "Bo": 2})):
        club = entered(club, race)
        assert careers.ratings(club, "heat") == careers.ratings(replace(club, uid=race[0]), "heat")


def test_a_route_record_stays_with_whoever_set_it_first():
    club = EMPTY
    for day, name, seconds, route in (
        (7, "Bo", 300, "j0-j4"),
        (6, "Anna", 300, "J0 - J4"),
        (8, "Bo", 310, "J0-J4"),
    ):
        places = [{"name": name, "place": 1, "seconds": seconds}]
        club = results.enter(
            club, NewResult(date=f"2026-03-0{day}", game="rallyman", title=route, places=places)
        )
    assert [(r.holder.name, r.seconds) for r in careers.route_records(club).values()] == [("Anna", 300)]
    assert [r.seconds for r in careers.route_records(club, club.find("Bo")).values()] == [300]


@given(st.integers(1, 40), st.integers(2, 9), st.integers())
def test_a_deal_seats_everyone_once_at_as_few_even_tables_as_hold_them(count, most, seed):
    club = club_nights.deal(
        EMPTY, Deal(new=[f"N{at}" for at in range(count)], game="heat", most=most), FIRST, Random(seed)
    )
    sizes = [len(dealt) for dealt in club.club_night.deal]
    assert sorted(member for dealt in club.club_night.deal for member in dealt) == sorted(club.members)
    assert max(sizes) <= min(most, min(sizes) + 1)
    assert (len(sizes) - 1) * most < count


def test_by_standing_the_leaders_share_a_table_and_a_draw_varies():
    club = entered(EMPTY, (FIRST, {"D": 1, "C": 2, "B": 3, "A": 4}))
    club = seasons.save(club, NewSeason(name="S", game="heat"))

    def dealt(seed, by_standing):
        given = Deal(came=list(club.members), new=["New"], game="heat", most=3, by_standing=by_standing)
        after = club_nights.deal(club, given, FIRST, Random(seed))
        return tuple(" ".join(after.members[at].name for at in one) for one in after.club_night.deal)

    assert {dealt(seed, True) for seed in range(5)} == {("D C B", "A New")}
    assert len({dealt(seed, False) for seed in range(5)}) > 1


def test_a_move_is_for_the_deal_that_was_seen():
    club = club_nights.deal(EMPTY, Deal(new=list("ABCD"), game="heat", most=2), FIRST, Random(1))
    (first, second), night_id = club.club_night.deal, club.club_night.id
    moved = club_nights.move(club, Move(night=night_id, member=first[0], table=2))
    assert moved.club_night.deal == (first[1:], (*second, first[0]))
    with pytest.raises(Stale):
        club_nights.move(club, Move(night=night_id + 1, member=first[0]))


PEOPLE = ["Anna", "Bo", "Cleo", "Dan", "Søren", "Soren"]
a_result = st.dictionaries(st.sampled_from(PEOPLE), st.none() | st.integers(1, 7), min_size=1).filter(
    lambda places: not {"Søren", "Soren"} <= set(places)
)
a_year = st.lists(
    st.tuples(st.integers(0, 5).map(lambda week: FIRST + timedelta(weeks=week)), a_result), max_size=12
)
a_best = st.none() | st.integers(1, 4)


def on_paper(races, best):
    places = {}
    for _day, result in races:
        for name, place in result.items():
            places.setdefault(name, []).append(place)
    scale = {1: 9, 2: 6, 3: 4, 4: 3, 5: 2, 6: 1}
    merits = {
        name: (
            sum(sorted((scale.get(at, 0) for at in own), reverse=True)[:best]),
            *(Counter(own)[at] for at in range(1, 8)),
        )
        for name, own in places.items()
    }
    return {
        (name, merit[0], 1 + sum(other > merit for other in merits.values()))
        for name, merit in merits.items()
    }


@given(a_year, a_best)
def test_standings_are_the_sum_on_paper(races, best):
    assert set(standings(entered(EMPTY, *races), best=best)) == on_paper(races, best)


@given(a_year, a_best)
def test_merging_once_or_twice_is_as_if_the_name_had_been_right_all_along(races, best):
    club = entered(members.add(members.add(EMPTY, "Søren"), "Soren"), *races)
    once = members.merge(club, 1, 2)
    right = [
        (day, {name.replace("Soren", "Søren"): at for name, at in places.items()}) for day, places in races
    ]
    assert set(standings(once, best=best)) == on_paper(right, best)
    assert members.merge(once, 1, 2) == members.merge(once, 2, 1) == once
    assert sum(row[1] for row in standings(once)) == sum(row[1] for row in standings(club))


@given(a_year, a_best)
def test_importing_twice_changes_no_total_even_with_a_merge_between(races, best):
    club = imports.import_results(
        members.add(members.add(EMPTY, "Søren"), "Soren"), [written(*races)], "keep"
    ).club
    assert set(standings(club, best=best)) == on_paper(races, best)
    club = members.merge(club, 1, 2)
    again = imports.import_results(club, [written(*races)], "add")
    assert (again.already_known, again.club) == (len(races), club)


@given(a_year)
def test_a_clubs_records_read_back_as_the_same_club(races):
    club = members.merge(entered(members.add(members.add(EMPTY, "Søren"), "Soren"), *races), 1, 2)
    club = seasons.save(club, NewSeason(name="S", game="heat", best=2))
    stored = (result_record(club, source) for source in club.sources.values())
    assert club_from(club_record(club), stored, bounded=True) == club


def test_a_removed_result_stays_out_of_a_second_import_and_a_replaced_one_comes_back_with_the_undo():
    club = imports.import_results(EMPTY, [written(*EXAMPLE)], "keep").club
    without = results.fix(club, club.history[0].id, ResultFix(removed=True))
    assert imports.import_results(without, [written(*EXAMPLE)], "add").club == without
    outcome = imports.import_results(club, [written((FIRST, {"Dan": 1, "Anna": 2}))], "replace")
    undone = imports.take_back(outcome.club, outcome.file)
    assert (undone.results, undone.members) == (club.results, club.members)


def test_a_phones_apostrophe_is_the_keyboards():
    assert normalised("O’Neil") == normalised("o'neil")
