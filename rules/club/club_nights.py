"""A club night: dealing the members who came into tables."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from math import inf
from random import Random

from rules.club import members, seasons
from rules.club.club import Club
from rules.club.forms import Deal, Move
from rules.club.members import Roster
from rules.club.stored import ClubNight, Member
from rules.colours import COLOURS
from rules.refusal import Invalid, Stale

MOST_TABLES = 20


def deal(club: Club, given: Deal, today: date, random: Random) -> Club:
    """Deal a new club night, at random or by standing.

    By standing, the leaders share the first table, and members with no standing are drawn last.
    """
    roster = Roster(club)
    people = sorted(_who_came(club, given, roster))
    if not people:
        raise Invalid("nobody_came", "came")
    if len(people) > MOST_TABLES * given.most:
        raise Invalid("too_many_came", "came", most=MOST_TABLES)
    random.shuffle(people)
    season = seasons.current(club, today, given.game) if given.by_standing else None
    ranks = {row.member.id: row.rank for row in seasons.standings(club, season).rows} if season else {}
    people.sort(key=lambda person: ranks.get(person, inf))
    club_night = ClubNight(roster.next_id(), today, given.game, even_tables(people, given.most), given.most)
    club_night = replace(club_night, lacked_standings=given.by_standing and ranks.keys().isdisjoint(people))
    club = roster.club
    return replace(
        club.with_members(*(replace(club.members[at], removed=False) for at in people)), club_night=club_night
    )


def namesakes(club: Club, given: Deal) -> dict[int, list[Member]]:
    """The members that each doubtful typed name may stand for, by the name's index in `new` from 1."""
    ticked = {club.member(member) for member in given.came}
    candidates = (
        (at, members.candidates_for(club, name), club.find(name)) for at, name in enumerate(given.new, 1)
    )
    return {at: people for at, people, found in candidates if people and (given.asks or found in ticked)}


def _who_came(club: Club, given: Deal, roster: Roster) -> set[int]:
    came, in_doubt = {club.member(member).id for member in given.came}, namesakes(club, given)
    for at, name in enumerate(given.new, 1):
        known = roster.known(name)
        if at in in_doubt and at not in given.who:
            raise Invalid("who_came", "who", name=in_doubt[at][0].name)
        if at in in_doubt:
            came.add(club.member(given.who[at]).id if given.who[at] else roster.newcomer(name))
        elif known and roster.person(known) in came:
            raise Invalid("typed_twice", "new", name=name)
        else:
            came.add(roster.person(roster.member(name)))
    return came


def even_tables(people: Sequence[int], most: int) -> tuple[tuple[int, ...], ...]:
    """Split people over as few tables as will hold them. The tables' sizes differ by one at most."""
    count, queue = -(-len(people) // most), iter(people)
    size, larger = divmod(len(people), count)
    return tuple(tuple(islice(queue, size + (table < larger))) for table in range(count))


def move(club: Club, given: Move) -> Club:
    club_night, person, table = club_night_with_id(club, given.night), club.member(given.member), given.table
    tables = [[other for other in dealt if club.who(other) != person] for dealt in club_night.deal]
    if table is not None:
        if not 1 <= table <= len(tables):
            raise Stale("dealt_again")
        if len(tables[table - 1]) >= len(COLOURS):
            raise Invalid("dealt_table_full", "table", most=len(COLOURS))
        tables[table - 1].append(person.id)
    return replace(club, club_night=replace(club_night, deal=tuple(map(tuple, tables))))


def played_by_hand(club: Club, club_night_id: int | None, table: int | None, result: int) -> Club:
    """Note that a result was entered for a dealt table. After a new deal, the result is left unlinked."""
    club_night = club.club_night
    if not (club_night and club_night.id == club_night_id and table and table <= len(club_night.deal)):
        return club
    return replace(club, club_night=replace(club_night, by_hand=(*club_night.by_hand, (table, result))))


def club_night_with_id(club: Club, club_night_id: int) -> ClubNight:
    """The club's night. Raises `Stale` if the tables have been dealt again since that id was sent."""
    if club.club_night is None or club.club_night.id != club_night_id:
        raise Stale("dealt_again")
    return club.club_night
