"""How facts change one race. The entry point is `apply`, and nothing here refuses."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import assert_never

from rules.colours import Colour
from rules.heat import facts
from rules.heat.fact_parts import LegendRoundMove, Spot
from rules.heat.race import finishing
from rules.heat.race.car import Car, LatestMove
from rules.heat.race.debts import EngineHistory
from rules.heat.race.race import Race
from rules.heat.race.turn_order import order_of_round
from rules.heat.settings import HeatSettings

RECENT_PAYMENTS = 6


def apply(race: Race, entry: int, fact: facts.OfARace) -> Race:
    match fact:
        case facts.Entered():
            return join(race, fact.car, fact.is_legend, entry)
        case facts.CarRaceFact():
            return _apply_even_if_late(race, entry, fact) if fact.car in race.cars else race
        case facts.RaceEnded():
            placed = (colour for colour in fact.order if colour in race.cars)
            ended = finishing.end_now(_forget_last_entries(race), placed)
            return replace(ended, placed_as_stood=race.full or bool(fact.order))
        case facts.DroppedToCorners():
            race = _forget_last_entries(race)
            if race.full:
                race = replace(_drop_to_corners(race), follows_legends=fact.follows_legends)
            return race if fact.engines and race.settings.engines else without_engines(race)
        case facts.Revealed():
            # The last round's moves have been made on the board by now.
            is_new = race.awaits_reveal and fact.round == race.round
            instructions = () if is_new else race.instructions
            return replace(race, revealed=max(race.revealed, fact.round), instructions=instructions)
        case facts.CornerChecked():
            return replace(race, payments=(entry, *race.payments)[:RECENT_PAYMENTS])
        case facts.LegendsMoved():
            return _move_legends(race, fact)
        case facts.BoardMatched():
            return _match_board(_forget_last_entries(race), entry, fact)
        case _:
            assert_never(fact)


def on_the_grid(
    settings: HeatSettings, order: Iterable[Colour], legends: Collection[Colour], entry: int
) -> Race:
    race = Race(settings, {}, orders=((),), follows_legends=settings.track.has_legend_lines)
    for colour in order:
        race = join(race, colour, colour in legends, entry)
    return replace(race, starters=len(race.cars))


def join(race: Race, colour: Colour, is_legend: bool, entry: int) -> Race:
    """A car takes the first free spot on the grid, and moves last in this round."""
    spot = race.spaces.arrival(next(at for at in count(0, -1) if race.spaces.has_room(at, ())), ())
    rounds_over = race.round - 1
    car = Car(spot, EngineHistory(race.settings), moved=rounds_over, driven=rounds_over, is_legend=is_legend)
    car = replace(car, engines_off=not race.settings.follows_engines)
    race = race.with_car(colour, car.with_heat(entry, "start", race.settings.starting_engine))
    return replace(race, orders=(*race.orders[:-1], (*(c for c in race.order if c != colour), colour)))


def without_engines(race: Race) -> Race:
    """The race with engines switched off. A full race follows them until it drops to corners only."""
    cars = {colour: replace(car, engines_off=not race.full) for colour, car in race.cars.items()}
    return replace(race, settings=race.settings.model_copy(update={"engines": False}), cars=cars)


def _forget_last_entries(race: Race) -> Race:
    """After an entry for the whole race, no car's own entry is its latest any more."""
    return replace(race, cars={colour: replace(car, last_entry=None) for colour, car in race.cars.items()})


def _apply_even_if_late(race: Race, entry: int, fact: facts.OfACar) -> Race:
    """If an early end cut this car off, apply the fact to the race before that end, and end it again."""
    marked = race.with_car(fact.car, replace(race.cars[fact.car], last_entry=entry))
    if race.before_early_end is None:
        return finishing.end_complete_rounds(_apply_to_car(marked, entry, fact))
    earlier = apply(race.before_early_end, entry, fact)
    if race.as_raced_by(fact.car) is race or isinstance(fact, facts.Corrected | facts.Settled):
        applied = finishing.end_complete_rounds(_apply_to_car(marked, entry, fact))
        return replace(applied, before_early_end=earlier)
    ended = finishing.end_now(earlier, earlier.order_if_ended_now if race.placed_as_stood else ())
    return replace(ended, points=race.points, placed_as_stood=race.placed_as_stood)


def _apply_to_car(race: Race, entry: int, fact: facts.OfACar) -> Race:
    colour, car = fact.car, race.cars[fact.car]
    match fact:
        case facts.Move():
            return _move(race, entry, fact)
        case facts.EngineTapped() | facts.LoadPicked() | facts.Settled():
            return race.with_car(colour, car.after_engine_fact(entry, fact))
        case facts.LegendBlocked():
            return _put_legends_back(race, fact.moves)
        case facts.Corrected():
            return _correct(race, entry, fact)
        case facts.Finished():
            if car.spun_out or (fact.repeats and car.rank):
                return race
            race = race.with_car(colour, replace(car, ended_by=entry))
            race = finishing.give_places(race, [c for c in fact.behind if c in race.legends.unplaced])
            return finishing.give_places(race, [colour], fact.place)
        case facts.Retired():
            return finishing.withdraw(race.with_car(colour, replace(car, ended_by=entry)), colour, "retired")
        case _:
            assert_never(fact)


def _move(before: Race, entry: int, move: facts.Move) -> Race:
    """A driver's turn, a skip, or a Legend's move in a full race."""
    race = finishing.skip_to_round(before, move.round) if move.forced else before
    finish = race.settings.finish
    car = race.cars[move.car]
    if move.round:
        car = _with_round_played(car, entry, move, race.round)
    if isinstance(move, facts.Turned):
        car = car.after_engine_fact(entry, move)
        payments = (entry, *race.payments)[:RECENT_PAYMENTS] if move.bills else race.payments
        race = replace(race, payments=payments, instructions=race.instructions if move.blind else ())
    if move.spot:
        car = car.standing_on(move.spot, finish)
    if isinstance(move, facts.LegendMoved) and move.spot:
        race = replace(race, instructions=(*race.instructions, move))
    race = race.with_car(move.car, car)
    for shift in (shift for shift in move.displaced if shift.car in race.cars):
        race = race.with_car(shift.car, race.cars[shift.car].displaced(entry, shift, finish))
    if race.settings.special == "spin_out":
        spun = [move.car] if isinstance(move, facts.Turned) and move.spun_at else []
        spun += [shift.car for shift in move.displaced if shift.spun_at and shift.car in race.cars]
        race = finishing.spin_out(race, spun)
    if not move.round:
        return race
    race = _clear_spot_for(race, move.car, from_round=move.round)
    # A turn that replaces a skip still decides the order of a round that nobody has begun.
    skipped = before.cars[move.car].driven < move.round <= before.cars[move.car].moved < race.round
    if skipped and all(other.moved < race.round for other in race.cars.values()):
        return replace(race, orders=(*race.orders[:-1], order_of_round(race.cars, race.round)))
    return race


def _with_round_played(car: Car, entry: int, move: facts.Move, race_round: int) -> Car:
    origins = (origin for origin in (*car.origins, (move.round, car.spot)) if origin[0] > race_round)
    latest = LatestMove(entry, move, replace(car, latest_move=None)) if car.moved < move.round else None
    return replace(
        car,
        moved=max(car.moved, move.round),
        driven=car.driven if isinstance(move, facts.Skipped) else move.round,
        origins=tuple(origins),
        latest_move=latest,
    )


def _correct(race: Race, entry: int, shown: facts.Corrected) -> Race:
    colour, car = shown.car, race.cars[shown.car].after_engine_fact(entry, shown)
    if shown.spot and car.is_legend and not race.full:
        return _clear_spot_for_legend(race.with_car(colour, replace(car, spot=shown.spot)), colour)
    if shown.spot:
        car = car.standing_on(shown.spot, race.settings.finish)
        return _clear_spot_for(race.with_car(colour, car), colour)
    return race.with_car(colour, car)


def _clear_spot_for(race: Race, colour: Colour, from_round: int = 0) -> Race:
    """Move aside any car that shares this car's spot because it was logged first, though it moved later."""
    spot = race.cars[colour].spot
    for other in race.spaces.standing_on(spot.space, [colour]):
        car = race.cars[other]
        if car.spot.lane == spot.lane and car.moved >= from_round:
            beside = Spot(car.spot.space, race.spaces.arrival(spot.space, [other]).lane)
            race = race.with_car(other, replace(car, spot=beside))
    return race


def _clear_spot_for_legend(race: Race, colour: Colour) -> Race:
    """With corners only, a Legend that shares this Legend's spot takes the other spot on that space."""
    spot, legends = race.cars[colour].spot, race.legends.unplaced
    for other in race.spaces.standing_on(spot.space, [colour]):
        if other in legends and (car := race.cars[other]).spot.lane == spot.lane:
            race = race.with_car(other, replace(car, spot=Spot(car.spot.space, int(not spot.lane))))
    return race


def _move_legends(race: Race, fact: facts.LegendsMoved) -> Race:
    """With corners only, all the Legends move at once."""
    moves = tuple(move for move in fact.moves if move.car in race.cars)
    for move in moves:
        car = race.cars[move.car]
        car = replace(car, spot=move.spot, moved=fact.round, driven=fact.round, latest_move=None)
        race = race.with_car(move.car, car)
    return replace(race, round=max(race.round, fact.round + 1), legend_round_moves=moves)


def _put_legends_back(race: Race, moves: Iterable[LegendRoundMove]) -> Race:
    moved = {
        move.car: replace(race.cars[move.car], spot=move.spot) for move in moves if move.car in race.cars
    }
    return replace(race, cars={**race.cars, **moved})


def _drop_to_corners(race: Race) -> Race:
    race, track = finishing.give_places(race, finishing.unplaced_finishers(race)), race.settings.track
    cars = {c: replace(car, next_corner=track.printed(car.spot.space).corner) for c, car in race.cars.items()}
    settings = race.settings.model_copy(update={"depth": "corners"})
    return replace(race, settings=settings, cars=cars, instructions=())


def _match_board(before: Race, entry: int, board: facts.BoardMatched) -> Race:
    """Put every car where the real board shows it, and go on as a full race from a fresh round."""
    settings = before.settings.model_copy(update={"depth": "full", "engines": True})
    race = replace(before, settings=settings, instructions=(), legend_round_moves=())
    # A Legend that was past the flag before the latest round is ahead, however far the others have gone.
    home = {shown.car for shown in board.cars if shown.spot.space > settings.finish}
    ahead = (c for c in before.legends.home if c in home and before.cars[c].moved < before.round - 1)
    race = replace(finishing.give_places(race, ahead), round=min(before.round, max(1, board.round - 1)))
    for shown in board.cars:
        if car := race.cars.get(shown.car):
            corrected = facts.Corrected(
                car=shown.car, race=board.race, spot=shown.spot, gear=shown.gear, engine=shown.engine
            )
            car = replace(car, engines_off=False).after_engine_fact(entry, corrected)
            car = replace(car, driven=board.round - 1, latest_move=None)
            race = race.with_car(shown.car, car.standing_on(shown.spot, settings.finish))
    return finishing.skip_to_round(race, board.round)
