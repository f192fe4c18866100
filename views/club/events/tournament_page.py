"""What a tournament's page and its big screen show."""

from dataclasses import dataclass
from datetime import UTC
from functools import cached_property

from models.database.rows import now as clock_now
from rules.club.events.standings import Cut, Places, Row, Standings, TableStatus
from rules.club.stored import Member, points_on
from rules.club.stored_events import DrawnTable, Report, Round, Tournament
from views.club import words as club_words
from views.club.events import words
from views.table.games import presenters
from views.words.language import _
from views.words.shared import listed


def seconds_since_1970() -> int:
    return int(clock_now().replace(tzinfo=UTC).timestamp())


@dataclass(frozen=True)
class Line:
    """A person at a table: with their place if there is a result, and otherwise with their grid slot."""

    entrant: int
    person: Member
    number: int | None
    figure: str = ""


@dataclass(frozen=True)
class TableView:
    now: Standings
    round: int
    number: int
    drawn: DrawnTable

    @property
    def status(self) -> TableStatus:
        return self.now.status_at(self.drawn)

    @property
    def status_words(self) -> str:
        """What the table is doing. A grid is named too, since it could be taken for a result."""
        is_waiting = self.status == "racing" and not self.now.event.rounds[self.round - 1].has_begun
        status = "" if is_waiting else _(words.TABLE_STATUSES[self.status])
        return listed(status, _("start order") if self.shows_the_grid and self.drawn.seats else "")

    @property
    def grid(self) -> list[Line]:
        return [Line(member, self.now.club.who(member), at) for at, member in enumerate(self.drawn.seats, 1)]

    @property
    def lines(self) -> list[Line]:
        """The result, or the order that waits to be confirmed, or else the grid."""
        if self.shows_the_grid:
            return self.grid
        places = self.now.places_at(self.drawn)
        return self.finishing(self.drawn.reports[0].order if places is None else places)

    @property
    def shows_the_grid(self) -> bool:
        return self.status not in ("finished", "reported")

    @property
    def report(self) -> Report | None:
        """The order that was entered last, while the table has no result."""
        return self.drawn.reports[-1] if self.status in ("reported", "disputed") else None

    def finishing(self, places: Places) -> list[Line]:
        plan = self.now.event.format
        scores = self.round <= plan.rounds and plan.rank_by == "points"

        def figure(place: int | None) -> str:
            return (
                _("DNF") if not place else club_words.points(points_on(plan.points, place)) if scores else ""
            )

        return [
            Line(member, self.now.club.who(member), place, figure(place)) for member, place in places.items()
        ]


@dataclass(frozen=True)
class TournamentPage:
    now: Standings
    #: The entrant whose phone this is.
    you: int | None = None

    @property
    def event(self) -> Tournament:
        return self.now.event

    @property
    def number(self) -> int:
        """The number of the latest round, or 0 before the first draw."""
        return len(self.event.rounds)

    @property
    def round(self) -> Round | None:
        return self.event.rounds[-1] if self.event.rounds else None

    def tables_in(self, number: int) -> list[TableView]:
        tables = enumerate(self.event.rounds[number - 1].tables, 1)
        return [TableView(self.now, number, at, table) for at, table in tables]

    @cached_property
    def tables(self) -> list[TableView]:
        return self.tables_in(self.number) if self.round else []

    @property
    def your_table(self) -> TableView | None:
        return next((table for table in self.tables if self.you in table.drawn.seats), None)

    @property
    def your_row(self) -> Row | None:
        return next((row for row in self.now.rows if row.entrant == self.you), None)

    @property
    def present(self) -> int:
        return len(self.event.entrants) - len(self.now.gone)

    @property
    def format_sentence(self) -> str:
        """Before the draw it is for the people expected, unless more have come."""
        expected = 0 if self.round else self.event.format.expected or 0
        return words.format_sentence(self.event.format, max(expected, self.present))

    @property
    def has_the_app(self) -> bool:
        return self.event.game in presenters()

    @property
    def seconds_left(self) -> int | None:
        """What the round's clock shows, or None if it has none. It stands still until the start."""
        minutes = self.event.format.minutes
        if not (self.round and minutes) or self.now.is_between_rounds or self.event.closed:
            return None
        passed = 0 if self.round.started is None else seconds_since_1970() - self.round.started
        return max(0, 60 * minutes - passed)

    @property
    def unseated(self) -> list[int]:
        """The people who are here but have no table, in a qualifying round that is not over."""
        if not self.round or self.number > self.event.format.rounds or self.now.is_between_rounds:
            return []
        elsewhere = {*self.round.seated, *self.now.gone}
        return [member for member in self.event.entrants if member not in elsewhere]

    @property
    def has_missed_the_cut(self) -> bool:
        return self.number > self.event.format.rounds and not self.your_table

    @property
    def tie(self) -> Cut | None:
        """The tie that must be settled before the next round can be drawn."""
        is_due = self.now.next_cut_round == self.number + 1 and self.now.is_between_rounds
        return self.now.next_cut if is_due and self.now.next_cut and self.now.next_cut.tied else None

    @property
    def cut_sentence(self) -> str:
        number = self.now.next_cut_round
        return words.cut_sentence(self.event.format, number) if number else ""

    @cached_property
    def last_above_the_cut(self) -> int | None:
        """The entrant under whose row the cut line is drawn. It never parts people who are level."""
        cut = self.now.next_cut
        if cut:
            through = cut.sure
        else:
            # During the final, the line is under the finalists.
            finalists = self.round.seated if self.round and self.now.phase == "running" else ()
            through = [
                row.entrant for row in self.now.rows if row.entrant in finalists and self.event.format.cuts
            ]
        return through[-1] if through else None

    @property
    def champions(self) -> list[Member]:
        return [row.person for row in self.now.rows if row.rank == 1 and row.places]
