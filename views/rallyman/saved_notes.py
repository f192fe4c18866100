"""The pace notes that earlier nights have left under their routes' names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from models.table.listings import reusable_setups
from rules.rallyman.driving.corners import Note
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import saved_as
from views.http.phone import is_owner, phone


@dataclass(frozen=True)
class Saved:
    route: str
    corners: tuple[Note, ...]

    @property
    def packed(self) -> list[str]:
        """As a key sends them."""
        return [f"{note.inner}/{note.outer}/{note.shortcut or ''}" for note in self.corners]


_KEPT = TypeAdapter(tuple[str, tuple[Note, ...]], config={"defer_build": True})


def saved_notes(edition: str, rally: Rally | None = None, code: str = "") -> dict[str, Saved]:
    """By `saved_as`, latest first. The table that is being played, `rally`, is not looked up again."""
    earlier = reusable_setups(Rally.id, None if is_owner() else phone(), but=code)
    own: Mapping[str, Any] = rally.reusable_setups() if rally else {}
    saved = {}
    for name, kept in {**own, **earlier, **own}.items():
        if name.startswith(saved_as(edition, "")):
            with suppress(ValueError):
                saved[name] = Saved(*_KEPT.validate_python(kept))
    return saved
