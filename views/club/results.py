"""A club's results: the list, each one's page, and entering and fixing them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from heavy.spreadsheet import cells
from models.club.saved_club import SavedClub
from models.club.tables import report_again, up_to_date
from models.database.rows import now
from models.table.listings import has_a_seat
from rules.club import results
from rules.club.club import Club
from rules.club.forms import NewResult, ResultFix
from rules.club.stored import Result
from rules.fields import parse
from rules.names import normalised
from rules.refusal import Invalid
from views.club import changed_fields, replies, words
from views.club.result_page import ResultPage
from views.club.tonights_tables import as_dealt
from views.http.form_errors import FormError
from views.http.phone import phone
from views.http.request_body import only, read_body
from views.words.days import local_day
from views.words.language import _

blueprint = replies.club_routes("results")
RESULTS_A_PAGE = 30


@dataclass(frozen=True)
class NameAndPlace:
    """A name in the result form, with its place as it is typed."""

    name: str
    place: str = ""


@blueprint.get("/results")
def index(club: str) -> str:
    saved_club, page = up_to_date(club), max(1, request.args.get("page", 1, type=int))
    listed = [
        result for result in saved_club.club.history if request.args.get("day") in (None, str(result.day))
    ]
    older = listed[::-1][(page - 1) * RESULTS_A_PAGE :]
    club_has = (
        one for one in saved_club.club.results.values() if one.id not in saved_club.club.ledger.duplicate_of
    )
    removed = [result for result in club_has if saved_club.club.decision(result.id).removed][-RESULTS_A_PAGE:]
    shown, has_older = older[:RESULTS_A_PAGE], len(older) > RESULTS_A_PAGE
    return replies.page(
        "results",
        saved_club,
        page=page,
        results=shown,
        only_day=shown[0].day if shown and "day" in request.args else None,
        has_older=has_older,
        removed=removed[::-1],
    )


@blueprint.get("/results/<int:result_id>")
def show(club: str, result_id: int) -> str:
    return _one(result_id, up_to_date(club))


def _one(result_id: int, saved_club: SavedClub, fault: FormError | None = None) -> str:
    club, result = saved_club.club, saved_club.club.result(result_id)
    table = result.played.table if result.played else ""
    # The club's link only gives reading, so the table is linked only for keepers and phones with a seat.
    may_open = table and (saved_club.is_keeper(phone()) or has_a_seat(table, phone()))
    return replies.page(
        "result",
        saved_club,
        fault,
        page=ResultPage(club, result, table if may_open else ""),
        same_race=club.same_race(result),
        same_day=results.same_day(club, result),
        typed_points=request.form if "_points" in request.form else {},
    )


@blueprint.get("/doubts")
def doubts(club: str) -> ResponseReturnValue:
    saved_club = replies.club_for_keeper(club)
    return replies.page("doubts", saved_club) if saved_club.club.doubts else redirect(f"/c/{club}", 303)


@blueprint.get("/results/new", defaults={"result_id": None})
@blueprint.get("/results/<int:result_id>/fix")
def form(club: str, result_id: int | None) -> str:
    return _form(result_id, replies.club_for_keeper(club))


def _form(result_id: int | None, saved_club: SavedClub, fault: FormError | None = None) -> str:
    club, sent = saved_club.club, request.form
    result = club.result(result_id) if result_id else None
    shown = (
        _fields(club, result) if result else {"date": str(saved_club.today), "game": words.games(club)[0][0]}
    )
    drivers = typed_places() if sent else _drivers_of(club, result)
    number = request.values.get("table", 0, type=int)
    seating = next((one for one in as_dealt(saved_club) if one.number == number), None) if number else None
    if seating and saved_club.tonight and not sent:
        shown |= {"game": saved_club.tonight.game, "night": str(saved_club.tonight.id), "table": str(number)}
        drivers = [NameAndPlace(person.name) for person in seating.people]
    placed = {normalised(driver.name) for driver in drivers}
    drivers += (NameAndPlace(person.name) for person in club.people if normalised(person.name) not in placed)
    was, latest = (
        changed_fields.opened_with(shown, fault) if result else {},
        max(str(local_day(now(), club.zone)), shown["date"]),
    )
    is_asked = bool(fault and fault.refusal and fault.refusal.reason == "places_odd")
    values = {
        "form": sent or shown,
        "drivers": drivers,
        "was": was,
        "asked_about": _as_text(typed_places()) if is_asked else "",
    }
    return replies.page("result_form", saved_club, fault, result=result, latest=latest, **values)


def _drivers_of(club: Club, result: Result | None) -> list[NameAndPlace]:
    places = club.places(result) if result else ()
    return [NameAndPlace(person.name, str(at.place or _("DNF"))) for person, at in places]


def _fields(club: Club, result: Result) -> dict[str, str]:
    places = _as_text(_drivers_of(club, result))
    return {"date": str(result.day), "game": result.game, "title": result.title, "places": places}


def typed_places() -> list[NameAndPlace]:
    pairs = zip(request.form.getlist("_name"), request.form.getlist("_place"), strict=False)
    return [NameAndPlace(name.strip(), place.strip()) for name, place in pairs if name.strip()]


def _as_text(drivers: list[NameAndPlace]) -> str:
    """The names and places as one string, to tell whether they have changed."""
    return " ".join(sorted(f"{driver.name}={driver.place}" for driver in drivers if driver.place))


def _sent(now: changed_fields.Fields | None = None) -> dict[str, Any]:
    """The posted result. The form's `_name` and `_place` fields become `places`."""
    body = replies.with_chosen_game(read_body())
    if "_name" not in request.form:
        return body
    fields = {name: str(body.get(name, "")) for name in ("date", "game", "title")} | {
        "places": _as_text(typed_places())
    }
    fields = changed_fields.merged(fields, now) if now else fields | only(body, ["id", "night", "table"])
    if fields.pop("places") == (now and now["places"]):
        return fields
    if not (tapped := [driver for driver in typed_places() if not cells.is_absent(driver.place)]):
        raise Invalid("nobody_tapped", "places")
    places = [place_of(driver) for driver in tapped]
    if not results.is_a_finishing_order(places) and request.form.get("_asked_about") != _as_text(
        typed_places()
    ):
        listed = ", ".join(map(str, sorted(filter(None, places))))
        raise Invalid("places_odd", "places", places=listed)
    return {
        **fields,
        "places": [{"name": driver.name, "place": at} for driver, at in zip(tapped, places, strict=True)],
    }


def place_of(driver: NameAndPlace) -> int | None:
    try:
        return cells.place(driver.place)
    except ValueError:
        raise Invalid("place_unreadable", "places", name=driver.name, value=driver.place[:20]) from None


@blueprint.post("/results")
def enter(club: str) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        given = parse(NewResult, _sent())
        saved_club = replies.edit(
            club, lambda current_club: results.enter(current_club, given, words.known_as())
        )
        return replies.done(
            saved_club, f"/results/{results.entered(saved_club.club, given) or saved_club.club.latest}", 201
        )

    return replies.change_or_show_form(club, work, partial(_form, None))


@blueprint.post("/results/<int:result_id>")
def fix(club: str, result_id: int) -> ResponseReturnValue:
    def work() -> ResponseReturnValue:
        before = up_to_date(club).club
        given = parse(ResultFix, _sent(_fields(before, before.result(result_id))))
        # A result of the first format stored its fixes over the table's values, so fetch those again.
        if given.follow and (played := before.result(result_id).played):
            report_again(played.table)
        saved_club = replies.edit(
            club, lambda current_club: results.fix(current_club, result_id, given, words.known_as())
        )
        return replies.done(
            saved_club, "/doubts" if "_doubt" in request.form else f"/results/{given.same_as or result_id}"
        )

    return replies.change_or_show_form(
        club, work, partial(_form if "_name" in request.form else _one, result_id)
    )


@blueprint.post("/results/<int:result_id>/points")
def set_points(club: str, result_id: int) -> ResponseReturnValue:
    """Save the points from the result page's form. Its fields go by members' ids, and the places stay."""

    def with_points(current_club: Club) -> Club:
        places = [
            {
                "name": person.name,
                "place": at.place,
                "points": request.form.get(f"points.m{person.id}", "").strip() or None,
            }
            for person, at in current_club.places(current_club.result(result_id))
        ]
        given = parse(ResultFix, {"places": places, "factor": request.form.get("factor", "").strip() or 1})
        return results.fix(current_club, result_id, given)

    def work() -> ResponseReturnValue:
        return replies.done(replies.edit(club, with_points), f"/results/{result_id}")

    return replies.change_or_show_form(club, work, partial(_one, result_id))
