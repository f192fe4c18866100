"""The results of a Heat table: ranks, the season's title, and each race's places and figures."""

from collections.abc import Iterator

from rules.colours import COLOURS, Colour
from rules.effects import Figure, Value
from rules.heat.race.race import Race
from rules.heat.state import ChampionshipState
from rules.outcome import Outcome

UNPLACED = len(COLOURS) + 1


def ranks(state: ChampionshipState) -> dict[Colour, int | None]:
    """Every car's rank by points, best first. A tie goes to the better place in the latest race."""
    scored = [race for race in state.counted.values() if any(car.rank for car in race.cars.values())]
    places = {colour: car.rank for colour, car in scored[-1].cars.items()} if scored else {}
    scores = {c: (-state.points[c], places.get(c) or UNPLACED) for c in state.drivers}
    return {
        colour: 1 + sum(score < scores[colour] for score in scores.values()) if scored else None
        for colour in sorted(scores, key=scores.__getitem__)
    }


def next_grid(state: ChampionshipState) -> tuple[Colour, ...]:
    """The leader of the standings starts first."""
    return tuple(colour for colour in state.standings if not state.drivers[colour].left)


def season_is_over(state: ChampionshipState) -> bool:
    return bool(
        state.settings.season and not state.to_come and all(race.over for race in state.counted.values())
    )


def most_to_gain(state: ChampionshipState) -> int:
    """The points that one driver could still take in the season, from the races that have not started."""
    return sum(max(settings.points) for settings in state.to_come)


def champions(state: ChampionshipState) -> list[Colour]:
    """Who has the season's title, once nobody can catch them. A rival who draws level could win the tie."""
    if not (state.settings.season and any(state.standings.values())):
        return []
    if season_is_over(state):
        return [colour for colour, rank in state.standings.items() if rank == 1]
    leader, *rivals = state.standings
    latest = list(state.counted.values())[-1]
    unplaced = {colour for colour, car in latest.cars.items() if car.on_track}
    places_taken = sum(bool(car.rank) for car in latest.cars.values())
    best_left = max(state.points_by_place(latest)[places_taken:], default=0)
    bests = (state.points[colour] + (colour in unplaced) * best_left for colour in rivals)
    return [leader] if state.points[leader] > max(bests, default=0) + most_to_gain(state) else []


def final_places(state: ChampionshipState) -> list[tuple[Colour, int]]:
    over = (race for race in state.races if race.over)
    return [(colour, car.rank) for race in over for colour, car in race.cars.items() if car.rank]


def outcomes(state: ChampionshipState) -> list[Outcome]:
    return [
        Outcome(
            number,
            number,
            race.settings.track.name,
            {colour: car.rank for colour, car in race.cars.items()},
            points={colour: state.points_in(race, colour) for colour in race.cars},
            did_not_start=_never_moved(race),
        )
        for number, race in enumerate(state.races, 1)
        if race.over and any(car.rank for car in race.cars.values())
    ]


def _never_moved(race: Race) -> frozenset[Colour]:
    """The cars that had no turn in a full race. With corners only, the log does not show who drove."""
    cars = (race.before_early_end or race).cars
    idle = (colour for colour, car in cars.items() if not car.turns and car.status != "finished")
    return frozenset(idle if race.full else ())


def part_figures(state: ChampionshipState) -> Iterator[tuple[Figure, Value]]:
    for number, race in enumerate(state.races, 1):
        latest = number == len(state.races)
        for colour, car in race.cars.items():
            shown: dict[str, Value] = {"place": car.rank, "points": state.points_in(race, colour)}
            # Engines are filled afresh for each race, so the debts of an earlier race are dropped.
            shown |= {"status": car.status, "owes": car.owes if latest else 0}
            if latest and race.full:
                shown |= {"space": car.spot.space, "lane": car.spot.lane, "gear": car.gear}
            elif latest and race.knows_space_of(colour):
                shown |= {"space": car.spot.space}
            if latest:
                history = car.engine_history
                shown |= {"engine": car.gauge, "stress": car.stress, "sponsors": car.sponsors}
                shown |= {"owes_stress": history.stress_owed, "owes_spins": len(history.spins_owed)}
                # With no engine to show it, a changed payment would look like no change.
                shown |= {"paid": history.paid_at_corners} if car.gauge is None else {}
            yield from ((Figure(colour, number, name), value) for name, value in shown.items())
    if state.phase == "racing":
        yield Figure(None, len(state.races), "full"), int(state.race.full)
    if state.phase == "racing" and state.race.full:
        yield Figure(None, len(state.races), "round"), state.race.round
        yield Figure(None, len(state.races), "awaits_reveal"), int(state.race.awaits_reveal)
