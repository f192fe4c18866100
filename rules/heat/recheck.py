"""A turn that is worked through again with other numbers, long after the table played it."""

from dataclasses import replace

from rules.heat.actions import TurnFields
from rules.heat.corners import spin_stress
from rules.heat.facts import Turned
from rules.heat.race import Race
from rules.heat.rounds import Timing
from rules.heat.sponsors import with_sponsors
from rules.heat.steps import Drive, check_corners
from rules.heat.turn import drive, handed_over, move, require_possible, settle_up, unpaid
from rules.refusal import Invalid, Referee


def worked_through(race: Race, turn: TurnFields, was: Turned, referee: Referee) -> Drive:
    """The car began with the heat and in the round that were logged, and crossed the same corners."""
    if turn.speed is None and not turn.cluttered:
        raise Invalid("speed_needed", "speed")
    turn = turn.model_copy(update={"gear": turn.gear or was.gear, "engine": was.engine})
    require_possible(race, turn)
    if was.forced:
        referee.object("second_turn", round=was.round - 1)
    again = Drive.begin(race, was.car, turn, referee, Timing(round=was.round, forced=was.forced))
    again.takes_slipstream_on_trust = True
    move(again)
    check_corners(again, race.settings.track.in_driving_order(turn.corners) or was.crossed)
    return again


def rebilled(again: Drive, was: Turned) -> Turned:
    """The table stays as it was, and any difference in heat is owed."""
    fact = replace(unpaid(again, was.race), worn=was.worn)
    if fact.cluttered != was.cluttered:
        raise Invalid("recheck_cluttered", "cluttered")
    paid = handed_over(again.turn, was.paid, was.engine_after + was.paid + was.worn)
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


def played_out(again: Drive, was: Turned) -> Turned:
    """The table acts on what the recheck finds: the heat moves, and the car spins or is spared its spin."""
    fact = rebilled(again, was)
    spin = fact.bills[-1].corner if fact.should_spin else None
    # In a full race sponsors also follow from where the car landed, which stays as it was.
    won = was.sponsors if again.race.full else with_sponsors(again, replace(fact, sponsors=0)).sponsors
    return replace(
        fact,
        heat=tuple(again.heat),
        paid=fact.due,
        owes=0,
        spun_at=spin,
        stress=spin_stress(fact.gear) if spin else 0,
        sponsors=0 if spin else won,
    )


def driven_again(then: Race, now: Race, turn: TurnFields, was: Turned, referee: Referee) -> Turned:
    """A car's latest move in a full race is played afresh, so it also lands where it should have."""
    engine = was.engine if was.engine_shown else None
    turn = turn.model_copy(update={"gear": turn.gear or was.gear, "engine": engine, "paid": None})
    fact = settle_up(drive(then, was.car, turn, referee), was.race)
    spot = fact.spot
    if spot and now.cars[was.car].on_track and not now.has_room(spot.space, [was.car]):
        spot = now.back_before(was.car, spot.space)
    return replace(fact, round=was.round, forced=was.forced, spot=spot, displaced=was.displaced)
