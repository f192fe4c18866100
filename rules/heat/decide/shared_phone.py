"""Checking a corner on a phone that several drivers share, without asking which car it was."""

from rules.heat import corner_bills
from rules.heat.actions import CheckCorner
from rules.heat.decide import races, sponsors
from rules.heat.decide.turns import require_corners_exist, require_in_reach
from rules.heat.fact_parts import PLENTY
from rules.heat.facts import CornerChecked
from rules.heat.state import ChampionshipState
from rules.refusal import Invalid


def check_corner(state: ChampionshipState, action: CheckCorner) -> CornerChecked:
    """A tap that names its race is checked as it was made, even if that race has since ended."""
    number = action.part or state.parts
    if number > state.parts:
        raise Invalid("race_not_started", "race", race=number)
    settings = (state.races[number - 1] if action.part else races.running(state)).settings
    if settings.follows_engines:
        raise Invalid("corner_needs_a_car")
    if not action.corners:
        raise Invalid("corner_needed", "corners")
    require_corners_exist(settings, action.corners)
    crossed, speed = settings.track.in_driving_order(action.corners), action.speed
    if action.check_reach:
        require_in_reach(settings, crossed, speed)
    engine = PLENTY if action.engine is None else action.engine
    bills = corner_bills.bill_corners(corner_bills.limits(settings, crossed, action.adjust), speed, engine)
    spins, slipped = bills[-1].spins, crossed if action.slipstream else ()
    return CornerChecked(
        race=number,
        speed=speed,
        adjust=action.adjust,
        slipstream=action.slipstream,
        crossed=crossed,
        bills=bills,
        gear=action.gear,
        stress=corner_bills.spin_stress(action.gear) if spins else 0,
        sponsors=0 if spins else sponsors.at_press_corners(settings, crossed, speed, slipped),
    )
