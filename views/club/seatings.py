"""Who is at which of a club's tables tonight."""

from dataclasses import dataclass, field

from models.club.house import Clubhouse
from models.club.tables import open_now, tables_tonight
from models.days import evening_of
from models.rows import now
from models.table import Table
from rules.club.book import Club, Evening, Member
from views.games import presenter_of
from views.phone import zone
from views.presenter import Position


@dataclass(frozen=True)
class Seating:
    #: In tonight's deal, or 0 for any other table.
    number: int
    #: None until it is opened, and once it is gone.
    table: Table | None
    seated: list[Member] = field(default_factory=list)
    #: Those who were dealt to it, and have not sat down at any of the night's tables.
    missing: list[Member] = field(default_factory=list)

    @property
    def people(self) -> list[Member]:
        return [*self.seated, *self.missing]

    @property
    def positions(self) -> list[Position]:
        if self.table is None:
            return []
        game, presenter = self.table.game, presenter_of(self.table)
        found = presenter.running(game) if game.phase == "racing" else presenter.standings(game)
        return found or [Position(car, None) for car in game.drivers]


def tonight(house: Clubhouse) -> Evening | None:
    evening = house.club.evening
    return evening if evening and evening.day >= evening_of(now(), zone()) else None


def as_dealt(house: Clubhouse) -> list[Seating]:
    """Where someone sits goes before where they were dealt."""
    club, evening = house.club, tonight(house)
    if evening is None:
        return []
    tables = tables_tonight(house, evening) or [None] * len(evening.deal)
    seated = [_seated(club, table) for table in tables]
    anywhere = {person for people in seated for person in people}
    missing = (
        [
            person
            for person in dict.fromkeys(map(club.who, dealt))
            if not (person in anywhere or person.removed)
        ]
        for dealt in evening.deal
    )
    return [
        Seating(number, *rest) for number, rest in enumerate(zip(tables, seated, missing, strict=True), 1)
    ]


def all_open(house: Clubhouse) -> list[Seating]:
    """The deal's tables, and then the others. One of an earlier deal is left out unless it is racing."""
    dealt = as_dealt(house)
    known = {seating.table.code for seating in dealt if seating.table}
    others = (table for table in open_now(house.code) if table.code not in known)
    return [*dealt, *(Seating(0, t) for t in others if not (dealt and t.dealt) or t.game.phase == "racing")]


def _seated(club: Club, table: Table | None) -> list[Member]:
    found = (
        club.find(driver.name) for driver in (table.game.people.values() if table else ()) if not driver.left
    )
    return list(dict.fromkeys(filter(None, found)))
