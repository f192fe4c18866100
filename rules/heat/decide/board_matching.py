"""Making the app agree with the real board, by correcting one car or by matching them all."""

from rules.colours import Colour
from rules.heat import actions, facts
from rules.heat.actions import MOST_HEAT
from rules.heat.board.track import Printed
from rules.heat.decide.seating import require_fit_for_legends
from rules.heat.fact_parts import CarOnBoard, Spot
from rules.heat.race import movement
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.heat.state import ChampionshipState
from rules.refusal import Invalid, Referee


def correct(race: Race, number: int, action: actions.Correct, referee: Referee) -> facts.Corrected:
    shown = action.model_dump(include={"gear", "engine", "stress", "settles"}, exclude_defaults=True)
    if not shown and action.space is None and action.race_line is None:
        raise Invalid("nothing_to_correct")
    if action.engine is not None and race.cars[action.car].engines_off:
        raise Invalid("engines_are_off", "engine")
    spot = None
    if action.space is not None or action.race_line is not None:
        spot = _corrected_spot(race, action, referee)
    shares = (
        tuple(finding.owed for finding in race.cars[action.car].engine_history.open) if action.settles else ()
    )
    return facts.Corrected(car=action.car, race=number, spot=spot, shares=shares, **shown)


def _corrected_spot(race: Race, action: actions.Correct, referee: Referee) -> Spot:
    car = race.cars[action.car]
    if not race.knows_space_of(action.car):
        raise Invalid("only_full", "space")
    if not car.on_track:
        raise Invalid("off_the_track", "space")
    if not race.full:
        race = movement.with_only(race, {legend: race.cars[legend].spot for legend in race.legends.unplaced})
    space = car.spot.space if action.space is None else action.space
    if not race.settings.is_in_reach(space):
        raise Invalid("landing_out_of_reach", "space")
    if not race.spaces.has_room(space, [action.car]):
        referee.object("space_full", "space")
    if action.race_line is not None:
        return Spot(space, 0 if action.race_line else 1)
    return car.spot if space == car.spot.space else race.spaces.arrival(space, [action.car])


def match(state: ChampionshipState, race: Race, action: actions.MatchBoard) -> facts.BoardMatched:
    """Set every car that is on the track at once. The race goes on as a full race."""
    if race.settings.track.corners_only:
        raise Invalid("track_corners_only")
    require_fit_for_legends(state, race.settings.model_copy(update={"depth": "full"}))
    on_track = [colour for colour, car in race.cars.items() if car.on_track]
    if set(action.cars) != set(on_track):
        raise Invalid("match_every_car", "cars")
    track, spots = race.settings.track, dict[Colour, Spot]()
    spaces = {colour: _space(race.settings, colour, action.cars[colour]) for colour in on_track}

    def claim(colour: Colour) -> tuple[int, bool, int]:
        """A car whose spot is given picks first, then a car that stood there, then the car ahead."""
        stood_there = race.knows_space_of(colour) and race.cars[colour].spot.space == spaces[colour]
        return len(_lanes(action.cars[colour])), not stood_there, race.running_order.index(colour)

    for colour in sorted(on_track, key=claim):
        shown, space = action.cars[colour], spaces[colour]
        taken = {spot.lane for spot in spots.values() if track.on_lap(spot.space) == track.on_lap(space)}
        if not (free := [lane for lane in _lanes(shown) if lane not in taken]):
            raise Invalid("spot_taken", f"cars.{colour}.race_line")
        spots[colour] = Spot(space, free[0])
    cars = []
    for colour in on_track:
        shown, car = action.cars[colour], race.cars[colour]
        if shown.engine is None and car.engines_off and not car.is_legend:
            raise Invalid("engine_needed", f"cars.{colour}.engine", name=state.name(colour))
        engine = min(car.gauge or 0, MOST_HEAT) if shown.engine is None else shown.engine
        cars.append(CarOnBoard(colour, spots[colour], shown.gear or car.gear, engine))
    # Once the Legends have moved with corners only, the race's round is one that has yet to begin.
    latest = max(race.round - bool(race.legend_round_moves), *(car.moved for car in race.cars.values()))
    return facts.BoardMatched(race=state.parts, round=latest + 1, cars=tuple(cars))


def _lanes(shown: actions.OnTheBoard) -> tuple[int, ...]:
    if shown.race_line is None and shown.space is not None:
        return 0, 1
    return (0,) if shown.race_line else (1,)


def _space(settings: HeatSettings, colour: Colour, shown: actions.OnTheBoard) -> int:
    track, last_lap = settings.track, settings.race_laps + 1
    if shown.space is not None:
        if not settings.is_in_reach(shown.space):
            raise Invalid("landing_out_of_reach", f"cars.{colour}.space")
        return shown.space
    if shown.lap is None or shown.corner is None or shown.number is None:
        missing = next(name for name in ("lap", "corner", "number") if getattr(shown, name) is None)
        raise Invalid("field_missing", f"cars.{colour}.{missing}")
    if shown.lap > last_lap:
        raise Invalid("field_too_high", f"cars.{colour}.lap", most=last_lap)
    if shown.corner > len(track.corners):
        raise Invalid("field_too_high", f"cars.{colour}.corner", most=len(track.corners))
    if shown.number > (most := track.highest_number(shown.corner)):
        raise Invalid("number_not_printed", f"cars.{colour}.number", corner=shown.corner, most=most)
    return track.space(Printed(shown.number, shown.corner, shown.lap))
