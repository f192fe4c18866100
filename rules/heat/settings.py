"""A race's settings as they are stored, and what follows from them for each space and corner."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from rules.heat.board import conditions
from rules.heat.board.conditions import Sector, Sky, Token
from rules.heat.board.events import Event, Season, Special
from rules.heat.board.track import CornerNumber, Heat, Laps, Line, Track, boxed_tracks
from rules.refusal import Invalid
from rules.stored import Rulebook, Settings, Title, within

#: How much of a race the app follows: only the heat paid at corners, or every turn.
Depth = Literal["corners", "full"]
DRAW = "draw"
LONGEST_SLIPSTREAM = 4
CornerNumbers = Annotated[tuple[CornerNumber, ...], within(0, 20)]


class HeatRulebook(Rulebook):
    #: How many cars a space holds.
    lanes: Annotated[int, within(2, 9)] = 2
    #: What each weather adds to the heat that an engine starts with.
    weather_heat: Annotated[tuple[tuple[Sky, Annotated[int, within(-20, 20)]], ...], within(0, 20)] = (
        ("sun", -3),
        ("rain", -3),
        ("fog", 1),
        ("snow", -1),
    )


def _shared(track: Track) -> Track:
    """Every race stores its own copy of its track, but in memory a boxed track needs only one."""
    boxed = boxed_tracks().get(track.id)
    return boxed if boxed == track else track


class HeatSettings(Settings):
    rulebook: HeatRulebook = Field(exclude=True)
    track: Annotated[Track, AfterValidator(_shared)]
    laps: Laps | None
    heat: Heat | None
    depth: Depth
    weather: Literal[Sky, "draw"] | None
    road: tuple[Token | None, ...]
    draw_road: bool
    press: CornerNumbers
    points: Annotated[tuple[Annotated[int, within(0, 99)], ...], within(1, 9)]
    legends_deck: Literal["app", "table"]
    #: Whether the turn form has steppers for garage cards. Their fields are accepted either way.
    garage: bool
    stress: Heat | None = None
    odds: bool = False
    chevrons: bool = True
    #: With corners only, whether the app follows the heat in each engine. A full race always does.
    engines: bool = True
    season: Season | None = None
    #: The tracks that a season is drawn from. If there are none, it is drawn from the base game's.
    season_tracks: Annotated[tuple[Title, ...], within(0, 20)] = ()
    #: For each race of the season, the press corners that the host chose instead of the event's own.
    season_press: Annotated[tuple[CornerNumbers | None, ...], within(0, 20)] = ()
    #: Each phone offers a guide to the table's first race.
    first_game: bool = False
    #: Only a race's settings have an event. A table's have none.
    event: Event | None = None

    @model_validator(mode="after")
    def _tokens_fit_the_track(self, info: ValidationInfo) -> Self:
        corners = len(self.track.corners)
        if info.context and len(self.road) not in (0, corners):
            raise Invalid("road_count", "road", corners=corners)
        if info.context and any(corner > corners for corner in self.press):
            raise Invalid("field_too_high", "press", most=corners)
        # A season may have such a track, as that one race then checks corners only.
        if info.context and self.track.corners_only and self.depth == "full" and not self.season:
            raise Invalid("track_corners_only", "depth")
        return self

    def drawn(self, random: Random) -> HeatSettings:
        """These settings with the weather and road that the app was asked to draw."""
        weather = random.choice(conditions.SKIES) if self.weather == DRAW else self.weather
        road = self.road
        if self.draw_road:
            bag = iter(random.sample(conditions.TOKENS * 2, len(conditions.TOKENS) * 2))
            road = tuple(None if corner.chicane else next(bag, None) for corner in self.track.corners)
        return self.model_copy(update={"weather": weather, "road": road, "draw_road": False})

    @property
    def has_modules(self) -> bool:
        return bool(self.weather or any(self.road) or self.press)

    @property
    def follows_engines(self) -> bool:
        return self.engines or self.depth == "full"

    @property
    def special(self) -> Special | None:
        return self.event.special if self.event else None

    @property
    def race_laps(self) -> int:
        return self.laps or self.track.laps

    @property
    def finish(self) -> int:
        """The last space before the final finish line."""
        return self.race_laps * self.track.spaces

    @property
    def tile(self) -> conditions.Weather:
        return conditions.WEATHER.get(self.weather, conditions.CLEAR)

    @property
    def _heat_in_clear_weather(self) -> int:
        return self.track.heat if self.heat is None else self.heat

    @property
    def heat_cards(self) -> int:
        return max(0, self._heat_in_clear_weather + self.tile.heat)

    @property
    def starting_engine(self) -> int:
        change = sum(heat for sky, heat in self.rulebook.weather_heat if sky == self.weather)
        return max(0, self._heat_in_clear_weather + change)

    @property
    def fullest_engine(self) -> int:
        """The most that an engine can hold. One of the starting upgrades is an extra heat card."""
        return self.heat_cards + 1

    @property
    def stress_cards(self) -> int:
        return max(0, (self.track.stress if self.stress is None else self.stress) + self.tile.stress)

    def token(self, corner: int) -> Token | None:
        if self.track.corners[corner - 1].chicane:
            return self.token(corner - 1)
        return self.road[corner - 1] if self.road else None

    def corner_token(self, corner: int) -> Token | None:
        return self.token(corner) if self.token(corner) in conditions.CORNER_TOKENS else None

    def limit(self, corner: int) -> int:
        return self.track.corners[corner - 1].limit + conditions.LIMIT_CHANGE.get(self.token(corner), 0)

    def sector_token(self, space: int) -> Token | None:
        if not self.road:
            return None
        ahead = self.track.printed(space).corner
        if self.track.corners[ahead - 1].chicane:
            return None
        token = self.token(ahead - 1 or len(self.track.corners))
        return None if token in conditions.CORNER_TOKENS else token

    @property
    def sector_tokens(self) -> list[tuple[int, Token]]:
        """Each road token that affects a sector, with the corner that the sector follows."""
        corners = enumerate(self.track.corners, 1)
        tokens = ((at, self.sector_token(corner.after + 1)) for at, corner in corners)
        return [(at, token) for at, token in tokens if token]

    def sector(self, space: int) -> Sector:
        token = self.sector_token(space)
        return (
            self.tile.sector if token == "weather" else conditions.SECTORS.get(token, conditions.CLEAR.sector)
        )

    def is_in_reach(self, space: int) -> bool:
        """Whether a car can stand on a space: anywhere from the grid to the lap after the flag."""
        return 0 <= self.track.lap(space) <= self.race_laps + 1

    def is_on_last_straight(self, space: int) -> bool:
        """Whether a space lies between the race's last corner and the flag."""
        return self.finish - self.track.spaces + self.track.corners[-1].after < space <= self.finish

    def spaces_to_cross(self, corners: Sequence[int]) -> int:
        """The shortest move that crosses these lines, which are in driving order."""
        first, last = (self.track.corners[corner - 1].after for corner in (corners[0], corners[-1]))
        return (last - first) % self.track.spaces + 1

    def may_cross(self, corners: Sequence[int], speed: int) -> bool:
        """Whether one move can cross these corners.

        With garage cards, or a track whose spaces are not known, any can.
        """
        is_unknown = self.garage or self.track.corners_only
        return is_unknown or self.spaces_to_cross(corners) <= speed + LONGEST_SLIPSTREAM

    def may_cross_with_the_next(self, corner: int) -> bool:
        """Whether one move can cross this corner and the next, at a speed that does not spin at this one."""
        following = corner % len(self.track.corners) + 1
        return self.may_cross((corner, following), self.limit(corner) + self.fullest_engine)

    def lines_ahead(self, space: int, most: int) -> list[Line]:
        """The lines that count within `most` spaces: none lies on the grid or past the final finish."""
        end = min(space + most, self.finish + 1)
        return list(takewhile(lambda line: line.after < end, self.track.lines_from(max(space, 1))))
