"""Bringing a file's results into a club. The file is kept whole, and each race still counts once."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from rules.club import sources
from rules.club.club import Club
from rules.club.ledger import game_keys, order_of, titles_agree
from rules.club.members import Roster
from rules.club.results import KnownAs, kept_apart, untranslated, yielding
from rules.club.stored import MAX_HEADINGS, Decision, Figures, Member, Place, Points, Result, Role, best_first
from rules.fields import TITLE_LENGTH
from rules.names import letters, normalised
from rules.refusal import Invalid

#: What to do with a result whose day and race the club has, with other places.
Differing = Literal["keep", "replace", "add"]
FROM_A_FILE = "a file"


@dataclass(frozen=True, slots=True)
class WrittenPlace:
    line: str
    name: str
    place: int | None
    seconds: int | None = None
    points: Points | None = None


@dataclass
class Written:
    """A result as a file has it."""

    day: date
    game: str
    title: str
    places: list[WrittenPlace] = field(default_factory=list)
    factor: Points = 1
    edition: str = ""

    @property
    def origin(self) -> str:
        places = sorted((normalised(row.name), row.place or 0) for row in self.places)
        read: tuple[object, ...] = (
            self.day.isoformat(),
            letters(self.game + self.edition),
            letters(self.title),
            places,
        )
        own = sorted((normalised(row.name), row.points) for row in self.places if row.points is not None)
        # It is stored, so rows that have no points of their own keep the one that they always had.
        read += (own, self.factor) if own or self.factor != 1 else ()
        return f"rows {hashlib.sha256(ascii(read).encode()).hexdigest()[:24]}"


@dataclass
class Brought:
    club: Club
    #: The id that takes the import back.
    file: int
    added: list[Result] = field(default_factory=list)
    known: int = 0
    #: The club's results that the file has otherwise.
    differing: list[Result] = field(default_factory=list)
    new_members: list[Member] = field(default_factory=list)

    @property
    def on_other_days(self) -> list[Result]:
        """The club's results that one of those added equals in all but its day."""

        def but_its_day(result: Result) -> object:
            return result.game, letters(result.title), order_of(result, self.club.person)

        added = set(map(but_its_day, self.added))
        return [one for one in self.club.history if one.id < self.file and but_its_day(one) in added]

    @property
    def in_doubt(self) -> int:
        """How many of those added may be a race that the club has under another title."""
        added = {result.id for result in self.added}
        return len({result.id for pair in self.club.doubts for result in pair} & added)


def bring(
    club: Club, sheets: Sequence[Sequence[Written]], differing: Differing, known_as: KnownAs = untranslated
) -> Brought:
    file = club.latest + 1
    reading = _File(club, file, differing)
    after, rivals = reading.brought(sheets, known_as), reading.rivals
    after = club if _repeats_an_import(club, after, file) else replace(after, latest=max(file, after.latest))
    added = [result for result in after.history if result.id >= file]
    new_members = sorted((one for one in after.people if one.id >= file), key=lambda member: member.id)
    added.sort(key=lambda result: result.id)
    return Brought(after, file, added, sum(map(len, sheets)) - len(added), rivals, new_members)


def remembering(club: Club, headings: Mapping[str, Role], figures: Figures | None) -> Club:
    """How the keeper has read a file, for the next one."""
    older = [pair for pair in club.headings.items() if pair[0] not in headings]
    learnt = [(word, role) for word, role in headings.items() if len(word) <= TITLE_LENGTH]
    return replace(club, headings=dict([*older, *learnt][-MAX_HEADINGS:]), figures=figures or club.figures)


def files_of(source: Result) -> set[int]:
    return {file for file, _sheet in source.sheets}


def _repeats_an_import(before: Club, after: Club, file: int) -> bool:
    """One earlier import has just these rows, so there is nothing to keep."""
    own = {at for at, source in after.sources.items() if file in files_of(source)}
    earlier: dict[int, set[int]] = {}
    for at, source in before.sources.items():
        for other in files_of(source):
            earlier.setdefault(other, set()).add(at)
    return after.decisions == before.decisions and (not own or own in earlier.values())


def take_back(club: Club, file: int) -> Club:
    """A result that another import holds too stays."""
    own = [source for source in club.sources.values() if file in files_of(source)]
    left = [replace(one, sheets=tuple(held for held in one.sheets if held[0] != file)) for one in own]
    return sources.without(club.with_sources(*left), (source for source in left if not source.sheets))


class _File:
    """One file's rows on their way into a club."""

    def __init__(self, club: Club, file: int, differing: Differing) -> None:
        self._club, self._file, self._differing = club, file, differing
        #: The club's results that the file has with other places.
        self.rivals: list[Result] = []
        self._by_origin: dict[str, list[Result]] = {}
        for source in club.sources.values():
            if source.sheets:
                self._by_origin.setdefault(source.origin, []).append(source)

    def brought(self, sheets: Iterable[Iterable[Written]], known_as: KnownAs) -> Club:
        """A workbook often has the same results on two sheets. Twice on one sheet, they are two races."""
        roster, held = Roster(self._club, FROM_A_FILE), dict[int, Result]()
        games = {letters(game): game for game in self._club.games}
        for number, rows in enumerate(sheets):
            unmet: dict[str, list[Result]] = {}
            for row in rows:
                alike = self._by_origin.setdefault(origin := row.origin, [])
                if origin not in unmet:
                    unmet[origin] = alike[::-1]
                if not (source := self._with_the_same_rows(unmet[origin])):
                    places, game = _places(roster, row), games.setdefault(letters(row.game), row.game)
                    source = Result(roster.next_id(), row.day, game, row.title, places, known_as(row.title))
                    alike.append(
                        source := replace(source, origin=origin, factor=row.factor, edition=row.edition)
                    )
                source = held.get(source.id, source)
                held[source.id] = replace(source, sheets=(*source.sheets, (self._file, number)))
        club, new = (
            roster.club.with_sources(*held.values()),
            (one for one in held.values() if one.id >= self._file),
        )
        return club.with_decisions(*self._decisions(club, list(new)))

    def _with_the_same_rows(self, alike: list[Result]) -> Result | None:
        """It holds even if the keeper has fixed or removed it, but not if other places count in its stead."""
        club, overruled = self._club, dict[int, Result]()
        for at in reversed(range(len(alike))):
            # One from an earlier sheet of this file is not in the club yet.
            if not (own := club.results.get(alike[at].id)):
                return alike.pop(at)
            if order_of(standing := club.standing_for(own), club.person) == order_of(own, club.person):
                return alike.pop(at)
            overruled[at] = standing
        if overruled and self._differing == "keep":
            at, standing = overruled.popitem()
            self.rivals.append(standing)
            return alike.pop(at)
        return None

    def _decisions(self, club: Club, new: list[Result]) -> Iterable[Decision]:
        rival_of, same_race = self._rivals(club, {one.day for one in new}), _same_races(club)
        for result in new:
            rival = (
                self._scored_otherwise(club, result) if result.id in club.ledger.instead else rival_of(result)
            )
            if not rival:
                continue
            self.rivals.append(rival)
            theirs = [rival, *(one for one in same_race.get(rival.id, ()) if one.id != result.id)]
            if self._differing == "keep":
                yield from yielding(club, [result], rival.id)
            elif self._differing == "add":
                yield from kept_apart(club, [result], theirs)
            else:
                yield from yielding(club, theirs, result.id)
                if not result.title and rival.title:
                    yield Decision(result.id, title=rival.title, known_as=rival.known_as)

    def _scored_otherwise(self, club: Club, result: Result) -> Result | None:
        """The club's result with the same places, if the file gives it other points."""

        def scoring(one: Result) -> tuple[Points, dict[int, Points]]:
            return one.factor, {
                club.person(at.member): at.points for at in one.places if at.points is not None
            }

        standing = club.standing_for(result)
        return (
            standing
            if standing.id < self._file and scoring(result) not in (scoring(standing), (1, {}))
            else None
        )

    def _rivals(self, club: Club, days: set[date]) -> Callable[[Result], Result | None]:
        """A rival has the same day and game, someone in common and no other title. Each is met once."""
        file, on_those_days = self._file, [one for one in club.history if one.day in days]
        game_of = game_keys(on_those_days)
        told = (one for one in club.results.values() if file in files_of(one))
        taken = {club.standing_for(one).id for one in told}
        by_driver: dict[object, list[Result]] = {}
        for old in (one for one in on_those_days if one.id not in taken):
            for place in old.places:
                by_driver.setdefault((old.day, game_of(old), club.person(place.member)), []).append(old)

        def rival_of(new: Result) -> Result | None:
            starts = ((new.day, game_of(new), club.person(place.member)) for place in new.places)
            met = (old for start in starts for old in by_driver.get(start, ()))
            rival = next((old for old in met if old.id not in taken and titles_agree(old, new)), None)
            taken.update([rival.id] if rival else [])
            return rival

        return rival_of


def _same_races(club: Club) -> dict[int, list[Result]]:
    """For each result that stands for others, those others."""
    found: dict[int, list[Result]] = {}
    for at, standing in club.ledger.instead.items():
        found.setdefault(standing, []).append(club.results[at])
    return found


def _places(roster: Roster, written: Written) -> tuple[Place, ...]:
    places: dict[int, Place] = {}
    for row in written.places:
        member = roster.member(row.name)
        if roster.person(member) in places:
            raise Invalid("row_twice", "file", line=row.line, name=row.name)
        places[roster.person(member)] = Place(member, row.place, row.seconds, row.points)
    return best_first(places.values())
