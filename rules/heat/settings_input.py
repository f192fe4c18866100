"""Setting up a race: the settings that may be sent, and the rulebook that a new table gets."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import from_json

from rules.colours import COLOURS
from rules.fields import Input, Listed, OrNone, SetUp, Title, Whole
from rules.heat.board.conditions import SKIES, WEATHER, Sky, Token
from rules.heat.board.events import MOST_POINTS, Season
from rules.heat.board.track import boxed_tracks
from rules.heat.settings import Depth, HeatRulebook
from rules.refusal import Invalid

LANES = 2
RULEBOOK = HeatRulebook(
    lanes=LANES, weather_heat=tuple((sky, WEATHER[sky].heat - WEATHER[sky].set_aside) for sky in SKIES)
)
MAX_SPACES = 300
MAX_CORNERS = 20
#: Settings that describe one board, and so do not carry over to another.
OF_THE_TRACK = ("laps", "heat", "stress", "road", "press")
#: A drawn season has this many races, and no printed one has more.
SEASON_RACES = 4

Laps = Annotated[Whole, Field(ge=1, le=20)]
Heat = Annotated[Whole, Field(ge=0, le=20)]
Limit = Annotated[Whole, Field(ge=1, le=20)]
Distance = Annotated[Whole, Field(ge=0, le=MAX_SPACES)]
Stretches = Annotated[tuple[tuple[Distance, Distance], ...], Field(max_length=MAX_CORNERS)]
CornerNumber = Annotated[Whole, Field(ge=1, le=MAX_CORNERS)]
CornerNumbers = Annotated[tuple[CornerNumber, ...], Listed, Field(max_length=MAX_CORNERS)]
Points = Annotated[
    tuple[Annotated[Whole, Field(ge=0, le=MOST_POINTS)], ...],
    Listed,
    Field(min_length=1, max_length=len(COLOURS)),
]


class CornerSetUp(Input):
    after: Annotated[Whole, Field(ge=1, le=MAX_SPACES)]
    limit: Limit
    legend_line_after: Annotated[Whole, Field(ge=-MAX_SPACES, le=MAX_SPACES)] | None = None
    chevrons: Distance = 0
    double_chevrons: Distance = 0
    chicane: bool = False


class TrackSetUp(Input):
    id: Title = ""
    name: Title = ""
    box: Title = ""
    spaces: Annotated[Whole, Field(ge=10, le=MAX_SPACES)]
    laps: Laps = 2
    heat: Heat = 6
    stress: Heat = 3
    corners: Annotated[tuple[CornerSetUp, ...], Field(min_length=1, max_length=MAX_CORNERS)]
    flooded: Stretches = ()
    tunnels: Stretches = ()
    corners_only: bool = False


def _track(track: object) -> object:
    if not isinstance(track, str):
        return track
    # One field of a form can hold a whole track.
    if track.startswith("{"):
        return from_json(track)
    if track not in boxed_tracks():
        raise Invalid("field_not_choice", "track", choices=", ".join(boxed_tracks()))
    return boxed_tracks()[track].model_dump()


def _year(season: object) -> object:
    return str(season) if isinstance(season, int) else season


def _enough_to_draw_from(tracks: tuple[str, ...]) -> tuple[str, ...]:
    if not set(tracks) <= set(boxed_tracks()):
        raise Invalid("field_not_choice", "season_tracks", choices=", ".join(boxed_tracks()))
    if 0 < len(set(tracks)) < SEASON_RACES:
        raise Invalid("too_few_tracks", "season_tracks", least=SEASON_RACES)
    return tuple(track for track in boxed_tracks() if track in tracks)


class HeatSetUp(SetUp):
    track: Annotated[TrackSetUp, BeforeValidator(_track)] = Field(default="usa", validate_default=True)
    laps: Laps | None = None
    heat: Heat | None = None
    stress: Heat | None = None
    depth: Depth = "corners"
    engines: bool = True
    weather: Annotated[Literal[Sky, "draw"] | None, OrNone] = None
    road: Annotated[tuple[Annotated[Token | None, OrNone], ...], Listed] = ()
    draw_road: bool = False
    press: CornerNumbers = ()
    points: Points = (9, 6, 4, 3, 2, 1)
    legends_deck: Literal["app", "table"] = "app"
    garage: bool = False
    odds: bool = False
    chevrons: bool = True
    season: Annotated[Season | None, OrNone, BeforeValidator(_year)] = None
    season_tracks: Annotated[tuple[str, ...], Listed, AfterValidator(_enough_to_draw_from)] = ()
    season_press: Annotated[tuple[CornerNumbers | None, ...], Field(max_length=SEASON_RACES)] = ()
    first_game: bool = False
    #: Only a season gives a race an event.
    #: The field is here so that a table's settings can be sent back as they came.
    event: None = None

    def applied_to(self, present: Mapping[str, Any]) -> dict[str, Any]:
        dropped = set(OF_THE_TRACK if "track" in self.model_fields_set else ())
        if "season" in self.model_fields_set and self.season != present.get("season"):
            dropped.add("season_press")
        return super().applied_to({name: value for name, value in present.items() if name not in dropped})
