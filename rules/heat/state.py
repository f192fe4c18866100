"""A Heat table's races in order: their points, and how facts change them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, assert_never

from rules import log
from rules.colours import COLOURS, Colour
from rules.effects import Figure, Value
from rules.game import Driver, Game, Phase, Status
from rules.heat import facts, seasons
from rules.heat.board.track import Track
from rules.heat.fact_parts import Spot
from rules.heat.race.car import Car
from rules.heat.race.debts import Books
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.log import Entry
from rules.outcome import Outcome
from rules.refusal import Invalid

UNPLACED = len(COLOURS) + 1


@dataclass(frozen=True, kw_only=True)
class ChampionshipState(Game[HeatSettings]):
    races: tuple[Race, ...] = ()
    #: What each Legend adds to its top speed.
    boosts: Mapping[Colour, int] = field(default_factory=dict)

    @cached_property
    def race(self) -> Race:
        if not self.races:
            raise Invalid("not_started")
        return self.races[-1]

    @cached_property
    def phase(self) -> Phase:
        if self.ended:
            return "finished"
        if not self.races:
            return "lobby"
        return "between" if self.race.over else "racing"

    @property
    def parts(self) -> int:
        return len(self.races)

    @cached_property
    def debts(self) -> dict[Colour, int]:
        """The heat that is still owed in the latest race, which is 0 where it is only stress or a spin."""
        return {c: car.owes for race in self.races[-1:] for c, car in race.cars.items() if car.is_in_debt}

    def season_so_far(self, settings: HeatSettings) -> dict[int, Race]:
        races = enumerate(self.races, 1)
        return {
            at: race for at, race in races if race.settings.event and race.settings.season == settings.season
        }

    @cached_property
    def counted(self) -> dict[int, Race]:
        """The races that the standings add up, by number: a season's own, or else all of them."""
        return self.season_so_far(self.settings) if self.settings.season else dict(enumerate(self.races, 1))

    def season_to_come(self, settings: HeatSettings, next_track: Track | None = None) -> list[HeatSettings]:
        if not settings.season:
            return []
        raced = [race.settings for race in self.season_so_far(settings).values()]
        return seasons.to_come(settings, raced, self.random("season"), next_track)

    @cached_property
    def to_come(self) -> list[HeatSettings]:
        return self.season_to_come(self.settings)

    @property
    def upcoming(self) -> HeatSettings:
        """What the next race would have, before the app's draws."""
        return self.to_come[0] if self.to_come else self.settings

    @property
    def season_is_over(self) -> bool:
        return bool(
            self.settings.season and not self.to_come and all(race.over for race in self.counted.values())
        )

    @property
    def most_to_gain(self) -> int:
        """The points that one driver could still take in the season, from the races that have not started."""
        return sum(max(settings.points) for settings in self.to_come)

    @cached_property
    def champions(self) -> list[Colour]:
        """Who has the title, once nobody can catch them. A rival who draws level could win the tie."""
        if not (self.settings.season and any(self.standings.values())):
            return []
        if self.season_is_over:
            return [colour for colour, rank in self.standings.items() if rank == 1]
        leader, *rivals = self.standings
        latest = list(self.counted.values())[-1]
        unplaced = {colour for colour, car in latest.cars.items() if car.on_track}
        best_left = max(self.scale(latest)[sum(bool(car.rank) for car in latest.cars.values()) :], default=0)
        bests = (self.points[colour] + (colour in unplaced) * best_left for colour in rivals)
        return [leader] if self.points[leader] > max(bests, default=0) + self.most_to_gain else []

    def scale(self, race: Race) -> tuple[int, ...]:
        """The points for each place."""
        event = race.settings.event
        return race.points or (event.on_top_of(self.settings.points) if event else self.settings.points)

    def points_in(self, race: Race, colour: Colour) -> int:
        scale = self.scale(race)
        rank = race.cars[colour].rank if colour in race.cars else None
        return scale[rank - 1] if rank and rank <= len(scale) else 0

    @cached_property
    def points(self) -> dict[Colour, int]:
        return {
            colour: sum(self.points_in(race, colour) for race in self.counted.values())
            for colour in self.drivers
        }

    @cached_property
    def standings(self) -> dict[Colour, int | None]:
        """By points; a tie goes to the better place in the latest race."""
        scored = [race for race in self.counted.values() if any(car.rank for car in race.cars.values())]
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

    def outcomes(self) -> list[Outcome]:
        return [
            Outcome(
                number,
                number,
                race.settings.track.name,
                {colour: car.rank for colour, car in race.cars.items()},
                points={colour: self.points_in(race, colour) for colour in race.cars},
                did_not_start=race.never_moved,
            )
            for number, race in enumerate(self.races, 1)
            if race.over and any(car.rank for car in race.cars.values())
        ]

    def part_figures(self) -> Iterator[tuple[Figure, Value]]:
        for number, race in enumerate(self.races, 1):
            latest = number == len(self.races)
            for colour, car in race.cars.items():
                shown: dict[str, Value] = {"place": car.rank, "points": self.points_in(race, colour)}
                # Engines are filled afresh for each race, so an earlier one's debts lapse.
                shown |= {"status": car.status, "owes": car.owes if latest else 0}
                if latest and race.full:
                    shown |= {"space": car.spot.space, "lane": car.spot.lane, "gear": car.gear}
                elif latest and race.knows_space_of(colour):
                    shown |= {"space": car.spot.space}
                if latest:
                    shown |= {"engine": car.engine, "stress": car.stress, "sponsors": car.sponsors}
                    shown |= {"owes_stress": car.books.stress_owed, "owes_spins": len(car.books.spins_owed)}
                yield from ((Figure(colour, number, name), value) for name, value in shown.items())
        if self.phase == "racing":
            yield Figure(None, len(self.races), "full"), int(self.race.full)
        if self.phase == "racing" and self.race.full:
            yield Figure(None, len(self.races), "round"), self.race.round

    def car(self, colour: Colour) -> Car:
        """The car in the latest race, or as it waits for its first."""
        if self.races and colour in self.race.cars:
            return self.race.cars[colour]
        waiting = Car(Spot(0), Books(self.upcoming), status="retired" if self.races else "racing")
        return waiting.with_heat(0, "start", self.upcoming.starting_engine)

    def status(self, car: Colour) -> Status:
        """A driver who is back at the table is out of the race that they left, unless they enter it."""
        status = self.car(car).status
        return "left" if self.drivers[car].left else "retired" if status == "left" else status

    def may_enter(self, car: Colour) -> bool:
        """A driver who is back at the table can join the race that is running without them."""
        sits_out = self.phase == "racing" and (car not in self.race.cars or self.car(car).status == "left")
        return sits_out and not self.drivers[car].left

    def summary(self) -> dict[str, Any]:
        race = self.race if self.races else None
        return {
            "race": max(1, len(self.races)),
            "round": race.round if race else 1,
            "depth": (race.settings if race else self.upcoming).depth,
            "next": race.next if race else None,
            "order": list(race.order if race else self.next_order),
            "race_settings": race.settings.model_dump(mode="json") if race else None,
            "season": self._season_summary() if self.settings.season else None,
            "cars": {colour: self._car_summary(colour, race) for colour in self.drivers},
        }

    def _season_summary(self) -> dict[str, Any]:
        raced = [race.settings for race in self.counted.values()]
        shown = {"laps", "heat", "stress", "points", "press", "event"}
        calendar = [
            {"track": race.track.id, **race.model_dump(mode="json", include=shown)}
            for race in (*raced, *self.to_come)
        ]
        return {"calendar": calendar, "started": len(raced), "champions": self.champions}

    def _car_summary(self, colour: Colour, race: Race | None) -> dict[str, Any]:
        car, driver = self.car(colour), self.drivers[colour]
        placed = race is not None and colour in race.cars and race.knows_space_of(colour)
        return {
            "name": driver.name,
            "status": self.status(colour),
            "legend": driver.automatic,
            "gear": car.gear,
            "rank": car.rank,
            "space": car.spot.space if placed else None,
            "race_line": car.spot.lane == 0 if placed else None,
            "engine": car.engine,
            "stress": car.stress,
            "owes": car.owes,
            "owes_stress": car.books.stress_owed,
            "owes_spins": [finding.entry for finding in car.books.spins_owed],
            "sponsors": car.sponsors,
            "points": self.points[colour],
            "standing": self.standings[colour],
        }

    def apply(self, entry: Entry) -> Self:
        if isinstance(entry.fact, facts.Own):
            return self._after_own(entry, entry.fact)
        return super().apply(entry)._after_shared(entry)

    def _after_own(self, entry: Entry, fact: facts.Own) -> Self:
        match fact:
            case facts.RaceFact():
                at = min(fact.race, len(self.races)) - 1
                race = self.races[at].apply(entry.number, fact)
                return replace(self, races=(*self.races[:at], race, *self.races[at + 1 :]))
            case facts.RaceStarted() | facts.RaceScored():
                return self._opened(fact, entry.number)
            case facts.Reconfigured(rescore=None):
                return super().apply(entry)
            case facts.Reconfigured():
                kept = (None if fact.rescore else self.scale(race) for race in self.races)
                races = (replace(race, points=points) for race, points in zip(self.races, kept, strict=True))
                return replace(super().apply(entry), races=tuple(races))
            case facts.LegendAdded():
                game = self.with_driver(fact.car, Driver(fact.name, entry.number, automatic=True))
                return replace(game, boosts={**self.boosts, fact.car: fact.boost})._after_shared(entry)
            case _:
                assert_never(fact)

    def _after_shared(self, entry: Entry) -> Self:
        """What coming, going and the end of the night do to the latest race."""
        fact = entry.fact
        if isinstance(fact, log.Joined) and fact.under_way:
            return self._with_race(
                self.race.joined_by(fact.car, self.drivers[fact.car].automatic, entry.number)
            )
        if isinstance(fact, log.Left) and self.races:
            return self._with_race(self.race.without(fact.car, "left"))
        if isinstance(fact, log.Ended) and self.races:
            return self._with_race(self.race.closed())
        return self

    def _opened(self, fact: facts.RaceStarted | facts.RaceScored, entry: int) -> Self:
        settings = fact.settings
        named = (colour for colour in (*fact.order, *self.due_order) if colour and colour in self.drivers)
        legends = [colour for colour, driver in self.drivers.items() if driver.automatic]
        race = Race.on_the_grid(settings, dict.fromkeys(named), legends, entry)
        race = replace(race, points=None if settings.points == self.scale(race) else settings.points)
        if isinstance(fact, facts.RaceScored):
            race = race.scored(colour for colour in fact.order if colour is None or colour in self.drivers)
        before = (*self.races[:-1], self.race.closed()) if self.races else ()
        return replace(self, races=(*before, race), lined_up=())

    def _with_race(self, race: Race) -> Self:
        return replace(self, races=(*self.races[:-1], race))
