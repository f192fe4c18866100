"""A car's tyres, a stage's weather, and the dice that they give the car.

Where a function takes a `stage`, the default is the latest one.
"""

from rules.colours import Colour
from rules.rallyman.driving.dice import Hand
from rules.rallyman.editions import Kit, Surface, Tyres, Weather
from rules.rallyman.settings import RallySettings
from rules.rallyman.state import RallyState


def tyres_of(rally: RallyState, car: Colour) -> Tyres:
    """Until its driver says otherwise, a car has the tyres that suit the first stage."""
    return rally.tyres.get(car) or _default_tyres(rally.settings)


def _default_tyres(settings: RallySettings) -> Tyres:
    if settings.has("weather"):
        return "rain" if settings.weather == "wet" else "asphalt"
    return "snow" if settings.stages[0].surface == "snow" else "asphalt"


def may_change_tyres(rally: RallyState, car: Colour) -> bool:
    """Tyres are changed before the rally or at assistance, up to the car's first turn of the next stage."""
    if rally.phase == "racing":
        serviced = rally.stage == 1 or rally.settings.stages[rally.stage - 2].assistance
        return serviced and not rally.run(car).turns
    return rally.phase == "lobby" or (rally.phase == "between" and rally.plan.assistance)


def weather_in(rally: RallyState, stage: int | None = None) -> Weather:
    turned = bool(rally.stages) and rally.stages[(stage or rally.stage) - 1].weather_turned
    return "wet" if (rally.settings.weather == "wet") != turned else "dry"


def kit_of(rally: RallyState, car: Colour, stage: int | None = None, surface: Surface | None = None) -> Kit:
    """The dice that a car would have if undamaged. `surface` says what it is driving on in a mixed stage."""
    settings = rally.settings
    tyres = (rally.run(car, stage).tyres if stage else None) or tyres_of(rally, car)
    if settings.has("weather"):
        return settings.kit(tyres, weather_in(rally, stage))
    return settings.kit(tyres, surface or settings.stages[(stage or rally.stage) - 1].surface)


def hand_of(rally: RallyState, car: Colour, stage: int | None = None) -> Hand:
    """The dice that a car can roll in its next turn, after damage and flats."""
    return rally.run(car, stage).hand(rally.settings, kit_of(rally, car, stage))
