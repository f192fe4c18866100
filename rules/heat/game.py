"""Heat as a `Game`. Each method hands over to the module that does the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from rules import actions as shared
from rules import log
from rules.colours import Colour
from rules.effects import Figure, Value
from rules.game import by_kind
from rules.heat import actions, apply, corrections, facts, import_checks, seasons, solo, standings, summary
from rules.heat.decide import dispatch, late_taps, legends_deck, seating
from rules.heat.settings import HeatSettings
from rules.heat.settings_input import RULEBOOK, HeatSetUp
from rules.heat.state import ChampionshipState
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.outcome import Outcome
from rules.refusal import Objection, Referee
from rules.solo import SoloResult
from rules.stored import Rulebook, Settings


@dataclass(frozen=True, kw_only=True)
class Championship(ChampionshipState):
    id = "heat"
    part_name = "race"
    results = ("place", "points")
    set_up_type = HeatSetUp
    settings_type = HeatSettings
    rulebook = RULEBOOK
    action_types = by_kind(shared.Shared, shared.Undo, actions.Own, actions.Recheck)
    fact_types = by_kind(log.Shared, facts.Own)
    non_play_kinds = (*ChampionshipState.non_play_kinds, "skip", "load", "reveal")

    @classmethod
    def set_up(cls, given: object, rulebook: Rulebook, present: Settings | None = None) -> HeatSettings:
        settings = super().set_up(given, rulebook, present)
        seasons.require_press_fits(settings)
        return settings

    @classmethod
    def impossible_values(cls, entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
        return import_checks.impossible_values(entries)

    # Playing

    def decide(self, action: shared.Action, logbook: Logbook, referee: Referee) -> Fact:
        if isinstance(action, actions.Own):
            return dispatch.decide(self, action, logbook, referee)
        return super().decide(action, logbook, referee)

    def apply(self, entry: Entry) -> Self:
        return apply.apply(self, entry)

    def follow_up(self) -> Fact | None:
        return legends_deck.follow_up(self)

    def as_revealed_by(self, action: shared.Action) -> Self:
        reveals = isinstance(action, actions.Turn) and legends_deck.is_revealing(self, action)
        return legends_deck.with_leaders_moved(self) if reveals else self

    def has_more_to_log(self, action: shared.Action) -> bool:
        return isinstance(action, actions.FillGrid) and seating.gaps_on_the_grid(self, action.cars) > 0

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        return late_taps.may_repeat(action, logged)

    def is_for_any_seat(self, kind: str, car: Colour | None) -> bool:
        return seating.is_for_any_seat(self, kind, car)

    @property
    def may_add_a_legend(self) -> bool:
        return seating.may_add_a_legend(self)

    @property
    def gaps_on_the_grid(self) -> int:
        return seating.gaps_on_the_grid(self)

    # Correcting

    def amend(self, action: shared.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        assert isinstance(action, actions.Recheck)
        return corrections.amend(self, action, target, then, referee)

    def undo(self, target: Entry, logbook: Logbook) -> tuple[int, ...]:
        if isinstance(target.fact, facts.RaceFact | facts.RaceScored | log.Left):
            return corrections.undo(target, logbook)
        return super().undo(target, logbook)

    def affects(self, earlier: Fact, later: Fact) -> bool:
        return super().affects(earlier, later) or corrections.affects(earlier, later)

    def play_went_on_since(self, left: Entry, logbook: Logbook) -> bool:
        return super().play_went_on_since(left, logbook) or corrections.raced_on_without(self, left, logbook)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        # This is how a race against Legends usually ends.
        if isinstance(fact, facts.RaceEnded) and self.race.only_legends_are_left:
            return not self.race.order_if_ended_now
        return super().corrects(action, fact) or corrections.is_correction(self, fact)

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        yield from super().review(entry, subject, now, referee)
        yield from corrections.review(self, now, entry, subject.fact)

    # Results

    @cached_property
    def standings(self) -> dict[Colour, int | None]:
        return standings.ranks(self)

    @property
    def due_order(self) -> tuple[Colour, ...]:
        return standings.next_grid(self)

    @property
    def season_is_over(self) -> bool:
        return standings.season_is_over(self)

    @cached_property
    def champions(self) -> list[Colour]:
        return standings.champions(self)

    def final_places(self) -> list[tuple[Colour, int]]:
        return standings.final_places(self)

    def outcomes(self) -> list[Outcome]:
        return standings.outcomes(self)

    def solo_results(self) -> list[SoloResult]:
        return list(solo.results(self))

    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        return standings.part_figures(self)

    def summary(self) -> dict[str, Any]:
        return summary.summary(self)

    # Later tables

    def set_up_again(self) -> dict[str, Any]:
        return {**super().set_up_again(), "first_game": False}
