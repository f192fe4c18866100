"""A driver's turn, from what was entered to the fact that is logged. A preview takes the same steps."""

from dataclasses import replace
from typing import Any

from rules.colours import Colour
from rules.heat import corner_bills
from rules.heat.actions import TurnFields
from rules.heat.decide import sponsors, steps
from rules.heat.decide.rounds import round_of
from rules.heat.decide.steps import Drive
from rules.heat.facts import Turned
from rules.heat.race import movement
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.refusal import Invalid, Referee, Stale

#: The totals that the base cards can make in each gear.
BASE_SPEEDS = {1: range(6), 2: range(1, 10), 3: range(2, 14), 4: range(3, 18)}
#: The fields that a turn's fact repeats as they were entered.
ENTERED = (
    *("gear", "boost", "adrenaline", "slipstream", "cluttered", "adjust"),
    *("heat_cost", "extra_cooling", "extra_speed", "extra_slipstream", "extra_move"),
)


def drive(
    race: Race, colour: Colour, turn: TurnFields, referee: Referee, for_round: int | None = None
) -> Drive:
    """Take a new turn through its steps, as far as the bills for its corners."""
    require_possible(race, turn)
    if not (race.full or turn.corners or turn.cooled or turn.boost or turn.heat_cost or turn.cluttered):
        raise Invalid("corner_needed", "corners")
    so_far = Drive.begin(race, colour, turn, referee, round_of(race, colour, referee, for_round))
    move(so_far)
    if not turn.cluttered:
        steps.land(so_far)
    crossed = tuple(line.corner for line in so_far.lines_crossed)
    steps.check_corners(so_far, crossed if race.full else race.settings.track.in_driving_order(turn.corners))
    return so_far


def move(so_far: Drive) -> None:
    steps.shift_gears(so_far)
    if not so_far.turn.cluttered:
        steps.reveal_and_move(so_far)
        steps.react(so_far)
        steps.slipstream(so_far)


def complete_turn(so_far: Drive, race: int) -> Turned:
    """The car pays its bills, and then spins or takes its sponsors."""
    fact = unpaid(so_far, race)
    paid = handed_over(so_far.turn, fact.due, so_far.engine)
    fact = replace(fact, paid=paid, owes=fact.due - paid, spot=so_far.spot if so_far.race.full else None)
    fact = _spun(so_far, fact) if fact.should_spin else sponsors.with_sponsors(so_far, fact)
    return with_wear(so_far, fact)


def unpaid(so_far: Drive, race: int) -> Turned:
    """The turn's fact with its bills, before any of them is paid."""
    turn = so_far.turn
    return Turned(
        car=so_far.colour,
        race=race,
        speed=turn.speed or 0,
        engine=so_far.car.engine if turn.engine is None else turn.engine,
        engine_shown=turn.engine is not None,
        engines_off=so_far.car.engines_off,
        heat=tuple(so_far.heat),
        effects=tuple(dict.fromkeys(so_far.effects)),
        cooldown=turn.cooled,
        landed=turn.space,
        crossed=so_far.crossed,
        bills=so_far.bills,
        after_recheck=so_far.car.engine_history.rechecked,
        **so_far.timing,
        **{name: getattr(turn, name) for name in ENTERED},
    )


def handed_over(turn: TurnFields, default: int, engine: int) -> int:
    """The corner heat that the driver says was paid, or else `default`."""
    if turn.paid is not None and turn.paid > engine:
        raise Invalid("paid_too_much", "paid", engine=engine)
    return default if turn.paid is None else turn.paid


def as_entered(turn: Turned) -> dict[str, Any]:
    """The fields that would log this turn again."""
    return {name: getattr(turn, name) for name in (*ENTERED, "speed", "cooldown")}


def require_boost_fits_depth(race: Race, turn: TurnFields) -> None:
    """With corners only, a boost's heat is logged on the engine, and its card is part of the speed."""
    if turn.boost_paid and race.full:
        raise Invalid("field_unknown", "boost_paid")
    if (turn.boost or turn.boost_paid) and not race.full:
        raise Invalid("boost_on_the_engine", "boost" if turn.boost else "boost_paid")


def require_possible(race: Race, turn: TurnFields) -> None:
    if turn.cluttered:
        if any((turn.speed, turn.boost, turn.adrenaline, turn.slipstream, turn.cooled, turn.corners)):
            raise Invalid("cluttered_moves", "cluttered")
    elif turn.speed is None and (race.full or turn.corners):
        raise Invalid("speed_needed", "speed")
    elif race.full and turn.gear is None:
        raise Invalid("gear_needed", "gear")
    if race.full and turn.corners:
        raise Invalid("only_corners", "corners")
    if not race.full and turn.space is not None:
        raise Invalid("only_full", "space")
    require_corners_exist(race.settings, turn.corners)


def require_corners_exist(settings: HeatSettings, corners: tuple[int, ...]) -> None:
    if any(corner > len(settings.track.corners) for corner in corners):
        raise Invalid("field_too_high", "corners", most=len(settings.track.corners))
    if len(set(corners)) < len(corners):
        raise Invalid("corner_twice", "corners")


def require_in_reach(settings: HeatSettings, crossed: tuple[int, ...], speed: int) -> None:
    if crossed and not settings.may_cross(crossed, speed):
        raise Stale("corners_far_apart", "corners", spaces=settings.spaces_to_cross(crossed))


def _spun(so_far: Drive, fact: Turned) -> Turned:
    spot = None
    if so_far.race.full:
        spot = movement.back_before(
            so_far.race, so_far.colour, so_far.lines_crossed[len(fact.bills) - 1].after
        )
    return replace(fact, spot=spot, spun_at=fact.bills[-1].corner, stress=corner_bills.spin_stress(fact.gear))


def with_wear(so_far: Drive, fact: Turned) -> Turned:
    """In one event, each lap but the last takes a heat out of the game."""
    settings, start = so_far.race.settings, so_far.car.spot.space
    lap = settings.track.lap_driven
    if not (
        settings.special == "wear"
        and fact.spot
        and lap(start) < min(lap(fact.spot.space), settings.race_laps)
    ):
        return fact
    worn = min(1, max(0, fact.engine_after - fact.owes))
    return replace(fact, worn=worn, effects=(*fact.effects, "wear" if worn else "wear_from_hand"))
