"""A rally: who may log what when."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, assert_never

from rules import actions as shared
from rules import log
from rules.game import by_kind
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.rallyman import actions, facts, marshals, turns
from rules.rallyman.set_up import MAX_CARS, RULEBOOK, RallySetUp
from rules.rallyman.settings import RallySettings
from rules.rallyman.stages import Stages
from rules.refusal import Invalid, Objection, Referee


@dataclass(frozen=True, kw_only=True)
class Rally(Stages):
    id = "rallyman"
    part_name = "stage"
    results = ("time",)
    set_up_type = RallySetUp
    settings_type = RallySettings
    rulebook = RULEBOOK
    action_types = by_kind(shared.Shared, shared.Undo, actions.Own, actions.AmendRun)
    fact_types = by_kind(log.Shared, facts.Own)

    def settings_with(self, changes: Mapping[str, Any]) -> RallySettings:
        if self.stages and str(changes.get("edition", self.settings.edition)) != self.settings.edition:
            raise Invalid("setting_fixed", "edition")
        settings = super().settings_with(changes)
        if len(settings.stages) < len(self.stages):
            raise Invalid("field_too_low", "stages", least=len(self.stages))
        return settings

    def decide(self, action: shared.Action, book: Logbook, referee: Referee) -> Fact:
        if not isinstance(action, actions.Own):
            return super().decide(action, book, referee)
        match action:
            case shared.Join():
                joined = super().decide(action, book, referee)
                most = MAX_CARS[self.settings.edition]
                if sum(not driver.left for driver in self.drivers.values()) >= most:
                    referee.object("table_full", most=most)
                return joined
            case shared.Start():
                return self._start(action, book, referee)
            case actions.EndStage():
                if self.phase != "racing":
                    raise Invalid("no_stage_running")
                return facts.StageEnded(stage=self.stage)
            case actions.FitTyres():
                if not self.may_change_tyres(action.car):
                    referee.object("tyres_need_assistance")
                return facts.TyresFitted(car=action.car, tyres=action.tyres)
            case actions.Enter():
                return marshals.enter(self, action)
            case actions.Tally() | actions.MissedCard():
                return marshals.count(self, action, referee)
            case actions.Turn() | actions.Puncture() | actions.Spare() | shared.Finish() | shared.Retire():
                return marshals.drive(self, action, referee)
            case _:
                assert_never(action)

    def _start(self, action: shared.Start, book: Logbook, referee: Referee) -> Fact:
        self.require_open()
        if len(self.stages) == len(self.settings.stages):
            raise Invalid("no_stage_left")
        game = self
        if self.phase == "racing":
            referee.object("stage_still_running", stage=self.stage)
            game = self._closed()
        return facts.StageStarted(stage=len(self.stages) + 1, order=game.start_order(action, book))

    def amend(self, action: shared.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        assert isinstance(action, actions.AmendRun)
        fact = target.fact
        if not isinstance(fact, facts.Turned | facts.Tallied):
            raise Invalid("cannot_amend", "entry")
        foreign = actions.TallyFields if isinstance(fact, facts.Turned) else actions.TurnFields
        for name in sorted(action.model_fields_set & set(foreign.model_fields)):
            raise Invalid("field_unknown", name)
        if action.part not in (None, fact.stage):
            raise Invalid("amend_other_stage", "stage")
        if isinstance(fact, facts.Tallied):
            return turns.judge_tally(action, fact.car, fact.stage, self.settings)
        return turns.judge_amendment(fact, action, then.run(fact.car, fact.stage), self.settings, referee)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        return super().corrects(action, fact) or (isinstance(fact, facts.RunFact) and fact.before_tally)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        """A tally has counted the cards that were still on their way, so they need no question."""
        return not (isinstance(logged, facts.Tallied) and isinstance(action, actions.Driving))

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        yield from super().review(entry, subject, now, referee)
        if isinstance(fact := subject.fact, facts.RunFact):
            was, run = self.run(fact.car, fact.stage), now.run(fact.car, fact.stage)
            yield from marshals.review(entry, subject, was, run, referee)
        elif self.stages and now.settings.card_times != self.settings.card_times:
            yield Objection("times_from_now")
        for car in now.drivers:
            if now.is_out(car) and not self.is_out(car) and car != entry.fact.car:
                yield Objection("now_out", {"name": now.name(car)})
        if isinstance(entry.fact, log.Returned) and None in now.sheet[entry.fact.car].times:
            yield Objection("stages_missed")

    def follow_up(self) -> Fact | None:
        """A car that is no longer out enters the stage that began without it."""
        if self.phase != "racing" or len(self.stages[-1].runs) == len(self.drivers):
            return None
        absent = (car for car in self.due_order if car not in self.stages[-1].runs)
        return next((facts.Entered(car=car, stage=self.stage) for car in absent), None)
