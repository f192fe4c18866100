"""The log page: which entries it lists, and under which headings."""

from dataclasses import dataclass

from rules.log import Entry
from views.table.narrator import Narrator
from views.table.viewer import ViewerAtTable

LINES_PER_PAGE = 30


@dataclass(frozen=True)
class Line:
    entry: Entry
    #: The title of the entry's stage or race, or "" if it is the same as on the line above.
    heading: str
    #: The entry's turn or round, in words.
    moment: str
    #: Why the entry no longer counts as it is worded, or "".
    caveat: str
    undone: bool
    #: This phone may open the entry's dialog.
    fixable: bool


@dataclass(frozen=True)
class LogPage:
    lines: list[Line]
    has_older: bool


def log_page(me: ViewerAtTable, narrator: Narrator) -> LogPage:
    """The page of the log that the viewer asked for, newest first and with amendments in place."""
    game_log, viewer, presenter = narrator.game_log, me.viewer, narrator.presenter
    listed = [
        entry.number
        for entry in reversed(game_log.entries)
        if me.picked in (None, entry.fact.car) and viewer.within in (0, game_log.part_of(entry))
    ][viewer.part * LINES_PER_PAGE :]
    moments, lines, above = presenter.moments(game_log), [], None
    for entry in map(game_log.current, listed[:LINES_PER_PAGE]):
        undone, part = (
            entry.number in game_log.undone or entry.amends in game_log.undone,
            game_log.part_of(entry),
        )
        may_look = me.may_fix(entry) or (entry.fact.kind in presenter.open_to_all and not entry.amends)
        lines.append(
            Line(
                entry,
                heading="" if part == above else presenter.title_of(part),
                moment=moments.get(game_log.subject(entry).number, ""),
                caveat="" if undone else presenter.caveat(game_log.subject(entry), game_log.game),
                undone=undone,
                fixable=may_look and not (undone or entry.cause),
            )
        )
        above = part
    return LogPage(lines, len(listed) > LINES_PER_PAGE)
