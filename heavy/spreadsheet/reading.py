"""Reading a spreadsheet into results. The app proposes a reading, checks it, and asks when in doubt."""

from dataclasses import dataclass
from datetime import date

from heavy.spreadsheet import headings
from heavy.spreadsheet.blocks import FIGURES
from heavy.spreadsheet.choices import Choices, ClubKnowledge
from heavy.spreadsheet.columns import having
from heavy.spreadsheet.dates import Calendar
from heavy.spreadsheet.figures import mark_only_figures_ambiguous, read_races
from heavy.spreadsheet.files import sheets
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.layout import SheetReading, read_layout
from heavy.spreadsheet.starts import Starts
from rules.club.imports import FileResult
from rules.club.stored import MAX_PLACES_IN_ALL, MAX_RESULTS, Role
from rules.names import normalised
from rules.refusal import Invalid, TooLarge

#: `accept` settles the doubts that have these fields.
ACCEPTED = ("accept", "columns")


@dataclass
class Reading:
    sheets: list[SheetReading]
    faults: list[Invalid]
    #: `doubts` are still open, and `accepted` are the doubts that the keeper's `accept` has settled.
    doubts: list[Invalid]
    accepted: list[Invalid]
    #: The name and the day of each race that the file gives no date.
    undated: list[tuple[str, date]]
    #: The roles that the keeper has chosen, by the letters of their headings.
    learnt: dict[str, Role]

    @property
    def results(self) -> list[list[FileResult]]:
        return [sheet.results for sheet in self.sheets if sheet.results]

    @property
    def refusal(self) -> Invalid | None:
        """A refusal with every fault and open doubt, if any.

        Its `field` is the choice that settles the first.
        """
        if not (findings := [*self.faults, *self.doubts]):
            return None
        return Invalid.for_all([one.objection for one in findings], findings[0].field or "file")


def read_results(content: bytes, choices: Choices, known: ClubKnowledge) -> Reading:
    learnt: dict[str, Role] = {}
    found = [
        read_layout(sheet, choices.of_sheet(at), known, learnt) for at, sheet in enumerate(sheets(content))
    ]
    _leave_out_standings(found)
    read = [sheet for sheet in found if sheet.is_read]
    if sum(len(sheet.found.starts) for sheet in read) > MAX_PLACES_IN_ALL:
        raise _too_many()
    findings = Findings()
    calendar = Calendar(
        ((sheet.name, start) for sheet in read for start in sheet.found.starts),
        choices,
        known.today,
        findings,
    )
    has_ambiguous_columns = any(sheet.figures for sheet in read)
    for sheet in read:
        if choices.cells and not has_ambiguous_columns:
            mark_only_figures_ambiguous(sheet)
        read_races(sheet, choices, known, calendar)
        findings.take(sheet.findings)
    calendar.doubt_odd_days()
    if sum(len(sheet.results) for sheet in read) > MAX_RESULTS:
        raise _too_many()
    if not any(sheet.results for sheet in read) and not findings.faults:
        is_laid_out = any(having(sheet.columns, *FIGURES) for sheet in found)
        findings.fault(
            "sheet_no_results" if is_laid_out else "sheet_no_headings", "file" if is_laid_out else "columns"
        )
    for sheet in found:
        # The starts are large, and would be sent back from the worker for nothing.
        sheet.found = Starts(passed_over=sheet.found.passed_over)
    doubts = sorted(findings.doubts, key=lambda doubt: (doubt.field != "columns", doubt.field == "accept"))
    accepted = [doubt for doubt in doubts if choices.accept and doubt.field in ACCEPTED]
    still_open = [doubt for doubt in doubts if doubt not in accepted]
    return Reading(found, findings.faults, still_open, accepted, list(calendar.undated.values()), learnt)


def _too_many() -> TooLarge:
    return TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)


def _leave_out_standings(found: list[SheetReading]) -> None:
    """Skip a sheet of standings: one with no dates, which only ranks the drivers of the dated sheets."""
    dated = {normalised(start.name) for sheet in found for start in sheet.found.starts if start.date}
    for sheet in (
        sheet for sheet in found if dated and sheet.chosen.is_read is None and not sheet.chosen.roles
    ):
        roles = {headings.role_of(column.heading) for column in sheet.columns}
        is_known = all(not start.date and normalised(start.name) in dated for start in sheet.found.starts)
        if is_known and "place" in roles and roles & {"points", "total"}:
            sheet.is_read = False
