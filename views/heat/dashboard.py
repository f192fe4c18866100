"""The dashboard: what one phone shows of a running race, around the car that it logs for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, cast

from markupsafe import Markup

from rules.colours import Colour
from rules.heat.fact_parts import Why
from rules.heat.game import Championship
from rules.heat.race.car import Car
from views.heat import event_words, words
from views.heat.maps.strip import Strip, strip
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import name_of, short_name
from views.words.shared import STATUSES, ordinal


class Heading(NamedTuple):
    track: str
    race: int
    sky: str | None
    #: The round and the laps are 0 unless a full race is running.
    round: int = 0
    lap: int = 0
    laps: int = 0


class WhoseTurn(NamedTuple):
    colour: Colour
    name: str
    #: The car's place or status, once it is no longer racing.
    state: str
    is_next: bool
    #: The car is this phone's own, and not one that a host logs for.
    is_own: bool
    #: Who moves now, in a full race.
    mover: Colour | None
    movers_name: str


@dataclass(slots=True)
class Dashboard:
    heading: Heading
    #: The car that this screen logs for, if it has one.
    colour: Colour | None
    car: Car | None
    whose: WhoseTurn | None
    has_an_engine: bool
    driving: bool
    #: A Legend's top speed has to be tapped before the race goes on.
    legend_due: bool
    #: The track around this phone's car, or else around the car whose turn it is.
    strip: Strip | None
    strip_of: str
    #: What the players have to remember themselves, such as the event's special rule.
    reminder: str = ""
    #: With corners only, the kind of heat that drivers log with an extra button in this race.
    manual_heat_cost: Why | None = None
    picks_load: bool = False


def car_in_view(me: ViewerAtTable) -> Colour | None:
    """The car that this screen logs for. A phone with several follows whichever of them moves next."""
    game = cast(Championship, me.table.game)
    race = game.race
    if me.car:
        return me.car if me.car in race.cars else None
    mine = [car for car in me.cars if car in race.cars]
    racing = (
        car for car in (*race.waiting, *race.order) if car in mine and race.cars[car].status == "racing"
    )
    return next(racing, mine[0] if mine else None)


def status(game: Championship, colour: Colour) -> str:
    """Why a car is not racing. A driver who is back at the table is no longer said to have gone home."""
    is_back = game.car(colour).status == "left" and not game.drivers[colour].left
    return _("not driving") if is_back else _(STATUSES[game.car(colour).status])


def heading(game: Championship, car: Car | None = None) -> Heading:
    race, settings = game.race, game.race.settings
    shown = words.track_name(settings.track), game.parts, words.SKIES.get(settings.weather or "")
    if not race.full or game.phase != "racing":
        return Heading(*shown)
    lap = settings.track.lap_driven(car.spot.space) if car and car.status == "racing" else 0
    return Heading(*shown, race.round, lap, settings.race_laps)


def dashboard(me: ViewerAtTable, draw_a_space: Callable[..., Markup]) -> Dashboard:
    game, colour = cast(Championship, me.table.game), car_in_view(me)
    race, mover, car, whose = game.race, game.race.next, None, None
    if colour:
        car = race.cars[colour]
        state = "" if car.status == "racing" else ordinal(car.rank) if car.rank else status(game, colour)
        whose = WhoseTurn(
            colour,
            name_of(game, colour),
            state,
            colour == mover,
            colour in me.seat.cars,
            mover,
            short_name(game, mover) if mover else "",
        )
    around = colour if race.full and car and car.on_track else mover
    shown = Dashboard(
        heading(game, car),
        colour,
        car,
        whose,
        has_an_engine=bool(car and not car.is_legend),
        driving=bool(car and car.status == "racing"),
        legend_due=bool(mover and game.drivers[mover].automatic),
        strip=strip(game, around, draw_a_space) if around else None,
        strip_of=name_of(game, around) if around else "",
    )
    settings = race.settings
    if settings.event or not race.full:
        shown.reminder = event_words.reminder(race)
    if car and shown.driving and shown.has_an_engine:
        shown.manual_heat_cost = None if race.full else event_words.manual_heat_cost(settings)
        shown.picks_load = settings.special == "own_load" and not car.load
    return shown
