"""The presenter: everything that the shared pages ask of a game in order to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from flask import Blueprint

from rules.colours import Colour
from rules.game import Game
from rules.game_log import GameLog
from rules.log import Entry, Fact
from rules.refusal import Refusal
from rules.stored import Settings
from views.http.request_body import Form, as_form, read_form
from views.table.demo import Demo
from views.table.panels import NoValues, Panel
from views.table.questions import Question
from views.table.solo import Solo
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.refusals import Wording

Cell = str | int | None
G = TypeVar("G", bound=Game[Any])
S = TypeVar("S", bound=Settings, contravariant=True)


@dataclass(frozen=True)
class Offer:
    """A notice with at most one button. Once a phone has closed it, it does not come back."""

    id: str
    words: str
    label: str = ""
    #: The action that the button logs. A button has either this or `dialog`.
    action: Mapping[str, Any] = field(default_factory=dict)
    #: The small print on the button.
    note: str = ""
    #: The name of the panel that the button opens.
    dialog: str = ""


@dataclass(frozen=True)
class Position:
    """A car's place on a podium, in a picture of the standings, or on a club's big screen."""

    car: Colour
    rank: int | None
    figure: str = ""
    note: str = ""

    @property
    def is_on_podium(self) -> bool:
        return self.rank is not None and self.rank <= 3


@dataclass(frozen=True)
class Highlight:
    """Something worth telling from the log, such as "Boldest corner" with "Kim: speed 9, limit 3"."""

    title: str
    words: str


@dataclass(frozen=True)
class Box:
    """The name that is printed on a game's box, and its number at BoardGameGeek."""

    name: str
    bgg_id: int | None = None


class Presenter(Protocol[G, S]):
    """How one game is shown. `G` is its `Game` class, and `S` its settings.

    A game subclasses this. It must give `rules`, `name` and the first five methods; the rest have defaults.
    Its templates are in the folder that is named after its id, and docs/architecture.md lists them.
    """

    rules: type[G]
    name: str
    #: The sentences for the game's own refusals.
    wording: Wording = Wording()
    #: The game's editions, by the id that `Game.box` gives. The first stands for the game as a whole.
    boxes: Mapping[str, Box] = {}
    #: The race titles that have translations, such as the tracks in the box.
    titles: tuple[str, ...] = ()
    #: The game's routes under /ID/, which need no table.
    pages: Blueprint | None = None
    #: The game's part of /ID/solo. With None, the game has no such page.
    solo: Solo[G] | None = None
    #: A module of functions for the game's own templates, which know it as `helpers`.
    helpers: object = None
    #: The dialogs and previews under /t/CODE/. Each has a template of its name in the game's folder.
    panels: Mapping[str, Panel] = {}
    #: For each kind of entry that can be amended, the panel that amends it.
    amends: Mapping[str, str] = {}
    #: The kinds of entry whose amending panel any phone may open, if only to read it.
    open_to_all: tuple[str, ...] = ()
    #: The fields of a tap that are dropped when it is moved to another stage or race.
    of_one_part: tuple[str, ...] = ()

    def part_title(self, part: int) -> str:
        """For example "Stage 2" or "Race 2"."""

    def describe(self, fact: Fact, game: G) -> str:
        """One of the game's own facts in words, without the driver's name."""

    def describe_change(self, figure: str, before: int | None, after: int | None, part: int, game: G) -> str:
        """In words, how a correction changed one of the figures in `Game.part_figures`."""

    def result_rows(self, game: G) -> list[list[Cell]]:
        """The results for a spreadsheet, with the headings first."""

    def result_lines(self, game: G) -> list[str]:
        """The results as lines of text for a chat."""

    def standings(self, game: G) -> list[Position]:
        """The standings over all stages or races so far."""
        return [Position(car, rank) for car, rank in game.standings.items()]

    def running_order(self, game: G) -> list[Position]:
        """The standings in the stage or race that is running."""
        return self.standings(game)

    def podium(self, game: G) -> list[Position]:
        """Every car's place in the result that there is to celebrate. Empty while there is none."""
        return self.standings(game) if game.phase == "finished" else []

    def highlights(self, game_log: GameLog) -> list[Highlight]:
        """What is told beside the podium, best first. The big screen has room for two or three."""
        return []

    def settings_to_form(self, settings: S) -> Form:
        return as_form(settings.model_dump(mode="json"))

    def settings_from_form(self, form: Form, present: S | None) -> dict[str, Any]:
        """`present` is None for a new table."""
        return {"title": "", **read_form(form)}

    def settings_for_track(self, title: str) -> dict[str, Any]:
        """The settings for a tournament's race. `title` is one of `titles`, or any other text."""
        return {}

    def setup_values(self, form: Form, game: G | None) -> object:
        """A dataclass with the values for the game's `_setup.html`. `game` is None for a new table."""
        return NoValues()

    def setup_actions(self, me: ViewerAtTable, form: Form) -> list[dict[str, Any]]:
        """The actions to log when the set-up form of an open table is saved."""
        game = me.table.game
        return configuring(game, self.settings_from_form(form, game.settings))

    def usual_choices(self) -> Mapping[str, str]:
        """The set-up's fields that this device gets for a new table, in place of the defaults."""
        return {}

    def remember_choices(self, form: Form) -> None:
        """Note on this device whatever `usual_choices` should take from a set-up that has been sent."""
        return

    def moments(self, game_log: GameLog) -> Mapping[int, str]:
        """The turn or round in which each entry was logged, in words, by the entry's number."""
        return {}

    def caveat(self, entry: Entry, game: G) -> str:
        """Why an entry no longer counts as the log words it, or "" if it does."""
        return ""

    def question(self, me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
        """The game's own question about a refused tap. With None, the shared question is asked."""
        return None

    def preview_state(self, me: ViewerAtTable) -> str:
        """All that the preview of an empty turn form depends on. The form asks again when this changes."""
        return ""

    def entry_beside_undo(self, me: ViewerAtTable) -> Entry | None:
        """The entry that the table page shows beside its Undo button, so that no notice repeats it."""
        return None

    def is_ordinary_play(self, entry: Entry) -> bool:
        """Whether an entry that has an effect corrects nothing, so that no notice tells of it."""
        return False

    def offers(self, me: ViewerAtTable) -> list[Offer]:
        return []

    def headlines(self, game_log: GameLog) -> list[tuple[Entry, str]]:
        """Entries in words for the big screen. With none, it shows the latest entries."""
        return []

    def demo(self) -> Demo | None:
        return None

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def theme(self) -> str:
        """The name of the style sheet with the game's colours, which a game need not have."""
        return f"{self.id}-theme"

    def box(self, box: str = "") -> Box:
        return self.boxes.get(box) or next(iter(self.boxes.values()), Box(self.name))

    def title_of(self, part: int) -> str:
        """Like `part_title`, but part 0 is the lobby."""
        return self.part_title(part) if part else _("Lobby")


AnyPresenter = Presenter[Any, Any]


def configuring(game: Game[Any], settings: dict[str, Any]) -> list[dict[str, Any]]:
    """The `configure` action for these settings, or no action if the table has them already."""
    is_unchanged = game.settings_with(settings) == game.settings
    return [] if is_unchanged else [{"kind": "configure", "settings": settings}]
