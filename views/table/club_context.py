"""What a table's page knows of its club: the name, which member this phone is, and the names to offer."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from models.club.night_tables import is_left_from_earlier_deal
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import with_table_results
from models.table.table import Table
from rules.club import seasons, tables
from rules.club.club import Club
from rules.club.events import table_results
from rules.club.seats import people_at
from rules.club.stored import Member, Result
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.refusal import Damaged, NotFound, TooLarge

NAMES_OFFERED = 60
#: Why a table's race does not count in its club in the way that the table shows it.
Verdict = Literal["removed", "replaced", "fixed", "alone", "no_season"]


@dataclass(frozen=True)
class ClubContext:
    saved_club: SavedClub
    table: Table
    phone: str

    @property
    def name(self) -> str:
        return self.saved_club.club.name

    @property
    def code(self) -> str | None:
        """The club's code, for its members and this table's drivers. Someone who only watches gets None."""
        is_seated = self.table.seat(self.phone).seated and not self.saved_club.has_lost_access(self.phone)
        return self.saved_club.code if is_seated or self.belongs else None

    @property
    def belongs(self) -> bool:
        return self.saved_club.belongs(self.phone)

    @property
    def is_left_from_earlier_deal(self) -> bool:
        """Whether this table was still empty when the tables were dealt again."""
        return is_left_from_earlier_deal(self.saved_club, self.table)

    @property
    def event(self) -> Event | None:
        """The event that opened this table, for a phone that may know the club."""
        return self.saved_club.club.events.get(self.table.event or 0) if self.code else None

    @property
    def number(self) -> int:
        """This table's number in its tournament's round or in the club night's deal, or else 0."""
        if isinstance(self.event, Tournament):
            return (table_results.place_of(self.event, self.table.code) or (0, 0))[1]
        dealt = self.saved_club.club.club_night.tables if self.saved_club.club.club_night else ()
        return dealt.index(self.table.code) + 1 if self.table.code in dealt else 0

    @property
    def is_left_from_earlier_draw(self) -> bool:
        """Whether this table's tournament has gone on without it."""
        return isinstance(self.event, Tournament) and not self.number

    @property
    def rally_has_closed(self) -> bool:
        """This goes by the day too, as a rally is only stored as closed once somebody reads its club."""
        event = self.event
        return isinstance(event, WeeklyRally) and (event.closed or event.closes < self.saved_club.today)

    @property
    def set_aside(self) -> list[Member]:
        """The people whose attempt at this table the keeper has set aside."""
        attempts = self.event.set_aside if isinstance(self.event, WeeklyRally) else ()
        return [self.saved_club.club.who(member) for member, table in attempts if table == self.table.code]

    @cached_property
    def _seated(self) -> set[Member]:
        return set(people_at(self.saved_club.club, self.table.game_log, self.table.members).values())

    @cached_property
    def known(self) -> Member | None:
        """The member whose phone this is, unless they have a car here."""
        person = self.saved_club.member_at(self.phone)
        return None if person in self._seated else person

    @cached_property
    def expected(self) -> list[Member]:
        """The members who were dealt to this table and have not sat down."""
        club = self.saved_club.club
        is_dealt = self.number and not self.table.event
        dealt = club.club_night.deal[self.number - 1] if club.club_night and is_dealt else ()
        return [
            one for one in dict.fromkeys(map(club.who, dealt)) if not (one in self._seated or one.removed)
        ]

    @cached_property
    def others(self) -> list[Member]:
        """The other members whose names are offered. In a large club, only those who have raced lately."""
        club = self.saved_club.club
        others = [
            person for person in club.people if person not in self._seated and person not in self.expected
        ]
        if len(others) <= NAMES_OFFERED:
            return others
        latest = {
            person.id: at for at, result in enumerate(club.history) for person, _ in club.places(result)
        }
        recent = sorted(others, key=lambda person: -latest.get(person.id, len(club.history)))[:NAMES_OFFERED]
        return [person for person in others if person in recent]

    def verdicts(self) -> list[tuple[int, Verdict]] | None:
        """Each race that does not count as the table shows it, or None if the club has no room."""
        try:
            club = with_table_results(self.saved_club, self.table).club
        except TooLarge:
            return None
        own = [(one.played.part, one) for one in tables.sources_of(club, self.table.code) if one.played]
        found = ((part, _verdict(club, one)) for part, one in own if one.played and not one.played.lapsed)
        return sorted((part, verdict) for part, verdict in found if verdict)


def _verdict(club: Club, source: Result) -> Verdict | None:
    result, decision = club.results.get(source.race), club.decision(source.race)
    if decision.removed:
        return "removed"
    if result is None or result.played != source.played or not club.is_listed(result):
        return "replaced"
    if decision.fixes:
        return "fixed"
    if result.event_part:
        return None
    if not club.scores(result):
        return "alone"
    return None if seasons.of_result(club, result) or not club.seasons else "no_season"


def club_context(table: Table, phone: str) -> ClubContext | None:
    with suppress(Damaged, NotFound):
        return ClubContext(clubs().stored(table.club), table, phone) if table.club else None
    return None
