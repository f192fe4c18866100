"""From starts to results: who was in which race, and where they came."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from heavy.spreadsheet import cells, headings
from heavy.spreadsheet.choices import Choices, Known
from heavy.spreadsheet.dates import Calendar
from heavy.spreadsheet.findings import Findings
from heavy.spreadsheet.starts import Figure, Start
from rules.club.forms import Named
from rules.club.imports import Written, WrittenPlace
from rules.club.stored import MAX_FACTOR, MAX_PLACES, Figures, Points, Role, points_on, tidy
from rules.fields import NAME_LENGTH, TITLE_LENGTH, SetUp, parse
from rules.names import letters, normalised
from rules.refusal import Invalid

ROLES: dict[Figures, Role] = {"places": "place", "points": "points", "times": "time"}
#: LibreOffice stores a typed 5:44 as this, and so does Excel once the minutes pass 23.
_WHOLE_MINUTES = re.compile(r"0*([1-9]\d*:\d\d):00")
#: One sheet's times are within this many times each other, and no race is scored in so many hours.
WIDEST_SPREAD, TOO_MANY_HOURS = 10, 3


@dataclass
class Run:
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
    written: Written
    runs: dict[str, Run] = field(default_factory=dict)
    stages: set[str] = field(default_factory=set)
    has_points: bool = False
    #: Its places are as the sheet has them, and not worked out from points or times.
    has_places: bool = False

    def points(self, run: Run, scale: Sequence[Points]) -> float:
        """Before its factor."""
        usual = (run.points or 0) if self.has_points else points_on(scale, None if run.is_out else run.place)
        return (usual if run.own_points is None else run.own_points) + run.extra

    @property
    def is_still_to_come(self) -> bool:
        """A sheet's formulas give everyone 0 points until the race is driven."""
        is_blank = not any(run.points or run.is_out or run.seconds or run.extra for run in self.runs.values())
        return self.has_points and not self.has_places and is_blank


class RaceReader:
    """One sheet, with its open columns taken as one kind of figures."""

    def __init__(
        self, figures: Figures, choices: Choices, known: Known, calendar: Calendar, sheet: str
    ) -> None:
        self.findings, self._open_role = Findings(sheet), ROLES[figures]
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

    def _role(self, figure: Figure) -> Role | None:
        return self._open_role if figure.column.is_open else figure.column.role

    def _are_minutes(self, texts: Iterable[str]) -> bool:
        """Whether 5:44:00 is five minutes. It is decided once, by which reading keeps the times together."""
        timed = [text for text in set(map(cells.kept, texts)) if _seconds_or_none(text)]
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
        race = self._races.setdefault((day, *same), Race(Written(day, game, title, edition=edition)))
        run, stage = (
            race.runs.setdefault(normalised(name), Run(start.line, name)),
            normalised(start.stage) * adds_up,
        )
        if stage in run.stages:
            self.findings.fault("row_twice", line=self.findings.line(start.line), name=name)
        if len(race.runs) > MAX_PLACES:
            self.findings.fault("row_crowded", line=self.findings.line(start.line), most=MAX_PLACES)
        run.stages.add(stage)
        race.stages.add(stage)
        figures = [one for one in start.figures if not (adds_up and self._role(one) == "place")]
        for figure in figures:
            self._take(race, run, figure, start, [self._role(one) for one in figures])

    def _first_day(self, rally: object, stage: str, day: date) -> date:
        """A rally's stages can be driven on several nights. When one comes again, a new rally has begun."""
        first, stages = self._rallies.get(rally, (day, {}))
        if stages.setdefault(stage, day) != day:
            first, stages = day, {stage: day}
        self._rallies[rally] = first, stages
        return first

    def _take(self, race: Race, run: Run, figure: Figure, start: Start, roles: list[Role | None]) -> None:
        role, text, line = self._role(figure), cells.kept(figure.text), self.findings.line(start.line)
        run.is_dropped |= cells.is_dropped(figure.text)
        race.has_points |= role == "points" and not cells.is_absent(text)
        if cells.is_absent(text):
            if role == "time" and "place" not in roles:
                self.findings.doubt("stage_missing", line=line, name=run.name)
                run.is_out = True
        elif cells.has_not_finished(text):
            run.is_out = True
        elif role == "status":
            run.is_out |= figure.is_out
            if not (figure.is_out or cells.status(text) or cells.has_not_finished(figure.column.heading)):
                self.findings.doubt("status_unknown", line=line, name=run.name, value=text)
        elif (
            role in ("bonus", "penalty")
            and "time" in roles
            and "place" not in roles
            and "points" not in roles
        ):
            # A total time has them in it already.
            if not any(
                self._role(one) == "time" and headings.is_overall(one.column.heading) for one in start.figures
            ):
                self._add_time(run, role, figure, line)
        elif role == "time":
            try:
                run.seconds = (run.seconds or 0) + (self.seconds(text) or 0)
            except ValueError:
                # Beside places, such a column can hold anything.
                if "place" not in roles:
                    self.findings.fault("row_time", line=line, value=figure.text)
        elif role == "place":
            try:
                if roles.count("place") > 1:
                    self.findings.fault("stages_need_times", "cells")
                run.place, race.has_places = cells.place(text), True
            except ValueError:
                self.findings.fault("row_place", line=line, value=figure.text)
        else:
            self._take_points(race, run, role, figure, line)

    def _add_time(self, run: Run, role: Role | None, figure: Figure, line: str) -> None:
        """A penalty adds to a time, and a bonus comes off it."""
        written = cells.kept(figure.text).lstrip("+-−")
        try:
            seconds = (self.seconds(written) or 0) if written.strip("0:.") else 0
            run.seconds = (run.seconds or 0) + (seconds if role == "penalty" else -seconds)
        except ValueError:
            self.findings.fault("row_time", line=line, value=figure.text)

    def _take_points(self, race: Race, run: Run, role: Role | None, figure: Figure, line: str) -> None:
        try:
            points = cells.points(cells.kept(figure.text)) or 0
            if role == "factor" and not 0 <= points <= MAX_FACTOR:
                raise ValueError(points)
        except ValueError:
            return self.findings.fault("row_points", line=line, value=figure.text)
        if role == "factor":
            race.written.factor = tidy(points)
        elif role == "own_points":
            run.own_points = points
        elif role in ("bonus", "penalty"):
            run.extra += points if role == "bonus" else -abs(points)
        else:
            run.points = (run.points or 0) + points
        return None

    def _rank(self, race: Race) -> None:
        """With no places, the fastest wins, or else the one with most points."""
        for run in (run for run in race.runs.values() if run.stages != race.stages and not run.is_out):
            self.findings.doubt("stage_missing", line=self.findings.line(run.line), name=run.name)
            run.is_out = True
        home = [run for run in race.runs.values() if not run.is_out]
        times = [run.seconds for run in home if run.seconds is not None]
        if not race.has_places and len(times) > 2 and len(set(times)) == 1:
            self.findings.fault("row_same_times", line=self.findings.line(home[0].line))
        merits = [round(run.seconds or 0, 3) if times else -(run.points or 0) for run in home]
        ranked = sorted(merits)
        for run, merit in zip(home, merits, strict=True):
            if not race.has_places:
                run.place = 1 + bisect_left(ranked, merit)
            elif run.place is None:
                self.findings.fault("row_no_place", line=self.findings.line(run.line), name=run.name)
        race.written.places = [self._placed(race, run) for run in race.runs.values()]

    def _placed(self, race: Race, run: Run) -> WrittenPlace:
        is_own = race.has_points or run.own_points is not None or run.extra
        own = tidy(race.points(run, self._known.scales[0])) if is_own else None
        placed = WrittenPlace(self.findings.line(run.line), run.name, None, None, own)
        if run.is_out:
            return placed
        return replace(placed, place=run.place, seconds=None if run.seconds is None else round(run.seconds))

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
