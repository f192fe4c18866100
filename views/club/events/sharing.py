"""Taking an event out of the app: its QR code and poster, and its standings as text and as a picture."""

from flask import Response

from models.club.saved_club import SavedClub
from models.club.store import clubs
from rules.club.careers import PODIUM
from rules.club.events import organising, rally
from rules.club.events.standings import standings
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.refusal import Forbidden
from views.club import words as club_words
from views.club.events import access, replies, words
from views.club.events.rally_page import RallyPage
from views.http import qr
from views.http.phone import phone
from views.http.slow_routes import slow
from views.sharing import pictures
from views.words.language import _
from views.words.shared import listed

blueprint = replies.event_routes("sharing")
MOST_ON_A_PODIUM = 5


def lines(saved_club: SavedClub, event: Event, for_phone: str, brief: bool = False) -> list[pictures.Line]:
    """The standings that a phone may see, or with "" that everyone may."""
    if isinstance(event, Tournament):
        rows = (row for row in standings(saved_club.club, event).rows if row.places)
        plan = event.format
        return [
            pictures.Line(row.rank, row.person.name, *words.figure_and_note(plan, row, short_figure=True))
            for row in rows
        ]
    return [
        pictures.Line(row.rank, row.person.name, words.total(event, row), _stages_and_marks(row, brief))
        for row in RallyPage(saved_club.club, event, for_phone).rows
    ]


def on_the_podium(saved_club: SavedClub, event: Event) -> list[pictures.Line]:
    """The first three of an event that is over, and nobody before then."""
    if organising.phase(saved_club.club, event) != "finished":
        return []
    best = (line for line in lines(saved_club, event, "") if line.rank and line.rank <= PODIUM)
    return list(best)[:MOST_ON_A_PODIUM]


def _stages_and_marks(row: rally.Row, brief: bool) -> str:
    """The stages are left out where the keeper has fixed the total, as they no longer add up to it."""
    stages = "" if row.is_fixed else " + ".join(map(words.stage_time, row.stages))
    return listed(words.marks(row.is_corrected, row.attempt, row.is_fixed, brief), stages)


def _so_far(saved_club: SavedClub, event: Event) -> str:
    if isinstance(event, WeeklyRally):
        return listed(words.have_driven(event), words.closing(event, saved_club.today))
    if standings(saved_club.club, event).phase == "finished":
        return _("Final standings")
    return words.round_name(event.format, len(event.rounds)) if event.rounds else _("Tournament")


def _footnote(event: Event) -> list[str]:
    return list(filter(None, [words.what_scores_are(event)])) if isinstance(event, Tournament) else []


def as_text(saved_club: SavedClub, event: Event) -> list[str]:
    """The standings as lines for a forum, or none while there is nothing to show."""
    rows = [
        listed(f"{line.rank or '–'}{'.' * bool(line.rank)} {line.name} {line.figure}".rstrip(), line.note)
        for line in lines(saved_club, event, phone())
    ]
    return [listed(event.name, _so_far(saved_club, event)), *rows, *_footnote(event)] if rows else []


@blueprint.get("/standings.png", defaults={"card": False})
@blueprint.get("/card.png", defaults={"card": True})
@slow
def picture(club: str, event_id: int, card: bool) -> Response:
    """A card is for everyone in a chat, so it never has the times of an open rally."""
    saved_club, event = replies.found(club, event_id)
    if isinstance(event, WeeklyRally) and not (card or rally.may_see_times(event, phone())):
        raise Forbidden("times_hidden")
    above = [*{saved_club.club.name} - {event.name}, club_words.game_name(event.game)]
    shown = lines(saved_club, event, "" if card else phone(), brief=True)
    return pictures.picture(above, [event.name], [_so_far(saved_club, event), *_footnote(event)], shown, card)


@blueprint.get("/qr.svg")
def qr_code(club: str, event_id: int) -> Response:
    event = (saved_club := clubs().stored(club)).club.event(event_id)
    access.require_admitted(saved_club, event)
    return Response(qr.as_svg(access.link(saved_club, event)), mimetype="image/svg+xml")


@blueprint.get("/invitation")
def invitation(club: str, event_id: int) -> str:
    event = (saved_club := clubs().stored(club)).club.event(event_id)
    access.require_admitted(saved_club, event)
    return replies.page("invitation", saved_club, event)
