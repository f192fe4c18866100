"""A turn that is worked through again with other numbers, long after the table played it."""

from dataclasses import replace

from rules.heat.actions import TurnFields
from rules.heat.corners import spin_stress
from rules.heat.facts import Turned
from rules.heat.race import Race
from rules.heat.turn import Drive
from rules.refusal import Invalid, Referee


def rebilled(drive: Drive, was: Turned) -> Turned:
    """The table stays as it was, and any difference in heat is owed."""
    fact = drive.unpaid()
    if fact.cluttered != was.cluttered:
        raise Invalid("recheck_cluttered", "cluttered")
    paid = drive.handed_over(was.paid, was.engine_after + was.paid)
    return replace(
        fact,
        engine_shown=was.engine_shown,
        heat=was.heat,
        paid=paid,
        owes=replace(was, paid=paid).owing_against(fact),
        spot=was.spot,
        landed=was.spot.space if was.spot else None,
        displaced=was.displaced,
        spun_at=was.spun_at,
        stress=was.stress,
        sponsors=was.sponsors,
    )


def played_out(drive: Drive, was: Turned) -> Turned:
    """The table acts on what the recheck finds: the heat moves, and the car spins or is spared its spin."""
    fact = rebilled(drive, was)
    spin = fact.bills[-1].corner if fact.should_spin else None
    return replace(
        fact,
        heat=tuple(drive.heat),
        paid=fact.due,
        owes=0,
        spun_at=spin,
        stress=spin_stress(fact.gear) if spin else 0,
        sponsors=0 if spin else was.sponsors,
    )


def driven_again(then: Race, now: Race, turn: TurnFields, was: Turned, referee: Referee) -> Turned:
    """A car's latest move in a full race is played afresh, so it also lands where it should have."""
    engine = was.engine if was.engine_shown else None
    turn = turn.model_copy(update={"gear": turn.gear or was.gear, "engine": engine, "paid": None})
    fact = Drive(then, was.race, was.car, turn, referee).fact()
    spot = fact.spot
    if spot and now.cars[was.car].on_track and not now.has_room(spot.space, [was.car]):
        spot = now.back_before(was.car, spot.space)
    return replace(fact, round=was.round, forced=was.forced, spot=spot, displaced=was.displaced)
