"""Where a track runs: a smooth line of our own through a few points of its board, or else a plain loop."""

import json
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rules.heat.board.track import Track, boxed_tracks

#: A cell of the grid that `shapes.json` is given on, in the units of a map.
CELL = 30
SAMPLES = 480
#: How far the line is smoothed, in spaces. The points were read to the nearest cell, and this evens that out.
SMOOTHING = 0.55
RADIUS, STRAIGHT = 7.5 * CELL, 14 * CELL

#: x is the real part and y the imaginary, which grows downwards.
Point = complex


@dataclass(frozen=True, eq=False)
class Course:
    """A position counts in spaces: 1 is the middle of the first space, and 0.5 the start line."""

    spaces: int
    samples: Sequence[Point]

    def at(self, position: float, to_the_left: float = 0) -> Point:
        whole, part = divmod(position / self.spaces * SAMPLES, 1)
        here, then = (self.samples[int(whole + step) % SAMPLES] for step in (0, 1))
        middle = here + (then - here) * part
        return middle - 1j * self.heading(position) * to_the_left if to_the_left else middle

    def heading(self, position: float) -> Point:
        step = self.at(position + 0.25) - self.at(position - 0.25)
        return step / abs(step)

    def along(self, first: float, last: float, steps_a_lap: int) -> list[Point]:
        steps = max(1, round((last - first) / self.spaces * steps_a_lap))
        return [self.at(first + (last - first) * step / steps) for step in range(steps + 1)]


def bounding_box(points: Iterable[Point], margin: float = 0) -> tuple[Point, Point]:
    """The top left and the bottom right of the box around the points."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs) - margin, min(ys) - margin), complex(max(xs) + margin, max(ys) + margin)


def pair(point: Point) -> str:
    return f"{round(point.real)},{round(point.imag)}"


def through(*points: Point) -> str:
    """Path data for straight lines."""
    return "M" + " ".join(map(pair, points))


def around(points: Sequence[Point]) -> str:
    """Path data for a closed curve, which each point pulls towards itself."""
    middles = [(point + points[at - 1]) / 2 for at, point in enumerate(points)]
    curves = (f"{pair(point)} {pair(middles[(at + 1) % len(points)])}" for at, point in enumerate(points))
    return f"M{pair(middles[0])}Q{' '.join(curves)}z"


@cache
def _shapes() -> dict[str, list[list[float]]]:
    """For each boxed track, a few of its spaces as [space, column, row]."""
    return dict(json.loads(Path(__file__).with_name("shapes.json").read_text(encoding="utf-8")))


@lru_cache(32)
def course_of(track: Track) -> Course:
    boxed = boxed_tracks().get(track.id)
    if boxed is None or boxed.spaces != track.spaces:
        return Course(track.spaces, [_on_a_loop(at / SAMPLES) for at in range(SAMPLES)])
    known = [(space, complex(column, row) * CELL) for space, column, row in _shapes()[track.id]]
    known = [(space + lap * track.spaces, point) for lap in (-1, 0, 1) for space, point in known]
    samples = [_between(known, at / SAMPLES * track.spaces) for at in range(SAMPLES)]
    return Course(track.spaces, _smoothed(samples, SMOOTHING * SAMPLES / track.spaces))


def _on_a_loop(share: float) -> Point:
    """The point at a share of a plain loop's lap, going clockwise from the middle of the top straight."""
    half = STRAIGHT + math.pi * RADIUS
    side, along = divmod((share * 2 * half + STRAIGHT / 2) % (2 * half), half)
    turned = max(0, along - STRAIGHT) / RADIUS
    point = complex(
        min(along, STRAIGHT) - STRAIGHT / 2 + RADIUS * math.sin(turned), -RADIUS * math.cos(turned)
    )
    return -point if side else point


def _between(known: Sequence[tuple[float, Point]], position: float) -> Point:
    """A Catmull-Rom spline, with the spaces as its knots."""
    at = bisect_right(known, position, key=lambda knot: knot[0])
    (s0, p0), (s1, p1), (s2, p2), (s3, p3) = known[at - 2 : at + 2]
    leaves, arrives = (p2 - p0) / (s2 - s0) * (s2 - s1), (p3 - p1) / (s3 - s1) * (s2 - s1)
    t = (position - s1) / (s2 - s1)
    return p1 + (p2 - p1) * t * t * (3 - 2 * t) + leaves * t * (1 - t) ** 2 - arrives * t * t * (1 - t)


def _smoothed(samples: Sequence[Point], spread: float) -> list[Point]:
    reach = math.ceil(3 * spread)
    weights = {step: math.exp(-((step / spread) ** 2) / 2) for step in range(-reach, reach + 1)}
    total = sum(weights.values())
    return [
        sum(samples[(at + step) % SAMPLES] * w for step, w in weights.items()) / total
        for at in range(SAMPLES)
    ]
