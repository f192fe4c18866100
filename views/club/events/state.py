"""An event's state as JSON for this phone. docs/api.md describes it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from models.club.events import entrant_at
from models.club.saved_club import SavedClub
from rules.club.club import Club
from rules.club.events import rally
from rules.club.events.standings import Places, Standings, standings
from rules.club.stored_events import DrawnTable, Event, Round, Tournament, WeeklyRally
from views.club import replies
from views.club.events import access
from views.http.address import public_url
from views.http.phone import phone


def state(saved_club: SavedClub, event: Event) -> dict[str, Any]:
    """A rally's club must come from `models.club.events.as_shown_to`."""
    club, is_keeper = saved_club.club, saved_club.is_keeper(phone())
    you = entrant_at(saved_club, event, phone())
    return {
        **replies.about_an_event(club, event),
        "club": saved_club.code,
        "url": f"{public_url()}/c/{saved_club.code}/events/{event.id}",
        **({"key": event.key, "link": access.link(saved_club, event)} if is_keeper else {}),
        "you": {"keeper": is_keeper, "entrant": you},
        "result": event.result,
        **(_tournament(standings(club, event)) if isinstance(event, Tournament) else _rally(club, event)),
    }


def _names(club: Club, members: Iterable[int]) -> list[str]:
    return [club.who(member).name for member in members]


def _tournament(now: Standings) -> dict[str, Any]:
    club, event, cut = now.club, now.event, now.next_cut
    return {
        "format": asdict(event.format),
        "entrants": [{"id": at, "name": club.who(at).name, "left": at in now.gone} for at in event.entrants],
        "standings": [{"name": row.person.name, "rank": row.rank, "points": row.points} for row in now.rows],
        "rounds": [_round(now, number, one) for number, one in enumerate(event.rounds, 1)],
        "cut": cut and {"through": _names(club, cut.sure), "tied": _names(club, cut.tied), "room": cut.room},
        "would_differ": [
            {"round": one.round, "missing": _names(club, one.missing), "extra": _names(club, one.extra)}
            for one in now.differences
        ],
    }


def _round(now: Standings, number: int, drawn: Round) -> dict[str, Any]:
    return {
        "number": number,
        "draw": drawn.draw,
        "track": now.event.format.track(number),
        "begun": drawn.has_begun,
        "started": drawn.started,
        "chosen": _names(now.club, drawn.chosen),
        "by_lots": drawn.by_lots,
        "tables": [_table(now, at, table) for at, table in enumerate(drawn.tables, 1)],
    }


def _table(now: Standings, number: int, table: DrawnTable) -> dict[str, Any]:
    def listed(places: Places) -> list[dict[str, Any]]:
        return [{"name": now.club.who(member).name, "place": place} for member, place in places.items()]

    places = now.places_at(table)
    return {
        "number": number,
        "names": _names(now.club, table.seats),
        "status": now.status_at(table),
        "places": None if places is None else listed(places),
        "reports": [{"by": now.club.who(one.by).name, "places": listed(one.order)} for one in table.reports],
    }


def _rally(club: Club, event: WeeklyRally) -> dict[str, Any]:
    may_see = rally.may_see_times(event, phone())
    rows = rally.classification(club, event)
    corrected = {row.entrant for row in rows if row.is_corrected or row.is_fixed}
    return {
        "closes": event.closes.isoformat(),
        "settings": event.opening.get("settings"),
        "entrants": [
            {
                "id": member,
                "name": club.who(member).name,
                "status": rally.status(event, member),
                "attempt": 1 + event.earlier_attempts(member),
                "corrected": member in corrected,
            }
            for member in event.entrants
        ],
        "hidden": not may_see,
        "standings": [
            {
                "name": row.person.name,
                "rank": row.rank,
                "seconds": row.seconds,
                "stages": [asdict(stage) for stage in row.stages],
                "corrected": row.is_corrected or row.is_fixed,
            }
            for row in (rows if may_see else ())
        ],
        "rounds": [],
    }
