"""What sets the three editions apart. The rules ask this, and never which edition it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.stored import Stored, within

EditionId = Literal["2009", "dirt", "gt"]
Surface = Literal["asphalt", "snow", "mixed", "gravel"]
Weather = Literal["dry", "wet"]
Tyres = Literal["asphalt", "snow", "rain"]
Feature = Literal[
    "flats",  # and the spare
    "shortcuts",  # and dirt markers
    "terrain",  # decides the damage, which can take the top gear
    "brakes",  # and damage that is counted in gear, coast and brake dice
    "leader",
    "sisu",  # the card and the token
    "gear_00",
    "focus",
    "pits",
    "weather",  # picks the dice, where the others go by the surface
    "checked_cards",  # a turn that is logged by its card alone is held to the car's dice
]


class Kit(Stored):
    """The dice that a sound car has, and the warnings in one turn that lose control."""

    gear: Annotated[int, within(1, 6)]
    coast: Annotated[int, within(0, 6)]
    brake: Annotated[int, within(0, 6)]
    warnings: Annotated[int, within(1, 6)] = 3


@dataclass(frozen=True, kw_only=True)
class Edition:
    #: It tells a route's records from those of another edition.
    mark: str
    #: The dice that can be named, as this edition writes them.
    dice: str
    features: frozenset[Feature]
    most_cars: int
    most_damage: int
    #: The usual one comes first.
    surfaces: tuple[Surface, ...]
    tyres: tuple[Tyres, ...]
    #: What a new night's settings start as. A kit is named TYRES_ROAD or ROAD, and the first fits all else.
    cards: tuple[int, ...]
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
