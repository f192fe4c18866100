"""One car's drive through one stage: its pile of cards, its tokens and the state of the car."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, assert_never, cast

from rules.game import Status
from rules.log import Entry
from rules.rallyman import facts
from rules.rallyman.driving.dice import Hand
from rules.rallyman.editions import Kit, Tyres
from rules.rallyman.facts import Stack
from rules.rallyman.settings import RallySettings

RECENT_CARDS = 12
#: The fields of a run that describe the car's condition, which can carry over to the next stage.
CONDITION = ("damage", "lost_coast", "lost_brake", "flats", "spare")


@dataclass(frozen=True, slots=True)
class Run:
    status: Status = "racing"
    #: The time cards taken, by kind of card.
    pile: Mapping[str, Stack] = field(default_factory=dict)
    #: The latest cards on the pile, oldest first.
    recent_cards: tuple[str, ...] = ()
    tokens: int = 0
    turns: int = 0
    gear: int = 1
    stopped: bool = True
    damage: int = 0
    lost_coast: int = 0
    lost_brake: int = 0
    flats: int = 0
    #: The flats from the turn that is being driven. They cost no die until the next turn.
    fresh_flats: int = 0
    spare: bool = True
    #: Damage or flats have retired the car, whatever was logged afterwards.
    wrecked: bool = False
    #: The driver had not joined yet or had gone home, so the stage scores as a retirement.
    missed: bool = False
    #: No turn has been logged since Finish was tapped, so the last card may still come.
    just_finished: bool = False
    #: The car was still racing when the stage was closed, so its last taps may still arrive.
    cut_off: bool = False
    #: The entry of each turn that spent more tokens than the car held, with how many more.
    overspent: tuple[tuple[int, int], ...] = ()
    #: The entry of the tally that replaced the run's cards.
    tally: int | None = None
    #: The entry of the latest Finish or Retire.
    ended_by: int | None = None
    last_entry: int | None = None
    last_turn: int | None = None
    #: The car's time after the turn that took it through each corner, by corner id.
    splits: Mapping[int, int] = field(default_factory=dict)
    sisu_tokens_used: int = 0
    #: The car was repaired in the pits, so the damage that it started the stage with no longer matters.
    repaired: bool = False
    #: The tyres that the run ended on. This is set only once the car gets others for a later stage.
    tyres: Tyres | None = None
    #: The turns spent getting from 00 to 0, and whether one of them is still to come.
    turns_lost: int = 0
    in_00: bool = False
    #: The entries of the last two cards.
    last_card_entries: tuple[int, ...] = ()
    #: The rounds that went by before a latecomer's first card. It is None until that card.
    rounds_missed: int | None = 0

    @property
    def card_seconds(self) -> int:
        return sum(stack.seconds for stack in self.pile.values())

    @property
    def time(self) -> int:
        return self.card_seconds - self.tokens

    @property
    def scores_as_retired(self) -> bool:
        return self.status == "retired" or (self.status == "left" and self.missed)

    @property
    def needs_its_spare(self) -> bool:
        return self.spare and self.flats > 0

    @property
    def may_fit_spare(self) -> bool:
        return self.status == "racing" and self.needs_its_spare and self.gear == 1

    @property
    def has_a_pile_to_check(self) -> bool:
        """Whether the car finished with cards that were logged one by one, and not by a tally."""
        return self.status == "finished" and bool(self.recent_cards or self.just_finished)

    @property
    def never_tapped_finish(self) -> bool:
        return self.cut_off and self.turns > 0

    @property
    def cards(self) -> int:
        return sum(stack.count for stack in self.pile.values())

    def cards_of(self, gear: int) -> int:
        return self.pile[str(gear)].count if str(gear) in self.pile else 0

    def is_replaced(self, entry: Entry) -> bool:
        """Whether an entry of this run holds time that a later tally has replaced."""
        timed = isinstance(entry.fact, facts.Turned | facts.CardAdded | facts.SpareFitted | facts.Tallied)
        earlier = entry.number < (self.tally or 0) or getattr(entry.fact, "before_tally", False)
        return timed and earlier and self.tally is not None

    def hand(self, settings: RallySettings, kit: Kit) -> Hand:
        undamaged, gone = settings.hand(kit), self.lost_coast + self.flats - self.fresh_flats
        return Hand(
            self.gear,
            self.stopped,
            top_gear=max(0, undamaged.top_gear - self.damage * settings.loses_top_gear),
            gear_dice=max(0, undamaged.gear_dice - self.damage),
            gas_dice=max(0, undamaged.gas_dice - gone),
            brake_dice=max(0, undamaged.brake_dice - self.lost_brake),
            leader_dice=max(0, undamaged.leader_dice - gone),
            coast=undamaged.coast,
        )

    def carried_over(self) -> Run:
        """The next stage's run, for a car that gets no assistance."""
        return Run(**{name: getattr(self, name) for name in CONDITION})

    def restarted(self, was: Run, now: Run) -> Run:
        """This run as it would be if the car had started in the condition of `now` instead of `was`."""
        if self.repaired:
            return self
        return replace(
            self,
            damage=self.damage + now.damage - was.damage,
            lost_coast=self.lost_coast + now.lost_coast - was.lost_coast,
            lost_brake=self.lost_brake + now.lost_brake - was.lost_brake,
            flats=max(0, self.flats + now.flats - was.flats),
            spare=now.spare and "spare" not in self.pile,
        )

    def apply(self, entry: Entry, fact: facts.OfARun, settings: RallySettings) -> Run:
        run = replace(self._after(entry, fact), last_entry=entry.number)
        if self.tally and fact.before_tally:
            # The tally has settled the time, so a late tap changes only the car's condition.
            kept = (*CONDITION, "last_entry", "ended_by")
            return replace(self, **{name: getattr(run, name) for name in kept})
        worse = run.damage > self.damage or run.flats > self.flats
        if worse and (run.damage >= settings.gears or run.flats >= settings.rulebook.flats_to_retire):
            return replace(run, status="retired", wrecked=True, cut_off=False, ended_by=None)
        return run

    def _after(self, entry: Entry, fact: facts.OfARun) -> Run:
        match fact:
            case facts.Turned():
                return self._turned(fact, entry.number)
            case facts.SpareFitted() | facts.CardAdded(card="spare"):
                mended = replace(self, flats=max(0, self.flats - 1), fresh_flats=0, spare=False)
                return mended._with_card("spare", fact.seconds, entry.number)
            case facts.CardAdded():
                card = str(fact.gear or 1) if fact.card == "gear" else fact.card
                added = self._with_card(card, fact.seconds, entry.number)
                return replace(added, turns_lost=self.turns_lost + (card == "gear_00"))
            case facts.SisuTokenUsed():
                return replace(self, sisu_tokens_used=self.sisu_tokens_used + 1)
            case facts.Punctured():
                return replace(self, flats=self.flats + 1, fresh_flats=self.fresh_flats + fact.mid_turn)
            # A wrecked car stays retired, unless the players saw the objection and logged Finish anyway.
            case facts.Finished() if entry.marks or not self.wrecked:
                home = replace(self, status="finished", just_finished=True, missed=False)
                return replace(home, cut_off=False, ended_by=entry.number)
            case facts.Retired():
                return replace(self, status="retired", cut_off=False, ended_by=entry.number)
            case facts.Tallied():
                return self._tallied(fact, entry.number)
            case facts.Finished() | facts.Entered():
                return self
            case _:
                assert_never(fact)

    def _turned(self, turn: facts.Turned, number: int) -> Run:
        stopped, short = turn.card in ("crash", "pit"), turn.spent - self.tokens
        card = str(turn.gear or self.gear) if turn.card == "gear" else turn.in_the_pile
        run = replace(
            self._with_card(card, turn.seconds, number),
            tokens=max(0, self.tokens - turn.spent) + turn.earned,
            overspent=(*self.overspent, (number, short)) if short > 0 else self.overspent,
            turns=self.turns + 1,
            gear=1 if stopped else turn.gear or self.gear,
            stopped=stopped,
            damage=self.damage + turn.damage,
            lost_coast=self.lost_coast + turn.lost_coast,
            lost_brake=self.lost_brake + turn.lost_brake,
            flats=self.flats + turn.flats,
            fresh_flats=0,
            just_finished=False,
            last_turn=number,
            turns_lost=self.turns_lost + turn.gear_00,
            in_00=turn.gear_00,
        )
        if turn.card == "pit" and turn.gear_00:
            run = replace(run, damage=0, lost_coast=0, lost_brake=0, repaired=True)
        if turn.corners:
            run = replace(run, splits={**run.splits, **{passed.key: run.time for passed in turn.corners}})
        return run

    def _tallied(self, tally: facts.Tallied, number: int) -> Run:
        pile: dict[str, Stack] = {stack.card: stack for stack in tally.stacks}
        return replace(
            self,
            status="finished",
            pile=pile,
            recent_cards=(),
            tokens=tally.tokens,
            turns=sum(stack.count for stack in tally.stacks if stack.card not in ("spare", "typed")),
            spare=self.spare and "spare" not in pile,
            wrecked=False,
            missed=False,
            just_finished=False,
            cut_off=False,
            overspent=(),
            tally=number,
            last_turn=None,
            splits={},
        )

    def _with_card(self, card: str, seconds: int, number: int) -> Run:
        held = self.pile.get(card) or Stack(cast(Any, card), 0, 0)
        return replace(
            self,
            pile={**self.pile, card: Stack(held.card, held.count + 1, held.seconds + seconds)},
            recent_cards=(*self.recent_cards, card)[-RECENT_CARDS:],
            last_card_entries=(*self.last_card_entries[-1:], number),
        )
