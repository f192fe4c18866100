"""The import page's words about how a spreadsheet was read, and a sample spreadsheet."""

from collections.abc import Sequence
from datetime import date, timedelta

from heavy.spreadsheet.checks import BORROWED_SCALES
from heavy.spreadsheet.columns import Column
from heavy.spreadsheet.findings import letter_of as letter_of
from heavy.spreadsheet.layout import SheetReading
from heavy.write_workbook import Cell, Rows
from rules.club.seasons import Standing
from rules.club.stored import Role
from views.club import words
from views.words.language import N_, _, ngettext

ROLES: dict[Role, str] = {
    "driver": N_("Driver"),
    "first_name": N_("First name"),
    "surname": N_("Surname"),
    "date": N_("Date"),
    "race": N_("Race"),
    "round": N_("Round"),
    "stage": N_("Stage"),
    "game": N_("Game"),
    "place": N_("Place"),
    "points": N_("Points"),
    "time": N_("Time"),
    "total": N_("Total"),
    "rank": N_("Rank"),
    "own_points": N_("Own points"),
    "bonus": N_("Bonus"),
    "penalty": N_("Penalty"),
    "status": N_("Status"),
    "factor": N_("Factor"),
    "ignore": N_("Ignore"),
}


def label_of(column: Column) -> str:
    """The label that the app proposes for a column."""
    return _(ROLES[column.role]) if column.role else "?" if column.is_unread else _("Ignore")


def who_would_lead(leaders: Sequence[Standing]) -> str:
    names = words.in_a_sentence([row.member for row in leaders[: words.LEADERS_NAMED]])
    points = words.points(leaders[0].points)
    if len(leaders) == 1:
        return _("%(name)s would lead with %(points)s.", name=names, points=points)
    return _("%(names)s would share the lead with %(points)s.", names=names, points=points)


def verdict(sheets: Sequence[SheetReading]) -> list[str]:
    """How the reading compares with the sheets' own totals and ranks."""
    compared = [sheet.comparison for sheet in sheets if sheet.is_read]
    totals, wrong = sum(one.totals for one in compared), sum(len(one.wrong_totals) for one in compared)
    said = []
    if wrong:
        said.append(
            _("Totals that differ from the sheet's own: %(wrong)d of %(all)d.", wrong=wrong, all=totals)
        )
    elif totals:
        said.append(
            ngettext(
                "The total matches the sheet's own.", "All %(num)d totals match the sheet's own.", totals
            )
        )
        said += (
            _("They match when only each driver's best %(best)d results count.", best=one.best)
            for one in compared
            if one.best
        )
    for one in (one for one in compared if one.is_confirmed and one.scale in BORROWED_SCALES):
        said.append(_("Points from first place down: %(points)s.", points=", ".join(map(str, one.scale))))
    if any(one.wrong_ranks for one in compared):
        said.append(_("The order differs from the sheet's own."))
    elif any(one.ranks for one in compared):
        said.append(_("The order matches the sheet's own."))
    return list(dict.fromkeys(said))


def sample(today: date) -> Rows:
    """The rows of a sample spreadsheet with two races, a week apart."""
    races: list[tuple[date, str, tuple[Cell, ...]]] = [
        (today - timedelta(weeks=1), _("Italy"), (1, 2, 3)),
        (today, _("France"), (2, 1, _("DNF"))),
    ]
    yield [_("Date"), _("Race"), _("Driver"), _("Place")]
    for day, race, places in races:
        yield from (
            [day, race, name, place] for name, place in zip(("Anna", "Bo", "Cleo"), places, strict=True)
        )
