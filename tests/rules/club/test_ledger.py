"""What holds for any sources: their order does not matter, and taking one out undoes it."""

import os
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from random import Random

import pytest

from rules.club import careers, imports, results, seasons, sources, tables
from rules.club.club import Club
from rules.club.club_json import club_from, club_record, result_record
from rules.club.forms import SCALE, NewResult, ResultFix
from rules.club.imports import FilePlace, FileResult
from rules.club.ledger import ledger_of
from rules.club.stored import Decision, Season
from rules.game_log import GameLog
from rules.heat.game import Championship
from rules.log import Author
from tests.club import as_places

SEEDS = range(int(os.environ.get("LEDGER_SEEDS", 150)))
EMPTY, SEASON = Club("Friday Racers", "uid"), Season(1, "S", "heat", None, None, SCALE)
DAYS = (date(2026, 3, 6), date(2026, 3, 13))
CARS = {"Anna": "red", "Bo": "blue", "Cleo": "green"}


def any_order(random):
    """A finishing order, from so few that two sources often have the same race."""
    return random.choice([["Anna", "Bo"], ["Bo", "Anna"], ["Anna", "Bo", "Cleo"], ["Anna", "Dan"]])


@dataclass
class ByHand:
    given: NewResult

    def add(self, club):
        self.id = (club := results.enter(club, self.given)).latest
        return club

    def take_out(self, club):
        return sources.without(club, [club.sources[self.id]])


@dataclass
class File:
    rows: list
    differing: str = "add"

    def add(self, club):
        outcome = imports.import_results(club, [self.rows], self.differing)
        self.id = outcome.file
        return outcome.club

    def take_out(self, club):
        return imports.take_back(club, self.id)


@dataclass
class AtATable:
    code: str
    game_log: GameLog
    day: date

    def add(self, club):
        finished = [tables.Dated(outcome, self.day, "") for outcome in self.game_log.game.outcomes()]
        return tables.follow(club, tables.TableReport(self.code, self.game_log, {}, finished))[0]

    def take_out(self, club):
        return tables.without(club, self.code, self.game_log)


def played(game_log, **action):
    return game_log.play(game_log.parse(action), Author())


def a_table_and_its_copies(random, seed):
    game_log = GameLog.open(Championship, {"track": random.choice(["usa", "italy"])}, seed)
    people, day = list(CARS)[: random.choice((1, 2, 2, 3))], random.choice(DAYS)
    for name in people:
        game_log = played(game_log, kind="join", car=CARS[name], name=name)
    copies = []
    for number in range(random.randint(1, 3)):
        order = people if random.random() < 0.6 else people[::-1]
        game_log = played(game_log, kind="result", order=[CARS[name] for name in order])
        copies.append(AtATable(f"{seed} {number}", game_log, day))
    return random.sample(copies, random.randint(1, len(copies)))


def any_sources(random):
    found = []
    for seed in range(random.randint(2, 6)):
        races = [
            (random.choice(DAYS), random.choice(["USA", "USA", "Italy", ""]), any_order(random))
            for _ in range(random.randint(1, 3))
        ]
        rows = [
            FileResult(day, "heat", title, [FilePlace("1", name, at) for at, name in enumerate(order, 1)])
            for day, title, order in races
        ]
        places = as_places({name: at for at, name in enumerate(races[0][2], 1)})
        by_hand = NewResult(date=races[0][0], game="heat", title=races[0][1], places=places)
        found += random.choice([[ByHand(by_hand)], [File(rows)], a_table_and_its_copies(random, seed)])
    return found


def with_all(chosen):
    club = EMPTY
    for source in chosen:
        club = source.add(club)
    return club


def standings(club):
    return [(row.member.name, row.points, row.rank) for row in seasons.standings(club, SEASON).rows]


def as_seen(club):
    listed = [(one.id, one.day, one.title, one.places) for one in club.history]
    return listed, standings(club), [person.name for person in club.people], club.decisions


@pytest.mark.parametrize("seed", SEEDS)
def test_the_standings_do_not_depend_on_the_order_in_which_sources_arrive(seed):
    chosen = any_sources(random := Random(seed))
    expected = standings(with_all(chosen))
    for _ in range(4):
        assert standings(with_all(random.sample(chosen, len(chosen)))) == expected


def with_any_decision(club, random):
    if len(club.history) < 2:
        return club
    one, other = random.sample(club.history, 2)
    fixes = [{"removed": True}, {"counts": True}, {"title": "Italy"}, {"date": DAYS[0]}]
    fixes += [{"same_as": other.id}, {"not_same_as": other.id}, {"places": as_places({"Bo": 1, "Eva": 2})}]
    return results.fix(club, one.id, ResultFix(**random.choice(fixes)))


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_any_source_and_taking_it_out_changes_nothing(seed):
    *earlier, last = (random := Random(seed)).sample(chosen := any_sources(random), len(chosen))
    club = EMPTY
    for source in (*earlier, last):
        if isinstance(source, File):
            source.differing = random.choice(["keep", "replace", "add"])
        club = with_any_decision(source.add(club), random) if source is not last else club
    with_it = last.add(club)
    assert as_seen(last.take_out(with_it)) == as_seen(club)
    records = [result_record(with_it, source) for source in with_it.sources.values()]
    assert club_from(club_record(with_it), records, bounded=True) == with_it


def test_results_that_yield_to_each_other_in_a_circle_count_once():
    club = with_all(
        ByHand(NewResult(date=DAYS[0], game="heat", places=as_places({"A": 1}))) for _ in range(3)
    )
    ids = list(club.sources)
    circle = {at: Decision(at, yields_to=(to,)) for at, to in zip(ids, [*ids[1:], ids[0]], strict=True)}
    assert len(ledger_of(club.sources.values(), circle, club.person).history) == 1


def test_two_results_of_the_first_format_both_go_on_counting():
    (table,) = a_table_and_its_copies(Random(3), 1)[:1]
    club = table.add(EMPTY)
    order = as_places({person.name: at.place for person, at in club.places(club.history[0])})
    club = results.enter(club, NewResult(date=table.day, game="heat", places=order))
    old = club.with_sources(*(replace(source, first_format=True) for source in club.sources.values()))
    assert len(old.history) == len(club.history) + 1


def tie_patterns():
    """Every way in which two to eight drivers can share places."""
    for count in range(2, 9):
        for ties in product((False, True), repeat=count - 1):
            places = [1]
            for is_level in ties:
                places.append(places[-1] if is_level else len(places) + 1)
            yield places


def test_nobody_is_rated_below_someone_that_they_beat_and_those_who_tie_are_level():
    patterns = list(tie_patterns())
    assert len(patterns) == 254
    for places in patterns:
        named = as_places({f"N{at}": place for at, place in enumerate(places)})
        club = results.enter(EMPTY, NewResult(date=DAYS[0], game="heat", places=named))
        rated = list(zip(places, careers.ratings(club, "heat").values(), strict=True))
        for (place, rating), (other_place, other_rating) in product(rated, repeat=2):
            assert (place < other_place) == (rating > other_rating), places
