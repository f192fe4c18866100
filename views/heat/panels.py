"""The values that the templates of a Heat table's dialogs are given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.colours import Colour
from rules.heat.actions import TurnFields
from rules.heat.board.track import Track
from rules.heat.decide.turns import as_entered
from rules.heat.fact_parts import Spot
from rules.heat.facts import Finished, RaceScored, Turned
from rules.heat.game import Championship
from rules.heat.race.car import Car
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.log import Entry
from rules.refusal import Invalid, Refusal
from views.heat import turn_words, words
from views.heat.dashboard import CarRow, car_rows
from views.heat.layout import Layout, layout
from views.heat.tracks import tracks_on_offer
from views.http.request_body import Form, as_form, only, read_form
from views.table.panels import NoValues, car_asked, entry_asked, preview
from views.table.viewer import ViewerAtTable

#: A car can be corrected to a space this far away, but to none behind the last row of a full grid.
CORRECTION_REACH, BACK_OF_THE_GRID = 25, -4


def _game(me: ViewerAtTable) -> Championship:
    return cast(Championship, me.table.game)


def legend(me: ViewerAtTable, _form: Form) -> NoValues:
    me.table.require(me.viewer.phone, "organiser")
    return NoValues()


@dataclass(frozen=True)
class ConditionsDialog:
    layout: Layout


def conditions(me: ViewerAtTable, _form: Form) -> ConditionsDialog:
    game = _game(me)
    settings, grid = (game.race.settings, game.race.cars) if game.races else (game.upcoming, game.next_order)
    return ConditionsDialog(layout(game, settings, grid))


@dataclass(frozen=True)
class CarsDialog:
    rows: list[CarRow]


def cars(me: ViewerAtTable, _form: Form) -> CarsDialog:
    game = _game(me)
    return CarsDialog(car_rows(game) if game.races else [])


@dataclass(frozen=True)
class TopSpeedsDialog:
    due: tuple[Colour, ...]


def top_speeds(me: ViewerAtTable, _form: Form) -> TopSpeedsDialog:
    return TopSpeedsDialog(_game(me).race.legends.due)


@dataclass(frozen=True)
class CarDialog:
    colour: Colour
    car: Car
    race: Race


@dataclass(frozen=True)
class CorrectDialog(CarDialog):
    #: The spaces that the car can be put on, each in words. There are none if the app does not follow it.
    spaces: dict[int, str]
    #: What the car owes in words, if a correction of its engine can settle that.
    debt: str


def correct(me: ViewerAtTable, form: Form) -> CorrectDialog:
    game = _game(me)
    legend = next((known for known in game.race.legends.unplaced if known == form.get("car")), None)
    if legend:
        me.table.require(me.viewer.phone, "seated")
    colour = legend or car_asked(me, form)
    race, car, spaces = game.race, game.car(colour), {}
    if car.on_track and colour in race.cars and race.knows_space_of(colour):
        at = car.spot.space
        near = range(max(at - CORRECTION_REACH, BACK_OF_THE_GRID), at + CORRECTION_REACH + 1)
        spaces = {space: words.place(race.settings, Spot(space)) for space in near}
    debt = words.debt(car) if car.owes or car.engine_history.stress_owed else ""
    return CorrectDialog(colour, car, race, spaces, debt)


def ledger(me: ViewerAtTable, form: Form) -> CarDialog:
    """Any phone may read any car's ledger."""
    race = _game(me).race
    colour = next((known for known in race.cars if known == form.get("car")), None)
    if colour is None:
        raise Invalid("car_unknown", "car")
    return CarDialog(colour, race.cars[colour], race)


@dataclass(frozen=True)
class RecheckDialog:
    entry: Entry
    was: Turned
    #: The turn as it was last logged, without a difference that may since have been settled.
    as_logged: str
    settings: HeatSettings
    form: Form
    #: The amendment's fields, and what it would log or why it cannot.
    fields: dict[str, Any]
    again: Entry | None
    refusal: Refusal | None
    #: The payment with these numbers, after all that has been settled or waived.
    verdict: str
    #: The form's numbers differ from the ones that are logged.
    is_changed: bool
    can_apply: bool
    #: With corners only, a spin needs its gear before it can be played.
    asks_gear: bool
    #: The turn has a corner, with the logged numbers or with these. Otherwise only its move can be fixed.
    has_a_payment: bool
    #: The heat that fixing the payment takes out of the engine. It is negative if heat goes back.
    heat_owed: int


def recheck(me: ViewerAtTable, form: Form) -> RecheckDialog:
    """Any phone may try other numbers. Logging them is for the car's driver or the host."""
    entry = entry_asked(me, form, Turned)
    was = cast(Turned, entry.fact)
    race = _game(me).races[was.race - 1]
    history = race.cars[was.car].engine_history
    if found := history.finding(entry.number):
        was = found.played or was
    if "speed" not in form:
        held = was.engine if was.engines_off and was.engine_shown else None
        form = as_form({**_numbers(was), "paid": was.paid, "engine": held})
        form.setlist("corners", [] if was.spot else [str(corner) for corner in was.crossed])
    fields = {"entry": entry.number, **only(read_form(form), TurnFields.model_fields)}
    again, refusal = preview(me, {"kind": "amend", **fields})
    verdict, is_changed, is_owed, spins = "", False, False, False
    heat_owed = 0
    if again and isinstance(turn := again.fact, Turned):
        found = history.with_turn(entry.number, turn).finding(entry.number)
        verdict = turn_words.payment_now(found) if found else turn_words.payment(turn)
        is_changed = (_numbers(turn), turn.crossed, turn.paid) != (_numbers(was), was.crossed, was.paid)
        is_changed |= turn.engine != was.engine
        spins = turn.should_spin
        is_owed = bool(found and found.is_open and race is _game(me).race)
        heat_owed = found.heat_owed if found and is_owed else 0
    played, _refusal = preview(me, {"kind": "amend", "apply": True, **fields}) if was.spot else (None, None)
    landing = cast(Turned, played.fact).spot if played else None
    moves = bool(landing and was.spot and landing.space != was.spot.space)
    return RecheckDialog(
        entry,
        was,
        turn_words.whole_turn(replace(cast(Turned, entry.fact), owes=0), race.settings),
        race.settings,
        form,
        fields,
        again,
        refusal,
        verdict,
        is_changed,
        can_apply=is_owed or moves,
        asks_gear=spins and not was.spot,
        has_a_payment=bool(was.bills or verdict),
        heat_owed=heat_owed,
    )


def _numbers(turn: Turned) -> dict[str, Any]:
    """With corners only, the speed includes the boost that a stored turn may hold apart."""
    return as_entered(turn) | ({} if turn.spot else {"speed": turn.speed + turn.boost, "boost": 0})


@dataclass(frozen=True)
class PlaceDialog:
    entry: Entry
    places: range


def place(me: ViewerAtTable, form: Form) -> PlaceDialog:
    """A Finish can move ahead of those that were logged before it."""
    entry, game_log = entry_asked(me, form, Finished), me.table.game_log
    race = entry.fact.part
    up_to_it = (e.fact for e in game_log.standing() if e.number <= entry.number)
    so_far = [fact for fact in up_to_it if isinstance(fact, Finished) and fact.race == race]
    return PlaceDialog(entry, range(1, 1 + sum(1 + len(finish.behind) for finish in so_far)))


@dataclass(frozen=True)
class ResultDialog:
    entry: Entry | None
    track: Track
    others: list[Track]
    cars: Sequence[Colour]
    order: list[Colour | None]


def result(me: ViewerAtTable, form: Form) -> ResultDialog:
    """A new result by hand, or the amendment of one with its places filled in."""
    game, entry = _game(me), entry_asked(me, form, RaceScored) if "entry" in form else None
    me.table.require(me.viewer.phone, "organiser")
    was = cast(RaceScored, entry.fact) if entry else None
    settings, order = (was.settings, was.order) if was else (game.upcoming, ())
    cars = (
        [car for car, driver in game.drivers.items() if driver.joined < entry.number]
        if entry
        else game.next_order
    )
    places = max(len(cars), len(settings.points), len(order))
    others = [track for track in tracks_on_offer(None).values() if track != settings.track]
    return ResultDialog(entry, settings.track, others, cars, [*order, *[None] * (places - len(order))])
