"""One car in one race, with the ledger of its engine."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.game import Status
from rules.heat import facts
from rules.heat.facts import Spot, Why


@dataclass(frozen=True, slots=True)
class LedgerLine:
    entry: int
    why: Why
    change: int
    engine: int
    corner: int | None = None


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
    next_corner: int = 1
    last_entry: int | None = None

    @property
    def engine(self) -> int:
        return self.ledger[-1].engine if self.ledger else 0

    @property
    def on_track(self) -> bool:
        """Finishers stay on the track until their round ends."""
        return self.status == "racing" or (self.status == "finished" and self.rank is None)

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

    def after_turn(self, entry: int, turn: facts.Turned, corners: int) -> Car:
        car = self.with_engine(entry, turn.engine if turn.engine_shown else None)
        for move in turn.heat:
            car = car.with_heat(entry, move.why, move.change)
        billed, left = [bill for bill in turn.bills if bill.owed], turn.paid
        for bill in billed[:-1]:
            share = min(left, bill.paid)
            car, left = car.with_heat(entry, "corner", -share, bill.corner), left - share
        car = car.with_heat(entry, "corner", -left, billed[-1].corner if billed else None)
        following = turn.crossed[-1] % corners + 1 if turn.crossed else self.next_corner
        return replace(
            car,
            gear=1 if turn.spun_at or turn.cluttered else turn.gear or self.gear,
            stress=self.stress + turn.stress,
            owes=car.owes + turn.owes,
            sponsors=self.sponsors + turn.sponsors,
            next_corner=turn.spun_at or following,
        )
