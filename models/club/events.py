"""Making and changing a club's events."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from models.club.manage import empty_club
from models.club.saved_club import SavedClub, new_key
from models.club.store import TableVersions, clubs
from models.club.tables import up_to_date, with_its_tables
from models.table.play import new_seed
from models.table.store import Opener, store
from models.time_zones import current_playing_day
from rules.club.club import Club
from rules.club.events import entrants, organising, rally, table_results
from rules.club.events.forms import EntrantChange, NewRally, TableResult, TournamentForm, WhoAmI
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.game import Game
from rules.refusal import Forbidden, Invalid, Unavailable

E = TypeVar("E", bound=Event)


def timed_game() -> type[Game[Any]]:
    """The game that a rally of the week is driven in."""
    for game in store().games.values():
        if game.is_timed:
            return game
    raise Invalid("not_for_this_event", "kind")


def of_kind(club: Club, event_id: int, kind: type[E]) -> E:
    if not isinstance(event := club.event(event_id), kind):
        raise Invalid("not_for_this_event")
    return event


def change(code: str, edit: Callable[[SavedClub], SavedClub]) -> SavedClub:
    """Change a club in one step with taking in its tables, so that the change is judged on their latest."""

    def after_its_tables(saved_club: SavedClub) -> tuple[SavedClub, TableVersions]:
        saved_club, reported = with_its_tables(saved_club)
        return edit(saved_club), reported

    up_to_date(code)
    return clubs().report(code, after_its_tables)


def organise(code: str, phone: str, edit: Callable[[Club], Club | Event]) -> SavedClub:
    """A keeper's change, which gives the whole club or only the changed event."""

    def as_keeper(saved_club: SavedClub) -> SavedClub:
        saved_club.require_keeper(phone)
        changed = edit(saved_club.club)
        return replace(
            saved_club, club=changed if isinstance(changed, Club) else saved_club.club.with_event(changed)
        )

    return change(code, as_keeper)


def _with_new_event(club: Club, given: TournamentForm | NewRally) -> Club:
    if organising.made_by(club, given):
        return club
    if isinstance(given, TournamentForm):
        return organising.new_tournament(club, given, new_key(), new_seed())
    return organising.new_rally(club, given, timed_game(), new_key(), current_playing_day(club.zone))


def create(
    code: str | None, given: TournamentForm | NewRally, phone: str, opener: Opener
) -> tuple[SavedClub, Event]:
    """Make an event. With no club's `code`, it gets a new club of its own name."""
    if code is None:
        saved_club = clubs().create(
            _with_new_event(empty_club(given.name, None, opener), given), phone, opener
        )
    else:
        saved_club = organise(code, phone, lambda club: _with_new_event(club, given))
    club = saved_club.club
    return saved_club, organising.made_by(club, given) or club.event(club.latest)


def entrant_at(saved_club: SavedClub, event: Event, phone: str) -> int | None:
    """The entrant whose phone this is."""
    if isinstance(event, WeeklyRally):
        own = sorted(rally.attempts_of(event, phone), key=lambda attempt: attempt.is_over)
        if own:
            return own[0].member
    person = saved_club.member_at(phone)
    return saved_club.club.find_entrant(event, person.id) if person else None


def check_in(code: str, event_id: int, phone: str, given: WhoAmI) -> SavedClub:
    """Enter someone in a tournament. As at a club night, their phone becomes that member's."""

    def checked_in(saved_club: SavedClub) -> SavedClub:
        club, member = entrants.check_in(
            saved_club.club, of_kind(saved_club.club, event_id, Tournament), given
        )
        return replace(saved_club, club=club).with_device(phone, member=member)

    return change(code, checked_in)


def change_entrant(code: str, event_id: int, phone: str, member: int, given: EntrantChange) -> SavedClub:
    """Entrants may say that they are leaving or are back. All else is for a keeper."""

    def changed(saved_club: SavedClub) -> SavedClub:
        event = saved_club.club.event(event_id)
        if given.model_fields_set != {"left"} or entrant_at(saved_club, event, phone) != member:
            saved_club.require_keeper(phone)
        return replace(saved_club, club=entrants.change(saved_club.club, event, member, given))

    return change(code, changed)


def enter_result(
    code: str, event_id: int, number: int, table: int, phone: str, given: TableResult
) -> SavedClub:
    """A keeper's result counts at once, and a driver's once a second driver agrees."""

    def entered(saved_club: SavedClub) -> SavedClub:
        club, event = saved_club.club, of_kind(saved_club.club, event_id, Tournament)
        if saved_club.is_keeper(phone):
            return replace(saved_club, club=table_results.set_result(club, event, number, table, given))
        if (driver := entrant_at(saved_club, event, phone)) is None:
            raise Forbidden("not_your_table")
        return replace(
            saved_club, club=table_results.report(club, event, number, table, given, driver, phone)
        )

    return change(code, entered)


def as_shown_to(code: str, phone: str, event_id: int | None = None) -> SavedClub:
    """The club, for an answer that has the times of one rally or of all. It notes who has now seen them."""

    def noted(saved_club: SavedClub) -> SavedClub:
        club = saved_club.club
        for event in club.events.values():
            if isinstance(event, WeeklyRally) and not event.closed and event_id in (None, event.id):
                club = club.with_event(rally.shown_to(event, phone))
        return saved_club if club is saved_club.club else replace(saved_club, club=club)

    saved_club = up_to_date(code)
    if noted(saved_club) is saved_club:
        return saved_club
    try:
        return change(code, noted)
    except Unavailable as refusal:
        if refusal.reason != "storage_full":
            raise
    # With a full disk, a club can still be read and exported.
    return saved_club
