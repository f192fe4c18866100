"""The values that the templates of a Heat table's dialogs are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from rules.colours import Colour
from rules.heat.actions import MOST_DIFFICULT, TurnFields
from rules.heat.board.track import Track
from rules.heat.decide.legends import room_to_go_back
from rules.heat.decide.turns import as_entered
from rules.heat.facts import Finished, LegendBlocked, LegendsMoved, RaceScored, Turned
from rules.heat.game import Championship
from rules.heat.race.car import Car
from rules.heat.race.race import Race
from rules.heat.seasons import UpgradeDraft, draft
from rules.heat.settings import HeatSettings
from rules.log import Entry
from rules.refusal import Invalid, Refusal
from views.heat import words
from views.heat.tracks import tracks_on_offer
from views.http.request_body import Form, as_form, only, read_form
from views.table import recent_entries
from views.table.panels import car_asked, entry_asked, preview
from views.table.viewer import ViewerAtTable


def _game(me: ViewerAtTable) -> Championship:
    return cast(Championship, me.table.game)


@dataclass(frozen=True)
class LegendDialog:
    difficulties: range
    #: The difficulty of the Legend that was added last.
    usual: int


def legend(me: ViewerAtTable, _form: Form) -> LegendDialog:
    me.table.require(me.viewer.phone, "organiser")
    return LegendDialog(range(MOST_DIFFICULT + 1), [0, *_game(me).boosts.values()][-1])


@dataclass(frozen=True)
class ConditionsDialog:
    settings: HeatSettings
    draft: UpgradeDraft | None


def conditions(me: ViewerAtTable, _form: Form) -> ConditionsDialog:
    game = _game(me)
    settings, grid = (game.race.settings, game.race.cars) if game.races else (game.upcoming, game.next_order)
    return ConditionsDialog(settings, draft(settings, grid, game.boosts))


@dataclass(frozen=True)
class LegendsDialog:
    race: Race
    #: Each Legend that has no place yet, with how far it can be moved back.
    room: dict[Colour, int]
    #: The entry of the Legends' latest move, if it can still be undone.
    latest: Entry | None


def legends(me: ViewerAtTable, _form: Form) -> LegendsDialog:
    """The dialog for moving a blocked Legend back, with corners only."""
    race, game_log = _game(me).race, me.table.game_log
    moves = (
        e for e in reversed(list(game_log.standing())) if isinstance(e.fact, LegendsMoved | LegendBlocked)
    )
    latest = next(moves, None)
    room = {colour: room_to_go_back(race, colour) for colour in race.legends.as_they_moved}
    return LegendsDialog(race, room, latest if latest and recent_entries.can_undo(me, latest) else None)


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


def correct(me: ViewerAtTable, form: Form) -> CarDialog:
    game = _game(me)
    legend = next((known for known in game.race.legends.unplaced if known == form.get("car")), None)
    if legend:
        me.table.require(me.viewer.phone, "seated")
    colour = legend or car_asked(me, form)
    return CarDialog(colour, game.car(colour), game.race)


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


def recheck(me: ViewerAtTable, form: Form) -> RecheckDialog:
    """Any phone may try other numbers. Logging them is for the car's driver or the host."""
    entry = entry_asked(me, form, Turned)
    was = cast(Turned, entry.fact)
    race = _game(me).races[was.race - 1]
    history = race.cars[was.car].engine_history
    if found := history.finding(entry.number):
        was = found.played or was
    if "speed" not in form:
        form = as_form({**_numbers(was), "paid": was.paid})
        form.setlist("corners", [] if was.spot else [str(corner) for corner in was.crossed])
    fields = {"entry": entry.number, **only(read_form(form), TurnFields.model_fields)}
    again, refusal = preview(me, {"kind": "amend", **fields})
    verdict, is_changed, is_owed = "", False, False
    if again and isinstance(turn := again.fact, Turned):
        found = history.with_turn(entry.number, turn).finding(entry.number)
        verdict = words.payment_now(found) if found else words.payment(turn)
        is_changed = (_numbers(turn), turn.crossed, turn.paid) != (_numbers(was), was.crossed, was.paid)
        is_owed = bool(found and found.is_open and race is _game(me).race)
    played, _refusal = preview(me, {"kind": "amend", "apply": True, **fields}) if was.spot else (None, None)
    landing = cast(Turned, played.fact).spot if played else None
    moves = bool(landing and was.spot and landing.space != was.spot.space)
    return RecheckDialog(
        entry, was, race.settings, form, fields, again, refusal, verdict, is_changed, is_owed or moves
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
    so_far = [e for e in game_log.standing() if isinstance(e.fact, Finished) and e.fact.race == race]
    return PlaceDialog(entry, range(1, 1 + sum(e.number <= entry.number for e in so_far)))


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
