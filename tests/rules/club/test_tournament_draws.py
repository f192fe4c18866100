"""Who sits where in a tournament."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.club.events import formats, seating
from rules.club.events.forms import TournamentForm


def drawn(people, size, rounds, seed):
    earlier = []
    for number in range(rounds):
        earlier.append(seating.draw(range(1, people + 1), size, earlier, Random(f"{seed} {number}")))
    return earlier


def meetings_again(rounds):
    met = Counter(pair for one in rounds for table in one for pair in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)


@pytest.mark.parametrize(("people", "size"), [(16, 4), (25, 5), (9, 3), (20, 4), (36, 6), (120, 5)])
def test_three_rounds_pass_without_anyone_meeting_twice(people, size):
    assert [meetings_again(drawn(people, size, 3, seed)) for seed in range(12)] == [0] * 12


def test_where_people_must_meet_again_as_few_as_possible_do():
    # Each new table of four takes two people from each old one.
    assert {meetings_again(drawn(8, 4, 2, seed)) for seed in range(5)} == {4}


@pytest.mark.parametrize("people", [43, 58, 117])
def test_the_smaller_tables_are_shared_out(people):
    rounds = drawn(people, 5, 3, people)
    smaller = Counter(member for one in rounds for table in one if len(table) == 4 for member in table)
    assert (meetings_again(rounds), max(smaller.values())) == (0, 1)


def test_whoever_has_started_further_back_starts_further_ahead():
    first, second = drawn(16, 4, 2, 1)
    slot = {member: table.index(member) for table in first for member in table}
    for table in second:
        assert [slot[member] for member in table] == sorted((slot[member] for member in table), reverse=True)


def test_a_draw_follows_from_its_seed():
    assert drawn(23, 5, 3, 1) == drawn(23, 5, 3, 1) != drawn(23, 5, 3, 2)


def test_a_semi_final_is_seeded_in_a_snake():
    assert seating.snake(range(1, 9), 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize("cars", [4, 6])
def test_every_suggested_format_is_one_that_can_be_played(cars):
    for people in range(2, 201):
        plan = TournamentForm(name="Cup", game="heat", **formats.suggested(people, cars))
        assert all(cut < people for cut in plan.cuts)
        assert max(formats.table_sizes(people, plan.table_size)) <= cars
