"""Sitting down at a club's table: which member a driver is, and when that must be asked."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from models.club.night_tables import tables_tonight
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import up_to_date
from models.table.play import played
from models.table.store import store
from models.table.table import Table
from rules.actions import Join
from rules.club import members
from rules.club.events import rally
from rules.club.forms import MemberChoice
from rules.club.seats import NEWCOMER, Entrant, entrants, member_of, people_at
from rules.club.stored import Member
from rules.club.stored_events import WeeklyRally
from rules.colours import Colour
from rules.fields import parse
from rules.log import Joined, Renamed
from rules.names import normalised
from rules.refusal import Damaged, Forbidden, Invalid, NotFound, Stale, TooLarge, Unavailable

#: The kinds of action that say who drives a car.
NAMING = ("join", "rename")


def saved_club_of(table: Table) -> SavedClub | None:
    """A table's club, or None if it has none or the club cannot be read. The table plays on either way."""
    with suppress(Damaged, NotFound):
        return up_to_date(table.club) if table.club else None
    return None


def log_naming(code: str, phone: str, raw: Mapping[str, Any]) -> Table:
    """Log a join or a rename, and update the club. A new member is enrolled, and a removed one put back."""
    saved_club, was = saved_club_of(before := store().load(code)), before.game_log.latest
    table = store().change(code, lambda table: named(table, saved_club, phone, raw))
    member = table.members.get(was + 1) if table.game_log.latest > was else None
    with suppress(Damaged, NotFound, TooLarge, Unavailable):
        if saved_club and member and saved_club.club.member(member).removed:
            clubs().change(saved_club.code, lambda now: replace(now, club=members.put_back(now.club, member)))
        saved_club_of(table)
    return table


def named(table: Table, saved_club: SavedClub | None, phone: str, raw: Mapping[str, Any]) -> Table:
    """The table with a join or a rename logged, and with the member that it stands for."""
    given = parse(MemberChoice, {name: raw[name] for name in MemberChoice.model_fields if name in raw})
    action = {name: value for name, value in raw.items() if name not in MemberChoice.model_fields}
    if given.member and not (saved_club and given.member in saved_club.club.members):
        raise Invalid("member_unknown", "member")
    if saved_club and given.member:
        action.setdefault("name", saved_club.club.who(given.member).name)
    after = played(table, phone, action)
    if saved_club is None or after is table or table.club != saved_club.code:
        return after
    entry = after.game_log.entries[table.game_log.latest]
    fact = entry.fact
    if not isinstance(fact, Joined | Renamed) or fact.car not in after.game.people:
        return after
    if isinstance(join := table.game_log.parse(action), Join):
        given = given.model_copy(update={"asks": given.asks or not join.namesake})
        own = None if join.no_phone or table.seat(phone).cars else saved_club.member_at(phone)
        found = {entry.number: _Seat(table, saved_club, fact.car, fact.name, given).member(own)}
    else:
        found = _Seat(table, saved_club, fact.car, fact.name, given).after_a_rename(entry.number, phone)
    event = saved_club.club.events.get(table.event or 0)
    if isinstance(event, WeeklyRally) and entry.number in found:
        if isinstance(fact, Renamed):
            # The times stay with the entrant who drove them, whatever the car is called.
            return after
        rally.require_free(saved_club.club, event, found[entry.number] or None, table.code)
    return replace(after, members={**table.members, **found})


@dataclass(frozen=True)
class _Seat:
    """Works out which member a join or a rename of one car stands for."""

    table: Table
    saved_club: SavedClub
    car: Colour
    name: str
    given: MemberChoice

    @property
    def _others(self) -> list[Member]:
        """The members in this table's other cars."""
        return [person for car, person in _present(self.saved_club, self.table).items() if car != self.car]

    def member(self, phones_own: Member | None = None) -> int:
        """The driver's member id, or `NEWCOMER`.

        Raises `Stale` to ask if the name could be someone else's.
        """
        club, given, others = self.saved_club.club, self.given, self._others
        if given.member and club.who(given.member) in others:
            raise Invalid("member_has_a_car", "member", name=club.who(given.member).name)
        if given.member is not None:
            return given.member
        picked = club.who(given.picked) if given.picked and given.picked in club.members else None
        for person in (picked, phones_own):
            if (
                person
                and person not in others
                and normalised(self.name) in map(normalised, (person.name, *person.former))
            ):
                return person.id
        found = club.find(self.name)
        if given.asks or (found and self._is_at_another_table(found)):
            self._ask_which_member(others)
        return club.by_name[normalised(self.name)] if found and found not in others else NEWCOMER

    def after_a_rename(self, entry: int, phone: str) -> dict[int, int]:
        """The members to store for a rename, by entry.

        A rename moves no result to another member, unless it names a member or the driver is new tonight.
        """
        club, entrant = self.saved_club.club, entrants(self.table.game_log, self.table.members)[self.car]
        was = member_of(club, entrant)
        is_same_person = bool(was) and club.find(self.name) == club.who(was or 0)
        may_move = not self.table.is_closed or self.saved_club.is_keeper(phone)
        if self.given.member and not may_move:
            raise Forbidden("keeper_only")
        if self.given.member or (may_move and self._is_new_here(entrant, was) and not is_same_person):
            return {entry: self.member()}
        if may_move and self.given.asks and self.given.member is None and not is_same_person:
            self._ask_which_member([*self._others, *([club.who(was)] if was else [])])
        return {entrant.entry: was} if was and entrant.member is None else {}

    def _is_new_here(self, entrant: Entrant, member: int | None) -> bool:
        if member is None:
            return True
        club = self.saved_club.club
        elsewhere = (
            s for s in club.sources.values() if not (s.played and s.played.night == entrant.game_log_id)
        )
        is_only_here = member not in members.named_in(elsewhere, ())
        return entrant.member == NEWCOMER and bool(club.members[member].came_with) and is_only_here

    def _ask_which_member(self, excluded: list[Member]) -> None:
        """Raise `Stale` to ask who the driver is, if the name may be a member's who is not excluded."""
        for person in (
            one for one in members.candidates_for(self.saved_club.club, self.name) if one not in excluded
        ):
            raise Stale("which_member", "member", name=person.name, member=person.id)

    def _is_at_another_table(self, person: Member) -> bool:
        tonight = [table for table in tables_tonight(self.saved_club) if table]
        others = (table for table in tonight if table.code != self.table.code)
        is_dealt = any(table.code == self.table.code for table in tonight)
        return is_dealt and any(person in _present(self.saved_club, table).values() for table in others)


def _present(saved_club: SavedClub, table: Table) -> dict[Colour, Member]:
    people = people_at(saved_club.club, table.game_log, table.members)
    return {car: person for car, person in people.items() if not table.game.drivers[car].left}


def seated_at(saved_club: SavedClub, table: Table) -> list[Member]:
    return list(dict.fromkeys(_present(saved_club, table).values()))
