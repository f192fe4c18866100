"""What the server tells a phone about drafts. static/js/rallyman/draft.js keeps the drafts themselves."""

from typing import Any, cast

from rules.log import Entry
from rules.rallyman.decide.turn_corners import renumbered
from rules.rallyman.facts import Turned
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.stage.run import Run
from views.rallyman.car_view import CarView
from views.rallyman.pace_notes.corners import packed
from views.rallyman.terms import terms
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.shared import ordinal

#: A number that takes the plural in every language, and that the script replaces.
MANY = 99


def known(me: ViewerAtTable) -> dict[str, Any]:
    """The stage, its corner ids in driving order, and what the log holds for each car that has chips."""
    rally = cast(Rally, me.table.game)
    on_the_page = [me.car] if me.car else me.cars if rally.phase == "racing" else []
    return {
        "stage": rally.stage,
        "corners": list(notes_of(rally)),
        "attack": _(terms(rally.settings).attack),
        "cars": {car: _logged(me, rally.run(car)) for car in on_the_page if CarView(me, car).takes_a_card},
        **({} if rally.phase == "racing" else {"isOver": True, "askBefore": _ask_before(me)}),
    }


def _ask_before(me: ViewerAtTable) -> int:
    """Once a stage is over, the phone asks about chips that were tapped before this entry.

    It is 0 just after the phone's own correction, since an Undo brings chips back on purpose.
    """
    game_log = me.table.game_log
    is_own_correction = (
        game_log.latest and game_log.entries[-1].corrects and not _is_by_another_phone(me, game_log.latest)
    )
    return 0 if is_own_correction else game_log.latest


def _is_by_another_phone(me: ViewerAtTable, entry: int) -> bool:
    return me.table.game_log.entries[entry - 1].author.seat != me.tag


def _logged(me: ViewerAtTable, run: Run) -> dict[str, Any]:
    """Every push carries this for every car on the page, so what is false is left out."""
    by_another = run.last_turn and _is_by_another_phone(me, run.last_turn)
    logged = {"lastTurn": run.last_turn or 0, "corners": list(run.splits)}
    return logged | ({"byAnother": True} if by_another else {})


def undone_with(rally: Rally, entry: Entry) -> dict[str, Any]:
    """What goes back into the draft when an entry is undone, as the fields of a `turn` action."""
    if entry.amends or not isinstance(turn := entry.fact, Turned):
        return {}
    passes = renumbered(turn.corners, notes := notes_of(rally, turn.stage))
    fields = {
        "car": turn.car,
        "stage": turn.stage,
        "rolled": turn.earned,
        "spent": 0 if turn.secured else turn.spent,
        "secured": turn.secured,
        "dice": turn.dice,
        "corners": [packed(p.corner, p.gear, p.line, p.outcome) for p in passes if p.key in notes],
    }
    return {name: value for name, value in fields.items() if value}


def chip_words() -> dict[str, Any]:
    """The words on the chips. The script fills in each `#`. A pair is the singular and the plural."""

    def with_blank(words: str) -> str:
        return words.replace(str(MANY), "#")

    counts = (1, MANY)
    return {
        "rolled": [with_blank(ngettext("%(num)d die", "%(num)d dice", n)) for n in counts],
        "spent": [with_blank(ngettext("%(num)d token spent", "%(num)d tokens spent", n)) for n in counts],
        "secured": [with_blank(ngettext("%(num)d die secured", "%(num)d dice secured", n)) for n in counts],
        "dice": _("Dice"),
        "corner": with_blank(_("Corner %(corner)d", corner=MANY)),
        "lines": {"inner": _("inner"), "outer": _("outer"), "shortcut": _("shortcut"), "": _("too fast")},
        "gears": [ordinal(gear) for gear in range(1, 7)],
        "outcomes": {"dirt": _("dirt marker"), "flat": _("flat tyre")},
        "remove": _("Take away: %(chip)s", chip="#"),
    }
