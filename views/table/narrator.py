"""`Narrator`, which puts a log's entries into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rules import log
from rules.colours import Colour
from rules.game_log import GameLog
from rules.log import Entry
from views.table import effect_words
from views.table.presenter import AnyPresenter
from views.words.language import _
from views.words.names import isolated, name_of
from views.words.shared import colon, colour_name


@dataclass(frozen=True)
class Narrator:
    """Describes the entries of one game log in the current language. Templates know it as `narrator`."""

    game_log: GameLog
    presenter: AnyPresenter

    def name(self, car: Colour, entry: Entry | None = None) -> str:
        """The name of a car's driver, or of whoever had that colour when `entry` was logged."""
        game = self.game_log.game
        present = car in game.drivers and (entry is None or game.drivers[car].joined <= entry.number)
        if entry and not present and (joined := self._join_number(car, entry.number)):
            later = (
                e.number for e in self._namings(car) if isinstance(e.fact, log.Joined) and e.number > joined
            )
            return self._name_before(car, next(later, self.game_log.latest + 1))
        return name_of(game, car) if car in game.drivers else colour_name(car)

    def names(self, cars: Iterable[Colour], entry: Entry | None = None) -> str:
        return ", ".join(self.name(car, entry) for car in cars)

    def who(self, entry: Entry) -> str:
        """The name of the driver that an entry is about. For a rename, that is the old name."""
        subject, car = self.game_log.subject(entry), entry.fact.car
        if car and isinstance(subject.fact, log.Renamed):
            return self._name_before(car, subject.number)
        return self.name(car, subject) if car else ""

    def who_before_what(self, entry: Entry) -> str:
        """The driver's name as it stands before `what`. A correction's words do not run on from a name."""
        name = self.who(entry)
        return f"{name} ·" if name and (entry.amends or isinstance(entry.fact, log.Undone)) else name

    def what(self, entry: Entry) -> str:
        """What happened, without the driver's name."""
        if isinstance(entry.fact, log.Undone):
            target, undone = self.undo_target(entry)
            words = self._describe(self.game_log.current(target.number))
            words = _("a fix (%(what)s)", what=words) if target.amends else words
            return _("undone: %(what)s", what=words) if undone else _("put back: %(what)s", what=words)
        return _("changed: %(what)s", what=self._describe(entry)) if entry.amends else self._describe(entry)

    def undo_target(self, undo: Entry) -> tuple[Entry, bool]:
        """The entry behind a chain of undos, and whether `undo` undoes it (True) or restores it (False)."""
        undone = False
        while isinstance(undo.fact, log.Undone):
            undo, undone = self.game_log.entries[undo.fact.targets[0] - 1], not undone
        return undo, undone

    def undo_label(self, entry: Entry) -> str:
        """The words on a button that undoes an entry. Undoing an undo puts its target back."""
        return _("Put back") if self.undo_target(entry)[1] else _("Undo")

    def effect(self, entry: Entry, first: Colour | None = None) -> list[str]:
        """The sentences for a correction's effect, starting with the car `first`. Other entries have none."""
        if entry.effect is None:
            return []
        game, subject = self.game_log.game, self.game_log.subject(entry)
        return effect_words.sentences(
            entry.effect,
            game,
            self.presenter,
            lambda car: self.name(car, subject if car == entry.fact.car else entry),
            first or entry.fact.car,
            isinstance(subject.fact, log.Configured),
        )

    def author(self, entry: Entry) -> str:
        if entry.cause:
            return _("made by the app")
        if entry.author.car:
            return _("tapped by %(name)s", name=self.name(entry.author.car, entry))
        return _("tapped by the host")

    def latest(self, most: int) -> list[Entry]:
        """The newest entries that are not undone, including amendments and undos."""
        entries = (
            entry for entry in reversed(self.game_log.entries) if entry.number not in self.game_log.undone
        )
        return list(islice(entries, most))

    def headlines(self) -> list[tuple[Entry, str]]:
        """The entries that the big screen shows, each with its words."""
        latest = (
            (entry, " · ".join([self.what(entry), *self.effect(entry)[:2]])) for entry in self.latest(8)
        )
        return self.presenter.headlines(self.game_log) or list(latest)

    @cached_property
    def _all_namings(self) -> list[Entry]:
        return [entry for entry in self.game_log.entries if isinstance(entry.fact, log.Joined | log.Renamed)]

    def _namings(self, car: Colour) -> Iterable[Entry]:
        return (entry for entry in self._all_namings if entry.fact.car == car)

    def _join_number(self, car: Colour, number: int) -> int:
        joins = (
            e.number for e in self._namings(car) if isinstance(e.fact, log.Joined) and e.number <= number
        )
        return max(joins, default=0)

    def _name_before(self, car: Colour, before: int) -> str:
        names = [getattr(entry.fact, "name", "") for entry in self._namings(car) if entry.number < before]
        return isolated(names[-1]) if names else colour_name(car)

    def _describe(self, entry: Entry) -> str:
        match fact := entry.fact:
            case log.Joined(kind="join"):
                return _("joins")
            case log.Renamed():
                return _("changes name to %(name)s", name=isolated(fact.name))
            case log.Left():
                return _("goes home")
            case log.Returned():
                return _("comes back")
            case log.LinedUp(drawn=True):
                return _("Start order shuffled: %(names)s", names=self.names(fact.order, entry))
            case log.LinedUp():
                return _("Start order changed: %(names)s", names=self.names(fact.order, entry))
            case log.Started():
                return (
                    self.presenter.describe(fact, self.game_log.game)
                    + colon()
                    + self.names(fact.order, entry)
                )
            case log.Configured():
                return _("The set-up is changed")
            case log.Ended():
                return _("The night ends")
            case _:
                return self.presenter.describe(fact, self.game_log.game)
