"""What a phone shows of one car in a rally, and which buttons it offers for it."""

import re
from functools import cached_property
from typing import Any, cast

from rules.colours import Colour
from rules.rallyman.driving.dice import Hand
from rules.rallyman.editions import Kit
from rules.rallyman.facts import Turned
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.settings import RallySettings
from rules.rallyman.tyres_and_weather import hand_of, kit_of
from views.http.urls import url_for
from views.rallyman import words
from views.rallyman.terms import terms
from views.rallyman.timing import is_waiting_to_start
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.names import name_of, short_name
from views.words.shared import and_joined, gap, listed, ordinal

#: The banner names this many drivers that a car is waiting for, and counts them if there are more.
MOST_NAMED = 2


def could_end_in_pits(turn: Turned, settings: RallySettings) -> bool:
    """Whether a logged turn can be changed to a pit stop, or from one pit stop to another."""
    return turn.card == "pit" or settings.may_pit(turn.gear)


class CarView:
    """Templates know it as `mine`."""

    def __init__(self, me: ViewerAtTable, car: Colour) -> None:
        self._me, self.table, self.car = me, me.table, car
        self.game = cast(Rally, me.table.game)
        self.settings, self.run = self.game.settings, self.game.run(car)
        self.terms, self.name = terms(self.settings), name_of(self.game, car)
        self.is_driving = self.game.phase == "racing" and self.game.status(car) == "racing"
        self.uses_dice = self.is_driving and me.viewer.mode == "dice"

    @property
    def is_due(self) -> bool:
        return self.is_driving and self.car in self.game.turn_order.due

    @property
    def is_behind(self) -> bool:
        return self.car in self.game.turn_order.behind

    @property
    def first_round(self) -> int | None:
        """The round in which the car sets off, while it is waiting for that."""
        return self.game.turn_order.starts[self.car] if is_waiting_to_start(self.game, self.car) else None

    @property
    def awaits_last_card(self) -> bool:
        return self.game.awaits_last_card(self.car)

    @property
    def takes_a_card(self) -> bool:
        """Whether the next card for this car logs a turn, and so takes the car's draft with it."""
        return self.is_driving or self.awaits_last_card

    @property
    def may_attack_late(self) -> bool:
        """Whether a finished car is offered an attack for the last turn that it has logged."""
        return self.run.has_a_pile_to_check and not self.awaits_last_card and self.last_turn is not None

    @property
    def folds_its_pile(self) -> bool:
        """The final standings need the room, but the last car home may still have a card to tap."""
        if self.game.phase != "finished" or not self.run.has_a_pile_to_check:
            return False
        latest = max(run.last_entry or 0 for run in self.game.stages[-1].runs.values())
        return not (self.awaits_last_card and self.run.last_entry == latest)

    @property
    def needs_first_hint(self) -> bool:
        has_driven = any(self.game.run(self.car, stage).pile for stage in range(1, self.game.parts + 1))
        return self.is_driving and not has_driven and not self.uses_dice

    @cached_property
    def has_notes(self) -> bool:
        return bool(notes_of(self.game))

    @cached_property
    def hand(self) -> Hand:
        return hand_of(self.game, self.car)

    @property
    def kit(self) -> Kit:
        return kit_of(self.game, self.car)

    @cached_property
    def last_turn(self) -> Turned | None:
        number = self.run.last_turn
        return cast(Turned, self.table.game_log.current(number).fact) if number else None

    @property
    def may_crash_instead(self) -> bool:
        return self.last_turn is not None and self.last_turn.card != "crash"

    @property
    def may_sisu_instead(self) -> bool:
        return self.settings.has("sisu") and self.last_turn is not None and self.last_turn.card == "gear"

    @property
    def may_pit_instead(self) -> bool:
        return self.last_turn is not None and could_end_in_pits(self.last_turn, self.settings)

    @property
    def as_new_turn(self) -> dict[str, Any]:
        return {"kind": "turn", "car": self.car}

    @property
    def as_addition(self) -> dict[str, Any]:
        """The fields of a tap that adds something to the last turn."""
        return {"kind": "amend", "entry": self.run.last_turn, "merge": True}

    @property
    def stage_to_count(self) -> int | None:
        """The latest stage that the car was in, if it retired from that and may have finished after all."""
        stages = enumerate(self.game.stages, 1)
        driven = [(number, stage.runs[self.car]) for number, stage in stages if self.car in stage.runs]
        retired = (number for number, run in driven[-1:] if run.status == "retired" and not run.missed)
        return None if self.game.drivers[self.car].left else next(retired, None)

    def url(self, mode: str | None = None) -> str:
        """This page, with the cards or with the dice pad."""
        car = self.car if self._me.viewer.car else None
        return url_for("tables.show", code=self.table.code, car=car, mode=mode)

    @property
    def headline(self) -> str:
        if self.is_due:
            return _("Your turn, %(name)s", name=self.name)
        if not self.is_driving:
            if self.game.status(self.car) == "finished":
                return _("You finished!")
            status = words.status_in_stage(self.game, self.car)
            return status[:1].upper() + status[1:]
        due = self.game.turn_order.due
        if len(due) > MOST_NAMED:
            return ngettext("Waiting for %(num)d driver", "Waiting for %(num)d drivers", len(due))
        names = and_joined([short_name(self.game, car) for car in due])
        return _("Waiting for %(names)s", names=names) if due else _("Wait for your turn")

    @property
    def at_a_glance(self) -> str:
        """The gear, the tokens and what is broken."""
        run, settings = self.run, self.settings
        parts = (
            self.is_driving and words.gear_now(run, settings),
            words.tokens_held(run.tokens, settings),
            run.damage and words.damage(run.damage, settings),
            words.flats(run.flats),
        )
        # A line must not end between a number and its word.
        return re.sub(
            r"(?<=\d) (?=\w)", "\N{NO-BREAK SPACE}", " · ".join(str(part) for part in parts if part)
        )

    @property
    def overall_place(self) -> str:
        row = self.game.overall[self.car]
        return listed(_("%(place)s overall", place=ordinal(row.rank)), gap(row.gap)) if row.rank else ""

    @property
    def standing(self) -> str:
        if place := self.overall_place:
            return place
        order = self.game.order
        return _("starts %(place)s", place=ordinal(order.index(self.car) + 1)) if self.car in order else ""
