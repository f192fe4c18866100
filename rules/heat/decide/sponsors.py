"""The sponsor cards that a turn wins: at a press corner, and by an event's special rule."""

from collections.abc import Sequence
from dataclasses import replace

from rules.heat.decide.steps import Drive
from rules.heat.facts import Turned
from rules.heat.settings import HeatSettings

OVER_THE_LIMIT = 2
FAST = 15
CARS_TO_PASS = 3
FIRST_ON_LAP_ONE = 3
WATCHED_CORNER, FIRST_THROUGH_IT = 2, 2


def with_sponsors(so_far: Drive, turn: Turned) -> Turned:
    """The turn with the sponsor cards that it wins. It must not be a turn that spins."""
    settings = so_far.race.settings
    if not (settings.press or settings.event):
        return turn
    by_event = _by_the_event(so_far, turn)
    effects = (*turn.effects, str(settings.special)) if by_event else turn.effects
    return replace(turn, sponsors=_from_the_press(so_far, turn) + by_event, effects=effects)


def _from_the_press(so_far: Drive, turn: Turned) -> int:
    slipped = [line.corner for line in so_far.lines_crossed if line.after >= so_far.slipstream_from]
    by_slipstream = (slipped if so_far.race.full else turn.crossed) if turn.slipstream else ()
    return at_press_corners(so_far.race.settings, turn.crossed, turn.total_speed, by_slipstream)


def at_press_corners(
    settings: HeatSettings, crossed: Sequence[int], speed: int, by_slipstream: Sequence[int]
) -> int:
    watched = [corner for corner in crossed if corner in settings.press]
    if settings.special == "slow_press":
        return sum(speed < settings.limit(corner) for corner in watched)
    won = sum(c in by_slipstream or speed >= settings.limit(c) + OVER_THE_LIMIT for c in watched)
    return won * 2 if settings.special == "double_press" else won


def _by_the_event(so_far: Drive, turn: Turned) -> int:
    settings, start, end = so_far.race.settings, so_far.car.spot, so_far.spot
    others = [car for colour, car in so_far.race.cars.items() if colour != so_far.colour]

    def is_among_the_first(most: int, line: int) -> bool:
        """Whether the move crosses a line that fewer than `most` cars have crossed, counting Legends."""
        return start.space <= line < end.space and sum(car.spot.space > line for car in others) < most

    match settings.special:
        case "fast_sponsors":
            return turn.total_speed >= FAST
        case "first_lap_sponsors":
            return is_among_the_first(FIRST_ON_LAP_ONE, settings.track.spaces)
        case "corner_sponsors":
            lines = (line.after for line in so_far.lines_crossed if line.corner == WATCHED_CORNER)
            return sum(is_among_the_first(FIRST_THROUGH_IT, line) for line in lines)
        case "passing_sponsors":
            return (
                sum(end.lead < car.spot.lead < start.lead for car in others if car.on_track) >= CARS_TO_PASS
            )
        case _:
            return 0
