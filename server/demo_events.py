"""The demo's events: a tournament before its final, and an open rally of the week."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random

from models.club import event_tables, events
from models.table.play import log_actions
from models.table.store import Opener
from models.time_zones import current_playing_day
from rules.club.club import Club
from rules.club.events import entrants, rounds, table_results
from rules.club.events.forms import Draw, NewEntrants, NewRally, TableResult, TournamentForm, WhoAmI
from rules.club.stored_events import Tournament
from rules.fields import parse
from server.demo_club import MEMBERS

KEEPER = "demo"
PEOPLE = (*MEMBERS, "Jonas", "Karla", "Lou", "Max", "Nora", "Otto", "Pia")[:16]
ROUNDS = 3
ROUTES = ("J0-J4", "C2-L5")
#: The stage times of those who have driven. The last is still on the way.
TIMES = {"Frida": (214, 187), "Gustav": (198, 221), "Hanne": (240, 176), "Ivan": (205,)}


def tournament_before_its_final(code: str, game: str, tracks: Sequence[str]) -> int:
    plan = {"rounds": ROUNDS, "table_size": 4, "cuts": [6], "minutes": 60, "tracks": tracks[: ROUNDS + 1]}
    given = parse(TournamentForm, {"name": "Winter Grand Prix", "game": game, **plan})
    _saved_club, event = events.create(code, given, KEEPER, Opener())
    assert isinstance(event, Tournament)
    events.organise(code, KEEPER, lambda club: _qualified(club, replace(event, seed=1)))
    return event.id


def _qualified(club: Club, event: Tournament) -> Club:
    club, random = entrants.add(club, event, NewEntrants(names=PEOPLE)), Random(2)

    def now() -> Tournament:
        return events.of_kind(club, event.id, Tournament)

    for number in range(1, ROUNDS + 1):
        club = club.with_event(rounds.draw(club, now(), Draw(), current_playing_day(club.zone)))
        for at, table in enumerate(now().rounds[-1].tables, 1):
            order = random.sample([club.who(member).name for member in table.seats], len(table.seats))
            places = [{"name": name, "place": place} for place, name in enumerate(order, 1)]
            club = table_results.set_result(club, now(), number, at, parse(TableResult, {"places": places}))
    return club


def open_rally(code: str) -> int:
    settings = {"stages": [{"route": route} for route in ROUTES]}
    closes = current_playing_day(None) + timedelta(days=3)
    given = NewRally(kind="rally", name="Rally of the week", closes=closes, settings=settings)
    _saved_club, event = events.create(code, given, KEEPER, Opener())
    for name, times in TIMES.items():
        table = event_tables.drive(code, event.id, phone := f"demo {name}", WhoAmI(name=name), Opener())
        car = table.seat(phone).cars[0]
        stages = (({"kind": "start"}, {"kind": "tally", "car": car, "time": time}) for time in times)
        log_actions(table.code, phone, *[action for stage in stages for action in stage][1:])
    return event.id
