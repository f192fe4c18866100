"""The picture of a whole track, for the big screen and the set-up."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.colours import Colour
from rules.heat.board.conditions import Token
from rules.heat.board.track import Track
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from views.heat.maps.course import Course, Point, around, bounding_box, course_of, pair, through
from views.words.names import initials

HALF_ROAD = 23
LANE = 25
#: A sign's radius on the big screen, and on a phone, where the whole map is a third of the size.
SIGN, LARGE_SIGN = 32, 46
ROAD_POINTS = 96
#: The least room that a phone gives the map, and the smallest text there, in pixels.
PHONE_WIDTH, PHONE_HEIGHT, PHONE_TEXT = 272, 240, 14


class Sign(NamedTuple):
    corner: int
    limit: int
    at: str
    number_at: str
    #: Path data for the corner's line, which runs on to the sign.
    line: str
    token: Token | None = None
    is_press: bool = False


class Map(NamedTuple):
    """A whole track's drawing. Every string is SVG path data, except `box`, which is the view box."""

    box: str
    road: str
    ticks: str
    start: str
    arrow: str
    flooded: str
    tunnels: str
    #: The sectors that have a road token.
    sectors: str
    signs: tuple[Sign, ...]
    #: The middle of each space, for a car to glide along.
    spaces: str
    sign_radius: int
    text_size: int

    @property
    def has_tokens(self) -> bool:
        return bool(self.sectors) or any(sign.token for sign in self.signs)

    @property
    def has_press(self) -> bool:
        return any(sign.is_press for sign in self.signs)


class Marker(NamedTuple):
    colour: Colour
    initials: str
    space: int
    at: str


def picture(track: Track, race: HeatSettings | None = None, large: bool = False) -> Map:
    """The map of a track. Given a race's settings, it also has that race's tokens and press corners."""
    board = _as_printed(track, large)
    if race is None or not race.has_modules:
        return board
    signs = tuple(
        sign._replace(limit=race.limit(at), token=race.corner_token(at), is_press=at in race.press)
        for at, sign in enumerate(board.signs, 1)
    )
    sectors = _stretches(course_of(track), filter(race.sector_token, range(1, track.spaces + 1)))
    return board._replace(signs=signs, sectors=sectors)


@lru_cache(64)
def _as_printed(track: Track, large: bool) -> Map:
    course, spaces = course_of(track), range(1, track.spaces + 1)
    radius = LARGE_SIGN if large else SIGN
    lines = [corner.after + 0.5 for corner in track.corners]
    *centres, arrow = _beside_the_road(course, [*lines, 0.5], radius)
    numbers = _beside_their_signs(course, centres, radius)
    signs = tuple(
        Sign(
            at,
            corner.limit,
            pair(centre),
            pair(number),
            _across(course, line) + through(course.at(line), centre),
        )
        for at, (corner, line, centre, number) in enumerate(
            zip(track.corners, lines, centres, numbers, strict=True), 1
        )
    )
    low, high = bounding_box(
        [
            *bounding_box(course.samples, HALF_ROAD + (10 if large else 34)),
            *bounding_box([*centres, *numbers, arrow], radius * 1.1),
        ]
    )
    ahead, size = course.heading(0.5) * radius, high - low
    on_a_phone = math.ceil(PHONE_TEXT * max(size.real / PHONE_WIDTH, size.imag / PHONE_HEIGHT))
    return Map(
        box=f"{pair(low)} {pair(size)}",
        road=around(course.along(0, track.spaces, ROAD_POINTS)[1:]),
        # The spaces of a board for corners only are guesses.
        ticks="" if large or track.corners_only else "".join(_across(course, at + 0.5) for at in spaces),
        start=_across(course, 0.5),
        arrow=through(arrow - ahead, arrow + ahead)
        + through(arrow + ahead * (0.4 + 0.55j), arrow + ahead, arrow + ahead * (0.4 - 0.55j)),
        flooded=_stretches(course, filter(track.is_flooded, spaces)),
        tunnels=_stretches(course, filter(track.in_tunnel, spaces)),
        sectors="",
        signs=signs,
        spaces="" if large else " ".join(pair(course.at(space)) for space in spaces),
        sign_radius=radius,
        text_size=on_a_phone if large else round(radius * 1.25),
    )


def markers(game: Championship) -> Iterator[Marker]:
    """The cars whose spaces are known.

    Their order never changes, so that each keeps its element in the page.
    """
    race, marks = game.race, initials(game)
    course = course_of(race.settings.track)
    for colour, car in race.cars.items():
        if car.on_track and race.knows_space_of(colour):
            at = course.at(car.spot.space, -LANE if car.spot.lane else LANE)
            yield Marker(colour, marks[colour], car.spot.space, pair(at))


def _across(course: Course, position: float) -> str:
    return through(course.at(position, HALF_ROAD), course.at(position, -HALF_ROAD))


def _stretches(course: Course, spaces: Iterable[int]) -> str:
    runs = ([space for _at, space in run] for _key, run in groupby(enumerate(spaces), lambda p: p[1] - p[0]))
    return "".join(through(*course.along(run[0] - 0.5, run[-1] + 0.5, 2 * ROAD_POINTS)) for run in runs)


def _beside_the_road(course: Course, positions: Sequence[float], radius: int) -> list[Point]:
    """For each position, the nearest point at which a sign covers neither the road nor another sign."""
    road, clear = course.samples[::3], HALF_ROAD + radius + 4
    centres: list[Point] = []
    for position in positions:
        here, heading = course.at(position), course.heading(position)
        outside = here - (course.at(position - 2) + course.at(position + 2)) / 2
        costs = {}
        for side in (1j, -1j):
            for turned in (0, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1):
                for reach in (1.05, 1.3, 1.7, 2.3):
                    centre = here + heading * side * cmath.rect(clear * reach, turned)
                    covers = max(0, clear - min(abs(centre - point) for point in road))
                    covers += sum(max(0, 2.4 * radius - abs(centre - other)) for other in centres)
                    # The line to the sign must not cross another stretch of the road either.
                    on_the_way = here + (centre - here) * 0.6
                    covers += max(0, HALF_ROAD - min(abs(on_the_way - point) for point in road))
                    is_inside = abs(centre - here - outside) > abs(centre - here + outside)
                    costs[centre] = covers / 6 + 2 * reach + abs(turned) + 0.3 * is_inside
        centres.append(min(costs, key=costs.__getitem__))
    return centres


def _beside_their_signs(course: Course, signs: Sequence[Point], radius: int) -> list[Point]:
    """Each corner's number goes on the side of its sign that has the most room."""
    road, numbers = course.samples[::3], list[Point]()

    def room(centre: Point, own: Point) -> float:
        others = (abs(centre - other) - radius for other in (*signs, *numbers) if other != own)
        return min([radius, min(abs(centre - point) for point in road) - HALF_ROAD, *others])

    for sign in signs:
        sides = (sign + radius * side for side in (-1.65j, 1.65j, 1.8, -1.8, 1.4 - 1.3j, -1.4 - 1.3j))
        rooms = {centre: room(centre, sign) for centre in sides}
        numbers.append(max(rooms, key=rooms.__getitem__))
    return numbers
