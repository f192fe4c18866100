"""Importing a file's results into a club. The club keeps all of the file, and counts each race once."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from rules.club import sources
from rules.club.club import Club
from rules.club.ledger import comparable_games, editions_agree, order_of, titles_agree
from rules.club.members import Roster
from rules.club.results import KnownAs, kept_apart, untranslated, yielding
from rules.club.stored import MAX_HEADINGS, Decision, Figures, Member, Place, Points, Result, Role, best_first
from rules.fields import TITLE_LENGTH
from rules.names import letters, normalised
from rules.refusal import Invalid

#: What to do when the club has a race from the file with other places: keep the club's, replace it, or add
#: the file's too.
Differing = Literal["keep", "replace", "add"]
FROM_A_FILE = "a file"


@dataclass(frozen=True, slots=True)
class FilePlace:
    line: str
    name: str
    place: int | None
    seconds: int | None = None
    points: Points | None = None


@dataclass
class FileResult:
    """A result as a file has it, with names instead of members."""

    day: date
    game: str
    title: str
    places: list[FilePlace] = field(default_factory=list)
    factor: Points = 1
    edition: str = ""

    @property
    def origin(self) -> str:
        """A hash of the result, by which the same rows are recognised in a later import."""
        places = sorted((normalised(row.name), row.place or 0) for row in self.places)
        read: tuple[object, ...] = (
            self.day.isoformat(),
            letters(self.game + self.edition),
            letters(self.title),
            places,
        )
        own = sorted((normalised(row.name), row.points) for row in self.places if row.points is not None)
        # Origins are stored, so the hash of a result with no own points and no factor must not change.
        read += (own, self.factor) if own or self.factor != 1 else ()
        return f"rows {hashlib.sha256(ascii(read).encode()).hexdigest()[:24]}"


@dataclass
class ImportOutcome:
    """The club after an import, and what the import changed."""

    club: Club
    #: The import's id, which `take_back` needs.
    file: int
    added: list[Result] = field(default_factory=list)
    #: How many of the file's results the club had already.
    already_known: int = 0
    #: The club's results that the file has with other places or points.
    differing: list[Result] = field(default_factory=list)
    new_members: list[Member] = field(default_factory=list)

    @property
    def on_other_days(self) -> list[Result]:
        """The club's earlier results that differ from an added result only in their day."""

        def but_its_day(result: Result) -> object:
            return result.game, letters(result.title), order_of(result, self.club.person)

        added = set(map(but_its_day, self.added))
        return [one for one in self.club.history if one.id < self.file and but_its_day(one) in added]

    @property
    def possible_duplicates(self) -> int:
        """How many of the added results may be a race that the club has under another title."""
        added = {result.id for result in self.added}
        return len({result.id for pair in self.club.doubts for result in pair} & added)


def import_results(
    club: Club, sheets: Sequence[Sequence[FileResult]], differing: Differing, known_as: KnownAs = untranslated
) -> ImportOutcome:
    file = club.latest + 1
    importer = _Importer(club, file, differing)
    after, conflicts = importer.with_results(sheets, known_as), importer.conflicts
    after = club if _repeats_an_import(club, after, file) else replace(after, latest=max(file, after.latest))
    added = [result for result in after.history if result.id >= file]
    new_members = sorted((one for one in after.people if one.id >= file), key=lambda member: member.id)
    added.sort(key=lambda result: result.id)
    return ImportOutcome(after, file, added, sum(map(len, sheets)) - len(added), conflicts, new_members)


def with_remembered_choices(club: Club, headings: Mapping[str, Role], figures: Figures | None) -> Club:
    """The club with the keeper's choices about a file, so that the next file is read the same way."""
    older = [pair for pair in club.headings.items() if pair[0] not in headings]
    chosen = [(word, role) for word, role in headings.items() if len(word) <= TITLE_LENGTH]
    return replace(club, headings=dict([*older, *chosen][-MAX_HEADINGS:]), figures=figures or club.figures)


def files_of(source: Result) -> set[int]:
    """The ids of the imports that hold a source."""
    return {file for file, _sheet in source.sheets}


def _repeats_an_import(before: Club, after: Club, file: int) -> bool:
    """Whether an earlier import has exactly these rows, so that there is nothing new to store."""
    own = {at for at, source in after.sources.items() if file in files_of(source)}
    earlier: dict[int, set[int]] = {}
    for at, source in before.sources.items():
        for other in files_of(source):
            earlier.setdefault(other, set()).add(at)
    return after.decisions == before.decisions and (not own or own in earlier.values())


def take_back(club: Club, file: int) -> Club:
    """Undo an import. A result stays if another import holds it too."""
    own = [source for source in club.sources.values() if file in files_of(source)]
    left = [replace(one, sheets=tuple(held for held in one.sheets if held[0] != file)) for one in own]
    return sources.without(club.with_sources(*left), (source for source in left if not source.sheets))


class _Importer:
    """Adds one file's results to a club."""

    def __init__(self, club: Club, file: int, differing: Differing) -> None:
        self._club, self._file, self._differing = club, file, differing
        #: The club's results that the file has with other places.
        self.conflicts: list[Result] = []
        self._by_origin: dict[str, list[Result]] = {}
        for source in club.sources.values():
            if source.sheets:
                self._by_origin.setdefault(source.origin, []).append(source)

    def with_results(self, sheets: Iterable[Iterable[FileResult]], known_as: KnownAs) -> Club:
        """The club with the file's results.

        A workbook often repeats a result on two sheets, and that is one race. Twice on one sheet, it is two
        races.
        """
        roster, held = Roster(self._club, FROM_A_FILE), dict[int, Result]()
        games = {letters(game): game for game in self._club.games}
        for number, rows in enumerate(sheets):
            unmatched: dict[str, list[Result]] = {}
            for row in rows:
                alike = self._by_origin.setdefault(origin := row.origin, [])
                if origin not in unmatched:
                    unmatched[origin] = alike[::-1]
                if not (source := self._with_the_same_rows(unmatched[origin])):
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
        """Take from `alike` the source that already stands for these rows, if there is one.

        A source that the keeper has fixed or removed is still used. If a result with other places counts
        instead of it, it is used only when the keeper chose "keep".
        """
        club, overruled = self._club, dict[int, Result]()
        for at in reversed(range(len(alike))):
            # A source from an earlier sheet of this file is not in the club yet.
            if not (own := club.results.get(alike[at].id)):
                return alike.pop(at)
            if order_of(representative := club.representative_of(own), club.person) == order_of(
                own, club.person
            ):
                return alike.pop(at)
            overruled[at] = representative
        if overruled and self._differing == "keep":
            at, representative = overruled.popitem()
            self.conflicts.append(representative)
            return alike.pop(at)
        return None

    def _decisions(self, club: Club, new: list[Result]) -> Iterable[Decision]:
        """The decisions that settle each conflict in the way that the keeper chose."""
        conflict_with, same_race = self._conflict_finder(club, {one.day for one in new}), _same_races(club)
        for result in new:
            conflict = (
                self._scored_otherwise(club, result)
                if result.id in club.ledger.duplicate_of
                else conflict_with(result)
            )
            if not conflict:
                continue
            self.conflicts.append(conflict)
            theirs = [conflict, *(one for one in same_race.get(conflict.id, ()) if one.id != result.id)]
            if self._differing == "keep":
                yield from yielding(club, [result], conflict.id)
            elif self._differing == "add":
                yield from kept_apart(club, [result], theirs)
            else:
                yield from yielding(club, theirs, result.id)
                if not result.title and conflict.title:
                    yield Decision(result.id, title=conflict.title, known_as=conflict.known_as)

    def _scored_otherwise(self, club: Club, result: Result) -> Result | None:
        """The club's result with the same places, if the file gives it other points."""

        def scoring(one: Result) -> tuple[Points, dict[int, Points]]:
            return one.factor, {
                club.person(at.member): at.points for at in one.places if at.points is not None
            }

        representative = club.representative_of(result)
        return (
            representative
            if representative.id < self._file and scoring(result) not in (scoring(representative), (1, {}))
            else None
        )

    def _conflict_finder(self, club: Club, days: set[date]) -> Callable[[Result], Result | None]:
        """A function that finds the club's result which conflicts with a new one.

        The two have the same day and game, a driver in common, and titles and editions that agree. Each of
        the club's results is found at most once.
        """
        file, on_those_days = self._file, [one for one in club.history if one.day in days]
        game_of = comparable_games(on_those_days)
        in_the_file = (one for one in club.results.values() if file in files_of(one))
        taken = {club.representative_of(one).id for one in in_the_file}
        by_driver: dict[object, list[Result]] = {}
        for old in (one for one in on_those_days if one.id not in taken):
            for place in old.places:
                by_driver.setdefault((old.day, game_of(old), club.person(place.member)), []).append(old)

        def conflict_with(new: Result) -> Result | None:
            starts = ((new.day, game_of(new), club.person(place.member)) for place in new.places)
            met = (old for start in starts for old in by_driver.get(start, ()))
            alike = (old for old in met if titles_agree(old, new) and editions_agree(old, new))
            conflict = next((old for old in alike if old.id not in taken), None)
            taken.update([conflict.id] if conflict else [])
            return conflict

        return conflict_with


def _same_races(club: Club) -> dict[int, list[Result]]:
    """The duplicates of each result, by the id of their representative."""
    found: dict[int, list[Result]] = {}
    for at, representative in club.ledger.duplicate_of.items():
        found.setdefault(representative, []).append(club.results[at])
    return found


def _places(roster: Roster, result: FileResult) -> tuple[Place, ...]:
    places: dict[int, Place] = {}
    for row in result.places:
        member = roster.member(row.name)
        if roster.person(member) in places:
            raise Invalid("row_twice", "file", line=row.line, name=row.name)
        places[roster.person(member)] = Place(member, row.place, row.seconds, row.points)
    return best_first(places.values())
