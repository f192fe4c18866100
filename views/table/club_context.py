"""What a club's table knows of the club: its name, who this phone is, and whose names to offer."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from models.club.night_tables import is_dealt_away
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import following
from models.table.table import Table
from rules.club import seasons, tables
from rules.club.club import Club
from rules.club.seats import people_at
from rules.club.stored import Member, Result
from rules.refusal import Damaged, NotFound, TooLarge

NAMES_OFFERED = 60
#: How a table's race stands in its club, where that is not simply as the table has it.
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
        """A table's code gives a watcher no way into the club."""
        is_seated = self.table.seat(self.phone).seated and not self.saved_club.has_let_go(self.phone)
        return self.saved_club.code if is_seated or self.belongs else None

    @property
    def belongs(self) -> bool:
        return self.saved_club.belongs(self.phone)

    @property
    def is_dealt_away(self) -> bool:
        return is_dealt_away(self.saved_club, self.table)

    @property
    def number(self) -> int:
        """Which of the night's tables it is, or 0."""
        dealt = self.saved_club.club.evening.tables if self.saved_club.club.evening else ()
        return dealt.index(self.table.code) + 1 if self.table.code in dealt else 0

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
        """Those who were dealt to this table and have not sat down."""
        club = self.saved_club.club
        dealt = club.evening.deal[self.number - 1] if club.evening and self.number else ()
        return [
            one for one in dict.fromkeys(map(club.who, dealt)) if not (one in self._seated or one.removed)
        ]

    @cached_property
    def others(self) -> list[Member]:
        """In a large club, those who have raced lately."""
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
        """Each race that does not count as the table has it. None is for a club that has no room for them."""
        try:
            club = following(self.saved_club, self.table).club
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
    if not club.scores(result):
        return "alone"
    return None if seasons.of_result(club, result) or not club.seasons else "no_season"


def club_context(table: Table, phone: str) -> ClubContext | None:
    with suppress(Damaged, NotFound):
        return ClubContext(clubs().stored(table.club), table, phone) if table.club else None
    return None
