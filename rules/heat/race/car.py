"""One car in one race, with the ledger of its engine."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

from rules.game import Status
from rules.heat import facts
from rules.heat.fact_parts import PLENTY, Displaced, Fix, Spot, Why
from rules.heat.race.debts import EngineEntry, EngineFact, EngineHistory


@dataclass(frozen=True, slots=True)
class LedgerLine:
    entry: int
    why: Why
    change: int
    #: What the engine then held, if the app was following it.
    engine: int | None
    corner: int | None = None


class LatestMove(NamedTuple):
    """A car's latest move. It is worked out again if the move of a car that went earlier is logged later."""

    entry: int
    move: facts.Move
    before: Car


@dataclass(frozen=True, slots=True)
class Car:
    spot: Spot
    engine_history: EngineHistory
    status: Status = "racing"
    gear: int = 1
    ledger: tuple[LedgerLine, ...] = ()
    #: This can be below 0 part-way through the log, when a fix comes before the settlement that it
    #: allows for.
    stress_taken: int = 0
    sponsors: int = 0
    #: The car's finishing place, once it has one.
    rank: int | None = None
    #: The latest round in which the car has moved or been skipped.
    moved: int = 0
    #: (round, spot) for each round that the car has begun ahead of the race, which can happen after an undo.
    origins: tuple[tuple[int, Spot], ...] = ()
    #: The latest round in which the car really moved. It was skipped or passed over in any after that.
    driven: int = 0
    turns: int = 0
    latest_move: LatestMove | None = None
    #: Fixes from rechecks that belong after later entries. Each is applied when its entry is reached.
    fixes: tuple[Fix, ...] = ()
    next_corner: int = 1
    #: The car's latest entry, unless an entry for the whole race has come since.
    last_entry: int | None = None
    #: The entry of the car's Finish, or of its retirement.
    ended_by: int | None = None
    is_legend: bool = False
    #: In one event, the heat cards that the driver picked beyond the race's own: 1 or -1.
    load: int = 0
    #: The heat cards that an event has taken out of the game.
    worn: int = 0
    #: The car spun in the event where a spin puts a car out.
    spun_out: bool = False
    #: The app does not follow the engine, so the car can pay anything unless its driver says otherwise.
    engines_off: bool = False

    @property
    def engine(self) -> int:
        """The most heat that the car can pay."""
        return PLENTY if self.engines_off else (self.ledger and self.ledger[-1].engine) or 0

    @property
    def gauge(self) -> int | None:
        """The heat in the engine, if the app follows it."""
        return None if self.engines_off else self.engine

    @property
    def stress(self) -> int:
        return max(0, self.stress_taken)

    @property
    def owes(self) -> int:
        """The heat that the car owes. It is below 0 if the car has paid too much."""
        return self.engine_history.heat_owed

    @property
    def is_in_debt(self) -> bool:
        """Whether heat, stress or a spin is owed, by the car or to it."""
        return bool(self.owes or self.engine_history.stress_owed or self.engine_history.spins_owed)

    @property
    def extra_heat(self) -> int:
        return self.load - self.worn

    @property
    def on_track(self) -> bool:
        """Finishers stay on the track until their round ends."""
        return self.status == "racing" or (self.status == "finished" and self.rank is None)

    @property
    def heat_by_corner(self) -> Counter[int]:
        """The heat paid at each corner. What a recheck finds counts only once it has been settled."""
        findings = (
            f for f in self.engine_history.findings.values() if f.heat or self.engine_history.rechecked
        )
        right = {f.entry: f.verdict.turn for f in findings if f.verdict and not (f.heat_owed or f.waived)}
        paid: Counter[int] = Counter()
        for bill in (bill for turn in right.values() for bill in turn.bills):
            paid[bill.corner] += bill.paid
        for line in self.ledger:
            if line.corner and line.entry not in right:
                paid[line.corner] -= line.change
        return +paid

    def round_due(self, race_round: int) -> int:
        """The round of this car's next move, when the race is in `race_round`."""
        return max(self.moved + 1, race_round)

    def spot_as_round_began(self, number: int) -> Spot:
        if self.moved < number:
            return self.spot
        return next((spot for began, spot in self.origins if began >= number), self.spot)

    def with_heat(self, entry: int, why: Why, change: int, corner: int | None = None) -> Car:
        # An amended payment can leave less in the engine than a later turn took out, which is then owed.
        moved = max(change, -self.engine)
        left = None if self.engines_off else self.engine + moved
        ledger = (*self.ledger, LedgerLine(entry, why, moved, left, corner))
        return replace(self, ledger=ledger) if moved or corner else self

    def after_engine_fact(self, entry: int, fact: EngineFact) -> Car:
        """The car after an entry that affects its engine. The spot is left for `race/apply.py` to set."""
        item = EngineEntry(entry, fact, self.gear, self.spot.space, self.engines_off)
        car = replace(self, engine_history=self.engine_history.after(item))
        match fact:
            case facts.Turned():
                car = car._after_turn(entry, fact)
            case facts.EngineTapped():
                car = replace(
                    car.with_heat(entry, fact.why, fact.change), worn=car.worn + (fact.why == "worn")
                )
            case facts.LoadPicked():
                car = replace(car.with_heat(entry, "start", fact.change), load=fact.change)
            case facts.Corrected():
                car = car._corrected(entry, fact)
            case facts.Settled():
                stress = sum(share.stress for share in fact.shares)
                car = car if fact.waived else car._settled(entry, fact.amount, stress)
            case _:
                assert_never(fact)
        if not (due := [fix for fix in car.fixes if fix.after == entry]):
            return car
        car = replace(car, fixes=tuple(fix for fix in car.fixes if fix.after > entry))
        return car._settled(entry, sum(fix.heat for fix in due), sum(fix.stress for fix in due))

    def _settled(self, entry: int, heat: int, stress: int) -> Car:
        return replace(self.with_heat(entry, "settled", -heat), stress_taken=self.stress_taken + stress)

    def with_engine(self, entry: int, engine: int | None) -> Car:
        if engine is None or self.engines_off:
            return self
        return self.with_heat(entry, "corrected", engine - self.engine)

    def standing_on(self, spot: Spot, finish: int) -> Car:
        if not self.on_track:
            return self
        return replace(self, spot=spot, status="finished" if spot.space > finish else "racing")

    def _corrected(self, entry: int, shown: facts.Corrected) -> Car:
        car = self.with_engine(entry, shown.engine)
        if shown.spot and shown.spot.space != self.spot.space and self.latest_move:
            # The players have said where the move ended, so its cards no longer decide that.
            seen = facts.Move(car=shown.car, race=shown.race, round=self.latest_move.move.round)
            car = replace(car, latest_move=self.latest_move._replace(move=seen))
        stress = self.stress_taken if shown.stress is None else shown.stress
        return replace(car, gear=shown.gear or self.gear, stress_taken=stress)

    def _after_turn(self, entry: int, turn: facts.Turned) -> Car:
        car = self.with_engine(entry, turn.engine if turn.engine_shown else None)
        for move in turn.heat:
            car = car.with_heat(entry, move.why, move.change)
        billed, left = [bill for bill in turn.bills if bill.owed], turn.paid
        for at, bill in enumerate(billed, 1):
            share = left if at == len(billed) else min(left, bill.paid)
            car, left = car.with_heat(entry, "corner", -share, bill.corner), left - share
        corners = len(self.engine_history.settings.track.corners)
        following = turn.crossed[-1] % corners + 1 if turn.crossed else self.next_corner
        car = car.with_heat(entry, "corner", -left)
        car = car.with_heat(entry, "worn", -turn.worn) if turn.worn else car
        return replace(
            car,
            gear=1 if turn.spun_at or turn.cluttered else turn.gear or self.gear,
            stress_taken=self.stress_taken + turn.stress,
            fixes=(*self.fixes, *turn.fixes),
            sponsors=self.sponsors + turn.sponsors,
            turns=self.turns + 1,
            worn=self.worn + turn.wears,
            next_corner=turn.spun_at or following,
        )

    def displaced(self, by: int, to: Displaced, finish: int) -> Car:
        """The car with its latest move's new outcome.

        The heat that was paid stays paid, and any difference is owed.
        """
        if self.latest_move is None or self.latest_move.entry != to.entry:
            return self
        was = self.latest_move.move
        if isinstance(was, facts.Turned) and was.recheck and was.recheck.seen >= by:
            # The turn was rechecked after entry `by` was logged, so it already allows for that entry.
            return self
        car = replace(self, status="racing", spun_out=False) if self.spun_out else self
        car = car.standing_on(to.spot, finish)
        if not isinstance(was, facts.Turned):
            return car
        figures = {
            name: getattr(to, name) for name in ("spot", "bills", "owes", "spun_at", "stress", "sponsors")
        }
        turn = replace(was, **figures)
        if to.bills != was.bills:
            crossed = tuple(bill.corner for bill in to.bills)
            turn = replace(
                turn, crossed=crossed, recheck=was.recheck and replace(was.recheck, crossed=crossed)
            )
        return replace(
            car,
            gear=self.gear if to.spun_at == was.spun_at else 1 if to.spun_at else was.gear or 1,
            stress_taken=max(0, self.stress + to.stress - was.stress),
            engine_history=self.engine_history.with_turn(to.entry, turn),
            sponsors=self.sponsors + to.sponsors - was.sponsors,
            latest_move=self.latest_move._replace(move=turn),
        )
