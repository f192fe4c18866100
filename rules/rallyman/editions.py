"""The three editions' features and default figures. Rules ask for a feature, never for an edition."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.stored import Stored, within

EditionId = Literal["2009", "dirt", "gt"]
Surface = Literal["asphalt", "snow", "mixed", "gravel"]
Weather = Literal["dry", "wet"]
Tyres = Literal["asphalt", "snow", "rain"]
Feature = Literal[
    "flats",  # flat tyres, and the spare wheel
    "shortcuts",  # shortcuts, and dirt markers
    "terrain",  # the terrain decides a crash's damage, which can take the top gear
    "brakes",  # brake dice, and damage that is counted in gear, coast and brake dice
    "leader",
    "sisu",  # the SISU card and the SISU token
    "gear_00",
    "focus",
    "pits",
    "weather",  # the weather picks a car's dice, instead of the surface
    "checked_cards",  # a turn that is logged by its card alone is checked against the car's dice
]


class Kit(Stored):
    """The dice that an undamaged car has, and how many `!` in one turn are a loss of control."""

    gear: Annotated[int, within(1, 6)]
    coast: Annotated[int, within(0, 6)]
    brake: Annotated[int, within(0, 6)]
    warnings: Annotated[int, within(1, 6)] = 3


@dataclass(frozen=True, kw_only=True)
class Edition:
    #: Added to a route's name in the records, to keep each edition's times apart.
    mark: str
    #: The sign of each die in this edition.
    dice: str
    features: frozenset[Feature]
    most_cars: int
    most_damage: int
    #: The default surface comes first.
    surfaces: tuple[Surface, ...]
    tyres: tuple[Tyres, ...]
    #: The default seconds on each gear's time card, from gear 1.
    cards: tuple[int, ...]
    #: The default dice. A kit is named TYRES_ROAD or ROAD, and the first is used when no other fits.
    kits: Mapping[str, Kit]

    @property
    def gears(self) -> int:
        return len(self.cards)

    @property
    def tyres_pick_dice(self) -> bool:
        return any("_" in name for name in self.kits)

    @property
    def coast(self) -> str:
        """The letter of the die that holds the gear."""
        return self.dice[self.gears]


EDITIONS: dict[EditionId, Edition] = {
    "2009": Edition(
        mark="",
        dice="12345G",
        features=frozenset({"flats", "shortcuts", "terrain", "checked_cards"}),
        most_cars=4,
        most_damage=2,
        surfaces=("asphalt", "snow", "mixed"),
        tyres=("asphalt", "snow"),
        cards=(50, 40, 30, 20, 10),
        kits={
            "asphalt": Kit(gear=5, coast=2, brake=0),
            "asphalt_snow": Kit(gear=5, coast=2, brake=0, warnings=2),
        },
    ),
    "dirt": Edition(
        mark="DIRT",
        dice="123456CLB",
        features=frozenset({"flats", "shortcuts", "brakes", "leader", "sisu"}),
        most_cars=6,
        most_damage=6,
        surfaces=("gravel", "asphalt", "snow", "mixed"),
        tyres=("asphalt", "snow"),
        cards=(50, 40, 30, 20, 15, 10),
        kits={
            "gravel": Kit(gear=6, coast=2, brake=1),
            "asphalt": Kit(gear=5, coast=2, brake=0),
            "snow": Kit(gear=5, coast=2, brake=0),
        },
    ),
    "gt": Edition(
        mark="GT",
        dice="123456CLB",
        features=frozenset({"brakes", "gear_00", "focus", "pits", "weather", "checked_cards"}),
        most_cars=6,
        most_damage=6,
        surfaces=("asphalt",),
        tyres=("asphalt", "rain"),
        cards=(50, 40, 30, 20, 15, 10),
        kits={
            "asphalt_dry": Kit(gear=6, coast=2, brake=3),
            "asphalt_wet": Kit(gear=6, coast=2, brake=1, warnings=2),
            "rain_dry": Kit(gear=6, coast=1, brake=2),
            "rain_wet": Kit(gear=6, coast=2, brake=2),
        },
    ),
}
