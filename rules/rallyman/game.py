"""`Rally`: the `Game` that the rest of the app sees. Each method hands over to the module for its job."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, cast

from rules import actions as shared
from rules import log
from rules.colours import Colour
from rules.effects import Figure, Value
from rules.game import by_kind
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.outcome import Course, Drive, Outcome
from rules.rallyman import actions, apply, corrections, facts, reuse, standings, summary
from rules.rallyman.decide import dispatch, seating, settings_change
from rules.rallyman.settings import RallySettings
from rules.rallyman.settings_input import RULEBOOK, RallySetUp
from rules.rallyman.state import RallyState
from rules.refusal import Objection, Referee
from rules.solo import SoloResult


@dataclass(frozen=True, kw_only=True)
class Rally(RallyState):
    id = "rallyman"
    part_name = "stage"
    results = ("time",)
    set_up_type = RallySetUp
    settings_type = RallySettings
    rulebook = RULEBOOK
    action_types = by_kind(shared.Shared, shared.Undo, actions.Own, actions.AmendRun)
    fact_types = by_kind(log.Shared, facts.CameBack, facts.Own)
    is_timed = True
    course_kinds = (actions.NoteCorner.kind, actions.NoteStage.kind)
    cars_in_the_box = 4

    # Playing

    def decide(self, action: shared.Action, logbook: Logbook, referee: Referee) -> Fact:
        return dispatch.decide(self, action, logbook, referee)

    def apply(self, entry: Entry) -> Self:
        return cast(Self, apply.apply(self, entry))

    def follow_up(self) -> Fact | None:
        return seating.automatic_entry(self)

    def settings_with(self, changes: Mapping[str, Any]) -> RallySettings:
        return settings_change.settings_with(self, changes)

    # Corrections

    def amend(self, action: shared.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        return corrections.amend(self, action, target, then, referee)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        return corrections.is_correction(self, action, fact)

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        return corrections.review(self, now, entry, subject, referee)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        return corrections.may_repeat(action, logged)

    def require_no_conflict(self, action: shared.Action, unseen: Fact) -> None:
        corrections.require_no_conflict(self, action, unseen)

    # Results

    @property
    def box(self) -> str:
        return self.settings.edition

    def summary(self) -> dict[str, Any]:
        return summary.summary(self)

    def final_places(self) -> list[tuple[Colour, int]]:
        return standings.final_places(self)

    def outcomes(self) -> list[Outcome]:
        return standings.outcomes(self)

    def course(self) -> Course:
        return Course(tuple(plan.route for plan in self.settings.stages), self.settings.penalty)

    def drives(self) -> dict[Colour, Drive]:
        return {car: standings.drive(self, car) for car in self.drivers}

    def route_times(self) -> list[tuple[str, Colour, int]]:
        return standings.route_times(self)

    def solo_results(self) -> list[SoloResult]:
        return standings.solo_results(self)

    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        return standings.part_figures(self)

    # Later tables

    def set_up_again(self) -> dict[str, Any]:
        return reuse.set_up_again(self)

    def reusable_setups(self) -> dict[str, Any]:
        return reuse.notes_by_route(self)
