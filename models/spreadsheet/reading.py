"""From a spreadsheet to results. Nothing is guessed: a row that cannot be read is named with its cause."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from models.spreadsheet import cells
from models.spreadsheet.cells import Day, Order
from models.spreadsheet.files import ROWS_ABOVE, sheets
from models.spreadsheet.shapes import Shape, Start, shape_of
from rules.club.book import MAX_PLACES, MAX_PLACES_IN_ALL, MAX_RESULTS
from rules.club.forms import Named
from rules.club.imports import Written, WrittenPlace
from rules.club.names import letters
from rules.fields import NAME_LENGTH, TITLE_LENGTH, SetUp, parse
from rules.refusal import Invalid, Objection, TooLarge

FAULTS_NAMED = 10
QUOTED = 40


@dataclass
class Reading:
    sheets: list[list[Written]] = field(default_factory=list)
    #: The headings of the columns that were not used, and the names of the sheets.
    ignored: list[str] = field(default_factory=list)
    ignored_sheets: list[str] = field(default_factory=list)


def read_results(
    content: bytes, game: str, game_called: Callable[[str], str], order: Order | None
) -> Reading:
    """`game` is for the rows that name none, and `order` for dates that nothing in the file settles."""
    reading, found = Reading(), list[list[Start]]()
    for shape, starts in _filled_sheets(content, reading):
        reading.ignored += (heading[:QUOTED] for heading in shape.ignored)
        found.append(starts)
    if not any(found):
        raise Invalid("sheet_no_results" if found else "sheet_no_headings", "file")
    reader = _Reader(game, game_called, _order(found, order))
    reading.sheets = [reader.results(starts) for starts in found]
    if reader.faults:
        raise Invalid.for_all(list(reader.faults.values()), "file")
    if sum(map(len, reading.sheets)) > MAX_RESULTS:
        raise _too_many()
    return reading


def _too_many() -> TooLarge:
    return TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)


def _filled_sheets(content: bytes, reading: Reading) -> Iterator[tuple[Shape, list[Start]]]:
    room = MAX_PLACES_IN_ALL
    for sheet in sheets(content, shape_of):
        if (shape := next(filter(None, map(shape_of, islice(sheet.rows, ROWS_ABOVE))), None)) is None:
            reading.ignored_sheets.append(sheet.name)
            continue
        starts = (start for row in sheet.rows for start in shape.starts(row, sheet.name))
        present = (
            start for start in starts if not (cells.is_absent(start.place) and cells.is_absent(start.time))
        )
        filled = list(islice(present, room + 1))
        if (room := room - len(filled)) < 0:
            raise _too_many()
        yield shape, filled


def _day(start: Start) -> Day:
    """A heading can have a race's name beside its date."""
    beside = cells.day_in(start.date) if start.date_line != start.line else None
    return beside[0] if beside else cells.day(start.date)


def _order(found: list[list[Start]], given: Order | None) -> Order:
    days = {}
    for start in {start.date: start for starts in found for start in starts}.values():
        with suppress(ValueError):
            days[start.date] = _day(start)
    if order := next((day.settles for day in days.values() if day.settles), given):
        return order
    for text in (text for text, day in days.items() if day.in_doubt):
        raise Invalid("dates_in_doubt", "dates", value=text[:QUOTED])
    return "dmy"


@dataclass
class _Reader:
    game: str
    game_called: Callable[[str], str]
    order: Order
    faults: dict[str, Objection] = field(default_factory=dict)
    #: Each name, title and game is checked once.
    _checked: dict[tuple[str, str], str] = field(default_factory=dict)

    def results(self, starts: list[Start]) -> list[Written]:
        races: dict[object, tuple[Written, list[Start]]] = {}
        for start in starts:
            try:
                day, title, game = (
                    self._date(start),
                    self._text("title", start.race, start),
                    self._game(start),
                )
            except Invalid as fault:
                self._note(fault)
                continue
            written = Written(day, game, title)
            races.setdefault((day, letters(title), letters(game), start.group), (written, []))[1].append(
                start
            )
        for written, own in races.values():
            written.places = self._places(own)
        return sorted((written for written, _own in races.values()), key=lambda written: written.day)

    def _note(self, fault: Invalid) -> None:
        if len(self.faults) < FAULTS_NAMED:
            self.faults.setdefault(repr(fault.objection), fault.objection)

    def _date(self, start: Start) -> date:
        line, value = start.date_line, start.date[:QUOTED]
        if not value:
            raise Invalid("row_no_date", line=line)
        try:
            written = _day(start)
            if written.settles not in (None, self.order):
                raise Invalid("row_date_turned", line=line, value=value)
            return written.read(self.order)
        except ValueError:
            raise Invalid(
                "row_no_year" if cells.lacks_only_a_year(value) else "row_date", line=line, value=value
            ) from None

    def _game(self, start: Start) -> str:
        if not (start.game or self.game):
            raise Invalid("sheet_no_game")
        return self.game_called(self._text("name", start.game, start)) if start.game else self.game

    def _text(self, kind: str, text: str, start: Start) -> str:
        if (kind, text) not in self._checked:
            try:
                tidy = " ".join(text.split())
                parsed = (
                    parse(Named, {"name": tidy}).name
                    if kind == "name"
                    else parse(SetUp, {"title": tidy}).title
                )
            except Invalid:
                most = NAME_LENGTH if kind == "name" else TITLE_LENGTH
                raise Invalid("row_text", line=start.line, value=text[:QUOTED], most=most) from None
            self._checked[kind, text] = parsed
        return self._checked[kind, text]

    def _places(self, starts: list[Start]) -> list[WrittenPlace]:
        """With times and no places, the fastest wins."""
        by_time = all(cells.is_absent(start.place) or cells.has_not_finished(start.place) for start in starts)
        read: list[tuple[WrittenPlace, float | None]] = []
        for start in starts:
            try:
                if len(read) == MAX_PLACES:
                    raise Invalid("row_crowded", line=start.line, most=MAX_PLACES)
                read.append(self._place(start, by_time))
            except Invalid as fault:
                self._note(fault)
        times = [time for _place, time in read if time is not None]
        return [
            replace(place, place=1 + sum(other < time for other in times))
            if by_time and time is not None
            else place
            for place, time in read
        ]

    def _place(self, start: Start, by_time: bool) -> tuple[WrittenPlace, float | None]:
        if not start.name:
            raise Invalid("row_no_name", line=start.line)
        name, place, time = self._text("name", start.name, start), None, None
        try:
            time = None if cells.is_absent(start.time) else cells.seconds(start.time)
        except ValueError:
            # Beside places, such a column can hold anything.
            if by_time:
                raise Invalid("row_time", line=start.line, value=start.time[:QUOTED]) from None
        if not cells.is_absent(start.place):
            try:
                place = cells.place(start.place)
            except ValueError:
                raise Invalid("row_place", line=start.line, value=start.place[:QUOTED]) from None
            time = time if place else None
        elif not by_time and not cells.has_not_finished(start.time):
            raise Invalid("row_no_place", line=start.line, name=name)
        return WrittenPlace(start.line, name, place, None if time is None else round(time)), time
