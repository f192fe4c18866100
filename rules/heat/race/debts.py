"""A car's debts: the heat and stress that moved on the table, compared with what should have moved.

From the car's first recheck on, each of its turns is judged again with the engine that it should have had.
Debts are worked out from the log as it now reads, so the order of rechecks and undos does not matter.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, assert_never

from rules.heat import facts
from rules.heat.fact_parts import PLENTY, Difference
from rules.heat.race.verdicts import Start, Verdict, judged
from rules.heat.settings import HeatSettings

#: The facts that can change what a car's engine holds.
EngineFact = facts.Turned | facts.EngineTapped | facts.LoadPicked | facts.Corrected | facts.Settled


class EngineEntry(NamedTuple):
    """An entry that affects a car's engine, with the gear and space that the car had before it."""

    entry: int
    fact: EngineFact
    gear: int
    space: int
    engines_off: bool

    @property
    def shows_the_car(self) -> bool:
        """Whether the entry says what the engine or the stress really was, whatever came before."""
        return isinstance(self.fact, facts.Corrected) or getattr(self.fact, "engine_shown", False)


@dataclass(slots=True)
class Finding:
    """How one entry differs from what should have happened.

    A figure above 0 means that the car paid too little.
    """

    entry: int
    #: The engine that the car should have begun with.
    engine: int
    #: For a turn: how it was played, and how it should have gone.
    played: facts.Turned | None = None
    verdict: Verdict | None = None
    #: The difference before anything was settled or waived.
    heat: int = 0
    stress: int = 0
    #: The parts of that difference which are still open.
    heat_owed: int = 0
    stress_owed: int = 0
    #: The corner of a spin that has not been played. Only a recheck of this turn can play it.
    spin_owed: int | None = None
    waived: bool = False
    #: What the engine on the table held after this entry.
    engine_left: int = 0

    @property
    def is_open(self) -> bool:
        return bool(self.heat_owed or self.stress_owed or self.spin_owed)

    @property
    def missed_spin(self) -> int | None:
        """The corner that the car should have spun at, if the table did not play a spin."""
        return self.verdict.turn.spun_at if self.verdict and self.played and not self.played.spun_at else None

    @property
    def owed(self) -> Difference:
        return Difference(self.entry, self.heat_owed, self.stress_owed, drops_spin=bool(self.spin_owed))

    @property
    def turn(self) -> facts.Turned:
        """The turn as it was played, with the bills that it should have had and the heat still owed."""
        assert self.played
        assert self.verdict
        return replace(self.played, bills=self.verdict.turn.bills, owes=self.heat_owed)


@dataclass(frozen=True)
class EngineHistory:
    """Every entry that has affected one car's engine in a race. Its findings say what the car owes."""

    settings: HeatSettings
    entries: tuple[EngineEntry, ...] = ()
    #: Whether any turn of the car has been rechecked. Each turn from that one on is judged again.
    rechecked: bool = False

    def after(self, item: EngineEntry) -> EngineHistory:
        rechecked = self.rechecked or (isinstance(item.fact, facts.Turned) and item.fact.is_judged_again)
        return EngineHistory(self.settings, (*self.entries, item), rechecked)

    def turn(self, entry: int) -> facts.Turned | None:
        """An entry's turn as it now stands. The late turn of a car that moved earlier can have changed it."""
        found = next((item.fact for item in reversed(self.entries) if item.entry == entry), None)
        return found if isinstance(found, facts.Turned) else None

    def finding(self, entry: int) -> Finding | None:
        """The finding for a turn, or None if that turn is no longer in the history."""
        return self.findings[entry] if self.turn(entry) else None

    def with_turn(self, entry: int, turn: facts.Turned) -> EngineHistory:
        entries = tuple(item._replace(fact=turn) if item.entry == entry else item for item in self.entries)
        return EngineHistory(self.settings, entries, self.rechecked or turn.is_judged_again)

    @cached_property
    def findings(self) -> dict[int, Finding]:
        """The finding for each entry, oldest first."""
        return _Audit(self).findings

    @cached_property
    def open(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings.values() if finding.is_open)

    @property
    def heat_owed(self) -> int:
        return sum(finding.heat_owed for finding in self.open)

    @property
    def paid_at_corners(self) -> int:
        """The heat that was paid, with what rechecks have since added or given back."""
        turns = (item.fact for item in self.entries if isinstance(item.fact, facts.Turned))
        return sum(turn.paid + sum(fix.heat for fix in turn.fixes) for turn in turns)

    @property
    def stress_owed(self) -> int:
        return sum(finding.stress_owed for finding in self.open)

    @property
    def spins_owed(self) -> list[Finding]:
        return [finding for finding in self.open if finding.spin_owed]

    @property
    def spins_to_play(self) -> list[Finding]:
        """The spins that are owed.

        In a full race that includes one missed in the latest move, as the car can still go back.
        """
        moves = [found.entry for found in self.findings.values() if found.played and found.played.spot]
        return [
            found
            for found in self.open
            if found.spin_owed or (found.missed_spin and found.entry in moves[-1:])
        ]


class _Totals:
    """Differences added up by entry."""

    def __init__(self, differences: Iterable[Difference]) -> None:
        self.heat: Counter[int] = Counter()
        self.stress: Counter[int] = Counter()
        for difference in differences:
            self.heat[difference.entry] += difference.heat
            self.stress[difference.entry] += difference.stress


def _at_most(owed: int, waived: int) -> int:
    """A waiver drops no more than is owed, so it never leaves a debt the other way."""
    return sorted((0, owed, waived))[1]


class _Audit:
    """Goes through a car's history once, following both the engine on the table and the expected one."""

    def __init__(self, history: EngineHistory) -> None:
        self.settings = history.settings
        self.on_table = self.expected = history.settings.starting_engine
        #: The gear and the space that the next turn should start from, where a recheck has decided them.
        self.gear: int | None = None
        self.space: int | None = None
        self.judging = False
        self.findings: dict[int, Finding] = {}
        logged = [item.fact for item in history.entries]
        fixes = [fix for fact in logged if isinstance(fact, facts.Turned) for fix in fact.fixes]
        settlements = [fact for fact in logged if isinstance(fact, facts.Settled | facts.Corrected)]
        waivers = [fact for fact in settlements if isinstance(fact, facts.Settled) and fact.waived]
        self.waived = _Totals(share for fact in waivers for share in fact.shares)
        self.spins_dropped = {
            share.entry for fact in settlements for share in fact.shares if share.drops_spin
        }
        self.moved = _Totals(Difference(fix.after, fix.heat) for fix in fixes)
        entries = {item.entry for item in history.entries}
        self.paid = _Totals(
            (
                *(share for fact in settlements if fact not in waivers for share in fact.shares),
                *(fix for fix in fixes if fix.after in entries),
            )
        )
        for item in history.entries:
            self._take(item)

    def _take(self, item: EngineEntry) -> None:
        entry, fact = item.entry, item.fact
        self._top_up(item)
        if isinstance(fact, facts.Turned | facts.Corrected) and item.shows_the_car:
            self._read_engine(fact.engine)
        finding, gap = Finding(entry, max(0, self.expected)), self.on_table - self.expected
        match fact:
            case facts.Turned():
                self._turn(item, fact, finding)
            case facts.EngineTapped() | facts.LoadPicked():
                self._move(fact.change)
                self.expected += max(fact.change, -finding.engine) if self.judging else fact.change
            case facts.Corrected():
                gap -= self._correct(item, fact)
            case facts.Settled():
                gap -= self._settle(fact)
            case _:
                assert_never(fact)
        self._top_up(item)
        self._move(-self.moved.heat[entry])
        finding.heat = self.on_table - self.expected - gap + self.moved.heat[entry]
        finding.engine_left = self.on_table
        self.findings[entry] = self._less_what_is_settled(finding)

    def _less_what_is_settled(self, finding: Finding) -> Finding:
        """Take off what has been settled or waived.

        Waived heat counts as the car's from this entry on, whenever it was waived.
        """
        entry = finding.entry
        heat, stress = finding.heat - self.paid.heat[entry], finding.stress - self.paid.stress[entry]
        if entry in self.spins_dropped and (finding.spin_owed or stress > 0):
            finding.waived, finding.spin_owed, stress = True, None, 0
        if entry in self.waived.heat:
            let_off = _at_most(heat, self.waived.heat[entry]), _at_most(stress, self.waived.stress[entry])
            finding.waived |= any(let_off)
            heat, stress = heat - let_off[0], stress - let_off[1]
            self.expected += let_off[0]
        finding.heat_owed, finding.stress_owed = heat, stress
        return finding

    def _move(self, change: int) -> None:
        self.on_table = max(0, self.on_table + change)

    def _read_engine(self, engine: int | None) -> None:
        """A driver has said what the engine holds. What the car owes stays as it was."""
        if engine is not None:
            self.on_table, self.expected = engine, self.expected + engine - self.on_table

    def _top_up(self, item: EngineEntry) -> None:
        """An engine that the app does not follow may have cooled at any time, so it never runs short."""
        if item.engines_off:
            self._read_engine(PLENTY)

    def _turn(self, item: EngineEntry, turn: facts.Turned, finding: Finding) -> None:
        engine = self.on_table
        for move in turn.heat:
            self._move(move.change)
        # A fix to an earlier turn can leave less in the engine than this one took out.
        paid = min(turn.paid, self.on_table)
        finding.played = turn if engine == turn.engine else replace(turn, engine=engine, paid=paid)
        self._move(-paid - turn.worn)
        self.judging |= turn.is_judged_again
        if not self.judging:
            finding.verdict = Verdict(turn)
            self.expected += turn.engine_after - turn.engine - turn.owes
            return
        start = Start(
            finding.engine, self.gear or item.gear, item.space if self.space is None else self.space
        )
        finding.verdict = verdict = judged(turn, item.space, start, self.settings)
        right = verdict.turn
        self.expected += right.engine_after - right.engine
        self.gear, self.space = verdict.gear, verdict.space
        if right.spun_at and not turn.spun_at and (not turn.gear or self.settings.special == "spin_out"):
            finding.spin_owed = right.spun_at
        else:
            finding.stress = right.stress - turn.stress

    def _correct(self, item: EngineEntry, shown: facts.Corrected) -> int:
        """Follow a correction of the car, and return the heat that it settles."""
        if shown.gear not in (None, item.gear):
            self.gear = None
        if shown.spot and shown.spot.space != item.space:
            self.space = None
        if not shown.settles:
            return 0
        heat = (
            sum(share.heat for share in shown.shares)
            if shown.shares
            else self._settle_oldest(None, waived=False)
        )
        self.expected += heat
        return heat

    def _settle(self, settled: facts.Settled) -> int:
        """Follow a settlement, and return the heat that it accounts for at this point in the history."""
        if settled.waived and settled.shares:
            return 0
        if settled.waived:
            self.expected += settled.amount
        else:
            self._move(-settled.amount)
        return settled.amount if settled.shares else self._settle_oldest(settled.amount, settled.waived)

    def _settle_oldest(self, most: int | None, waived: bool) -> int:
        """Settle the oldest differences, up to `most` heat, for an entry that does not list its own."""
        owing = [finding for finding in self.findings.values() if finding.heat_owed]
        everything = most in (None, sum(finding.heat_owed for finding in owing))
        settled = 0
        for finding in owing:
            share = finding.heat_owed if everything else _at_most(finding.heat_owed, (most or 0) - settled)
            self.findings[finding.entry] = replace(
                finding, heat_owed=finding.heat_owed - share, waived=waived
            )
            settled += share
        return settled
