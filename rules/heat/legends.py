"""Legends: the automatic rivals."""

from random import Random

from rules.colours import Colour
from rules.heat.facts import LegendMoved
from rules.heat.order import with_displaced
from rules.heat.race import Race
from rules.heat.rounds import round_of
from rules.heat.settings import HeatSettings
from rules.refusal import Invalid, Referee

TOP_SPEEDS = range(10, 20)


def fault_in(settings: HeatSettings) -> Invalid | None:
    """What keeps Legends out of a race."""
    if settings.depth != "full":
        return Invalid("legends_need_full")
    return None if settings.track.has_legend_lines else Invalid("legends_need_lines")


def shuffled_deck(random: Random) -> list[int]:
    return random.sample(TOP_SPEEDS, len(TOP_SPEEDS))


def diamond(top_speed: int) -> int:
    return sum(top_speed >= step for step in (12, 15, 18))


def destination(settings: HeatSettings, space: int, top_speed: int, boost: int) -> int:
    """Where a Legend heads for, before any car blocks it."""
    lines = settings.lines_ahead(space, settings.track.spaces * 2)
    if not lines:
        return space + top_speed + boost
    line = lines[0]
    corner, to_line = settings.track.corners[line.corner - 1], line.after - space
    legend_line = corner.after if corner.legend_line_after is None else corner.legend_line_after
    # A Legends line that lies on its corner's line has no space past it, so the last one before it counts.
    if to_line < max(1, (corner.after - legend_line) % settings.track.spaces):
        may_cross = 1 + (to_line < corner.chevrons) + (to_line < corner.double_chevrons)
        through = space + settings.limit(line.corner) + diamond(top_speed)
        return min(through, lines[may_cross].after) if len(lines) > may_cross else through
    if top_speed + boost <= to_line:
        return space + top_speed + boost
    return max(space, line.after - diamond(top_speed))


def move(
    race: Race,
    number: int,
    colour: Colour,
    top_speed: int,
    boost: int,
    referee: Referee,
    asked: int | None = None,
) -> LegendMoved:
    origin = race.cars[colour].spot
    spot = race.as_it_stood_for(colour).advance(
        colour, origin, destination(race.settings, origin.space, top_speed, boost) - origin.space
    )
    moved = LegendMoved(
        car=colour,
        race=number,
        spot=spot,
        top_speed=top_speed,
        moved=spot.space - origin.space,
        **round_of(race, colour, referee, asked),
    )
    return with_displaced(race, moved)
