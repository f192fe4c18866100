"""A club night: its code, and the tables that are opened for its deal."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom

from sqlalchemy import select

from models.club.house import Clubhouse
from models.club.store import clubs, redraw_tables
from models.club.tables import codes_where, open_for, up_to_date
from models.database import connected
from models.history import EMPTY
from models.play import latest_table
from models.rows import ClubRow, TableRow, now
from models.store import Opener, free_code, store
from models.table import Table
from rules.club import evenings
from rules.club.forms import Deal
from rules.refusal import Damaged, NotFound

IDLE = timedelta(hours=8)
MOST_OPEN = 40
#: An earlier deal's empty table leads its waiting phones on to the new deal, and is deleted after this long.
KEPT_EMPTY = timedelta(days=1)


def deal(code: str, phone: str, given: Deal) -> Clubhouse:
    """The night's code stays when the tables are dealt again, so that nobody has to scan anew."""
    with connected() as connection:
        fresh = free_code(connection)

    def dealt(house: Clubhouse) -> Clubhouse:
        house.require_keeper(phone)
        club = evenings.deal(house.club, given, house.today, SystemRandom())
        return replace(house, club=club, night_code=house.night_code if house.tonight else fresh)

    house = clubs().change(code, dealt)
    unused = EMPTY & (TableRow.club == code) & TableRow.dealt
    store().delete_where(unused & (TableRow.created < now() - KEPT_EMPTY))
    with connected() as connection:
        redraw_tables(connection, unused)
        connection.commit()
    return house


def club_with_the_night(night_code: str) -> Clubhouse | None:
    with connected() as connection:
        code = connection.scalar(select(ClubRow.code).where(ClubRow.night_code == night_code))
    return clubs().stored(code) if code else None


def open_evening(code: str, evening_id: int, settings: object, phone: str, opener: Opener) -> None:
    """Each table of a deal is opened once, also when the request is repeated after it broke off."""
    house = up_to_date(code)
    house.require_keeper(phone)
    evening = evenings.the_deal(house.club, evening_id)
    if evening.tables:
        return
    openers = (replace(opener, once=f"{code} {evening.id} {at}") for at in range(len(evening.deal)))
    opened = tuple(open_for(code, evening.game, settings, phone, one, dealt=True).code for one in openers)

    def with_tables(latest: Clubhouse) -> Clubhouse:
        dealt = replace(evenings.the_deal(latest.club, evening_id), tables=opened)
        return replace(latest, club=replace(latest.club, evening=dealt))

    clubs().change(code, with_tables)


def tables_tonight(house: Clubhouse) -> list[Table | None]:
    """Each is the latest that "Play again" has led to, or None if it is gone."""
    found: list[Table | None] = []
    for code in house.tonight.tables if house.tonight else ():
        table = None
        with suppress(Damaged, NotFound):
            table = latest_table(store().load(code))
        found.append(table if table and table.club == house.code else None)
    return found


def is_dealt_away(house: Clubhouse, table: Table) -> bool:
    """Nobody had sat down at it when the tables were dealt again."""
    evening = house.tonight
    return bool(evening and table.dealt and not table.night.latest and table.code not in evening.tables)


def open_now(house: Clubhouse) -> list[Table]:
    """The club's tables that are not over and were touched today, oldest first.

    Those that an earlier deal has left empty are not among them.
    """
    found = []
    for table in codes_where((TableRow.club == house.code) & (TableRow.changed > now() - IDLE))[-MOST_OPEN:]:
        with suppress(Damaged, NotFound):
            found.append(store().load(table))
    dealt = house.tonight.tables if house.tonight else ()
    in_use = (table for table in found if table.night.latest or not table.dealt or table.code in dealt)
    return [table for table in in_use if table.game.phase != "finished"]
