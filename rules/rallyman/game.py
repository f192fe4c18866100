"""A rally: who may log what when."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self, assert_never

from rules import actions as shared
from rules import log
from rules.game import by_kind
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.rallyman import actions, facts, pace_notes, summary
from rules.rallyman.apply import Folding
from rules.rallyman.decide import car_actions, late_taps, tallies, turns
from rules.rallyman.editions import EDITIONS
from rules.rallyman.settings import RallySettings
from rules.rallyman.settings_input import RULEBOOK, RallySetUp, moved
from rules.refusal import Invalid, Objection, Referee, Stale


@dataclass(frozen=True, kw_only=True)
class Rally(Folding):
    id = "rallyman"
    part_name = "stage"
    results = ("time",)
    set_up_type = RallySetUp
    settings_type = RallySettings
    rulebook = RULEBOOK
    action_types = by_kind(shared.Shared, shared.Undo, actions.Own, actions.AmendRun)
    fact_types = by_kind(log.Shared, facts.CameBack, facts.Own)

    def summary(self) -> dict[str, Any]:
        return summary.summary(self)

    def set_up_again(self) -> dict[str, Any]:
        """It has the notes that were tapped in."""
        settings = super().set_up_again()
        for stage, plan in enumerate(settings["stages"], 1):
            # Before the dice were settings, every edition's stages began as the first edition's do.
            if not self.settings.dice:
                plan["surface"] = moved(plan["surface"], EDITIONS["2009"], self.settings.box)
            plan["corners"] = [asdict(note) for note in self.notes(stage).values()]
        return settings

    def reusable_setups(self) -> dict[str, Any]:
        """The notes of each named route. A route that is driven twice keeps the longer ones."""
        plans = sorted(self.set_up_again()["stages"], key=lambda plan: len(plan["corners"]))
        return {
            pace_notes.saved_as(self.settings.edition, plan["route"]): [plan["route"], plan["corners"]]
            for plan in plans
            if plan["route"] and plan["corners"]
        }

    def settings_with(self, changes: Mapping[str, Any]) -> RallySettings:
        if self.stages and str(changes.get("edition", self.settings.edition)) != self.settings.edition:
            raise Invalid("setting_fixed", "edition")
        present = self.settings
        if changes.get("dice"):
            present = present.model_copy(update={"dice": present.kits})
        settings = self.set_up(changes, present.rulebook, present)
        if len(settings.stages) < len(self.stages):
            raise Invalid("field_too_low", "stages", least=len(self.stages))
        return settings

    def decide(self, action: shared.Action, logbook: Logbook, referee: Referee) -> Fact:
        if not isinstance(action, actions.Own):
            return super().decide(action, logbook, referee)
        if isinstance(action, actions.AtTheWheel):
            late_taps.require_sure_of_stage(self, action, logbook, referee)
        match action:
            case shared.Join():
                joined = super().decide(action, logbook, referee)
                most = self.settings.box.most_cars
                if sum(not driver.left for driver in self.drivers.values()) >= most:
                    referee.object("table_full", most=most)
                return joined
            case shared.Return():
                super().decide(action, logbook, referee)
                return facts.CameBack(car=action.car, scores_missed_stages=self.phase != "finished")
            case shared.Start():
                return self._start(action, logbook, referee)
            case actions.EndStage():
                if self.phase != "racing":
                    raise Invalid("no_stage_running")
                return facts.StageEnded(stage=self.stage)
            case actions.FitTyres():
                return car_actions.fit_tyres(self, action, referee)
            case actions.UseSisuToken():
                return car_actions.use_sisu_token(self, action, referee)
            case actions.LayDirt():
                return car_actions.lay_dirt(self, action)
            case actions.NoteCorner() | actions.NoteStage():
                return self._note(action, logbook)
            case actions.Enter():
                return car_actions.enter(self, action)
            case actions.Tally() | actions.MissedCard():
                return car_actions.count(self, action, referee)
            case actions.Turn() | actions.Puncture() | actions.Spare() | shared.Finish() | shared.Retire():
                return car_actions.drive(self, action, referee)
            case _:
                assert_never(action)

    def _start(self, action: shared.Start, logbook: Logbook, referee: Referee) -> Fact:
        self.require_open()
        if len(self.stages) == len(self.settings.stages):
            raise Invalid("no_stage_left")
        game = self
        if self.phase == "racing":
            referee.object("stage_still_running", stage=self.stage)
            game = self._closed()
        return facts.StageStarted(stage=len(self.stages) + 1, order=game.start_order(action, logbook))

    def _note(self, action: actions.Noting, logbook: Logbook) -> Fact:
        if action.part is None:
            self.require_open()
        stage = action.part or self.stage_to_note
        if stage > len(self.settings.stages):
            raise Invalid("field_too_high", "stage", most=len(self.settings.stages))
        if isinstance(action, actions.NoteStage):
            return facts.StageNoted(stage=stage, corners=tuple(numbers.note for numbers in action.corners))
        return pace_notes.judge(self.notes(stage), action, stage, logbook.latest + 1)

    def require_uncrossed(self, action: shared.Action, unseen: Fact) -> None:
        """Two phones may log the same corner or marker, and a number means another corner once they move."""
        if isinstance(action, actions.LayDirt) and isinstance(unseen, facts.DirtLaid | facts.Turned):
            stage = action.part or self.stage
            if (
                unseen.stage == stage
                and dict(enumerate(self.notes(stage), 1)).get(action.corner) in unseen.dirtied
            ):
                raise Stale("dirt_since", corner=action.corner)
        if not isinstance(unseen, facts.NotesFact):
            return
        noting = isinstance(action, actions.Noting)
        if unseen.stage != (action.part or (self.stage_to_note if noting else self.stage)):
            return
        renumbers = not isinstance(unseen, facts.CornerNoted) or unseen.change in ("inserted", "removed")
        names_one = any(getattr(action, field, None) for field in ("corner", "corners", "more_corners"))
        if noting or (renumbers and names_one):
            raise Stale("noted_since")

    def amend(self, action: shared.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        assert isinstance(action, actions.AmendRun)
        fact = target.fact
        if not isinstance(fact, facts.Turned | facts.Tallied):
            raise Invalid("cannot_amend", "entry")
        of_a_turn = {*actions.TurnFields.model_fields, "more_corners"}
        foreign = set(actions.TallyFields.model_fields) if isinstance(fact, facts.Turned) else of_a_turn
        for name in sorted(action.model_fields_set & foreign):
            raise Invalid("field_unknown", name)
        if action.part not in (None, fact.stage):
            raise Invalid("amend_other_stage", "stage")
        if isinstance(fact, facts.Tallied):
            return tallies.judge_tally(action, fact.car, fact.stage, self.settings)
        return turns.judge_amendment(fact, action, then, self, referee)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        if isinstance(action, actions.NoteCorner) and isinstance(fact, facts.CornerNoted):
            # Taking back the corner just tapped in is no correction, until a car can have met it.
            return action.remove and (action.corner is not None or fact.stage <= self.parts)
        if isinstance(fact, facts.StageNoted):
            return bool(self.notes(fact.stage))
        return super().corrects(action, fact) or (isinstance(fact, facts.RunFact) and fact.before_tally)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        """A tally has counted the cards that were still on their way, so they need no question."""
        return not (isinstance(logged, facts.Tallied) and isinstance(action, actions.Driving))

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        yield from super().review(entry, subject, now, referee)
        if isinstance(fact := subject.fact, facts.RunFact):
            was, run = self.run(fact.car, fact.stage), now.run(fact.car, fact.stage)
            yield from car_actions.review(entry, subject, was, run, referee)
        elif self.stages and now.settings.card_times != self.settings.card_times:
            yield Objection("times_from_now")
        for car in now.drivers:
            if now.is_out(car) and not self.is_out(car) and car != entry.fact.car:
                yield Objection("now_out", {"name": now.name(car)})
        if isinstance(back := entry.fact, facts.CameBack):
            if now.lacks_a_time(back.car):
                yield Objection("stages_missed")
            elif self.lacks_a_time(back.car):
                yield Objection("missed_as_retired")

    def follow_up(self) -> Fact | None:
        """A car that is no longer out enters the stage that began without it."""
        if self.phase != "racing" or len(self.stages[-1].runs) == len(self.drivers):
            return None
        absent = (car for car in self.due_order if car not in self.stages[-1].runs)
        return next((facts.Entered(car=car, stage=self.stage) for car in absent), None)
