"""A Heat table: its races in order, their points, and who takes part."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from rules import actions as shared
from rules import log
from rules.fields import COLOURS, Colour
from rules.game import SHARED_ACTIONS, SHARED_FACTS, Driver, Game, Phase
from rules.heat import actions, board, facts, legends, stewards
from rules.heat.car import Car
from rules.heat.race import Race
from rules.heat.settings import HeatSettings
from rules.heat.turn import Drive
from rules.log import Entry, Fact
from rules.night import Night
from rules.refusal import Invalid, Referee

UNPLACED = len(COLOURS) + 1


@dataclass(frozen=True, kw_only=True)
class Championship(Game[HeatSettings]):
    id = "heat"
    settings_type = HeatSettings
    action_types = (
        *SHARED_ACTIONS,
        *(
            actions.StartRace,
            actions.Turn,
            actions.Recheck,
            actions.TapEngine,
            actions.Correct,
            actions.Settle,
        ),
        *(actions.Skip, shared.Finish, shared.Retire, actions.EndRace, actions.Score, actions.AddLegend),
        *(actions.MoveLegend, actions.DropToCorners, actions.MatchBoard),
    )
    fact_types = (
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
            "status": "left" if driver.left else car.status,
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
        match action:
            case actions.StartRace():
                return self._start(action, night, referee)
            case actions.Score():
                return self._score(action)
            case actions.AddLegend():
                return self._add_legend(action, night, referee)
            case actions.EndRace():
                out = (c for c in self._running().running_order if self.race.cars[c].status == "racing")
                return facts.RaceEnded(race=number, order=tuple(out) if self.race.full else ())
            case actions.DropToCorners():
                if not self._running().full:
                    raise Invalid("only_full")
                return facts.DroppedToCorners(race=number)
            case actions.MatchBoard():
                self._require_fit_for_legends(self._running().settings.model_copy(update={"depth": "full"}))
                return board.match(self.race, number, action)
            case shared.CarAction() if not isinstance(action, shared.Join | shared.Rename | shared.Leave):
                return self._drive(action, referee)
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

    def _score(self, action: actions.Score) -> Fact:
        self.require_open()
        if self.phase == "racing":
            raise Invalid("race_still_running")
        if not action.order:
            raise Invalid("winner_needed", "order")
        if len(set(action.order)) < len(action.order):
            raise Invalid("placed_twice", "order")
        if not set(action.order) <= set(self.drivers):
            raise Invalid("car_unknown", "order")
        settings = self.settings.changed(action.settings).model_dump(mode="json")
        return facts.RaceScored(race=len(self.races) + 1, order=action.order, settings=settings)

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
        race, driver, number = self.race, self.drivers[action.car], len(self.races)
        if action.car not in race.cars:
            raise Invalid("not_in_race", "car", name=driver.name)
        if not isinstance(action, actions.Settle):
            self.require_open()
            self.require_present(action.car)
        if isinstance(action, actions.MoveLegend):
            if not (driver.automatic and race.full and race.settings.legends_deck == "table"):
                raise Invalid("not_a_table_legend", "car")
            stewards.require_racing(race, action, driver.name)
            return legends.move(race, number, action.car, action.top_speed, self.boosts[action.car], referee)
        if driver.automatic and isinstance(action, actions.Turn | actions.TapEngine):
            raise Invalid("legend_drives_itself", "car")
        return stewards.decide(race, number, action, driver.name, referee)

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
        if not isinstance(was := target.fact, facts.Turned):
            raise Invalid("cannot_amend", "entry")
        then = night.before(target.number)
        assert isinstance(then, Championship)
        return Drive(then.race, was.race, was.car, action, referee, recheck=was).fact()

    def undo(self, target: Entry, night: Night) -> tuple[int, ...]:
        fact = target.fact
        if not isinstance(fact, facts.RaceFact | facts.RaceScored | log.Left):
            return super().undo(target, night)
        if target.cause:
            raise Invalid("undo_the_cause", "entry")
        entries = list(night.standing(after=target.number))
        later = [entry.fact for entry in entries if not entry.cause]
        if any(isinstance(since, facts.RaceStarted | facts.RaceScored) for since in later):
            if isinstance(fact, log.Left):
                return (target.number,)
            raise Invalid("race_is_past", "entry")
        # An entry for the whole table is every car's latest.
        in_race = (since for since in later if isinstance(since, facts.RaceFact))
        if any(None in (fact.car, since.car) or since.car == fact.car for since in in_race):
            raise Invalid("not_latest", "entry")
        set_off = any(entry.cause == target.number for entry in entries)
        if not set_off or any(isinstance(since, facts.Turned) for since in later):
            return (target.number,)
        # Any that are still due are made again, with the same draws.
        return (target.number, *(entry.number for entry in entries if entry.cause))

    def apply(self, entry: Entry) -> Self:
        match fact := entry.fact:
            case facts.RaceStarted() | facts.RaceScored():
                return self._opened(fact, entry.number)
            case facts.RaceFact():
                return self._with_race(self.race.apply(entry))
            case log.Joined():
                game = self.with_driver(
                    fact.car, Driver(fact.name, automatic=isinstance(fact, facts.LegendAdded))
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
        seated = [
            colour for colour in dict.fromkeys([*fact.order, *self.due_order]) if colour in self.drivers
        ]
        race = Race.on_the_grid(settings, seated, entry)
        race = replace(race, points=None if settings.points == self.settings.points else settings.points)
        if isinstance(fact, facts.RaceScored):
            race = replace(race, settings=settings.model_copy(update={"depth": "corners"}), by_hand=True)
            race = race.closed(colour for colour in fact.order if colour in self.drivers)
        before = (*self.races[:-1], self.race.closed()) if self.races else ()
        return replace(self, races=(*before, race), lined_up=())

    def _with_race(self, race: Race) -> Self:
        return replace(self, races=(*self.races[:-1], race))
