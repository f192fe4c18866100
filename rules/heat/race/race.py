"""One race, and how facts change it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import assert_never

from rules.colours import Colour
from rules.game import Status
from rules.heat import facts
from rules.heat.fact_parts import Spot, Stride
from rules.heat.race.car import Car, LatestMove
from rules.heat.race.debts import Books
from rules.heat.race.positions import Positions
from rules.heat.settings import HeatSettings

RECENT_PAYMENTS = 6


@dataclass(frozen=True)
class Race(Positions):
    #: Its own points for each place, where they differ from the table's.
    points: tuple[int, ...] | None = None
    #: The entries of the latest corner payments, newest first.
    payments: tuple[int, ...] = ()
    #: The Legends' moves since a driver last moved.
    instructions: tuple[facts.LegendMoved, ...] = ()
    #: With corners only, how the Legends moved in their latest round.
    strides: tuple[Stride, ...] = ()
    by_hand: bool = False
    #: The race as it would stand had it not been cut short, for the taps that were still on their way.
    uncut: Race | None = None
    #: When it was cut short, the cars still out were placed as they stood.
    placed_as_stood: bool = False

    @classmethod
    def on_the_grid(
        cls, settings: HeatSettings, order: Iterable[Colour], legends: Collection[Colour], entry: int
    ) -> Race:
        race = cls(settings, {}, orders=((),), follows_legends=settings.track.has_legend_lines)
        for colour in order:
            race = race.joined_by(colour, colour in legends, entry)
        return replace(race, starters=len(race.cars))

    @property
    def latest(self) -> int:
        """The latest entry that a car has logged in this race."""
        moves = (car.went.entry for car in self.cars.values() if car.went)
        return max(
            (*moves, *(s.entry for car in self.cars.values() for s in car.books.steps[-1:])), default=0
        )

    @property
    def legends_to_move(self) -> list[facts.LegendMoved]:
        """Each Legend's latest move, as one that has moved twice needs putting in only one place."""
        return list({move.car: move for move in self.instructions}.values())

    @property
    def legends_as_they_moved(self) -> list[Colour]:
        """With corners only, in the order of their latest round, and then any that had no part in it."""
        return list(dict.fromkeys([*(s.car for s in self.strides if s.car in self.legends), *self.legends]))

    def joined_by(self, colour: Colour, is_legend: bool, entry: int) -> Race:
        spot = self.arrival(next(at for at in count(0, -1) if self.has_room(at, ())), ())
        car = Car(
            spot, Books(self.settings), moved=self.round - 1, driven=self.round - 1, is_legend=is_legend
        )
        race = self._with(colour, car.with_heat(entry, "start", self.settings.starting_engine))
        return replace(race, orders=(*self.orders[:-1], (*(c for c in self.order if c != colour), colour)))

    def without(self, colour: Colour, status: Status) -> Race:
        if colour not in self.cars or self.cars[colour].status != "racing":
            return self
        return self._with(colour, replace(self.cars[colour], status=status))._moved_on()

    def closed(self, placed: Iterable[Colour] = ()) -> Race:
        """The race ends now. Cars still out take the next places if they are in `placed`, or retire."""
        out = [colour for colour in placed if self.cars[colour].status == "racing"]
        race = self._ranked(self._finishers())._ranked(out)
        for colour in race.cars:
            race = race.without(colour, "retired")
        return race if self.over else replace(race, uncut=self)

    def scored(self, places: Iterable[Colour | None]) -> Race:
        """The result of a race that was played without the app."""
        ranks = {colour: rank for rank, colour in enumerate(places, 1)}
        cars = {
            colour: replace(car, status="finished" if colour in ranks else "retired", rank=ranks.get(colour))
            for colour, car in self.cars.items()
        }
        settings = self.settings.model_copy(update={"depth": "corners"})
        return replace(self, settings=settings, cars=cars, by_hand=True, follows_legends=False)

    @property
    def never_moved(self) -> frozenset[Colour]:
        """The cars that had no turn in a full race. Corners alone do not show who drove."""
        cars = self.uncut.cars if self.uncut else self.cars
        idle = (colour for colour, car in cars.items() if not car.turns and car.status != "finished")
        return frozenset(idle if self.full else ())

    def as_raced_by(self, colour: Colour) -> Race:
        """A car that the end of the race cut off can still log what it did before."""
        cut_off = self.uncut and colour in self.uncut.cars and self.uncut.cars[colour].status == "racing"
        return self.uncut if self.uncut and cut_off else self

    def apply(self, entry: int, fact: facts.OfARace) -> Race:
        match fact:
            case facts.Entered():
                return self.joined_by(fact.car, fact.is_legend, entry)
            case facts.CarRaceFact():
                return self._after_any_car(entry, fact) if fact.car in self.cars else self
            case facts.RaceEnded():
                race = self._past_undoing().closed(colour for colour in fact.order if colour in self.cars)
                return replace(race, placed_as_stood=self.full or bool(fact.order))
            case facts.DroppedToCorners():
                return replace(self._past_undoing()._dropped(), follows_legends=fact.follows_legends)
            case facts.LegendsMoved():
                return self._after_the_legends(fact)
            case facts.BoardMatched():
                return self._past_undoing()._matched(entry, fact)
            case _:
                assert_never(fact)

    def _after_any_car(self, entry: int, fact: facts.OfACar) -> Race:
        """A race that was cut short is cut again, after a late entry of a car that was still out."""
        race = self._with(fact.car, replace(self.cars[fact.car], last_entry=entry))
        if self.uncut is None:
            return race._after_car(entry, fact)._moved_on()
        uncut = self.uncut.apply(entry, fact)
        if self.as_raced_by(fact.car) is self or isinstance(fact, facts.Corrected | facts.Settled):
            return replace(race._after_car(entry, fact)._moved_on(), uncut=uncut)
        closed = uncut.closed(uncut.still_out if self.placed_as_stood else ())
        return replace(closed, points=self.points, placed_as_stood=self.placed_as_stood)

    def _past_undoing(self) -> Race:
        """An entry for the whole table becomes every car's latest."""
        return replace(
            self, cars={colour: replace(car, last_entry=None) for colour, car in self.cars.items()}
        )

    def _after_car(self, entry: int, fact: facts.OfACar) -> Race:
        car = self.cars[fact.car]
        match fact:
            case facts.Move():
                return self._after_move(entry, fact)
            case facts.EngineTapped() | facts.LoadPicked() | facts.Settled():
                car = car.booked(entry, fact)
            case facts.LegendBlocked():
                return self._with_legends_on(fact.moves)
            case facts.Corrected():
                car = car.booked(entry, fact)
                if fact.spot and car.is_legend and not self.full:
                    return self._with(fact.car, replace(car, spot=fact.spot))._with_room_beside(fact.car)
                if fact.spot:
                    car = car.standing_on(fact.spot, self.settings.finish)
                    return self._with(fact.car, car)._given_its_spot(fact.car)
            case facts.Finished():
                if car.spun_out or (fact.repeats and car.rank):
                    return self
                return self._with(fact.car, replace(car, ended_by=entry))._ranked([fact.car], fact.place)
            case facts.Retired():
                return self._with(fact.car, replace(car, ended_by=entry)).without(fact.car, "retired")
            case _:
                assert_never(fact)
        return self._with(fact.car, car)

    def _after_move(self, entry: int, move: facts.Move) -> Race:
        race = self._caught_up_to(move.round) if move.forced else self
        car = race.cars[move.car]
        if move.round:
            origins = (origin for origin in (*car.origins, (move.round, car.spot)) if origin[0] > race.round)
            car = replace(
                car,
                moved=max(car.moved, move.round),
                driven=car.driven if isinstance(move, facts.Skipped) else move.round,
                origins=tuple(origins),
                went=LatestMove(entry, move, replace(car, went=None)) if car.moved < move.round else None,
            )
        if isinstance(move, facts.Turned):
            car = car.booked(entry, move)
            payments = (entry, *race.payments)[:RECENT_PAYMENTS] if move.bills else race.payments
            race = replace(race, payments=payments, instructions=race.instructions if move.blind else ())
        if move.spot:
            car = car.standing_on(move.spot, self.settings.finish)
        if isinstance(move, facts.LegendMoved) and move.spot:
            race = replace(race, instructions=(*race.instructions, move))
        race = race._with(move.car, car)
        for shift in (shift for shift in move.displaced if shift.car in race.cars):
            race = race._with(shift.car, race.cars[shift.car].displaced(entry, shift, self.settings.finish))
        if self.settings.special == "spin_out":
            spun = [move.car] if isinstance(move, facts.Turned) and move.spun_at else []
            race = race._put_out(
                [*spun, *(s.car for s in move.displaced if s.spun_at and s.car in race.cars)]
            )
        if not move.round:
            return race
        race = race._given_its_spot(move.car, from_round=move.round)
        # A turn that replaces a skip still decides the order of a round that nobody has begun.
        skipped = self.cars[move.car].driven < move.round <= self.cars[move.car].moved < race.round
        if skipped and all(other.moved < race.round for other in race.cars.values()):
            return replace(race, orders=(*race.orders[:-1], race._order_for(race.round)))
        return race

    def _put_out(self, colours: Iterable[Colour]) -> Race:
        """With corners only, the spin can be logged after the flag, and those behind then move up."""
        race = self
        for colour in colours:
            car = race.cars[colour]
            for other, behind in race.cars.items():
                if car.rank and behind.rank and behind.rank > car.rank:
                    race = race._with(other, replace(behind, rank=behind.rank - 1))
            race = race._with(colour, replace(car, status="retired", rank=None, spun_out=True))
        return race

    def _with_legends_on(self, moves: Iterable[Stride]) -> Race:
        moved = {
            move.car: replace(self.cars[move.car], spot=move.spot) for move in moves if move.car in self.cars
        }
        return replace(self, cars={**self.cars, **moved})

    def _with_room_beside(self, colour: Colour) -> Race:
        """With corners only, a Legend that has this one's spot takes the other on that space."""
        race, spot = self, self.cars[colour].spot
        for other in self.standing_on(spot.space, [colour]):
            if other in self.legends and (car := self.cars[other]).spot.lane == spot.lane:
                race = race._with(other, replace(car, spot=Spot(car.spot.space, int(not spot.lane))))
        return race

    def _after_the_legends(self, fact: facts.LegendsMoved) -> Race:
        race, strides = self, tuple(move for move in fact.moves if move.car in self.cars)
        for move in strides:
            car = replace(self.cars[move.car], spot=move.spot, moved=fact.round, driven=fact.round, went=None)
            race = race._with(move.car, car)
        return replace(race, round=max(self.round, fact.round + 1), strides=strides)

    def _given_its_spot(self, colour: Colour, from_round: int = 0) -> Race:
        """A car that was logged first but moved later gives up the spot that this one has."""
        race, spot = self, self.cars[colour].spot
        for other in self.standing_on(spot.space, [colour]):
            car = self.cars[other]
            if car.spot.lane == spot.lane and car.moved >= from_round:
                beside = Spot(car.spot.space, race.arrival(spot.space, [other]).lane)
                race = race._with(other, replace(car, spot=beside))
        return race

    def _dropped(self) -> Race:
        race = self._ranked(self._finishers())
        track = self.settings.track
        cars = {
            c: replace(car, next_corner=track.printed(car.spot.space).corner) for c, car in race.cars.items()
        }
        settings = self.settings.model_copy(update={"depth": "corners"})
        return replace(race, settings=settings, cars=cars, instructions=())

    def _matched(self, entry: int, board: facts.BoardMatched) -> Race:
        race = replace(
            self, settings=self.settings.model_copy(update={"depth": "full"}), instructions=(), strides=()
        )
        # A Legend that was past the flag before the latest round is ahead, however far the others have gone.
        home = {placed.car for placed in board.cars if placed.spot.space > self.settings.finish}
        race = race._ranked(c for c in self.legends_home if c in home and self.cars[c].moved < self.round - 1)
        race = replace(race, round=min(self.round, max(1, board.round - 1)))
        for placed in board.cars:
            if car := race.cars.get(placed.car):
                shown = facts.Corrected(
                    car=placed.car, race=board.race, spot=placed.spot, gear=placed.gear, engine=placed.engine
                )
                car = replace(car.booked(entry, shown), driven=board.round - 1, went=None)
                race = race._with(placed.car, car.standing_on(placed.spot, self.settings.finish))
        return race._caught_up_to(board.round)

    def _caught_up_to(self, number: int) -> Race:
        """Open a round, whoever has not moved in the ones before."""
        cars = {colour: replace(car, moved=max(car.moved, number - 1)) for colour, car in self.cars.items()}
        return replace(self, cars=cars)._moved_on()

    def _moved_on(self) -> Race:
        """End each round that no car is waiting in."""
        race = self
        while race.full and not race.waiting:
            if race.over:
                return race._ranked(race._finishers())
            race = race._ranked(c for c in race._finishers() if race.cars[c].moved <= race.round)
            race = replace(race, round=race.round + 1, orders=(*race.orders, race._order_for(race.round + 1)))
        return race

    def _finishers(self) -> list[Colour]:
        """Cars over the line and not yet ranked: by round, then distance, then race line."""
        home = {c: car for c, car in self.cars.items() if car.status == "finished" and car.rank is None}
        return sorted(home, key=lambda c: (max(home[c].moved, self.round), home[c].spot.lead))

    def _ranked(self, colours: Iterable[Colour], place: int | None = None) -> Race:
        """Each takes the next place, or else `place`, and those from there on move down."""
        race = self
        for colour in colours:
            ranked = {other: car for other, car in race.cars.items() if car.rank}
            rank = min(place or len(ranked) + 1, len(ranked) + 1)
            for other, car in ranked.items():
                if car.rank and car.rank >= rank:
                    race = race._with(other, replace(car, rank=car.rank + 1))
            race = race._with(colour, replace(race.cars[colour], status="finished", rank=rank))
        return race
