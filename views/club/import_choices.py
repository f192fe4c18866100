"""Reading the import form's choices about a file, into the shape that the HTTP interface takes."""

from flask import request

from heavy.spreadsheet.choices import Choices
from rules.fields import parse
from views.club import replies

#: The page shows a grid for this many sheets. Later ones follow what is chosen for the same headings.
SHEETS_SHOWN = 12
COLUMNS_SHOWN = 80


def sent() -> Choices:
    given = {name: value for name, value in request.values.items() if value.strip()}
    if "_sheet.0" in request.form:
        sheets = range(SHEETS_SHOWN)
        given |= {
            "columns": ";".join(",".join(request.form.getlist(f"_role.{at}")) for at in sheets),
            "skip_rows": ";".join(",".join(request.form.getlist(f"_skip.{at}")) for at in sheets),
            "heading": ";".join(request.form.get(f"_heading.{at}", "") for at in sheets),
            "sheets": ";".join(request.form.get(f"_sheet.{at}", "") for at in sheets),
            "days": ",".join(request.form.getlist("_day")),
        }
    return parse(Choices, replies.with_chosen_game(given))
