"""Taking in the tables of a rally of the week, and closing a rally at its deadline."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from models.club.saved_club import SavedClub
from models.table.play import as_it_was
from models.table.store import store
from models.table.table import Table
from models.time_zones import end_of_playing_day
from rules.club import tables
from rules.club.events import rally
from rules.club.stored_events import WeeklyRally
from rules.colours import Colour
from rules.refusal import Damaged, NotFound, TooLarge


def with_attempts_at(saved_club: SavedClub, table: Table) -> SavedClub:
    """The club with a table's times in its rally. The table itself gives the club no result."""
    event = saved_club.club.events.get(table.event or 0)
    if not isinstance(event, WeeklyRally):
        return saved_club
    club, members = tables.follow(
        saved_club.club, tables.TableReport(table.code, table.game_log, table.members, ())
    )
    drives = {members[car]: (drive, _phones(table, car)) for car, drive in table.game.drives().items()}
    club = club.with_event(rally.follow(club, event, table.code, drives))
    if club == saved_club.club:
        return saved_club
    club.require_room()
    return replace(saved_club, club=club)


def _phones(table: Table, car: Colour) -> tuple[str, ...]:
    """The phone that has a car, or for a friend with no phone the hosts."""
    phone = table.phone_of(car)
    return (phone,) if phone else tuple(sorted(host for host, seat in table.seats.items() if seat.host))


def with_deadlines_kept(saved_club: SavedClub, changed: Sequence[str]) -> SavedClub:
    """The club with each rally closed whose last day is over.

    Nobody may have read the club since before the deadline. So the tables with the codes `changed` are first
    taken in as they were at that moment.
    """
    for event in saved_club.club.events.values():
        if isinstance(event, WeeklyRally) and not event.closed and event.closes < saved_club.today:
            deadline = end_of_playing_day(event.closes, saved_club.club.zone)
            for code in changed:
                with suppress(Damaged, NotFound, TooLarge):
                    if (table := store().load(code, keep=False)).event == event.id:
                        saved_club = with_attempts_at(saved_club, as_it_was(table, deadline))
            driven = saved_club.club.events[event.id]
            assert isinstance(driven, WeeklyRally)
            saved_club = replace(
                saved_club, club=saved_club.club.with_event(rally.close(driven, event.closes))
            )
    return saved_club
