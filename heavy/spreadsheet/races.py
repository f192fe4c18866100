"""Turning starts into results: who was in which race, and in which place they finished."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from heavy.spreadsheet import cells, headings
from heavy.spreadsheet.choices import Choices, ClubKnowledge
from heavy.spreadsheet.dates import Calendar
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.starts import ResultCell, Start
from rules.club.forms import Named
from rules.club.imports import FilePlace, FileResult
from rules.club.stored import MAX_FACTOR, MAX_PLACES, Figures, Points, Role, points_on, rounded_points
from rules.fields import NAME_LENGTH, TITLE_LENGTH, SetUp, parse
from rules.names import letters, normalised
from rules.refusal import Invalid

ROLES: dict[Figures, Role] = {"places": "place", "points": "points", "times": "time"}
#: Matches 5:44:00, which is how LibreOffice stores a typed 5:44. So does Excel once the minutes pass 23.
_WHOLE_MINUTES = re.compile(r"0*([1-9]\d*:\d\d):00")
#: A sheet's longest time is taken to be at most `WIDEST_SPREAD` times its shortest, and no race to last
#: `TOO_MANY_HOURS`.
WIDEST_SPREAD, TOO_MANY_HOURS = 10, 3


@dataclass
class DriverResult:
    """One driver's figures in one race."""

    line: int
    name: str
    place: int | None = None
    points: float | None = None
    own_points: float | None = None
    #: The bonus less the penalty, in points.
    extra: float = 0
    seconds: float | None = None
    is_out: bool = False
    is_dropped: bool = False
    stages: set[str] = field(default_factory=set)


@dataclass
class Race:
    result: FileResult
    drivers: dict[str, DriverResult] = field(default_factory=dict)
    stages: set[str] = field(default_factory=set)
    has_points: bool = False
    #: The sheet gives the places, so they are not worked out from points or times.
    has_places: bool = False

    def points(self, driver: DriverResult, scale: Sequence[Points]) -> float:
        """A driver's points from this race, before the race's factor is applied."""
        usual = (
            (driver.points or 0)
            if self.has_points
            else points_on(scale, None if driver.is_out else driver.place)
        )
        return (usual if driver.own_points is None else driver.own_points) + driver.extra

    @property
    def is_still_to_come(self) -> bool:
        """Whether the race is not yet driven. Until then, a sheet's formulas give everyone 0 points."""
        is_blank = not any(
            driver.points or driver.is_out or driver.seconds or driver.extra
            for driver in self.drivers.values()
        )
        return self.has_points and not self.has_places and is_blank


class RaceReader:
    """Reads one sheet's races, taking its ambiguous columns as one kind of figures."""

    def __init__(
        self, figures: Figures, choices: Choices, known: ClubKnowledge, calendar: Calendar, sheet: str
    ) -> None:
        self.findings, self._ambiguous_role = Findings(sheet), ROLES[figures]
        self._choices, self._known, self._calendar = choices, known, calendar
        self._races: dict[object, Race] = {}
        #: The day that each rally began, and the day of each of its stages.
        self._rallies: dict[object, tuple[date, dict[str, date]]] = {}
        self.in_minutes = False

    def races(self, starts: Sequence[Start]) -> list[Race]:
        times = [one.text for start in starts for one in start.figures if self._role(one) == "time"]
        self.in_minutes = self._are_minutes(times)
        for start in starts:
            if day := self._calendar.day_of(start, self.findings):
                self._add(start, day, adds_up=bool(start.stage and times))
        races = [race for race in self._races.values() if not race.is_still_to_come]
        for race in races:
            self._rank(race)
        return races

    def seconds(self, text: str) -> float | None:
        found = _WHOLE_MINUTES.fullmatch(text)
        return cells.seconds(found[1] if found and self.in_minutes else text)

    def _role(self, figure: ResultCell) -> Role | None:
        return self._ambiguous_role if figure.column.is_ambiguous else figure.column.role

    def _are_minutes(self, texts: Iterable[str]) -> bool:
        """Whether 5:44:00 means five minutes. It is decided once, by which reading keeps the times close."""
        timed = [text for text in set(map(cells.without_marks, texts)) if _seconds_or_none(text)]
        in_doubt = [text for text in timed if _WHOLE_MINUTES.fullmatch(text)]
        if self._choices.times or not in_doubt:
            return self._choices.times == "minutes"
        as_hours = [_seconds_or_none(text) or 1 for text in timed]
        as_minutes = [
            one / 60 if text in in_doubt else one for text, one in zip(timed, as_hours, strict=True)
        ]
        hours_fit, minutes_fit = (max(one) / min(one) <= WIDEST_SPREAD for one in (as_hours, as_minutes))
        if len(in_doubt) == len(timed) and max(as_hours) >= TOO_MANY_HOURS * 3600:
            return True
        if hours_fit == minutes_fit:
            self.findings.doubt("times_in_doubt", "times", value=min(in_doubt))
        return minutes_fit

    def _add(self, start: Start, day: date, adds_up: bool) -> None:
        if adds_up and headings.is_a_sum(start.stage):
            return
        title = start.race if adds_up else " ".join(filter(None, (start.race, start.stage)))
        name, title = self._text("name", start.name, start), self._text("title", title, start)
        game, edition = self._game(start)
        same = (letters(title), letters(game), edition, start.round)
        if adds_up and title:
            day = self._first_day(same, normalised(start.stage), day)
        race = self._races.setdefault((day, *same), Race(FileResult(day, game, title, edition=edition)))
        driver, stage = (
            race.drivers.setdefault(normalised(name), DriverResult(start.line, name)),
            normalised(start.stage) * adds_up,
        )
        if stage in driver.stages:
            self.findings.fault("row_twice", line=self.findings.line(start.line), name=name)
        if len(race.drivers) > MAX_PLACES:
            self.findings.fault("row_crowded", line=self.findings.line(start.line), most=MAX_PLACES)
        driver.stages.add(stage)
        race.stages.add(stage)
        figures = [one for one in start.figures if not (adds_up and self._role(one) == "place")]
        for figure in figures:
            self._take(race, driver, figure, start, [self._role(one) for one in figures])

    def _first_day(self, rally: object, stage: str, day: date) -> date:
        """The day on which a rally began, as it can span several. A repeated stage begins a new rally."""
        first, stages = self._rallies.get(rally, (day, {}))
        if stages.setdefault(stage, day) != day:
            first, stages = day, {stage: day}
        self._rallies[rally] = first, stages
        return first

    def _take(
        self, race: Race, driver: DriverResult, figure: ResultCell, start: Start, roles: list[Role | None]
    ) -> None:
        role, text, line = (
            self._role(figure),
            cells.without_marks(figure.text),
            self.findings.line(start.line),
        )
        driver.is_dropped |= cells.is_dropped(figure.text)
        race.has_points |= role == "points" and not cells.is_absent(text)
        if cells.is_absent(text):
            if role == "time" and "place" not in roles:
                self.findings.doubt("stage_missing", line=line, name=driver.name)
                driver.is_out = True
        elif cells.has_not_finished(text):
            driver.is_out = True
        elif role == "status":
            driver.is_out |= figure.is_out
            if not (figure.is_out or cells.status(text) or cells.has_not_finished(figure.column.heading)):
                self.findings.doubt("status_unknown", line=line, name=driver.name, value=text)
        elif (
            role in ("bonus", "penalty")
            and "time" in roles
            and "place" not in roles
            and "points" not in roles
        ):
            # A total time already includes bonuses and penalties.
            if not any(
                self._role(one) == "time" and headings.is_overall(one.column.heading) for one in start.figures
            ):
                self._add_time(driver, role, figure, line)
        elif role == "time":
            try:
                driver.seconds = (driver.seconds or 0) + (self.seconds(text) or 0)
            except ValueError:
                # When the sheet gives places, an unreadable time is ignored.
                if "place" not in roles:
                    self.findings.fault("row_time", line=line, value=figure.text)
        elif role == "place":
            try:
                if roles.count("place") > 1:
                    self.findings.fault("stages_need_times", "cells")
                driver.place, race.has_places = cells.place(text), True
            except ValueError:
                self.findings.fault("row_place", line=line, value=figure.text)
        else:
            self._take_points(race, driver, role, figure, line)

    def _add_time(self, driver: DriverResult, role: Role | None, figure: ResultCell, line: str) -> None:
        """A penalty adds to a time, and a bonus comes off it."""
        written = cells.without_marks(figure.text).lstrip("+-−")
        try:
            seconds = (self.seconds(written) or 0) if written.strip("0:.") else 0
            driver.seconds = (driver.seconds or 0) + (seconds if role == "penalty" else -seconds)
        except ValueError:
            self.findings.fault("row_time", line=line, value=figure.text)

    def _take_points(
        self, race: Race, driver: DriverResult, role: Role | None, figure: ResultCell, line: str
    ) -> None:
        try:
            points = cells.points(cells.without_marks(figure.text)) or 0
            if role == "factor" and not 0 <= points <= MAX_FACTOR:
                raise ValueError(points)
        except ValueError:
            return self.findings.fault("row_points", line=line, value=figure.text)
        if role == "factor":
            race.result.factor = rounded_points(points)
        elif role == "own_points":
            driver.own_points = points
        elif role in ("bonus", "penalty"):
            driver.extra += points if role == "bonus" else -abs(points)
        else:
            driver.points = (driver.points or 0) + points
        return None

    def _rank(self, race: Race) -> None:
        """Set a race's places.

        If the sheet gives none, the fastest wins, or else the driver with most points.
        """
        for driver in (
            driver for driver in race.drivers.values() if driver.stages != race.stages and not driver.is_out
        ):
            self.findings.doubt("stage_missing", line=self.findings.line(driver.line), name=driver.name)
            driver.is_out = True
        finishers = [driver for driver in race.drivers.values() if not driver.is_out]
        times = [driver.seconds for driver in finishers if driver.seconds is not None]
        if not race.has_places and len(times) > 2 and len(set(times)) == 1:
            self.findings.fault("row_same_times", line=self.findings.line(finishers[0].line))
        merits = [round(driver.seconds or 0, 3) if times else -(driver.points or 0) for driver in finishers]
        ranked = sorted(merits)
        for driver, merit in zip(finishers, merits, strict=True):
            if not race.has_places:
                driver.place = 1 + bisect_left(ranked, merit)
            elif driver.place is None:
                self.findings.fault("row_no_place", line=self.findings.line(driver.line), name=driver.name)
        race.result.places = [self._placed(race, driver) for driver in race.drivers.values()]

    def _placed(self, race: Race, driver: DriverResult) -> FilePlace:
        is_own = race.has_points or driver.own_points is not None or driver.extra
        own = rounded_points(race.points(driver, self._known.scales[0])) if is_own else None
        placed = FilePlace(self.findings.line(driver.line), driver.name, None, None, own)
        if driver.is_out:
            return placed
        return replace(
            placed, place=driver.place, seconds=None if driver.seconds is None else round(driver.seconds)
        )

    def _game(self, start: Start) -> tuple[str, str]:
        games = self._known.games
        if start.game:
            return games.get(letters(start.game)) or (self._text("name", start.game, start), "")
        if found := games.get(letters(self.findings.sheet)):
            return found
        if not self._choices.game:
            self.findings.fault("sheet_no_game", "game")
        return games.get(letters(self._choices.game), (self._choices.game, ""))

    def _text(self, kind: str, text: str, start: Start) -> str:
        if (checked := _checked(kind, text)) is None:
            most = NAME_LENGTH if kind == "name" else TITLE_LENGTH
            self.findings.fault("row_text", line=self.findings.line(start.line), value=text, most=most)
        return checked or ""


@lru_cache(4096)
def _checked(kind: str, text: str) -> str | None:
    try:
        return parse(Named, {"name": text}).name if kind == "name" else parse(SetUp, {"title": text}).title
    except Invalid:
        return None


def _seconds_or_none(text: str) -> float | None:
    try:
        return cells.seconds(text)
    except ValueError:
        return None
