"""A club night: its code, and the tables that are opened for its deal."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom

from sqlalchemy import select

from models.club.saved_club import SavedClub
from models.club.store import clubs, redraw_tables
from models.club.tables import codes_where, open_for, up_to_date
from models.database.connection import connected
from models.database.rows import ClubRow, TableRow, now
from models.table.listings import EMPTY
from models.table.play import latest_table
from models.table.store import Opener, free_code, store
from models.table.table import Table
from rules.club import club_nights
from rules.club.forms import Deal
from rules.refusal import Damaged, NotFound

IDLE = timedelta(hours=8)
MOST_OPEN = 40
#: An earlier deal's empty table is kept this long, so that it can lead waiting phones to the new deal.
KEPT_EMPTY = timedelta(days=1)


def deal(code: str, phone: str, given: Deal) -> SavedClub:
    """Deal the tables. Dealing again keeps the club night's code, so that nobody has to scan again."""
    with connected() as connection:
        fresh = free_code(connection)

    def dealt(saved_club: SavedClub) -> SavedClub:
        saved_club.require_keeper(phone)
        club = club_nights.deal(saved_club.club, given, saved_club.today, SystemRandom())
        return replace(
            saved_club, club=club, night_code=saved_club.night_code if saved_club.tonight else fresh
        )

    saved_club = clubs().change(code, dealt)
    unused = EMPTY & (TableRow.club == code) & TableRow.dealt
    store().delete_where(unused & (TableRow.created < now() - KEPT_EMPTY))
    with connected() as connection:
        redraw_tables(connection, unused)
        connection.commit()
    return saved_club


def club_with_the_night(night_code: str) -> SavedClub | None:
    with connected() as connection:
        code = connection.scalar(select(ClubRow.code).where(ClubRow.night_code == night_code))
    return clubs().stored(code) if code else None


def open_dealt_tables(code: str, club_night_id: int, settings: object, phone: str, opener: Opener) -> None:
    """Open the tables of a deal. Each is opened once, even if the request broke off and is repeated."""
    saved_club = up_to_date(code)
    saved_club.require_keeper(phone)
    club_night = club_nights.club_night_with_id(saved_club.club, club_night_id)
    if club_night.tables:
        return
    openers = (replace(opener, once=f"{code} {club_night.id} {at}") for at in range(len(club_night.deal)))
    opened = tuple(open_for(code, club_night.game, settings, phone, one, dealt=True).code for one in openers)

    def with_tables(latest: SavedClub) -> SavedClub:
        dealt = replace(club_nights.club_night_with_id(latest.club, club_night_id), tables=opened)
        return replace(latest, club=replace(latest.club, club_night=dealt))

    clubs().change(code, with_tables)


def tables_tonight(saved_club: SavedClub) -> list[Table | None]:
    """Each of tonight's dealt tables, followed through "Play again" to the latest. A lost table is None."""
    found: list[Table | None] = []
    for code in saved_club.tonight.tables if saved_club.tonight else ():
        table = None
        with suppress(Damaged, NotFound):
            table = latest_table(store().load(code))
        found.append(table if table and table.club == saved_club.code else None)
    return found


def is_left_from_earlier_deal(saved_club: SavedClub, table: Table) -> bool:
    """Whether a table was still empty when the tables were dealt again."""
    club_night = saved_club.tonight
    return bool(
        club_night and table.dealt and not table.game_log.latest and table.code not in club_night.tables
    )


def open_now(saved_club: SavedClub) -> list[Table]:
    """The club's tables that are not over and were used within `IDLE`, oldest first.

    Tables that an earlier deal has left empty are not included, and nor are attempts at a rally of the week.
    """
    found = []
    used = (TableRow.club == saved_club.code) & (TableRow.changed > now() - IDLE)
    for table in codes_where(used & ~TableRow.attempt)[-MOST_OPEN:]:
        with suppress(Damaged, NotFound):
            found.append(store().load(table))
    dealt = saved_club.tonight.tables if saved_club.tonight else ()
    in_use = (table for table in found if table.game_log.latest or not table.dealt or table.code in dealt)
    return [table for table in in_use if table.game.phase != "finished"]
