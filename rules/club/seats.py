"""Which member drives each car at one of a club's tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.club.club import Club
from rules.club.members import Roster
from rules.club.stored import Member
from rules.colours import Colour
from rules.game import Game
from rules.game_log import GameLog
from rules.log import Joined, Renamed

#: Used instead of a member's id for someone whom the club has yet to enrol.
NEWCOMER = 0


@dataclass(frozen=True)
class Entrant:
    """The driver of a car, as the table knows them."""

    #: The number of the join or rename that named the driver. `name` is the name that it gave.
    entry: int
    name: str
    #: The member's id, `NEWCOMER`, or None if the table has only the name.
    member: int | None
    #: See `game_log_id_of`.
    game_log_id: str

    @property
    def seat(self) -> str:
        return f"{self.game_log_id} {self.entry}"


def game_log_id_of(game: Game[Any]) -> str:
    """The lasting id of a table's game log. An imported copy of the table has the same id."""
    return f"{game.id}-{game.seed}"


def entrants(game_log: GameLog, members: Mapping[int, int]) -> dict[Colour, Entrant]:
    """Each car's driver.

    `members` maps the entry number of a join or a rename to a member's id, so undoing the entry also undoes
    the choice of member.
    """
    game_log_id, people = game_log_id_of(game_log.game), game_log.game.people
    found = {car: Entrant(driver.joined, driver.name, None, game_log_id) for car, driver in people.items()}
    for entry in (game_log.entries[number - 1] for number in sorted(members) if number <= game_log.latest):
        fact = entry.fact
        is_naming = isinstance(fact, Joined | Renamed) and fact.car in people and game_log.stands(entry)
        if is_naming and fact.car and entry.number >= people[fact.car].joined:
            found[fact.car] = Entrant(
                entry.number, getattr(fact, "name", ""), members[entry.number], game_log_id
            )
    return found


def member_of(club: Club, entrant: Entrant) -> int | None:
    """A driver's member id, or None if the club has yet to enrol them."""
    if entrant.member in club.members:
        return entrant.member
    if enrolled := next((one.id for one in club.members.values() if one.seat == entrant.seat), None):
        return enrolled
    if entrant.member == NEWCOMER:
        return None
    played = (
        one.played for one in club.sources.values() if one.played and one.played.night == entrant.game_log_id
    )
    met = (member for race in played for name, member in race.drivers if name == entrant.name)
    return next(met, None) or Roster(club).known(entrant.name)


def people_at(club: Club, game_log: GameLog, members: Mapping[int, int]) -> dict[Colour, Member]:
    """The member in each car whose driver the club knows."""
    found = ((car, member_of(club, entrant)) for car, entrant in entrants(game_log, members).items())
    return {car: club.who(member) for car, member in found if member}
