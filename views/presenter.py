"""What the shared views need from a game to show it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict

from rules.fields import Colour
from rules.log import Author, Entry, Fact
from rules.night import Night
from rules.refusal import Invalid, Refusal
from views.language import _
from views.questions import Question
from views.viewer import Place

Form = MultiDict[str, str]
#: Gives a template its values, for a viewer's place and the query that was sent.
Panel = Callable[[Place, Form], dict[str, Any]]
Cell = str | int | None


@dataclass(frozen=True)
class Presenter:
    name: str
    #: A fact of this game in words, without the driver's name.
    describe: Callable[[Fact, Any], str]
    #: "Stage 2" or "Race 2".
    part_title: Callable[[int], str]
    #: One of the game's figures in words, from its name, its value before and after, its part and the game.
    figure: Callable[[str, int | None, int | None, int, Any], str]
    #: The turn or round of each entry that has one, by the entry's number.
    moments: Callable[[Night], Mapping[int, str]]
    #: Why an entry no longer counts as it reads, if it does not.
    caveat: Callable[[Entry, Any], str]
    #: What to ask about a refused tap, where this game has a question of its own.
    question: Callable[[Place, Refusal, Mapping[str, Any]], Question | None]
    #: The sheets and previews under /t/CODE/, each with a template of its name in the game's folder.
    panels: Mapping[str, Panel]
    #: The panel that amends each kind of entry that can be amended.
    amends: Mapping[str, str]
    #: The kinds of entry whose panel any phone may open.
    open_to_all: tuple[str, ...]
    #: Functions for the game's templates, which know them as `show`.
    show: object
    #: The results for a spreadsheet, headings first, and as lines for a chat.
    rows: Callable[[Any], list[list[Cell]]]
    lines: Callable[[Any], list[str]]
    #: Settings as the set-up form's fields, and back. The second takes the table's present settings, if any.
    to_form: Callable[[Any], Form]
    from_form: Callable[[Form, Any], dict[str, Any]]
    #: Values for the set-up form.
    setup: Callable[[Form, Any], dict[str, Any]]
    #: The actions that the set-up form of a table stands for.
    setup_actions: Callable[[Place, Form], list[dict[str, Any]]]

    def title_of(self, part: int) -> str:
        return self.part_title(part) if part else _("Lobby")


def car_asked(me: Place, form: Form) -> Colour:
    """The car that a panel is for, which this phone must be allowed to log for."""
    car = next((known for known in me.table.game.drivers if known == form.get("car")), None)
    if car is None:
        raise Invalid("car_unknown", "car")
    me.table.require(me.viewer.phone, "driver", car)
    return car


def for_all(_me: Place, _form: Form) -> dict[str, Any]:
    return {}


def for_a_car(me: Place, form: Form) -> dict[str, Any]:
    return {"car": car_asked(me, form)}


def entry_asked(me: Place, form: Form, kind: type[Fact] = Fact) -> Entry:
    """The entry that a panel is for, as it now reads."""
    night, number = me.table.night, form.get("entry", 0, type=int)
    if not 1 <= number <= night.latest:
        raise Invalid("entry_unknown", "entry")
    if number in night.undone:
        raise Invalid("entry_undone", "entry")
    entry = night.current(number)
    if not isinstance(entry.fact, kind):
        raise Invalid("cannot_amend", "entry")
    return entry


def preview(me: Place, action: Mapping[str, Any]) -> tuple[Entry | None, Refusal | None]:
    """What an action would log if it were logged anyway, or why it cannot be."""
    night = me.table.night
    try:
        return night.decide(night.parse({**action, "seen": None, "override": True}), Author()), None
    except Refusal as refusal:
        return None, refusal
