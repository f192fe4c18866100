"""What a club's routes share: finding the club, its state as JSON, and answering a change."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from models.club import manage
from models.club.saved_club import SavedClub
from models.club.store import clubs
from models.club.tables import up_to_date, waiting_for_room
from rules.club import careers, seasons
from rules.club.club import Club
from rules.club.events import organising
from rules.club.stored import Member, Place, Season
from rules.club.stored_events import Event
from rules.refusal import Invalid, Stale, TooLarge
from views.club import words
from views.http.address import public_url
from views.http.form_errors import FormError
from views.http.guards import routes_under_a_code
from views.http.phone import phone
from views.http.request_body import wants_json


def club_routes(name: str) -> Blueprint:
    """A blueprint under /c/CODE. Its routes are given the club's code as `club`."""
    return routes_under_a_code(name, "/c", "club")


def club_for_keeper(code: str) -> SavedClub:
    """The up-to-date club. Raises `Forbidden` unless this phone is a keeper."""
    saved_club = up_to_date(code)
    saved_club.require_keeper(phone())
    return saved_club


def page(name: str, saved_club: SavedClub, fault: FormError | None = None, /, **values: Any) -> str:
    """Render a club's page. templates/club/_base.html describes the values that every page gets."""
    return render_template(
        f"club/{name}.html",
        saved_club=saved_club,
        club=saved_club.club,
        code=saved_club.code,
        keeper=saved_club.is_keeper(phone()),
        you=saved_club.member_at(phone()),
        fault=fault or FormError(),
        **values,
    )


def state(saved_club: SavedClub) -> dict[str, Any]:
    club, member = saved_club.club, saved_club.member_at(phone())
    results = [
        {
            "id": result.id,
            "date": result.day.isoformat(),
            "game": result.game,
            "title": result.title,
            "places": [_place(person, at) for person, at in club.places(result)],
            "factor": result.factor,
            "counts": club.scores(result),
        }
        for result in club.history
    ]
    return {
        "code": saved_club.code,
        "url": f"{public_url()}/c/{saved_club.code}",
        "name": club.name,
        "zone": club.zone or None,
        "you": {"keeper": saved_club.is_keeper(phone()), "member": member and member.id},
        "members": [_member(club, person) for person in club.people],
        "results": results,
        "doubts": [[one.id, other.id] for one, other in club.doubts],
        "waiting_for_room": len(waiting_for_room(saved_club)),
        "seasons": [_season(club, season) for season in club.seasons.values()],
        "events": [about_an_event(club, event) for event in club.events.values()],
    }


def about_an_event(club: Club, event: Event) -> dict[str, Any]:
    phase = organising.phase(club, event)
    return {"id": event.id, "kind": event.kind, "name": event.name, "game": event.game, "phase": phase}


def _place(person: Member, at: Place) -> dict[str, Any]:
    return {"name": person.name, "place": at.place} | ({} if at.points is None else {"points": at.points})


def _member(club: Club, person: Member) -> dict[str, Any]:
    rated = ((game, careers.ratings(club, game).get(person.id)) for game in club.games)
    ratings = {game: rating for game, rating in rated if rating is not None}
    return {"id": person.id, "name": person.name, "ratings": ratings}


def _season(club: Club, season: Season) -> dict[str, Any]:
    rows = seasons.standings(club, season).rows
    return {
        "id": season.id,
        "name": season.name,
        "game": season.game,
        "from": season.first and season.first.isoformat(),
        "to": season.last and season.last.isoformat(),
        "points": season.points,
        "best": season.best,
        "standings": [{"name": row.member.name, "points": row.points, "rank": row.rank} for row in rows],
    }


def founded(saved_club: SavedClub) -> ResponseReturnValue:
    if wants_json():
        return jsonify(state(saved_club)), 201, {"Location": f"/c/{saved_club.code}"}
    return redirect(f"/c/{saved_club.code}", 303)


def done(saved_club: SavedClub, then: str = "", status: int = 200) -> ResponseReturnValue:
    """Answer a change with the club's state as JSON, or with a redirect to the club's page `then`."""
    return (
        (jsonify(state(saved_club)), status) if wants_json() else redirect(f"/c/{saved_club.code}{then}", 303)
    )


def change_or_show_form(
    code: str, work: Callable[[], ResponseReturnValue], form: Callable[[SavedClub, FormError], str]
) -> ResponseReturnValue:
    """Make a keeper's change. If it is refused, show its form again with the error and all that was typed."""
    club_for_keeper(code)
    try:
        return work()
    except (Invalid, Stale, TooLarge) as refusal:
        if wants_json():
            raise
        fault = FormError(refusal)
        return form(clubs().stored(code), fault), fault.status


def with_chosen_game(body: dict[str, Any]) -> dict[str, Any]:
    """The body with its game settled. A game typed under "Another game" wins over the one that is ticked."""
    game = request.form.get("_game", "").strip() or body.get("game")
    return {**body, "game": words.own_game(game) or game} if isinstance(game, str) else body


def split_names(typed: object) -> list[str]:
    """The names in a field that has commas between them."""
    return [name.strip() for name in typed.split(",") if name.strip()] if isinstance(typed, str) else []


def edit(code: str, change: Callable[[Club], Club]) -> SavedClub:
    return manage.edit(code, phone(), change)
