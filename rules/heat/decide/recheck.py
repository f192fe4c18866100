"""Rechecking a turn: working it out again with other numbers, after it has been played."""

from dataclasses import replace

from rules.heat.actions import Recheck, TurnFields
from rules.heat.corner_bills import spin_stress
from rules.heat.decide.rounds import Timing
from rules.heat.decide.sponsors import with_sponsors
from rules.heat.decide.steps import Drive, check_corners, land
from rules.heat.decide.turns import (
    handed_over,
    move,
    require_boost_fits_depth,
    require_possible,
    unpaid,
    with_wear,
)
from rules.heat.fact_parts import PLENTY, Fix, Rechecked, total_speed
from rules.heat.facts import Turned
from rules.heat.race import movement
from rules.heat.race.apply import apply
from rules.heat.race.debts import EngineHistory, Finding
from rules.heat.race.race import Race
from rules.heat.race.verdicts import Verdict
from rules.refusal import Invalid, Referee

#: This limit bounds the work of one recheck. Anything that is left unfixed is owed, and can be settled.
MOST_FIXES = 100


def amended(then: Race, now: Race, entry: int, was: Turned, action: Recheck, referee: Referee) -> Turned:
    """The fact that replaces a turn. `then` is the race before that turn, and `now` the race as it stands."""
    car = now.cars[was.car]
    # A driver who left and entered again has a new history, without the turns from before.
    history = (
        car.engine_history
        if car.engine_history.turn(entry)
        else apply(then, entry, was).cars[was.car].engine_history
    )
    if was.engines_off and "engine" in action.model_fields_set:
        history = history.with_turn(entry, _with_engine(history.turn(entry) or was, action.engine))
    found = history.findings[entry]
    was = found.played or was
    is_latest = (
        now.full
        and car.latest_move
        and car.latest_move.entry == entry
        and isinstance(car.latest_move.move, Turned)
    )
    moves_the_car = bool(action.apply and is_latest)
    again = _worked_through(then, action, was, found.engine, referee, moves_the_car)
    if action.cluttered != was.cluttered and not moves_the_car:
        raise Invalid("recheck_cluttered", "cluttered")
    turn = _as_the_table_left_it(again, action, was, _latest_entry(now))
    if action.apply:
        turn = _with_its_outcome(again, turn, _verdict(history, entry, turn), now if moves_the_car else None)
        turn = _with_its_heat_moved(history, entry, turn)
    stands = history.with_turn(entry, turn).findings[entry].turn
    return replace(turn, bills=stands.bills, owes=stands.owes)


def _with_engine(turn: Turned, engine: int | None) -> Turned:
    """With engines off, a driver says afterwards what the engine held. No more than that can have moved."""
    held = PLENTY if engine is None else engine
    at_the_corners = max(0, held + sum(move.change for move in turn.heat))
    return replace(turn, engine=held, engine_shown=engine is not None, paid=min(turn.paid, at_the_corners))


def _latest_entry(race: Race) -> int:
    """The latest entry that any car has logged in this race."""
    moves = (car.latest_move.entry for car in race.cars.values() if car.latest_move)
    on_engines = (last.entry for car in race.cars.values() for last in car.engine_history.entries[-1:])
    return max((*moves, *on_engines), default=0)


def _verdict(history: EngineHistory, entry: int, turn: Turned) -> Verdict:
    verdict = history.with_turn(entry, turn).findings[entry].verdict
    assert verdict
    return verdict


def _worked_through(
    race: Race, turn: TurnFields, was: Turned, engine: int, referee: Referee, moves_the_car: bool
) -> Drive:
    """Drive the turn again in the round that was logged, with the engine that the car should have had."""
    if turn.speed is None and not turn.cluttered:
        raise Invalid("speed_needed", "speed")
    if race.full or not was.boost:
        require_boost_fits_depth(race, turn)
    turn = turn.model_copy(update={"gear": turn.gear or was.gear, "engine": engine})
    require_possible(race, turn)
    if was.forced:
        referee.object("second_turn", round=was.round - 1)
    if not race.full:
        turn = turn.model_copy(update={"speed": (turn.speed or 0) + turn.boost, "boost": 0})
    again = Drive.begin(race, was.car, turn, referee, Timing(round=was.round, forced=was.forced))
    again.takes_slipstream_on_trust |= not moves_the_car
    # With corners only, a stored turn can hold a boost that was paid with it. That heat was rightly spent.
    if not race.full:
        again.pay("boost", -sum(paid.change for paid in was.heat if paid.why == "boost"), "boost")
    move(again)
    if not race.full:
        check_corners(again, race.settings.track.in_driving_order(turn.corners) or was.crossed)
        return again
    played = _as_played(was)
    if not turn.cluttered:
        land(again)
    same_move = turn.space is None and _distance(turn) == played.distance
    check_corners(again, played.crossed if same_move else tuple(line.corner for line in again.lines_crossed))
    return again


def _distance(turn: TurnFields | Turned) -> tuple[int, int]:
    """How far the cards take a car, and its slipstream. The players may have seen it land elsewhere."""
    return total_speed(turn) + turn.extra_move, turn.slipstream * (1 + turn.extra_slipstream)


def _as_played(was: Turned) -> Rechecked:
    return was.recheck or Rechecked(distance=_distance(was), crossed=was.crossed)


def _as_the_table_left_it(again: Drive, action: Recheck, was: Turned, seen: int) -> Turned:
    """The turn with its new numbers, but with the car, the heat and the stress left where they were."""
    fact = unpaid(again, was.race)
    return replace(
        fact,
        speed=action.speed or 0,
        boost=action.boost,
        engine=was.engine,
        engine_shown=was.engine_shown,
        heat=was.heat,
        paid=handed_over(action, was.paid, was.engine_after + was.paid + was.worn),
        worn=was.worn,
        effects=(*fact.effects, *(effect for effect in was.effects if effect.startswith("wear"))),
        spot=was.spot,
        landed=was.spot.space if was.spot else None,
        displaced=was.displaced,
        spun_at=was.spun_at,
        stress=was.stress,
        sponsors=was.sponsors,
        blind=was.blind,
        recheck=replace(_as_played(was), heat=tuple(again.heat_due), seen=seen),
    )


def _with_its_outcome(again: Drive, turn: Turned, verdict: Verdict, now: Race | None) -> Turned:
    """Play the spin, or take it back. If the race `now` is given, the car also lands where it should have."""
    spin, sponsors = verdict.turn.spun_at, turn.sponsors
    if spin:
        # This call refuses a spin whose gear is not known, before anything is played.
        spin_stress(turn.gear)
    same_move = again.turn.space is None and _distance(turn) == _as_played(turn).distance
    stays = now is None or (same_move and spin == turn.spun_at)
    # In a full race sponsors also follow from where the car landed.
    if not (stays and again.race.full):
        plain = unpaid(again, turn.race)
        won = plain if spin else with_sponsors(again, plain)
        sponsors, turn = won.sponsors, replace(turn, effects=won.effects)
    turn = replace(turn, spun_at=spin, sponsors=0 if spin else sponsors)
    if now is None or stays:
        return turn
    line = verdict.spin_line
    spot = movement.back_before(again.race, turn.car, line.after) if line else again.spot
    if now.cars[turn.car].on_track and not now.spaces.has_room(spot.space, [turn.car]):
        spot = movement.back_before(now, turn.car, spot.space)
    played = replace(_as_played(turn), distance=_distance(turn), crossed=turn.crossed)
    moved = replace(turn, spot=spot, landed=again.turn.space, recheck=played)
    return replace(with_wear(again, moved), worn=turn.worn)


def _with_its_heat_moved(history: EngineHistory, entry: int, turn: Turned) -> Turned:
    """Moves what is still owed for this turn, and for the later ones that it has changed.

    A spin follows from the engine, so playing one or taking one back also moves what earlier turns owe.
    """
    was = history.turn(entry)
    first = 0 if turn.spun_at or (was and was.spun_at) else entry
    # The heat moves now, so it comes after any entry that has since said what the engine held.
    shown_last = max((item.entry for item in history.entries if item.shows_the_car), default=0)
    # A later turn with a difference of its own keeps it, until that turn is settled or fixed.
    later = [finding.entry for finding in history.open if finding.entry > entry]
    kept = {number for number in later if (other := history.turn(number)) and other.differs}
    # A later spin is left alone, as a recheck of its own turn plays it.
    spins = history.with_turn(entry, turn).spins_to_play
    kept |= {found.entry for found in spins if found.entry > entry and not found.spin_owed}
    # Each fix changes what the engine held at the entries after it, so fixes are found one at a time.
    for _ in range(MOST_FIXES):
        findings = history.with_turn(entry, turn).findings
        owing = (found for found in findings.values() if found.entry >= first and found.entry not in kept)
        fixes = (_fix(found, findings[max(found.entry, shown_last, entry)]) for found in owing)
        if not (fix := next((fix for fix in fixes if fix.heat or fix.stress), None)):
            break
        turn = _with_fix(turn, fix)
    return _with_own_fix_merged(entry, turn, _verdict(history, entry, turn).turn)


def _fix(found: Finding, after: Finding) -> Fix:
    """A fix takes no more than the engine holds. The rest stays owed."""
    return Fix(found.entry, min(found.heat_owed, after.engine_left), found.stress_owed, after.entry)


def _with_fix(turn: Turned, fix: Fix) -> Turned:
    """Add a fix to the turn, merged with any that has the same `entry` and `after`."""
    assert turn.recheck
    same = [other for other in turn.fixes if (other.entry, other.after) == (fix.entry, fix.after)]
    whole = replace(
        fix, heat=fix.heat + sum(f.heat for f in same), stress=fix.stress + sum(f.stress for f in same)
    )
    fixes = [other for other in turn.fixes if other not in same] + [whole] * bool(whole.heat or whole.stress)
    return replace(turn, recheck=replace(turn.recheck, fixes=tuple(fixes)))


def _with_own_fix_merged(entry: int, turn: Turned, right: Turned) -> Turned:
    """If a turn's fix to itself makes it exactly right, rewrite the turn as if it had been logged so."""
    own = next((fix for fix in turn.fixes if fix.entry == fix.after == entry), Fix(entry, after=entry))
    if turn.engine == right.engine and turn.engine_after - own.heat == right.engine_after:
        turn = replace(turn, heat=right.heat, paid=right.paid, worn=right.worn)
        turn = _with_fix(turn, replace(own, heat=-own.heat, stress=0))
    if turn.stress + own.stress == right.stress:
        turn = _with_fix(replace(turn, stress=right.stress), replace(own, heat=0, stress=-own.stress))
    return turn
