"""Checking a reading against the sheet's own totals and ranks, and for places that make no sense."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise

from heavy.spreadsheet import cells
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.races import DriverResult, Race
from heavy.spreadsheet.starts import StatedValue
from rules.clock import clock
from rules.club.stored import Points, rounded_points
from rules.names import normalised

Scale = Sequence[Points]
#: Formula 1's points scales from 2010, 2003 and 1991, which many leagues borrow.
BORROWED_SCALES = ((25, 18, 15, 12, 10, 8, 6, 4, 2, 1), (10, 8, 6, 5, 4, 3, 2, 1), (10, 6, 4, 3, 2, 1))
#: Each driver's results, by normalised name.
ResultsByDriver = dict[str, list[tuple[Race, DriverResult]]]


@dataclass
class Comparison:
    """The reading's totals and order beside the sheet's own."""

    #: Whether each of the sheet's totals and ranks fits, by its line and column.
    fits: dict[tuple[int, int], bool] = field(default_factory=dict)
    totals: int = 0
    ranks: int = 0
    #: Each is (name, the sheet's total, the reading's total).
    wrong_totals: list[tuple[str, str, str]] = field(default_factory=list)
    #: Each is (the driver whom the sheet has ahead, the driver whom the reading has ahead).
    wrong_ranks: list[tuple[str, str]] = field(default_factory=list)
    scale: Scale = ()
    #: The totals fit when only this many results count.
    best: int | None = None

    @property
    def is_confirmed(self) -> bool:
        return bool(self.totals) and not self.differs

    @property
    def differs(self) -> bool:
        return bool(self.wrong_totals or self.wrong_ranks)


def compare(
    races: Sequence[Race],
    stated_values: Sequence[StatedValue],
    scales: Sequence[Scale],
    seconds: Callable[[str], float | None],
) -> Comparison:
    """Compare races with the stated totals and ranks, by the scale and the count of results that fit best."""
    results_of: ResultsByDriver = {}
    for race in races:
        for name, driver in race.drivers.items():
            results_of.setdefault(name, []).append((race, driver))
    stated_values = [
        stated
        for stated in stated_values
        if normalised(stated.name) in results_of and not cells.is_absent(stated.text)
    ]
    totals = [stated for stated in stated_values if stated.column.role != "rank"]
    in_time = 2 * sum(":" in stated.text for stated in totals) > len(totals)
    if totals and not in_time and not any(race.has_places or race.has_points for race in races):
        in_time = not _compare_totals(results_of, totals, scales[0], None, None).is_confirmed and all(
            _number(stated.text, seconds) == _time(results_of[normalised(stated.name)]) for stated in totals
        )
    tried: Iterator[Comparison] = (
        _compare_totals(results_of, totals, scale, None, seconds if in_time else None) for scale in scales
    )
    if any(driver.is_dropped for own in results_of.values() for _race, driver in own) and not in_time:
        # Results in brackets show how many count.
        counted = max(sum(not driver.is_dropped for _race, driver in own) for own in results_of.values())
        tried = chain(
            (_compare_totals(results_of, totals, scale, counted or None, None) for scale in scales), tried
        )
    found = min(tried, key=lambda one: len(one.wrong_totals))
    for scale, best in (
        _fewer_results(results_of, totals, scales) if found.wrong_totals and not in_time else ()
    ):
        if not (fewer := _compare_totals(results_of, totals, scale, best, None)).wrong_totals:
            found = fewer
            break
    ranks = [stated for stated in stated_values if stated.column.role == "rank"]
    _compare_ranks(found, results_of, ranks, in_time)
    return found


def _scores(own: Sequence[tuple[Race, DriverResult]], scale: Scale) -> list[float]:
    """A driver's points from each race, in the order that the races were driven."""
    return [race.points(driver, scale) * race.result.factor for race, driver in own]


def _total(own: Sequence[tuple[Race, DriverResult]], scale: Scale, best: int | None) -> Points:
    return rounded_points(sum(sorted(_scores(own, scale), reverse=True)[:best]))


def _time(own: Sequence[tuple[Race, DriverResult]]) -> float:
    return round(sum(driver.seconds or 0 for _race, driver in own), 3)


def _number(text: str, read: Callable[[str], float | None]) -> float | None:
    """A stated total as a number, or None. A sum of all results in brackets after it is ignored."""
    with suppress(ValueError):
        return read(cells.without_marks(text).partition(" (")[0])
    return None


def _compare_totals(
    results_of: ResultsByDriver,
    totals: Sequence[StatedValue],
    scale: Scale,
    best: int | None,
    seconds: Callable[[str], float | None] | None,
) -> Comparison:
    """Compare the stated totals under one way of scoring.

    `seconds` is given if the totals are times. A total on each of a driver's rows may be a running total.
    """
    found, by_driver = Comparison(scale=scale, best=best), dict[str, list[StatedValue]]()
    for stated in totals:
        by_driver.setdefault(normalised(stated.name), []).append(stated)
    for name, stated_values in by_driver.items():
        own = results_of[name]
        each = [driver.seconds or 0 for _race, driver in own] if seconds else _scores(own, scale)
        whole = _time(own) if seconds else _total(own, scale, best)
        is_on_each_row = len({stated.line for stated in stated_values}) > 1
        possible = {
            rounded_points(one) for one in (whole, *((*each, *accumulate(each)) if is_on_each_row else ()))
        }
        said = [
            (one, number)
            for one in stated_values
            if (number := _number(one.text, seconds or cells.points)) is not None
        ]
        if not said or (seconds and any(driver.is_out for _race, driver in own)):
            continue
        fits = {
            (stated.line, stated.column.at): rounded_points(number) in possible for stated, number in said
        }
        found.totals += 1
        # Of two columns of totals, one can have every result and the other those that count.
        if all(fits.values()) if is_on_each_row else any(fits.values()):
            found.fits |= {cell: True for cell, is_right in fits.items() if is_right}
        else:
            found.fits |= fits
            wrong = next(stated for stated, _number in said if not fits[stated.line, stated.column.at])
            found.wrong_totals.append(
                (wrong.name, wrong.text, clock(round(whole)) if seconds else str(whole))
            )
    return found


def _fewer_results(
    results_of: ResultsByDriver, totals: Sequence[StatedValue], scales: Sequence[Scale]
) -> Iterator[tuple[Scale, int]]:
    """Each scale and count of best results, from half up, that would explain the busiest driver's total."""
    stated = max(totals, key=lambda one: len(results_of[normalised(one.name)]))
    own, said = results_of[normalised(stated.name)], _number(stated.text, cells.points)
    for scale in scales:
        sums = enumerate(accumulate(sorted(_scores(own, scale), reverse=True)), 1)
        fitting = [best for best, total in sums if rounded_points(total) == said and 2 * best >= len(own)]
        yield from ((scale, best) for best in fitting[:10])


def _compare_ranks(
    found: Comparison, results_of: ResultsByDriver, stated_values: Sequence[StatedValue], in_time: bool
) -> None:
    """Compare the stated ranks. Level drivers may be in any order, as leagues break ties differently."""
    ranked = []
    for stated in stated_values:
        own = results_of[normalised(stated.name)]
        if (rank := _number(stated.text, cells.place)) and not (
            in_time and any(driver.is_out for _race, driver in own)
        ):
            ranked.append((rank, _time(own) if in_time else -_total(own, found.scale, found.best), stated))
    # A driver with several ranks means that each block is ranked alone, so there is nothing to compare.
    if len({normalised(stated.name) for *_, stated in ranked}) < len(ranked):
        return
    ranked.sort(key=lambda one: one[:2])
    found.ranks = len(ranked)
    found.fits |= {(stated.line, stated.column.at): True for *_, stated in ranked}
    for (_rank, merit, ahead), (_next, next_merit, behind) in pairwise(ranked):
        if next_merit < merit:
            found.wrong_ranks.append((ahead.name, behind.name))
            found.fits[behind.line, behind.column.at] = False


def doubt_odd_places(races: Sequence[Race], findings: Findings, field: str) -> int:
    """Note a doubt for each race whose places cannot be a finishing order, and return how many there are."""
    odd = 0
    for race in (race for race in races if race.has_places):
        finishers = [
            (driver.place, driver) for driver in race.drivers.values() if driver.place and not driver.is_out
        ]
        places = [place for place, _driver in finishers]
        if not finishers:
            continue
        worst, driver = max(finishers, key=lambda pair: pair[0])
        line = findings.line(driver.line)
        if worst > len(race.drivers):
            findings.doubt(
                "place_above_drivers",
                field,
                line=line,
                name=driver.name,
                place=worst,
                drivers=len(race.drivers),
            )
        elif 1 not in places:
            findings.doubt("race_no_winner", field, line=line)
        elif min(places.count(1), places.count(2)) > 1:
            findings.doubt("race_like_two_tables", field, line=line)
        else:
            continue
        odd += 1
    return odd


def doubt_the_rest(races: Sequence[Race], findings: Findings, cells_are_known: bool) -> None:
    drivers = [driver for race in races for driver in race.drivers.values()]
    if (
        len(drivers) > 1
        and {driver.place for driver in drivers} == {1}
        and not any(driver.seconds for driver in drivers)
    ):
        findings.doubt("sheet_all_ones", line=findings.line(drivers[0].line))
    _doubt_marked_names(races, findings)
    if not cells_are_known and len(drivers) > 2 and all(map(_is_scored_like_places, races)):
        findings.doubt("figures_unsure", "cells")
    # A mistyped race or date would make a winner of whoever has that row.
    for race in (
        race for race in races if len(race.drivers) == 1 < len(races) < len(drivers) and not race.has_places
    ):
        for driver in race.drivers.values():
            findings.doubt("race_of_one", line=findings.line(driver.line), name=driver.name)
    for race in (race for race in races if race.has_places and race.has_points):
        finishers = sorted(
            (driver for driver in race.drivers.values() if driver.place),
            key=lambda driver: (driver.place, -(driver.points or 0)),
        )
        for ahead, behind in pairwise(finishers):
            if (behind.points or 0) > (ahead.points or 0):
                line = findings.line(behind.line)
                findings.doubt("points_against_places", line=line, name=behind.name, other=ahead.name)


def _is_scored_like_places(race: Race) -> bool:
    points = sorted(driver.points or 0 for driver in race.drivers.values())
    return race.has_points and not race.has_places and points == list(range(1, len(points) + 1))


def _doubt_marked_names(races: Sequence[Race], findings: Findings) -> None:
    """Note a doubt for a name such as Bo* or Bo (guest) beside Bo, as they would become two members."""
    names = {name: driver for race in races for name, driver in race.drivers.items()}
    for name, driver in names.items():
        if (bare := re.sub(r" ?\(.*\)$|[*†‡]+$", "", name)) != name and bare in names:
            findings.doubt(
                "name_marked", line=findings.line(driver.line), value=driver.name, name=names[bare].name
            )


def lists_the_worst_first(races: Sequence[Race]) -> bool:
    """Whether the places would put the last row in the lead.

    Sheets list the best driver first, so such figures are probably points, such as 4, 3, 2 and 1.
    """
    rows: dict[str, list[int]] = {}
    for name, driver in (pair for race in races for pair in race.drivers.items()):
        rows.setdefault(name, []).extend([driver.place] if driver.place else [])
    sums = [sum(places) for places in rows.values() if places]
    return len(sums) > 2 and sums[0] > sums[-1] and sums == sorted(sums, reverse=True)
