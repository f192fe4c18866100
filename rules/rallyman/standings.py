"""A rally's results: final places, its outcome for a club, route times, and what a correction can change."""

from collections.abc import Iterator
from dataclasses import replace

from rules.colours import Colour
from rules.effects import Figure, Value
from rules.names import comparable_route
from rules.outcome import Drive, Outcome
from rules.rallyman.pace_notes import dirt_in, notes_of
from rules.rallyman.stage.classification import Row, classify
from rules.rallyman.state import RallyState
from rules.rallyman.tyres_and_weather import weather_in
from rules.solo import SoloResult


def stage_result(rally: RallyState) -> dict[Colour, Row]:
    """The classification of the latest stage alone."""
    return classify(rally.order, rally.stages[-1:], rally.settings.penalty)


def lacks_a_time(rally: RallyState, car: Colour) -> bool:
    """Whether a car has no time for a stage that counts, so its total cannot be compared with the others'."""
    times = zip(rally.overall[car].times, rally.stages, strict=False)
    return any(time is None and not stage.void for time, stage in times)


def final_places(rally: RallyState) -> list[tuple[Colour, int]]:
    return [(car, rank) for car, rank in rally.standings.items() if rank and rally.phase == "finished"]


def outcomes(rally: RallyState) -> list[Outcome]:
    """A whole rally is one outcome, once it is over."""
    started = [car for car, _rank in final_places(rally) if any(car in stage.runs for stage in rally.stages)]
    totals = {car: rally.overall[car].total for car in started if not lacks_a_time(rally, car)}
    ranks = {car: rally.standings[car] if car in totals else None for car in started}
    title, routes = rally.settings.title, tuple(route_times(rally))
    outcome = Outcome(1, rally.parts, title, ranks, seconds=totals, routes=routes, box=rally.box)
    runs = [(car, run) for stage in rally.stages for car, run in stage.runs.items()]
    drove = {car for car, run in runs if run.pile or run.status == "finished"}
    return [replace(outcome, did_not_start=frozenset(started) - drove)] if started else []


def drive(rally: RallyState, car: Colour) -> Drive:
    """A car's own stage times, up to the first stage that it has not ended."""
    stages = []
    for stage in rally.stages:
        run = stage.runs.get(car)
        if run is None or stage.void or not (run.status == "finished" or run.scores_as_retired):
            break
        stages.append((run.time, run.scores_as_retired))
    is_over = len(stages) == len(rally.settings.stages) or rally.is_out(car) or rally.phase == "finished"
    return Drive(tuple(stages), is_over)


def route_times(rally: RallyState) -> list[tuple[str, Colour, int]]:
    """The route, car and seconds of each run that was finished on a named route."""
    edition = f" ({rally.settings.box.mark})" if rally.settings.box.mark else ""
    return [(route + edition, car, seconds) for route, car, seconds, _cars in _timed_runs(rally)]


def solo_results(rally: RallyState) -> list[SoloResult]:
    """The times on named routes, in the stages that had only one car."""
    return [
        SoloResult(car, comparable_route(route), route, rally.settings.box.mark, seconds)
        for route, car, seconds, cars in _timed_runs(rally)
        if cars == 1
    ]


def _timed_runs(rally: RallyState) -> Iterator[tuple[str, Colour, int, int]]:
    """The route, car and seconds of each finished run on a named route, and how many cars its stage had."""
    for plan, stage in zip(rally.settings.stages, rally.stages, strict=False):
        for car, run in stage.runs.items():
            if plan.route and run.status == "finished" and run.time > 0:
                yield plan.route, car, run.time, len(stage.runs)


def part_figures(rally: RallyState) -> Iterator[tuple[Figure, Value]]:
    """The figures that are compared before and after a correction. Their names are stored in the log."""
    for number, stage in enumerate(rally.stages, 1):
        for car, run in stage.runs.items():
            time = rally.classification[car].times[number - 1]
            figures: dict[str, Value] = {"time": time, "status": run.status}
            if number == rally.stage:
                figures |= {"gear": 0 if run.stopped else run.gear} if run.status == "racing" else {}
                figures |= {"damage": run.damage, "flats": run.flats}
                figures |= {"lost_coast": run.lost_coast, "lost_brake": run.lost_brake}
            yield from ((Figure(car, number, name), value) for name, value in figures.items())
    for number in range(1, len(rally.settings.stages) + 1):
        yield Figure(None, number, "corners"), len(notes_of(rally, number))
        yield Figure(None, number, "dirt"), sum(dirt_in(rally, number).values())
    if rally.stages and rally.settings.has("weather"):
        yield Figure(None, rally.stage, "wet"), int(weather_in(rally) == "wet")
