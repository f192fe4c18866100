"""What the shared views need from a game to show it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint
from werkzeug.datastructures import MultiDict

from rules.colours import Colour
from rules.game import Game
from rules.log import Author, Entry, Fact
from rules.night import Night
from rules.refusal import Invalid, Refusal
from views.bodies import as_form, read_form
from views.demo import Demo
from views.language import _
from views.questions import Question
from views.viewer import Place
from views.words.refusals import Wording

Form = MultiDict[str, str]
#: Gives a dataclass, whose fields are a template's values, for a viewer's place and the query that was sent.
Panel = Callable[[Place, Form], object]
Cell = str | int | None


@dataclass(frozen=True)
class Plain:
    """For a template that needs no values of its own."""


@dataclass(frozen=True)
class ForACar:
    car: Colour


@dataclass(frozen=True)
class Offer:
    """A notice with one key, which stays away once it is closed."""

    id: str
    words: str
    label: str
    #: What the key logs, or else the sheet that it opens.
    action: Mapping[str, Any] = field(default_factory=dict)
    #: The small print on the key.
    note: str = ""
    sheet: str = ""


@dataclass(frozen=True)
class Position:
    """A car's line in a picture, or on a club's big screen."""

    car: Colour
    rank: int | None
    figure: str = ""
    note: str = ""


@dataclass(frozen=True)
class Box:
    """What is printed on a game's box, and its number at BoardGameGeek."""

    name: str
    bgg_id: int | None = None


def by_rank(game: Game[Any]) -> list[Position]:
    return [Position(car, rank) for car, rank in game.standings.items()]


@dataclass(frozen=True, kw_only=True)
class SetUpForm:
    """The present settings or game, where one is passed, is None for a new table."""

    to_form: Callable[[Any], Form] = lambda settings: as_form(settings.model_dump(mode="json"))
    from_form: Callable[[Form, Any], dict[str, Any]] = lambda form, _present: {"title": "", **read_form(form)}
    #: A dataclass, for the game's `_setup.html`. It is given the whole game.
    values: Callable[[Form, Any], object] = lambda _form, _game: Plain()
    #: The actions that a table's form stands for, where that is more than one `configure`.
    actions: Callable[[Place, Form], list[dict[str, Any]]] | None = None


@dataclass(frozen=True, kw_only=True)
class Presenter:
    """A game's templates are in the folder of its id. docs/architecture.md lists them."""

    rules: type[Game[Any]]
    name: str
    #: A fact of this game in words, without the driver's name.
    describe: Callable[[Fact, Any], str]
    #: "Stage 2" or "Race 2".
    part_title: Callable[[int], str]
    #: One of the game's figures in words, from its name, its value before and after, its part and the game.
    figure: Callable[[str, int | None, int | None, int, Any], str]
    #: The results for a spreadsheet, headings first, and as lines for a chat.
    rows: Callable[[Any], list[list[Cell]]]
    lines: Callable[[Any], list[str]]
    #: The night's standings, and the stage or race that is running.
    standings: Callable[[Any], list[Position]] = by_rank
    running: Callable[[Any], list[Position]] = by_rank
    #: By an outcome's `box`. The first stands for the game as a whole.
    boxes: Mapping[str, Box] = field(default_factory=dict)
    #: The titles of its races that are translated, such as the tracks in its box.
    titles: tuple[str, ...] = ()
    wording: Wording = field(default_factory=Wording)
    set_up: SetUpForm = field(default_factory=SetUpForm)
    #: Its routes under /ID/, which need no table.
    pages: Blueprint | None = None
    #: Functions for the game's own templates, which know them as `show`.
    show: object = None
    #: The sheets and previews under /t/CODE/, each with a template of its name in the game's folder.
    panels: Mapping[str, Panel] = field(default_factory=dict)
    #: The panel that amends each kind of entry that can be amended.
    amends: Mapping[str, str] = field(default_factory=dict)
    #: The kinds of entry whose panel any phone may open.
    open_to_all: tuple[str, ...] = ()
    #: The turn or round of each entry that has one, by the entry's number.
    moments: Callable[[Night], Mapping[int, str]] = lambda _night: {}
    #: Why an entry no longer counts as it reads, if it does not.
    caveat: Callable[[Entry, Any], str] = lambda _entry, _game: ""
    #: What to ask about a refused tap, where this game has a question of its own.
    question: Callable[[Place, Refusal, Mapping[str, Any]], Question | None] = lambda *_refused: None
    #: A tap's fields that mean nothing in another stage or race.
    of_one_part: tuple[str, ...] = ()
    #: All that an empty turn form depends on. When it changes, the form asks for a new preview.
    draft_key: Callable[[Place], str] = lambda _me: ""
    #: The act that the table page offers to undo, which the notices then need not repeat.
    in_the_strip: Callable[[Place], Entry | None] = lambda _me: None
    offers: Callable[[Place], list[Offer]] = lambda _me: []
    #: Entries in words for the big screen, to stand in the place of the latest ones.
    headlines: Callable[[Night], list[tuple[Entry, str]]] = lambda _night: []
    demo: Callable[[], Demo] | None = None

    @property
    def id(self) -> str:
        return self.rules.id

    def box(self, box: str = "") -> Box:
        return self.boxes.get(box) or next(iter(self.boxes.values()), Box(self.name))

    def title_of(self, part: int) -> str:
        return self.part_title(part) if part else _("Lobby")


def car_asked(me: Place, form: Form) -> Colour:
    """The car that a panel is for, which this phone must be allowed to log for."""
    car = next((known for known in me.table.game.drivers if known == form.get("car")), None)
    if car is None:
        raise Invalid("car_unknown", "car")
    me.table.require(me.viewer.phone, "driver", car)
    return car


def for_all(_me: Place, _form: Form) -> Plain:
    return Plain()


def for_a_car(me: Place, form: Form) -> ForACar:
    return ForACar(car_asked(me, form))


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


def configuring(game: Game[Any], settings: dict[str, Any]) -> list[dict[str, Any]]:
    """Saving what the table already has logs nothing."""
    return (
        [] if game.settings_with(settings) == game.settings else [{"kind": "configure", "settings": settings}]
    )
