"""What the page of a rally of the week shows to one phone."""

from dataclasses import dataclass
from functools import cached_property

from models.table.store import store
from rules.club.club import Club
from rules.club.events import rally
from rules.club.stored import Member
from rules.club.stored_events import Attempt, WeeklyRally
from rules.log_json import from_opening_record
from rules.names import normalised
from views.club.events import words
from views.table.games import presenters
from views.words.language import _
from views.words.shared import listed


@dataclass(frozen=True)
class RallyPage:
    club: Club
    event: WeeklyRally
    #: With "", the page is for everyone, as on a big screen.
    phone: str = ""
    #: The name under which this phone last drove.
    name: str = ""

    @cached_property
    def rows(self) -> list[rally.Row]:
        """The classification, which is empty for a phone that may not see it."""
        may_see = rally.may_see_times(self.event, self.phone)
        return rally.classification(self.club, self.event) if may_see else []

    @property
    def own(self) -> list[Attempt]:
        return rally.attempts_of(self.event, self.phone)

    @property
    def drives_again(self) -> Member | None:
        """This phone's driver, if they have been given a new attempt and have not started it."""
        person = self.club.find(self.name)
        member = self.club.find_entrant(self.event, person.id) if person else None
        return (
            person
            if member and self.event.earlier_attempts(member) and not self.event.attempt(member)
            else None
        )

    @property
    def has_retirements(self) -> bool:
        """Whether any retired stage scores a time."""
        return any(stage.retired and stage.seconds is not None for row in self.rows for stage in row.stages)

    @property
    def your_rows(self) -> list[rally.Row]:
        own = {attempt.member for attempt in self.own}
        return [row for row in self.rows if row.entrant in own]

    @property
    def finishers(self) -> int:
        return sum(row.rank is not None for row in self.rows)

    @property
    def champions(self) -> list[Member]:
        return [row.person for row in self.rows if row.rank == 1]

    def people(self, brief: bool = False) -> list[tuple[Member, str]]:
        """Each entrant by name, with how far they have come. Their order tells nothing of their times."""
        found = []
        for member in self.event.entrants:
            attempt, status = self.event.attempt(member), rally.status(self.event, member)
            marks = words.marks(
                bool(attempt and attempt.is_corrected), 1 + self.event.earlier_attempts(member), brief=brief
            )
            found.append((self.club.who(member), listed(_(words.ENTRANT_STATUSES[status]), marks)))
        return sorted(found, key=lambda one: normalised(one[0].name))

    @property
    def box(self) -> str:
        return presenters()[self.event.game].box(self.event.box).name

    @cached_property
    def routes(self) -> tuple[str, ...]:
        return from_opening_record(store().games[self.event.game], self.event.opening).course().routes

    def stage(self, at: int) -> list[tuple[rally.Row, rally.Stage]]:
        """One stage's times by its index, the fastest first."""
        times = [(row, row.stages[at]) for row in self.rows if at < len(row.stages)]
        return sorted(times, key=lambda one: (one[1].rank is None, one[1].rank or 0))
