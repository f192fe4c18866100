"""Corners, pace notes and splits in words."""

from rules.clock import clock
from rules.rallyman import facts
from rules.rallyman.driving.corners import Corner, Note
from rules.rallyman.game import Rally
from rules.rallyman.stage.splits import Win
from views.words.language import N_, _, ngettext
from views.words.names import name_of
from views.words.shared import colon, listed, ordinal

WAYS = {"inner": N_("Inner line"), "outer": N_("Outer line"), "shortcut": N_("Shortcut")}
TOO_FAST = N_("Too fast")
OUTCOMES = {"clear": N_("nothing happens"), "dirt": N_("a dirt marker"), "flat": N_("a flat tyre")}
#: The value and the label of each button for a corner's usual numbers, and for its shortcut.
PAIRS = [(inner, f"{inner}/{inner + 1}") for inner in range(1, 6)]
SHORTCUTS = [("none", "–"), *((gear, str(gear)) for gear in range(1, 6))]
CHANGES = {
    "added": N_("Stage %(stage)d, corner %(corner)d noted: %(numbers)s"),
    "inserted": N_("Stage %(stage)d, corner %(corner)d put in: %(numbers)s"),
    "changed": N_("Stage %(stage)d, corner %(corner)d is now %(numbers)s"),
    "removed": N_("Stage %(stage)d, corner %(corner)d taken out: %(numbers)s"),
}


def numbers(corner: Corner) -> str:
    """A corner's inner and outer limits after dirt markers, such as 2/3."""
    limits = corner.limits
    return f"{limits['inner']}/{limits['outer']}"


def outer_numbers(corner: Corner) -> list[tuple[int, str]]:
    """The value and the label of each button for a corner's outer number."""
    return [(outer, str(outer)) for outer in range(corner.inner, 7)]


def shortcut(note: Note) -> str:
    return _("shortcut %(gear)d", gear=note.shortcut) if note.shortcut else ""


def dirt(corner: Corner) -> str:
    return "" if not corner.dirt else _("dirty") + (f" ×{corner.dirt}" if corner.dirt > 1 else "")


def corner_title(number: int, corner: Corner) -> str:
    return listed(_("corner %(corner)d", corner=number), dirt(corner), numbers(corner), shortcut(corner))


def how_taken(passed: facts.Passed) -> str:
    """How a turn took a corner, such as "corner 3, dirty, 2/3: outer line in 3rd"."""
    gear = ordinal(passed.gear)
    if not passed.met.lines(passed.gear):
        how = _("too fast in %(gear)s", gear=gear)
    elif passed.line:
        how = _("%(line)s in %(gear)s", line=_(WAYS[passed.line]).lower(), gear=gear)
    else:
        how = _("in %(gear)s", gear=gear)
    outcome = passed.outcome and _(OUTCOMES[passed.outcome])
    return f"{corner_title(passed.corner, passed.met)}{colon()}{listed(how, outcome)}"


def count(corners: int) -> str:
    return ngettext("%(num)d corner", "%(num)d corners", corners)


def noted(fact: facts.CornerNoted | facts.StageNoted) -> str:
    if isinstance(fact, facts.StageNoted):
        return _(
            "Pace notes for stage %(stage)d: %(corners)s", stage=fact.stage, corners=count(len(fact.corners))
        )
    printed = listed(numbers(fact.note.with_dirt(0)), shortcut(fact.note))
    return _(CHANGES[fact.change], stage=fact.stage, corner=fact.corner, numbers=printed)


def won(win: Win, rally: Rally) -> str:
    def point(corner: int | None, end: str) -> str:
        return _("corner %(corner)d", corner=corner) if corner else end

    since, until = point(win.since, _("the start")), point(win.until, _("the finish"))
    return _(
        "%(winner)s beat %(second)s by %(margin)s. The biggest gain was %(gained)s, "
        "from %(since)s to %(until)s.",
        winner=name_of(rally, win.winner),
        second=name_of(rally, win.second),
        margin=clock(win.margin),
        since=since,
        until=until,
        gained=clock(win.gained),
    )
