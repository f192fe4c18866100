"""Who is at which of a club's tables tonight."""

from dataclasses import dataclass, field

from models.club.night_tables import open_now, tables_tonight
from models.club.saved_club import SavedClub
from models.club.seats import seated_at
from models.table.table import Table
from rules.club import seasons
from rules.club.stored import Member, Result, Season
from views.table.games import presenter_of
from views.table.presenter import Position


@dataclass(frozen=True)
class Seating:
    #: The table's number in tonight's deal, or 0 for any other table.
    number: int
    #: None until the table is opened, and after it is deleted.
    table: Table | None
    seated: list[Member] = field(default_factory=list)
    #: The members who were dealt to this table, and have not sat down at any of tonight's tables.
    missing: list[Member] = field(default_factory=list)
    #: The latest result that was entered for this table, if it played without phones.
    by_hand: Result | None = None

    @property
    def people(self) -> list[Member]:
        return [*self.seated, *self.missing]

    @property
    def has_begun(self) -> bool:
        """Whether a stage or race has been started at this table."""
        return bool(self.table and self.table.game.parts)

    @property
    def awaited(self) -> list[Member]:
        """The members that the table is waiting for, once somebody has sat down."""
        is_waiting = self.seated and self.table and self.table.game.phase != "finished"
        return self.missing if is_waiting else []

    @property
    def positions(self) -> list[Position]:
        if self.table is None:
            return []
        game, presenter = self.table.game, presenter_of(self.table)
        found = presenter.running_order(game) if game.phase == "racing" else presenter.standings(game)
        return found or [Position(car, None) for car in game.drivers]


def as_dealt(saved_club: SavedClub) -> list[Seating]:
    """The tables of tonight's deal. A member is listed where they sit, even if they were dealt elsewhere."""
    club, club_night = saved_club.club, saved_club.tonight
    if club_night is None:
        return []
    tables = tables_tonight(saved_club) or [None] * len(club_night.deal)
    seated = [seated_at(saved_club, table) if table else [] for table in tables]
    anywhere = {person for people in seated for person in people}
    entered = ((number, club.results.get(result)) for number, result in club_night.by_hand)
    by_hand = {number: result for number, result in entered if result and club.is_listed(result)}
    found = []
    for number, (table, here, dealt) in enumerate(zip(tables, seated, club_night.deal, strict=True), 1):
        missing = [one for one in dict.fromkeys(map(club.who, dealt)) if not (one in anywhere or one.removed)]
        has_begun = table and table.game.parts
        found.append(Seating(number, table, here, missing, None if has_begun else by_hand.get(number)))
    return found


def all_open(saved_club: SavedClub) -> list[Seating]:
    """The deal's tables, and then the other open ones. An earlier deal's table is listed only if racing."""
    dealt = as_dealt(saved_club)
    known = {seating.table.code for seating in dealt if seating.table}
    others = (table for table in open_now(saved_club) if table.code not in known)
    return [*dealt, *(Seating(0, t) for t in others if not (dealt and t.dealt) or t.game.phase == "racing")]


def seating_of(person: Member | None, seatings: list[Seating]) -> Seating | None:
    """The table of tonight's deal that a member sits at, or was dealt to."""
    return next((seating for seating in seatings if person in seating.people), None)


def game_tonight(saved_club: SavedClub, seatings: list[Seating]) -> str | None:
    at_a_table = (seating.table.game.id for seating in seatings if seating.table)
    return saved_club.tonight.game if saved_club.tonight else next(at_a_table, None)


def seasons_tonight(saved_club: SavedClub, seatings: list[Seating]) -> list[Season]:
    """The seasons that tonight's races count for."""
    game = game_tonight(saved_club, seatings)
    tables = (one.table.game for one in seatings if one.table and one.table.game.id == game)
    box = next((table.box for table in tables), "")
    return seasons.of_a_night(saved_club.club, saved_club.today, game, box) if game else []
