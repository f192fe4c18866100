"""`Solo`: what the solo page asks of a game. The page itself is in `solo_page.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.colours import Colour
from rules.game import Game
from rules.solo import SoloResult
from views.http.request_body import Form

G = TypeVar("G", bound=Game[Any])
LATEST_SHOWN = 5


@dataclass(frozen=True)
class RecordLine:
    """A player's record on one course at one level, in words."""

    course: str
    level: str
    best: str
    #: How often it was driven.
    summary: str
    #: The latest results, latest first.
    latest: list[str]


class Solo(ABC, Generic[G]):
    """A game's part of its solo page. Its fields are in the game's `_solo.html`."""

    @abstractmethod
    def form(self, last: G | None) -> Form:
        """The form as it opens. `last` is the game that the phone last played solo."""

    @abstractmethod
    def record_line(self, results: Sequence[SoloResult]) -> RecordLine:
        """The line for the results on one course at one level, which come latest first."""

    @abstractmethod
    def unfinished(self, game: G) -> str:
        """Where a game stands, if there is more of it to play, or else ""."""

    def rivals(self, form: Form, car: Colour) -> list[dict[str, Any]]:
        """The actions that add automatic drivers, for a player in this car."""
        return []

    def record(self, results: Iterable[SoloResult]) -> list[RecordLine]:
        """A line for each course and level. The one that was driven last comes first."""
        groups: dict[tuple[str, str], list[SoloResult]] = {}
        for result in results:
            groups.setdefault((result.course, result.level), []).append(result)
        return [self.record_line(group) for group in groups.values()]
