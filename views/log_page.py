"""The log's page: which entries it lists, under which headings."""

from dataclasses import dataclass

from rules.log import Entry
from views.viewer import Place
from views.words.log import Narrator

PAGE = 30


@dataclass(frozen=True)
class Line:
    entry: Entry
    #: Its stage or race, where that differs from the line above.
    heading: str
    #: Its turn or round.
    moment: str
    #: Why it no longer counts as it reads.
    caveat: str
    undone: bool
    fixable: bool


@dataclass(frozen=True)
class LogPage:
    lines: list[Line]
    has_older: bool


def log_page(me: Place, tell: Narrator) -> LogPage:
    """Newest first, each as it now reads."""
    night, viewer, presenter = tell.night, me.viewer, tell.presenter
    parts = _parts(tell)
    listed = [
        entry.number
        for entry in reversed(night.entries)
        if me.picked in (None, entry.fact.car) and viewer.within in (0, parts[entry.number])
    ][viewer.part * PAGE :]
    moments, lines, above = presenter.moments(night), [], None
    for entry in map(night.current, listed[:PAGE]):
        undone, part = entry.number in night.undone or entry.amends in night.undone, parts[entry.number]
        may_look = me.may_fix(entry) or (entry.fact.kind in presenter.open_to_all and not entry.amends)
        lines.append(
            Line(
                entry,
                heading="" if part == above else presenter.title_of(part),
                moment=moments.get(night.subject(entry).number, ""),
                caveat="" if undone else presenter.caveat(night.subject(entry), night.game),
                undone=undone,
                fixable=may_look and not (undone or entry.cause),
            )
        )
        above = part
    return LogPage(lines, len(listed) > PAGE)


def _parts(tell: Narrator) -> dict[int, int]:
    """`Night.part_of` for every entry, in one pass."""
    parts: dict[int, int] = {}
    running = 0
    for entry in tell.night.entries:
        if entry.fact.opens and tell.night.stands(entry):
            running = entry.fact.part or 0
        parts[entry.number] = parts.get(tell.night.subject(entry).number, entry.fact.part or running)
    return parts
