"""Ending a round or a race, and giving the cars their places."""

from collections.abc import Iterable
from dataclasses import replace

from rules.colours import Colour
from rules.game import Status
from rules.heat.race.race import Race
from rules.heat.race.turn_order import order_of_round


def end_complete_rounds(race: Race) -> Race:
    """End each round that no car is waiting in, and place the cars that finished in it."""
    while race.full and not race.waiting:
        if race.over:
            return give_places(race, unplaced_finishers(race))
        race = give_places(race, [c for c in unplaced_finishers(race) if race.cars[c].moved <= race.round])
        order = order_of_round(race.cars, race.round + 1)
        race = replace(race, round=race.round + 1, orders=(*race.orders, order))
    return race


def skip_to_round(race: Race, number: int) -> Race:
    """Begin a round, even if some cars have not moved in the ones before it."""
    cars = {colour: replace(car, moved=max(car.moved, number - 1)) for colour, car in race.cars.items()}
    return end_complete_rounds(replace(race, cars=cars))


def unplaced_finishers(race: Race) -> list[Colour]:
    """The cars that are over the line and have no place yet: by round, then distance, then race line."""
    home = {c: car for c, car in race.cars.items() if car.status == "finished" and car.rank is None}
    return sorted(home, key=lambda c: (max(home[c].moved, race.round), home[c].spot.lead))


def give_places(race: Race, colours: Iterable[Colour], place: int | None = None) -> Race:
    """Each car takes the next free place. Given a `place`, it takes that, and the cars behind move down."""
    for colour in colours:
        placed = {other: car for other, car in race.cars.items() if car.rank}
        rank = min(place or len(placed) + 1, len(placed) + 1)
        for other, car in placed.items():
            if car.rank and car.rank >= rank:
                race = race.with_car(other, replace(car, rank=car.rank + 1))
        race = race.with_car(colour, replace(race.cars[colour], status="finished", rank=rank))
    return race


def withdraw(race: Race, colour: Colour, status: Status) -> Race:
    """A car that is racing retires or goes home."""
    if colour not in race.cars or race.cars[colour].status != "racing":
        return race
    return end_complete_rounds(race.with_car(colour, replace(race.cars[colour], status=status)))


def spin_out(race: Race, colours: Iterable[Colour]) -> Race:
    """Retire cars that spun, in the event where a spin puts a car out.

    With corners only, the spin can be logged after the car's Finish. The cars behind it then move up.
    """
    for colour in colours:
        car = race.cars[colour]
        for other, behind in race.cars.items():
            if car.rank and behind.rank and behind.rank > car.rank:
                race = race.with_car(other, replace(behind, rank=behind.rank - 1))
        race = race.with_car(colour, replace(car, status="retired", rank=None, spun_out=True))
    return race


def end_now(race: Race, placed: Iterable[Colour] = ()) -> Race:
    """End the race. A car that is still racing takes the next place if it is in `placed`, or else retires."""
    still_racing = [colour for colour in placed if race.cars[colour].status == "racing"]
    ended = give_places(give_places(race, unplaced_finishers(race)), still_racing)
    for colour in ended.cars:
        ended = withdraw(ended, colour, "retired")
    return ended if race.over else replace(ended, before_early_end=race)


def score_by_hand(race: Race, order: Iterable[Colour | None]) -> Race:
    """Give a race that was played without the app its result. None leaves a place empty."""
    ranks = {colour: rank for rank, colour in enumerate(order, 1)}
    cars = {
        colour: replace(car, status="finished" if colour in ranks else "retired", rank=ranks.get(colour))
        for colour, car in race.cars.items()
    }
    settings = race.settings.model_copy(update={"depth": "corners"})
    return replace(race, settings=settings, cars=cars, by_hand=True, follows_legends=False)
