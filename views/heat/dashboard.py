"""The dashboard: what one phone shows of a running race, around the car that it logs for."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from rules.colours import Colour
from rules.heat.fact_parts import Why
from rules.heat.game import Championship
from rules.heat.race.car import Car
from views.heat import correction_words, event_words, words
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import name_of, short_name
from views.words.shared import STATUSES, and_joined, ordinal


class Heading(NamedTuple):
    title: str
    detail: str


class Engine(NamedTuple):
    heat: int
    #: The heat cards that the car has in all.
    cards: int


class Driver(NamedTuple):
    """The top of the dashboard: whose car it shows, and whose turn it is."""

    colour: Colour
    name: str
    #: The car's place or status, once it is no longer racing.
    state: str
    is_next: bool
    #: The car is this phone's own, and not one that a host logs for.
    is_own: bool
    #: Who moves now, in a full race.
    movers_name: str
    #: The Legends wait for everyone to choose cards.
    is_choosing: bool
    #: The car that a host can skip, and its round.
    skip: tuple[Colour, int] | None
    #: There is none for a Legend, or if the app follows no engines.
    engine: Engine | None
    has_odds: bool


class Finish(NamedTuple):
    """What a car that has its place is told while the race goes on."""

    headline: str
    waiting_for: str


@dataclass(slots=True)
class Dashboard:
    heading: Heading
    #: The car that this screen logs for, if it has one.
    driver: Driver | None
    is_racing: bool
    #: The Legend whose top speed has to be tapped before the race goes on.
    legend_due: Colour | None
    #: The car that the strip of track is drawn around: this phone's, or else the one whose turn it is.
    strip_around: Colour | None
    #: With corners only, the cars of a phone that logs for several and has to be told which.
    tabs: list[Colour]
    #: The page's address names a car that is not this phone's usual one.
    is_visiting: bool
    #: The race has tokens or weather, and has only just started.
    offers_layout: bool
    #: What the players have to remember themselves, such as the event's special rule.
    reminder: str
    #: The query arguments that ask for this same view. As pairs, they can be given to a cached macro.
    query: tuple[tuple[str, object], ...]
    #: With corners only, the kind of heat that drivers log with an extra button in this race.
    manual_heat_cost: Why | None = None
    picks_load: bool = False
    has_turn_form: bool = False
    has_heat_buttons: bool = False
    #: Several drivers share the phone and no engine is followed, so a corner needs no name.
    is_for_anyone: bool = False
    #: This phone could finish several cars, so it has the dialog in which they are tapped in order.
    has_finish_order: bool = False
    #: The id of the dialog that Finish opens. With none, it gives the car in view the next place.
    finish_dialog: str = ""
    #: A Legend past the flag that has no place, though this shared phone has placed all its drivers.
    passed_over: Colour | None = None
    lists_cars: bool = False
    finish: Finish | None = None

    @property
    def has_last_entry(self) -> bool:
        """While the car races, its turn form shows the last entry instead."""
        return bool(self.driver and (self.legend_due or not self.is_racing))


class CarRow(NamedTuple):
    """One car in the list of all cars."""

    colour: Colour
    #: With corners only, a car has no position until it finishes.
    position: int | None
    #: Why the car is not racing.
    status: str
    has_finished: bool
    is_legend: bool
    is_next: bool
    gear: int | None
    engine: Engine | None
    #: The host can tap Finish for it here.
    may_finish: bool
    #: It is a Legend whose space any seated phone can correct.
    is_followed_legend: bool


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


def _status(game: Championship, colour: Colour) -> str:
    """Why a car is not racing. A driver who is back at the table is no longer said to have gone home."""
    status = game.car(colour).status
    if status == "left" and not game.drivers[colour].left:
        return _("not driving")
    return "" if status == "racing" else _(STATUSES[status])


def _engine(game: Championship, car: Car) -> Engine | None:
    if car.is_legend or car.engines_off:
        return None
    return Engine(car.engine, game.race.settings.heat_cards + car.extra_heat)


def heading(game: Championship, colour: Colour | None = None, most: int = 2) -> Heading:
    """The track, over the `most` important details. A phone has room for two."""
    race, settings = game.race, game.race.settings
    sky = _(words.SKIES[settings.weather]) if settings.weather in words.SKIES else ""
    if race.full and game.phase == "racing":
        details = ["", _("round %(round)d", round=race.round), sky]
        if colour and (car := race.cars[colour]).status == "racing":
            lap = settings.track.lap_driven(car.spot.space)
            details[0] = _("lap %(lap)d of %(laps)d", lap=lap, laps=settings.race_laps)
    else:
        number = correction_words.part_title(game.parts) if game.parts > 1 or settings.event else ""
        details = [number, sky, words.laps(settings)]
        if race.legend_round_moves and game.phase == "racing":
            details.insert(0, _("round %(round)d", round=race.round - 1))
    return Heading(words.track_name(settings.track), " · ".join([*filter(None, details)][:most]))


def car_rows(game: Championship) -> list[CarRow]:
    race, rows = game.race, []
    for position, colour in enumerate(race.running_order, 1):
        car = race.cars[colour]
        rows.append(
            CarRow(
                colour,
                car.rank or (position if race.full else None),
                _status(game, colour),
                car.status == "finished",
                car.is_legend,
                colour == race.next and not race.awaits_reveal,
                car.gear if race.full else None,
                _engine(game, car),
                may_finish=not race.full and car.status == "racing" and colour not in race.legends.racing,
                is_followed_legend=colour in race.legends.unplaced,
            )
        )
    if race.full:
        return rows
    # With corners only a racing car has no position, but the Legends have the order in which they moved.
    moved = race.legends.as_they_moved
    unplaced = [row for row in rows if not row.position and row.colour not in moved]
    legends = sorted((row for row in rows if row.colour in moved), key=lambda row: moved.index(row.colour))
    return [*(row for row in rows if row.position), *legends, *unplaced]


def _driver(me: ViewerAtTable, game: Championship, colour: Colour) -> Driver:
    race = game.race
    car, mover = race.cars[colour], race.next
    may_skip = me.organiser and not race.awaits_reveal and (mover != colour or colour not in me.cars)
    return Driver(
        colour,
        name_of(game, colour),
        ordinal(car.rank) if car.rank else _status(game, colour),
        colour == mover and not race.awaits_reveal,
        colour in me.seat.cars,
        short_name(game, mover) if mover else "",
        race.awaits_reveal,
        (mover, race.round) if mover and may_skip else None,
        _engine(game, car),
        has_odds=game.settings.odds and car.status == "racing",
    )


def _finish(me: ViewerAtTable, game: Championship, driver: Driver) -> Finish:
    if driver.is_own and len(me.cars) == 1:
        headline = _("You finished %(place)s!", place=driver.state)
    else:
        headline = _("%(name)s finished %(place)s!", name=driver.name, place=driver.state)
    if game.race.only_legends_are_left:
        who_ends_it = not me.organiser and _("The host can show the results.")
        return Finish(headline, words.joined(_("Only Legends are still racing."), who_ends_it))
    racing = [short_name(game, colour) for colour, car in game.race.cars.items() if car.status == "racing"]
    return Finish(headline, _("Waiting for %(names)s.", names=and_joined(racing)))


def dashboard(me: ViewerAtTable) -> Dashboard:
    game, colour = cast(Championship, me.table.game), car_in_view(me)
    race, settings, mover = game.race, game.race.settings, game.race.next
    car = race.cars[colour] if colour else None
    has_begun = race.round > 1 or race.payments or (car and car.last_entry)
    mine = [other for other in me.cars if other in race.cars]
    is_shared = not race.full and len(mine) > 1
    tabs = mine if is_shared and settings.engines else []
    shown = Dashboard(
        heading(game, colour),
        _driver(me, game, colour) if colour else None,
        is_racing=bool(car and car.status == "racing"),
        legend_due=mover if mover and game.drivers[mover].automatic else None,
        strip_around=colour if race.full and car and car.on_track else mover,
        tabs=tabs,
        is_visiting=bool(not tabs and me.picked and me.cars != [colour]),
        offers_layout=settings.has_modules and not has_begun,
        reminder=event_words.reminder(race) if settings.event or not race.full else "",
        query=tuple(me.viewer.args.items()),
    )
    if car and shown.is_racing and not car.is_legend:
        shown.has_turn_form, shown.has_heat_buttons = True, not race.full and settings.engines
        shown.is_for_anyone = is_shared and not (settings.engines or me.car)
        shown.manual_heat_cost = None if race.full else event_words.manual_heat_cost(settings)
        shown.picks_load = settings.special == "own_load" and not (car.load or car.engines_off)
    elif car and car.rank and shown.driver:
        shown.finish = _finish(me, game, shown.driver)
    if race.full:
        shown.lists_cars = True
    else:
        has_legends = any(other.is_legend for other in race.cars.values())
        shown.has_finish_order = me.seat.seated and (me.organiser or is_shared or has_legends)
        if is_shared or (has_legends and not race.follows_legends) or not shown.has_turn_form:
            shown.finish_dialog = "finish-order"
        elif race.legends.home:
            shown.finish_dialog = "finish-place"
        if is_shared and race.only_legends_are_left:
            shown.passed_over = next(iter(race.legends.home), None)
        has_news = settings.engines or any(other.status != "racing" for other in race.cars.values())
        shown.lists_cars = has_news and not race.legends.unplaced and len(tabs) < len(race.cars)
    return shown
