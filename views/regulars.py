"""What a club's table knows of the club: its name, who this phone is, and whose names to offer."""

from dataclasses import dataclass

from models.club.house import Clubhouse
from models.club.store import clubs
from models.table import Table
from rules.club.book import Member
from rules.refusal import Damaged, NotFound

NAMES_OFFERED = 60


@dataclass(frozen=True)
class Regulars:
    code: str
    name: str
    #: Which of the night's tables it is, or 0.
    number: int
    #: The member whose phone this is, unless they have a car here.
    known: str
    #: Those who were dealt to this table and have not sat down.
    expected: list[str]
    others: list[str]


def recognised(house: Clubhouse, phone: str, last_name: str) -> Member | None:
    """By the name that the phone last drove under, or else as the club last saw it."""
    return house.club.find(last_name) or house.member_at(phone)


def regulars(table: Table, phone: str, last_name: str) -> Regulars | None:
    try:
        house = clubs().stored(table.club) if table.club else None
    except (Damaged, NotFound):
        house = None
    if house is None:
        return None
    club, evening = house.club, house.club.evening
    seated = {club.find(driver.name) for driver in table.game.drivers.values()}
    number = evening.tables.index(table.code) + 1 if evening and table.code in evening.tables else 0
    dealt = evening.deal[number - 1] if evening and number else ()
    expected = [
        person for person in dict.fromkeys(map(club.who, dealt)) if not (person in seated or person.removed)
    ]
    others = [person for person in club.people if person not in seated and person not in expected]
    if len(others) > NAMES_OFFERED:
        latest = {
            person.id: at for at, result in enumerate(club.history) for person, _place in club.places(result)
        }
        recent = sorted(others, key=lambda person: -latest.get(person.id, len(club.history)))[:NAMES_OFFERED]
        others = [person for person in others if person in recent]
    known = recognised(house, phone, last_name)
    return Regulars(
        house.code,
        club.name,
        number,
        known.name if known and known not in seated else "",
        [person.name for person in expected],
        [person.name for person in others],
    )
