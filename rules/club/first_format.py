"""Reading a club of the first stored format, in which each result held its own fixes and removal.

The club's members, results and standings come out as they were.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rules.club.stored import MAX_PLACES, Day, Decision, Id, Places, Played, Result, RouteTime
from rules.stored import NOTHING_UNKNOWN, Name, Text, Title, within


@dataclass(frozen=True, slots=True)
class FirstPlayed:
    __pydantic_config__ = NOTHING_UNKNOWN

    #: The lasting id of the table's game log.
    night: Text
    part: Id
    table: Text = ""
    drivers: Annotated[tuple[tuple[Name, Id], ...], within(0, MAX_PLACES)] = ()
    routes: Annotated[tuple[RouteTime, ...], within(0, 500)] = ()
    box: Text = ""
    ended: Text = ""
    fixed: Annotated[tuple[Literal["day", "game", "title", "places"], ...], within(0, 4)] = ()


@dataclass(frozen=True, slots=True)
class FirstResult:
    __pydantic_config__ = NOTHING_UNKNOWN

    id: Id
    day: Day
    game: Name
    title: Title
    places: Places
    removed: bool = False
    played: FirstPlayed | None = None
    #: The import that added this result.
    file: Text = ""
    origin: Text = ""
    #: The result that the import removed in favour of this one.
    replaces: Id | None = None


def upgraded(results: Iterable[FirstResult]) -> tuple[list[Result], list[Decision]]:
    old = list(results)
    files: dict[str, int] = {}
    sources = [_source(one, files.setdefault(one.file, one.id) if one.file else None) for one in old]
    decisions = {one.id: _decision(one) for one in old}
    # Go from the latest result back, so that a replaced result yields to all its later replacements.
    for one in sorted(old, key=lambda one: -one.id):
        replaced = decisions.get(one.replaces or 0)
        if replaced and replaced.removed and replaced.race < one.id:
            later = (one.id, *decisions[one.id].yields_to[-10:])
            decisions[replaced.race] = replace(replaced, removed=False, yields_to=later)
    return sources, [decision for at, decision in decisions.items() if decision != Decision(at)]


def _source(old: FirstResult, file: int | None) -> Result:
    played = None
    if at := old.played:
        played = Played(at.night, at.part, table=at.table, drivers=at.drivers, routes=at.routes, box=at.box)
        played = replace(played, ended=at.ended)
    result = Result(old.id, old.day, old.game, old.title, old.places, played=played, origin=old.origin)
    return replace(result, sheets=((file, 0),) if file else (), first_format=True)


def _decision(old: FirstResult) -> Decision:
    """A result's fixes and removal as a decision. In the first format, a race of one person scored."""
    fixes = {part: getattr(old, part) for part in (old.played.fixed if old.played else ())}
    is_alone = bool(old.played) and len(old.places) == 1
    return Decision(old.id, **fixes, removed=old.removed, counts=is_alone)
