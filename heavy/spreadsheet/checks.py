"""Checking a reading against the sheet: its own totals and ranks, and whether its places can be places."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise

from heavy.spreadsheet import cells
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.races import Race, Run
from heavy.spreadsheet.starts import Claim
from rules.clock import clock
from rules.club.stored import Points, tidy
from rules.names import normalised

Scale = Sequence[Points]
#: Formula 1's since 2010, 2003 and 1991, which many leagues borrow.
BORROWED_SCALES = ((25, 18, 15, 12, 10, 8, 6, 4, 2, 1), (10, 8, 6, 5, 4, 3, 2, 1), (10, 6, 4, 3, 2, 1))
#: Each driver's results, by the key of their name.
Driven = dict[str, list[tuple[Race, Run]]]


@dataclass
class Comparison:
    """The reading's totals and order beside the sheet's own."""

    #: Whether each of the sheet's totals and ranks fits, by its line and column.
    fits: dict[tuple[int, int], bool] = field(default_factory=dict)
    totals: int = 0
    ranks: int = 0
    #: (name, the sheet's, the reading's)
    wrong_totals: list[tuple[str, str, str]] = field(default_factory=list)
    #: (who the sheet has ahead, who the reading has ahead)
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
    claims: Sequence[Claim],
    scales: Sequence[Scale],
    seconds: Callable[[str], float | None],
) -> Comparison:
    """With the scale, and the number of results that count, which fit best."""
    driven: Driven = {}
    for race in races:
        for name, run in race.runs.items():
            driven.setdefault(name, []).append((race, run))
    claims = [
        claim for claim in claims if normalised(claim.name) in driven and not cells.is_absent(claim.text)
    ]
    totals = [claim for claim in claims if claim.column.role != "rank"]
    in_time = 2 * sum(":" in claim.text for claim in totals) > len(totals)
    if totals and not in_time and not any(race.has_places or race.has_points for race in races):
        in_time = not _with(driven, totals, scales[0], None, None).is_confirmed and all(
            _number(claim.text, seconds) == _time(driven[normalised(claim.name)]) for claim in totals
        )
    tried: Iterator[Comparison] = (
        _with(driven, totals, scale, None, seconds if in_time else None) for scale in scales
    )
    if any(run.is_dropped for own in driven.values() for _race, run in own) and not in_time:
        # Results in brackets show how many count.
        counted = max(sum(not run.is_dropped for _race, run in own) for own in driven.values())
        tried = chain((_with(driven, totals, scale, counted or None, None) for scale in scales), tried)
    found = min(tried, key=lambda one: len(one.wrong_totals))
    for scale, best in _fewer_results(driven, totals, scales) if found.wrong_totals and not in_time else ():
        if not (fewer := _with(driven, totals, scale, best, None)).wrong_totals:
            found = fewer
            break
    _compare_ranks(found, driven, [claim for claim in claims if claim.column.role == "rank"], in_time)
    return found


def _scores(own: Sequence[tuple[Race, Run]], scale: Scale) -> list[float]:
    """In the order that they were driven."""
    return [race.points(run, scale) * race.written.factor for race, run in own]


def _total(own: Sequence[tuple[Race, Run]], scale: Scale, best: int | None) -> Points:
    return tidy(sum(sorted(_scores(own, scale), reverse=True)[:best]))


def _time(own: Sequence[tuple[Race, Run]]) -> float:
    return round(sum(run.seconds or 0 for _race, run in own), 3)


def _number(text: str, read: Callable[[str], float | None]) -> float | None:
    """A total can have the sum of all results in brackets after it."""
    with suppress(ValueError):
        return read(cells.kept(text).partition(" (")[0])
    return None


def _with(
    driven: Driven,
    totals: Sequence[Claim],
    scale: Scale,
    best: int | None,
    seconds: Callable[[str], float | None] | None,
) -> Comparison:
    """`seconds` is given if the totals are times. A total on each of a driver's rows can be a running one."""
    found, by_driver = Comparison(scale=scale, best=best), dict[str, list[Claim]]()
    for claim in totals:
        by_driver.setdefault(normalised(claim.name), []).append(claim)
    for name, claims in by_driver.items():
        own = driven[name]
        each = [run.seconds or 0 for _race, run in own] if seconds else _scores(own, scale)
        whole = _time(own) if seconds else _total(own, scale, best)
        is_on_each_row = len({claim.line for claim in claims}) > 1
        possible = {tidy(one) for one in (whole, *((*each, *accumulate(each)) if is_on_each_row else ()))}
        said = [
            (one, number)
            for one in claims
            if (number := _number(one.text, seconds or cells.points)) is not None
        ]
        if not said or (seconds and any(run.is_out for _race, run in own)):
            continue
        fits = {(claim.line, claim.column.at): tidy(number) in possible for claim, number in said}
        found.totals += 1
        # Of two columns of totals, one can have every result and the other those that count.
        if all(fits.values()) if is_on_each_row else any(fits.values()):
            found.fits |= {cell: True for cell, is_right in fits.items() if is_right}
        else:
            found.fits |= fits
            wrong = next(claim for claim, _number in said if not fits[claim.line, claim.column.at])
            found.wrong_totals.append(
                (wrong.name, wrong.text, clock(round(whole)) if seconds else str(whole))
            )
    return found


def _fewer_results(
    driven: Driven, totals: Sequence[Claim], scales: Sequence[Scale]
) -> Iterator[tuple[Scale, int]]:
    """The numbers of best results, from half of them up, that would explain the busiest driver's total."""
    claim = max(totals, key=lambda one: len(driven[normalised(one.name)]))
    own, said = driven[normalised(claim.name)], _number(claim.text, cells.points)
    for scale in scales:
        sums = enumerate(accumulate(sorted(_scores(own, scale), reverse=True)), 1)
        fitting = [best for best, total in sums if tidy(total) == said and 2 * best >= len(own)]
        yield from ((scale, best) for best in fitting[:10])


def _compare_ranks(found: Comparison, driven: Driven, claims: Sequence[Claim], in_time: bool) -> None:
    """Drivers who are level may stand in any order, as leagues break ties in their own ways."""
    ranked = []
    for claim in claims:
        own = driven[normalised(claim.name)]
        if (rank := _number(claim.text, cells.place)) and not (
            in_time and any(run.is_out for _race, run in own)
        ):
            ranked.append((rank, _time(own) if in_time else -_total(own, found.scale, found.best), claim))
    # In blocks that each have their own ranks, these are no ranks of the whole sheet.
    if len({normalised(claim.name) for *_, claim in ranked}) < len(ranked):
        return
    ranked.sort(key=lambda one: one[:2])
    found.ranks = len(ranked)
    found.fits |= {(claim.line, claim.column.at): True for *_, claim in ranked}
    for (_rank, merit, ahead), (_next, next_merit, behind) in pairwise(ranked):
        if next_merit < merit:
            found.wrong_ranks.append((ahead.name, behind.name))
            found.fits[behind.line, behind.column.at] = False


def doubt_odd_places(races: Sequence[Race], findings: Findings, field: str) -> int:
    """Gives the number of races whose places cannot be a finishing order."""
    odd = 0
    for race in (race for race in races if race.has_places):
        home = [(run.place, run) for run in race.runs.values() if run.place and not run.is_out]
        places = [place for place, _run in home]
        if not home:
            continue
        worst, run = max(home, key=lambda pair: pair[0])
        line = findings.line(run.line)
        if worst > len(race.runs):
            findings.doubt(
                "place_above_drivers", field, line=line, name=run.name, place=worst, drivers=len(race.runs)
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
    runs = [run for race in races for run in race.runs.values()]
    if len(runs) > 1 and {run.place for run in runs} == {1} and not any(run.seconds for run in runs):
        findings.doubt("sheet_all_ones", line=findings.line(runs[0].line))
    _doubt_marked_names(races, findings)
    if not cells_are_known and len(runs) > 2 and all(map(_is_scored_like_places, races)):
        findings.doubt("figures_unsure", "cells")
    # A mistyped race or date would make a winner of whoever has that row.
    for race in (
        race for race in races if len(race.runs) == 1 < len(races) < len(runs) and not race.has_places
    ):
        for run in race.runs.values():
            findings.doubt("race_of_one", line=findings.line(run.line), name=run.name)
    for race in (race for race in races if race.has_places and race.has_points):
        home = sorted(
            (run for run in race.runs.values() if run.place), key=lambda run: (run.place, -(run.points or 0))
        )
        for ahead, behind in pairwise(home):
            if (behind.points or 0) > (ahead.points or 0):
                line = findings.line(behind.line)
                findings.doubt("points_against_places", line=line, name=behind.name, other=ahead.name)


def _is_scored_like_places(race: Race) -> bool:
    points = sorted(run.points or 0 for run in race.runs.values())
    return race.has_points and not race.has_places and points == list(range(1, len(points) + 1))


def _doubt_marked_names(races: Sequence[Race], findings: Findings) -> None:
    """Bo* or Bo (guest) beside Bo would be two members."""
    names = {name: run for race in races for name, run in race.runs.items()}
    for name, run in names.items():
        if (bare := re.sub(r" ?\(.*\)$|[*†‡]+$", "", name)) != name and bare in names:
            findings.doubt("name_marked", line=findings.line(run.line), value=run.name, name=names[bare].name)


def is_upside_down(races: Sequence[Race]) -> bool:
    """Sheets list the best first. Points of 4, 3, 2 and 1 pass for places, but then the last would lead."""
    rows: dict[str, list[int]] = {}
    for name, run in (pair for race in races for pair in race.runs.items()):
        rows.setdefault(name, []).extend([run.place] if run.place else [])
    sums = [sum(places) for places in rows.values() if places]
    return len(sums) > 2 and sums[0] > sums[-1] and sums == sorted(sums, reverse=True)
