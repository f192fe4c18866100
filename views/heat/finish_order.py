"""The finish with corners only: tapping the cars in order, or one driver's place among the Legends."""

from typing import NamedTuple, cast

from rules.colours import Colour
from rules.heat.facts import Finished
from rules.heat.game import Championship
from rules.heat.race.car import Car
from rules.heat.race.race import Race
from views.heat import words
from views.table import recent_entries
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import short_name
from views.words.shared import STATUSES, listed, ordinal


class Finisher(NamedTuple):
    colour: Colour
    name: str
    #: Its place, once it has one.
    place: str
    #: Why it is out, or for a Legend when and how far it passed the flag.
    note: str
    may_finish: bool


class FinishOrder(NamedTuple):
    #: The Legends that are past the flag come first, in their order. No button moves between two taps.
    cars: tuple[Finisher, ...]
    #: This phone's latest entry, if that is a Finish that can be undone.
    to_undo: int | None
    #: Only Legends are left, and this phone may end the race.
    may_end: bool
    #: A Legend that is past the flag, and was passed over while a shared phone placed all its drivers.
    passed_over: Colour | None
    #: The places that it can have.
    places: range


class PlaceAmongLegends(NamedTuple):
    """One answer to "Which place did you get?", for a driver who finishes while Legends wait for theirs."""

    place: str
    note: str
    #: The Legends that were ahead, as the action's field.
    behind: str


def _note(game: Championship, colour: Colour) -> str:
    race, car = game.race, game.race.cars[colour]
    if colour in race.legends.home:
        return listed(
            _("round %(round)d", round=car.moved), words.past_the_flag(race.settings, car.spot.space)
        )
    if colour in race.legends.racing:
        return _("still racing")
    return "" if car.rank or car.status == "racing" else _(STATUSES[car.status])


def places_among_legends(game: Championship) -> tuple[PlaceAmongLegends, ...]:
    """The app cannot see where a driver is, so the driver says which of these Legends were ahead."""
    home, placed = game.race.legends.home, sum(bool(car.rank) for car in game.race.cars.values())
    notes = [_("Ahead of %(name)s", name=short_name(game, car)) + f" ({_note(game, car)})" for car in home]
    last = _("Behind them") if home[1:] else _("Behind %(name)s", name=short_name(game, home[0]))
    return tuple(
        PlaceAmongLegends(ordinal(placed + ahead + 1), note, ",".join(home[:ahead]))
        for ahead, note in enumerate([*notes, last])
    )


def _sort_key(race: Race, car: Car) -> tuple[int, ...]:
    is_home = car.is_legend and car.spot.space > race.settings.finish
    return (0, car.moved, *car.spot.lead) if is_home else (1, car.is_legend)


def finish_order(me: ViewerAtTable, passed_over: Colour | None) -> FinishOrder:
    game = cast(Championship, me.table.game)
    cars = tuple(
        Finisher(
            colour,
            short_name(game, colour),
            ordinal(car.rank) if car.rank else "",
            _note(game, colour),
            may_finish=car.status == "racing" and (me.may(colour) or game.is_for_any_seat("finish", colour)),
        )
        for colour, car in sorted(game.race.cars.items(), key=lambda item: _sort_key(game.race, item[1]))
    )
    last = recent_entries.entry_to_undo(me) if any(car.place for car in cars) else None
    to_undo = last.number if last and isinstance(last.fact, Finished) else None
    may_end = me.organiser and game.race.only_legends_are_left and not passed_over
    return FinishOrder(
        cars, to_undo, may_end, passed_over, range(1, 2 + sum(bool(car.place) for car in cars))
    )
