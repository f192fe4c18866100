"""Untidy tournaments and rallies of 2 to 120 people. EVENT_SEEDS=1000 plays more of them."""

import json
import os
from collections import Counter
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from rules.club import seasons
from rules.club.club import Club
from rules.club.club_json import club_from, club_record, result_record
from rules.club.events import entrants, organising, privacy, rally, rounds, table_results
from rules.club.events.forms import Draw, EntrantChange, NewEntrants, NewRally, TableResult, TournamentForm
from rules.club.events.standings import standings
from rules.club.events.upkeep import kept_up
from rules.club.forms import NewSeason
from rules.outcome import Drive
from rules.rallyman.game import Rally
from rules.refusal import Invalid

SEEDS = range(int(os.environ.get("EVENT_SEEDS", 24)))
SIZES = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 25, 120)
TODAY = date(2026, 3, 6)


def people_for(seed):
    return SIZES[seed] if seed < len(SIZES) else Random(seed).randint(2, 120 if seed % 4 == 0 else 30)


def read_back(club):
    records = [result_record(club, source) for source in club.sources.values()]
    return club_from(*json.loads(json.dumps([club_record(club), records])), bounded=True)


class Organiser:
    """Runs a tournament, and keeps its own notes of every result."""

    def __init__(self, seed):
        self.random, self.people = Random(seed), people_for(seed)
        pick, self.results, self.gone, self.names = self.random.choice, [], set(), []
        self.plan = TournamentForm(
            name="Cup",
            game="heat",
            rounds=pick((1, 2, 3)),
            table_size=pick((2, 3, 4, 5, 6)),
            cuts=pick(((), (2,), (3,), (6,), (8, 4), (18, 6), (24, 12, 4))),
            rank_by=pick(("points", "points", "wins")),
            best=pick((None, None, 1, 2)),
        )
        self.club = organising.new_tournament(Club("Club", "uid"), self.plan, "key", seed)
        self.add(self.people)

    @property
    def event(self):
        return self.club.events[1]

    def save(self, changed):
        self.club = kept_up(
            self.club, changed if isinstance(changed, Club) else self.club.with_event(changed)
        )

    def add(self, count):
        new = [f"Driver {len(self.names) + at}" for at in range(count)]
        self.save(entrants.add(self.club, self.event, NewEntrants(names=new)))
        self.names += new

    @property
    def present(self):
        return [name for name in self.names if name not in self.gone]

    @property
    def tables(self):
        return [[self.club.who(at).name for at in table.seats] for table in self.event.rounds[-1].tables]

    def someone_may_leave(self, among):
        if len(among) > 2 and self.random.random() < 0.4:
            self.gone.add(name := self.random.choice(among))
            self.save(
                entrants.change(self.club, self.event, self.club.find(name).id, EntrantChange(left=True))
            )

    def draw(self):
        try:
            self.save(rounds.draw(self.club, self.event, Draw(), TODAY))
        except Invalid as refusal:
            assert refusal.reason == "tie_at_the_cut"  # noqa: PT017
            cut = standings(self.club, self.event).next_cut
            chosen = [self.club.who(at).name for at in self.random.sample(cut.tied, cut.room)]
            given = self.random.choice((Draw(lots=True), Draw(advance=chosen)))
            self.save(rounds.draw(self.club, self.event, given, TODAY))

    def race(self):
        self.results.append({})
        for at, table in enumerate(self.tables, 1):
            for _wrong_at_first in range(self.random.choice((1, 1, 2))):
                times = {name: self.random.randint(0, 9) for name in table}
                places = {
                    n: (t or None) and 1 + sum(0 < o < t for o in times.values()) for n, t in times.items()
                }
                given = TableResult(places=[{"name": name, "place": place} for name, place in places.items()])
                self.save(table_results.set_result(self.club, self.event, len(self.results), at, given))
            self.results[-1] |= places

    def merit(self, name):
        """Less is better. This shares no code with the app."""
        own = sorted(filter(None, (one.get(name) for one in self.results[: self.plan.rounds])))
        by_points = self.plan.rank_by == "points"
        points = sum((9, 6, 4, 3, 2, 1)[place - 1] for place in own[: self.plan.best]) if by_points else 0
        counted = own if by_points else own[: self.plan.best]
        qualifying = (-points, [-counted.count(place) for place in range(1, 10)])
        later = [
            (-at, one[name] or 99)
            for at, one in enumerate(self.results)
            if at >= self.plan.rounds and name in one
        ]
        return (*later[-1], qualifying) if later else (0, 0, qualifying)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_untidy_tournament_seats_everyone_once_and_crowns_the_winner_of_its_final(seed):
    cup = Organiser(seed)
    for number in range(cup.plan.rounds):
        if number and cup.random.random() < 0.5:
            cup.add(1)
        cup.draw()
        cup.someone_may_leave(cup.present)
        sizes = list(map(len, cup.tables))
        assert Counter(name for table in cup.tables for name in table) == Counter(cup.present)
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= max(3, cup.plan.table_size)
        cup.race()
    for cut in cup.plan.cuts:
        cup.someone_may_leave(cup.present)
        cup.draw()
        seated = [name for table in cup.tables for name in table]
        assert len(seated) == len(set(seated) - cup.gone) == min(cut, len(cup.present))
        assert all(
            max(map(cup.merit, seated)) <= cup.merit(name) for name in cup.present if name not in seated
        )
        for table in cup.tables:
            assert [cup.merit(name)[2] for name in table] == sorted(cup.merit(name)[2] for name in table)
        cup.race()
    now = standings(cup.club, cup.event)
    ranks = {row.person.name: row.rank for row in now.rows}
    assert (now.phase, now.differences) == ("finished", [])
    final = {name: place for name, place in cup.results[-1].items() if place} if cup.plan.cuts else {}
    assert {name: ranks[name] for name in final} == final
    for name in ranks.keys() - final.keys():
        assert ranks[name] == 1 + sum(cup.merit(other) < cup.merit(name) for other in ranks)

    club = seasons.save(cup.club, NewSeason(name="2026", game="heat"))
    (only,) = seasons.standings(club, *club.seasons.values()).rounds
    assert [result.id for result in only] == [cup.event.result]
    assert len(club.history) == 1 + sum(len(one.tables) for one in cup.event.rounds)
    assert club.doubts == []
    assert read_back(club) == club


@pytest.mark.parametrize("seed", SEEDS)
def test_an_untidy_rally_hides_its_times_until_it_ranks_them(seed):
    random, stages = Random(seed), 1 + seed % 3
    is_out = seed % 2
    settings = {"stages": stages, "retirement": "out" if is_out else "penalty"}
    given = NewRally(kind="rally", name="Week", closes=TODAY, settings=settings)
    club = organising.new_rally(Club("Club", "uid"), given, Rally, "key", TODAY)
    club = entrants.add(club, club.events[1], NewEntrants(names=[f"D{at}" for at in range(people_for(seed))]))
    event, driven = club.events[1], {}
    for member in event.entrants:
        count = random.choice((stages, stages, stages, random.randrange(stages)))
        driven[member] = tuple((77_700 + random.randrange(9), random.random() < 0.1) for _ in range(count))
        drive = Drive(driven[member], count == stages)
        event = rally.follow(club, event, f"T{member}", {member: (drive, (f"phone {member}",))})
    for phone in ("stranger", *(f"phone {at}" for at, own in driven.items() if len(own) < stages)):
        exported = club_record(club.with_event(privacy.for_export(event, phone)))
        assert "7770" not in json.dumps(exported)
    assert kept_up(club, club.with_event(event)).history == []

    def score(at, seconds, retired):
        times = [own[at] for own in driven.values() if at < len(own)]
        slowest = max([time for time, out in times if not out] or [time for time, _out in times])
        return slowest + 60 if retired else seconds

    totals = {
        member: sum(score(at, *stage) for at, stage in enumerate(own))
        for member, own in driven.items()
        if len(own) == stages and not (is_out and any(out for _time, out in own))
    }
    club = kept_up(club, club.with_event(rally.close(event, TODAY)))
    (result,) = club.history
    assert {at.member: (at.place, at.seconds) for at in result.places} == dict.fromkeys(
        driven, (None, None)
    ) | {
        member: (1 + sum(other < total for other in totals.values()), total)
        for member, total in totals.items()
    }
    exported = replace(club, events={1: privacy.for_export(club.events[1], "stranger")})
    copy = read_back(exported)
    assert rally.classification(copy, copy.events[1]) == rally.classification(club, club.events[1])
