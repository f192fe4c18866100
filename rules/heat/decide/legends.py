"""How the Legends, the automatic rivals, move. `legends_deck.py` has when they move and how fast."""

from collections.abc import Mapping
from dataclasses import replace

from rules.colours import Colour
from rules.heat.decide.out_of_order import with_displaced
from rules.heat.decide.rounds import round_of
from rules.heat.fact_parts import LegendRoundMove
from rules.heat.facts import LegendBlocked, LegendMoved, LegendsMoved
from rules.heat.race import movement
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.refusal import Invalid, Referee

TOP_SPEEDS = range(10, 20)


def diamond(top_speed: int) -> int:
    """The number in the diamond of the Legends card that has this top speed."""
    return sum(top_speed >= step for step in (12, 15, 18))


def destination(settings: HeatSettings, space: int, top_speed: int, boost: int) -> int:
    """Where a Legend heads for, before any car blocks it."""
    lines = settings.lines_ahead(space, settings.track.spaces * 2)
    if not lines:
        return space + top_speed + boost
    line = lines[0]
    corner, to_line = settings.track.corners[line.corner - 1], line.after - space
    legend_line = corner.after if corner.legend_line_after is None else corner.legend_line_after
    # If the Legends line lies on the corner's line, no space is between them, so the last space
    # before both counts.
    if to_line < max(1, (corner.after - legend_line) % settings.track.spaces):
        chevrons = (to_line < corner.chevrons) + (to_line < corner.double_chevrons)
        may_cross = 1 + chevrons * settings.chevrons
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
    spot = movement.advance(
        race.as_it_stood_for(colour),
        colour,
        origin,
        destination(race.settings, origin.space, top_speed, boost) - origin.space,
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


def move_all(
    race: Race, number: int, top_speeds: Mapping[Colour, int], boosts: Mapping[Colour, int]
) -> LegendsMoved:
    """Move every Legend that has a top speed.

    The app knows no driver's space, so they block only each other.
    """
    board, moves = (
        movement.with_only(race, {colour: race.cars[colour].spot for colour in race.legends.racing}),
        [],
    )
    for colour in race.legends.racing:
        origin = spot = race.cars[colour].spot
        if colour in top_speeds:
            heads_for = destination(race.settings, origin.space, top_speeds[colour], boosts[colour])
            spot = movement.advance(board, colour, origin, heads_for - origin.space)
            moves.append(LegendRoundMove(colour, top_speeds[colour], origin, spot))
        board = movement.with_car_on(board, colour, spot)
    latest = max(race.round_due(colour) for colour in top_speeds)
    return LegendsMoved(race=number, round=latest, moves=tuple(moves))


def room_to_go_back(race: Race, colour: Colour) -> int:
    """How many spaces a blocked Legend can go back, which is no further than where its move began."""
    origins = (
        stride.origin.space
        for stride in race.legend_round_moves
        if stride.car == colour and colour in race.legends.unplaced
    )
    return max((race.cars[colour].spot.space - origin for origin in origins), default=0)


def blocked(race: Race, number: int, colour: Colour, spaces: int) -> LegendBlocked:
    """Move a blocked Legend back by playing the round again.

    Each other Legend heads for where it now stands.
    """
    if room_to_go_back(race, colour) < spaces:
        raise Invalid("not_that_far_back", "spaces")
    strides = [stride for stride in race.legend_round_moves if stride.car in race.legends.unplaced]
    origins = {s.car: max(s.origin, race.cars[s.car].spot, key=lambda spot: spot.lead) for s in strides}
    unmoved = {other: race.cars[other].spot for other in race.legends.racing if other not in origins}
    board, moves = movement.with_only(race, origins | unmoved), []
    # The cars that fill the skipped spaces have had their turn, so they block the Legends after this one too.
    full = range(0)
    for stride in strides:
        was, origin = race.cars[stride.car].spot, origins[stride.car]
        full = range(was.space - spaces + 1, was.space + 1) if stride.car == colour else full
        heads_for = full.start - 1 if was.space in full else was.space
        spot = movement.advance(board, stride.car, origin, heads_for - origin.space)
        moves += [replace(stride, spot=spot)] if spot != was else []
        board = movement.with_car_on(board, stride.car, spot)
    return LegendBlocked(car=colour, race=number, moves=tuple(moves))
