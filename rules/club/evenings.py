"""A club night: dealing those who came into tables."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from math import inf
from random import Random

from rules.club import seasons
from rules.club.book import Club, Evening
from rules.club.forms import Deal, Move
from rules.club.members import Roster
from rules.colours import COLOURS
from rules.refusal import Invalid, Stale

MOST_TABLES = 20


def deal(club: Club, given: Deal, today: date, random: Random) -> Club:
    """By standing, the leaders share the first table. Those without one are drawn behind the rest."""
    roster = Roster(club)
    came = [*(club.member(member).id for member in given.came), *(roster.member(name) for name in given.new)]
    people = sorted({roster.person(member) for member in came})
    if not people:
        raise Invalid("nobody_came", "came")
    if len(people) > MOST_TABLES * given.most:
        raise Invalid("too_many_came", "came", most=MOST_TABLES)
    random.shuffle(people)
    if given.by_standing and (season := seasons.current(club, today, given.game)):
        ranks = {row.member.id: row.rank for row in seasons.standings(club, season).rows}
        people.sort(key=lambda person: ranks.get(person, inf))
    evening = Evening(roster.next_id(), today, given.game, even_tables(people, given.most), given.most)
    club = roster.club
    return replace(
        club.with_members(*(replace(club.members[at], removed=False) for at in people)), evening=evening
    )


def even_tables(people: Sequence[int], most: int) -> tuple[tuple[int, ...], ...]:
    """As few tables as hold them, whose sizes differ by one at most."""
    count, queue = -(-len(people) // most), iter(people)
    size, larger = divmod(len(people), count)
    return tuple(tuple(islice(queue, size + (table < larger))) for table in range(count))


def move(club: Club, given: Move) -> Club:
    evening, person, table = the_deal(club, given.night), club.member(given.member), given.table
    tables = [[other for other in dealt if club.who(other) != person] for dealt in evening.deal]
    if table is not None:
        if not 1 <= table <= len(tables):
            raise Stale("dealt_again")
        if len(tables[table - 1]) >= len(COLOURS):
            raise Invalid("dealt_table_full", "table", most=len(COLOURS))
        tables[table - 1].append(person.id)
    return replace(club, evening=replace(evening, deal=tuple(map(tuple, tables))))


def the_deal(club: Club, evening_id: int) -> Evening:
    if club.evening is None or club.evening.id != evening_id:
        raise Stale("dealt_again")
    return club.evening
