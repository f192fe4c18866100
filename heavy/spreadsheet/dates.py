"""Working out each race's day. In 6/3/26, only the rest of the file can tell the day from the month."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from heavy.spreadsheet import cells
from heavy.spreadsheet.cells import Order, WrittenDate, YearOutOfRange
from heavy.spreadsheet.choices import Choices
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.starts import Start
from rules.club.stored import FIRST_YEAR, LAST_YEAR

A_YEAR, HALF_A_YEAR = timedelta(days=366), timedelta(days=183)
LONGEST_PAUSE = 10 * A_YEAR


#: The year that a sheet is named for, and a date's text.
DateText = tuple[int | None, str]


@lru_cache(64)
def _year_in(sheet: str) -> int | None:
    found = re.search(r"\b(?:19|20)\d\d\b", sheet)
    return int(found[0]) if found else None


class Calendar:
    """Gives each start its day. While a doubt is open it guesses, so the rest can be shown and checked."""

    def __init__(
        self, starts: Iterable[tuple[str, Start]], choices: Choices, today: date, findings: Findings
    ) -> None:
        self._choices, self._today, self._findings = choices, today, findings
        texts = dict.fromkeys((_year_in(sheet), start.date[0]) for sheet, start in starts if start.date)
        self._written = {dated: day for dated in texts if (day := self._as_written(*dated))}
        self._order = self._settled_order()
        self._days: dict[DateText, date] = {}
        self._latest_with_no_year: dict[int | None, date] = {}
        #: The name and the day of each race that the file gives no date, in the order that they are met.
        self.undated: dict[object, tuple[str, date]] = {}

    def day_of(self, start: Start, findings: Findings) -> date | None:
        """A start's day, or None after noting a fault."""
        if start.date is None:
            return self._given_day(start, findings.sheet)
        text, line = start.date[0], findings.line(start.date[1])
        if (dated := (_year_in(findings.sheet), text)) in self._days:
            return self._days[dated]
        try:
            if (written := self._written[dated]).implied_order in (None, self._order):
                return self._days.setdefault(dated, self._read(*dated, written))
            findings.fault("row_date_turned", line=line, value=text)
        except YearOutOfRange:
            findings.fault("row_year", line=line, value=text, least=FIRST_YEAR, most=LAST_YEAR)
        except (KeyError, ValueError):
            findings.fault("row_date", line=line, value=text)
        return None

    def doubt_odd_days(self) -> None:
        days = sorted(((text, day) for (_year, text), day in self._days.items()), key=lambda pair: pair[1])
        for text, _day in (pair for pair in days if pair[1] > self._today + A_YEAR):
            self._findings.doubt("date_far_ahead", value=text)
        for (one, day), (other, later) in pairwise(days):
            if later - day > LONGEST_PAUSE and later <= self._today + A_YEAR:
                self._findings.doubt("dates_far_apart", one=one, other=other)

    def _as_written(self, year: int | None, text: str) -> WrittenDate | None:
        if beside := cells.day_in(text):
            return beside[0]
        if found := cells.in_the_year(text, year or self._choices.year or self._today.year):
            if not (year or self._choices.year) and not any(
                one.field == "year" for one in self._findings.doubts
            ):
                self._findings.doubt("date_no_year", "year", value=text)
            return found
        with suppress(ValueError):
            return cells.day(text)
        return None

    def _settled_order(self) -> Order:
        if order := next(
            (day.implied_order for day in self._written.values() if day.implied_order), self._choices.dates
        ):
            return order
        for text in [text for (_year, text), day in self._written.items() if day.in_doubt][:1]:
            self._findings.doubt("dates_in_doubt", "dates", value=text)
        return "dmy"

    def _read(self, year: int | None, text: str, written: WrittenDate) -> date:
        """Read a date. Dates with no year that run from November to February go on into the next year."""
        day = written.read(self._order)
        if not cells.day_in(text) and cells.lacks_only_a_year(text):
            while day < self._latest_with_no_year.get(year, day) - HALF_A_YEAR:
                day = day.replace(year=day.year + 1)
            self._latest_with_no_year[year] = day
        return day

    def _given_day(self, start: Start, sheet: str) -> date:
        """The day of a race that has no date, from the keeper's choices. Races of one round share a day."""
        numbered = start.round.partition("\n")[0]
        round_id = (sheet, numbered or (start.race, start.round))
        if round_id not in self.undated:
            choices, at = self._choices, len(self.undated)
            own = next(iter(choices.days[at : at + 1]), "")
            if not (choices.first or any(choices.days[:1])):
                self._findings.doubt("no_dates", "first")
            before = next(reversed(self.undated.values()), None)
            usual = before[1] + timedelta(choices.every) if before else choices.first or self._today
            day = own if isinstance(own, date) else min(usual, date(LAST_YEAR, 12, 31))
            self.undated[round_id] = start.race or numbered or sheet, day
        return self.undated[round_id][1]
