"""The state of a Heat table: its races in order, and the basic questions about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules.colours import Colour
from rules.game import Game, Phase, Status
from rules.heat import seasons
from rules.heat.board.track import Track
from rules.heat.fact_parts import Spot
from rules.heat.race.car import Car
from rules.heat.race.debts import EngineHistory
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from rules.refusal import Invalid


@dataclass(frozen=True, kw_only=True)
class ChampionshipState(Game[HeatSettings]):
    races: tuple[Race, ...] = ()
    #: What each Legend adds to its top speed. Every Legend is in here, and no other car.
    boosts: Mapping[Colour, int] = field(default_factory=dict)

    @cached_property
    def race(self) -> Race:
        """The latest race, which may be over."""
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

    def car(self, colour: Colour) -> Car:
        """The car in the latest race, or as it waits for its first."""
        if self.races and colour in self.race.cars:
            return self.race.cars[colour]
        waiting = Car(Spot(0), EngineHistory(self.upcoming), status="retired" if self.races else "racing")
        waiting = replace(waiting, engines_off=not self.upcoming.follows_engines)
        return waiting.with_heat(0, "start", self.upcoming.starting_engine)

    def status(self, car: Colour) -> Status:
        """A driver who went home and came back counts as retired, until they enter the race again."""
        status = self.car(car).status
        return "left" if self.drivers[car].left else "retired" if status == "left" else status

    def may_enter(self, car: Colour) -> bool:
        """A driver who is back at the table can join the race that is running without them."""
        sits_out = self.phase == "racing" and (car not in self.race.cars or self.car(car).status == "left")
        return sits_out and not self.drivers[car].left

    @cached_property
    def debts(self) -> dict[Colour, int]:
        """The heat that each car in debt owes in the latest race. It is 0 for only stress or a spin."""
        return {c: car.owes for race in self.races[-1:] for c, car in race.cars.items() if car.is_in_debt}

    @cached_property
    def counted(self) -> dict[int, Race]:
        """The races that the standings add up, by number: a season's own, or else all of them."""
        if self.settings.season:
            return seasons.so_far(self.settings, self.races)
        return dict(enumerate(self.races, 1))

    def season_to_come(self, settings: HeatSettings, next_track: Track | None = None) -> list[HeatSettings]:
        """The races that the season would have left, if the table had these settings."""
        if not settings.season:
            return []
        raced = [race.settings for race in seasons.so_far(settings, self.races).values()]
        return seasons.to_come(settings, raced, self.random("season"), next_track)

    @cached_property
    def to_come(self) -> list[HeatSettings]:
        """The settings of each race that the table's season has left."""
        return self.season_to_come(self.settings)

    @property
    def upcoming(self) -> HeatSettings:
        """The settings of the next race, before the app draws its weather and road tokens."""
        return self.to_come[0] if self.to_come else self.settings

    def points_by_place(self, race: Race) -> tuple[int, ...]:
        event = race.settings.event
        return race.points or (event.on_top_of(self.settings.points) if event else self.settings.points)

    def points_in(self, race: Race, colour: Colour) -> int:
        points = self.points_by_place(race)
        rank = race.cars[colour].rank if colour in race.cars else None
        return points[rank - 1] if rank and rank <= len(points) else 0

    @cached_property
    def points(self) -> dict[Colour, int]:
        """Each car's total over the races that count."""
        return {
            colour: sum(self.points_in(race, colour) for race in self.counted.values())
            for colour in self.drivers
        }

    def with_latest_race(self, race: Race) -> Self:
        return replace(self, races=(*self.races[:-1], race))
