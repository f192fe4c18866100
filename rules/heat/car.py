"""One car in one race, with the ledger of its engine."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.game import Status
from rules.heat import facts
from rules.heat.figures import Displaced, Spot, Why


@dataclass(frozen=True, slots=True)
class LedgerLine:
    entry: int
    why: Why
    change: int
    engine: int
    corner: int | None = None


class CornerHeat(NamedTuple):
    corner: int
    heat: int


class Went(NamedTuple):
    """A car's latest move, kept so that it can be worked out again when an earlier car's comes in."""

    entry: int
    move: facts.Move
    before: Car


@dataclass(frozen=True, slots=True)
class Car:
    spot: Spot
    status: Status = "racing"
    gear: int = 1
    ledger: tuple[LedgerLine, ...] = ()
    stress: int = 0
    owes: int = 0
    sponsors: int = 0
    rank: int | None = None
    #: The latest round that it has had its go in.
    moved: int = 0
    #: Where it stood as it began each round that the race has yet to reach, which an undo can bring about.
    origins: tuple[tuple[int, Spot], ...] = ()
    #: The latest round that it really moved in. It was skipped or passed in any after that.
    driven: int = 0
    turns: int = 0
    went: Went | None = None
    #: The corners behind what it owes, and behind the differences that it has settled.
    owed_at: tuple[CornerHeat, ...] = ()
    settled_at: tuple[CornerHeat, ...] = ()
    next_corner: int = 1
    last_entry: int | None = None
    is_legend: bool = False
    #: The heat cards that its driver picked, beyond the race's own.
    load: int = 0
    #: Those that an event has taken out of the game.
    worn: int = 0
    #: An event has put it out for a spin.
    spun_out: bool = False

    @property
    def engine(self) -> int:
        return self.ledger[-1].engine if self.ledger else 0

    @property
    def extra_heat(self) -> int:
        return self.load - self.worn

    @property
    def on_track(self) -> bool:
        """Finishers stay on the track until their round ends."""
        return self.status == "racing" or (self.status == "finished" and self.rank is None)

    @property
    def heat_by_corner(self) -> Counter[int]:
        paid: Counter[int] = Counter()
        at_once = (CornerHeat(line.corner, -line.change) for line in self.ledger if line.corner)
        for corner, heat in (*at_once, *self.settled_at):
            paid[corner] += heat
        return +paid

    def spot_as_round_began(self, number: int) -> Spot:
        if self.moved < number:
            return self.spot
        return next((spot for began, spot in self.origins if began >= number), self.spot)

    def with_heat(self, entry: int, why: Why, change: int, corner: int | None = None) -> Car:
        # An amended payment can leave less in the engine than a later turn took out, which is then owed.
        moved = max(change, -self.engine)
        ledger = (*self.ledger, LedgerLine(entry, why, moved, self.engine + moved, corner))
        return replace(
            self, ledger=ledger if moved or corner else self.ledger, owes=self.owes + moved - change
        )

    def with_engine(self, entry: int, engine: int | None) -> Car:
        return self if engine is None else self.with_heat(entry, "corrected", engine - self.engine)

    def standing_on(self, spot: Spot, finish: int) -> Car:
        if not self.on_track:
            return self
        return replace(self, spot=spot, status="finished" if spot.space > finish else "racing")

    def corrected(self, entry: int, shown: facts.Corrected) -> Car:
        """All but its spot, which the race gives it."""
        car = self.with_engine(entry, shown.engine)
        car = replace(car.squared(paid=True), owes=0) if shown.settles else car
        if shown.spot and shown.spot.space != self.spot.space and self.went:
            # The table has said where the move ended, so its cards no longer decide that.
            seen = facts.Move(car=shown.car, race=shown.race, round=self.went.move.round)
            car = replace(car, went=self.went._replace(move=seen))
        stress = self.stress if shown.stress is None else shown.stress
        return replace(car, gear=shown.gear or self.gear, stress=stress)

    def squared(self, paid: bool) -> Car:
        """The corners behind its debt count as paid, or are let off."""
        return replace(self, owed_at=(), settled_at=self.settled_at + (self.owed_at if paid else ()))

    def after_turn(self, entry: int, turn: facts.Turned, corners: int) -> Car:
        car = self.with_engine(entry, turn.engine if turn.engine_shown else None)
        for move in turn.heat:
            car = car.with_heat(entry, move.why, move.change)
        billed, left, short = [bill for bill in turn.bills if bill.owed], turn.paid, []
        for at, bill in enumerate(billed, 1):
            share = left if at == len(billed) else min(left, bill.paid)
            car, left = car.with_heat(entry, "corner", -share, bill.corner), left - share
            short += [CornerHeat(bill.corner, bill.paid - share)] if share != bill.paid else []
        following = turn.crossed[-1] % corners + 1 if turn.crossed else self.next_corner
        car = car.with_heat(entry, "corner", -left)
        car = car.with_heat(entry, "worn", -turn.worn) if turn.worn else car
        return replace(
            car,
            gear=1 if turn.spun_at or turn.cluttered else turn.gear or self.gear,
            stress=self.stress + turn.stress,
            owes=car.owes + turn.owes,
            owed_at=(*self.owed_at, *short),
            sponsors=self.sponsors + turn.sponsors,
            turns=self.turns + 1,
            worn=self.worn + any(effect in turn.effects for effect in ("wear", "wear_from_hand")),
            next_corner=turn.spun_at or following,
        )

    def displaced(self, to: Displaced, finish: int) -> Car:
        """The heat that changed hands stays where it is, and any difference is owed."""
        if self.went is None or self.went.entry != to.entry:
            return self
        car = replace(self, status="racing", spun_out=False) if self.spun_out else self
        car, was = car.standing_on(to.spot, finish), self.went.move
        if not isinstance(was, facts.Turned):
            return car
        figures = {
            name: getattr(to, name) for name in ("spot", "bills", "owes", "spun_at", "stress", "sponsors")
        }
        rebilled = [CornerHeat(bill.corner, -bill.paid) for bill in was.bills]
        rebilled += [CornerHeat(bill.corner, bill.paid) for bill in to.bills]
        return replace(
            car,
            gear=self.gear if to.spun_at == was.spun_at else 1 if to.spun_at else was.gear or 1,
            stress=max(0, self.stress + to.stress - was.stress),
            owes=self.owes + to.owes - was.owes,
            owed_at=(*self.owed_at, *rebilled),
            sponsors=self.sponsors + to.sponsors - was.sponsors,
            went=self.went._replace(move=replace(was, **figures)),
        )
