"""How a race is set up, and what follows from that for each space and corner."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from pydantic_core import from_json

from rules.fields import COLOURS, Listed, OrNone, Whole, parse
from rules.game import Settings
from rules.heat import modules
from rules.heat.corners import CornerNumbers
from rules.heat.modules import Sector, Sky, Token
from rules.heat.track import Heat, Laps, Line, Track, boxed_tracks
from rules.refusal import Invalid

Depth = Literal["corners", "full"]
Points = Annotated[
    tuple[Annotated[Whole, Field(ge=0, le=99)], ...], Listed, Field(min_length=1, max_length=len(COLOURS))
]
DRAW = "draw"
#: Settings that describe one board, and so do not carry over to another.
OF_THE_TRACK = ("laps", "heat", "road", "press")


def _track(track: object) -> object:
    if not isinstance(track, str):
        return track
    # One field of a form can hold a whole track.
    if track.startswith("{"):
        return from_json(track)
    if track not in boxed_tracks():
        raise Invalid("field_not_choice", "track", choices=", ".join(boxed_tracks()))
    return boxed_tracks()[track]


def _shared(track: Track) -> Track:
    """Every race stores its own copy of its track, but in memory one will do."""
    boxed = boxed_tracks().get(track.id)
    return boxed if boxed == track else track


class HeatSettings(Settings):
    track: Annotated[
        Track, BeforeValidator(_track), AfterValidator(_shared), Field(validate_default=True)
    ] = "usa"  # type: ignore[assignment]
    laps: Laps | None = None
    heat: Heat | None = None
    depth: Depth = "corners"
    weather: Annotated[Literal[Sky, "draw"] | None, OrNone] = None
    road: Annotated[tuple[Annotated[Token | None, OrNone], ...], Listed] = ()
    draw_road: bool = False
    press: CornerNumbers = ()
    points: Points = (9, 6, 4, 3, 2, 1)
    legends_deck: Literal["app", "table"] = "app"
    #: Shows the garage cards' steppers. Their fields are accepted either way.
    garage: bool = False

    @model_validator(mode="after")
    def _tokens_fit_the_track(self) -> Self:
        corners = len(self.track.corners)
        if len(self.road) not in (0, corners):
            raise Invalid("road_count", "road", corners=corners)
        if any(corner > corners for corner in self.press):
            raise Invalid("field_too_high", "press", most=corners)
        return self

    def changed(self, changes: Mapping[str, Any]) -> HeatSettings:
        kept = self.model_dump(mode="json", exclude=set(OF_THE_TRACK) if "track" in changes else None)
        return parse(HeatSettings, {**kept, **changes})

    def drawn(self, random: Random) -> HeatSettings:
        """These settings with the weather and road that the app was asked to draw."""
        weather = random.choice(modules.SKIES) if self.weather == DRAW else self.weather
        road = self.road
        if self.draw_road:
            bag = iter(random.sample(modules.TOKENS * 2, len(modules.TOKENS) * 2))
            road = tuple(None if corner.chicane else next(bag, None) for corner in self.track.corners)
        return self.model_copy(update={"weather": weather, "road": road, "draw_road": False})

    @property
    def has_modules(self) -> bool:
        return bool(self.weather or any(self.road) or self.press)

    @property
    def race_laps(self) -> int:
        return self.laps or self.track.laps

    @property
    def finish(self) -> int:
        """The last space before the final finish line."""
        return self.race_laps * self.track.spaces

    @property
    def tile(self) -> modules.Weather:
        return modules.WEATHER.get(self.weather, modules.CLEAR)

    @property
    def heat_cards(self) -> int:
        return max(0, (self.track.heat if self.heat is None else self.heat) + self.tile.heat)

    @property
    def starting_engine(self) -> int:
        return max(0, self.heat_cards - self.tile.set_aside)

    @property
    def fullest_engine(self) -> int:
        """One of the starting upgrades is a heat card."""
        return self.heat_cards + 1

    @property
    def stress_cards(self) -> int:
        return max(0, self.track.stress + self.tile.stress)

    def token(self, corner: int) -> Token | None:
        if self.track.corners[corner - 1].chicane:
            return self.token(corner - 1)
        return self.road[corner - 1] if self.road else None

    def corner_token(self, corner: int) -> Token | None:
        return self.token(corner) if self.token(corner) in modules.CORNER_TOKENS else None

    def limit(self, corner: int) -> int:
        return self.track.corners[corner - 1].limit + modules.LIMIT_CHANGE.get(self.token(corner), 0)

    def sector_token(self, space: int) -> Token | None:
        if not self.road:
            return None
        ahead = self.track.printed(space).corner
        if self.track.corners[ahead - 1].chicane:
            return None
        token = self.token(ahead - 1 or len(self.track.corners))
        return None if token in modules.CORNER_TOKENS else token

    def sector(self, space: int) -> Sector:
        token = self.sector_token(space)
        return self.tile.sector if token == "weather" else modules.SECTORS.get(token, modules.CLEAR.sector)

    def lines_ahead(self, space: int, most: int) -> list[Line]:
        """The lines that count within `most` spaces: none lies on the grid or past the final finish."""
        end = min(space + most, self.finish + 1)
        return list(takewhile(lambda line: line.after < end, self.track.lines_from(max(space, 1))))
