"""The dialog for matching the board: tap a car, the corner ahead of it, and the number beside its space."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from rules.colours import Colour
from rules.heat.fact_parts import Spot
from rules.heat.facts import BoardMatched
from rules.heat.game import Championship
from rules.heat.race.race import Race
from rules.refusal import Invalid, Refusal
from views.heat import words
from views.http.request_body import Form, read_form
from views.table.panels import preview
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.shared import listed

#: A car whose turn was forgotten has most likely gone about this much further than the app has it.
DRIVEN_ON = 5
KEPT = ("race_line", "gear", "engine")


@dataclass(frozen=True)
class CarInForm:
    """One car, as the form has it so far."""

    colour: Colour
    space: int | None
    #: The other fields that have been touched, as they were sent.
    fields: Mapping[str, str]


@dataclass(frozen=True)
class MatchDialog:
    race: Race
    seen: int
    cars: list[CarInForm]
    chosen: CarInForm
    #: The spaces that lead to the corner which is picked, on the lap that is shown.
    stretch: range
    corner: int
    lap: int
    #: Once every car has a space: the action's fields, and the spot that it would give each car.
    action: dict[str, object] | None
    spots: Mapping[Colour, Spot]
    refusal: Refusal | None

    @property
    def needs_a_number(self) -> bool:
        """Another corner has been picked for the chosen car, and its space is not one of those shown."""
        return self.chosen.space is not None and self.chosen.space not in self.stretch

    def place_of(self, car: CarInForm) -> str:
        """Where the form has a car, in words. A race that is coming back from corners only adds its gear."""
        if car.space is None:
            return "?"
        known = self.race.cars[car.colour]
        place = words.place_and_lap(self.race.settings, self.spots.get(car.colour, Spot(car.space)))
        needs_gear = not (self.race.full or known.is_legend)
        needs_engine = needs_gear and known.engines_off and "engine" not in car.fields
        gear = _("gear %(gear)s", gear=car.fields.get("gear", known.gear))
        return listed(place, needs_gear and gear, needs_engine and _("engine?"))


@dataclass(frozen=True)
class MatchPanel:
    match: MatchDialog


def dialog(me: ViewerAtTable, form: Form) -> MatchPanel:
    me.table.require(me.viewer.phone, "organiser")
    if me.table.game.phase != "racing":
        raise Invalid("no_race_running")
    race = cast(Championship, me.table.game).race
    track = race.settings.track
    if track.corners_only:
        raise Invalid("track_corners_only")
    cars = {
        colour: _car_in_form(race, colour, form)
        for colour in race.running_order
        if race.cars[colour].on_track
    }
    unplaced = [colour for colour, car in cars.items() if car.space is None]
    colour = next(c for c in (form.get("_car"), *race.turn_order.left_behind, *unplaced, *cars) if c in cars)
    chosen, line = _on_its_lap(race, cars[colour], cars, form)
    cars[chosen.colour], corner = chosen, track.printed(line).corner
    stretch = range(line - track.highest_number(corner), line + 1)
    sent = Form(
        {
            f"{c}.{name}": str(value)
            for c, car in cars.items()
            for name, value in {"space": car.space, **car.fields}.items()
        }
    )
    action: dict[str, object] | None = None if unplaced else {"cars": read_form(sent)}
    entry, refusal = preview(me, {"kind": "match", **action}) if action else (None, None)
    match = MatchDialog(
        race,
        form.get("seen", me.table.game_log.latest, type=int),
        list(cars.values()),
        chosen,
        stretch,
        corner,
        track.lap(chosen.space if chosen.space is not None and chosen.space in stretch else line),
        action,
        {shown.car: shown.spot for shown in cast(BoardMatched, entry.fact).cars} if entry else {},
        refusal,
    )
    return MatchPanel(match)


def _car_in_form(race: Race, colour: Colour, form: Form) -> CarInForm:
    if "_for" not in form:
        spot = race.cars[colour].spot
        is_outside = race.full and spot.lane
        return CarInForm(
            colour,
            spot.space if race.knows_space_of(colour) else None,
            {"race_line": "false"} if is_outside else {},
        )
    space = form.get(f"cars.{colour}.space", type=int)
    fields = {name: value for name in KEPT if (value := form.get(f"cars.{colour}.{name}"))}
    return CarInForm(
        colour, space if space is not None and race.settings.is_in_reach(space) else None, fields
    )


def _on_its_lap(
    race: Race, car: CarInForm, cars: Mapping[Colour, CarInForm], form: Form
) -> tuple[CarInForm, int]:
    """The car after any change of lap, and the space just before the corner line to show."""
    track = race.settings.track
    shown, corner = form.get("_line", type=int), form.get("_corner", 0, type=int)
    shown = shown if shown is not None and race.settings.is_in_reach(shown) else None
    # The user has tapped a corner, perhaps before the dialog had changed to this car.
    if shown is not None and 0 < corner <= len(track.corners) and corner != track.printed(shown).corner:
        near = _likely_space(race, cars) if car.space is None else car.space + DRIVEN_ON
        return car, _line_near(race, corner, near)
    if shown is None or form.get("_for") != car.colour:
        if car.space is not None:
            return car, next(track.lines_from(car.space)).after
        return car, _line_near(race, race.cars[car.colour].next_corner, _likely_space(race, cars))
    step = {"-1": -track.spaces, "1": track.spaces}.get(form.get("_lap", ""), 0)
    line = next(track.lines_from(shown)).after
    if not 1 <= track.lap(line + step) <= race.settings.race_laps + 1:
        return car, line
    if car.space is not None and next(track.lines_from(car.space)).after == line:
        car = replace(car, space=car.space + step)
    return car, line + step


def _likely_space(race: Race, cars: Mapping[Colour, CarInForm]) -> int:
    """A guess at a car's space: among the cars that have one, or else from the logged corners."""
    track = race.settings.track
    if spaces := sorted(car.space for car in cars.values() if car.space is not None):
        return spaces[len(spaces) // 2]
    reached = []
    for car in race.cars.values():
        paid_at = [line.corner for line in car.ledger if line.corner]
        laps = sum(later <= earlier for earlier, later in pairwise(paid_at))
        reached += [laps * track.spaces + track.corners[corner - 1].after for corner in paid_at[-1:]]
    return max(reached, default=0) + DRIVEN_ON


def _line_near(race: Race, corner: int, space: int) -> int:
    track = race.settings.track
    lines = (
        track.corners[corner - 1].after + lap * track.spaces
        for lap in range(race.settings.race_laps + (corner == 1))
    )
    return min(lines, key=lambda line: abs(line - track.highest_number(corner) / 2 - space))
