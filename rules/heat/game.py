"""A Heat table: who may log what when."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, assert_never

from rules import actions as shared
from rules import log
from rules.colours import COLOURS, Colour
from rules.game import by_kind
from rules.heat import actions, corrections, facts, seasons
from rules.heat.decide import board_matching, car_actions, legends, legends_deck
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.heat.settings_input import OF_THE_TRACK, RULEBOOK, HeatSetUp
from rules.heat.state import ChampionshipState
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.refusal import Invalid, NotYet, Objection, Referee
from rules.stored import Rulebook, Settings
from rules.unseen import require_made_before_the_next_start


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
    not_driving = (*ChampionshipState.not_driving, "skip", "load")

    @classmethod
    def set_up(cls, given: object, rulebook: Rulebook, present: Settings | None = None) -> HeatSettings:
        settings = super().set_up(given, rulebook, present)
        seasons.require_press_fits(settings)
        return settings

    @classmethod
    def out_of_reach(cls, entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
        rounds: Counter[int] = Counter()
        corners: Counter[int] = Counter()
        for entry in entries:
            if isinstance(fact := entry.fact, facts.RaceStarted | facts.RaceScored):
                corners[fact.race] = max(corners[fact.race], len(fact.settings.track.corners))
            if isinstance(fact, facts.Turned) and max(fact.crossed, default=0) > corners[fact.race]:
                yield entry.number, "crossed"
            if isinstance(fact, facts.Move | facts.BoardMatched | facts.LegendsMoved):
                # A match can end the round that was about to begin, and nothing skips more.
                if fact.round > rounds[fact.race] + 2:
                    yield entry.number, "round"
                rounds[fact.race] = max(rounds[fact.race], fact.round)

    @property
    def may_add_a_legend(self) -> bool:
        has_a_colour = len(self.drivers) < len(COLOURS)
        return has_a_colour and not legends.fault_in(self._settings_to_join) and self.phase != "finished"

    def is_for_any_seat(self, kind: str, car: Colour | None) -> bool:
        """With corners only, whoever sits nearest moves the Legends."""
        is_legend = car in self.boosts
        return is_legend and kind in ("finish", "correct") and bool(self.races) and not self.race.full

    def decide(self, action: shared.Action, logbook: Logbook, referee: Referee) -> Fact:
        if not isinstance(action, actions.Own):
            return super().decide(action, logbook, referee)
        number = len(self.races)
        unseen = list(logbook.standing(after=action.seen)) if action.part and action.seen is not None else []
        car_actions.require_fresh(action, unseen)
        if isinstance(action, actions.Turn | actions.TapEngine | actions.Skip):
            require_made_before_the_next_start(action, logbook)
        match action:
            case actions.StartRace():
                return self._start(action, logbook, referee)
            case actions.Score():
                self.require_open()
                if self.phase == "racing":
                    raise Invalid("race_still_running")
                return car_actions.result(
                    self, action.order, self._next_race(car_actions.by_hand(action.settings), referee)
                )
            case actions.Reconfigure():
                return facts.Reconfigured(
                    settings=self.settings_with(action.settings), rescore=action.rescore
                )
            case actions.AddLegend():
                return self._add_legend(action, logbook, referee)
            case actions.EndRace():
                return facts.RaceEnded(race=number, order=self._running().still_out)
            case actions.DropToCorners():
                if not self._running().full:
                    raise Invalid("only_full")
                return facts.DroppedToCorners(
                    race=number, follows_legends=self.race.settings.track.has_legend_lines
                )
            case actions.MoveLegends():
                return legends_deck.round_at_a_tap(self, self._running(), action, logbook)
            case actions.MatchBoard():
                if self._running().settings.track.corners_only:
                    raise Invalid("track_corners_only")
                self._require_fit_for_legends(self.race.settings.model_copy(update={"depth": "full"}))
                return board_matching.match(self.race, number, action)
            case actions.Enter():
                return self._enter(action)
            case shared.CarAction():
                fact = self._drive(action, referee)
                blind = any(isinstance(entry.fact, facts.LegendMoved) for entry in unseen)
                return replace(fact, blind=True) if blind and isinstance(fact, facts.Turned) else fact
            case _:
                assert_never(action)

    @property
    def _settings_to_join(self) -> HeatSettings:
        return self.race.settings if self.phase == "racing" else self.upcoming

    def _running(self) -> Race:
        if self.phase != "racing":
            raise Invalid("no_race_running")
        return self.race

    def _next_race(self, given: Mapping[str, Any], referee: Referee) -> HeatSettings:
        """A season's next race, but for whatever was given for this one."""
        own = {name: given[name] for name in OF_THE_TRACK if name in given}
        # These are checked against the season's track, which need not be the table's.
        table = self.settings_with({name: value for name, value in given.items() if name not in own})
        if not table.season:
            return self.settings_with(given)
        if to_come := self.season_to_come(table, table.track if "track" in given else None):
            return self.set_up(own, table.rulebook, to_come[0])
        referee.object("season_over")
        return self.settings_with({**given, "season": None})

    def _start(self, action: actions.StartRace, logbook: Logbook, referee: Referee) -> Fact:
        self.require_open()
        number = len(self.races) + 1
        settings = self._next_race(action.settings, referee).drawn(self.random("conditions", number))
        self._require_fit_for_legends(settings)
        game = self
        if self.phase == "racing":
            referee.object("race_still_running")
            game = self._with_race(self.race.closed())
        order = game.start_order(action, logbook)
        return facts.RaceStarted(race=number, order=order, settings=settings)

    def _require_fit_for_legends(self, settings: HeatSettings, adding: bool = False) -> None:
        racing = adding or any(driver.automatic and not driver.left for driver in self.drivers.values())
        if racing and (fault := legends.fault_in(settings)):
            raise fault

    def _add_legend(self, action: actions.AddLegend, logbook: Logbook, referee: Referee) -> Fact:
        self._require_fit_for_legends(self._settings_to_join, adding=True)
        colour = action.car or next((free for free in COLOURS if free not in self.drivers), None)
        if colour is None:
            raise Invalid("no_colour_left")
        name = action.name or f"Legend {len(self.boosts) + 1}"
        super().decide(shared.Join(car=colour, name=name), logbook, referee)
        return facts.LegendAdded(car=colour, name=name, boost=action.boost, under_way=self.phase == "racing")

    def _enter(self, action: actions.Enter) -> Fact:
        self.require_present(action.car)
        if not self.may_enter(action.car) or action.part not in (None, self.parts):
            raise Invalid("cannot_join_race", "car")
        is_legend = self.drivers[action.car].automatic
        if is_legend:
            self._require_fit_for_legends(self.race.settings)
        return facts.Entered(car=action.car, race=self.parts, is_legend=is_legend)

    def _drive(self, action: actions.ForACar, referee: Referee) -> Fact:
        """A tap that names its race is judged as it was made, though that or the night has since ended."""
        latest, number, name = self.race, action.part or len(self.races), self.name(action.car)
        if number > len(self.races):
            raise Invalid("race_not_started", "race", race=number)
        race = self.races[number - 1]
        if action.car not in race.cars:
            raise Invalid("not_in_race", "car", name=name)
        if not (isinstance(action, actions.Settle) or action.part):
            self.require_open()
            self.require_present(action.car)
        if race.cars[action.car].status == "left" and not isinstance(action, actions.Settle):
            raise Invalid("gone_home", "car", name=name)
        if action.part and not isinstance(action, actions.Settle | actions.Correct):
            race = race.as_raced_by(action.car)
        try:
            return self._in_race(race, number, action, referee)
        except NotYet:
            if race is latest:
                raise
        # No round begins in a race that is over, so there is nothing to wait for.
        referee.accepted |= {"second_turn"}
        return self._in_race(race, number, action.model_copy(update={"round": None}), referee)

    def _in_race(self, race: Race, number: int, action: actions.ForACar, referee: Referee) -> Fact:
        colour, automatic = action.car, self.drivers[action.car].automatic
        if isinstance(action, actions.MoveLegend):
            if not (automatic and race.full and race.settings.legends_deck == "table"):
                raise Invalid("not_a_table_legend", "car")
            car_actions.require_racing(race, action, self.name(colour))
            return legends.move(
                race, number, colour, action.top_speed, self.boosts[colour], referee, action.round
            )
        if isinstance(action, actions.BlockLegend):
            if colour not in race.legends:
                raise Invalid("no_legend_to_move", "car")
            return legends.blocked(race, number, colour, action.spaces)
        if automatic and isinstance(action, actions.Turn | actions.TapEngine | actions.PickLoad):
            raise Invalid("legend_drives_itself", "car")
        return car_actions.decide(race, number, action, self.name(colour), referee)

    def follow_up(self) -> Fact | None:
        return legends_deck.follow_up(self)

    def amend(self, action: shared.Amend, target: Entry, then: Self, referee: Referee) -> Fact:
        assert isinstance(action, actions.Recheck)
        return corrections.amend(self, action, target, then, referee)

    def undo(self, target: Entry, logbook: Logbook) -> tuple[int, ...]:
        if isinstance(target.fact, facts.RaceFact | facts.RaceScored | log.Left):
            return corrections.undo(target, logbook)
        return super().undo(target, logbook)

    def affects(self, earlier: Fact, later: Fact) -> bool:
        return super().affects(earlier, later) or corrections.affects(earlier, later)

    def went_on_without(self, left: Entry, logbook: Logbook) -> bool:
        return super().went_on_without(left, logbook) or corrections.raced_on_without(self, left, logbook)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        """A move that names its round is checked against that round, and a skip is no turn."""
        return not (getattr(action, "round", None) and isinstance(logged, facts.Move) and logged.round)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        lapses = fact.opens and bool(self.debts)
        return super().corrects(action, fact) or lapses or corrections.moves_other_cars(self, fact)

    def review(self, entry: Entry, subject: Entry, now: Self, referee: Referee) -> Iterator[Objection]:
        yield from super().review(entry, subject, now, referee)
        yield from corrections.review(self, now, entry, subject.fact)
