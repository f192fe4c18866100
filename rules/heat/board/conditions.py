"""Weather tiles and road tokens."""

from dataclasses import dataclass
from typing import Literal, get_args

Sky = Literal["sun", "cloud", "rain", "storm", "fog", "snow"]
Token = Literal["limit_up", "limit_down", "overheat", "slipstream", "free_boost", "weather"]
SKIES: tuple[Sky, ...] = get_args(Sky)
TOKENS: tuple[Token, ...] = get_args(Token)
CORNER_TOKENS = TOKENS[:3]
LIMIT_CHANGE: dict[Token | None, int] = {"limit_up": 1, "limit_down": -1}


@dataclass(frozen=True, slots=True)
class Sector:
    """What a stretch of road changes for a car that stands in it, and the token or tile that does so."""

    cause: str = ""
    cooling: int = 0
    slipstream: int = 0
    no_cooling: bool = False
    no_slipstream: bool = False
    free_boost: bool = False


@dataclass(frozen=True, slots=True)
class Weather:
    sector: Sector
    #: Heat cards added to the car, or taken from it.
    heat: int = 0
    #: Heat cards that start in the deck or the discard pile, not in the engine.
    set_aside: int = 0
    stress: int = 0


CLEAR = Weather(Sector())
WEATHER: dict[str | None, Weather] = {
    "sun": Weather(Sector("sun", slipstream=2), set_aside=3),
    "cloud": Weather(Sector("cloud", no_cooling=True), stress=-1),
    "rain": Weather(Sector("rain", cooling=1), set_aside=3),
    "storm": Weather(Sector("storm", slipstream=2), stress=1),
    "fog": Weather(Sector("fog", no_slipstream=True), heat=1),
    "snow": Weather(Sector("snow", cooling=1), heat=-1),
}
SECTORS: dict[Token | None, Sector] = {
    "slipstream": Sector("slipstream", slipstream=1),
    "free_boost": Sector("free_boost", free_boost=True),
}
