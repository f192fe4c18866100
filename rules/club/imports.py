"""Bringing results from a file into a club, each once."""

import hashlib
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from rules.club.book import Club, Member, Place, Result, best_first
from rules.club.members import Roster, without_strays
from rules.names import key, letters
from rules.refusal import Invalid

#: What to do with a result whose day and race the club has, with other places.
Differing = Literal["keep", "replace", "add"]


@dataclass(frozen=True, slots=True)
class WrittenPlace:
    line: str
    name: str
    place: int | None
    seconds: int | None = None


@dataclass
class Written:
    """A result as a file has it."""

    day: date
    game: str
    title: str
    places: list[WrittenPlace] = field(default_factory=list)

    @property
    def origin(self) -> str:
        places = sorted((key(row.name), row.place or 0) for row in self.places)
        read = (self.day.isoformat(), letters(self.game), letters(self.title), places)
        return f"rows {hashlib.sha256(ascii(read).encode()).hexdigest()[:24]}"


@dataclass
class Brought:
    club: Club
    added: list[Result] = field(default_factory=list)
    known: int = 0
    #: The club's results that the file has otherwise.
    differing: list[Result] = field(default_factory=list)
    new_members: list[Member] = field(default_factory=list)


def bring(club: Club, sheets: Iterable[Sequence[Written]], differing: Differing) -> Brought:
    """A workbook often has the same results on two sheets, so each meets the club as the last left it."""
    brought, file = Brought(club), f"file {club.latest + 1}"
    for sheet in sheets:
        _bring_sheet(brought, sheet, file, differing)
    brought.club = without_strays(brought.club, file)
    brought.new_members = [
        member for member in brought.club.members.values() if member.id not in club.members
    ]
    return brought


def take_back(club: Club, file: str) -> Club:
    """An import's results go, with the names that only they had. Those that they replaced come back."""
    own = {at: result for at, result in club.results.items() if file and result.file == file}
    replaced = {result.replaces for result in own.values()}
    staying = {
        at: replace(result, removed=False) if at in replaced and club.has_each_once(result) else result
        for at, result in club.results.items()
        if at not in own
    }
    return without_strays(replace(club, results=staying), file) if own else club


def _bring_sheet(brought: Brought, sheet: Sequence[Written], file: str, differing: Differing) -> None:
    club, roster = brought.club, Roster(brought.club, file)
    games = {letters(game): game for game in club.games}
    unmet = [
        Result(
            0,
            written.day,
            games.setdefault(letters(written.game), written.game),
            written.title,
            _places(roster, written),
            file=file,
            origin=written.origin,
        )
        for written in sheet
    ]
    spare = _Unmatched(club, roster, {written.day for written in sheet})
    for sameness in (spare.same_rows, spare.same_result, spare.same_but_for_a_title):
        unmet = [result for result in unmet if not spare.take(sameness(result))]
    brought.known += len(sheet) - len(unmet)
    changed = []
    for result in unmet:
        if rival := spare.take(old for old in spare.same_race(result) if old.file != file):
            brought.differing.append(rival)
        if rival and differing == "keep":
            brought.known += 1
            continue
        new = replace(result, id=roster.next_id())
        if rival and differing == "replace":
            new = replace(new, title=new.title or rival.title, replaces=rival.id)
            changed.append(replace(rival, removed=True))
        changed.append(new)
        brought.added.append(new)
    brought.club = roster.club.with_results(*changed)


def _places(roster: Roster, written: Written) -> tuple[Place, ...]:
    places: dict[int, Place] = {}
    for row in written.places:
        member = roster.member(row.name)
        if roster.person(member) in places:
            raise Invalid("row_twice", "file", line=row.line, name=row.name)
        places[roster.person(member)] = Place(member, row.place, row.seconds)
    return best_first(places.values())


class _Unmatched:
    """The club's results. Each can stand for one of the file's, as two races of a night can end alike."""

    def __init__(self, club: Club, roster: Roster, days: Container[date]) -> None:
        self._roster, self._taken = roster, set[int]()
        self._by_origin: dict[str, list[Result]] = {}
        self._by_places: dict[object, list[Result]] = {}
        self._by_driver: dict[object, list[Result]] = {}
        for result in club.results.values():
            self._by_origin.setdefault(result.origin, []).append(result)
            if result.removed or result.day not in days:
                continue
            self._by_places.setdefault(self._outcome(result), []).append(result)
            for place in result.places:
                self._by_driver.setdefault(self._start(result, place), []).append(result)

    def take(self, candidates: Iterable[Result]) -> Result | None:
        for result in candidates:
            if result.id not in self._taken:
                self._taken.add(result.id)
                return result
        return None

    def same_rows(self, new: Result) -> Iterable[Result]:
        """It came from these very rows, even if the keeper has since fixed or removed it."""
        return self._by_origin.get(new.origin, ())

    def same_result(self, new: Result) -> Iterable[Result]:
        return (
            old
            for old in self._by_places.get(self._outcome(new), ())
            if letters(old.title) == letters(new.title)
        )

    def same_but_for_a_title(self, new: Result) -> Iterable[Result]:
        return (old for old in self._by_places.get(self._outcome(new), ()) if not (old.title and new.title))

    def same_race(self, new: Result) -> Iterable[Result]:
        """It has the same day and game, someone in common, and no other title."""
        shared = (old for place in new.places for old in self._by_driver.get(self._start(new, place), ()))
        return (
            old for old in shared if letters(old.title) == letters(new.title) or not (old.title and new.title)
        )

    def _outcome(self, result: Result) -> object:
        places = frozenset((self._roster.person(place.member), place.place) for place in result.places)
        return result.day, result.game, places

    def _start(self, result: Result, place: Place) -> object:
        return result.day, result.game, self._roster.person(place.member)
