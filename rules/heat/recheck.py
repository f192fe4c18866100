"""A turn that is worked through again with other numbers, long after the table played it."""

from dataclasses import replace

from rules.heat.corners import spin_stress
from rules.heat.facts import Spot, Turned
from rules.heat.race import Race
from rules.heat.turn import Drive
from rules.refusal import Invalid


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


def played_out(drive: Drive, was: Turned, now: Race) -> Turned:
    """The table acts on what the recheck finds: the heat moves, and the car spins or is spared its spin."""
    fact = rebilled(drive, was)
    spin = fact.bills[-1].corner if fact.should_spin else None
    spot = was.spot if spin == was.spun_at else _put_right(drive, was, now, spins=bool(spin))
    return replace(
        fact,
        heat=tuple(drive.heat),
        paid=fact.due,
        owes=0,
        spot=spot,
        landed=spot.space if spot else None,
        spun_at=spin,
        stress=spin_stress(fact.gear) if spin else 0,
        sponsors=0 if spin else was.sponsors,
    )


def _put_right(drive: Drive, was: Turned, now: Race, spins: bool) -> Spot | None:
    """A car that has driven on since, or whose race is over, stays where it went."""
    car, settings = now.cars[was.car], drive.settings
    if was.spot is None or now.over or not car.on_track or car.spot.space != was.spot.space:
        return was.spot
    lines = settings.lines_ahead(drive.car.spot.space, settings.track.spaces * 2)[: len(drive.bills)]
    return now.back_before(was.car, lines[-1].after if spins and lines else drive.spot.space)
