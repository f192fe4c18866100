"""From a spreadsheet to results. Nothing is guessed: a row that cannot be read is named with its cause."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from heavy.spreadsheet import cells
from heavy.spreadsheet.cells import Day, Order
from heavy.spreadsheet.files import sheets
from heavy.spreadsheet.shapes import QUOTED, Ignored, Start, shape_of, starts_in
from rules.club.forms import Named
from rules.club.imports import Written, WrittenPlace
from rules.club.stored import MAX_PLACES, MAX_PLACES_IN_ALL, MAX_RESULTS
from rules.fields import NAME_LENGTH, TITLE_LENGTH, SetUp, parse
from rules.names import letters
from rules.refusal import Invalid, Objection, TooLarge

FAULTS_NAMED = 10


@dataclass
class Reading:
    sheets: list[list[Written]] = field(default_factory=list)
    ignored: Ignored = field(default_factory=Ignored)

    @property
    def without_a_winner(self) -> int:
        """A sign that the file has points where places should be."""
        return sum(
            all(row.place != 1 for row in written.places) for sheet in self.sheets for written in sheet
        )

    @property
    def like_two_tables(self) -> int:
        places = ([row.place for row in written.places] for sheet in self.sheets for written in sheet)
        return sum(min(own.count(1), own.count(2)) > 1 for own in places)


def read_results(content: bytes, game: str, own_games: Mapping[str, str], order: Order | None) -> Reading:
    """`game` is for the rows that name none, and `order` for dates that nothing in the file settles.

    `own_games` has the id of each game that the app plays, by the letters of its names.
    """
    reading = Reading()
    found = dict(_filled_sheets(content, reading.ignored))
    if not any(found.values()):
        raise Invalid("sheet_no_results" if found else "sheet_no_headings", "file")
    reader = _Reader(own_games, _order(found.values(), order))
    reading.sheets = [
        reader.results(starts, own_games.get(letters(sheet), game)) for sheet, starts in found.items()
    ]
    if reader.faults:
        raise Invalid.for_all(list(reader.faults.values()), "file")
    if sum(map(len, reading.sheets)) > MAX_RESULTS:
        raise _too_many()
    return reading


def _too_many() -> TooLarge:
    return TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)


def _filled_sheets(content: bytes, ignored: Ignored) -> Iterator[tuple[str, list[Start]]]:
    room = MAX_PLACES_IN_ALL
    for sheet in sheets(content, shape_of):
        if (starts := starts_in(sheet, ignored)) is not None:
            filled = list(islice(starts, room + 1))
            if (room := room - len(filled)) < 0:
                raise _too_many()
            yield sheet.name, filled


def _day(start: Start) -> Day:
    """A heading can have a race's name beside its date."""
    beside = cells.day_in(start.date) if start.date_line != start.line else None
    return beside[0] if beside else cells.day(start.date)


def _order(found: Iterable[list[Start]], given: Order | None) -> Order:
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
    own_games: Mapping[str, str]
    order: Order
    faults: dict[str, Objection] = field(default_factory=dict)
    #: Each name, title and game is checked once.
    _checked: dict[tuple[str, str], str] = field(default_factory=dict)

    def results(self, starts: list[Start], usual_game: str) -> list[Written]:
        races: dict[object, tuple[Written, list[Start]]] = {}
        for start in starts:
            try:
                day, title = self._date(start), self._text("title", start.race, start)
                game = self._game(start, usual_game)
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

    def _game(self, start: Start, usual: str) -> str:
        if not (start.game or usual):
            raise Invalid("sheet_no_game")
        named = start.game and self._text("name", start.game, start)
        return self.own_games.get(letters(named), named) if named else usual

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
        if by_time and len(times) > 2 and len(set(times)) == 1:
            self._note(Invalid("row_same_times", line=starts[0].line))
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
