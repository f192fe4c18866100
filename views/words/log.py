"""The log in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rules import log
from rules.fields import Colour
from rules.log import Entry
from rules.night import Night
from views.language import _
from views.presenter import Presenter
from views.words.shared import colour_name

PAGE = 30


@dataclass(frozen=True)
class Narrator:
    """Templates know it as `tell`."""

    night: Night
    presenter: Presenter

    def name(self, car: Colour) -> str:
        """A driver who was removed is known by the colour."""
        driver = self.night.game.drivers.get(car)
        return driver.name if driver else colour_name(car)

    def names(self, cars: Iterable[Colour]) -> str:
        return ", ".join(map(self.name, cars))

    def what(self, entry: Entry) -> str:
        """What happened, without the driver's name."""
        told = self._fact(entry.fact)
        return _("entry %(entry)d amended: %(what)s", entry=entry.amends, what=told) if entry.amends else told

    def author(self, entry: Entry) -> str:
        if entry.cause:
            return _("moved by the app")
        if entry.author.car:
            return _("entered by %(name)s", name=self.name(entry.author.car))
        return _("entered by the host")

    def latest(self, most: int) -> list[Entry]:
        """The newest entries that still stand, amendments and undos among them."""
        entries = (entry for entry in reversed(self.night.entries) if entry.number not in self.night.undone)
        return list(islice(entries, most))

    def last(self, kind: str, car: Colour) -> int:
        """The number of a car's latest standing entry of one kind."""
        return max(
            (e.number for e in self.night.standing() if (e.fact.kind, e.fact.car) == (kind, car)), default=0
        )

    def page(self, part: int) -> list[Entry]:
        """Newest first, each as it now reads."""
        last = self.night.latest - part * PAGE
        return [self.night.current(number) for number in range(last, max(0, last - PAGE), -1)]

    def _fact(self, fact: log.Fact) -> str:
        match fact:
            case log.Joined(kind="join"):
                return _("joins")
            case log.Renamed():
                return _("is now called %(name)s", name=fact.name)
            case log.Left():
                return _("goes home")
            case log.LinedUp(drawn=True):
                return _("Order drawn: %(names)s", names=self.names(fact.order))
            case log.LinedUp():
                return _("Order agreed: %(names)s", names=self.names(fact.order))
            case log.Started():
                return f"{self.presenter.describe(fact, self.night.game)}: {self.names(fact.order)}"
            case log.Configured():
                return _("The set-up is changed")
            case log.Ended():
                return _("The night ends")
            case log.Undone():
                target = self.night.entries[fact.targets[0] - 1]
                return _("undone: %(what)s", what=self.what(target))
        return self.presenter.describe(fact, self.night.game)
