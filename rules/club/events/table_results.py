"""The result of a tournament's table: set by the keeper, agreed by two drivers, or logged with the app."""

from collections.abc import Callable
from dataclasses import replace

from rules.club import results, sources, tables
from rules.club.club import Club
from rules.club.events.forms import TableResult
from rules.club.events.ranking import among_themselves
from rules.club.events.rounds import table_of, with_table
from rules.club.events.standings import standings
from rules.club.stored import Place, Result
from rules.club.stored_events import DrawnTable, Report, Tournament
from rules.refusal import Forbidden, Invalid


def _places(club: Club, event: Tournament, table: DrawnTable, given: TableResult) -> tuple[Place, ...]:
    """The places that were sent, checked against who sits at the table. Only a leaver may be left out."""
    seats, places = {club.who(member): member for member in table.seats}, dict[int, int | None]()
    for row in given.places:
        person = club.find(row.name)
        if person is None or person not in seats:
            raise Invalid("not_at_this_table", "places", name=row.name)
        if seats[person] in places:
            raise Invalid("in_it_twice", "places", name=row.name)
        places[seats[person]] = row.place
    for member in table.seats:
        if member not in places and member not in standings(club, event).gone:
            raise Invalid("place_missing", "places", name=club.who(member).name)
    in_grid_order = {member: places[member] for member in table.seats if member in places}
    return tuple(Place(member, place) for member, place in among_themselves(in_grid_order).items())


def set_result(club: Club, event: Tournament, number: int, at: int, given: TableResult) -> Club:
    """The keeper's word on a table's result. It replaces whatever the table had."""
    return _confirmed(club, event, number, at, _places(club, event, table_of(event, number, at), given))


def clear(club: Club, event: Tournament, number: int, at: int) -> Club:
    """Take back whatever was tapped in for a table. A race that was logged with the app counts again."""
    entered = club.sources.get(table_of(event, number, at).entered or 0)
    club = club.with_event(with_table(event, number, at, entered=None, reports=()))
    return sources.without(club, [entered] if entered and entered.event == event.id else [])


def report(
    club: Club, event: Tournament, number: int, at: int, given: TableResult, by: int, phone: str
) -> Club:
    """A driver's word on their table's result. It counts once another driver's phone has sent the same."""
    table = table_of(event, number, at)
    if by not in table.seats:
        raise Forbidden("not_your_table")
    places = _places(club, event, table, given)
    if (known := standings(club, event).places_at(table)) is not None:
        if known == {place.member: place.place for place in places}:
            return club
        raise Forbidden("result_confirmed")
    if event.closed:
        raise Invalid("event_over")
    others = tuple(one for one in table.reports if one.by != by and one.phone != phone)
    if any(one.places == places for one in others):
        return _confirmed(club, event, number, at, places)
    reports = (*others, Report(by=by, places=places, phone=phone))
    return club.with_event(with_table(event, number, at, reports=reports))


def _confirmed(club: Club, event: Tournament, number: int, at: int, places: tuple[Place, ...]) -> Club:
    table = table_of(event, number, at)
    if table.entered and table.entered in club.sources:
        source = replace(club.sources[table.entered], places=places)
        club = club.with_decisions(replace(club.decision(source.id), places=None, removed=False))
    else:
        club = replace(club, latest=club.latest + 1)
        title, day = event.format.track(number) or event.name, event.rounds[number - 1].day
        source = Result(club.latest, day, event.game, title, places, event=event.id, event_part="race")
    event = with_table(event, number, at, entered=source.id, reports=())
    return _as_one_race(club.with_sources(source).with_event(event), table_of(event, number, at))


def _as_one_race(club: Club, table: DrawnTable) -> Club:
    """Where a race was both logged and tapped in, the club counts only the one that was tapped in."""
    if not (table.entered and table.played and table.played in club.results):
        return club
    return club.with_decisions(*results.yielding(club, [club.results[table.played]], table.entered))


def follow(club: Club, event: Tournament, code: str, is_under_way: bool) -> Club:
    """Link a drawn table to its race in the club, after the club has taken in the app's table `code`."""
    race = next((one.race for one in tables.sources_of(club, code) if one.event == event.id), None)
    return _changed(club, event, code, lambda table: replace(table, played=race, is_under_way=is_under_way))


def detach(club: Club, code: str) -> Club:
    """The club after one of the app's tables is deleted. A race that was finished there still counts."""
    for event in club.events.values():
        if isinstance(event, Tournament):
            club = _changed(club, event, code, lambda table: replace(table, code="", is_under_way=False))
    return club


def _changed(club: Club, event: Tournament, code: str, change: Callable[[DrawnTable], DrawnTable]) -> Club:
    if not (found := place_of(event, code)):
        return club
    table = change(was := table_of(event, *found))
    if table == was:
        return club
    event = with_table(event, *found, code=table.code, played=table.played, is_under_way=table.is_under_way)
    return _as_one_race(club.with_event(event), table)


def place_of(event: Tournament, code: str) -> tuple[int, int] | None:
    """The numbers of the round and of the table that use the app's table `code`."""
    for number, drawn in enumerate(event.rounds, 1):
        for at, table in enumerate(drawn.tables, 1):
            if table.code == code:
                return number, at
    return None
