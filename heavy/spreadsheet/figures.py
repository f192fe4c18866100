"""Deciding whether a sheet's figures are places, points or times, and reading its results that way."""

from contextlib import suppress
from dataclasses import dataclass

from heavy.spreadsheet import cells, checks, headings
from heavy.spreadsheet.blocks import FIGURES
from heavy.spreadsheet.checks import Comparison
from heavy.spreadsheet.choices import Choices, ClubKnowledge
from heavy.spreadsheet.columns import having
from heavy.spreadsheet.dates import Calendar
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.layout import SheetReading
from heavy.spreadsheet.races import ROLES, Race, RaceReader
from rules.club.stored import MAX_PLACES, Figures


def mark_only_figures_ambiguous(sheet: SheetReading) -> None:
    """If a sheet has one kind of figures, let the keeper's choice of that kind override their heading."""
    columns = {id(figure.column): figure.column for start in sheet.found.starts for figure in start.figures}
    if len({column.role for column in columns.values()}) == 1:
        for column in (one for one in columns.values() if one.at not in sheet.chosen.roles):
            column.is_ambiguous, sheet.figures = True, "places"


@dataclass
class _Attempt:
    figures: Figures
    races: list[Race]
    findings: Findings
    comparison: Comparison


def read_races(sheet: SheetReading, choices: Choices, known: ClubKnowledge, calendar: Calendar) -> None:
    """Fill in a sheet's results, its comparison with its own totals, and its findings."""
    scales = [*known.scales, *(checks.BORROWED_SCALES if choices.cells == "places" else ())]

    def attempt(figures: Figures) -> _Attempt:
        reader = RaceReader(figures, choices, known, calendar, sheet.name)
        races = reader.races(sheet.found.starts)
        comparison = checks.compare(races, sheet.found.stated_values, scales, reader.seconds)
        return _Attempt(figures, races, reader.findings, comparison)

    looks = _what_they_look_like(sheet)
    taken = attempt(choices.cells or looks)
    if not choices.cells and any(one.heading in headings.RESULT_ID.split(", ") for one in sheet.columns):
        # A club's own export has its results as they were saved, however odd.
        return _adopt(sheet, taken)
    if sheet.figures and not choices.cells:
        taken = _likeliest_attempt(sheet, taken, attempt("points") if looks == "places" else taken, known)
    elif not (taken.comparison.is_confirmed or (sheet.figures and choices.cells == "places")):
        is_only_places = {one.role for one in having(sheet.columns, *FIGURES)} == {"place"}
        if choices.cells != "places":
            checks.doubt_odd_places(taken.races, taken.findings, "cells" if is_only_places else "accept")
    # Places that the keeper has vouched for may have been added up with a scale that the club lacks.
    if not (choices.cells == "places" or any(doubt.field == "cells" for doubt in taken.findings.doubts)):
        _doubt_differences(taken, "accept")
    checks.doubt_the_rest(taken.races, taken.findings, bool(choices.cells or sheet.figures))
    return _adopt(sheet, taken)


def _adopt(sheet: SheetReading, taken: _Attempt) -> None:
    sheet.findings.take(taken.findings)
    sheet.figures, sheet.comparison = sheet.figures and taken.figures, taken.comparison
    sheet.results = sorted((race.result for race in taken.races), key=lambda result: result.day)
    for column in (column for column in sheet.columns if column.is_ambiguous):
        column.role = column.proposed = ROLES[taken.figures]


def _what_they_look_like(sheet: SheetReading) -> Figures:
    texts = [
        cells.without_marks(one.text)
        for start in sheet.found.starts
        for one in start.figures
        if one.column.is_ambiguous
    ]
    numbers, times = [], 0
    for text in texts:
        try:
            numbers.append(cells.points(text))
        except ValueError:
            with suppress(ValueError):
                times += bool(cells.seconds(text))
    plain = [number for number in numbers if number is not None]
    if times > len(plain) or min(plain, default=0) > MAX_PLACES / 2:
        return "times"
    return "places" if all(1 <= number <= MAX_PLACES and number % 1 == 0 for number in plain) else "points"


def _likeliest_attempt(
    sheet: SheetReading, first: _Attempt, as_points: _Attempt, known: ClubKnowledge
) -> _Attempt:
    """The likeliest reading of figures that no heading names. A doubt is noted unless the reading is sure."""
    texts = (one.text for start in sheet.found.starts for one in start.figures if one.column.is_ambiguous)
    if first.figures == "times":
        if all(
            text.isdecimal() or not cells.is_a_figure(text) or cells.has_not_finished(text) for text in texts
        ):
            first.findings.doubt("figures_unsure", "cells")
        _doubt_differences(first, "accept")
        return first
    add_up = as_points.comparison.is_confirmed
    if first.figures == "places" and first.comparison.is_confirmed and not add_up:
        return first
    odd = checks.doubt_odd_places(first.races, first.findings, "cells")
    are_odd = 2 * odd > len(first.races) > 1 and not as_points.comparison.differs
    said = " ".join((sheet.name, sheet.title))
    if add_up or first is as_points or are_odd or headings.speaks_of_points(said):
        if known.figures != "points" or as_points.comparison.differs:
            as_points.findings.doubt("figures_add_up" if add_up else "figures_like_points", "cells")
        return as_points
    _doubt_differences(first, "cells")
    if known.figures == "points" or checks.lists_the_worst_first(first.races):
        first.findings.doubt("figures_unsure", "cells")
    return first


def _doubt_differences(taken: _Attempt, field: str) -> None:
    line = taken.findings.line
    for name, theirs, ours in taken.comparison.wrong_totals:
        taken.findings.doubt("total_differs", field, name=line(name), theirs=theirs, ours=ours)
    for ahead, behind in taken.comparison.wrong_ranks:
        taken.findings.doubt("rank_differs", field, name=line(ahead), other=behind)
