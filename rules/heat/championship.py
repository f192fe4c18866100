"""A Heat table: its races in order, their points, and who takes part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from rules import actions as shared
from rules import log
from rules.effects import Figure, Value
from rules.fields import COLOURS, Colour
from rules.game import SHARED_ACTIONS, SHARED_FACTS, Driver, Game, Phase
from rules.heat import actions, board, corrections, facts, legends, stewards
from rules.heat.car import Car
from rules.heat.race import Race
from rules.heat.settings import HeatSettings
from rules.log import Entry, Fact
from rules.night import Night
from rules.refusal import Invalid, NotYet, Objection, Referee

UNPLACED = len(COLOURS) + 1


@dataclass(frozen=True, kw_only=True)
class Championship(Game[HeatSettings]):
    id = "heat"
    part_name = "race"
    results = ("place", "points")
    settings_type = HeatSettings
    # The first type of each kind is the one that counts.
    action_types = (
        actions.Reconfigure,
        *SHARED_ACTIONS,
        *(actions.StartRace, actions.Turn, actions.Recheck),
        *(actions.TapEngine, actions.Correct, actions.Settle, actions.Skip, actions.Finish, shared.Retire),
        *(actions.EndRace, actions.Score, actions.AddLegend, actions.MoveLegend),
        *(actions.DropToCorners, actions.MatchBoard),
    )
    fact_types = (
        facts.Reconfigured,
        *SHARED_FACTS,
        *(facts.RaceStarted, facts.Turned, facts.EngineTapped, facts.Corrected, facts.Settled, facts.Skipped),
        *(facts.Finished, facts.Retired, facts.RaceEnded, facts.RaceScored, facts.LegendAdded),
        *(facts.LegendMoved, facts.DroppedToCorners, facts.BoardMatched),
    )

    races: tuple[Race, ...] = ()
    #: What each Legend adds to its top speed.
    boosts: Mapping[Colour, int] = field(default_factory=dict)

    @property
    def race(self) -> Race:
        if not self.races:
            raise Invalid("not_started")
        return self.races[-1]

    @property
    def phase(self) -> Phase:
        if self.ended:
            return "finished"
        if not self.races:
            return "lobby"
        return "between" if self.race.over else "racing"

    @property
    def parts(self) -> int:
        return len(self.races)

    @property
    def debts(self) -> dict[Colour, int]:
        """What is still owed in the latest race."""
        return {c: car.owes for race in self.races[-1:] for c, car in race.cars.items() if car.owes}

    def points_in(self, race: Race, colour: Colour) -> int:
        scale = race.points or self.settings.points
        rank = race.cars[colour].rank if colour in race.cars else None
        return scale[rank - 1] if rank and rank <= len(scale) else 0

    @cached_property
    def points(self) -> dict[Colour, int]:
        return {colour: sum(self.points_in(race, colour) for race in self.races) for colour in self.drivers}

    @cached_property
    def standings(self) -> dict[Colour, int | None]:
        """By points; a tie goes to the better place in the latest race."""
        scored = [race for race in self.races if any(car.rank for car in race.cars.values())]
        places = {colour: car.rank for colour, car in scored[-1].cars.items()} if scored else {}
        scores = {c: (-self.points[c], places.get(c) or UNPLACED) for c in self.drivers}
        return {
            colour: 1 + sum(score < scores[colour] for score in scores.values()) if scored else None
            for colour in sorted(scores, key=scores.__getitem__)
        }

    @property
    def due_order(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in self.standings if not self.drivers[colour].left)

    def final_places(self) -> list[tuple[Colour, int]]:
        over = (race for race in self.races if race.over)
        return [(colour, car.rank) for race in over for colour, car in race.cars.items() if car.rank]

    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        return corrections.figures(self)

    def car(self, colour: Colour) -> Car:
        """The car in the latest race, or as it waits for its first."""
        if self.races and colour in self.race.cars:
            return self.race.cars[colour]
        waiting = Car(facts.Spot(0), status="retired" if self.races else "racing")
        return waiting.with_heat(0, "start", self.settings.starting_engine)

    def summary(self) -> dict[str, Any]:
        race = self.race if self.races else None
        return {
            "race": max(1, len(self.races)),
            "round": race.round if race else 1,
            "depth": (race or self).settings.depth,
            "next": race.next if race else None,
            "order": list(race.order if race else self.next_order),
            "race_settings": race.settings.model_dump(mode="json", exclude={"track"}) if race else None,
            "cars": {colour: self._car_summary(colour, race) for colour in self.drivers},
        }

    def _car_summary(self, colour: Colour, race: Race | None) -> dict[str, Any]:
        car, driver = self.car(colour), self.drivers[colour]
        placed = race is not None and race.full and colour in race.cars
        return {
            "name": driver.name,
            "status": "left" if driver.left else "retired" if car.status == "left" else car.status,
            "legend": driver.automatic,
            "gear": car.gear,
            "rank": car.rank,
            "space": car.spot.space if placed else None,
            "race_line": car.spot.lane == 0 if placed else None,
            "engine": car.engine,
            "stress": car.stress,
            "owes": car.owes,
            "sponsors": car.sponsors,
            "points": self.points[colour],
            "standing": self.standings[colour],
        }

    def settings_with(self, changes: Mapping[str, Any]) -> HeatSettings:
        return self.settings.changed(changes)

    def decide(self, action: shared.Action, night: Night, referee: Referee) -> Fact:
        number = len(self.races)
        unseen = list(night.standing(after=action.seen)) if action.part and action.seen is not None else []
        stewards.require_fresh(action, unseen)
        match action:
            case actions.StartRace():
                return self._start(action, night, referee)
            case actions.Score():
                self.require_open()
                if self.phase == "racing":
                    raise Invalid("race_still_running")
                return self.result(action.order, self.settings.changed(action.settings))
            case actions.Reconfigure():
                settings = self.settings_with(action.settings).model_dump(mode="json")
                return facts.Reconfigured(settings=settings, rescore=action.rescore)
            case actions.AddLegend():
                return self._add_legend(action, night, referee)
            case actions.EndRace():
                return facts.RaceEnded(race=number, order=self._running().still_out)
            case actions.DropToCorners():
                if not self._running().full:
                    raise Invalid("only_full")
                return facts.DroppedToCorners(race=number)
            case actions.MatchBoard():
                self._require_fit_for_legends(self._running().settings.model_copy(update={"depth": "full"}))
                return board.match(self.race, number, action)
            case shared.CarAction() if type(action) not in SHARED_ACTIONS:
                fact = self._drive(action, referee)
                blind = any(isinstance(entry.fact, facts.LegendMoved) for entry in unseen)
                return replace(fact, blind=True) if blind and isinstance(fact, facts.Turned) else fact
        return super().decide(action, night, referee)

    def _running(self) -> Race:
        if self.phase != "racing":
            raise Invalid("no_race_running")
        return self.race

    def _start(self, action: actions.StartRace, night: Night, referee: Referee) -> Fact:
        self.require_open()
        number = len(self.races) + 1
        settings = self.settings.changed(action.settings).drawn(self.random("conditions", number))
        self._require_fit_for_legends(settings)
        game = self
        if self.phase == "racing":
            referee.object("race_still_running")
            game = self._with_race(self.race.closed())
        order = game.start_order(action, night)
        return facts.RaceStarted(race=number, order=order, settings=settings.model_dump(mode="json"))

    def result(self, order: Sequence[Colour | None], settings: HeatSettings) -> facts.RaceScored:
        """The next race, as entered by hand."""
        placed = [colour for colour in order if colour]
        if not placed:
            raise Invalid("winner_needed", "order")
        if len(set(placed)) < len(placed):
            raise Invalid("placed_twice", "order")
        if not set(placed) <= set(self.drivers):
            raise Invalid("car_unknown", "order")
        order = tuple(order[: order.index(placed[-1]) + 1])
        return facts.RaceScored(
            race=len(self.races) + 1, order=order, settings=settings.model_dump(mode="json")
        )

    def _require_fit_for_legends(self, settings: HeatSettings, adding: bool = False) -> None:
        if not adding and not any(driver.automatic and not driver.left for driver in self.drivers.values()):
            return
        if settings.depth != "full":
            raise Invalid("legends_need_full")
        if not settings.track.has_legend_lines:
            raise Invalid("legends_need_lines")

    def _add_legend(self, action: actions.AddLegend, night: Night, referee: Referee) -> Fact:
        self._require_fit_for_legends((self.race if self.phase == "racing" else self).settings, adding=True)
        colour = action.car or next((free for free in COLOURS if free not in self.drivers), None)
        if colour is None:
            raise Invalid("no_colour_left")
        name = action.name or f"Legend {len(self.boosts) + 1}"
        super().decide(shared.Join(car=colour, name=name), night, referee)
        return facts.LegendAdded(car=colour, name=name, boost=action.boost, under_way=self.phase == "racing")

    def _drive(self, action: shared.CarAction, referee: Referee) -> Fact:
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

    def _in_race(self, race: Race, number: int, action: shared.CarAction, referee: Referee) -> Fact:
        colour, automatic = action.car, self.drivers[action.car].automatic
        if isinstance(action, actions.MoveLegend):
            if not (automatic and race.full and race.settings.legends_deck == "table"):
                raise Invalid("not_a_table_legend", "car")
            stewards.require_racing(race, action, self.name(colour))
            return legends.move(
                race, number, colour, action.top_speed, self.boosts[colour], referee, action.round
            )
        if automatic and isinstance(action, actions.Turn | actions.TapEngine):
            raise Invalid("legend_drives_itself", "car")
        return stewards.decide(race, number, action, self.name(colour), referee)

    def follow_up(self, night: Night) -> Fact | None:
        if self.phase != "racing" or self.race.settings.legends_deck != "app":
            return None
        race, colour = self.race, self.race.next
        if colour is None or not self.drivers[colour].automatic:
            return None
        shuffles, card = divmod(race.round - 1, len(legends.TOP_SPEEDS))
        top_speed = legends.shuffled_deck(self.random("legend", len(self.races), colour, shuffles))[card]
        return legends.move(race, len(self.races), colour, top_speed, self.boosts[colour], Referee())

    def amend(self, action: shared.Amend, target: Entry, night: Night, referee: Referee) -> Fact:
        assert isinstance(action, actions.Recheck)
        return corrections.amend(self, action, target, night, referee)

    def undo(self, target: Entry, night: Night) -> tuple[int, ...]:
        if isinstance(target.fact, facts.RaceFact | facts.RaceScored | log.Left):
            return corrections.undo(target, night)
        return super().undo(target, night)

    def bears_on(self, earlier: Fact, later: Fact) -> bool:
        return super().bears_on(earlier, later) or corrections.bears_on(earlier, later)

    def went_on_without(self, left: Entry, night: Night) -> bool:
        return super().went_on_without(left, night) or corrections.raced_on_without(self, left, night)

    def may_repeat(self, action: shared.Action, logged: Fact) -> bool:
        """A move that names its round is checked against that round, and a skip is no turn."""
        return not (getattr(action, "round", None) and isinstance(logged, facts.Move) and logged.round)

    def corrects(self, action: shared.Action, fact: Fact) -> bool:
        lapses = fact.opens and bool(self.debts)
        return super().corrects(action, fact) or lapses or corrections.moves_other_cars(self, fact)

    def review(self, entry: Entry, after: Night, referee: Referee) -> Iterator[Objection]:
        assert isinstance(after.game, Championship)
        yield from super().review(entry, after, referee)
        yield from corrections.review(self, after.game, entry, after.subject(entry).fact)

    def apply(self, entry: Entry) -> Self:
        match fact := entry.fact:
            case facts.RaceStarted() | facts.RaceScored():
                return self._opened(fact, entry.number)
            case facts.RaceFact():
                at = min(fact.race, len(self.races)) - 1
                return replace(
                    self, races=(*self.races[:at], self.races[at].apply(entry), *self.races[at + 1 :])
                )
            case facts.Reconfigured(rescore=bool(rescore)):
                races = (
                    replace(r, points=None if rescore else r.points or self.settings.points)
                    for r in self.races
                )
                return replace(super().apply(entry), races=tuple(races))
            case log.Joined():
                game = self.with_driver(
                    fact.car, Driver(fact.name, entry.number, automatic=isinstance(fact, facts.LegendAdded))
                )
                if isinstance(fact, facts.LegendAdded):
                    game = replace(game, boosts={**self.boosts, fact.car: fact.boost})
                return (
                    game._with_race(self.race.joined_by(fact.car, entry.number)) if fact.under_way else game
                )
            case log.Left() if self.races:
                return super().apply(entry)._with_race(self.race.without(fact.car, "left"))
            case log.Ended() if self.races:
                return super().apply(entry)._with_race(self.race.closed())
        return super().apply(entry)

    def _opened(self, fact: facts.RaceStarted | facts.RaceScored, entry: int) -> Self:
        settings = HeatSettings.model_validate(fact.settings)
        named = (colour for colour in (*fact.order, *self.due_order) if colour and colour in self.drivers)
        race = Race.on_the_grid(settings, dict.fromkeys(named), entry)
        race = replace(race, points=None if settings.points == self.settings.points else settings.points)
        if isinstance(fact, facts.RaceScored):
            race = race.scored(colour for colour in fact.order if colour is None or colour in self.drivers)
        before = (*self.races[:-1], self.race.closed()) if self.races else ()
        return replace(self, races=(*before, race), lined_up=())

    def _with_race(self, race: Race) -> Self:
        return replace(self, races=(*self.races[:-1], race))
