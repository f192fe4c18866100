"""What the import page says and asks about an uploaded spreadsheet."""

from dataclasses import dataclass
from datetime import date

from heavy.spreadsheet.choices import Choices
from heavy.spreadsheet.columns import Column
from heavy.spreadsheet.layout import SheetReading
from heavy.spreadsheet.reading import ACCEPTED, Reading
from rules.club import members, seasons
from rules.club.club import Club
from rules.club.imports import ImportOutcome
from rules.club.seasons import Standing
from rules.club.stored import FIRST_YEAR, Figures, Member, Season
from rules.refusal import Invalid, Refusal, TooLarge
from views.club.import_choices import COLUMNS_SHOWN, SHEETS_SHOWN
from views.words.refusals import explain_all

#: Each question is named for the field of `Choices` that answers it. The page asks them in this order.
QUESTIONS = ("cells", "dates", "year", "first", "times", "differing", "accept")
#: This many of the races with no date can each be given their own.
DAYS_OFFERED = 100


@dataclass(frozen=True)
class Question:
    name: str
    #: Why it is asked.
    reasons: list[str]
    #: It is the first question that still needs an answer.
    is_next: bool


@dataclass(frozen=True)
class UndatedRace:
    name: str
    #: The day that follows from the first race's, once that is given.
    worked_out: date | None
    typed: date | str


@dataclass(frozen=True)
class Grid:
    """One sheet's first and last rows. `at` counts the sheets from 0."""

    at: int
    sheet: SheetReading

    @property
    def columns(self) -> list[Column]:
        return self.sheet.columns[:COLUMNS_SHOWN]

    @property
    def value_to_read(self) -> str:
        """What the form sends to have the sheet read. It is blank while that is only the app's proposal."""
        return "read" if self.sheet.chosen.is_read or not self.sheet.is_read else ""

    @property
    def value_to_skip(self) -> str:
        return "skip" if self.sheet.chosen.is_read is not None or self.sheet.is_read else ""

    def style_of_row(self, line: int) -> str:
        sheet = self.sheet
        if line in sheet.chosen.skipped or line in sheet.found.passed_over:
            return "unused"
        return "headings" if line in sheet.heading_lines else "unused" if line < sheet.main_line else ""

    @staticmethod
    def style_of_column(column: Column) -> str:
        return "dim" if column.role in (None, "ignore") else ""

    def style_of_label(self, column: Column) -> str:
        return "unsure" if column.is_unread or column.is_guessed else self.style_of_column(column)


@dataclass
class ImportReview:
    """What is known about an uploaded file so far. Each step of the import fills in another field."""

    choices: Choices
    reading: Reading | None = None
    outcome: ImportOutcome | None = None
    #: Why the file cannot be saved, unless the reading's own findings say so.
    refusal: Invalid | TooLarge | None = None

    @property
    def sheets(self) -> list[SheetReading]:
        return self.reading.sheets if self.reading else []

    @property
    def grids(self) -> list[Grid]:
        return [Grid(at, sheet) for at, sheet in enumerate(self.sheets[:SHEETS_SHOWN])]

    @property
    def sheets_not_shown(self) -> list[str]:
        return [sheet.name for sheet in self.sheets[SHEETS_SHOWN:]]

    @property
    def faults(self) -> list[str]:
        """What is wrong with the file, and cannot be settled by an answer."""
        found: list[Refusal] = [*self.reading.faults] if self.reading else []
        if self.refusal and self.refusal.field != "differing":
            found.append(self.refusal)
        return [message for fault in found for message in explain_all(fault)]

    @property
    def doubts(self) -> list[Refusal]:
        """The doubts that still need an answer."""
        differing = [self.refusal] if self.refusal and self.refusal.field == "differing" else []
        return [*(self.reading.doubts if self.reading else ()), *differing]

    @property
    def doubts_the_labels(self) -> bool:
        return any(doubt.field == "columns" for doubt in self.doubts)

    @property
    def figures(self) -> Figures | None:
        """What the app takes the numbers for, where no heading says."""
        return next((sheet.figures for sheet in self.sheets if sheet.is_read and sheet.figures), None)

    @property
    def questions(self) -> list[Question]:
        """The questions that are open, and those that are answered, so that an answer can be changed."""
        if not self.reading:
            return []
        still_open = {_question_of(doubt) for doubt in self.doubts}
        explained = [*self.doubts, *self.reading.accepted]
        has_a_say = {
            "cells": self.choices.cells or self.figures,
            "dates": self.choices.dates,
            "year": self.choices.year,
            "first": self.reading.undated,
            "times": self.choices.times,
            "differing": self.outcome and (self.outcome.differing or self.choices.differing),
            "accept": self.reading.accepted,
        }
        asked = [name for name in QUESTIONS if name in still_open or has_a_say[name]]
        if self.faults and "accept" in asked:
            asked.remove("accept")
        first_open = next((name for name in asked if name in still_open), None)
        return [Question(name, _reasons(name, explained), name == first_open) for name in asked]

    @property
    def undated(self) -> list[UndatedRace]:
        races = self.reading.undated[:DAYS_OFFERED] if self.reading else []
        typed = dict(enumerate(self.choices.days))
        return [
            UndatedRace(name, day if self.choices.first and not typed.get(at) else None, typed.get(at, ""))
            for at, (name, day) in enumerate(races)
        ]

    @staticmethod
    def years(today: date) -> range:
        """The years that the first race may have been in, the latest first."""
        return range(today.year + 1, FIRST_YEAR - 1, -1)

    def new_names(self, club: Club) -> list[tuple[Member, Member | None]]:
        """Each member that the file would add, with a present member whose name is much the same."""
        new = self.outcome.new_members if self.outcome else ()
        return [(member, members.lookalike_of(club, member.name)) for member in new]

    @property
    def can_be_saved(self) -> bool:
        return bool(self.outcome and self.outcome.added and not (self.faults or self.doubts))

    @property
    def waits_for_answers(self) -> bool:
        return bool(self.doubts and not self.faults)

    @property
    def scoring(self) -> dict[str, object]:
        """The season form's fields that fit the sheet's totals."""
        fits = [sheet.comparison for sheet in self.sheets if sheet.results]
        return {"points": ", ".join(map(str, fits[0].scale)), "best": fits[0].best or ""} if fits else {}

    @property
    def leaders(self) -> list[Standing]:
        """The leaders over the days of the file's results, by the scale that fits its totals."""
        if not (self.reading and self.outcome and self.outcome.added):
            return []
        club, latest = self.outcome.club, max(self.outcome.added, key=lambda result: result.day)
        fit = next(sheet.comparison for sheet in self.reading.sheets if sheet.results)
        first = min(result.day for sheet in self.reading.results for result in sheet)
        last = max(result.day for sheet in self.reading.results for result in sheet)
        season = Season(0, "", latest.game, first, last, tuple(fit.scale), fit.best)
        return [row for row in seasons.standings(club, season).rows if row.rank == 1]


def _question_of(doubt: Refusal) -> str | None:
    return "accept" if doubt.field in ACCEPTED else doubt.field


def _reasons(question: str, doubts: list[Refusal]) -> list[str]:
    return [message for doubt in doubts if _question_of(doubt) == question for message in explain_all(doubt)]
