"""A club's events, as its front page lists them."""

from dataclasses import dataclass

from models.club.saved_club import SavedClub
from rules.club.events import organising, rally
from rules.club.stored_events import Event, Tournament, WeeklyRally
from views.club import words as club_words
from views.club.events import words
from views.words.days import day
from views.words.language import _
from views.words.shared import listed


@dataclass(frozen=True)
class Line:
    event: Event
    detail: str
    #: What a tap on the line leads to, if that is more than looking.
    label: str = ""


@dataclass(frozen=True)
class Listed:
    current: list[Line]
    earlier: list[Line]
    #: An open rally has times that this phone may not see.
    hide_times: bool


def listed_events(saved_club: SavedClub, phone: str) -> Listed:
    club, current, earlier = saved_club.club, list[Line](), list[Line]()
    for event in reversed(list(club.events.values())):
        if organising.phase(club, event) == "finished":
            result = club.results.get(event.result or 0)
            winners = [person for person, at in club.places(result) if at.place == 1] if result else []
            earlier.append(Line(event, listed(result and day(result.day), words.winners(winners))))
        elif isinstance(event, Tournament):
            so_far = event.rounds and words.round_and_track(event, len(event.rounds))
            detail = so_far or words.checked_in(len(event.entrants))
            current.append(Line(event, listed(club_words.game_name(event.game), detail)))
        else:
            may_drive = saved_club.belongs(phone) and not rally.may_see_times(event, phone)
            detail = listed(words.have_driven(event), words.closing(event, saved_club.today))
            current.append(Line(event, detail, _("Drive") if may_drive else ""))
    rallies = (event for event in club.events.values() if isinstance(event, WeeklyRally))
    return Listed(
        current, earlier, any(one.attempts and not rally.may_see_times(one, phone) for one in rallies)
    )
