"""A season that is written down in any shape is read back as it was, or asked about."""

import os
from datetime import date

from heavy.spreadsheet.choices import Choices, ClubKnowledge
from heavy.spreadsheet.reading import read_results
from rules.club.forms import SCALE
from tests.rules.sheets import a_sheet

SEEDS = range(int(os.environ.get("SHEET_SEEDS", 600)))
KNOWN = ClubKnowledge(date(2026, 1, 1), {}, [SCALE], {}, None)


def read(sheet, **choices):
    """Read a sheet into the shape of `Sheet.expected`, or return None if the reader has a question."""
    reading = read_results(sheet.text.encode(), Choices(game="Heat", **choices), KNOWN)
    if reading.refusal:
        return None

    def value(row):
        return (row.points if sheet.figures == "points" else row.place) or 0

    return sorted(
        (race.day, sorted((row.name, value(row)) for row in race.places))
        for races in reading.results
        for race in races
    )


def test_no_sheet_is_read_to_other_results_and_many_need_no_question():
    found = {seed: (read(sheet := a_sheet(seed)), sheet.expected) for seed in SEEDS}
    assert [seed for seed, (got, wanted) in found.items() if got not in (None, wanted)] == []
    assert sum(got is not None for got, _wanted in found.values()) > len(SEEDS) / 3


def test_told_what_its_figures_are_a_sheet_is_read_rightly_or_still_asks():
    found = {
        seed: (read(sheet := a_sheet(seed), cells=sheet.figures, dates="dmy"), sheet.expected)
        for seed in SEEDS
    }
    assert [seed for seed, (got, wanted) in found.items() if got not in (None, wanted)] == []
    assert sum(got is not None for got, _wanted in found.values()) > len(SEEDS) / 2
